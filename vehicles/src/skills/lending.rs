//! Between a brain's context and a tank's skills: what goes in, and the orders that come out.

use hulldown_ai::BrainContext;
use hulldown_bodies::{HEALTH, Mind, OwnBody, RELOAD};
use hulldown_core::Event;
use rapier3d::prelude::{Rotation, Vec3};

use super::layers::Drawing;
use super::memory::CrewMemory;
use super::situation::{Intent, KnownTarget, Situation};
use super::tank::Tank;
use crate::knowledge::Knowledge;
use crate::positions::Shown;
use crate::vehicle::Vehicle;

/// Seconds between looks for wrecks and bystanders.
const LOOK_INTERVAL: f32 = 0.5;

/// Lets `skill` work the tank, and passes on what it decides.
pub(crate) fn lend_tank<R>(
    vehicle: &Vehicle,
    Mind { context, body, shared, .. }: Mind<'_, '_>,
    memory: &mut CrewMemory,
    skill: impl FnOnce(&mut Tank<'_>) -> R,
) -> R {
    let (clock, mut seen) = (context.clock(), std::mem::take(&mut memory.seen));
    if memory.observed.is_none_or(|(tick, _)| tick != clock.tick() && clock.is_due(context.agent(), LOOK_INTERVAL)) {
        body.look_round(context, &mut seen);
    }
    let (shown, mut random) = (Drawing::is_wanted(context).then(Shown::default), context.random().clone());
    let (knows, obstacles) = (Knowledge::new(context, body, &seen), context.obstacles());
    let mut tank = Tank {
        vehicle,
        movement: &body.movement(context),
        memory,
        shared,
        random: &mut random,
        now: &situation(context, body),
        knows: &knows,
        movers: &|range| knows.movers(range),
        obstacle: &|key| knows.obstacle(key),
        mesh: body.mesh(),
        shown: shown.as_ref(),
        is_open: &|from, to| obstacles.cast_ray(from, to).is_none(),
        is_clear: &|from, to| obstacles.cast_shot(from, to).is_none(),
        is_in_view: &|from, to| obstacles.line_of_sight(from, to),
        intent: Intent::default(),
    };
    let result = skill(&mut tank);
    tank.bring_gun_to_bear();
    tank.note_standing();
    if let Some(places) = shown.as_ref().and_then(Shown::take) {
        tank.memory.weighed.0 = Some(places);
    }
    let (drawing, status, intent) = (shown.is_some().then(|| Drawing::of(&tank)), tank.radio_status(), tank.intent);
    if let Some(drawing) = drawing {
        drawing.add_to(context);
    }
    if let Some(status) = status {
        context.send_status(status);
    }
    apply_intent(intent, shared.journey.trip().map(|trip| trip.goal), memory.driver.crossing, context);
    context.hand_over();
    *context.random() = random;
    memory.seen = seen;
    result
}

fn apply_intent(intent: Intent, destination: Option<Vec3>, crossing: Option<Vec3>, context: &mut BrainContext<'_>) {
    let orders = context.orders_mut();
    if let Some(controls) = intent.controls {
        (orders.throttle, orders.steer, orders.destination) = (controls.throttle, controls.steer, destination);
        orders.cross = crossing;
    }
    if let Some((aim, fire)) = intent.gun {
        (orders.aim, orders.fire) = (Some(aim), fire);
    }
    orders.engage = intent.engage.unwrap_or(orders.engage);
    match (intent.hold_target, context.target().map(|target| target.is_held())) {
        (Some(true), Some(false)) => context.hold_target(),
        (Some(false), Some(true)) => context.release_target(),
        _ => {}
    }
    if let Some(other) = intent.switch_target {
        context.switch_target(other);
    }
}

fn situation(context: &BrainContext<'_>, body: OwnBody<'_>) -> Situation {
    let (own, sight) = (context.placement(), context.senses().and_then(|senses| senses.greatest_range()));
    let target = context.target().filter(|target| target.is_located()).map(|target| KnownTarget {
        agent: target.agent(),
        position: target.position(),
        contact: context.contacts().find(|contact| contact.agent == target.agent()),
        in_fire_range: target.in_fire_range(),
    });
    Situation {
        agent: context.agent(),
        clock: context.clock(),
        position: own.position,
        rotation: hull_rotation(own.facing, context.eye().map_or(Vec3::Y, |eye| eye.rotation * Vec3::Y)),
        velocity: own.velocity,
        gravity: body.gravity(),
        gun: context.aim(),
        reload: context.value(RELOAD).unwrap_or(0.0),
        health: context.value(HEALTH).map_or(1.0, |health| health / body.settings().health.greatest.max(1e-6)),
        was_hit: context.events().any(|event| matches!(event, Event::Hit { .. })),
        target,
        lose_in: context.target().and_then(|target| target.lose_in()).map(|left| left.as_secs_f32()),
        needs_line_of_sight: context.senses().is_none_or(|senses| senses.needs_line_of_sight()),
        fire_range: reach(context),
        enemy_sight: sight.into_iter().chain(context.target_sense_range()).fold(0.0, f32::max),
        stare_level: context.stare().map_or(0.0, |stare| stare.level()),
        stare_completed: context.events().any(|event| matches!(event, Event::StareCompleted { .. })),
    }
}

/// How far it can both sense and fire.
fn reach(context: &BrainContext<'_>) -> f32 {
    let sight = context.senses().and_then(|senses| senses.greatest_range());
    sight
        .into_iter()
        .chain(context.targeting().and_then(|targeting| targeting.fire_range))
        .fold(f32::INFINITY, f32::min)
}

/// A turret turns in the hull's plane, so the eye's up is the hull's.
fn hull_rotation(facing: Vec3, up: Vec3) -> Rotation {
    let right = facing.cross(up).normalize_or(Vec3::X);
    Rotation::from_rotation_axes(right, right.cross(facing), -facing)
}
