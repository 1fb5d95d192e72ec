//! Moving by a [`Movement`](hulldown_ai::Movement) profile: keeping a distance from the target, and circling it.

use hulldown_bodies::Skills;
use hulldown_core::math;
use hulldown_utility::Status;
use rapier3d::math::Vec3;

use super::tank::Tank;
use crate::driving::Goal;
use crate::vehicle::Drive;
use hulldown_core::math::{direction_xz, distance_xz, turned};

impl Tank<'_> {
    /// Keeps its distance from its target, and circles it if its profile says so.
    pub(super) fn keep_distance(&mut self) {
        let Some(target) = self.now.target else { return self.halt() };
        let error = self.target_distance() / self.kept_distance() - 1.0;
        let station = &mut self.memory.station;
        station.correcting = error.abs() > if station.correcting { 0.04 } else { 0.15 };
        if !self.is_running(self.memory.station.chosen) {
            self.memory.station.goal =
                self.next_on_circle(target.position).or_else(|| self.next_on_radius(target.position));
            self.memory.station.chosen = Some(self.timer(0.4));
        }
        let Some(point) = self.memory.station.goal else { return self.face(target.position) };
        let pace = if self.movement.circle > 0.0 && error.abs() < 0.25 { self.movement.circle } else { 1.0 };
        // Tracks back up rather than turn round under fire. Wheels do so only to get away.
        let may_reverse = self.vehicle.drive == Drive::Tracked || (self.movement.circle == 0.0 && error < 0.0);
        if self.drive(Goal { point, tolerance: 1.0, pace, may_reverse }) != Status::Running {
            self.memory.station.goal = None;
        }
    }

    fn next_on_circle(&mut self, centre: Vec3) -> Option<Vec3> {
        // A gun that cannot point sideways would never bear.
        if self.movement.circle == 0.0 || self.vehicle.gun.traverse_degrees < 100.0 || self.would_bare_weak_side() {
            return None;
        }
        let (out, distance) = (direction_xz(centre, self.now.position), self.target_distance());
        let stride = self.vehicle.length * 2.0;
        let radius = distance + (self.kept_distance() - distance).max(-stride * 1.5).min(stride * 1.5);
        // It steers along a chord, so it aims a little outside the circle.
        let angle = (stride / radius).min(0.9);
        let radius = radius / math::cos(angle * 0.7);
        let towards =
            |tank: &Self, side: f32| tank.station_at(centre + turned(out, side * angle) * radius, centre, true);
        let nearest_to_nose = out.cross(self.view().forward).y.signum();
        let side = *self.memory.station.side.get_or_insert(nearest_to_nose);
        towards(self, side).or_else(|| {
            let other = towards(self, -side).filter(|_| !self.is_running(self.memory.station.swapped))?;
            self.memory.station.swap_side(&self.now.clock);
            Some(other)
        })
    }

    /// Whether to circle would show its target a plate that is weaker than its front, while that aims at it.
    fn would_bare_weak_side(&self) -> bool {
        self.vehicle.front_armour > self.vehicle.side_armour
            && self.assesses()
            && self.is_aimed_at()
            && !self.has_own_movement()
    }

    /// A step straight towards its target from which it still has a shot.
    pub(super) fn step_nearer(&self) -> Option<Vec3> {
        let (centre, here) = (self.now.target?.position, self.now.position);
        let stride = (self.target_distance() - self.kept_distance()).min(self.vehicle.length * 3.0);
        let points = [0.0, 0.5, -0.5].map(|angle| here + turned(direction_xz(here, centre), angle) * stride);
        points.into_iter().find_map(|point| self.station_at(point, centre, true))
    }

    fn next_on_radius(&self, centre: Vec3) -> Option<Vec3> {
        let stride = self.vehicle.length * 3.0;
        let change = (self.kept_distance() - self.target_distance()).max(-stride).min(stride);
        let out = direction_xz(centre, self.now.position);
        let points =
            [0.0, 0.5, -0.5, 1.0, -1.0].into_iter().map(|angle| self.now.position + turned(out, angle) * change);
        // It does not give up its shot to get nearer, but does to get away while it reloads.
        points.filter(|_| self.memory.station.correcting).find_map(|point| {
            self.station_at(point, centre, (change < 0.0 || self.now.reload < 1.0) && self.has_shot())
        })
    }

    /// The ground at `point`, if the way there is short and, where that is asked for, the gun bears from it.
    pub(super) fn station_at(&self, point: Vec3, enemy: Vec3, needs_shot: bool) -> Option<Vec3> {
        let Some(search) = self.positions() else { return Some(point) };
        let spot = self.reachable()?.near(point.with_y(self.now.position.y))?;
        let is_good = distance_xz(spot, self.now.position) > 1.5
            && self.is_free(spot)
            && (!needs_shot || search.can_fire(spot, enemy));
        (is_good && self.way_to(spot)? < distance_xz(self.now.position, spot) * 1.4 + 1.0).then_some(spot)
    }
}
