//! Settles short rays over a heightfield from its heights alone, which unlike its triangles stay in the cache.
//!
//! Along a ray the ground bends only where the ray crosses a line of the grid or a diagonal. So the ray meets the ground
//! if it is on the other side of it at one of those places or at its end, and otherwise not. A ray that comes within
//! rounding of the ground is left to the triangles.

use fearless_simd::{f32x16, i32x16, prelude::*};
use fearless_simd_macros::simd;
use rapier3d::math::Vec3;
use rapier3d::parry::shape::HeightField;

use super::fan::{Fan, LANES, Lanes, lanes};

/// A ray across more cells than this is quicker in a tree.
const MOST_CELLS: f32 = 64.0;
/// In metres: a ray that is nearer to the ground is not settled.
const CLEARANCE: f32 = 2e-3;
/// A share of a coordinate that is well beyond its rounding.
const ROUNDING: f32 = 2e-6;

/// What is sure of some rays.
#[derive(Clone, Copy, Default)]
pub(super) struct Settled {
    pub blocked: Lanes,
    pub clear: Lanes,
}

/// Up to sixteen places where each of sixteen rays crosses lines of one direction.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Crossings {
    /// By ray: how far along an edge it crosses, and how high.
    shares: [[f32; LANES]; LANES],
    ray_heights: [[f32; LANES]; LANES],
    /// Ray after ray without gaps: the first corner of each edge, and the heights of both.
    indices: [i32; LANES * LANES],
    ground: [[f32; LANES * LANES]; 2],
}

impl Default for Crossings {
    fn default() -> Self {
        let by_ray = [[0.0; LANES]; LANES];
        Self { shares: by_ray, ray_heights: by_ray, indices: [0; _], ground: [[0.0; _]; 2] }
    }
}

/// One direction of the grid's lines.
struct Lines {
    /// How much a point's column and row count in the number of its line.
    weights: [f32; 2],
    /// The axis that counts the corners along a line.
    along: usize,
    /// How far apart among the heights are the first corners of two lines, and two corners of one line.
    strides: [i32; 2],
}

/// `fan` is in the field's frame. Under it all cells are whole and split the usual way, and the heights of neighbouring
/// corners differ by at most `steepest`.
#[simd]
pub(super) fn settle<S: Simd>(
    simd: S,
    (field, steepest): (&HeightField, f32),
    fan: &Fan<S>,
    mut rays: Lanes,
    room: &mut Crossings,
) -> Settled {
    let (heights, stride) = (field.heights().data(), field.heights().nrows() as i32);
    let cells = Vec3::new(field.ncols() as f32, 1.0, field.nrows() as f32);
    // From here on, x counts columns, z counts rows, and y is in the heights' own unit.
    let factors = cells / field.scale();
    let origin = fan.origin * factors + cells.with_y(0.0) / 2.0;
    let way = [fan.way[0] * factors.x, fan.way[1] * factors.y, fan.way[2] * factors.z];
    let (ends, slip) = ([way[0] + origin.x, way[1] + origin.y, way[2] + origin.z], ROUNDING * cells.max_element());

    for axis in [0, 2] {
        let (low, high) = (ends[axis].min(origin[axis]), ends[axis].max(origin[axis]));
        let is_short = way[axis].abs().simd_le(MOST_CELLS);
        rays &= (is_short & low.simd_gt(slip) & high.simd_lt(cells[axis] - slip)).to_bitmask() as Lanes;
    }
    if rays == 0 || !origin.is_finite() {
        return Settled::default();
    }
    let margins = (way[1].abs() + origin.y.abs()) * ROUNDING + (2.0 * steepest * slip + CLEARANCE * factors.y.abs());
    let start = origin.y - height_at(heights, stride, origin);
    let side = start.signum();
    rays &= margins.simd_lt(start.abs()).to_bitmask() as Lanes;

    let end = (ends[1] - heights_at(simd, heights, stride, [ends[0], ends[2]])) * side;
    let mut blocked = rays & end.simd_lt(-margins).to_bitmask() as Lanes;
    let mut clear = rays & end.simd_gt(margins).to_bitmask() as Lanes;
    let (ways, margins, own) =
        (way.map(|way| way.to_array()), margins.to_array(), f32x16::from_fn(simd, |lane| lane as f32));
    for Lines { weights: [x, z], along, strides } in [
        Lines { weights: [1.0, 1.0], along: 0, strides: [1, stride - 1] },
        Lines { weights: [1.0, 0.0], along: 2, strides: [stride, 1] },
        Lines { weights: [0.0, 1.0], along: 0, strides: [1, stride] },
    ] {
        let (from, across) = (origin.x * x + origin.z * z, way[0] * x + way[2] * z);
        let (mut firsts, lasts) = ((across.min(0.0) + from).ceil(), (across.max(0.0) + from).floor());
        let rates = across.abs().simd_lt(1e-20).select(f32x16::splat(simd, 0.0), across.recip()).to_array();
        // Three short loops let the processor overlap the rays, where one long one would have it wait for each.
        while let open @ 1.. = rays & !blocked & firsts.simd_le(lasts).to_bitmask() as Lanes {
            let counts = (lasts - firsts + 1.0).min(LANES as f32).to_int::<i32x16<S>>().to_array();
            let (first, mut total) = (firsts.to_array(), 0);
            for ray in lanes(open) {
                let lines = own + first[ray];
                let times = ((lines - from) * rates[ray]).max(0.0).min(1.0);
                let places = times * ways[along][ray] + origin[along];
                let corners = places.floor();
                let indices = lines.to_int::<i32x16<S>>() * strides[0] + corners.to_int::<i32x16<S>>() * strides[1];
                indices.store_slice(&mut room.indices[total..total + LANES]);
                (places - corners).store_array(&mut room.shares[ray]);
                (times * ways[1][ray] + origin.y).store_array(&mut room.ray_heights[ray]);
                total += counts[ray] as usize;
            }
            let next = &heights[strides[1] as usize..];
            let (heights, [befores, afters]) = (&heights[..next.len()], &mut room.ground);
            for ((&index, before), after) in room.indices[..total].iter().zip(&mut *befores).zip(&mut *afters) {
                let index = index as u32 as usize;
                (*before, *after) = if index < next.len() { (heights[index], next[index]) } else { beyond() };
            }
            total = 0;
            for ray in lanes(open) {
                let before = f32x16::from_slice(simd, &befores[total..total + LANES]);
                let rise = f32x16::from_slice(simd, &afters[total..total + LANES]) - before;
                let ground = rise * f32x16::load_array_ref(simd, &room.shares[ray]) + before;
                let above = (f32x16::load_array_ref(simd, &room.ray_heights[ray]) - ground) * side;
                let crossed: Lanes = (1 << counts[ray]) - 1;
                blocked |= Lanes::from(crossed & above.simd_lt(-margins[ray]).to_bitmask() as Lanes != 0) << ray;
                clear &= !(Lanes::from(crossed & !above.simd_gt(margins[ray]).to_bitmask() as Lanes != 0) << ray);
                total += counts[ray] as usize;
            }
            firsts += LANES as f32;
        }
    }
    Settled { blocked, clear }
}

/// Ground that settles nothing.
#[cold]
fn beyond() -> (f32, f32) {
    (f32::NAN, f32::NAN)
}

/// An index beyond the heights gives the last.
#[inline(always)]
fn read<S: Simd>(simd: S, heights: &[f32], indices: i32x16<S>) -> f32x16<S> {
    let (indices, last) = (indices.to_array(), heights.len() - 1);
    let heights = &heights[..=last];
    f32x16::from_fn(simd, |lane| heights[(indices[lane] as u32 as usize).min(last)])
}

/// The ground under a point within the grid.
#[inline(always)]
fn height_at(heights: &[f32], stride: i32, point: Vec3) -> f32 {
    let (column, row, stride) = (point.x as usize, point.z as usize, stride as usize);
    let (x, z, first) = (point.x - column as f32, point.z - row as f32, column * stride + row);
    let (right_angle, x_share, z_share) =
        if x + z > 1.0 { (first + stride + 1, 1.0 - z, 1.0 - x) } else { (first, x, z) };
    let base = heights[right_angle];
    (heights[first + stride] - base) * x_share + (heights[first + 1] - base) * z_share + base
}

/// The same for sixteen. Those outside the grid give anything.
#[inline(always)]
fn heights_at<S: Simd>(simd: S, heights: &[f32], stride: i32, [x, z]: [f32x16<S>; 2]) -> f32x16<S> {
    let (columns, rows) = (x.floor(), z.floor());
    let (x, z, first) = (x - columns, z - rows, columns.to_int::<i32x16<S>>() * stride + rows.to_int::<i32x16<S>>());
    let (is_far, one) = ((x + z).simd_gt(1.0), f32x16::splat(simd, 1.0));
    let base = read(simd, heights, is_far.select(first + (stride + 1), first));
    let (x_share, z_share) = (is_far.select(one - z, x), is_far.select(one - x, z));
    (read(simd, heights, first + stride) - base) * x_share + (read(simd, heights, first + 1) - base) * z_share + base
}
