//! Patrolling, looking about, looking into noises, and hunting for a target that is out of sight.

use std::f32::consts::TAU;

use hulldown_core::math::{direction_xz, distance_xz, turned};
use hulldown_core::{Vec3, math};
use hulldown_nav::Lead;
use hulldown_utility::Status;

use super::{AT_POINT, Walker};
use crate::skills::{Errand, Importance, Skills};

/// How near it comes to a post, in metres.
const AT_POST: f32 = 0.15;
/// How far the head sweeps to each side, in radians, and how many seconds there and back take: calm, and hunting.
const SWEEPS: [(f32, f32); 2] = [(0.7, 7.0), (1.0, 2.5)];
/// A target with a greater radius than this, in metres, is large.
const LARGE: f32 = 1.0;
/// The share of its run at which it searches.
const SEARCH_PACE: f32 = 0.7;

impl Walker<'_, '_> {
    pub(super) fn stand_at(&mut self, post: Vec3, speed: f32) -> Status {
        let is_same_post = self.shared.walker.post.replace(post).is_none_or(|last| last == post);
        let settled = self
            .shared
            .place
            .filter(|_| is_same_post)
            .filter(|place| self.shared.journey.trip().is_none() && place.distance(self.position) < AT_POINT);
        let status =
            if settled.is_some() && !self.is_due(5.0) { Status::Success } else { self.walk_to(post, speed, AT_POST) };
        self.shared.place = (status == Status::Success).then(|| settled.unwrap_or(self.position));
        self.context.orders_mut().face = (status != Status::Running).then_some(self.body.post()[1]);
        status
    }

    /// Walks to random places.
    pub(super) fn wander(&mut self, pace: f32) {
        self.is_on_errand = true;
        let Some((mesh, area)) = self.mesh.zip(self.body.play_area()) else { return self.halt() };
        if self.shared.place.is_none() {
            let (bounds, random) = (mesh.bounds(), self.context.random());
            let (low, high) = (bounds.mins.max(area.mins - 30.0), bounds.maxs.min(area.maxs + 30.0));
            let anywhere = Vec3::new(random.between(low.x, high.x), self.position.y, random.between(low.z, high.z));
            self.shared.place =
                mesh.reachable(self.position, &self.body.rules().one_way_links(false)).map(|it| it.nearest(anywhere));
        }
        if self.shared.place.is_none_or(|place| self.go(place, Errand::Patrol(pace)) != Status::Running) {
            self.shared.place = None;
        }
    }

    /// Turns its head to what it has glimpsed or heard, or else sweeps it from side to side.
    pub(super) fn turn_head(&mut self) {
        let (eye, target) = (self.eye(), self.context.target());
        let is_worth_a_look = |place: &Vec3| distance_xz(*place, eye) > 1.5;
        let hunted = target
            .filter(|it| it.is_located() && !self.shared.has_been_there(self.context, self.body))
            .map(|it| it.position());
        let interest =
            self.other_attacker().map(|(_, place)| place).or(hunted.or(self.shared.noise()).filter(is_worth_a_look));
        let (width, period) = SWEEPS[usize::from(target.is_some() || self.shared.noise().is_some())];
        let phase =
            self.context.clock().time().as_secs_f64() / f64::from(period) + self.context.agent().serial() as f64 * 0.37;
        let swept = turned(self.context.placement().facing, math::sin(phase.fract() as f32 * TAU) * width);
        // Its eyes dip a little, so that it sees the floor before it.
        self.context.orders_mut().aim = Some(interest.map_or(swept - Vec3::Y * 0.15, |place| place - eye));
    }

    /// Turns once round on the spot, in `seconds`.
    pub fn turn_round(&mut self, seconds: f32) {
        let angle = TAU * self.context.clock().dt().as_secs_f32() / seconds;
        let facing = self.context.orders().face.unwrap_or(self.context.placement().facing);
        self.context.orders_mut().face = Some(turned(facing, angle));
    }

    /// Walks over to what it has heard, glimpsed or noticed.
    pub(super) fn look_into(&mut self, place: Vec3) -> Status {
        self.is_on_errand = true;
        let is_body = self.shared.leads.first().is_some_and(|lead| lead.importance == Importance::Body);
        let is_urgent = is_body || self.context.observation().is_some_and(|it| it.other.is_some());
        let is_urgent = is_urgent
            || self.shared.journey.trip().is_some()
                && self.context.orders().walk.length() > self.traits.walk_speed * 1.5;
        let speed = if is_urgent { self.traits.top_speed * SEARCH_PACE } else { self.traits.walk_speed };
        let status = self.walk_to(place, speed, self.radius * 3.0);
        self.explain(|| format!("goes to look into what it noticed at ({:.1}, {:.1})", place.x, place.z));
        status
    }

    /// Runs to where its target is known to be.
    pub(super) fn run_after(&mut self, place: Vec3) -> Status {
        let gap = self.context.target().and_then(|target| self.context.gap_to(target.agent()));
        if gap.is_some_and(|gap| gap <= self.traits.reach * 0.6) && self.has_open_way(place) {
            return self.end(Status::Success);
        }
        // A large target is an obstacle itself, so the way ends at its side.
        let is_large = |gap: &f32| distance_xz(self.position, place) - gap > self.radius + LARGE;
        let side = gap.filter(is_large).map(|gap| self.position + direction_xz(self.position, place) * gap);
        self.walk_to(
            side.map_or(place, |side| side.with_y(place.y)),
            self.traits.top_speed,
            self.radius * if side.is_some() { 1.0 } else { 2.0 },
        )
    }

    pub(super) fn has_open_way(&self, point: Vec3) -> bool {
        self.context.obstacles().cast_ray(self.eye(), point).is_none()
    }

    /// Goes from one likely place to the next, of those where its hidden target could be.
    pub(super) fn hunt(&mut self, goal: Option<Lead>) {
        let Some(target) = self.context.target().filter(|it| it.is_located()) else { return self.halt() };
        self.shared.visited = Some(target.position());
        self.look_about();
        if let Some(glimpse) = self.context.glimpse(target.agent()) {
            let (point, position) = (glimpse.point, glimpse.position);
            self.walk_to(position, self.traits.walk_speed, self.radius * 4.0);
            let way = point - self.eye();
            let orders = self.context.orders_mut();
            *orders = orders.aim(way).face(None);
            return self.explain(|| "has glimpsed its target, and goes for a closer look".into());
        }
        let Some(goal) = goal else {
            self.explain(|| "knows of no place to search that it can get to".into());
            self.halt();
            return self.turn_round(4.0);
        };
        self.context.orders_mut().face = None;
        self.walk_to(goal.place, self.traits.top_speed * SEARCH_PACE, self.radius);
    }
}
