//! The search for a route, at once or a slice at a time.

use hulldown_core::RouteStatus;
use rapier3d::math::Vec3;

use super::expansion::{Expansion, Outcome};
use super::reachable::Outlook;
use super::route::Route;
use crate::mesh::{NavMesh, Place};
use crate::rules::PathRules;

/// A search that can be spread over several ticks.
///
/// Give it the same rules each time. Its serde form holds only how far it has come, and after a load it goes that far
/// again, so it ends on the same tick with the same route.
#[derive(Clone, Debug)]
pub struct Search {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    /// That of the mesh when it began.
    pub(crate) revision: Option<u64>,
    pub(crate) steps: u32,
    pub(crate) restarts: u32,
    work: Option<Box<(Route, Place, Expansion)>>,
}

impl PartialEq for Search {
    fn eq(&self, other: &Self) -> bool {
        let state = |it: &Self| (it.from, it.to, it.revision, it.steps, it.restarts);
        state(self) == state(other)
    }
}

impl NavMesh {
    /// The cheapest way from one point to another, or as near to it as there is a way. It never gives up.
    pub fn route(&self, from: Vec3, to: Vec3, rules: &PathRules<'_>) -> Route {
        let mut search = Search::new(from, to);
        loop {
            if let Some(route) = search.advance(self, rules, u32::MAX) {
                return route;
            }
        }
    }
}

impl Search {
    /// One that has not begun.
    pub fn new(from: Vec3, to: Vec3) -> Self {
        Self { from, to, revision: None, steps: 0, restarts: 0, work: None }
    }

    /// Whether it has been [advanced](Self::advance) yet.
    pub fn has_begun(&self) -> bool {
        self.revision.is_some()
    }

    /// Looks at up to `polygons` more, and gives the route once it is found.
    ///
    /// If the mesh has changed it starts again, with as many more each time, so that it ends on a mesh that never rests.
    pub fn advance(&mut self, mesh: &NavMesh, rules: &PathRules<'_>, polygons: u32) -> Option<Route> {
        if self.revision.replace(mesh.revision()).is_some_and(|before| before != mesh.revision()) {
            (self.work, self.steps, self.restarts) = (None, 0, self.restarts.saturating_add(1));
        }
        let polygons = polygons.max(1).saturating_mul(self.restarts.saturating_add(1));
        let repeated = if self.work.is_none() { self.steps } else { 0 };
        let (mut route, end, mut expansion) =
            match self.work.take().map_or_else(|| self.begin(mesh, rules), |work| Ok(*work)) {
                Ok(work) => work,
                Err(route) => return Some(route),
            };
        match expansion.run(mesh, rules, end.poly, polygons.saturating_add(repeated), f32::MAX) {
            Outcome::Found(node) => {
                let way = expansion.way(mesh, rules, node, end);
                (route.points, route.links) = (way.points, way.links);
                Some(route)
            }
            // The zones promised a way, so the rules are no longer those that it began with.
            Outcome::Exhausted => Some(Route::empty(RouteStatus::Pending, self.to)),
            Outcome::OutOfSteps => {
                self.steps = self.steps.saturating_add(polygons);
                self.work = Some(Box::new((route, end, expansion)));
                None
            }
        }
    }

    /// The start of the work, or the route if it needs none.
    fn begin(&self, mesh: &NavMesh, rules: &PathRules<'_>) -> Result<(Route, Place, Expansion), Route> {
        if self.from.is_finite() && mesh.missing_at(self.from).next().is_some() {
            return Err(Route::empty(RouteStatus::Pending, self.to));
        }
        let reachable = mesh.reachable(self.from, rules).ok_or(Route::empty(RouteStatus::OffMesh, self.to))?;
        let Outlook { status, obstruction, end } = reachable.outlook(self.to);
        let route = Route { obstruction, ..Route::empty(status, self.to) };
        match end {
            Some(end) => Ok((route, end, Expansion::new(mesh, reachable.start, Some(end), rules))),
            None => Err(route),
        }
    }
}
