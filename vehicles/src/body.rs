//! A vehicle as a kind of body.

use std::time::Duration;

use hulldown_ai::composed::{ComposedBrain, Vocabulary};
use hulldown_ai::{Agent, Movement, Orders};
use hulldown_bodies::{BodyKind, Mind, Part, Shell, Skills, Solids, StepContext, Traits, Weapon};
use hulldown_core::{Error, Member, Random};
use hulldown_handler::{Awareness, Memory, Radio, Targeting};
use hulldown_sensors::{Hearing, Mount, Sight};
use rapier3d::prelude::{Pose, RigidBodyHandle, Vec3};
use serde::{Deserialize, Serialize};

use crate::physics::{self, Controls, TURRET, Turret};
use crate::riding::Passage;
use crate::skills::{CrewMemory, lend_tank};
use crate::vehicle::Vehicle;
use crate::{brains, words};

/// How far the radios of an assault and a defensive tank reach, in metres.
const RADIO_RANGE: f32 = 150.0;

/// What changes as a vehicle fights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct VehicleState {
    turret: Turret,
    reload: Duration,
    random: Random,
    asked_aim: Option<Vec3>,
    /// The aim that the agent was last given from the turret.
    shown_aim: Option<Vec3>,
    passage: Option<Passage>,
}

impl Default for VehicleState {
    fn default() -> Self {
        Self {
            turret: Turret::default(),
            reload: Duration::ZERO,
            random: Random::new(0, 1),
            asked_aim: None,
            shown_aim: None,
            passage: None,
        }
    }
}

impl VehicleState {
    /// The time until it can fire again.
    pub fn reload_left(&self) -> Duration {
        self.reload
    }

    /// Turns the turret, and fires if it is told to and is loaded.
    fn aim_and_fire(&mut self, vehicle: &Vehicle, orders: &Orders, context: &mut StepContext<'_>) {
        let (gun, hull, dt) = (&vehicle.gun, context.pose(), context.dt());
        if let Some(aim) = orders.aim.or(self.asked_aim).and_then(Vec3::try_normalize) {
            self.turret.turn(gun, hull.rotation, aim, dt.as_secs_f32());
        }
        let (pivot, direction) = (hull * vehicle.gun_pivot(), self.turret.direction(hull.rotation));
        if orders.fire && self.reload.is_zero() && context.may_fire(pivot, direction) {
            let way = context.weapon().map_or(direction, |weapon| weapon.stray(direction, &mut self.random));
            let velocity = way * gun.muzzle_speed + context.velocity().linvel;
            context.launch(Shell::new(context.agent(), pivot, velocity, gun.damage, gun.splash));
            context.report_shot();
            context.make_noise(gun.loudness, None);
            self.reload = gun.reload;
        }
        let left = self.reload.saturating_sub(dt);
        // As for every timer, a hundredth of a tick counts for nothing.
        self.reload = if left <= dt / 100 { Duration::ZERO } else { left };
    }
}

impl BodyKind for Vehicle {
    const NAME: &'static str = "vehicle";
    const MOUNTS: &'static [(&'static str, usize)] = &[("turret", TURRET)];
    const USUAL_BRAIN: Option<&'static str> = Some("assault");
    type State = VehicleState;
    type Memory = CrewMemory;

    fn check(&self) -> Result<(), Error> {
        Vehicle::check(self)
    }

    fn traits(&self) -> Traits {
        let traits =
            Traits::new().size(self.body()).origin_height(self.ride_height()).crouch_height(self.full_height());
        let traits =
            traits.walk_speed(self.speed).top_speed(self.speed).patrol_pause(Duration::ZERO).health(self.health);
        let traits = traits.takes_platforms(true);
        traits.range(f32::MAX).protection(self.protection).hull(Vec3::new(self.width, self.full_height(), self.length))
    }

    fn weapon(&self) -> Option<Weapon> {
        Some(self.gun.weapon())
    }

    fn turret(&self) -> Option<Mount> {
        let (gun, turret) = (&self.gun, Mount::named("turret"));
        let turret = turret.traverse_degrees(gun.traverse_degrees).traverse_rate_degrees(gun.traverse_rate_degrees);
        Some(turret.elevation_degrees(gun.elevation_degrees).depression_degrees(gun.depression_degrees))
    }

    /// The hull, which is dynamic; the turret, which carries the sight; and the barrel, whose origin is the gun's pivot.
    fn parts(&self) -> Vec<Part> {
        physics::parts(self)
    }

    fn stand(&self, pose: Pose, solids: &Solids<'_>) -> Pose {
        physics::standing_pose(self, pose.translation, pose.rotation * Vec3::NEG_Z, solids)
    }

    fn new_state(&self, _: Pose, seed: u64) -> VehicleState {
        // A stream of its own, so that the gun's luck and the brain's do not hang together.
        VehicleState { random: Random::new(seed, 1), ..VehicleState::default() }
    }

    fn step(&self, state: &mut VehicleState, context: &mut StepContext<'_>) {
        let aim = |context: &StepContext<'_>| context.ai().roster().get(context.agent()).and_then(Member::aim);
        let (orders, next) = (context.orders(), physics::next_pose(self, context));
        if let Some(orders) = &orders {
            // With no order for the gun, the turret goes by an aim that the game has set.
            state.asked_aim = aim(context).filter(|&aim| Some(aim) != state.shown_aim).or(state.asked_aim);
            state.aim_and_fire(self, orders, context);
        }
        context.set_aim(state.turret.direction(next.rotation));
        context.set_reload(state.reload);
        state.shown_aim = aim(context);
        if !context.is_moved_by_game() {
            let clamped = |order: f32| if order.is_nan() { 0.0 } else { order.clamp(-1.0, 1.0) };
            let controls = orders.map(|it| Controls { throttle: clamped(it.throttle), steer: clamped(it.steer) });
            let riding = Passage::update(&mut state.passage, self, orders.as_ref(), context);
            physics::drive(self, riding.or(controls), context);
        }
        state.turret.carry(self, next, context);
    }

    fn crossing(&self, state: &VehicleState) -> Option<[Vec3; 2]> {
        state.passage.as_ref()?.claim()
    }

    fn hold_up(&self, state: &VehicleState) -> Option<String> {
        state.passage.as_ref()?.hold_up().map(str::to_owned)
    }

    fn share_taken(&self, facing: Vec3, way: Vec3) -> f32 {
        Vehicle::share_taken(self, facing, way)
    }

    fn equip(&self, agent: &mut Agent, parts: &[RigidBodyHandle]) {
        agent.senses.blocks_sight = true;
        agent.senses.sight_points.get_or_insert_with(|| physics::sight_points(self));
        if let Some(sight) = &mut agent.senses.sight {
            sight.mounted_on = parts.get(TURRET).copied();
            sight.eye.y += self.sight_rise();
        }
    }

    /// Any other brain than the three senses like an assault tank, but its radio only listens.
    fn default_senses(brain: &str) -> Agent {
        let seconds = Duration::from_secs;
        let targeting = Targeting::new().switch_when_hidden(true).lose_external(seconds(20));
        let agent = Agent::new().memory(Memory::new());
        if brain == "tactical" {
            let sensor = Sight::new().range(75.0).line_of_sight(false).dark(1.0);
            return agent.sight(sensor).target(targeting.lose_internal(seconds(8))).radio(Radio::new().share(true));
        }
        let sends = matches!(brain, "assault" | "defensive");
        agent
            .sight(Sight::new().range(80.0).fov_degrees(140.0).near(15.0))
            .hearing(Hearing::new())
            .awareness(Awareness::new().detect_time(Duration::from_millis(250)))
            .target(targeting.lose_internal(seconds(if brain == "defensive" { 10 } else { 15 })))
            .radio(Radio::new().range(if sends { RADIO_RANGE } else { 0.0 }).share(sends))
    }

    fn default_movement(brain: &str) -> Movement {
        match brain {
            "assault" => Movement::new().circle(0.6),
            "defensive" | "tactical" => Movement::new().distance(50.0),
            _ => Movement::new(),
        }
    }

    fn brains(words: &Vocabulary) -> Result<Vec<(&'static str, ComposedBrain)>, Error> {
        let (assault, defensive) = (brains::assault(words)?, brains::defensive(words)?);
        Ok(vec![("assault", assault), ("defensive", defensive), ("tactical", brains::tactical(words)?)])
    }

    fn add_words<M: 'static>(words: &mut Vocabulary<M>) {
        words::add(words);
    }

    fn with_skills(&self, mind: Mind<'_, '_>, memory: &mut CrewMemory, run: &mut dyn FnMut(&mut dyn Skills)) {
        lend_tank(self, mind, memory, |tank| run(tank));
    }
}
