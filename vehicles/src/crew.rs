//! Between a brain's context and a tank's skills: what goes in, and the orders that come out.

use std::sync::LazyLock;

use hulldown::rapier3d::prelude::{Rotation, Vec3};
use hulldown::{BrainContext, Event, Random, math};

use crate::briefing::{Briefing, Movement};
use crate::driving::Neighbour;
use crate::flat::{flat, span};
use crate::headquarters::TankData;
use crate::layers;
use crate::skills::{Intent, KnownTarget, Memory, Situation, Tank};
use crate::vehicle::Vehicle;

/// The value that holds a tank's health. Without it, a tank takes itself to be unhurt.
pub const HEALTH: &str = "health";
/// The value that holds the seconds until a tank's gun is loaded. Without it, a tank takes its gun to be loaded.
pub const RELOAD: &str = "reload";

/// What a tank's driver and gunner remember between ticks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crew {
    pub(crate) memory: Memory,
}

impl Crew {
    /// Lets `skills` work the tank, and passes on what they decide. `usual` is the movement unless it is briefed otherwise.
    pub(crate) fn act<R>(
        &mut self,
        context: &mut BrainContext<'_>,
        usual: &Movement,
        skills: impl FnOnce(&mut Tank<'_>) -> R,
    ) -> R {
        static UNBRIEFED: LazyLock<Briefing> = LazyLock::new(Briefing::new);
        let data = context.resource::<TankData>();
        let briefing = data.and_then(|data| data.briefings.get(&context.agent())).unwrap_or(&UNBRIEFED);
        let by_role = context.role().and_then(|role| {
            let mut named = briefing.role_movements.iter().filter(|(name, _)| name.eq_ignore_ascii_case(role.name()));
            briefing.role_movements.get(role.name()).or_else(|| Some(named.next()?.1))
        });
        let (now, obstacles) = (situation(context, briefing), context.obstacles());
        let mut random: Random = context.random().clone();
        let mut tank = Tank {
            briefing,
            vehicle: &briefing.vehicle,
            movement: by_role.or(briefing.movement.as_ref()).unwrap_or(usual),
            memory: &mut self.memory,
            random: &mut random,
            now: &now,
            mesh: data.and_then(|data| data.navigation.mesh(&briefing.vehicle)),
            play_area: data.and_then(|data| data.navigation.play_area()),
            is_clear: &|from, to| obstacles.cast_ray(from, to).is_none(),
            stance: None,
            intent: Intent::default(),
        };
        tank.observe();
        let result = skills(&mut tank);
        if tank.intent.gun.is_some() {
            tank.bring_gun_to_bear();
        }
        layers::explain(&tank, context);
        apply_intent(tank.intent, context);
        *context.random() = random;
        result
    }
}

fn apply_intent(intent: Intent, context: &mut BrainContext<'_>) {
    let orders = context.orders_mut();
    if let Some(controls) = intent.controls {
        (orders.throttle, orders.steer) = (controls.throttle, controls.steer);
    }
    if let Some((aim, fire)) = intent.gun {
        (orders.aim, orders.fire) = (Some(aim), fire);
    }
    match (intent.hold_target, context.target().map(|target| target.is_held())) {
        (Some(true), Some(false)) => context.hold_target(),
        (Some(false), Some(true)) => context.release_target(),
        _ => {}
    }
    if let Some(other) = intent.switch_target {
        context.switch_target(other);
    }
}

fn situation(context: &BrainContext<'_>, briefing: &Briefing) -> Situation {
    let (own, contacts) = (context.placement(), context.contacts().collect::<Vec<_>>());
    let target = context.target().filter(|target| target.is_located()).map(|target| KnownTarget {
        agent: target.agent(),
        position: target.position(),
        expected: target.position() + flat(target.velocity()) * (target.news_age().as_secs_f32() + 1.5).min(2.5),
        contact: contacts.iter().find(|contact| contact.agent == target.agent()).copied(),
        in_fire_range: target.in_fire_range(),
    });
    let friends: Vec<_> = context.friends().collect();
    let known = friends
        .iter()
        .copied()
        .chain(context.wrecks())
        .map(|it| (it.placement.position, it.placement.velocity, it.size));
    let sensed = contacts.iter().map(|it| (it.position, it.velocity, context.size_of(it.agent).unwrap_or_default()));
    let neighbours =
        known.chain(sensed).filter(|(position, ..)| span(*position, own.position) < neighbour_range(&briefing.vehicle));
    let bounding_sphere = |it: &hulldown::Neighbour| Neighbour {
        position: it.placement.centre,
        velocity: it.placement.velocity,
        radius: it.size.length() * 0.5,
    };
    Situation {
        clock: context.clock(),
        position: own.position,
        rotation: hull_rotation(own.facing, context.eye().map_or(Vec3::Y, |eye| eye.rotation * Vec3::Y)),
        velocity: own.velocity,
        gravity: briefing.gravity,
        gun: context.aim(),
        reload: context.value(RELOAD).unwrap_or(0.0),
        health: context.value(HEALTH).map_or(1.0, |health| health / briefing.vehicle.health),
        was_hit: context.events().any(|event| matches!(event, Event::Hit { .. })),
        target,
        fire_range: reach(context),
        friends: friends.iter().map(bounding_sphere).collect(),
        neighbours: neighbours
            .map(|(position, velocity, size)| Neighbour {
                position,
                velocity,
                radius: math::hypot(size.x, size.z) * 0.34,
            })
            .collect(),
        contacts,
        noise: context.investigate(),
        stare_level: context.stare().map_or(0.0, |stare| stare.level()),
        stare_completed: context.events().any(|event| matches!(event, Event::StareCompleted { .. })),
    }
}

/// How far it can both sense and fire.
fn reach(context: &BrainContext<'_>) -> f32 {
    let sight = context.senses().and_then(|senses| senses.sight.as_ref()).map(|sight| sight.range);
    sight
        .into_iter()
        .chain(context.targeting().and_then(|targeting| targeting.fire_range))
        .fold(f32::INFINITY, f32::min)
}

/// Others who are farther away than this play no part in where it drives.
fn neighbour_range(vehicle: &Vehicle) -> f32 {
    vehicle.length * 10.0 + vehicle.speed * 3.0
}

/// A turret turns in the hull's plane, so the eye's up is the hull's.
fn hull_rotation(facing: Vec3, up: Vec3) -> Rotation {
    let right = facing.cross(up).normalize_or(Vec3::X);
    Rotation::from_rotation_axes(right, right.cross(facing), -facing)
}
