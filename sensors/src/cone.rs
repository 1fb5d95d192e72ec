//! A sight's settings, worked out for testing many points.

use fearless_simd::{Level, dispatch, f32x16, mask32x16, prelude::*};
use hulldown_core::math;
use rapier3d::math::{Mat3, Vec3};

use crate::geometry::{Bounds, FAR, Fan, LANES, length};
use crate::settings::Sight;

/// The share by which a limit may be passed, so that what is exactly on it counts however the scene is turned.
const ROUNDING: f32 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfAngle {
    sin: f32,
    cos: f32,
}

impl HalfAngle {
    pub(crate) fn of(full_degrees: f32) -> Self {
        let (sin, cos) = math::sin_cos(f64::from(full_degrees / 2.0).to_radians());
        Self { sin: sin as f32, cos: cos as f32 }
    }

    /// Whether a way is no further than this from an axis of length 1.
    pub(crate) fn holds(self, axis: Vec3, way: Vec3) -> bool {
        let (along, across, slack) = (way.dot(axis), way.cross(axis).length(), way.length() * ROUNDING);
        along * self.sin - across * self.cos + slack >= 0.0 && (self.cos <= 0.0 || along + slack >= 0.0)
    }

    /// Whether the angle of a point, so far along an axis and so far from it, is no greater.
    #[inline(always)]
    fn admits<S: Simd>(self, along: f32x16<S>, across: f32x16<S>, slack: f32x16<S>) -> mask32x16<S> {
        // The sine of the difference, which unlike a comparison of cosines stays exact for a narrow cone.
        let within = (along * self.sin - across * self.cos + slack).simd_ge(0.0);
        if self.cos > 0.0 { within & (along + slack).simd_ge(0.0) } else { within }
    }
}

/// The limits of a [`Sight`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub range: f32,
    /// At least `range`.
    pub lose_range: f32,
    pub near: f32,
    /// The cosine of half the narrowest round cone that holds this one.
    pub enclosing_cos: f32,
    pub line_of_sight: bool,
    /// The greatest range of the further cones of the same eye. Below 0 if it has none.
    pub zone_range: f32,
    fov: HalfAngle,
    vertical_fov: Option<HalfAngle>,
}

impl Cone {
    /// It holds nobody.
    pub(crate) const BLIND: Self = Self {
        range: -1.0,
        lose_range: -1.0,
        near: 0.0,
        enclosing_cos: 1.0,
        line_of_sight: false,
        zone_range: -1.0,
        fov: HalfAngle { sin: 0.0, cos: 1.0 },
        vertical_fov: None,
    };

    pub(crate) fn new(sight: &Sight) -> Self {
        let inclusive = |range: f32| range.min(FAR) * (1.0 + ROUNDING) + ROUNDING;
        let fov = HalfAngle::of(sight.fov_degrees);
        let vertical_fov = sight.vertical_fov_degrees.map(|degrees| HalfAngle::of(degrees.min(180.0)));
        Self {
            range: inclusive(sight.range),
            lose_range: inclusive(sight.lose_range.unwrap_or_default().max(sight.range)),
            near: sight.near,
            enclosing_cos: vertical_fov.map_or(fov.cos, |vertical| fov.cos.min(fov.cos * vertical.cos)),
            line_of_sight: sight.line_of_sight,
            zone_range: -1.0,
            fov,
            vertical_fov,
        }
    }

    pub(crate) fn without_range(mut self) -> Self {
        (self.range, self.lose_range) = (f32::INFINITY, f32::INFINITY);
        self
    }

    /// A round cone without zones that holds this one and `zones`, with their ranges multiplied by `factor`, after they have
    /// been turned any way by up to `turn` radians. It serves to find candidates, and decides nothing.
    pub(crate) fn enclosing(mut self, zones: &[(Self, f32)], factor: f32, turn: f32) -> Self {
        let cos = zones.iter().map(|(zone, _)| zone.enclosing_cos).fold(self.enclosing_cos, f32::min);
        self.enclosing_cos =
            if turn > 0.0 { math::cos((math::acos(cos) + turn + 1e-3).min(std::f32::consts::PI)) } else { cos };
        let scaled = |range: f32| (range * factor * (1.0 + 10.0 * ROUNDING)).min(2.0 * FAR);
        self.lose_range = scaled(self.lose_range.max(self.zone_range));
        self.range = self.lose_range;
        self.near = scaled(self.near);
        self.zone_range = -1.0;
        self
    }

    /// A box round everything that is in range and in the cone, or near.
    #[inline]
    pub(crate) fn bounds(&self, eye: Vec3, forward: Vec3) -> Bounds {
        dispatch!(Level::new(), simd => {
            let mut forwards = [0.0; LANES];
            forward.write_to_slice(&mut forwards);
            let limits = [self.enclosing_cos, self.lose_range, self.near].map(|it| f32x16::splat(simd, it));
            let [back, ahead] = cone_reaches(f32x16::load_array(simd, forwards), limits);
            Bounds { min: eye - Vec3::from_slice(&back.to_array()), max: eye + Vec3::from_slice(&ahead.to_array()) }
        })
    }

    #[inline(always)]
    pub(crate) fn rough(&self, forward: Vec3) -> RoughCone {
        RoughCone { forward, cos: self.enclosing_cos, range: self.lose_range, near: self.near }
    }

    /// Whether any of a sphere may be in view. It errs only on the side of yes.
    #[inline]
    pub(crate) fn may_hold(&self, forward: Vec3, way: Vec3, radius: f32) -> bool {
        let (distance, radius, cos) = (length(way), radius + 1e-3, self.enclosing_cos);
        let gap = distance * 0.9999 - radius;
        gap <= self.range
            && (gap < self.near || way.dot(forward) + radius * (1.0 + cos.abs()) >= distance * (cos - 1e-4))
    }

    /// Which rays lie in the cone of an eye with these axes.
    #[inline(always)]
    pub(crate) fn admits<S: Simd>(&self, axes: &Mat3, fan: &Fan<S>, lengths: f32x16<S>) -> mask32x16<S> {
        let (right, up, ahead) = (fan.dot(axes.x_axis), fan.dot(axes.y_axis), fan.dot(-axes.z_axis));
        let slack = lengths * ROUNDING;
        match self.vertical_fov {
            None => self.fov.admits(ahead, (right * right + up * up).sqrt(), slack),
            Some(vertical) => {
                let level = (right * right + ahead * ahead).sqrt();
                self.fov.admits(ahead, right.abs(), slack) & vertical.admits(level, up.abs(), slack)
            }
        }
    }
}

/// A round cone that holds a [`Cone`]. It serves to find candidates, and decides nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoughCone {
    pub forward: Vec3,
    pub cos: f32,
    pub range: f32,
    pub near: f32,
}

impl RoughCone {
    /// Whether whoever is a candidate for another cone of the same eye is one for this.
    #[inline(always)]
    pub(crate) fn holds(&self, other: &Self) -> bool {
        self.forward == other.forward && self.cos <= other.cos && self.range >= other.range && self.near >= other.near
    }
}

/// How far round cones reach against an axis and along it, given the share of their forward that lies along it.
#[inline(always)]
pub(crate) fn cone_reaches<S: Simd>(forward: f32x16<S>, [cos, range, near]: [f32x16<S>; 3]) -> [f32x16<S>; 2] {
    let (across, one) = (((forward * forward - 1.0) * (cos * cos - 1.0)).max(0.0).sqrt(), f32x16::splat(cos.simd, 1.0));
    let mut reaches = [-forward, forward];
    for reach in &mut reaches {
        // The cosine of the angle from the axis to the cone's rim, or 1 if the axis is in it. The root is imprecise.
        let share = reach.simd_ge(cos).select(one, *reach * cos + across) + 0.002;
        *reach = (share * range).max(near.min(range));
    }
    reaches
}

/// `f32::max` without its care for NaN.
#[inline(always)]
pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The angle between an eye's forward and a way in its frame.
pub(crate) fn degrees_off_forward(way: Vec3) -> f32 {
    // Adding zero turns −0 into 0, so that no way at all has no angle.
    math::atan2(way.truncate().length(), -way.z + 0.0).to_degrees()
}

/// By how much a way in the eye's frame misses the cone, for explanations. Not above 0 inside.
pub(crate) fn degrees_outside(sight: &Sight, way: Vec3) -> f32 {
    let Some(vertical) = sight.vertical_fov_degrees else { return degrees_off_forward(way) - sight.fov_degrees / 2.0 };
    let elevation = math::atan2(way.y.abs(), way.with_y(0.0).length()).to_degrees();
    (degrees_off_forward(way.with_y(0.0)) - sight.fov_degrees / 2.0).max(elevation - vertical / 2.0)
}
