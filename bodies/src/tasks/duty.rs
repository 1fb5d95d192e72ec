//! How an agent's task stands, and whether it comes before the fight.

use std::time::Duration;

use hulldown_ai::BrainContext;
use hulldown_ai::internal::emit;
use hulldown_core::internal::NewEvent;
use hulldown_core::math::{distance_xz, flat, yaw_between};
use hulldown_core::{Event, GiveUpReason, TaskKind, Timer, Vec3};
use serde::{Deserialize, Serialize};

use super::task::Objective;
use crate::briefs::OwnBody;

/// An attacker is in a fight for this long after it last sensed its target or was hit.
const IN_FIGHT: Duration = Duration::from_secs(6);
/// After fighting for this long without gaining ground, an attacker moves on when its turn comes.
const STALLED: Duration = Duration::from_secs(12);
/// Seconds for which one half of a squad may set out, while the other half fires.
const TURN: f64 = 4.0;
/// How many metres it then moves on, and how many count as gaining ground.
const BOUND: f32 = 15.0;
const GAIN: f32 = 3.0;
/// A place must seem clear for this long, since it takes a moment to detect somebody.
const CLEAR_FOR: Duration = Duration::from_secs(1);
/// An escort makes way for a ward that would reach it within so many seconds.
const IN_WAY: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    Done(&'static str),
    Failed(GiveUpReason),
}

/// What an agent remembers of its task.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Duty {
    /// The one that all this is about.
    objective: Option<Objective>,
    /// Its task needs it to move or to keep still, whatever its enemies do.
    pub(crate) comes_first: bool,
    /// Where it means to stand.
    pub(super) station: Option<Vec3>,
    /// Where it came to rest, at that station or as near as it could get.
    pub(super) settled: Option<Vec3>,
    /// The least distance to its place so far, and since when.
    pub(super) nearest: Option<(f32, Timer)>,
    /// Runs from when it last sensed its target, or was hit.
    contact: Option<Timer>,
    /// The distance to its place at which its present bound ends.
    bound_ends: Option<f32>,
    /// Since when its place has seemed clear.
    clear: Option<Timer>,
    /// How often it has got stuck, and whether it is waiting to try again.
    pub(super) setbacks: (u8, bool),
    pub(super) keeps_pace: bool,
    /// Where it runs to, away from an enemy that it cannot harm.
    pub(super) refuge: Option<Vec3>,
    /// It wants to look for cover from such an enemy, and waits for its turn.
    pub(super) awaits_look: bool,
    /// It becomes an event before the action returns.
    #[serde(skip)]
    pub(super) ending: Option<Ending>,
}

impl Duty {
    /// Runs on each tick before the brain thinks.
    pub(crate) fn observe(&mut self, context: &BrainContext<'_>, body: OwnBody<'_>, was_hit: bool) {
        let objective = body.settings().task.objective;
        if objective != self.objective {
            *self = Self { objective, ..Self::default() };
        }
        let Some(objective) = objective else { return };
        let (here, radius) = (context.placement().centre, body.traits().size.radius);
        let distance = distance_xz(here, objective.place);
        self.comes_first = match objective.kind {
            TaskKind::Hold => {
                let limit = if self.comes_first { objective.radius * 0.9 } else { objective.radius + radius * 0.5 };
                distance > limit && self.settled.is_none_or(|settled| distance_xz(settled, here) > radius * 4.0)
            }
            TaskKind::Take => {
                self.check_place(context, body, objective);
                self.presses_on(context, body, objective, was_hit)
            }
            TaskKind::Escort => body.assignment().and_then(|it| it.ward).is_some_and(|(ward, size)| {
                let limit = objective.radius * if self.comes_first { 0.6 } else { 0.85 };
                let (offset, way) = (flat(here - ward.centre), flat(ward.velocity));
                let (ahead, speed) = (offset.dot(way.normalize_or_zero()), way.length());
                let aside = (offset - way.normalize_or_zero() * ahead).length();
                offset.length() > limit || (ahead > 0.0 && ahead < size + speed * IN_WAY && aside < size + radius * 1.5)
            }),
            _ => true,
        };
    }

    /// Whether an attacker goes on towards its place, rather than fight where it is.
    fn presses_on(
        &mut self,
        context: &BrainContext<'_>,
        body: OwnBody<'_>,
        objective: Objective,
        was_hit: bool,
    ) -> bool {
        let (clock, target) = (context.clock(), context.target().filter(|target| target.is_located()));
        let (now, distance) = (clock.timer(Duration::ZERO), distance_xz(context.position(), objective.place));
        if was_hit || target.is_some_and(|target| target.is_sensed()) {
            self.contact = Some(now);
        }
        let is_inside = distance <= objective.radius;
        let is_target_inside = target.is_some_and(|it| distance_xz(it.position(), objective.place) <= objective.radius);
        let is_in_fight = target.is_some() && self.contact.is_some_and(|since| !since.has_run_for(IN_FIGHT, &clock));
        let (least, since) = self.nearest.get_or_insert((distance, now));
        if distance < *least - GAIN || !is_in_fight {
            *least = distance;
            *since = now;
        }
        if is_inside && is_target_inside {
            return false;
        }
        let is_stalled = since.has_run_for(STALLED, &clock) && body.can_harm_target(context);
        let turn = (clock.time().as_secs_f64() / TURN) as usize;
        if is_stalled && body.assignment().is_none_or(|it| it.squad.len() == 1 || (turn + it.rank).is_multiple_of(2)) {
            self.bound_ends = Some(distance - BOUND);
            *since = now;
        }
        self.bound_ends.take_if(|end| distance <= *end || self.settled.is_some());
        !is_in_fight || self.bound_ends.is_some()
    }

    fn check_place(&mut self, context: &BrainContext<'_>, body: OwnBody<'_>, objective: Objective) {
        let distance = distance_xz(context.placement().centre, objective.place);
        let is_in_view = || {
            let Some((eye, senses)) = context.eye().zip(context.senses()) else { return false };
            let (point, fov) =
                (objective.place + Vec3::Y, senses.sight.as_ref().map_or(360.0, |sight| sight.fov_degrees));
            senses.greatest_range().is_some_and(|range| distance <= range)
                && yaw_between(eye.rotation * Vec3::NEG_Z, point - eye.translation).abs().to_degrees() <= fov * 0.5
                && context.obstacles().line_of_sight(eye.translation, point)
        };
        let is_there = self.settled.is_some() || distance < body.traits().size.radius * 2.0;
        let is_clear = (distance <= objective.radius || self.settled.is_some())
            && enemy_inside(context, objective).is_none()
            && (is_there || is_in_view());
        self.clear = is_clear.then(|| self.clear.unwrap_or(context.clock().timer(CLEAR_FOR)));
        if self.clear.is_some_and(|clear| clear.has_ended(&context.clock())) {
            self.ending = Some(Ending::Done("it is inside, and knows of no enemy there"));
        }
    }

    /// Tells of a task that has ended. The world then takes it away, or has the agent hold the place.
    pub(crate) fn announce(&mut self, context: &mut BrainContext<'_>) {
        let Some((ending, objective)) = self.ending.take().zip(self.objective) else { return };
        let (agent, kind) = (context.agent(), objective.kind);
        let event = match ending {
            Ending::Done(why) => Event::task_done(agent, kind, why.into()),
            Ending::Failed(reason) => {
                Event::task_failed(agent, kind, format!("it cannot reach the place ({reason})").into())
            }
        };
        emit(context, event);
        *self = Self::default();
    }

    /// The objective, unless that has ended on this tick.
    pub(super) fn objective(&self) -> Option<Objective> {
        self.objective
    }

    /// What it is doing about its task. The words follow its name.
    pub(crate) fn words(&self, context: &BrainContext<'_>, body: OwnBody<'_>) -> Option<String> {
        let Objective { kind, place, radius, .. } = self.objective?;
        let ward = body.assignment().and_then(|it| it.ward).map(|(ward, _)| ward.centre);
        let distance = distance_xz(context.placement().centre, ward.unwrap_or(place));
        let pace = if self.keeps_pace { ", at the pace of its squad" } else { "" };
        let is_fighting = context.target().is_some() && !self.comes_first;
        let doing = match kind {
            TaskKind::Ambush => "watches the place, and holds its fire".to_owned(),
            TaskKind::Escort if is_fighting => format!("fights from {distance:.0} m beside its ward"),
            TaskKind::Escort => format!("keeps up with its ward, which is {distance:.0} m away"),
            TaskKind::Hold if is_fighting => "fights within the radius".to_owned(),
            TaskKind::Take if is_fighting => format!("fights its way there, with {distance:.0} m to go"),
            TaskKind::Take
                if distance <= radius && self.objective.and_then(|it| enemy_inside(context, it)).is_some() =>
            {
                "clears the place, where it knows of an enemy".to_owned()
            }
            _ if self.settled.is_some() => "stands at its post".to_owned(),
            _ => format!("is on its way, with {distance:.0} m to go{pace}"),
        };
        let at = if ward.is_some() {
            String::new()
        } else {
            format!(" at ({:.1}, {:.1}, {:.1})", place.x, place.y, place.z)
        };
        Some(format!("has the task `{kind}`{at} with a radius of {radius:.0} m, and {doing}"))
    }
}

/// Where the nearest enemy is that it knows to be inside a place.
pub(super) fn enemy_inside(context: &BrainContext<'_>, objective: Objective) -> Option<Vec3> {
    let sensed = context.contacts().map(|it| (it.agent, it.position));
    let tracked = context.tracks().iter().map(|it| (it.agent(), it.position()));
    let target = context.target().filter(|it| it.is_located()).map(|it| (it.agent(), it.position()));
    let inside = sensed.chain(tracked).chain(target).filter(|&(agent, position)| {
        distance_xz(position, objective.place) <= objective.radius && context.may_fight(agent)
    });
    let distance = |position: &Vec3| distance_xz(*position, context.position());
    inside.map(|(_, position)| position).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
