//! Getting to a place.

use hulldown::internal::flat::{bearing, span};
use hulldown::internal::{NewEvent, ROUTE_LAYER, emit};
use hulldown::utility::Status;
use hulldown::{Event, GiveUpReason, RouteStatus, Tint, Vec3};
use hulldown_nav::{Mover, NavMesh, Route, Search, Swerve};

use super::memory::Trip;
use super::walker::Walker;

/// The polygons that a search for a way looks at on one tick.
const SLICE: u32 = 1000;
/// Seconds between looks at whether the way still holds, and at who is in it.
const CHECK_INTERVAL: f32 = 0.5;
const SWERVE_INTERVAL: f32 = 0.15;
/// Seconds without getting nearer, after which it gives up: alone, and among others.
const PATIENCE: [f32; 2] = [8.0, 90.0];
/// Seconds for which it does not try a goal again.
const REFUSAL: f32 = 5.0;

impl Walker<'_, '_> {
    /// Walks at `speed` until it is within `tolerance` of the ground at `goal`. It fails once it is as near as it can get.
    pub(crate) fn walk_to(&mut self, goal: Vec3, speed: f32, tolerance: f32) -> Status {
        let refused = self.memory.refused.filter(|(place, _)| place.distance(goal) < 0.5);
        let Some(mesh) = self.mesh.filter(|_| !self.is_running(refused.map(|it| it.1))) else {
            return self.end(if self.mesh.is_some() { Status::Failure } else { Status::Running });
        };
        let mut trip = self.trip_to(mesh, goal);
        self.skip_passed_corners(mesh, &mut trip);
        let ahead = trip.points.get(trip.next..).unwrap_or_default();
        let to_next = ahead.first().map_or(0.0, |&next| span(self.position, next));
        let left = to_next + ahead.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>();
        if left < trip.least_left - self.character.radius || trip.search.is_some() && ahead.is_empty() {
            (trip.least_left, trip.progressed) = (left, self.timer(0.0));
        }
        let stalled = trip.progressed.elapsed(&self.context.clock()).as_secs_f32();
        let is_crowded = stalled > 1.0 && self.people_near(self.position, self.character.radius * 5.0).next().is_some();
        // Somebody else stands on the very spot.
        let tolerance = if is_crowded { tolerance.max(self.character.radius * 2.5) } else { tolerance };
        let is_settled =
            trip.search.is_none() && trip.status != RouteStatus::Pending && !trip.links.contains(&trip.next);
        let failure = match trip.status {
            _ if speed <= 0.0 && left > tolerance => Some(GiveUpReason::Immobile),
            RouteStatus::Complete if is_settled && left <= tolerance => return self.end(Status::Success),
            RouteStatus::OffMesh if is_settled => Some(GiveUpReason::OffMesh),
            _ if is_settled && left <= tolerance => Some(GiveUpReason::NoWay),
            RouteStatus::Pending => (stalled > PATIENCE[1]).then_some(GiveUpReason::Stuck),
            _ if is_crowded => (stalled > PATIENCE[1]).then_some(GiveUpReason::Blocked),
            _ => (stalled > PATIENCE[0]).then_some(GiveUpReason::Stuck),
        };
        if let Some(reason) = failure {
            if refused.is_none() {
                emit(self.context, Event::gave_up(self.context.agent(), goal, reason));
            }
            self.memory.refused = Some((goal, self.timer(REFUSAL)));
            return self.end(Status::Failure);
        }
        let crosses = ahead.first().copied().filter(|_| trip.links.contains(&trip.next));
        let wanted =
            ahead.first().map_or(Vec3::ZERO, |&next| bearing(self.position, next) * speed.min(0.4 + left * 4.0));
        let walk = if crosses.is_some() || left <= tolerance { Vec3::ZERO } else { self.swerved(mesh, wanted, left) };
        let orders = self.context.orders_mut();
        orders.crouch &= !std::mem::take(&mut self.memory.is_ducking);
        (orders.walk, orders.cross, orders.destination) = (walk, crosses, Some(goal));
        self.draw(&trip);
        self.memory.trip = Some(trip);
        Status::Running
    }

    /// Stands still.
    pub(crate) fn halt(&mut self) {
        let orders = self.context.orders_mut();
        (orders.walk, orders.cross, orders.destination) = (Vec3::ZERO, None, None);
        (self.memory.trip, self.memory.swerve) = (None, Swerve::default());
    }

    pub(super) fn end(&mut self, status: Status) -> Status {
        self.halt();
        status
    }

    /// Its trip, with a new way if the goal or the mesh has changed, or it has been pushed off the old.
    fn trip_to(&mut self, mesh: &NavMesh, goal: Vec3) -> Trip {
        let (rules, old) = (self.task.assignment.rules(), self.memory.trip.take());
        let is_new = old.is_none();
        let mut trip = old.unwrap_or_else(|| Trip {
            goal,
            status: RouteStatus::Pending,
            points: Vec::new(),
            links: Vec::new(),
            next: 0,
            revision: mesh.revision(),
            search: None,
            least_left: f32::MAX,
            progressed: self.timer(0.0),
            why: None,
        });
        let has_moved = trip.goal.distance(goal) > self.character.radius.max(span(self.position, goal) * 0.1);
        let is_outdated = || {
            let is_barred =
                |&next: &Vec3| mesh.ray(self.position, next, &rules).is_some_and(|stop| span(stop.point, next) > 0.1);
            let is_lost = |next: &Vec3| {
                span(self.position, *next) < 0.5 && (self.position.y - next.y).abs() > self.character.height
            };
            trip.revision != mesh.revision()
                || trip.points.get(trip.next).is_some_and(|next| is_barred(next) || is_lost(next))
        };
        let is_crossing = trip.links.contains(&trip.next);
        if is_new
            || !is_crossing && (has_moved || trip.search.is_none() && self.is_due(CHECK_INTERVAL) && is_outdated())
        {
            if has_moved {
                (trip.least_left, trip.progressed) = (f32::MAX, self.timer(0.0));
            }
            (trip.goal, trip.search) = (goal, Some(Search::new(self.position, goal)));
        }
        if let Some(route) = trip.search.as_mut().and_then(|search| search.advance(mesh, &rules, SLICE)) {
            self.take_route(&mut trip, route, mesh.revision());
        }
        trip
    }

    fn take_route(&mut self, trip: &mut Trip, route: Route, revision: u64) {
        let why = route.obstruction.as_ref().map(|it| it.to_string().into());
        let is_news = route.status != trip.status && !matches!(route.status, RouteStatus::Pending);
        let is_retry = self.memory.refused.is_some_and(|(place, _)| place.distance(route.goal) < 0.5);
        if is_news && !is_retry && (route.status != RouteStatus::Complete || trip.status != RouteStatus::Pending) {
            let gap = route.gap().map(|gap| (gap * 10.0).round() / 10.0);
            emit(self.context, Event::route(self.context.agent(), route.status, route.goal, gap, why.clone()));
        }
        if route.length() > trip.least_left + 3.0 {
            trip.least_left = f32::MAX;
        }
        trip.links = route.links.iter().map(|(start, _)| start + 1).collect();
        (trip.status, trip.why, trip.revision, trip.search) = (route.status, why, revision, None);
        (trip.next, trip.points) = (0, route.points);
    }

    fn skip_passed_corners(&self, mesh: &NavMesh, trip: &mut Trip) {
        let Self { position, character, .. } = *self;
        let reach = (character.radius * 0.4)
            .max(self.context.placement().velocity.length() * self.context.clock().dt().as_secs_f32());
        while let [corner, after, ..] = *trip.points.get(trip.next..).unwrap_or_default() {
            let (distance, is_level) =
                (span(position, corner), (0.0..character.height * 0.85).contains(&(position.y - corner.y)));
            let is_at_link = trip.links.contains(&trip.next) || trip.links.contains(&(trip.next + 1));
            let can_cut = || !is_at_link && mesh.ray(position, after, &self.task.assignment.rules()).is_none();
            if !is_level || distance > reach && (distance > character.radius * 2.0 || !can_cut()) {
                break;
            }
            trip.next += 1;
        }
        let has_crossed = |&end: &Vec3| {
            span(position, end) <= reach && (position.y - end.y - character.height * 0.5).abs() < character.radius
        };
        if trip.links.contains(&trip.next) && trip.points.get(trip.next).is_some_and(has_crossed) {
            trip.links.retain(|&end| end != trip.next);
        }
    }

    /// A velocity, turned aside for those who are in the way within `left` metres.
    pub(super) fn swerved(&mut self, mesh: &NavMesh, wanted: Vec3, left: f32) -> Vec3 {
        if self.is_due(SWERVE_INTERVAL) {
            let (radius, rules) = (self.character.radius, self.task.assignment.rules());
            let look = (wanted.length() * 0.8).max(radius * 4.0).min(left);
            let near = self.people_near(self.position, look * 2.0 + radius * 2.0).take(12);
            let others: Vec<_> = near.map(|it| Mover::new(it.position, it.velocity, it.radius)).collect();
            let own = Mover::new(self.position, wanted, radius * 1.1);
            let feet = self.position - Vec3::Y * self.character.height * 0.5;
            // Straight on is along its path, which needs no second look.
            let open = |way: Vec3, most| {
                if way.dot(wanted) > wanted.length() * 0.999 {
                    most
                } else {
                    mesh.open_ground(feet, way, most, radius, &rules)
                }
            };
            let swerve = if others.is_empty() {
                Swerve::default()
            } else {
                self.memory.swerve.next(&own, &others, wanted, look, open)
            };
            // To turn further would be to walk away from a queue that it has to join.
            self.memory.swerve = if swerve.radians.abs() < 1.2 { swerve } else { Swerve::default() };
        }
        self.memory.swerve.turn(wanted)
    }

    fn draw(&mut self, trip: &Trip) {
        let feet = self.position - Vec3::Y * self.character.height * 0.5;
        let Some(layer) = self.context.layer(ROUTE_LAYER) else { return };
        let ahead = trip.points.iter().copied().skip(trip.next);
        layer.path([feet].into_iter().chain(ahead).map(|point| point + Vec3::Y * 0.05), Tint::Team);
        match (trip.status, trip.points.last()) {
            (RouteStatus::Partial, Some(&end)) => {
                let why = trip.why.as_deref().unwrap_or("there is no way");
                layer.line(end, trip.goal, Tint::Danger);
                layer.note(format!("can get no nearer than {:.1} m to its goal: {why}", end.distance(trip.goal)));
            }
            (RouteStatus::Pending, _) => _ = layer.note("does not know its whole way yet"),
            _ => {}
        }
    }
}
