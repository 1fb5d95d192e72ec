//! Casts a fan of rays at one shape. Every answer about what blocks comes from here.

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;
use rapier3d::math::{Mat3, Pose, Vec3};
use rapier3d::parry::query::Ray;
use rapier3d::parry::shape::{Capsule, Cylinder, HeightField, Shape};

use super::form::{Inside, Prepared, Tile};
use super::{Bounds, FAR, Fan, Form, Index, LANES, Lanes, Recall, lanes};

/// How far below a plane a point must be to count as underground, so that agents placed right on it see each other.
const UNDERGROUND: f32 = 1e-4;

/// Which hit of a ray is wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Want<'a> {
    /// Whether there is one, perhaps with a memory of where there was one before. Its time means nothing.
    Any(Option<Recall<'a>>),
    First,
}

/// A form at a pose.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub(super) axes: Mat3,
    pub(super) origin: Vec3,
    pub(super) form: Form,
}

impl Placed {
    pub(crate) fn new(form: Form, pose: &Pose) -> Self {
        Self { axes: Mat3::from_quat(pose.rotation), origin: pose.translation, form }
    }

    /// A box outside which no ray hits it.
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        if self.is_boundless() {
            return Bounds::around(Vec3::ZERO, Vec3::splat(FAR));
        }
        let own = self.form.bounds().padded();
        Bounds::around(self.origin + self.axes * own.centre(), self.axes.abs() * own.half()).padded()
    }

    #[inline]
    pub(crate) fn is_boundless(&self) -> bool {
        matches!(self.form, Form::HalfSpace { .. })
    }

    /// Whether a ray may have to walk a tree in it.
    pub(crate) fn is_intricate(&self) -> bool {
        matches!(&self.form, Form::Prepared(prepared) if !matches!(prepared.inside, Inside::Whole))
    }

    /// When each of `rays` hits: from 0 to 1, or infinity. Other lanes hold anything.
    ///
    /// A ray that starts inside a solid hits at 0. One that starts on a surface and leaves it does not hit.
    #[inline(always)]
    pub(crate) fn cast<S: Simd>(&self, simd: S, fan: &Fan<S>, rays: Lanes, want: Want) -> f32x16<S> {
        let fan = fan.in_frame(&self.axes, self.origin);
        match self.form {
            Form::Cuboid { half } => cuboid(simd, &fan, Bounds { min: -half, max: half }),
            _ => other(simd, &self.form, &fan, rays, want),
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
fn other<S: Simd>(simd: S, form: &Form, fan: &Fan<S>, rays: Lanes, want: Want) -> f32x16<S> {
    match *form {
        Form::Ball { radius } => return ball(simd, fan, radius),
        Form::HalfSpace { normal } => return half_space(simd, fan, normal),
        _ => {}
    }
    let rays = rays & cuboid(simd, fan, form.bounds().padded()).simd_le(1.0).to_bitmask() as Lanes;
    let times = match *form {
        _ if rays == 0 => [f32::INFINITY; LANES],
        Form::Capsule { end, radius } => by_parry(&Capsule::new(-end, end, radius), fan, rays),
        Form::Cylinder { half_height, radius } => by_parry(&Cylinder { half_height, radius }, fan, rays),
        Form::Prepared(ref prepared) => return prepared.cast(simd, fan, rays, want),
        Form::Ball { .. } | Form::Cuboid { .. } | Form::HalfSpace { .. } => unreachable!("cast by their own tests"),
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
