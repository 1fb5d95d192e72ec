//! Patrolling, looking about, looking into noises, and hunting for a target that is out of sight.

use std::f32::consts::TAU;

use hulldown::internal::flat::{span, turned};
use hulldown::internal::sensors_of;
use hulldown::utility::Status;
use hulldown::{Vec3, math};

use super::walker::Walker;

/// Seconds for which it stands at each point of a patrol.
const PAUSE: f32 = 1.5;
/// How near it comes to a point of its patrol, and how far it lets itself be pushed from a post, in metres.
const AT_POST: [f32; 2] = [0.15, 0.5];
/// How far the head sweeps to each side, in radians, and how many seconds there and back take: calm, and hunting.
const SWEEPS: [(f32, f32); 2] = [(0.7, 7.0), (1.0, 2.5)];
/// The share of its run at which it searches.
const SEARCH_PACE: f32 = 0.7;

impl Walker<'_, '_> {
    /// Walks round its patrol, or without one to random places.
    pub(crate) fn patrol(&mut self, speed: f32) {
        match self.task.assignment.patrol[..] {
            [] => self.roam(speed),
            [post] => self.stand_at(post, speed),
            _ if self.is_running(self.memory.pause) => self.halt(),
            ref points => {
                let next = self.memory.next_point % points.len();
                if self.walk_to(points[next], speed, AT_POST[1]) != Status::Running {
                    (self.memory.next_point, self.memory.pause) = (next + 1, Some(self.timer(PAUSE)));
                }
            }
        }
    }

    /// Like `patrol`, but without one it stands where it was put.
    pub(crate) fn keep_post(&mut self, speed: f32) {
        if self.task.assignment.patrol.is_empty() {
            self.stand_at(self.task.post[0], speed)
        } else {
            self.patrol(speed)
        }
    }

    fn stand_at(&mut self, post: Vec3, speed: f32) {
        let settled =
            self.memory.errand.filter(|place| self.memory.trip.is_none() && place.distance(self.position) < AT_POST[1]);
        let status = if settled.is_some() && !self.is_due(5.0) {
            Status::Success
        } else {
            self.walk_to(post, speed, AT_POST[0])
        };
        self.memory.errand = (status == Status::Success).then(|| settled.unwrap_or(self.position));
        self.context.orders_mut().face = (status != Status::Running).then_some(self.task.post[1]);
    }

    fn roam(&mut self, speed: f32) {
        let Some((mesh, [low, high])) = self.mesh.zip(self.data.maps.area) else { return self.halt() };
        if self.memory.errand.is_none() {
            let (bounds, random) = (mesh.bounds(), self.context.random());
            let (low, high) = (bounds.mins.max(low - 30.0), bounds.maxs.min(high + 30.0));
            let anywhere = Vec3::new(random.between(low.x, high.x), self.position.y, random.between(low.z, high.z));
            self.memory.errand =
                mesh.reachable(self.position, &self.task.assignment.rules()).map(|it| it.nearest(anywhere));
        }
        if self.memory.errand.is_none_or(|place| self.walk_to(place, speed, AT_POST[1]) != Status::Running) {
            self.memory.errand = None;
        }
    }

    /// Turns its head to what it has glimpsed or heard, or else sweeps it from side to side.
    pub(crate) fn look_about(&mut self) {
        let (eye, target) = (self.eye(), self.context.target());
        let is_worth_a_look = |place: &Vec3| span(*place, eye) > 1.5;
        let hunted =
            target.filter(|it| it.is_located() && !self.memory.has_been_there(self.context)).map(|it| it.position());
        let interest = hunted.or(self.memory.noise.map(|(place, _)| place)).filter(is_worth_a_look);
        let (width, period) = SWEEPS[usize::from(target.is_some() || self.memory.noise.is_some())];
        let phase =
            self.context.clock().time().as_secs_f64() / f64::from(period) + self.context.agent().serial() as f64 * 0.37;
        let swept = turned(self.context.placement().facing, math::sin(phase.fract() as f32 * TAU) * width);
        // Its eyes dip a little, so that it sees the floor before it.
        self.context.orders_mut().aim = Some(interest.map_or(swept - Vec3::Y * 0.15, |place| place - eye));
    }

    /// Turns once round on the spot, in `seconds`.
    pub(crate) fn turn_round(&mut self, seconds: f32) {
        let angle = TAU * self.context.clock().dt().as_secs_f32() / seconds;
        let facing = self.context.orders().face.unwrap_or(self.context.placement().facing);
        self.context.orders_mut().face = Some(turned(facing, angle));
    }

    /// Walks over to what it has heard, glimpsed or noticed.
    pub(crate) fn investigate(&mut self) -> Status {
        let Some((place, _)) = self.memory.noise else { return self.end(Status::Success) };
        let is_urgent = self.context.observation().is_some_and(|it| it.other.is_some());
        let is_urgent = is_urgent
            || self.memory.trip.is_some() && self.context.orders().walk.length() > self.character.walk_speed * 1.5;
        let speed = if is_urgent { self.character.run_speed * SEARCH_PACE } else { self.character.walk_speed };
        let status = self.walk_to(place, speed, self.character.radius * 3.0);
        self.explain(|| format!("goes to look into what it noticed at ({:.1}, {:.1})", place.x, place.z));
        self.memory.noise.take_if(|_| status != Status::Running);
        status
    }

    /// Runs to where its target is known to be.
    pub(crate) fn pursue(&mut self) -> Status {
        let Some(target) = self.context.target().filter(|it| it.is_located()) else { return self.end(Status::Failure) };
        let is_near_enough = self.context.gap_to(target.agent()).is_some_and(|gap| gap <= self.character.reach * 0.6);
        let status = if is_near_enough && self.has_open_way(target.position()) {
            self.end(Status::Success)
        } else {
            self.walk_to(target.position(), self.character.run_speed, self.character.radius * 2.0)
        };
        self.memory.visited = (status != Status::Running).then_some(target.position());
        status
    }

    pub(super) fn has_open_way(&self, point: Vec3) -> bool {
        self.context.obstacles().cast_ray(self.eye(), point).is_none()
    }

    /// Goes from one likely place to the next, of those where its hidden target could be.
    pub(crate) fn search(&mut self) {
        let Some(target) = self.context.target().filter(|it| it.is_located()) else { return self.halt() };
        (self.context.orders_mut().search, self.memory.visited) = (true, Some(target.position()));
        self.look_about();
        if let Some(glimpse) = sensors_of(self.context).lists().of(self.context.agent()).get(target.agent()) {
            let (point, position) = (glimpse.point, glimpse.position);
            self.walk_to(position, self.character.walk_speed, self.character.radius * 4.0);
            let way = point - self.eye();
            (self.context.orders_mut().aim, self.context.orders_mut().face) = (Some(way), None);
            return self.explain(|| "has glimpsed its target, and goes for a closer look".into());
        }
        let Some(&lead) = self.data.leads.get(&self.context.agent()) else {
            self.explain(|| "knows of no place to search that it can get to".into());
            self.halt();
            return self.turn_round(4.0);
        };
        self.context.orders_mut().face = None;
        self.walk_to(lead.place, self.character.run_speed * SEARCH_PACE, self.character.radius);
        self.explain(|| lead.to_string());
    }
}
