//! Straight lines between points, flat beyond the ends.

use std::hint::select_unpredictable;

use crate::geometry::FAR;

#[derive(Clone, Copy, Debug)]
struct Segment {
    start: f32,
    factor: f32,
    slope: f32,
}

/// A factor over a distance or a speed. Without points it is 1.
#[derive(Clone, Debug)]
pub(crate) struct Curve(Vec<Segment>);

impl Curve {
    pub(super) const NONE: Self = Self(Vec::new());

    /// From points whose inputs rise.
    pub(super) fn new(points: &[(f32, f32)]) -> Self {
        let segment = |(index, &(start, factor)): (usize, &(f32, f32))| {
            let slope = points.get(index + 1).map_or(0.0, |&(end, next)| (next - factor) / (end - start));
            Segment { start, factor, slope: slope.clamp(f32::MIN, f32::MAX) }
        };
        Self(points.iter().enumerate().map(segment).collect())
    }

    /// It is exact at each point, and takes no branch that depends on `input`.
    #[inline(always)]
    pub(crate) fn at(&self, input: f32) -> f32 {
        let (Some(first), input) = (self.0.first(), input.min(FAR)) else { return 1.0 };
        let last_begun = self.0.iter().fold(first, |found, it| select_unpredictable(input >= it.start, it, found));
        (last_begun.factor + last_begun.slope * (input - last_begun.start).max(0.0)).max(0.0)
    }
}
