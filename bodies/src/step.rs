//! What a body works with on one physics step.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::internal::downrange;
use hulldown_ai::{Ai, Orders};
use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, AgentMap, Event, Vec3};
use hulldown_nav::{Level, NavMesh, PathRules};
use hulldown_sensors::Noise;
use rapier3d::prelude::{ColliderHandle, Pose, RigidBodyHandle, RigidBodyVelocity};

use crate::briefs::Brief;
use crate::health::Damage;
use crate::kind::{RELOAD, Traits};
use crate::links::Claim;
use crate::navigation::Navigation;
use crate::neighbours::{Footprint, Neighbours};
use crate::physics::{Motion, Physics};
use crate::shots::{Shell, Stroke};
use crate::solids::{Solid, SolidTree, Solids};
use crate::traffic::{Traffic, stops_walkers};
use crate::weapons::{Armoury, Delivery, Enemy, LineOfFire, Shot, Weapon};

type Wound = (AgentId, f32);

/// What the bodies have done on one step, which takes effect once all have had their turn.
#[derive(Debug, Default)]
pub(crate) struct Deeds {
    pub(crate) shells: Vec<Shell>,
    /// Who struck, the line, and the victim with the damage before its armour.
    pub(crate) strokes: Vec<(AgentId, Stroke, Option<Wound>)>,
    /// Who fired its first weapon, and at whom.
    pub(crate) fired: Vec<(AgentId, Option<AgentId>)>,
    pub(crate) opened_doors: Vec<(AgentId, Arc<str>)>,
    pub(crate) claims: Vec<Claim>,
    pub(crate) run_over: Vec<Damage>,
}

/// The world as all bodies find it on one step.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub(crate) briefs: &'a AgentMap<Brief>,
    pub(crate) navigation: &'a Navigation,
    pub(crate) solids: &'a SolidTree,
    pub(crate) neighbours: &'a Neighbours,
    pub(crate) traffic: &'a [Traffic],
    pub(crate) platforms: &'a BTreeMap<Arc<str>, ColliderHandle>,
    pub(crate) armoury: &'a Armoury,
    pub(crate) dt: Duration,
}

/// What [`BodyKind::step`](crate::BodyKind::step) may ask and do. Parts are named by their place in
/// [`BodyKind::parts`](crate::BodyKind::parts).
pub struct StepContext<'a> {
    pub(crate) world: Surroundings<'a>,
    pub(crate) ai: &'a mut Ai,
    pub(crate) physics: &'a mut dyn Physics,
    pub(crate) deeds: &'a mut Deeds,
    pub(crate) agent: AgentId,
    pub(crate) brief: &'a Brief,
    pub(crate) parts: &'a [RigidBodyHandle],
    pub(crate) pose: Pose,
    pub(crate) orders: Option<Orders>,
    pub(crate) is_taken_over: bool,
}

/// What it may ask.
impl<'a> StepContext<'a> {
    /// Whose body it is.
    pub fn agent(&self) -> AgentId {
        self.agent
    }

    /// Its brain's orders, or those of whoever has taken it over. `None` unless it lives.
    pub fn orders(&self) -> Option<Orders> {
        self.orders
    }

    /// Whether its orders are the game's, and not its brain's.
    pub fn is_taken_over(&self) -> bool {
        self.is_taken_over
    }

    /// Whether the game moves its main part. The body then only aims, attacks and makes its noises.
    pub fn is_moved_by_game(&self) -> bool {
        self.brief.is_moved_by_game
    }

    /// The length of the step, which is never zero.
    pub fn dt(&self) -> Duration {
        self.world.dt
    }

    /// In metres a second squared.
    pub fn gravity(&self) -> Vec3 {
        self.physics.gravity()
    }

    /// The pose of its main part.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// The velocity and the spin of its main part.
    pub fn velocity(&self) -> RigidBodyVelocity<f32> {
        self.physics.sets().0.get(self.parts[0]).map_or_else(RigidBodyVelocity::zero, |body| *body.vels())
    }

    /// Rays and shape casts on the solids that `counts` accepts.
    pub fn solids<'s>(&self, counts: &'s dyn Fn(&Solid) -> bool) -> Solids<'s>
    where
        'a: 's,
    {
        self.world.solids.view(counts)
    }

    /// The velocity of a point of a solid, if that is kinematic, as a moving platform is.
    pub fn platform_velocity(&self, solid: &Solid, point: Vec3) -> Vec3 {
        let body = solid.body.and_then(|body| self.physics.sets().0.get(body)).filter(|body| body.is_kinematic());
        body.map_or(Vec3::ZERO, |body| body.velocity_at_point(point))
    }

    /// Whether a solid is a platform: it is moved by its pose, and is no agent.
    pub fn is_platform(&self, solid: &Solid) -> bool {
        let body = solid.body.filter(|_| !solid.is_fixed && solid.agent.is_none());
        body.and_then(|body| self.physics.sets().0.get(body)).is_some_and(|body| body.is_kinematic())
    }

    /// Accepts the solids that are walls to those on foot: all but people, and the agents of their size that the game moves.
    pub fn walls(&self) -> impl Fn(&Solid) -> bool + use<'a> {
        let briefs = self.world.briefs;
        move |solid| stops_walkers(solid, briefs)
    }

    /// Rules by which only forbidden areas and locked doors bar the ground.
    pub fn ground_rules(&self) -> PathRules<'a> {
        self.brief.rules().knows(&|_| false).opens_doors(true)
    }

    /// The traits of the body that a solid is part of, if it is part of one.
    pub fn traits_of(&self, solid: &Solid) -> Option<&'a Traits> {
        self.world.briefs.get(solid.agent?).map(|brief| &brief.traits)
    }

    /// The other living bodies that are no vehicles, and that may touch a circle round its own origin.
    pub fn neighbours(&self, radius: f32) -> impl Iterator<Item = &'a Footprint> + use<'a> {
        let (all, own) = (self.world.neighbours, self.agent);
        all.within(self.pose.translation, radius + all.greatest_radius).filter(move |it| it.agent != own)
    }

    /// The navmesh for its size, once that is built.
    pub fn mesh(&self) -> Option<&'a NavMesh> {
        self.world.navigation.mesh(&self.brief.traits)
    }

    /// The areas, doors and links.
    pub fn level(&self) -> &'a Level {
        self.world.navigation.level()
    }

    /// Its first weapon, with the spread that its skill gives.
    pub fn weapon(&self) -> Option<&'a Weapon> {
        self.world.armoury.arms(self.agent)?.first()
    }

    /// Whether that weapon may fire now, from a point along a unit vector: the shot would pass through no friend or bystander, and
    /// no obstacle before its target. Ask on the very step of the shot. One who is taken over may always fire.
    pub fn may_fire(&self, from: Vec3, direction: Vec3) -> bool {
        let is_cleared = self.is_taken_over || self.world.armoury.triggered_target(self.agent).is_some();
        let Some(weapon) = self.weapon().filter(|_| !is_cleared) else { return true };
        let target = self.ai.target(self.agent).filter(|target| target.is_located());
        let distance = target.map(|target| target.distance());
        let is_too_far = weapon.delivery == Delivery::Shell && distance.zip(weapon.range).is_some_and(|(a, b)| a > b);
        let line = LineOfFire::new(weapon, from, downrange(self.ai, self.agent), self.gravity());
        !is_too_far
            && line.target(target.map(|target| target.agent())).judge_direction(direction, distance) == Shot::Clear
    }

    /// The way that a shot of that weapon takes on this step, if it points along a unit vector: anywhere within its spread.
    pub fn stray(&self, direction: Vec3) -> Vec3 {
        self.weapon().map_or(direction, |weapon| weapon.stray(direction, &mut Armoury::luck(self.ai, self.agent, 0)))
    }

    /// Whom a shot of its first weapon is meant for.
    fn target(&self) -> Option<AgentId> {
        self.world.armoury.triggered_target(self.agent).or(self.ai.target(self.agent).map(|target| target.agent()))
    }

    /// Every agent, with its senses and its target.
    pub fn ai(&self) -> &Ai {
        self.ai
    }
}

/// What it may do. A number that is not finite, or out of range, has no effect.
impl StepContext<'_> {
    /// Moves, pushes or reshapes a part. It does nothing to a main part that the game moves.
    pub fn move_part(&mut self, part: usize, motion: Motion) {
        let is_finite = match &motion {
            Motion::MoveTo(pose) | Motion::JumpTo(pose) => pose.is_finite(),
            Motion::Push { force, torque } => force.is_finite() && torque.is_finite(),
            Motion::Reshape(_) | Motion::Rebuild(_) => true,
        };
        if let Some(&handle) = self.parts.get(part).filter(|_| is_finite && (part > 0 || !self.is_moved_by_game())) {
            self.physics.move_part(handle, motion);
        }
    }

    /// Says where its head or its gun points.
    pub fn set_aim(&mut self, direction: Vec3) {
        _ = self.ai.set_aim(self.agent, direction);
    }

    /// Says how long it is until its weapon can fire again.
    pub fn set_reload(&mut self, left: Duration) {
        _ = self.ai.set_value(self.agent, RELOAD, left.as_secs_f32());
    }

    /// Makes a noise where it is.
    pub fn make_noise(&mut self, loudness: f32, tag: Option<&str>) {
        let noise = Noise::new(self.agent).loudness(loudness);
        _ = self.ai.noise(match tag {
            Some(tag) => noise.tag(tag),
            None => noise,
        });
    }

    /// Puts a shot of its first weapon among the events, and counts it against the ammunition.
    pub fn report_shot(&mut self) {
        self.deeds.fired.push((self.agent, self.target()));
    }

    /// Fires a shell, which the world then flies. It gets the penetration and the guidance of its first weapon.
    pub fn launch(&mut self, mut shell: Shell) {
        if let Some(weapon) = self.weapon() {
            let target = self.target().and_then(|target| Enemy::known_to(self.ai, self.agent, target));
            weapon.stamp(0, &mut shell, target.map(|enemy| (enemy.agent, enemy.position)));
        }
        if shell.origin.is_finite() && shell.velocity.is_finite() {
            self.deeds.shells.push(shell);
        }
    }

    /// Lands a melee hit or a bullet along a line. The victim, if there is one, takes `damage` less what its armour stops, or
    /// none if its protection is too high for the first weapon.
    pub fn strike(&mut self, from: Vec3, to: Vec3, victim: Option<AgentId>, damage: f32) {
        let stroke = Stroke { from, to, has_hit: victim.is_some() };
        self.deeds.strokes.push((self.agent, stroke, victim.map(|victim| (victim, damage))));
    }

    /// Puts among the events that it has begun to open a door, which will take that long.
    pub fn report_opening(&mut self, door: &str, time: Duration) {
        hulldown_ai::internal::report(self.ai, Event::door_opening(self.agent, door.into(), time.as_secs_f32()));
    }

    /// Opens the door of that name, for everyone.
    pub fn open_door(&mut self, name: &str) {
        self.deeds.opened_doors.push((self.agent, name.into()));
    }
}

impl std::fmt::Debug for StepContext<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("StepContext").field("agent", &self.agent).finish_non_exhaustive()
    }
}
