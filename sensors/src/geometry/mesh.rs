//! Triangles in a tree, with a ray test that lets nothing slip between two of them.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;
use rapier3d::math::Vec3;
use rapier3d::parry::shape::Triangle;

use super::bounds::{Bounds, FAR};
use super::build::{Item, Split};
use super::disc::Disc;
use super::fan::{Fan, LANES, Lanes, lanes};
use super::guesses::{FanGuesses, Want};
use super::tree::{Slopes, Tree};

/// Sixteen triangles: for each axis, the coordinates of their three corners. Unused lanes repeat the last.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Triangles([[[f32; LANES]; 3]; 3]);

/// A triangle mesh or a piece of a heightfield.
#[derive(Debug)]
pub(crate) struct Mesh {
    pub(super) tree: Tree,
    pub(super) leaves: Vec<Triangles>,
    leaf_bounds: Vec<Bounds>,
}

impl Mesh {
    pub(super) fn new(count: usize, triangle: impl Fn(u32) -> Triangle) -> Self {
        let mut items = Vec::with_capacity(count);
        for key in 0..count as u32 {
            let corners = *triangle(key).vertices();
            let is_usable = corners.iter().all(|corner| corner.length_squared() <= FAR * FAR);
            items.extend(is_usable.then(|| Item { bounds: Bounds::of_points(corners).padded(), key }));
        }
        // The leaves are filled once the items are gone, since a large mesh has no room for both.
        let (mut tree, mut keys, mut leaf_bounds) = (Tree::default(), Vec::new(), Vec::new());
        tree.build(&mut items, Split::Surface, 0, &mut |items| {
            keys.push(items.last().map(|last| std::array::from_fn(|lane| items.get(lane).unwrap_or(last).key)));
            leaf_bounds.push(Item::bounds_of(items));
        });
        drop(items);
        tree.nodes.shrink_to_fit();
        leaf_bounds.shrink_to_fit();
        let leaf = |keys: &Option<[u32; LANES]>| {
            let mut leaf = Triangles([[[0.0; LANES]; 3]; 3]);
            for (lane, &key) in keys.iter().flatten().enumerate() {
                for (corner, point) in triangle(key).vertices().iter().enumerate() {
                    (0..3).for_each(|axis| leaf.0[axis][corner][lane] = point[axis]);
                }
            }
            leaf
        };
        Self { tree, leaves: keys.iter().map(leaf).collect(), leaf_bounds }
    }

    /// When each of `rays` hits; see [`Placed::cast`](super::Placed::cast).
    #[simd]
    pub(super) fn cast<S: Simd>(&self, simd: S, fan: &Fan<S>, rays: Lanes, want: Want) -> f32x16<S> {
        let (slopes, shears) = (Slopes::new(fan), Shears::new(simd, fan));
        let (mut first, mut last_leaves) = ([f32::INFINITY; LANES], [0; LANES]);
        let unsettled = match want {
            Want::Any(Some(fan_guesses)) => rays & !self.try_guesses(simd, (&slopes, &shears), rays, &fan_guesses),
            _ => rays,
        };
        let clear = self.tree.walk(
            simd,
            &slopes,
            unsettled,
            #[inline(always)]
            |lane, leaf| {
                let times = self.leaves[leaf].cast(simd, &shears, lane);
                if matches!(want, Want::First) {
                    first[lane] = first[lane].min(times.reduce_min());
                    return false;
                }
                last_leaves[lane] = leaf as u32;
                times.simd_le(1.0).any_true()
            },
        );
        if let Want::Any(Some(fan_guesses)) = want {
            lanes(unsettled & !clear).for_each(|lane| fan_guesses.note(lane, last_leaves[lane]));
        }
        let stopped = mask32x16::from_bitmask(simd, (rays & !clear).into());
        stopped.select(f32x16::splat(simd, 0.0), f32x16::load_array(simd, first))
    }

    #[simd]
    pub(super) fn meets_disc<S: Simd>(&self, simd: S, disc: &Disc) -> bool {
        let mut meets = false;
        let mut visit = |leaf: usize| {
            meets = meets
                || simd.vectorize(
                    #[inline(always)]
                    || disc.meets(simd, &self.leaves[leaf].0),
                );
        };
        self.tree.overlapping(simd, &disc.bounds(), &mut visit);
        meets
    }

    /// The rays that hit the leaf that stopped them last time.
    #[inline(always)]
    fn try_guesses<S: Simd>(
        &self,
        simd: S,
        (slopes, shears): (&Slopes, &Shears),
        rays: Lanes,
        fan_guesses: &FanGuesses<'_>,
    ) -> Lanes {
        let guesses = u32x16::from_fn(simd, |lane| fan_guesses.guess(lane));
        let mut stopped = 0;
        for lane in lanes(rays & guesses.simd_lt(self.leaves.len() as u32).to_bitmask() as Lanes) {
            let times = self.cast_at_leaf(simd, guesses[lane] as usize, (slopes, shears), lane);
            stopped |= Lanes::from(times.simd_le(1.0).any_true()) << lane;
        }
        stopped
    }

    /// When a ray hits the triangles of a leaf. It counts only where a walk would have come to it, so that a guess cannot change an answer.
    #[inline(always)]
    pub(super) fn cast_at_leaf<S: Simd>(
        &self,
        simd: S,
        leaf: usize,
        (slopes, shears): (&Slopes, &Shears),
        lane: usize,
    ) -> f32x16<S> {
        let crosses = mask32x16::splat(simd, slopes.crosses(simd, lane, &self.leaf_bounds[leaf]));
        crosses.select(self.leaves[leaf].cast(simd, shears, lane), f32x16::splat(simd, f32::INFINITY))
    }
}

/// For each ray, the shear that makes it run along its longest axis.
#[derive(Clone, Debug, Default)]
pub(super) struct Shears {
    /// Repeats, so that the two axes after any other are the next two entries.
    origin: [f32; 5],
    longest: [u32; LANES],
    /// The way along the next two axes, and one, each over the way along the longest.
    factors: [[f32; LANES]; 3],
}

impl Shears {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, fan: &Fan<S>) -> Self {
        let [x, y, z] = fan.way;
        let is_x = x.abs().simd_ge(y.abs().max(z.abs()));
        let is_y = y.abs().simd_ge(z.abs());
        let longest = is_x.select(u32x16::splat(simd, 0), is_y.select(u32x16::splat(simd, 1), u32x16::splat(simd, 2)));
        let along = is_x.select(x, is_y.select(y, z));
        let (next, last) = (is_x.select(y, is_y.select(z, x)), is_x.select(z, is_y.select(x, y)));
        let factors = [(next / along).to_array(), (last / along).to_array(), along.recip().to_array()];
        let Vec3 { x, y, z } = fan.origin;
        Self { origin: [x, y, z, x, y], longest: longest.to_array(), factors }
    }
}

impl Triangles {
    /// One corner of each triangle.
    #[inline(always)]
    pub(super) fn corner<S: Simd>(&self, simd: S, corner: usize) -> [f32x16<S>; 3] {
        let [x, y, z] = &self.0;
        let [x, y, z] = [&x[corner], &y[corner], &z[corner]];
        [f32x16::load_array_ref(simd, x), f32x16::load_array_ref(simd, y), f32x16::load_array_ref(simd, z)]
    }

    /// The corners of one triangle.
    #[inline(always)]
    pub(super) fn triangle(&self, lane: usize) -> [Vec3; 3] {
        let [x, y, z] = &self.0;
        [
            Vec3::new(x[0][lane], y[0][lane], z[0][lane]),
            Vec3::new(x[1][lane], y[1][lane], z[1][lane]),
            Vec3::new(x[2][lane], y[2][lane], z[2][lane]),
        ]
    }

    /// When one ray hits each triangle, or infinity.
    ///
    /// Seen along the ray, the ray is the point (0, 0), and it hits if it is on the same side of all three edges. Two
    /// triangles compute the same two products for an edge that they share, and rounding can make those equal but never
    /// swap them, so at least one triangle takes the ray.
    #[inline(always)]
    pub(super) fn cast<S: Simd>(&self, simd: S, shears: &Shears, lane: usize) -> f32x16<S> {
        let longest = (shears.longest[lane] as usize).min(2);
        let (next, last) = (if longest == 2 { 0 } else { longest + 1 }, if longest == 0 { 2 } else { longest - 1 });
        let [mut x, mut y, mut z] = [[f32x16::splat(simd, 0.0); 3]; 3];
        for corner in 0..3 {
            z[corner] = f32x16::load_array_ref(simd, &self.0[longest][corner]) - shears.origin[longest];
            x[corner] = f32x16::load_array_ref(simd, &self.0[next][corner]) - shears.origin[longest + 1];
            y[corner] = f32x16::load_array_ref(simd, &self.0[last][corner]) - shears.origin[longest + 2];
            x[corner] -= z[corner] * shears.factors[0][lane];
            y[corner] -= z[corner] * shears.factors[1][lane];
        }
        let u = x[2] * y[1] - y[2] * x[1];
        let v = x[0] * y[2] - y[0] * x[2];
        let w = x[1] * y[0] - y[1] * x[0];
        let inside = u.min(v).min(w).simd_ge(0.0) | u.max(v).max(w).simd_le(0.0);
        if !inside.any_true() {
            return f32x16::splat(simd, f32::INFINITY);
        }
        // A triangle that is seen edge on takes every ray in its plane, unless it is asked to lie round the ray.
        let lowest = x[0].min(x[1]).min(x[2]).max(y[0].min(y[1]).min(y[2]));
        let highest = x[0].max(x[1]).max(x[2]).min(y[0].max(y[1]).max(y[2]));
        let inside = inside & lowest.simd_le(0.0) & highest.simd_ge(0.0);
        let time = (u * z[0] + v * z[1] + w * z[2]) * shears.factors[2][lane] / (u + v + w);
        (inside & time.simd_gt(0.0) & time.simd_le(1.0)).select(time, f32x16::splat(simd, f32::INFINITY))
    }
}
