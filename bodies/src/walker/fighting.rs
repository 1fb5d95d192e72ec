//! Attacking, circling a target, and taking cover.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use hulldown_core::Vec3;
use hulldown_core::math::{direction_xz, distance_xz, turned, yaw_between};
use hulldown_nav::{Asker, Group, Measure, Points, PositionQuery, Test};
use hulldown_utility::{Curve, Status};

use super::Walker;
use crate::skills::Skills;
use crate::tasks::Tether;
use crate::weapons::Shot;

impl Walker<'_, '_> {
    /// Gets to where it can attack from, and stays there, with room for its friends.
    pub(super) fn get_within_reach(&mut self) {
        let Some(target) = self.context.target().filter(|it| it.is_located()) else { return self.halt() };
        let (centre, gap) = (target.position(), self.context.gap_to(target.agent()).unwrap_or(f32::INFINITY));
        let is_open = gap.is_finite() && self.has_open_way(target.aim_point().unwrap_or(centre));
        let distance = distance_xz(self.position, centre);
        if self.backs_away(centre, gap) {
            self.explain(|| "backs away from an enemy that would strike it".into());
        } else if is_open && gap < self.body.range_against_target(self.context) * 0.8 && target.in_fire_range() {
            // It steps aside for a line of fire past a friend, a bystander or a wreck.
            let is_screened = matches!(self.shot(), Shot::Friend | Shot::Bystander | Shot::Obstacle);
            self.circle(centre, distance, if is_screened { self.traits.top_speed * 0.7 } else { 0.0 });
        } else if is_open && gap < self.traits.reach * 0.9 {
            // It gives no ground to one whose reach is shorter.
            self.circle(centre, distance - gap + gap.min(self.traits.reach * 0.5).max(self.radius * 0.5), 0.0);
        } else {
            self.pursue();
        }
        self.context.orders_mut().face = self.shared.journey.trip().is_none().then(|| centre - self.position);
    }

    /// Keeps its distance from its target and faces it, and circles it if its movement says so.
    pub(super) fn keep_distance(&mut self) {
        let Some(target) = self.context.target().filter(|it| it.is_located()) else { return self.halt() };
        let (movement, centre) = (self.body.movement(self.context), target.position());
        let kept = movement.kept_distance(self.context.stare().map_or(0.0, |stare| stare.level()));
        let is_there =
            distance_xz(self.position, centre) < kept + 2.0 && self.has_open_way(target.aim_point().unwrap_or(centre));
        if is_there {
            self.circle(centre, kept, movement.circle * self.traits.top_speed);
            let side = if self.shared.walker.circles_right { "right" } else { "left" };
            let circling = if movement.circle > 0.0 { format!(", and circles to its {side}") } else { String::new() };
            self.explain(|| format!("keeps {kept:.1} m from its target{circling}"));
        } else {
            self.walk_to(centre, self.traits.top_speed, self.radius * 2.0);
        }
        self.context.orders_mut().face = is_there.then(|| centre - self.position);
    }

    /// Steps onto the ring of `kept` metres round a point and along it, away from those who are nearest on that ring.
    fn circle(&mut self, centre: Vec3, kept: f32, speed: f32) {
        let (out, distance) = (direction_xz(centre, self.position), distance_xz(centre, self.position));
        let (mut before, mut behind, mut count) = (TAU, TAU, 1);
        let band = (kept * 0.4).max(self.radius * 2.0);
        let on_ring = self
            .neighbours(centre.with_y(self.position.y), kept + band)
            .filter(|it| distance_xz(centre, it.position) > (kept - band).max(0.3));
        let (along, mut lane) = (if self.shared.walker.circles_right { speed } else { -speed }, 0.0);
        for other in on_ring {
            // Two who circle opposite ways pass each other, one on the inside and one on the outside.
            if other.velocity.dot(turned(direction_xz(centre, other.position), FRAC_PI_2)) * along < -0.1 * speed {
                if distance_xz(other.position, self.position) < self.radius * 10.0 {
                    lane = self.radius * 1.5 * along.signum();
                }
                continue;
            }
            let angle = yaw_between(out, other.position - centre).rem_euclid(TAU);
            (before, behind, count) = (before.min(angle), behind.min(TAU - angle), count + 1);
        }
        // Towards the middle of the gap between its two neighbours.
        let spread = if count > 1 { ((before - behind) * 0.5 * distance).clamp(-1.0, 1.0) } else { 0.0 };
        let spread = if speed == 0.0 && before.min(behind) * distance > self.radius * 4.0 { 0.0 } else { spread };
        // Spreading out never hides which way it circles.
        let sideways = along + spread * if speed > 0.0 { speed * 0.7 } else { self.traits.walk_speed * 0.6 };
        let error = kept + lane - distance;
        let outward = if error.abs() < 0.1 && speed == 0.0 {
            0.0
        } else {
            (error * 3.0).clamp(-self.traits.top_speed, self.traits.walk_speed * 1.5)
        };
        let mut walk = turned(out, FRAC_PI_2) * sideways + out * outward;
        if let Some(mesh) = self.mesh {
            let (feet, radius) = (self.feet(), self.radius);
            let (body, tether) = (self.body, Tether::of(self.body, self.shared));
            let is_open = |way: Vec3| {
                tether.is_none_or(|it| it.allows_step(feet, feet + way.normalize_or_zero() * radius))
                    && mesh.open_ground(feet, way, radius * 2.0, radius, &body.rules()) > radius
            };
            let side = turned(out, FRAC_PI_2) * along;
            if speed > 0.0
                && !is_open(side - out * speed * 0.5)
                && self.shared.walker.turned_back.is_none_or(|it| it.has_ended(&self.context.clock()))
            {
                self.turn_back();
            }
            let ways = [0.0, 0.25, -0.25, 0.45, -0.45].map(|share| turned(walk, share * PI));
            walk = ways.into_iter().find(|&way| is_open(way)).unwrap_or_default();
        }
        self.halt();
        self.context.orders_mut().walk = walk;
    }

    /// Runs to the nearest place where its target would not see it crouch, and crouches there.
    pub(super) fn duck_into_cover(&mut self, sets_out: bool) -> Status {
        let query = (sets_out && self.context.target().is_some()).then(|| {
            let hidden = Test::new(Measure::SeenBy).height(self.traits.crouch_height).width(self.radius * 3.0);
            let near = Test::new(Measure::Approach).curve(Curve::linear(30.0, 0.0));
            PositionQuery::new(Points::disc(14.0, 150)).around(Group::Asker).test(hidden.max(0.0)).test(near)
        });
        let status = self.go_to_best(query.as_ref(), sets_out);
        if sets_out && self.shared.place.is_none() && query.is_some() {
            // With nothing to hide behind, it gets as far away as it can.
            let far = Test::new(Measure::Distance).curve(Curve::linear(0.0, 100.0));
            return self
                .go_to_best(Some(&PositionQuery::new(Points::disc(30.0, 60)).around(Group::Asker).test(far)), true);
        } else if status == Status::Success {
            self.context.orders_mut().crouch = true;
            self.shared.walker.is_ducking = true;
        }
        status
    }

    pub(super) fn best_free_point(&self, query: &PositionQuery) -> Option<Vec3> {
        let (obstacles, to_eye) = (self.context.obstacles(), self.eye() - self.position);
        let is_clear = |from, to| obstacles.line_of_sight(from, to);
        let target = self.context.target().filter(|it| it.is_located()).map(|it| it.position() + to_eye);
        let enemies: Vec<_> = self.context.contacts().map(|it| it.position + to_eye).chain(target).collect();
        let friends = self.neighbours(self.position, 30.0).map(|it| it.position + to_eye);
        let friends: Vec<_> = friends.filter(|it| enemies.iter().all(|enemy| distance_xz(*enemy, *it) > 0.1)).collect();
        let asker = Asker::new(self.position, &is_clear).target(target).enemies(&enemies).friends(&friends);
        let found = query.run(self.mesh?, &self.body.rules(), &asker).into_iter();
        let tether = Tether::of(self.body, self.shared);
        let found = found.filter(|it| tether.is_none_or(|tether| tether.holds(it.position)));
        let free = found.filter(|it| friends.iter().all(|&other| distance_xz(other, it.position) > 1.0));
        let scored = free.filter_map(|it| Some((it.score.ok()?, it.position)));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }
}
