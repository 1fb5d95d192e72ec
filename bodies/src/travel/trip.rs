//! The route to one goal, kept up to date, and how far along it a body has come.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::math::distance_xz;
use hulldown_core::{Clock, GiveUpReason, RouteStatus, Timer, Vec3};
use hulldown_nav::{DoorState, NavMesh, Obstruction, PathRules, Route, Search};
use serde::{Deserialize, Serialize};

use super::{Traveller, path_length};
use crate::navigation::{is_barrier_key, is_parked_key};

/// A goal that is this many metres from the one before is another goal.
const OTHER_GOAL: f32 = 3.0;
/// A way that keeps getting longer is allowed for this many times.
const MOST_DETOURS: u32 = 8;
/// A vehicle that stands within so many radii of the goal is not gone round: to come up to it is to arrive.
const AT_GOAL: f32 = 3.6;
/// A route of more radii than this is long.
const LONG_ROUTE: f32 = 128.0;
/// For each further such length, a route outlasts a change to the mesh by a second, up to so many.
const LONGEST_WAIT: f32 = 8.0;

/// What the last search for a route came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

/// The way to one goal. The body drops each of its `corners` as it passes that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trip {
    /// Where it leads.
    pub goal: Vec3,
    /// The corners still ahead, last first.
    pub corners: Vec<Vec3>,
    pub(crate) complete: bool,
    /// Runs from when the last search ended.
    #[serde(rename = "replan")]
    pub(crate) planned: Timer,
    /// The least distance that was left, and since when.
    pub(crate) nearest: (f32, Timer),
    /// Where the goal was when that count began.
    pub(crate) first_goal: Vec3,
    /// A hash of the mesh and of the obstacles that it knew of, when it last planned.
    #[serde(default)]
    pub(crate) planned_for: u64,
    #[serde(default)]
    pub(crate) search: Option<Search>,
    /// Its corners lead only as far as is known yet.
    #[serde(default)]
    pub(crate) is_pending: bool,
    /// Every way is blocked by vehicles or loose objects, so it plans straight through them.
    #[serde(default)]
    pub(crate) shoves: bool,
    #[serde(default)]
    pub(crate) detours: u32,
    /// The places among the corners at which a link ends that it has yet to cross.
    #[serde(default)]
    pub links: Vec<usize>,
}

impl Trip {
    pub(crate) fn new(goal: Vec3, now: Timer) -> Self {
        Self {
            goal,
            corners: Vec::new(),
            complete: false,
            planned: now,
            nearest: (f32::MAX, now),
            first_goal: goal,
            planned_for: 0,
            search: None,
            is_pending: true,
            shoves: false,
            detours: 0,
            links: Vec::new(),
        }
    }

    /// The length of the way that is left.
    pub fn left(&self, from: Vec3) -> f32 {
        path_length(&self.corners, from)
    }

    /// Whether its last search for a route ended at least that long ago.
    pub fn is_older_than(&self, time: Duration, clock: &Clock) -> bool {
        self.planned.has_run_for(time, clock)
    }

    /// Whether its next corner is the far end of a link.
    pub fn is_crossing(&self) -> bool {
        self.links.contains(&self.corners.len().wrapping_sub(1))
    }

    /// Whether more of the way may yet be found.
    pub fn is_pending(&self) -> bool {
        self.is_pending || self.search.is_some()
    }

    /// Why a body at the end of its corners has to give up; `None` if it has arrived.
    pub fn shortfall(&self) -> Option<GiveUpReason> {
        if self.corners.is_empty() {
            Some(GiveUpReason::OffMesh)
        } else {
            (!self.complete).then_some(GiveUpReason::NoWay)
        }
    }

    /// Notes how far it has come, and gives a timer that runs from when it last got further. Waiting counts as getting further.
    pub fn progress(&mut self, traveller: &dyn Traveller, is_waiting: bool) -> Timer {
        let left = if self.corners.is_empty() { f32::MAX } else { self.left(traveller.position()) };
        if is_waiting || left < self.nearest.0 - traveller.radius().min(1.0) {
            self.nearest = (left, traveller.clock().timer(Duration::ZERO));
        }
        self.nearest.1
    }

    /// Runs `run` with the traveller's rules, and with the parked vehicles and large objects that it goes round on this trip.
    pub fn with_rules<R>(&self, traveller: &dyn Traveller, run: impl FnOnce(&PathRules<'_>) -> R) -> R {
        let is_in_way = |at| distance_xz(at, self.goal) > traveller.radius() * AT_GOAL;
        let rules = traveller.rules();
        let knows = |key| {
            rules.knows_obstacle(key)
                || is_barrier_key(key) && !self.shoves
                || is_parked_key(key) && !self.shoves && traveller.obstacle(key).is_some_and(is_in_way)
        };
        run(&rules.knows(&knows))
    }

    /// Plans afresh when the goal has moved or the traveller wants to. It gives a report on the tick on which a search ends.
    pub(super) fn update(&mut self, traveller: &dyn Traveller, goal: Vec3, is_first: bool) -> Option<Report> {
        let (now, here) = (traveller.clock().timer(Duration::ZERO), traveller.position());
        let moved = self.goal.distance(goal);
        let is_new = is_first || moved > (distance_xz(here, goal) * 0.1).max(traveller.radius().min(0.5));
        if is_new && self.first_goal.distance(goal) >= (traveller.radius() * 1.5).min(OTHER_GOAL) {
            self.nearest = (f32::MAX, now);
            self.first_goal = goal;
            self.detours = 0;
        }
        if is_new && moved >= OTHER_GOAL {
            *self = Self::new(goal, now);
        }
        let Some(mesh) = traveller.mesh() else {
            *self = Self {
                corners: vec![goal],
                complete: true,
                is_pending: false,
                nearest: self.nearest,
                ..Self::new(goal, now)
            };
            return None;
        };
        let known = traveller.obstacles_hash();
        let plans_anew = is_new
            || match self.search {
                // A search notices for itself that the mesh has changed.
                Some(_) => self.planned_for != known,
                None => {
                    let is_outdated = self.planned_for != known ^ mesh.revision() && self.is_worth_redoing(traveller);
                    traveller.wants_new_route(self, is_outdated)
                }
            };
        if plans_anew {
            self.goal = goal;
            self.planned_for = known;
            self.shoves = false;
            let leads_there =
                |rules: &PathRules<'_>| mesh.reachable(here, rules).is_some_and(|it| it.near(goal).is_some());
            let has_barriers = || mesh.level().obstacles().any(|(key, _)| is_barrier_key(key));
            self.shoves = (known != 0 || has_barriers())
                && !self.with_rules(traveller, leads_there)
                && leads_there(&traveller.rules());
            self.search = Some(Search::new(self.with_rules(traveller, |rules| traveller.start(rules, goal)), goal));
        }
        let route = self.search_on(traveller, mesh, plans_anew)?;
        self.planned_for = known ^ mesh.revision();
        self.planned = now;
        let why = route.obstruction.as_ref().map(|it| describe(it, mesh, traveller).into());
        let report =
            Report { status: route.status, goal: self.goal, end: route.gap().and(route.points.last().copied()), why };
        // A way that was whole is better than one that stops at tiles that have since been freed.
        if route.status != RouteStatus::Pending || (self.is_pending && !route.points.is_empty()) {
            self.take(route, traveller);
        }
        Some(report)
    }

    /// A large mesh changes somewhere on most ticks, and a long route is dear to plan and seldom changes at its near end.
    fn is_worth_redoing(&self, traveller: &dyn Traveller) -> bool {
        let lengths = self.left(traveller.position()) / (traveller.radius() * LONG_ROUTE);
        let wait = Duration::try_from_secs_f32((lengths - 1.0).min(LONGEST_WAIT)).unwrap_or_default();
        self.is_older_than(wait, traveller.clock())
    }

    fn search_on(&mut self, traveller: &dyn Traveller, mesh: &NavMesh, is_fresh: bool) -> Option<Route> {
        let is_long = distance_xz(traveller.position(), self.goal) > traveller.radius() * LONG_ROUTE;
        let mut search = self.search.take_if(|it| it.has_begun() || !is_long || traveller.may_begin_long_search())?;
        let danger = is_fresh.then(|| traveller.danger(self.goal)).flatten();
        // What is known of danger changes from tick to tick, so a search that goes by it is not sliced.
        let route = self.with_rules(traveller, |rules| match &danger {
            Some(danger) => search.advance(mesh, &rules.danger(danger), u32::MAX),
            None => search.advance(mesh, rules, traveller.slice()),
        });
        self.search = route.is_none().then_some(search);
        route
    }

    fn take(&mut self, route: Route, traveller: &dyn Traveller) {
        let before = self.left(traveller.position());
        self.links = route.links.iter().map(|(start, _)| route.points.len().saturating_sub(start + 2)).collect();
        self.corners = route.points.into_iter().rev().collect();
        self.complete = route.status == RouteStatus::Complete;
        self.is_pending = route.status == RouteStatus::Pending;
        // Progress counts along the way, so another way is neither a gain nor a loss.
        let longer = self.left(traveller.position()) - before;
        if longer.abs() > (traveller.radius() * 4.8).max(OTHER_GOAL)
            && self.detours < MOST_DETOURS
            && self.nearest.0 < f32::MAX
        {
            self.detours += u32::from(longer > 0.0 && !self.is_pending);
            self.nearest = (self.nearest.0 + longer, traveller.clock().timer(Duration::ZERO));
        }
    }
}

/// An obstruction in words, with what the level and the traveller can add to it.
fn describe(obstruction: &Obstruction, mesh: &NavMesh, traveller: &dyn Traveller) -> String {
    let is_locked = |name: &str| mesh.level().door(name).is_some_and(|door| door.state == DoorState::Locked);
    match obstruction {
        Obstruction::Door(name) if is_locked(name) => format!("the door `{name}` is locked"),
        Obstruction::Obstacle(key) if let Some(name) = traveller.obstacle_name(*key) => {
            format!("`{name}` is in the way")
        }
        _ => obstruction.to_string(),
    }
}
