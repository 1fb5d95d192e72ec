//! The way from one ear to a noise, pulled tight round the corners that it passes.

use rapier3d::math::Vec3;

use super::graph::Graph;
use super::wave::{Approach, Wave};
use crate::world::World;

/// A way along the ground keeps clear of corners, which a sound does not. It is pulled in by up to this much at a time.
const PULL: f32 = 2.0;
/// How many metres longer than the tight way the one over the waypoints may be, on top of a share of its length.
const SLACK: f32 = 2.0;
const SLACK_SHARE: f32 = 0.05;
/// Up to this length, a few decimetres at each corner matter. Such a way is pulled tighter, and has rivals tried.
const SHORT: f32 = 14.0;
const MOST_RIVALS: usize = 2;
/// A way this much longer than the shortest will do.
const TOLERANCE: f32 = 1.08;
/// The wave spreads by so many metres before it is asked again whether it has reached the ear.
const STRIDE: f32 = 2.0;

/// Why there is no way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NoWay {
    /// There is none within the limit.
    NotFound,
    /// The noise has spread over all the ground that it may.
    GaveUp,
}

/// From the ear, by each corner, to the noise.
#[derive(Clone, Debug)]
pub(crate) struct Way {
    points: Vec<Vec3>,
    pub length: f32,
}

impl Way {
    /// How long a way over the waypoints can be that is no longer than `limit` once it is tight.
    pub(super) fn loosest(limit: f32) -> f32 {
        limit * (1.0 + SLACK_SHARE) + SLACK
    }

    /// The shortest way by any of the ear's approaches, if it is no longer than `limit`. One that is no longer than `enough`
    /// is taken as it is.
    pub(super) fn find(
        wave: &mut Wave,
        (graph, world): (&mut Graph, &World),
        (ear, goals): (Vec3, &[Approach]),
        through: [u32; 2],
        [enough, limit]: [f32; 2],
    ) -> Result<Self, NoWay> {
        let mut longest = Self::loosest(limit);
        let has_goals = goals.iter().any(|goal| goal.is_open(world));
        let mut offers = Vec::new();
        loop {
            offers.clear();
            offers.extend(goals.iter().filter_map(|goal| Some((wave.length_by(goal)?, goal))));
            offers.sort_by(|a, b| a.0.total_cmp(&b.0));
            if let Some(&(least, _)) = offers.iter().find(|(_, goal)| goal.is_open(world)) {
                longest = longest.min(if least < SHORT + SLACK { least + SLACK } else { least });
            }
            let radius = wave.radius();
            if !has_goals || radius > longest || wave.has_given_up() {
                break;
            }
            wave.spread_to(graph, world, (radius + STRIDE).min(longest));
        }
        offers.retain(|(length, _)| *length <= longest);

        let is_open = |from, to| world.is_open(from, to, through);
        let (mut best, mut tried) = (None::<Self>, Vec::<Vec3>::new());
        for (length, goal) in offers {
            let is_good_enough = |best: &Self| best.length <= (length - SLACK).max(best.straight()) * TOLERANCE;
            if tried.len() > MOST_RIVALS || best.as_ref().is_some_and(is_good_enough) {
                break;
            }
            if !goal.is_open(world) {
                continue;
            }
            let mut points = wave.points_by(ear, goal);
            if length <= enough {
                return Ok(Self { points, length });
            }
            // It is the same way as one before if it is still so when it has come halfway.
            let halfway = point_at(&points, 0.5);
            if tried.iter().any(|other| other.distance(halfway) < SLACK && is_open(*other, halfway)) {
                continue;
            }
            tried.push(halfway);
            drop_needless(&mut points, &is_open);
            let length = length_of(&points);
            if length <= enough {
                return Ok(Self { points, length });
            }
            let way = Self::tight(points, &is_open);
            if best.as_ref().is_none_or(|best| way.length < best.length) {
                best = Some(way);
            }
        }
        let is_cut_short = wave.has_given_up() && wave.radius() <= longest && has_goals;
        best.filter(|way| way.length <= limit).ok_or(if is_cut_short { NoWay::GaveUp } else { NoWay::NotFound })
    }

    fn tight(mut points: Vec<Vec3>, is_open: &impl Fn(Vec3, Vec3) -> bool) -> Self {
        lift(&mut points, is_open);
        if length_of(&points) > SHORT {
            // The corner that is nearest to the ear is where the noise seems to come from.
            pull_in(&mut points, (1, 0.3), is_open);
            return Self { length: length_of(&points), points };
        }
        pull_in(&mut points, (usize::MAX, 0.06), is_open);
        // Each further round costs many rays, and is made only while it gains something.
        for _ in 0..2 {
            let before = length_of(&points);
            cut_corners(&mut points, is_open);
            pull_in(&mut points, (usize::MAX, 0.06), is_open);
            if length_of(&points) > before * 0.98 {
                break;
            }
        }
        Self { length: length_of(&points), points }
    }

    fn straight(&self) -> f32 {
        self.points[0].distance(self.points[self.points.len() - 1])
    }

    pub(crate) fn corners(&self) -> &[Vec3] {
        &self.points[1..self.points.len() - 1]
    }
}

fn length_of(points: &[Vec3]) -> f32 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The point at a share of the length.
fn point_at(points: &[Vec3], share: f32) -> Vec3 {
    let mut left = length_of(points) * share;
    for leg in points.windows(2) {
        let length = leg[0].distance(leg[1]);
        if left < length {
            return leg[0].lerp(leg[1], left / length);
        }
        left -= length;
    }
    points[0]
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

/// Moves each corner towards the line between its neighbours, and the first `sliding` ones also along each of their legs, as
/// far as the walls allow. `least` is the shortest pull that is worth halving, in metres.
fn pull_in(points: &mut Vec<Vec3>, (sliding, least): (usize, f32), is_open: &impl Fn(Vec3, Vec3) -> bool) {
    for place in 1..points.len() - 1 {
        let [before, corner, after] = [place - 1, place, place + 1].map(|place| points[place]);
        // Where its bisector meets that line, which keeps it beside the edge that it goes round.
        let share = corner.distance(before) / (corner.distance(before) + corner.distance(after)).max(f32::EPSILON);
        for goal in [before.lerp(after, share), before, after].into_iter().take(if place <= sliding { 3 } else { 1 }) {
            let mut pull = (goal - points[place]).clamp_length_max(PULL);
            // A corner that cannot move a little is tight already, which one try tells.
            let nudged = points[place] + pull.clamp_length_max(least * 0.5);
            if pull.length() > least * 8.0 && !has_room(points, place, nudged, is_open) {
                continue;
            }
            while pull.length_squared() > least * least {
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

fn move_corner(points: &mut [Vec3], place: usize, to: Vec3, is_open: &impl Fn(Vec3, Vec3) -> bool) {
    if has_room(points, place, to, is_open) {
        points[place] = to;
    }
}

/// Whether a corner could be at `to`. A ray stops short of its end, so both start there, and it cannot slip through a face.
fn has_room(points: &[Vec3], place: usize, to: Vec3, is_open: &impl Fn(Vec3, Vec3) -> bool) -> bool {
    is_open(to, points[place - 1]) && is_open(to, points[place + 1])
}
