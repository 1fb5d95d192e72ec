//! Where a step takes a person: along walls, over the ground, and out of whatever it has ended up in.

use std::f32::consts::TAU;

use hulldown_bodies::{Solid, Solids, StepContext};
use hulldown_core::math::{self, distance_xz, turned, yaw_between};
use hulldown_nav::{NavMesh, PathRules};
use rapier3d::prelude::*;

use super::state::Person;

const FASTEST_FALL: f32 = 50.0;
/// How often in one step a walk is cut into strides, and a stride is pushed out of a wall.
const MOST_STRIDES: f32 = 64.0;
const MOST_PUSHES: usize = 6;
/// One who is inside a solid looks for room in so many rings round it, a radius apart, and in so many directions.
const RINGS: u32 = 14;
const DIRECTIONS: u32 = 12;

impl Person<'_> {
    /// The capsule that walls stop, and how high its centre is. It starts a step above the feet, so that
    /// stairs are no walls to it.
    fn trunk(&self, crouches: bool) -> (Capsule, Vec3) {
        let (top, radius) = (self.character.stature(crouches), self.character.radius * 0.93);
        let bottom = self.character.step_height().min(top - radius * 2.0);
        (Capsule::new_y((top - bottom) * 0.5 - radius, radius), Vec3::Y * (top + bottom) * 0.5)
    }

    /// True if it crouches or stands up now. Standing up needs headroom.
    pub(super) fn change_stance(&mut self, crouches: bool, solids: &Solids<'_>) -> bool {
        let has_headroom = || {
            let (trunk, rise) = self.trunk(false);
            !solids.intersect(&trunk, &Pose::from_translation(self.state.feet + rise))
        };
        let changes = crouches != self.state.is_crouching && (crouches || has_headroom());
        self.state.is_crouching ^= changes;
        changes
    }

    /// Slides along walls by `way`, and then follows the ground or falls. Gives the metres that it walked.
    pub(super) fn walk(&mut self, way: Vec3, solids: &Solids<'_>, context: &StepContext<'_>) -> f32 {
        let (start, mut before) = (self.state.feet, self.state.feet);
        // In strides that are too short to get through a wall. One who stands takes one too, since walls can come to it.
        let strides = (way.length() / (self.character.radius * 0.5)).ceil().clamp(1.0, MOST_STRIDES);
        for _ in 0..strides as u32 {
            let stride = (way / strides).clamp_length_max(self.character.radius * 0.5);
            let (from, rise) = (self.state.feet, self.trunk(self.state.is_crouching).1);
            // A thin wall that has appeared just ahead, as a door does, would let it out on the far side.
            let is_near_side = |feet: &Vec3| {
                feet.distance(from + stride) <= stride.length() * 1.01 || is_way_open(from + rise, feet + rise, solids)
            };
            let Some(feet) = self.clear_of_walls(from + stride, solids).filter(is_near_side) else {
                let here = self.clear_of_walls(self.state.feet, solids);
                self.state.feet = here.or_else(|| self.way_out(solids)).unwrap_or(self.state.feet);
                before = self.state.feet;
                break;
            };
            self.state.feet = feet;
        }
        let floor = self.follow_ground(before, solids, context);
        let walked = floor.map_or(0.0, |_| distance_xz(before, self.state.feet).min(way.length()));
        self.state.footing = floor.filter(|floor| floor.is_fixed).and_then(|_| self.footing_after(start, way, context));
        let platform = floor.filter(|floor| context.is_platform(floor));
        self.state.floor = platform.map(|platform| platform.collider);
        if let Some(platform) = platform {
            let carried = |point: Vec3| point + context.platform_velocity(platform, point) * context.dt().as_secs_f32();
            let (feet, nose) = (carried(self.state.feet), carried(self.state.feet + self.state.facing));
            self.state.facing = turned(self.state.facing, yaw_between(self.state.facing, nose - feet));
            self.state.feet = feet;
        }
        walked
    }

    /// What it stands on afterwards.
    fn follow_ground<'a>(&mut self, before: Vec3, solids: &Solids<'a>, context: &StepContext<'_>) -> Option<&'a Solid> {
        let (gravity, dt) = ((-context.gravity().y).max(0.0), context.dt().as_secs_f32());
        let (step, foot) = (self.character.step_height().max(0.05), self.foot());
        self.state.velocity.y = (self.state.velocity.y - gravity * dt).max(-FASTEST_FALL);
        let fall = -self.state.velocity.y * dt;
        let is_falling = fall > gravity * dt * dt * 1.5;
        let start = self.state.feet + Vec3::Y * (step * 1.25 + foot.radius);
        let hit =
            solids.cast_shape(&foot, start, Vec3::NEG_Y, step * 1.25 + if is_falling { fall } else { step + fall });
        match hit {
            // It has walked into something that is too high to step on.
            Some((_, 0.0)) => (self.state.feet, self.state.velocity.y) = (before, 0.0),
            Some((_, drop)) => {
                (self.state.feet.y, self.state.velocity.y) = (self.state.feet.y + step * 1.25 - drop, 0.0)
            }
            None => self.state.feet.y -= fall,
        }
        hit.map(|(floor, _)| floor)
    }

    /// On a ride it takes a long step, over the gap between the platform and the floor.
    fn foot(&self) -> Ball {
        Ball::new(self.character.radius * if self.state.ride.is_some() { 0.9 } else { 0.4 })
    }

    /// The nearest place to `start` at which its trunk is in no wall. `None` if there is none near, as in too narrow a gap.
    fn clear_of_walls(&self, start: Vec3, solids: &Solids<'_>) -> Option<Vec3> {
        let (mut feet, (mut trunk, rise)) = (start, self.trunk(self.state.is_crouching));
        let skin = self.character.radius * 0.04;
        trunk.radius += skin;
        for _ in 0..MOST_PUSHES {
            let deepest = solids.deepest_contact(&trunk, &Pose::from_translation(feet + rise));
            let Some((_, contact)) = deepest.filter(|(_, contact)| contact.dist < -skin * 0.25) else {
                let is_small_push = feet.distance(start) < self.character.radius * 0.5;
                return (is_small_push || is_way_open(start + rise, feet + rise, solids)).then_some(feet);
            };
            // Only sideways, so that a sloping wall or roof neither lifts it nor presses it down.
            let (away, share) = contact.normal1.with_y(0.0).normalize_and_length();
            if share < 0.1 {
                return (contact.dist > -skin * 2.0).then_some(feet);
            }
            feet += away * (-contact.dist / share).min(self.character.radius);
        }
        None
    }

    /// The nearest place with room to stand, for one who is inside a solid: beside that, or failing that on top.
    fn way_out(&self, solids: &Solids<'_>) -> Option<Vec3> {
        let (feet, (trunk, rise), step) =
            (self.state.feet, self.trunk(self.state.is_crouching), self.character.step_height());
        let standing = |above: Vec3, depth: f32| {
            // A ray that is exactly on a seam between triangles could slip through.
            let (_, share) = solids.cast_ray(above + Vec3::new(0.0013, 0.0, 0.0007), Vec3::NEG_Y * depth)?;
            let place = above - Vec3::Y * depth * share;
            (share > 0.0 && !solids.intersect(&trunk, &Pose::from_translation(place + rise))).then_some(place)
        };
        let around = (0..=RINGS).flat_map(|ring| {
            (0..DIRECTIONS)
                .map(move |way| turned(self.state.facing, way as f32 * TAU / DIRECTIONS as f32) * ring as f32)
        });
        let mut beside =
            around.filter_map(|way| standing(feet + way * self.character.radius + Vec3::Y * step * 1.25, step * 2.5));
        let on_top = || {
            let mut heights = (1..=8).map(|halves| halves as f32 * self.character.height * 0.5);
            heights.find_map(|height| standing(feet + Vec3::Y * height, height))
        };
        beside.find(|&place| is_way_open(feet + rise, place + rise, solids)).or_else(on_top)
    }

    /// `way`, or as much of it as leads neither over an edge of the floor nor onto forbidden ground.
    pub(super) fn kept_safe(&self, way: Vec3, solids: &Solids<'_>, context: &StepContext<'_>) -> Vec3 {
        let feet = self.state.feet;
        let ways = || [0.0, 0.8, -0.8, 1.4, -1.4].into_iter().map(|angle| turned(way, angle) * math::cos(angle));
        if way == Vec3::ZERO {
            return way;
        } else if self.state.floor.is_some() || self.state.ride.is_some() {
            // A platform is on no mesh.
            let (foot, step) = (self.foot(), self.character.step_height());
            let has_floor = |way: &Vec3| {
                let ahead = feet + way + way.normalize_or_zero() * self.character.radius * 0.4;
                solids.cast_shape(&foot, ahead + Vec3::Y * (step + foot.radius), Vec3::NEG_Y, step * 1.75).is_some()
            };
            return ways().find(has_floor).unwrap_or_default();
        }
        let Some(mesh) = context.mesh() else { return way };
        let (rules, least) = (context.ground_rules(), self.character.radius * 0.45);
        let room = |point: Vec3| self.room_at(point, mesh, &rules);
        if room(feet + way) >= least {
            return way;
        }
        let needed = room(feet).min(least);
        ways().find(|&way| room(feet + way) >= needed).unwrap_or_default()
    }

    /// How far a point is from the edge of the floor. There is no room well inside forbidden ground, whose very edge routes follow.
    fn room_at(&self, point: Vec3, mesh: &NavMesh, rules: &PathRules<'_>) -> f32 {
        let ground =
            |point: Vec3| mesh.ground(point).filter(|it| (it.point.y - point.y).abs() <= self.character.height * 0.5);
        let Some(here) = ground(point) else { return 0.0 };
        let is_barred = |way: Vec3| {
            ground(point + way * self.character.radius * 0.35).is_none_or(|it| mesh.cost(&it, rules).is_none())
        };
        let is_deep_in = mesh.cost(&here, rules).is_none()
            && [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(is_barred);
        if is_deep_in { 0.0 } else { here.clearance }
    }
}

/// Whether no part of the level lies between two points, other than what the first is inside.
fn is_way_open(from: Vec3, to: Vec3, solids: &Solids<'_>) -> bool {
    let ray = Ray::new(from, to - from);
    let mut walls = solids.near(Aabb::from_points([from, to])).filter(|solid| solid.is_fixed);
    walls.all(|wall| wall.shape.cast_ray(&wall.pose, &ray, 1.0, true).is_none_or(|share| share == 0.0))
}
