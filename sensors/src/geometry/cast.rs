//! Casts a fan of rays at one shape. Every answer about what blocks comes from here.

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;
use rapier3d::math::Vec3;
use rapier3d::parry::query::Ray;
use rapier3d::parry::shape::{Capsule, Cylinder, HeightField, Shape};

use super::batch::Batch;
use super::bounds::{Bounds, FAR};
use super::fan::{Fan, LANES, Lanes, lanes};
use super::guesses::{FanGuesses, Want};
use super::index::Index;
use super::shape::{Inside, Placed, Prepared, RayShape};
use super::tiles::Tile;

/// How far below a plane a point must be to count as underground, so that agents placed right on it see each other.
const UNDERGROUND: f32 = 1e-4;

impl Placed {
    /// When each of `rays` hits: from 0 to 1, or infinity. Other lanes hold anything.
    ///
    /// A ray that starts inside a solid hits at 0. One that starts on a surface and leaves it does not hit.
    #[inline(always)]
    pub(crate) fn cast<S: Simd>(&self, simd: S, fan: &Fan<S>, rays: Lanes, want: Want) -> f32x16<S> {
        let fan = fan.in_frame(&self.axes, self.origin);
        match self.ray_shape {
            RayShape::Cuboid { half } => cuboid(simd, &fan, Bounds { min: -half, max: half }),
            _ => other(simd, &self.ray_shape, &fan, rays, want),
        }
    }

    /// Has the batch stop those of `rays` that hit, now or when it is cast. It keeps the witnesses of the `wanted` rays.
    #[inline(always)]
    pub(crate) fn cast_in<'a, S: Simd>(
        &'a self,
        simd: S,
        batch: &mut Batch<'a>,
        (number, fan): (usize, &Fan<S>),
        (rays, wanted): (Lanes, Lanes),
        guesses: Option<FanGuesses<'a>>,
    ) {
        let RayShape::Prepared(prepared) = &self.ray_shape else { unreachable!("only a prepared shape has a tree") };
        let (own, wanted) = (fan.in_frame(&self.axes, self.origin), (wanted, self.axes, self.origin));
        let rays = rays & cuboid(simd, &own, prepared.bounds.padded()).simd_le(1.0).to_bitmask() as Lanes;
        match &prepared.inside {
            _ if rays == 0 => {}
            Inside::Mesh(mesh) => batch.add(simd, (mesh, guesses), (number, &own), rays, wanted),
            Inside::Tiles(index, tiles) => {
                let Some(field) = prepared.shape.as_heightfield() else { unreachable!("only a heightfield has tiles") };
                let (reach, mut steepest) = (own.bounds(rays).padded(), None);
                let column = Bounds { min: reach.min.with_y(-FAR), max: reach.max.with_y(FAR) };
                index.visit_keys_in(simd, &column, &mut |key| {
                    steepest = Some(tiles[key as usize].steepest.max(steepest.unwrap_or(0.0)));
                });
                let steepest = steepest.filter(|steepest| steepest.is_finite());
                let rays = steepest.map_or(rays, |it| batch.settle(simd, (field, it), (number, &own), rays));
                if rays == 0 {
                    return;
                }
                index.visit_keys_in(simd, &reach, &mut |key| {
                    let (tile, guesses) = (&tiles[key as usize], guesses.map(|it| it.for_part(key)));
                    simd.vectorize(
                        #[inline(always)]
                        || {
                            let crossing = rays & cuboid(simd, &own, tile.bounds).simd_le(1.0).to_bitmask() as Lanes;
                            if crossing != 0 {
                                batch.add(simd, (tile.mesh(field), guesses), (number, &own), crossing, wanted);
                            }
                        },
                    );
                });
            }
            _ => batch.stop(number, rays, self.cast(simd, fan, rays, Want::Any(guesses))),
        }
    }

    /// When one ray of the fan hits.
    #[simd]
    pub(crate) fn cast_one<S: Simd>(&self, simd: S, fan: &Fan<S>, lane: usize, want: Want) -> f32 {
        self.cast(simd, fan, 1 << lane, want)[lane]
    }
}

/// Everything but a cuboid, kept out of line so that the loop over buildings stays small.
#[simd]
fn other<S: Simd>(simd: S, ray_shape: &RayShape, fan: &Fan<S>, rays: Lanes, want: Want) -> f32x16<S> {
    match *ray_shape {
        RayShape::Ball { radius } => return ball(simd, fan, radius),
        RayShape::HalfSpace { normal } => return half_space(simd, fan, normal),
        _ => {}
    }
    let rays = rays & cuboid(simd, fan, ray_shape.bounds().padded()).simd_le(1.0).to_bitmask() as Lanes;
    let times = match *ray_shape {
        _ if rays == 0 => [f32::INFINITY; LANES],
        RayShape::Capsule { end, radius } => by_parry(&Capsule::new(-end, end, radius), fan, rays),
        RayShape::Cylinder { half_height, radius } => by_parry(&Cylinder { half_height, radius }, fan, rays),
        RayShape::Prepared(ref prepared) => return prepared.cast(simd, fan, rays, want),
        RayShape::Ball { .. } | RayShape::Cuboid { .. } | RayShape::HalfSpace { .. } => {
            unreachable!("cast by their own tests")
        }
    };
    f32x16::load_array(simd, times)
}

#[inline(always)]
fn cuboid<S: Simd>(simd: S, fan: &Fan<S>, bounds: Bounds) -> f32x16<S> {
    let (mut enter, mut leave) = (f32x16::splat(simd, f32::MIN_POSITIVE), f32x16::splat(simd, 1.0));
    for axis in 0..3 {
        let slope = fan.reciprocal(axis);
        let (low, high) =
            (slope * (bounds.min[axis] - fan.origin[axis]), slope * (bounds.max[axis] - fan.origin[axis]));
        enter = enter.max(low.min(high));
        leave = leave.min(low.max(high));
    }
    enter.simd_le(leave).select(enter, f32x16::splat(simd, f32::INFINITY))
}

#[inline(always)]
fn ball<S: Simd>(simd: S, fan: &Fan<S>, radius: f32) -> f32x16<S> {
    // From the point of closest approach, which unlike the discriminant holds for a small ball far away.
    let length_squared = fan.length_squared().max(1e-30);
    let closest = -fan.dot(fan.origin) / length_squared;
    let mut depth = f32x16::splat(simd, radius * radius);
    for axis in 0..3 {
        let miss = fan.way[axis] * closest + fan.origin[axis];
        depth -= miss * miss;
    }
    let half_chord = (depth.max(0.0) / length_squared).sqrt();
    let enter = (closest - half_chord).max(0.0);
    let hit = depth.simd_ge(0.0) & (closest + half_chord).simd_gt(0.0) & enter.simd_le(1.0);
    hit.select(enter, f32x16::splat(simd, f32::INFINITY))
}

#[inline(always)]
fn half_space<S: Simd>(simd: S, fan: &Fan<S>, normal: Vec3) -> f32x16<S> {
    let height = fan.origin.dot(normal);
    if height < -UNDERGROUND {
        return f32x16::splat(simd, 0.0);
    }
    let drop = -fan.dot(normal);
    let time = f32x16::splat(simd, height.max(0.0)) / drop;
    drop.simd_gt(height + UNDERGROUND).select(time, f32x16::splat(simd, f32::INFINITY))
}

fn by_parry<S: Simd>(shape: &dyn Shape, fan: &Fan<S>, rays: Lanes) -> [f32; LANES] {
    let mut times = [f32::INFINITY; LANES];
    for lane in lanes(rays) {
        let hit = match fan.way_of(lane).try_normalize() {
            Some(direction) => {
                let length = fan.way_of(lane).length();
                let distance = shape.cast_local_ray(&Ray::new(fan.origin, direction), length, true);
                distance.map(|distance| distance / length)
            }
            None => shape.contains_local_point(fan.origin).then_some(0.0),
        };
        times[lane] = hit.filter(|&time| time <= 1.0).unwrap_or(f32::INFINITY);
    }
    times
}

impl Prepared {
    #[inline(always)]
    fn cast<S: Simd>(&self, simd: S, fan: &Fan<S>, rays: Lanes, want: Want) -> f32x16<S> {
        let mut times = [f32::INFINITY; LANES];
        let mut note = |lane: usize, time: f32| {
            times[lane] = times[lane].min(time);
            matches!(want, Want::Any(_)) && time <= 1.0
        };
        match (&self.inside, &self.shape) {
            (Inside::Mesh(mesh), _) => return mesh.cast(simd, fan, rays, want),
            (Inside::Whole, shape) => times = by_parry(&*shape.0, fan, rays),
            (Inside::Parts(index, parts), _) => {
                let cast = |lane, part: u32| parts[part as usize].cast_one(simd, fan, lane, want);
                index.walk(simd, fan, rays, &mut |lane, part| note(lane, cast(lane, part)));
            }
            (Inside::Tiles(index, tiles), shape) => {
                let Some(field) = shape.as_heightfield() else { unreachable!("only a heightfield has tiles") };
                return cast_on_tiles(simd, (field, index, tiles), fan, rays, want);
            }
        }
        f32x16::load_array(simd, times)
    }
}

/// Tiles are few and large, so the rays go through each together.
#[simd]
fn cast_on_tiles<S: Simd>(
    simd: S,
    (field, index, tiles): (&HeightField, &Index, &[Tile]),
    fan: &Fan<S>,
    mut rays: Lanes,
    want: Want,
) -> f32x16<S> {
    let mut times = f32x16::splat(simd, f32::INFINITY);
    index.keys_in(&fan.bounds(rays).padded(), &mut |tile| {
        let tile = &tiles[tile as usize];
        simd.vectorize(
            #[inline(always)]
            || {
                let crossing = rays & cuboid(simd, fan, tile.bounds).simd_le(1.0).to_bitmask() as Lanes;
                if crossing != 0 {
                    times = times.min(tile.mesh(field).cast(simd, fan, crossing, want));
                }
                if matches!(want, Want::Any(_)) {
                    rays &= !(times.simd_le(1.0).to_bitmask() as Lanes);
                }
            },
        );
    });
    times
}
