//! The rough cones of a group, which find its candidates and decide nothing.

use std::ops::Range;

use fearless_simd::{f32x16, mask32x16, prelude::*};
use rapier3d::math::Vec3;

use crate::cone::{RoughCone, cone_reaches};
use crate::geometry::{Bounds, Boxes, LANES};
use crate::world::Spheres;

/// Sixteen cones lane by lane, so that their boxes are found at once.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct Block {
    eyes: [[f32; LANES]; 3],
    forwards: [[f32; LANES]; 3],
    cosines: [f32; LANES],
    ranges: [f32; LANES],
    nears: [f32; LANES],
    boxes: Boxes,
}

#[derive(Debug, Default)]
pub(super) struct RoughCones {
    blocks: Vec<Block>,
    len: usize,
}

impl RoughCones {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Adds a cone, unless it lies within one of the same eye. Those start at `first`.
    #[inline(always)]
    pub(super) fn add(&mut self, cone: RoughCone, eye: Vec3, first: usize) {
        if first < self.len && (first..self.len).any(|other| self.get(other).0.holds(&cone)) {
            return;
        }
        if self.blocks.len() <= self.len / LANES {
            self.grow();
        }
        let (block, lane) = (&mut self.blocks[self.len / LANES], self.len % LANES);
        let ([x, y, z], [forward_x, forward_y, forward_z]) = (&mut block.eyes, &mut block.forwards);
        [x[lane], y[lane], z[lane]] = eye.into();
        [forward_x[lane], forward_y[lane], forward_z[lane]] = cone.forward.into();
        (block.cosines[lane], block.ranges[lane], block.nears[lane]) = (cone.cos, cone.range, cone.near);
        self.len += 1;
    }

    #[cold]
    fn grow(&mut self) {
        let none = [0.0; LANES];
        let block = Block {
            eyes: [none; 3],
            forwards: [none; 3],
            cosines: none,
            ranges: none,
            nears: none,
            boxes: Boxes::EMPTY,
        };
        self.blocks.resize(2 * self.blocks.len() + 4, block);
    }

    /// A cone and its eye.
    #[inline(always)]
    fn get(&self, number: usize) -> (RoughCone, Vec3) {
        let (block, lane) = (&self.blocks[number / LANES], number % LANES);
        let point = |[x, y, z]: &[[f32; LANES]; 3]| Vec3::new(x[lane], y[lane], z[lane]);
        let (cos, range, near) = (block.cosines[lane], block.ranges[lane], block.nears[lane]);
        (RoughCone { forward: point(&block.forwards), cos, range, near }, point(&block.eyes))
    }

    /// Finds the box round each, and returns the box round them all.
    #[inline(always)]
    pub(super) fn measure<S: Simd>(&mut self, simd: S) -> Bounds {
        let mut whole = Bounds::EMPTY;
        for (block, first) in self.blocks.iter_mut().zip((0..self.len).step_by(LANES)) {
            let in_use = mask32x16::from_bitmask(simd, (1 << (self.len - first).min(LANES)) - 1);
            let limits = [
                f32x16::load_array_ref(simd, &block.cosines),
                f32x16::load_array_ref(simd, &block.ranges),
                f32x16::load_array_ref(simd, &block.nears),
            ];
            for axis in 0..3 {
                let eyes = f32x16::load_array_ref(simd, &block.eyes[axis]);
                let [back, ahead] = cone_reaches(f32x16::load_array_ref(simd, &block.forwards[axis]), limits);
                let beyond = f32x16::splat(simd, f32::INFINITY);
                block
                    .boxes
                    .set_planes(axis, [in_use.select(eyes - back, beyond), in_use.select(eyes + ahead, -beyond)]);
            }
            whole = whole.union(block.boxes.union(simd));
        }
        whole
    }

    /// Those of some boxes that overlap the [measured](Self::measure) box of any of some cones.
    #[inline(always)]
    pub(super) fn overlap<S: Simd>(&self, simd: S, cones: Range<usize>, boxes: &Boxes) -> mask32x16<S> {
        let mut overlap = mask32x16::splat(simd, false);
        for number in cones {
            overlap |= boxes.overlap(simd, &self.blocks[number / LANES].boxes.get(number % LANES));
        }
        overlap
    }

    /// Those who may be in any of some cones of one eye, of which there is at least one. It errs only on the side of yes.
    #[inline(always)]
    pub(super) fn may_hold<S: Simd>(&self, simd: S, cones: Range<usize>, spheres: &Spheres) -> mask32x16<S> {
        let ([x, y, z], (mut cone, eye)) = (&spheres.centres, self.get(cones.start));
        let x = f32x16::load_array_ref(simd, x) - eye.x;
        let y = f32x16::load_array_ref(simd, y) - eye.y;
        let z = f32x16::load_array_ref(simd, z) - eye.z;
        let (radii, distances) = (f32x16::load_array_ref(simd, &spheres.radii), (x * x + y * y + z * z).sqrt());
        let (gaps, mut in_view) = (distances * 0.9999 - radii, mask32x16::splat(simd, false));
        let mut later = cones.start + 1..cones.end;
        loop {
            // No point of a sphere is more than its radius further ahead than the centre, or nearer, or further.
            let RoughCone { forward, cos, range, near } = cone;
            let ahead = x * forward.x + y * forward.y + z * forward.z;
            let in_cone = (ahead + radii * (1.0 + cos.abs())).simd_ge(distances * (cos - 1e-4));
            in_view |= gaps.simd_le(range) & (in_cone | gaps.simd_lt(near));
            let Some(next) = later.next() else { return in_view };
            cone = self.get(next).0;
        }
    }
}
