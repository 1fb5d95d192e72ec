//! A body's present trip, the goals that it has given up, and what it has to tell of both.

use std::time::Duration;

use hulldown_ai::internal::emit;
use hulldown_ai::{BrainContext, Layer, Tint};
use hulldown_core::internal::NewEvent;
use hulldown_core::{Clock, Event, GiveUpReason, RouteStatus, Timer, Vec3};
use serde::{Deserialize, Serialize};

use super::{Refusals, Report, Traveller, Trip};

/// A route that falls short is news again for a goal this many metres from the last.
const OTHER_GOAL: f32 = 10.0;

/// Where a body is going, and what it has given up. It turns both into the events `route` and `gave_up`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Journey {
    pub(crate) trip: Option<Trip>,
    pub(crate) refusals: Refusals,
    pub(crate) log: Log,
}

/// What outlasts a trip.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Log {
    pub(crate) route: Option<Report>,
    /// The last report that was worth an event.
    pub(crate) news: Option<Report>,
    /// The goal that it last gave up, why, and when.
    gave_up: Option<(Vec3, GiveUpReason, Timer)>,
    /// The goals that it refuses for want of a way, and the revision of the mesh on which they had none.
    no_way: (Vec<Vec3>, u64),
    /// Whether the news, and the giving up, have yet to become events. That happens before the action returns.
    #[serde(skip)]
    is_untold: [bool; 2],
}

impl Log {
    fn add(&mut self, report: Report) {
        let is_news = match &self.news {
            _ if report.status == RouteStatus::Pending => false,
            Some(last) if report.status == RouteStatus::Complete => {
                last.status != report.status && last.goal.distance(report.goal) < OTHER_GOAL
            }
            Some(last) => {
                (last.status, &last.why) != (report.status, &report.why)
                    || last.goal.distance(report.goal) >= OTHER_GOAL
            }
            None => report.status != RouteStatus::Complete,
        };
        if is_news {
            self.news = Some(report.clone());
            self.is_untold[0] = true;
        }
        self.route = Some(report);
    }
}

impl Journey {
    /// The way that it is on.
    pub fn trip(&self) -> Option<&Trip> {
        self.trip.as_ref()
    }

    /// Whether it has given that goal up, and still leaves it alone.
    pub fn refuses(&self, goal: Vec3, clock: &Clock) -> bool {
        !goal.is_finite() || self.refusals.covers(goal, clock)
    }

    /// Why it last gave a goal up.
    pub fn last_failure(&self) -> Option<GiveUpReason> {
        self.log.gave_up.map(|(_, reason, _)| reason)
    }

    /// The trip to `goal`, which is begun or planned anew if need be. On a link it keeps to the trip that it has.
    pub fn plan(&mut self, traveller: &dyn Traveller, goal: Vec3) -> &mut Trip {
        let is_first = self.trip.is_none();
        let trip = self.trip.get_or_insert_with(|| Trip::new(goal, traveller.clock().timer(Duration::ZERO)));
        if !trip.is_crossing()
            && let Some(report) = trip.update(traveller, goal, is_first)
        {
            self.log.add(report);
        }
        trip
    }

    /// Forgets the way, but not what it has given up.
    pub fn stop(&mut self) {
        self.trip = None;
    }

    /// Ends the trip, and leaves that goal alone for a while, or until a way opens.
    pub fn give_up(&mut self, traveller: &dyn Traveller, goal: Vec3, reason: GiveUpReason) {
        let clock = traveller.clock();
        self.stop();
        self.refusals.add(goal, traveller);
        let before = self.log.gave_up.replace((goal, reason, clock.timer(Duration::ZERO)));
        // A fixed gun would say so of every goal.
        self.log.is_untold[1] = reason != GiveUpReason::Immobile || before.is_none_or(|(_, last, _)| last != reason);
        if matches!(reason, GiveUpReason::NoWay | GiveUpReason::OffMesh) {
            self.log.no_way.0.retain(|&other| other != goal && self.refusals.covers(other, clock));
            self.log.no_way.0.push(goal);
            self.log.no_way.1 =
                traveller.mesh().filter(|_| self.log.no_way.0.len() == 1).map_or(self.log.no_way.1, |it| it.revision());
        }
    }

    /// Ceases to refuse the goals to which a way has opened. Call it once a tick.
    pub fn reconsider(&mut self, traveller: &dyn Traveller) {
        let (goals, revision) = &mut self.log.no_way;
        let Some(mesh) = traveller.mesh().filter(|mesh| !goals.is_empty() && mesh.revision() != *revision) else {
            return;
        };
        let reachable = mesh.reachable(traveller.position(), &traveller.rules());
        goals.retain(|&goal| self.refusals.covers(goal, traveller.clock()));
        for goal in goals.extract_if(.., |goal| reachable.as_ref().is_some_and(|it| it.near(*goal).is_some())) {
            self.refusals.remove(goal);
        }
        *revision = mesh.revision();
    }

    /// Says how its way stands, and draws the gap at the end of one that falls short. `wait` says why it waits, if it does.
    pub fn explain(&self, here: Vec3, clock: &Clock, wait: Option<&str>, layer: &mut Layer) {
        let place = |point: Vec3| format!("({:.1}, {:.1}, {:.1})", point.x, point.y, point.z);
        let gave_up = self.log.gave_up.filter(|&(goal, ..)| self.refuses(goal, clock));
        layer.note(match (&self.trip, wait, gave_up) {
            (None, _, None) => return,
            (None, _, Some((goal, reason, when))) => {
                format!("gave up going to {} {:.0} s ago ({reason})", place(goal), when.elapsed(clock).as_secs_f32())
            }
            (Some(_), Some(wait), _) => wait.to_owned(),
            (Some(trip), ..) if trip.is_pending => format!("does not know the way to {} yet", place(trip.goal)),
            (Some(trip), ..) if trip.shoves => {
                format!("has {:.0} m to go, through vehicles or objects that block every way", trip.left(here))
            }
            (Some(trip), ..) => format!("has {:.0} m to go to {}", trip.left(here), place(trip.goal)),
        });
        if let Some(Report { goal, end: Some(end), why, .. }) = &self.log.route {
            let (gap, lift) = (end.distance(*goal), Vec3::Y * 0.3);
            layer
                .note(format!("has a way that ends {gap:.1} m short: {}", why.as_deref().unwrap_or("there is no way")));
            layer.line(end + lift, goal + lift, Tint::Danger).ring(goal + lift, 1.0, Tint::Danger);
            layer.label(end.midpoint(*goal) + lift, format!("{gap:.1} m short"));
        }
    }

    /// Why it last gave up a goal that it still leaves alone, and whether that was on this tick.
    pub(crate) fn failure_words(&self, clock: &Clock) -> Option<(String, bool)> {
        let (goal, reason, when) = self.log.gave_up.filter(|&(goal, ..)| self.refuses(goal, clock))?;
        let obstruction = self.log.route.as_ref().and_then(|route| route.why.as_deref());
        let cause = obstruction.map(|why| format!(": {why}")).unwrap_or_default();
        let words = format!("it gave up going to ({:.1}, {:.1}, {:.1}) ({reason}){cause}", goal.x, goal.y, goal.z);
        Some((words, when.elapsed(clock).is_zero()))
    }

    pub(crate) fn announce(&mut self, context: &mut BrainContext<'_>) {
        let ([has_news, has_given_up], agent) = (std::mem::take(&mut self.log.is_untold), context.agent());
        if let Some(news) = self.log.news.as_ref().filter(|_| has_news) {
            let gap = news.gap().map(|gap| (gap * 10.0).round() / 10.0);
            emit(context, Event::route(agent, news.status, news.goal, gap, news.why.clone()));
        }
        if let Some((goal, reason, _)) = self.log.gave_up.filter(|_| has_given_up) {
            emit(context, Event::gave_up(agent, goal, reason));
        }
    }
}
