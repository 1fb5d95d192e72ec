//! Getting to a place.

use std::time::Duration;

use hulldown_ai::ROUTE_LAYER;
use hulldown_ai::Tint;
use hulldown_core::math::{direction_xz, distance_xz};
use hulldown_core::{AgentId, Clock, GiveUpReason, Vec3};
use hulldown_nav::{Door, DoorState, Mover, NavMesh, PathRules, Swerve};
use hulldown_utility::Status;

use super::Walker;
use crate::briefs::OwnBody;
use crate::skills::Skills;
use crate::travel::{Traveller, Trip};

/// Seconds between looks at whether the way still holds, and at who is in it.
const CHECK_INTERVAL: f32 = 0.5;
const SWERVE_INTERVAL: f32 = 0.15;
/// How many radii of its way it checks. What is further ahead it comes to in time.
const CHECKED_AHEAD: f32 = 32.0;
/// Slower than this, in metres a second, it has come to a stop.
const STOPPED: f32 = 0.3;
/// After this long without getting nearer it gives up.
const PATIENCE: Duration = Duration::from_secs(8);
/// The same among others, who may be queueing, and while its way is not known yet.
const LONG_PATIENCE: Duration = Duration::from_secs(90);

/// A walker, as its journey sees it.
#[derive(Clone, Copy)]
pub(super) struct Legs<'c> {
    agent: AgentId,
    body: OwnBody<'c>,
    mesh: Option<&'c NavMesh>,
    clock: Clock,
    position: Vec3,
    speed: f32,
    is_on_errand: bool,
}

impl Traveller for Legs<'_> {
    fn clock(&self) -> &Clock {
        &self.clock
    }

    fn mesh(&self) -> Option<&NavMesh> {
        self.mesh
    }

    fn rules(&self) -> PathRules<'_> {
        self.body.rules().one_way_links(!self.is_on_errand)
    }

    fn position(&self) -> Vec3 {
        self.position
    }

    fn radius(&self) -> f32 {
        self.body.traits().body_radius()
    }

    fn slice(&self) -> u32 {
        self.body.slice()
    }

    fn may_begin_long_search(&self) -> bool {
        self.body.is_turn_to_plan(&self.clock)
    }

    fn obstacle_name(&self, key: u64) -> Option<&str> {
        self.body.obstacle_name(key)
    }

    /// When the mesh has changed, or it has been pushed off its way.
    fn wants_new_route(&self, trip: &Trip, is_outdated: bool) -> bool {
        let is_off_way = |&next: &Vec3| {
            let end = self.position + (next - self.position).clamp_length_max(self.radius() * CHECKED_AHEAD);
            let stop = self.mesh.and_then(|mesh| mesh.ray(self.position, end, &self.rules()));
            let is_on_other_storey = (self.position.y - next.y).abs() > self.body.traits().size.height;
            stop.is_some_and(|stop| distance_xz(stop.point, end) > 0.1)
                || distance_xz(self.position, next) < 0.5 && is_on_other_storey
        };
        self.clock.is_due(self.agent, CHECK_INTERVAL) && (is_outdated || trip.corners.last().is_some_and(is_off_way))
    }
}

impl Legs<'_> {
    /// The middle of the shut door that its way crosses within arm's length.
    fn door_ahead(&self, mesh: &NavMesh, trip: &Trip) -> Option<Vec3> {
        mesh.level().doors().next()?;
        let (traits, next) = (self.body.traits(), trip.corners.last().filter(|_| !trip.is_crossing())?);
        let (radius, way) = (self.radius(), direction_xz(self.position, *next));
        let hand = self.position + way * (radius * 1.5).min(distance_xz(self.position, *next));
        let ground = |point: Vec3| mesh.ground(point - Vec3::Y * traits.origin_height);
        // Routes hug the edge of the mesh, and the floor just beyond that knows of no doors.
        let (ahead, aside) = (ground(hand), way.cross(Vec3::Y) * radius * 0.5);
        let is_at_edge = ahead.is_none_or(|ground| ground.clearance < radius * 1.25);
        let beside = [hand + aside, hand - aside].map(|point| is_at_edge.then(|| ground(point)).flatten());
        let grounds = [ahead, ground(self.position), beside[0], beside[1]];
        let marked =
            grounds.iter().flatten().flat_map(|ground| ground.doors()).filter_map(|name| mesh.level().door(name));
        // One who has come to a stop makes sure, whatever the mesh says.
        let is_stopped = self.speed < STOPPED && self.clock.is_due(self.agent, CHECK_INTERVAL);
        let is_at_hand = |door: &&Door| door.volume.is_crossed_by(self.position, self.position + way * radius * 1.5);
        let felt = mesh.level().doors().take_while(|_| is_stopped).map(|(_, door)| door).filter(is_at_hand);
        let is_on_way = |door: &&Door| {
            let corners = || trip.corners.iter().rev().take(8).map(|corner| corner + Vec3::Y * traits.origin_height);
            [self.position]
                .into_iter()
                .chain(corners())
                .zip(corners())
                .any(|(from, to)| door.volume.is_crossed_by(from, to))
        };
        let mut shut = marked.chain(felt).filter(|door| traits.opens_doors && door.state == DoorState::Shut);
        Some(shut.find(is_on_way)?.volume.bounds().center())
    }

    fn pass_corners(&self, mesh: &NavMesh, trip: &mut Trip) {
        let (here, traits, radius) = (self.position, self.body.traits(), self.radius());
        let reach = (radius * 0.4).max(self.speed * self.clock.dt().as_secs_f32());
        while let [.., after, corner] = trip.corners[..] {
            let highest = traits.origin_height + traits.size.height * 0.35;
            let (distance, is_level) = (distance_xz(here, corner), (0.0..highest).contains(&(here.y - corner.y)));
            let is_at_link = trip.is_crossing() || trip.links.contains(&(trip.corners.len() - 2));
            let can_cut = || !is_at_link && mesh.ray(here, after, &self.rules()).is_none();
            if !is_level || distance > reach && (distance > radius * 2.0 || !can_cut()) {
                break;
            }
            trip.corners.pop();
        }
        let has_crossed =
            |&end: &Vec3| distance_xz(here, end) <= reach && (here.y - end.y - traits.origin_height).abs() < radius;
        if trip.is_crossing() && trip.corners.last().is_some_and(has_crossed) {
            trip.links.retain(|&end| end + 1 != trip.corners.len());
        }
    }
}

impl<'c> Walker<'_, 'c> {
    pub(super) fn legs(&self) -> Legs<'c> {
        let (agent, clock, speed) =
            (self.context.agent(), self.context.clock(), self.context.placement().velocity.length());
        Legs {
            agent,
            body: self.body,
            mesh: self.mesh,
            clock,
            position: self.position,
            speed,
            is_on_errand: self.is_on_errand,
        }
    }

    /// Walks at `speed` until it is within `tolerance` of the ground at `goal`. It fails once it is as near as it can get.
    pub fn walk_to(&mut self, goal: Vec3, speed: f32, tolerance: f32) -> Status {
        let (legs, goal) = (self.legs(), self.shared.confine(self.body, goal));
        let Some(mesh) = self.mesh else { return self.end(Status::Running) };
        if self.shared.journey.refuses(goal, &legs.clock) {
            self.draw_way(None);
            return self.end(Status::Failure);
        }
        let trip = self.shared.journey.plan(&legs, goal);
        legs.pass_corners(mesh, trip);
        let (next, left, is_crossing) = (trip.corners.last().copied(), trip.left(self.position), trip.is_crossing());
        let door = legs.door_ahead(mesh, trip);
        let (is_pending, shortfall) = (trip.is_pending(), trip.shortfall());
        let stalled = trip.progress(&legs, false).elapsed(&legs.clock);
        let stalled = stalled.max(self.time_on_spot(is_pending || is_crossing || speed < STOPPED));
        let is_crowded =
            stalled.as_secs_f32() > 1.0 && self.neighbours(self.position, self.radius * 5.0).next().is_some();
        // Somebody else stands on the very spot.
        let tolerance = if is_crowded { tolerance.max(self.radius * 2.5) } else { tolerance };
        let failure = if speed <= 0.0 && left > tolerance {
            Some(GiveUpReason::Immobile)
        } else if left <= tolerance && !is_pending && !is_crossing {
            let Some(reason) = shortfall else { return self.end(Status::Success) };
            Some(reason)
        } else if is_crowded && !is_pending {
            (stalled > LONG_PATIENCE).then_some(GiveUpReason::Blocked)
        } else {
            (stalled > if is_pending || is_crossing { LONG_PATIENCE } else { PATIENCE }).then_some(GiveUpReason::Stuck)
        };
        if let Some(reason) = failure {
            self.shared.journey.give_up(&legs, goal, reason);
            return self.end(Status::Failure);
        }
        let wanted = next.map_or(Vec3::ZERO, |next| direction_xz(self.position, next) * speed.min(0.4 + left * 4.0));
        let walk = if is_crossing || left <= tolerance { Vec3::ZERO } else { self.swerved(mesh, wanted, left) };
        self.rise_from_cover();
        let orders = self.context.orders_mut();
        *orders = orders.walk(walk).cross(next.filter(|_| is_crossing)).open(door).destination(goal);
        self.draw_way((is_crowded && !is_pending && !is_crossing).then_some("is held up by others in its way"));
        Status::Running
    }

    /// How long it has tried to walk without leaving one spot. Unlike its progress, this does not start anew when its goal moves.
    fn time_on_spot(&mut self, is_waiting: bool) -> Duration {
        let (clock, spot) = (self.context.clock(), &mut self.shared.walker.spot);
        spot.take_if(|(place, _)| is_waiting || place.distance(self.position) > self.radius * 2.0);
        spot.get_or_insert((self.position, clock.timer(Duration::ZERO))).1.elapsed(&clock)
    }

    pub(super) fn rise_from_cover(&mut self) {
        self.context.orders_mut().crouch &= !std::mem::take(&mut self.shared.walker.is_ducking);
    }

    pub(super) fn end(&mut self, status: Status) -> Status {
        self.halt();
        status
    }

    /// A velocity, turned aside for those who are in the way within `left` metres.
    fn swerved(&mut self, mesh: &NavMesh, wanted: Vec3, left: f32) -> Vec3 {
        if self.is_due(SWERVE_INTERVAL) {
            let (radius, rules, feet) = (self.radius, self.body.rules(), self.feet());
            let look = (wanted.length() * 0.8).max(radius * 4.0).min(left);
            let near = self.neighbours(self.position, look * 2.0 + radius * 2.0).take(12);
            let others: Vec<_> = near.map(|it| Mover::new(it.position, it.velocity, it.radius)).collect();
            let own = Mover::new(self.position, wanted, radius * 1.1);
            // Straight on is along its path, which needs no second look.
            let is_straight_on = |way: Vec3| way.dot(wanted) > wanted.length() * 0.999;
            let open =
                |way, most| if is_straight_on(way) { most } else { mesh.open_ground(feet, way, most, radius, &rules) };
            let swerve =
                (!others.is_empty()).then(|| self.shared.walker.swerve.next(&own, &others, wanted, look, open));
            // To turn further would be to walk away from a queue that it has to join.
            self.shared.walker.swerve = swerve.filter(|swerve| swerve.radians.abs() < 1.2).unwrap_or(Swerve::default());
        }
        self.shared.walker.swerve.turn(wanted)
    }

    fn draw_way(&mut self, wait: Option<&str>) {
        let (feet, clock, journey) = (self.feet(), self.context.clock(), &self.shared.journey);
        let Some(layer) = self.context.layer(ROUTE_LAYER) else { return };
        if let Some(trip) = journey.trip() {
            let points = [feet].into_iter().chain(trip.corners.iter().rev().copied());
            layer.path(points.map(|point| point + Vec3::Y * 0.05), Tint::Team);
        }
        journey.explain(feet, &clock, wait, layer);
    }
}
