//! Between a brain's context and a tank's skills: what goes in, and the orders that come out.

use std::sync::LazyLock;

use hulldown::internal::{NewEvent, call, emit, is_due, movement_of_role};
use hulldown::rapier3d::prelude::{Rotation, Vec3};
use hulldown::{BrainContext, Event, GiveUpReason, Movement, Random};

use crate::briefing::Briefing;
use crate::driving::driver::{Log, Told};
use crate::headquarters::TankData;
use crate::knowledge::Knowledge;
use crate::layers::Drawing;
use crate::navigation::Shown;
use crate::skills::{Intent, KnownTarget, Memory, Situation, Tank};
use crate::vehicle::{HEALTH, RELOAD};

/// What a tank's driver and gunner remember between ticks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crew {
    pub(crate) memory: Memory,
    /// How it moves unless it is briefed otherwise. A built-in brain sets this on each tick.
    pub(crate) usual: Movement,
}

/// Seconds between looks for wrecks and bystanders.
const LOOK_INTERVAL: f32 = 0.5;

impl Crew {
    /// Lets `skills` work the tank, and passes on what they decide.
    pub(crate) fn act<R>(&mut self, context: &mut BrainContext<'_>, skills: impl FnOnce(&mut Tank<'_>) -> R) -> R {
        static UNBRIEFED: LazyLock<Briefing> = LazyLock::new(Briefing::new);
        let (data, clock) = (context.resource::<TankData>(), context.clock());
        let briefing = data.and_then(|data| data.briefings.get(&context.agent())).unwrap_or(&UNBRIEFED);
        let by_role = movement_of_role(context, &briefing.role_movements);
        let (mut seen, observed) = (std::mem::take(&mut self.memory.seen), self.memory.observed);
        if observed.is_none_or(|(tick, _)| tick != clock.tick() && is_due(&clock, context.agent(), LOOK_INTERVAL)) {
            seen.look_round(context, data, briefing.vehicle.length * 2.0);
        }
        let (shown, mut random): (_, Random) =
            (Drawing::is_wanted(context).then(Shown::default), context.random().clone());
        let told = self.memory.driver.log.told();
        let (knows, obstacles) = (Knowledge::new(context, data, &seen), context.obstacles());
        let mut tank = Tank {
            briefing,
            vehicle: &briefing.vehicle,
            movement: by_role.or(briefing.movement.as_ref()).unwrap_or(&self.usual),
            memory: &mut self.memory,
            random: &mut random,
            now: &situation(context, briefing),
            knows: &knows,
            movers: &|range| knows.movers(range),
            obstacle: &|key| knows.obstacle(key),
            mesh: data.and_then(|data| data.navigation.mesh(&briefing.vehicle)),
            slice: data.and_then(|data| data.navigation.slicing).map_or(u32::MAX, |slicing| slicing.polygons),
            shown: shown.as_ref(),
            play_area: data.and_then(|data| data.navigation.play_area()),
            is_clear: &|from, to| obstacles.cast_ray(from, to).is_none(),
            is_in_view: &|from, to| obstacles.line_of_sight(from, to),
            intent: Intent::default(),
        };
        tank.observe();
        let result = skills(&mut tank);
        tank.bring_gun_to_bear();
        tank.note_standing();
        if let Some(places) = shown.as_ref().and_then(Shown::take) {
            tank.memory.weighed.0 = Some(places);
        }
        let (drawing, said, intent) = (shown.is_some().then(|| Drawing::of(&tank)), tank.call(), tank.intent);
        drawing.into_iter().for_each(|drawing| drawing.add_to(context));
        said.into_iter().for_each(|said| call(context, said));
        announce(told, &self.memory.driver.log, context);
        apply_intent(intent, self.memory.driver.trip.as_ref().map(|trip| trip.goal), context);
        (*context.random(), self.memory.seen) = (random, seen);
        result
    }
}

fn announce(before: Told, now: &Log, context: &mut BrainContext<'_>) {
    let agent = context.agent();
    if let Some(news) = now.news.as_ref().filter(|_| now.told().news != before.news) {
        let gap = news.gap().map(|gap| (gap * 10.0).round() / 10.0);
        emit(context, Event::route(agent, news.status, news.goal, gap, news.why.clone()));
    }
    // A fixed gun would say so of every goal.
    if let Some((goal, reason, _)) = now.gave_up.filter(|_| now.gave_up != before.gave_up)
        && !before.gave_up.is_some_and(|(_, last, _)| last == GiveUpReason::Immobile && last == reason)
    {
        emit(context, Event::gave_up(agent, goal, reason));
    }
}

fn apply_intent(intent: Intent, destination: Option<Vec3>, context: &mut BrainContext<'_>) {
    let orders = context.orders_mut();
    if let Some(controls) = intent.controls {
        (orders.throttle, orders.steer, orders.destination) = (controls.throttle, controls.steer, destination);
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
    let own = context.placement();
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
        gravity: briefing.gravity,
        gun: context.aim(),
        reload: context.value(RELOAD).unwrap_or(0.0),
        health: context.value(HEALTH).map_or(1.0, |health| health / briefing.vehicle.health),
        was_hit: context.events().any(|event| matches!(event, Event::Hit { .. })),
        target,
        lose_in: context.target().and_then(|target| target.lose_in()).map(|left| left.as_secs_f32()),
        needs_line_of_sight: context.senses().and_then(|it| it.sight.as_ref()).is_none_or(|sight| sight.line_of_sight),
        fire_range: reach(context),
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

/// A turret turns in the hull's plane, so the eye's up is the hull's.
fn hull_rotation(facing: Vec3, up: Vec3) -> Rotation {
    let right = facing.cross(up).normalize_or(Vec3::X);
    Rotation::from_rotation_axes(right, right.cross(facing), -facing)
}
