//! A third kind of body: a drone that hovers, with a brain of its own.
//!
//! The kind says how it is built and how it flies. Routes, patrols, search, health and saves come with the trait.

use std::time::Duration;

use hulldown::bodies::{BodyKind, Motion, Part, RELOAD, Solid, Solids, StepContext, Touch, Traits};
use hulldown::composed::{ComposedBrain, Vocabulary, Word};
use hulldown::math::{direction_xz, facing_rotation};
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::utility::Status;
use hulldown::{Error, nav};
use serde::{Deserialize, Serialize};

const RADIUS: f32 = 0.4;
const ZAP_RANGE: f32 = 8.0;
const ZAP_DAMAGE: f32 = 10.0;
const RECHARGE: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Drone {
    /// How high it hovers, in metres.
    altitude: f32,
    speed: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct DroneState {
    velocity: Vec3,
    recharge: Duration,
}

impl BodyKind for Drone {
    const NAME: &'static str = "drone";
    type State = DroneState;
    type Memory = ();

    fn traits(&self) -> Traits {
        // It floats over anything that is lower than its belly.
        let size = nav::Body::new().radius(RADIUS).height(self.altitude + RADIUS).step(self.altitude / 3.0);
        let traits = Traits::new().size(size).origin_height(self.altitude).health(30.0).range(ZAP_RANGE);
        traits.walk_speed(self.speed / 2.0).top_speed(self.speed)
    }

    fn parts(&self) -> Vec<Part> {
        vec![Part::kinematic(Vec3::ZERO).shape(SharedShape::ball(RADIUS), Pose::IDENTITY, Touch::Reports)]
    }

    fn stand(&self, pose: Pose, solids: &Solids<'_>) -> Pose {
        pose.append_translation(Vec3::Y * (self.altitude - height_above_ground(pose.translation, solids)))
    }

    fn step(&self, state: &mut DroneState, context: &mut StepContext<'_>) {
        let (pose, dt, own) = (context.pose(), context.dt().as_secs_f32(), context.agent());
        let is_level = |solid: &Solid| solid.is_fixed;
        let height = height_above_ground(pose.translation, &context.solids(&is_level));

        // One that is shot down has no orders, and sinks to the ground.
        let (orders, altitude) = context.orders().map_or((Orders::new(), RADIUS), |orders| (orders, self.altitude));
        let wanted = orders.walk.clamp_length_max(self.speed) + Vec3::Y * (altitude - height) * 4.0;
        state.velocity = state.velocity.move_towards(wanted, 20.0 * dt);
        let mut position = pose.translation + state.velocity * dt;
        let next = Pose::from_translation(position);
        if let Some((_, wall)) = context.solids(&is_level).deepest_contact(&Ball::new(RADIUS), &next) {
            position -= wall.normal1 * wall.dist;
        }
        let look = orders.aim.or(Some(orders.walk).filter(|walk| *walk != Vec3::ZERO));
        let rotation = look.map_or(pose.rotation, |look| facing_rotation(direction_xz(Vec3::ZERO, look)));
        context.move_part(0, Motion::MoveTo(Pose::from_parts(position, rotation)));

        state.recharge = state.recharge.saturating_sub(context.dt());
        if let Some(aim) = orders.aim.filter(|_| orders.fire && state.recharge.is_zero()) {
            let (way, is_other) = (aim.normalize_or_zero() * ZAP_RANGE, |solid: &Solid| solid.agent != Some(own));
            let hit = context.solids(&is_other).cast_ray(position, way).map(|(solid, share)| (solid.agent, share));
            let (victim, share) = hit.unwrap_or((None, 1.0));
            context.strike(position, position + way * share, victim, ZAP_DAMAGE);
            context.report_shot();
            state.recharge = RECHARGE;
        }
        context.set_reload(state.recharge);
    }

    fn default_senses(_: &str) -> Agent {
        Agent::new().sight(Sight::new().range(15.0)).target(Targeting::new().lose_internal(Duration::from_secs(30)))
    }

    fn add_words<M: 'static>(words: &mut Vocabulary<M>) {
        words.add_action_with_cleanup(
            Word::new("zap").about("Zaps its target whenever that is near.").for_body(Self::NAME),
            |it| {
                let way = it.contact().map(|contact| contact.point - it.context.position());
                let fires = way.is_some_and(|way| way.length() < ZAP_RANGE) && it.context.value(RELOAD) == Some(0.0);
                *it.context.orders_mut() = it.context.orders().aim(way).fire(fires);
                Status::Running
            },
            |it| *it.context.orders_mut() = it.context.orders().aim(None).fire(false),
        );
    }

    /// Apart from `zap`, these are the actions that every body has.
    fn brains(words: &Vocabulary) -> Result<Vec<(&'static str, ComposedBrain)>, Error> {
        let patrol = words.state("patrol", &["patrol"])?.transition(words.transition("harry", "has_target")?);
        let harry = words
            .state("harry", &["close_in", "zap"])?
            .transition(words.transition("search", "been_there and not target_sensed")?);
        let search = words.state("search", &["search"])?.transition(words.transition("harry", "target_sensed")?);
        let give_up = words.transition("patrol", "not has_target")?;
        Ok(vec![("watchdog", ComposedBrain::machine([patrol, harry, search], [give_up])?)])
    }
}

fn height_above_ground(point: Vec3, solids: &Solids<'_>) -> f32 {
    const DEEPEST: f32 = 100.0;
    solids.cast_ray(point, Vec3::NEG_Y * DEEPEST).map_or(DEEPEST, |(_, share)| share * DEEPEST)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut physics, mut world) = (PhysicsWorld::new(), AiWorld::new());
    physics.insert_collider(ColliderBuilder::cuboid(30.0, 0.5, 30.0).translation(Vec3::Y * -0.5), None);
    physics.insert_collider(ColliderBuilder::cuboid(0.3, 5.0, 8.0), None);

    let (west, east) = (Pose::translation(-12.0, 1.0, 0.0), Pose::translation(20.0, 1.0, 0.0));
    let drone = Drone { altitude: 2.0, speed: 6.0 };
    let drone = world.spawn(&mut physics, west, drone, Agent::new().team(1).brain("watchdog"))?;
    let thief = world.spawn(&mut physics, east, Character::new(), Agent::new().team(2))?;
    world.set_task(drone, Task::patrol([Vec3::X * 12.0, Vec3::X * -12.0]))?;

    let dt = Duration::from_secs_f32(physics.integration_parameters.dt);
    while world.health(thief) > Some(0.0) {
        world.before_physics(&mut physics, dt);
        physics.step();
        world.after_physics(&physics, dt);
        for event in world.events() {
            if let Event::StateChanged { to, why, .. } = event {
                println!("{:.1?}: {to}, because {why}", world.ai().clock().time());
            }
        }
        assert!(world.ai().clock().time().as_secs() < 40, "it should have gone round the wall and won by now");
    }

    // A save names the kind, so a fresh world must know of it.
    let mut resumed = AiWorld::new();
    resumed.add_kind::<Drone>()?;
    resumed.load(&world.save()?)?;
    assert_eq!(resumed.state_hash(), world.state_hash());
    Ok(())
}
