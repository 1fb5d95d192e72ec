//! Attacking, circling a target, and taking cover.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::LazyLock;

use hulldown::internal::flat::{bearing, span, turn, turned};
use hulldown::internal::roster_of;
use hulldown::utility::{Curve, Status};
use hulldown::{Relation, Vec3};
use hulldown_nav::{Asker, Group, Measure, Points, PositionQuery, Queries, Test};

use super::walker::Walker;

impl Walker<'_, '_> {
    /// Faces its target and attacks whenever that is within reach, or within range with nobody in between.
    pub(crate) fn attack(&mut self) {
        let target = self.context.target().filter(|target| target.is_located());
        let point = target.map(|target| target.aim_point().unwrap_or(target.position()));
        let gap = target.and_then(|target| self.context.gap_to(target.agent())).unwrap_or(f32::INFINITY);
        let fire = point.is_some_and(|point| {
            let is_in_range = || gap <= self.character.range && target.is_some_and(|it| it.in_fire_range());
            (gap <= self.character.reach || is_in_range() && !self.is_friend_between(point)) && self.has_open_way(point)
        });
        let aim = point.and_then(|point| (point - self.eye()).try_normalize());
        let orders = self.context.orders_mut();
        (orders.aim, orders.fire) = (aim, fire);
    }

    fn is_friend_between(&self, point: Vec3) -> bool {
        let (way, length, own) = (bearing(self.position, point), span(self.position, point), self.context.agent());
        self.people_near(self.position.midpoint(point), length * 0.5).any(|it| {
            let is_friend = roster_of(self.context).relation(own, it.agent) == Some(Relation::Friendly);
            is_friend
                && (it.position - self.position).with_y(0.0).reject_from_normalized(way).length() < it.radius * 1.5
        })
    }

    /// Gets to where it can attack from, and stays there, with room for its friends.
    pub(crate) fn close_in(&mut self) {
        let Some(target) = self.context.target().filter(|it| it.is_located()) else { return self.halt() };
        let (centre, gap) = (target.position(), self.context.gap_to(target.agent()).unwrap_or(f32::INFINITY));
        let is_open = gap.is_finite() && self.has_open_way(target.aim_point().unwrap_or(centre));
        let distance = span(self.position, centre);
        if is_open && gap < self.character.range * 0.8 && target.in_fire_range() {
            // It steps aside for a line of fire past a friend.
            self.circle(
                centre,
                distance,
                if self.is_friend_between(centre) { self.character.run_speed * 0.7 } else { 0.0 },
            );
        } else if is_open && gap < self.character.reach * 0.9 {
            // It gives no ground to one whose reach is shorter.
            self.circle(
                centre,
                distance - gap + gap.min(self.character.reach * 0.5).max(self.character.radius * 0.5),
                0.0,
            );
        } else {
            self.pursue();
        }
        self.context.orders_mut().face = self.memory.trip.is_none().then(|| centre - self.position);
    }

    /// Keeps its distance from its target and faces it, and circles it if its movement says so.
    pub(crate) fn keep_station(&mut self) {
        let Some(target) = self.context.target().filter(|it| it.is_located()) else { return self.halt() };
        let (movement, centre) = (self.movement(), target.position());
        let kept = movement.kept_distance(self.context.stare().map_or(0.0, |stare| stare.level()));
        let is_there =
            span(self.position, centre) < kept + 2.0 && self.has_open_way(target.aim_point().unwrap_or(centre));
        if is_there {
            self.circle(centre, kept, movement.circle * self.character.run_speed);
            let side = if self.memory.circles_right { "right" } else { "left" };
            let circling = if movement.circle > 0.0 { format!(", and circles to its {side}") } else { String::new() };
            self.explain(|| format!("keeps {kept:.1} m from its target{circling}"));
        } else {
            self.walk_to(centre, self.character.run_speed, self.character.radius * 2.0);
        }
        self.context.orders_mut().face = is_there.then(|| centre - self.position);
    }

    /// Steps onto the ring of `kept` metres round a point and along it, away from those who are nearest on that ring.
    fn circle(&mut self, centre: Vec3, kept: f32, speed: f32) {
        let (out, distance) = (bearing(centre, self.position), span(centre, self.position));
        let (mut before, mut behind, mut count) = (TAU, TAU, 1);
        let band = (kept * 0.4).max(self.character.radius * 2.0);
        let on_ring = self
            .people_near(centre.with_y(self.position.y), kept + band)
            .filter(|it| span(centre, it.position) > (kept - band).max(0.3));
        let (along, mut lane) = (if self.memory.circles_right { speed } else { -speed }, 0.0);
        for other in on_ring {
            // Two who circle opposite ways pass each other, one on the inside and one on the outside.
            if other.velocity.dot(turned(bearing(centre, other.position), FRAC_PI_2)) * along < -0.1 * speed {
                if span(other.position, self.position) < self.character.radius * 10.0 {
                    lane = self.character.radius * 1.5 * along.signum();
                }
                continue;
            }
            let angle = turn(out, other.position - centre).rem_euclid(TAU);
            (before, behind, count) = (before.min(angle), behind.min(TAU - angle), count + 1);
        }
        // Towards the middle of the gap between its two neighbours.
        let spread = if count > 1 { ((before - behind) * 0.5 * distance).clamp(-1.0, 1.0) } else { 0.0 };
        let spread =
            if speed == 0.0 && before.min(behind) * distance > self.character.radius * 4.0 { 0.0 } else { spread };
        // Spreading out never hides which way it circles.
        let sideways = along + spread * if speed > 0.0 { speed * 0.7 } else { self.character.walk_speed * 0.6 };
        let error = kept + lane - distance;
        let outward = if error.abs() < 0.1 && speed == 0.0 {
            0.0
        } else {
            (error * 3.0).clamp(-self.character.run_speed, self.character.walk_speed * 1.5)
        };
        let mut walk = turned(out, FRAC_PI_2) * sideways + out * outward;
        if let Some(mesh) = self.mesh {
            let (feet, radius) = (self.position - Vec3::Y * self.character.height * 0.5, self.character.radius);
            let is_open =
                |way: Vec3| mesh.open_ground(feet, way, radius * 2.0, radius, &self.task.assignment.rules()) > radius;
            let side = turned(out, FRAC_PI_2) * along;
            if speed > 0.0 && !is_open(side - out * speed * 0.5) && !self.is_running(self.memory.turned_back) {
                self.turn_back();
            }
            let ways = [0.0, 0.25, -0.25, 0.45, -0.45].map(|share| turned(walk, share * PI));
            walk = ways.into_iter().find(|&way| is_open(way)).unwrap_or_default();
        }
        self.halt();
        self.context.orders_mut().walk = walk;
    }

    /// Runs to the nearest place where its target would not see it crouch, and crouches there.
    pub(crate) fn take_cover(&mut self, sets_out: bool) -> Status {
        static POINTS: LazyLock<Points> = LazyLock::new(|| Points::disc(14.0, 150));
        let query = sets_out.then(|| {
            let hidden =
                Test::new(Measure::SeenBy).height(self.character.stature(true)).width(self.character.radius * 3.0);
            let near = Test::new(Measure::Approach).curve(Curve::linear(30.0, 0.0));
            PositionQuery::new(POINTS.clone()).around(Group::Asker).test(hidden.max(0.0)).test(near)
        });
        let status = self.go_to_finding(query.as_ref().filter(|_| self.context.target().is_some()), sets_out);
        if status == Status::Success {
            (self.context.orders_mut().crouch, self.memory.is_ducking) = (true, true);
        }
        status
    }

    pub(crate) fn go_to_best(&mut self, name: &str, sets_out: bool) -> Status {
        self.go_to_finding(self.context.resource::<Queries>().and_then(|all| all.get(name)), sets_out)
    }

    /// Runs to the best free point that a query finds as it sets out.
    fn go_to_finding(&mut self, query: Option<&PositionQuery>, sets_out: bool) -> Status {
        if sets_out {
            let (obstacles, to_eye) = (self.context.obstacles(), self.eye() - self.position);
            let is_clear = |from, to| obstacles.line_of_sight(from, to);
            let target = self.context.target().filter(|it| it.is_located()).map(|it| it.position() + to_eye);
            let enemies: Vec<_> = self.context.contacts().map(|it| it.position + to_eye).chain(target).collect();
            let friends: Vec<_> = self.people_near(self.position, 30.0).map(|it| it.position + to_eye).collect();
            let friends: Vec<_> =
                friends.into_iter().filter(|it| enemies.iter().all(|enemy| span(*enemy, *it) > 0.1)).collect();
            let asker = Asker::new(self.position, &is_clear).target(target).enemies(&enemies).friends(&friends);
            let found =
                query.zip(self.mesh).map(|(query, mesh)| query.run(mesh, &self.task.assignment.rules(), &asker));
            let free =
                found.into_iter().flatten().filter(|it| friends.iter().all(|&other| span(other, it.position) > 1.0));
            let scored = free.filter_map(|it| Some((it.score.ok()?, it.position)));
            self.memory.errand = scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place);
        }
        match self.memory.errand {
            Some(place) => self.walk_to(place, self.character.run_speed, self.character.radius * 0.5),
            None => self.end(Status::Failure),
        }
    }
}
