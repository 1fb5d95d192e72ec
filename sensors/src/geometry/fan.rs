//! Up to sixteen rays from one point, and the small tools for working in lanes.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use rapier3d::math::{Mat3, Vec3};

use super::bounds::Bounds;

/// How many rays, boxes or triangles are tested at once.
pub(crate) const LANES: usize = 16;

/// Half the lanes, which is as many as most processors have.
pub(crate) const ROW: usize = LANES / 2;

/// A ray to a point stops this short of it, so that a point on a surface is not hidden by that surface.
pub(crate) const TOUCH: f32 = 1e-3;

/// A set of lanes, one bit each.
pub(crate) type Lanes = u32;

/// The lanes of a set, lowest first.
#[inline(always)]
pub(crate) fn lanes(mut set: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize % LANES);
        set &= set.wrapping_sub(1);
        lane
    })
}

/// Rays that share an origin. Each runs from time 0, at the origin, to time 1, at the end of its `way`.
#[derive(Clone, Copy)]
pub(crate) struct Fan<S: Simd> {
    pub origin: Vec3,
    pub way: [f32x16<S>; 3],
}

impl<S: Simd> Fan<S> {
    /// One ray, in every lane.
    #[inline(always)]
    pub(crate) fn single(simd: S, origin: Vec3, way: Vec3) -> Self {
        Self { origin, way: [f32x16::splat(simd, way.x), f32x16::splat(simd, way.y), f32x16::splat(simd, way.z)] }
    }

    #[inline(always)]
    pub(crate) fn way_of(&self, lane: usize) -> Vec3 {
        Vec3::new(self.way[0][lane], self.way[1][lane], self.way[2][lane])
    }

    #[inline(always)]
    pub(crate) fn dot(&self, axis: Vec3) -> f32x16<S> {
        self.way[0] * axis.x + self.way[1] * axis.y + self.way[2] * axis.z
    }

    #[inline(always)]
    pub(crate) fn length_squared(&self) -> f32x16<S> {
        let [x, y, z] = self.way;
        x * x + y * y + z * z
    }

    /// The box round some of the rays.
    #[inline(always)]
    pub(crate) fn bounds(&self, rays: Lanes) -> Bounds {
        let simd = self.way[0].simd;
        let (chosen, zero) = (mask32x16::from_bitmask(simd, rays.into()), f32x16::splat(simd, 0.0));
        let [x, y, z] =
            [chosen.select(self.way[0], zero), chosen.select(self.way[1], zero), chosen.select(self.way[2], zero)];
        // Each fold halves the lanes of every list, so that six are reduced together.
        let (low, high) = (fold(fold(x, y), fold(z, zero)), fold(fold(-x, -y), fold(-z, zero)));
        let pairs = fold(low, high);
        let least = fold(pairs, pairs).min(zero).to_array();
        Bounds { min: self.origin + Vec3::from_slice(&least[..3]), max: self.origin - Vec3::from_slice(&least[4..7]) }
    }

    /// The same rays in the frame that has these axes and this origin.
    #[inline(always)]
    pub(crate) fn in_frame(&self, axes: &Mat3, origin: Vec3) -> Self {
        let offset = self.origin - origin;
        Self {
            origin: Vec3::new(offset.dot(axes.x_axis), offset.dot(axes.y_axis), offset.dot(axes.z_axis)),
            way: [self.dot(axes.x_axis), self.dot(axes.y_axis), self.dot(axes.z_axis)],
        }
    }

    /// One over the way along an axis. It is finite, so that a ray in the plane of a face gives no NaN.
    #[inline(always)]
    pub(crate) fn reciprocal(&self, axis: usize) -> f32x16<S> {
        let way = self.way[axis];
        let tiny = f32x16::splat(way.simd, 1e-20);
        way.abs().simd_lt(tiny).select(tiny, way).recip()
    }
}

/// The lesser of each two neighbouring lanes: first those of `a`, then those of `b`.
#[inline(always)]
fn fold<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    let (even, odd) = a.deinterleave(b);
    even.min(odd)
}

/// Makes scratch memory at least so long. It grows well beyond that, so that a busier tick finds room too.
#[inline(always)]
pub(crate) fn make_room(room: &mut Vec<u32>, len: usize) {
    if room.len() < len {
        room.resize((2 * len).next_power_of_two().max(4096), 0);
    }
}

/// A list that takes the chosen lanes of a vector without a branch.
pub(crate) struct Picked<'a> {
    room: &'a mut [u32],
    len: usize,
}

impl<'a> Picked<'a> {
    #[inline(always)]
    pub(crate) fn new(room: &'a mut [u32]) -> Self {
        Self { room, len: 0 }
    }

    /// A list with room for so many calls of [`Self::pick`].
    #[inline(always)]
    pub(crate) fn with_room(room: &'a mut Vec<u32>, picks: usize) -> Self {
        make_room(room, picks * LANES);
        Self::new(room)
    }

    #[inline(always)]
    pub(crate) fn has_room(&self) -> bool {
        self.len + LANES <= self.room.len()
    }

    #[inline(always)]
    pub(crate) fn pick<S: Simd>(&mut self, values: u32x16<S>, chosen: mask32x16<S>) {
        if S::u32s::LEN == LANES {
            values.compress(chosen).store_slice(&mut self.room[self.len..][..LANES]);
            self.len += chosen.to_bitmask().count_ones() as usize;
            return;
        }
        // Row by row, since compressing all sixteen lanes at once takes a branch on narrower processors.
        let ((low, high), (in_low, in_high)) = (values.split(), values.simd.split_mask32x16(chosen));
        let (room, middle) = (&mut self.room[self.len..][..LANES], (in_low.to_bitmask() as u8).count_ones() as usize);
        low.compress(in_low).store_slice(&mut room[..ROW]);
        high.compress(in_high).store_slice(&mut room[middle..middle + ROW]);
        self.len += middle + in_high.to_bitmask().count_ones() as usize;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, value: u32) {
        self.room[self.len] = value;
        self.len += 1;
    }

    /// Repeats a value until the list is so long.
    #[inline(always)]
    pub(crate) fn fill_to<S: Simd>(&mut self, simd: S, len: usize, value: u32) {
        loop {
            u32x16::splat(simd, value).store_slice(&mut self.room[self.len..self.len + LANES]);
            self.len = len.min(self.len + LANES);
            if self.len == len {
                return;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn get(&self, place: usize) -> u32 {
        self.room[place]
    }

    #[inline(always)]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[inline(always)]
    pub(crate) fn done(self) -> &'a [u32] {
        &self.room[..self.len]
    }
}
