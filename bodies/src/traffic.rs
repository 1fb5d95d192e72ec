//! Things that those on foot cannot push past: vehicles, crates, and large agents that the game moves.

use std::time::Duration;

use hulldown_ai::Ai;
use hulldown_core::{AgentId, AgentMap, Relation, Vec3};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, RigidBodySet};

use crate::briefs::Brief;
use crate::health::{Cause, Damage};
use crate::kind::Traits;
use crate::neighbours::{Footprint, Neighbours};
use crate::solids::{Solid, SolidTree};
use crate::step::StepContext;

/// An agent without a body is stepped round like a person if its radius is within this range, in metres. A smaller one is a
/// mere marker, and a larger one is a wall.
const PERSON_SIZED: std::ops::RangeInclusive<f32> = 0.15..=1.0;
/// Slower than this, in metres a second, a thing is no reason to step aside.
const CREEPING: f32 = 0.5;
/// Slower than this, it stands.
const STANDING: f32 = 0.05;
/// One whom it pushes slides off its front at this multiple of its speed, and at least at that speed.
const SLIDING: f32 = 2.0;
const LEAST_SLIDE: f32 = 1.0;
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

type Briefs = AgentMap<Brief>;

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
    /// Its middle on the map, and how far from there it can matter to one who has no radius.
    middle: [f32; 2],
    reach: f32,
}

impl Traffic {
    pub(crate) fn all(ai: &Ai, bodies: &RigidBodySet, solids: &SolidTree, briefs: &Briefs) -> Vec<Self> {
        let traffic = solids.loose().filter(|solid| stops_walkers(solid, briefs)).filter_map(|solid| {
            let (way, speed) = bodies.get(solid.body?)?.linvel().with_y(0.0).normalize_and_length();
            let brief = solid.agent.and_then(|agent| briefs.get(agent));
            let is_going = || brief.and(ai.orders(solid.agent?)?.destination);
            let facing = || is_going().and((solid.pose.rotation * Vec3::NEG_Z).with_y(0.0).try_normalize());
            let heading = if speed > CREEPING { way } else { facing().or((speed > STANDING).then_some(way))? };
            let size = solid.shape.compute_local_aabb().half_extents();
            let half =
                [heading, heading.cross(Vec3::Y)].map(|axis| (solid.pose.rotation.inverse() * axis).abs().dot(size));
            let room = brief.map_or(0.0, |brief| brief.traits.size.radius).max(half[1]);
            let bounds = solid.tight_bounds();
            Some(Self {
                agent: solid.agent,
                bounds,
                middle: [bounds.center().x, bounds.center().z],
                reach: half[0] + (speed * WARNING).max(LEAST_AHEAD) + room + ELBOW_ROOM + 0.2,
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

    /// Whether it is at a height to strike one who stands there.
    fn is_level_with(&self, feet: Vec3, traits: &Traits) -> bool {
        self.bounds.maxs.y >= feet.y + traits.size.step && self.bounds.mins.y <= feet.y + traits.size.height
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
    /// The traffic that is near enough to matter to a body on foot, and at its height.
    fn traffic_near(&self) -> impl Iterator<Item = &Traffic> {
        let (traits, here) = (&self.brief.traits, self.pose.translation);
        let (feet, margin) = (here - Vec3::Y * traits.origin_height, traits.body_radius() * 2.2);
        let is_near =
            move |it: &&Traffic| (it.middle[0] - here.x).abs().max((it.middle[1] - here.z).abs()) <= it.reach + margin;
        self.world.traffic.iter().filter(is_near).filter(move |it| it.is_level_with(feet, traits))
    }

    /// The velocity at which a body on foot slides off the front of a vehicle or other thing that pushes it.
    pub fn slide(&self) -> Option<Vec3> {
        let (traits, here) = (&self.brief.traits, self.pose.translation);
        let radius = traits.body_radius();
        self.traffic_near().filter(|it| it.speed > STANDING).find_map(|it| {
            let [ahead, aside] = it.offset(here);
            let is_pushed =
                (it.half[0]..it.half[0] + radius * 1.2).contains(&ahead) && aside.abs() < it.half[1] + radius;
            let side = is_pushed.then(|| self.side_to_clear(it, aside))??;
            Some(
                it.heading.cross(Vec3::Y)
                    * side
                    * (it.speed * SLIDING).clamp(LEAST_SLIDE, traits.top_speed.max(LEAST_SLIDE)),
            )
        })
    }

    /// 1 for its right and −1 for its left, whichever is nearer and has room for one who is `aside` metres to its right.
    fn side_to_clear(&self, thing: &Traffic, aside: f32) -> Option<f32> {
        let (traits, rules) = (&self.brief.traits, self.brief.rules());
        let (feet, radius) = (self.pose.translation - Vec3::Y * traits.origin_height, traits.body_radius());
        let has_room = |&side: &f32| {
            let (way, needed) = (thing.heading.cross(Vec3::Y) * side, thing.half[1] + radius - aside * side);
            needed < 0.0
                || self
                    .mesh()
                    .is_none_or(|it| it.open_ground(feet, way, needed + radius, radius * 0.8, &rules) > needed)
        };
        let own_side = if aside < 0.0 { -1.0 } else { 1.0 };
        [own_side, -own_side].into_iter().find(has_room)
    }

    /// Whether a vehicle, a crate, a platform or any other wall that can move is in a box.
    pub fn has_loose_wall_in(&self, region: Aabb) -> bool {
        let is_in_it =
            |solid: &Solid| solid.tight_bounds().intersects(&region) && stops_walkers(solid, self.world.briefs);
        self.world.solids.has_loose() && self.world.solids.view_loose(&is_in_it).near(region).next().is_some()
    }

    /// The velocity that keeps a body on foot out of the way of vehicles and other moving things, if `wanted` would not.
    ///
    /// It makes room for a friend's vehicle that means to come through, and for an enemy's only if it senses that.
    pub fn dodge(&self, wanted: Vec3) -> Option<Vec3> {
        let (traits, here, agent) = (&self.brief.traits, self.pose.translation, self.agent);
        let radius = traits.body_radius();
        self.traffic_near().find_map(|it| {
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
            let right = it.heading.cross(Vec3::Y);
            let own_side = if aside < 0.0 { -1.0 } else { 1.0 };
            if aside.abs() >= width {
                let inward = (-wanted.dot(right) * own_side).max(0.0);
                return (inward > 0.0).then(|| wanted + right * own_side * inward);
            }
            let side = self.side_to_clear(it, aside);
            let speed = (traits.walk_speed * 1.5).max(it.speed).min(traits.top_speed);
            // In a lane with no room to either side, it runs on ahead.
            let ahead_of_it = || it.heading * if ahead > 0.0 { traits.top_speed } else { 0.0 };
            Some(side.map_or_else(ahead_of_it, |side| right * side * speed))
        })
    }
}
