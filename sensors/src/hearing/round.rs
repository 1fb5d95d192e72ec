//! The way that a sound takes round walls.

use rapier3d::math::Vec3;

use super::lattice::{self, NoWay};
use crate::geometry::FAR;
use crate::world::World;

/// A way along the ground keeps clear of corners, which a sound does not. It is pulled in by up to this much at a time.
const PULL: f32 = 2.0;

/// From the ear, by each corner, to the noise.
#[derive(Clone, Debug)]
pub(super) struct Way {
    pub points: Vec<Vec3>,
    pub length: f32,
}

impl Way {
    /// The shortest way from an ear to a noise, neither of which is sunk, if it is no longer than `limit`.
    pub(super) fn find(world: &World, ends: [Vec3; 2], through: [u32; 2], limit: f32) -> Result<Self, NoWay> {
        let is_open = |from, to| world.is_open(from, to, through);
        let mut best = Self { points: Vec::new(), length: f32::INFINITY };
        let end = lattice::search(world, ends, through, limit.min(FAR), |points| {
            let way = Self::tight(points, &is_open);
            if way.length < best.length {
                best = way;
            }
            best.length
        });
        if best.length <= limit.min(FAR) { Ok(best) } else { Err(end) }
    }

    fn tight(mut points: Vec<Vec3>, is_open: &impl Fn(Vec3, Vec3) -> bool) -> Self {
        drop_needless(&mut points, is_open);
        lift(&mut points, is_open);
        pull_in(&mut points, is_open);
        for _ in 0..2 {
            cut_corners(&mut points, is_open);
            pull_in(&mut points, is_open);
        }
        Self { length: length_of(&points), points }
    }

    pub(super) fn corners(&self) -> &[Vec3] {
        &self.points[1..self.points.len() - 1]
    }
}

fn length_of(points: &[Vec3]) -> f32 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// Drops each corner whose neighbours see each other.
fn drop_needless(points: &mut Vec<Vec3>, is_open: &impl Fn(Vec3, Vec3) -> bool) {
    let mut place = 1;
    while place + 1 < points.len() {
        if is_open(points[place - 1], points[place + 1]) {
            points.remove(place);
        } else {
            place += 1;
        }
    }
}

/// Raises each corner to the height at which the way would pass it if it climbed evenly, where there is room.
fn lift(points: &mut [Vec3], is_open: &impl Fn(Vec3, Vec3) -> bool) {
    let (first, last, whole) = (points[0].y, points[points.len() - 1].y, length_of(points).max(f32::EPSILON));
    for place in 1..points.len() - 1 {
        let share = (length_of(&points[..=place]) / whole).min(1.0);
        let lifted = points[place].with_y(first + (last - first) * share);
        move_corner(points, place, lifted, is_open);
    }
}

/// Moves each corner towards the line between its neighbours and along each of its legs, as far as the walls allow.
fn pull_in(points: &mut Vec<Vec3>, is_open: &impl Fn(Vec3, Vec3) -> bool) {
    for place in 1..points.len() - 1 {
        let [before, corner, after] = [place - 1, place, place + 1].map(|place| points[place]);
        // Where its bisector meets that line, which keeps it beside the edge that it goes round.
        let share = corner.distance(before) / (corner.distance(before) + corner.distance(after)).max(f32::EPSILON);
        for goal in [before.lerp(after, share), before, after] {
            let mut pull = (goal - points[place]).clamp_length_max(PULL);
            while pull.length() > 0.06 {
                pull *= 0.5;
                let pulled = points[place] + pull;
                move_corner(points, place, pulled, is_open);
            }
        }
    }
    drop_needless(points, is_open);
}

/// Makes two corners of one that stands off from the end of a thick wall.
fn cut_corners(points: &mut Vec<Vec3>, is_open: &impl Fn(Vec3, Vec3) -> bool) {
    for place in (1..points.len() - 1).rev() {
        let [before, corner, after] = [place - 1, place, place + 1].map(|place| points[place]);
        let along =
            |end: Vec3, length: f32| corner + (end - corner).clamp_length_max(length.min(corner.distance(end) / 2.0));
        let mut cuts = [0.8, 0.4, 0.2, 0.1].into_iter().map(|length| [along(before, length), along(after, length)]);
        if let Some(cut) = cuts.find(|&[a, b]| is_open(a, b)) {
            points.splice(place..=place, cut);
        }
    }
}

/// A ray stops short of its end, so both start at the corner, which then cannot slip through a face.
fn move_corner(points: &mut [Vec3], place: usize, to: Vec3, is_open: &impl Fn(Vec3, Vec3) -> bool) {
    if is_open(to, points[place - 1]) && is_open(to, points[place + 1]) {
        points[place] = to;
    }
}
