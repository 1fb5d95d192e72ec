//! The outlines of a tile's regions, as simple as they can be made without crossing themselves.

use super::regions::Region;
use super::voxels::Field;
use crate::body::{DIRECTIONS, TILE};
use crate::plane::edges;

/// How far a simplified outline may stray, in cells. An outline that then touches itself gets the next.
const ERRORS: [f32; 3] = [0.9, 0.5, 0.0];

/// A corner of cells.
pub(super) type Point = [i32; 2];

/// What lies on the other side of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Beyond {
    Wall,
    /// By its index.
    Region(usize),
    /// The next tile in a direction.
    Tile(usize),
}

/// A point of a ring, and what lies beyond the edge that starts there. The inside is on the left.
pub(super) type Vertex = (Point, Beyond);

/// Twice the area of a triangle; above 0 if `c` is to the left of the line from `a` to `b`.
pub(super) fn turn(a: Point, b: Point, c: Point) -> i32 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Whether two segments have a point in common.
pub(super) fn touch([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    (0..2).all(|i| a[i].min(b[i]) <= c[i].max(d[i]) && c[i].min(d[i]) <= a[i].max(b[i]))
        && turn(a, b, c).signum() * turn(a, b, d).signum() <= 0
        && turn(c, d, a).signum() * turn(c, d, b).signum() <= 0
}

pub(super) fn outlines(field: &Field, regions: &[Region]) -> Vec<Vec<Vertex>> {
    let exact: Vec<_> = regions.iter().map(|region| trace(field, region)).collect();
    let mut precision = vec![0; regions.len()];
    loop {
        let rings: Vec<_> = exact.iter().enumerate().map(|(index, ring)| simplify(ring, index, &precision)).collect();
        let mut is_done = true;
        for (ring, precision) in rings.iter().zip(&mut precision) {
            if *precision + 1 < ERRORS.len() && !is_simple(ring) {
                (*precision, is_done) = (*precision + 1, false);
            }
        }
        if is_done {
            return rings;
        }
    }
}

/// Every cell edge round a region.
fn trace(field: &Field, region: &Region) -> Vec<Vertex> {
    let mut ring = Vec::new();
    let mut edge = |x: i32, z: i32, direction: usize| {
        let span = &field.spans[region.span(x, z)];
        let [dx, dz] = DIRECTIONS[direction];
        let beyond = match span.next(direction).map(|next| &field.spans[next]).filter(|next| next.is_roomy()) {
            Some(_) if !(0..TILE).contains(&(x + dx)) || !(0..TILE).contains(&(z + dz)) => Beyond::Tile(direction),
            Some(next) if next.region != span.region && next.region != 0 => {
                Beyond::Region(usize::from(next.region) - 1)
            }
            _ => Beyond::Wall,
        };
        ring.push(([[x, z + 1], [x + 1, z + 1], [x + 1, z], [x, z]][direction], beyond));
    };
    let rows = || (region.z..region.z + region.runs.len() as i32).zip(region.runs.iter().enumerate());
    // Up the eastern side, with the steps that face along z, and then down the western.
    for (z, (index, run)) in rows() {
        let before = index.checked_sub(1).map_or(run.x, |index| region.runs[index].end());
        (before..run.end()).for_each(|x| edge(x, z, 3));
        edge(run.end() - 1, z, 2);
        let after = region.runs.get(index + 1).map_or(run.x, |next| next.end());
        (after..run.end()).rev().for_each(|x| edge(x, z, 1));
    }
    for (z, (index, run)) in rows().rev() {
        let after = region.runs.get(index + 1).map_or(run.x, |next| next.x);
        (run.x..after).rev().for_each(|x| edge(x, z, 1));
        edge(run.x, z, 0);
        let before = index.checked_sub(1).map_or(run.x, |index| region.runs[index].x);
        (run.x..before).for_each(|x| edge(x, z, 3));
    }
    ring
}

/// Keeps each point where the neighbour changes. Two regions simplify the border between them alike.
fn simplify(exact: &[Vertex], region: usize, precision: &[usize]) -> Vec<Vertex> {
    let count = exact.len();
    let mut fixed: Vec<_> = (0..count).filter(|&i| exact[i].1 != exact[(i + count - 1) % count].1).collect();
    if fixed.is_empty() {
        fixed.extend((0..count).min_by_key(|&i| exact[i].0));
        fixed.extend((0..count).max_by_key(|&i| exact[i].0));
    }
    let mut ring = Vec::new();
    for (from, to) in edges(&fixed) {
        let beyond = exact[from].1;
        let other = if let Beyond::Region(other) = beyond { other } else { region };
        let length = (to + count - from) % count;
        let mut chain: Vec<_> = (from..=from + length).map(|i| exact[i % count].0).collect();
        if other < region {
            chain.reverse();
        }
        let mut kept = vec![chain[0]];
        keep_bends(&chain, ERRORS[precision[region].max(precision[other])], &mut kept);
        if other < region {
            kept.reverse();
        }
        kept.pop();
        ring.extend(kept.into_iter().map(|point| (point, beyond)));
    }
    ring
}

/// Douglas and Peucker's method. Adds all that it keeps but the first point.
fn keep_bends(chain: &[Point], error: f32, kept: &mut Vec<Point>) {
    let (a, b) = (chain[0], chain[chain.len() - 1]);
    let dot = |p: Point, q: Point, r: Point| i64::from((q[0] - p[0]) * (r[0] - p[0]) + (q[1] - p[1]) * (r[1] - p[1]));
    let length = dot(a, b, b).max(1);
    // The square of the distance from the segment, times `length`.
    let stray = |p: Point| match dot(a, b, p) {
        ..=0 => dot(a, p, p) * length,
        along if along >= length => dot(b, p, p) * length,
        _ => i64::from(turn(a, b, p)).pow(2),
    };
    match (1..chain.len() - 1).map(|i| (stray(chain[i]), i)).max() {
        Some((most, index)) if most as f32 > error * error * length as f32 => {
            keep_bends(&chain[..=index], error, kept);
            keep_bends(&chain[index..], error, kept);
        }
        _ => kept.push(b),
    }
}

/// Whether a ring has an inside, on its left, and touches itself nowhere.
fn is_simple(ring: &[Vertex]) -> bool {
    let count = ring.len();
    let edge = |i: usize| [ring[i].0, ring[(i + 1) % count].0];
    edges(ring).map(|(a, b)| turn([0, 0], a.0, b.0)).sum::<i32>() > 0
        && (0..count).all(|i| (i + 2..count - usize::from(i == 0)).all(|j| !touch(edge(i), edge(j))))
}
