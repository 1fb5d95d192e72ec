//! Right of way where two cannot pass.
//!
//! Each decides alone, from where the others are and how they move, and all come to the same answer: one who is inside
//! goes before one who is not, and otherwise the one who is further in, or nearer to it.

use rapier3d::math::Vec3;

use super::mover::Mover;
use crate::mesh::NavMesh;
use crate::plane::{direction_xz, distance_xz, flat, nearest_on_segment, turned};
use crate::rules::PathRules;

/// A path is sampled at most this many times, each a radius from the last.
const MOST_SAMPLES: usize = 80;
/// To pass another in comfort, the ground on which one's middle can be must be this many radii wide.
const PASSING_ROOM: f32 = 3.6;
/// Slower than this many radii a second counts as standing.
const STANDING: f32 = 0.3;

/// The first stretch of one's path on which there is no room to pass another.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// From where it begins to where it ends, a `step` apart. For one who is inside, it begins behind them.
    line: Vec<Vec3>,
    step: f32,
    /// How far along the line the asker is; below 0 before it.
    own: f32,
}

impl NavMesh {
    /// The first narrow stretch that begins within `look` metres along a path. `path` is the corners that are still ahead.
    pub fn passage(&self, own: &Mover, path: &[Vec3], look: f32, rules: &PathRules<'_>) -> Option<Passage> {
        let (start, step) = (self.reachable(own.position, rules)?.start(), own.radius.max(self.grid.cell));
        let is_narrow = |&(point, way): &(Vec3, Vec3)| {
            let across = way.cross(Vec3::Y) * own.radius * PASSING_ROOM;
            let room = |side: Vec3| {
                self.ray(point, point + side, rules).map_or(f32::MAX, |stop| distance_xz(stop.point, point))
            };
            room(across).min(1e9) + room(-across).min(1e9) < own.radius * PASSING_ROOM
        };
        let mut ahead = self.samples(start, path, step).take(MOST_SAMPLES).enumerate();
        let (before, first) = ahead.by_ref().take((look / step) as usize + 1).find(|(_, sample)| is_narrow(sample))?;
        let mut line = Vec::new();
        if before == 0 {
            let back = [start - first.1 * step * MOST_SAMPLES as f32];
            let behind = self
                .samples(start, &back, step)
                .skip(1)
                .take_while(|it| self.ray(start, it.0, rules).is_none() && is_narrow(it));
            line.extend(behind.map(|(point, _)| point));
            line.reverse();
        }
        let own = (line.len() as f32 - before as f32) * step;
        line.extend(
            [first.0].into_iter().chain(ahead.map(|(_, sample)| sample).take_while(is_narrow).map(|(point, _)| point)),
        );
        // A gap in a thin wall still needs a direction.
        line.extend((line.len() == 1).then_some(first.0 + first.1 * step));
        Some(Passage { line, step, own })
    }

    /// Points on the ground along a path, each with the direction there.
    fn samples<'a>(&'a self, start: Vec3, path: &'a [Vec3], step: f32) -> impl Iterator<Item = (Vec3, Vec3)> {
        let (mut here, mut corners) = (start, path.iter().peekable());
        std::iter::from_fn(move || {
            while corners.next_if(|corner| distance_xz(here, **corner) < step * 0.5).is_some() {}
            let sample = (here, direction_xz(here, **corners.peek()?));
            here = self.ground(here + sample.1 * step).map_or(here + sample.1 * step, |ground| ground.point);
            Some(sample)
        })
    }
}

impl Passage {
    /// Where it begins.
    pub fn entry(&self) -> Vec3 {
        self.line[0]
    }

    /// Where it ends, or as far as it was followed.
    fn exit(&self) -> Vec3 {
        self.line[self.line.len() - 1]
    }

    /// Whether the asker is in it already.
    fn is_entered(&self) -> bool {
        self.own >= 0.0
    }

    /// The first of `others` who comes the other way and goes first, by its index.
    pub fn goes_first(&self, own: &Mover, others: &[Mover]) -> Option<usize> {
        let length = (self.line.len() - 1) as f32 * self.step;
        others.iter().position(|other| {
            let (along, aside, way) = self.locate(other.position);
            let (speed, reach) = (other.velocity.dot(way), own.radius + other.radius);
            let is_moving = other.velocity.length() > other.radius * STANDING;
            // How far in it is from its own end; below 0 before it.
            let lead = if along < length && aside < reach * 1.3 {
                let is_oncoming = speed < -other.radius * STANDING || (!is_moving && other.facing.dot(way) < -0.3);
                // One who stands across the way may be going either way, and needs room to turn.
                let is_astray = !self.is_entered() && other.facing.dot(way) < 0.5;
                ((is_oncoming || is_astray) && along > self.own).then_some(length - along)
            } else if along <= 0.0 && aside < reach * 1.5 {
                // It is on its way out at our end.
                (!self.is_entered() && speed < -other.radius * STANDING && aside < -self.own).then_some(length)
            } else {
                let closing = other.velocity.dot(direction_xz(other.position, self.exit()));
                (along >= length && is_moving && closing > other.velocity.length() * 0.7).then_some(-aside)
            };
            // A near tie goes by direction, which both see alike.
            let tie = if (way.x, way.z) > (0.0, 0.0) { 1.0 } else { -1.0 };
            lead.is_some_and(|lead| lead > self.own + tie * self.step)
        })
    }

    /// A free place before the entry and beside the way, in which to let others by. It is on the right if there is room.
    pub fn lay_by(&self, mesh: &NavMesh, own: &Mover, others: &[Mover], rules: &PathRules<'_>) -> Option<Vec3> {
        let (entry, back) = (self.entry(), direction_xz(self.line[1], self.line[0]));
        let is_clear_of_way = |point: Vec3| flat(point - entry).perp_dot(flat(back)).abs() > own.radius * 2.5;
        if !self.is_entered() && is_clear_of_way(own.position) && distance_xz(own.position, entry) > own.radius * 4.0 {
            return Some(own.position);
        }
        let mouth = entry + back * self.step;
        let places = [0.6, 0.9, 1.2, -0.6, -0.9, -1.2].into_iter().flat_map(|angle: f32| {
            (0..5).map(move |ring| (mouth + turned(back, angle) * own.radius * (5.0 + 2.5 * ring as f32), angle))
        });
        let is_free =
            |point: Vec3| others.iter().all(|it| distance_xz(it.position, point) > (it.radius + own.radius) * 1.2);
        let free = places.filter(|&(point, _)| is_free(point) && mesh.ray(mouth, point, rules).is_none());
        let toil = |&(point, angle): &(Vec3, f32)| {
            distance_xz(own.position, point) + if angle < 0.0 { own.radius * 3.0 } else { 0.0 }
        };
        let (best, _) = free.min_by(|a, b| toil(a).total_cmp(&toil(b)))?;
        mesh.walk(mouth, best).last().map(|ground| ground.point)
    }

    /// How far along the line the nearest point of it is, how far that is, and the line's direction there.
    fn locate(&self, point: Vec3) -> (f32, f32, Vec3) {
        let on_each = self.line.windows(2).zip(0..).map(|(leg, index)| {
            let on = nearest_on_segment(flat(leg[0]), flat(leg[1]), flat(point));
            let share = if on.distance(flat(leg[1])) < 1e-3 {
                1.0
            } else {
                on.distance(flat(leg[0])) / distance_xz(leg[0], leg[1])
            };
            // Another storey is far.
            let climb = ((point.y - leg[0].y).abs() - self.step * 1.5).max(0.0) * 10.0;
            ((index as f32 + share) * self.step, on.distance(flat(point)) + climb, direction_xz(leg[0], leg[1]))
        });
        on_each.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0.0, f32::MAX, Vec3::X))
    }
}
