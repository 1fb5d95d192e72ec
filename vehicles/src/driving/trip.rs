//! The route to one goal, kept up to date, and how far along it a vehicle has come.

use std::sync::Arc;
use std::time::Duration;

use hulldown::rapier3d::math::Vec3;
use hulldown::{RouteStatus, Timer};
use hulldown_nav::{NavMesh, PathRules, Search};

use super::under_fire::UnderFire;
use super::view::View;
use super::{corners, tight_places};
use crate::parking::is_vehicle_key;
use hulldown::internal::flat::span;

const REPLAN: Duration = Duration::from_secs(2);
/// How soon after the last plan a change in the mesh brings a new one.
const SOONEST_REPLAN: Duration = Duration::from_millis(200);
/// After this long without getting further along its way, it gives up.
pub(super) const HOPELESS: Duration = Duration::from_secs(14);
/// Only on the way to a goal that is this near does it weigh the guns that it knows of. In metres.
const LONGEST_WARY_WAY: f32 = 120.0;
/// A way that keeps getting longer is allowed for this many times.
const MOST_DETOURS: u32 = 8;

/// What the last search came to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Report {
    pub(crate) status: RouteStatus,
    pub(crate) goal: Vec3,
    /// Where a partial route ends.
    pub(crate) end: Option<Vec3>,
    pub(crate) why: Option<Arc<str>>,
}

impl Report {
    pub(crate) fn gap(&self) -> Option<f32> {
        self.end.map(|end| end.distance(self.goal))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trip {
    pub(crate) goal: Vec3,
    /// The corners still ahead, last first.
    pub(crate) corners: Vec<Vec3>,
    pub(crate) complete: bool,
    pub(crate) replan: Timer,
    /// The least distance that was left, and since when.
    pub(crate) nearest: (f32, Timer),
    /// Where the goal was when that count began.
    pub(crate) first_goal: Vec3,
    /// A hash of the mesh and of the obstacles that it knew of, when it last planned.
    pub(crate) planned_for: u64,
    pub(crate) search: Option<Search>,
    /// Its corners lead only as far as is known yet.
    pub(crate) is_pending: bool,
    /// Every way is blocked by vehicles, so it plans straight through them.
    pub(crate) shoves: bool,
    pub(crate) detours: u32,
}

impl Trip {
    /// Plans afresh when the goal has moved, the level has changed or the plan is old, and passes the corners that are done.
    /// It gives a report on the tick on which a search ends.
    pub(super) fn update<'t>(
        trip: &'t mut Option<Self>,
        view: &View<'_>,
        goal: Vec3,
        guns: &dyn Fn() -> Vec<(Vec3, f32)>,
    ) -> (&'t mut Self, Option<Report>) {
        let (clock, is_new) = (
            view.clock,
            trip.as_ref().is_none_or(|trip| trip.goal.distance(goal) > (span(view.position, goal) * 0.1).max(0.5)),
        );
        let trip = trip.get_or_insert_with(|| Self {
            goal,
            corners: Vec::new(),
            complete: false,
            replan: clock.timer(REPLAN),
            nearest: (f32::MAX, clock.timer(HOPELESS)),
            first_goal: goal,
            planned_for: 0,
            search: None,
            is_pending: true,
            shoves: false,
            detours: 0,
        });
        if is_new && trip.first_goal.distance(goal) >= 3.0 {
            (trip.nearest, trip.first_goal, trip.detours) = ((f32::MAX, clock.timer(HOPELESS)), goal, 0);
            (trip.corners, trip.complete, trip.is_pending) = (Vec::new(), false, true);
        }
        let Some(mesh) = view.mesh else {
            (trip.goal, trip.corners, trip.complete, trip.is_pending) = (goal, vec![goal], true, false);
            return (trip, None);
        };
        let known = view.obstacles_hash;
        let is_stale = match trip.search {
            // A search notices for itself that the mesh has changed.
            Some(_) => trip.planned_for != known,
            None => {
                trip.replan.has_ended(clock)
                    || (trip.planned_for != known ^ mesh.revision() && trip.replan.has_run_for(SOONEST_REPLAN, clock))
            }
        };
        if is_new || is_stale {
            (trip.goal, trip.planned_for, trip.shoves) = (goal, known, false);
            let leads_there =
                |rules: &PathRules<'_>| mesh.reachable(view.feet(), rules).is_some_and(|it| it.near(goal).is_some());
            trip.shoves = known != 0 && !trip.with_rules(view, leads_there) && leads_there(&view.rules());
            let start = trip.with_rules(view, |rules| tight_places::way_out(view, mesh, rules, goal));
            trip.search = Some(Search::new(start.unwrap_or(view.feet()), goal));
        }
        let report = trip.search_on(view, mesh, is_new || is_stale, guns);
        if report.is_some() {
            (trip.planned_for, trip.replan) = (known ^ mesh.revision(), clock.timer(REPLAN));
        }
        let mut corners = std::mem::take(&mut trip.corners);
        trip.with_rules(view, |rules| corners::pass(&mut corners, view, rules));
        trip.corners = corners;
        (trip, report)
    }

    /// One that stands at the goal is not driven round: to come up to it is to arrive.
    fn with_rules<R>(&self, view: &View<'_>, run: impl FnOnce(&PathRules<'_>) -> R) -> R {
        let is_in_way = |key| (view.obstacle)(key).is_some_and(|at| span(at, self.goal) > view.vehicle.length * 1.5);
        let knows = |key| !is_vehicle_key(key) || (!self.shoves && is_in_way(key));
        run(&view.rules().knows(&knows))
    }

    fn search_on(
        &mut self,
        view: &View<'_>,
        mesh: &NavMesh,
        is_fresh: bool,
        guns: &dyn Fn() -> Vec<(Vec3, f32)>,
    ) -> Option<Report> {
        let mut search = self.search.take()?;
        let fire = UnderFire::new(
            view,
            if is_fresh && span(view.position, self.goal) < LONGEST_WARY_WAY { guns() } else { Vec::new() },
        );
        // What is known of guns changes from tick to tick, so a search that goes by them is not sliced.
        let advance = |rules: &PathRules<'_>| match &fire {
            Some(fire) => search.advance(mesh, &rules.danger(&|point| fire.cost(point)), u32::MAX),
            None => search.advance(mesh, rules, view.slice),
        };
        let Some(route) = self.with_rules(view, advance) else {
            self.search = Some(search);
            return None;
        };
        let (status, why) = (route.status, route.obstruction.as_ref().map(|it| it.to_string().into()));
        let report = Report { status, goal: self.goal, end: route.gap().and(route.points.last().copied()), why };
        // A way that was whole is better than one that stops at tiles that have since been freed.
        if status != RouteStatus::Pending || (self.is_pending && !route.points.is_empty()) {
            let before = corners::left(&self.corners, view.position);
            self.corners = route.points.into_iter().rev().collect();
            (self.complete, self.is_pending) = (status == RouteStatus::Complete, status == RouteStatus::Pending);
            // Progress counts along the way, so another way is neither a gain nor a loss.
            let longer = corners::left(&self.corners, view.position) - before;
            if longer.abs() > view.vehicle.length * 2.0 && self.detours < MOST_DETOURS && self.nearest.0 < f32::MAX {
                self.detours += u32::from(longer > 0.0 && !self.is_pending);
                self.nearest = (self.nearest.0 + longer, view.clock.timer(HOPELESS));
            }
        }
        Some(report)
    }

    /// Whether it is still getting anywhere. The time that it spends waiting does not count.
    pub(super) fn makes_way(&mut self, view: &View<'_>, is_waiting: bool) -> bool {
        let left = corners::left(&self.corners, view.position);
        if is_waiting || left < self.nearest.0 - 1.0 {
            self.nearest = (if self.corners.is_empty() { f32::MAX } else { left }, view.clock.timer(HOPELESS));
        }
        !self.nearest.1.has_ended(view.clock)
    }
}
