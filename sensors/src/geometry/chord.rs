//! How much of each ray of a fan lies inside a convex shape, or a compound of convex parts.

use fearless_simd::{f32x16, mask32x16, prelude::*};
use fearless_simd_macros::simd;
use rapier3d::math::Vec3;
use rapier3d::parry::query::Ray;
use rapier3d::parry::shape::Shape;

use super::bounds::Bounds;
use super::fan::{Fan, LANES, Lanes, lanes};
use super::shape::{Inside, Placed, RayShape};

/// Whether a ray has a length inside a shape: it is convex, or all its parts are.
pub(crate) fn has_chords(shape: &dyn Shape) -> bool {
    match shape.as_compound() {
        Some(compound) => compound.shapes().iter().all(|(_, part)| part.is_convex()),
        None => shape.is_convex(),
    }
}

/// The lane of a ray, and when it enters and leaves one part of a compound.
pub(crate) type PartSpan = (usize, f32, f32);

/// When each ray enters and leaves a convex shape, within its times of 0 to 1. One that misses leaves no later than it
/// enters.
#[derive(Clone, Copy)]
struct Spans<S: Simd> {
    enter: f32x16<S>,
    leave: f32x16<S>,
}

impl<S: Simd> Spans<S> {
    #[inline(always)]
    fn whole(simd: S) -> Self {
        Self { enter: f32x16::splat(simd, 0.0), leave: f32x16::splat(simd, 1.0) }
    }

    #[inline(always)]
    fn hits(self) -> mask32x16<S> {
        self.enter.simd_lt(self.leave)
    }

    /// The part that also lies between two times.
    #[inline(always)]
    fn within(self, enter: f32x16<S>, leave: f32x16<S>) -> Self {
        Self { enter: self.enter.max(enter), leave: self.leave.min(leave) }
    }

    /// For two shapes that are convex together.
    #[inline(always)]
    fn union(self, other: Self) -> Self {
        let (own, others) = (self.hits(), other.hits());
        Self {
            enter: others.select(own.select(self.enter.min(other.enter), other.enter), self.enter),
            leave: others.select(own.select(self.leave.max(other.leave), other.leave), self.leave),
        }
    }

    /// The part in which a coordinate, which starts at `start` and grows by `way`, lies from `low` to `high`.
    #[inline(always)]
    fn in_slab(self, start: f32, way: f32x16<S>, low: f32, high: f32) -> Self {
        let tiny = f32x16::splat(way.simd, 1e-20);
        let slope = way.abs().simd_lt(tiny).select(tiny, way).recip();
        let (low, high) = (slope * (low - start), slope * (high - start));
        self.within(low.min(high), low.max(high))
    }

    #[inline(always)]
    fn in_box(mut self, fan: &Fan<S>, bounds: Bounds) -> Self {
        for axis in 0..3 {
            self = self.in_slab(fan.origin[axis], fan.way[axis], bounds.min[axis], bounds.max[axis]);
        }
        self
    }

    #[inline(always)]
    fn in_ball(self, fan: &Fan<S>, centre: Vec3, radius: f32) -> Self {
        let (start, length_squared) = (fan.origin - centre, fan.length_squared().max(1e-30));
        let closest = -fan.dot(start) / length_squared;
        let mut depth = f32x16::splat(closest.simd, radius * radius);
        for axis in 0..3 {
            let miss = fan.way[axis] * closest + start[axis];
            depth -= miss * miss;
        }
        let half = (depth.max(0.0) / length_squared).sqrt();
        self.within(closest - half, closest + half)
    }

    /// Seen along its axis, which has length 1, a cylinder is a ball.
    #[inline(always)]
    fn in_cylinder(self, fan: &Fan<S>, axis: Vec3, half_height: f32, radius: f32) -> Self {
        let (height, rise, [x, y, z]) = (fan.origin.dot(axis), fan.dot(axis), fan.way);
        let way = [x - rise * axis.x, y - rise * axis.y, z - rise * axis.z];
        let across = Fan { origin: fan.origin - axis * height, way };
        self.in_ball(&across, Vec3::ZERO, radius).in_slab(height, rise, -half_height, half_height)
    }
}

impl Placed {
    /// The share of each of `rays` that lies inside it. Other lanes hold anything. Where the parts of a compound
    /// overlap, a ray counts once.
    #[inline(always)]
    pub(crate) fn chords<S: Simd>(&self, simd: S, fan: &Fan<S>, rays: Lanes, room: &mut Vec<PartSpan>) -> f32x16<S> {
        if let RayShape::Prepared(prepared) = &self.ray_shape
            && let Inside::Parts(index, parts) = &prepared.inside
        {
            let fan = fan.in_frame(&self.axes, self.origin);
            room.clear();
            index.keys_in(&fan.bounds(rays).padded(), &mut |part| {
                let spans = spans(simd, &parts[part as usize], &fan, rays);
                let hits = lanes(rays).map(|lane| (lane, spans.enter[lane], spans.leave[lane]));
                room.extend(hits.filter(|(_, enter, leave)| enter < leave));
            });
            return f32x16::load_array(simd, covered(room));
        }
        let spans = spans(simd, self, fan, rays);
        spans.hits().select(spans.leave - spans.enter, f32x16::splat(simd, 0.0))
    }
}

/// How much of each lane the spans cover together.
fn covered(spans: &mut [PartSpan]) -> [f32; LANES] {
    spans.sort_unstable_by_key(|&(lane, enter, leave)| (lane, enter.abs().to_bits(), leave.to_bits()));
    let (mut shares, mut reached) = ([0.0; LANES], [0.0_f32; LANES]);
    for &(lane, enter, leave) in &*spans {
        shares[lane] += (leave - enter.max(reached[lane])).max(0.0);
        reached[lane] = reached[lane].max(leave);
    }
    shares
}

#[simd]
fn spans<S: Simd>(simd: S, convex: &Placed, fan: &Fan<S>, rays: Lanes) -> Spans<S> {
    let (fan, whole) = (&fan.in_frame(&convex.axes, convex.origin), Spans::whole(simd));
    match convex.ray_shape {
        RayShape::Ball { radius } => whole.in_ball(fan, Vec3::ZERO, radius),
        RayShape::Cuboid { half } => whole.in_box(fan, Bounds::around(Vec3::ZERO, half)),
        RayShape::Cylinder { half_height, radius } => whole.in_cylinder(fan, Vec3::Y, half_height, radius),
        RayShape::Capsule { end, radius } => whole
            .in_cylinder(fan, end.normalize_or(Vec3::Y), end.length(), radius)
            .union(whole.in_ball(fan, end, radius))
            .union(whole.in_ball(fan, -end, radius)),
        RayShape::HalfSpace { normal } => whole.in_slab(fan.origin.dot(normal), fan.dot(normal), -1e15, 0.0),
        RayShape::Prepared(ref prepared) => {
            let rays = rays & whole.in_box(fan, prepared.bounds.padded()).hits().to_bitmask() as Lanes;
            let (mut enter, mut leave) = ([0.0; LANES], [0.0; LANES]);
            for lane in lanes(rays) {
                (enter[lane], leave[lane]) =
                    by_parry(&*prepared.shape.0, fan.origin, fan.way_of(lane)).unwrap_or_default();
            }
            Spans { enter: f32x16::load_array(simd, enter), leave: f32x16::load_array(simd, leave) }
        }
    }
}

/// A ray leaves a convex shape where one from its far end enters.
fn by_parry(shape: &dyn Shape, from: Vec3, way: Vec3) -> Option<(f32, f32)> {
    let (direction, length) = (way.try_normalize()?, way.length());
    let time = |from, direction| Some(shape.cast_local_ray(&Ray::new(from, direction), length, true)? / length);
    Some((time(from, direction)?, 1.0 - time(from + way, -direction)?))
}
