//! Things that those on foot cannot push past: vehicles, crates, and large agents that the game moves.

use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::Ai;
use hulldown_core::{AgentId, AgentMap, Relation, Vec3};
use rapier3d::prelude::{Aabb, RigidBodySet};

use crate::briefs::Brief;
use crate::health::{Cause, Damage};
use crate::neighbours::{Footprint, Neighbours};
use crate::solids::{Solid, SolidTree};
use crate::step::StepContext;

/// An agent without a body is stepped round like a person if its radius is within this range, in metres. A smaller one is a
/// mere marker, and a larger one is a wall.
const PERSON_SIZED: std::ops::RangeInclusive<f32> = 0.15..=1.0;
/// Slower than this, in metres a second, a thing is no reason to step aside.
const CREEPING: f32 = 0.5;
/// People keep out of the way that a thing covers in this many seconds.
const WARNING: f32 = 2.5;
/// They keep at least this many metres ahead of a friend's vehicle clear.
const LEAST_AHEAD: f32 = 10.0;
/// The room that they leave beside it, in metres.
const ELBOW_ROOM: f32 = 0.35;
/// A vehicle hurts from this speed on, in metres a second. The damage is the square of the speed times the factor.
const HURTING_SPEED: f32 = 1.5;
const DAMAGE_FACTOR: f32 = 2.0;
/// One who stays under a vehicle is hurt again after this long.
pub(crate) const RUN_OVER_AGAIN: Duration = Duration::from_millis(500);

type Briefs = AgentMap<Arc<Brief>>;

/// Whether a solid is a wall to those on foot.
pub(crate) fn stops_walkers(solid: &Solid, briefs: &Briefs) -> bool {
    let is_large = |agent| match briefs.get(agent) {
        Some(brief) => brief.traits.hull.is_some(),
        None => radius_of(&solid.tight_bounds()) > *PERSON_SIZED.end(),
    };
    solid.collides && (solid.is_fixed || solid.agent.is_none_or(is_large))
}

fn radius_of(bounds: &Aabb) -> f32 {
    bounds.half_extents().with_y(0.0).max_element()
}

/// The living agents of a person's size that have no body of any kind, such as the player.
pub(crate) fn plain_footprints<'a>(
    ai: &'a Ai,
    solids: &'a SolidTree,
    briefs: &'a Briefs,
) -> impl Iterator<Item = Footprint> + 'a {
    solids.loose().filter_map(|solid| {
        let agent = solid.agent.filter(|&agent| !briefs.contains(agent))?;
        let velocity = ai.roster().get(agent).filter(|member| member.is_living())?.placement()?.velocity;
        let bounds = solid.tight_bounds();
        let (position, radius, height) = (bounds.center(), radius_of(&bounds), bounds.extents().y);
        let footprint = Footprint { agent, position, velocity, radius, height, is_moved_by_game: true };
        PERSON_SIZED.contains(&radius).then_some(footprint)
    })
}

/// A wall that moves, or a vehicle that means to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traffic {
    agent: Option<AgentId>,
    bounds: Aabb,
    /// Level, and of length 1.
    heading: Vec3,
    speed: f32,
    /// Half its length along the heading, and half its width.
    half: [f32; 2],
    /// Half the width that it needs to get past.
    room: f32,
    is_vehicle: bool,
}

impl Traffic {
    pub(crate) fn all(ai: &Ai, bodies: &RigidBodySet, solids: &SolidTree, briefs: &Briefs) -> Vec<Self> {
        let traffic = solids.loose().filter(|solid| stops_walkers(solid, briefs)).filter_map(|solid| {
            let (way, speed) = bodies.get(solid.body?)?.linvel().with_y(0.0).normalize_and_length();
            let brief = solid.agent.and_then(|agent| briefs.get(agent));
            let is_going = || brief.and(ai.orders(solid.agent?)?.destination);
            let facing = || is_going().and((solid.pose.rotation * Vec3::NEG_Z).with_y(0.0).try_normalize());
            let heading = if speed > CREEPING { way } else { facing()? };
            let size = solid.shape.compute_local_aabb().half_extents();
            let half =
                [heading, heading.cross(Vec3::Y)].map(|axis| (solid.pose.rotation.inverse() * axis).abs().dot(size));
            let room = brief.map_or(0.0, |brief| brief.traits.size.radius).max(half[1]);
            Some(Self {
                agent: solid.agent,
                bounds: solid.tight_bounds(),
                heading,
                speed,
                half,
                room,
                is_vehicle: brief.is_some(),
            })
        });
        traffic.collect()
    }

    /// How far a point is ahead of its middle, and to its right.
    fn offset(&self, point: Vec3) -> [f32; 2] {
        [self.heading, self.heading.cross(Vec3::Y)].map(|axis| (point - self.bounds.center()).dot(axis))
    }

    /// What a vehicle does to the enemies whom it touches.
    pub(crate) fn run_over(&self, ai: &Ai, neighbours: &Neighbours) -> Vec<Damage> {
        let Some(by) = self.agent.filter(|_| self.is_vehicle && self.speed > HURTING_SPEED) else { return Vec::new() };
        let origin = self.bounds.center();
        let near = neighbours.within(origin, self.half[0] + self.half[1] + neighbours.greatest_radius);
        let struck = near.filter(|other| {
            let [ahead, aside] = self.offset(other.position);
            // One who is beside it is only brushed.
            (0.0..self.half[0] + other.radius + 0.1).contains(&ahead) && aside.abs() < self.half[1] + other.radius * 0.5
        });
        let enemies = struck.filter(|other| ai.roster().regard(by, other.agent).is_some_and(|it| it.may_fight));
        let amount = self.speed * self.speed * DAMAGE_FACTOR;
        enemies
            .map(|other| Damage { victim: other.agent, by, amount, origin, weapon: 0, cause: Cause::RunOver })
            .collect()
    }
}

impl StepContext<'_> {
    /// The velocity that keeps a body on foot out of the way of vehicles and other moving things, if `wanted` would not.
    ///
    /// It makes room for a friend's vehicle that means to come through, and for an enemy's only if it senses that.
    pub fn dodge(&self, wanted: Vec3) -> Option<Vec3> {
        let (traits, here, agent) = (&self.brief.traits, self.pose.translation, self.agent);
        let (feet, radius) = (here - Vec3::Y * traits.origin_height, traits.body_radius());
        self.world.traffic.iter().find_map(|it| {
            if it.bounds.maxs.y < feet.y + traits.size.step || it.bounds.mins.y > feet.y + traits.size.height {
                return None;
            }
            let width = it.room + radius + ELBOW_ROOM;
            let reach = it.half[0] + radius + (it.speed * WARNING).max(if it.is_vehicle { LEAST_AHEAD } else { 0.0 });
            let is_in_way = |[ahead, aside]: [f32; 2], more| {
                (-it.half[0] * 0.5..reach).contains(&ahead) && aside.abs() < width + more
            };
            let [ahead, aside] = Some(it.offset(here)).filter(|&offset| is_in_way(offset, 0.2))?;
            let is_friend =
                it.agent.is_some_and(|other| self.ai.roster().relation(agent, other) == Some(Relation::Friendly));
            let is_sensed = it.agent.is_none_or(|other| self.ai.sensors().lists().of(agent).get(other).is_some());
            // There is time to cross in front of one that has yet to set out.
            let is_passing =
                || self.orders.and_then(|it| it.destination).is_some_and(|goal| !is_in_way(it.offset(goal), 0.2));
            if !(is_friend || is_sensed) || it.speed <= CREEPING && (!is_friend || is_passing()) {
                return None;
            }
            let (right, rules) = (it.heading.cross(Vec3::Y), self.brief.rules());
            let own_side = if aside < 0.0 { -1.0 } else { 1.0 };
            if aside.abs() >= width {
                let inward = (-wanted.dot(right) * own_side).max(0.0);
                return (inward > 0.0).then(|| wanted + right * own_side * inward);
            }
            // How much of its body would still be in the way if it went as far as it can to that side.
            let left_in_way = |side: f32| {
                let needed = width - aside * side;
                let open = self
                    .mesh()
                    .map_or(needed, |mesh| mesh.open_ground(feet, right * side, needed, radius * 0.8, &rules));
                needed - open - ELBOW_ROOM - (it.room - it.half[1])
            };
            let side = [own_side, -own_side].into_iter().find(|&side| left_in_way(side) < 0.0);
            let speed = (traits.walk_speed * 1.5).max(it.speed).min(traits.top_speed);
            // In a lane with no room to either side, it runs on ahead.
            let ahead_of_it = || it.heading * if ahead > 0.0 { traits.top_speed } else { 0.0 };
            Some(side.map_or_else(ahead_of_it, |side| right * side * speed))
        })
    }
}
