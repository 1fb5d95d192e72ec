//! Cuts a simple outline into few convex polygons.

use super::outline::{Beyond, Point, Vertex, touch, turn};

/// In an outline with more corners than this, only the first dent is tried, so that the work stays bounded.
const THOROUGH: usize = 32;

/// Adds the convex parts of `ring`. Their new edges have `inner` beyond them.
pub(super) fn split(ring: Vec<Vertex>, inner: Beyond, parts: &mut Vec<Vec<Vertex>>) {
    let mut rings = vec![ring];
    while let Some(ring) = rings.pop() {
        let Some((i, j)) = best_cut(&ring) else {
            parts.push(ring);
            continue;
        };
        let (low, high) = (i.min(j), i.max(j));
        rings.push(ring[low..high].iter().copied().chain([(ring[high].0, inner)]).collect());
        rings.push(ring[high..].iter().chain(&ring[..low]).copied().chain([(ring[low].0, inner)]).collect());
    }
}

/// The diagonal from a dent that is shortest, with a preference for one that leaves no dent at its ends.
fn best_cut(ring: &[Vertex]) -> Option<(usize, usize)> {
    let count = ring.len();
    let around = |i: usize| [ring[(i + count - 1) % count].0, ring[i].0, ring[(i + 1) % count].0];
    let is_dent = |i: usize| turn(around(i)[0], ring[i].0, around(i)[2]) < 0;
    // Which of the two edges at a corner have the point on their inner side.
    let sides = |i: usize, point: Point| {
        let [before, at, after] = around(i);
        [turn(before, at, point), turn(at, after, point)]
    };
    let points_in = |i: usize, point: Point| match sides(i, point) {
        [a, b] if is_dent(i) => a > 0 || b > 0,
        [a, b] => a > 0 && b > 0,
    };
    let mends = |i: usize, point: Point| is_dent(i) && sides(i, point).iter().all(|&side| side >= 0);

    let mut best: Option<(i32, usize, usize)> = None;
    for i in (0..count).filter(|&i| is_dent(i)).take(if count > THOROUGH { 1 } else { count }) {
        for j in (2..count - 1).map(|offset| (i + offset) % count) {
            let (a, b) = (ring[i].0, ring[j].0);
            let weight = [16, 2, 1][usize::from(mends(i, b)) + usize::from(mends(j, a))];
            let score = ((b[0] - a[0]).pow(2) + (b[1] - a[1]).pow(2)) * weight;
            let is_free = |k: usize| {
                let next = (k + 1) % count;
                [k, next].iter().any(|&end| end == i || end == j) || !touch([a, b], [ring[k].0, ring[next].0])
            };
            if best.is_none_or(|best| score < best.0) && points_in(i, b) && points_in(j, a) && (0..count).all(is_free) {
                best = Some((score, i, j));
            }
        }
    }
    best.map(|(_, i, j)| (i, j))
}
