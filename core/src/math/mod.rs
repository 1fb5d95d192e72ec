//! Sines, exponentials and rotations that give the same bits on every platform.
//!
//! The standard library and glam call the platform's own functions, whose last bit can differ. Hulldown decides with
//! these instead, and so should a brain that runs in lockstep. Angles are in radians.
//!
//! ```
//! use hulldown_core::{Vec3, math};
//!
//! let left = math::rotation_y(math::atan2(1.0, 0.0)) * Vec3::NEG_Z;
//! assert!(left.abs_diff_eq(Vec3::NEG_X, 1e-6));
//! ```

mod flat;

pub use self::flat::{direction_xz, distance_xz, facing_rotation, flat, share_along, turned, yaw_between};

use glam::{Quat, Vec3};

/// `f32` or `f64`.
#[doc(hidden)]
pub trait Real: sealed::Libm {}

impl Real for f32 {}
impl Real for f64 {}

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $libm:ident;)*) => {
        mod sealed {
            pub trait Libm: Copy {
                $(fn $name($($argument: Self),+) -> Self;)*
            }

            impl Libm for f32 {
                $(#[inline] fn $name($($argument: Self),+) -> Self { libm::Libm::<Self>::$libm($($argument),+) })*
            }

            impl Libm for f64 {
                $(#[inline] fn $name($($argument: Self),+) -> Self { libm::Libm::<Self>::$libm($($argument),+) })*
            }
        }

        $(
            $(#[$doc])*
            #[inline]
            pub fn $name<T: Real>($($argument: T),+) -> T {
                T::$name($($argument),+)
            }
        )*
    };
}

functions! {
    /// The sine.
    sin(angle) = sin;
    /// The cosine.
    cos(angle) = cos;
    /// The tangent.
    tan(angle) = tan;
    /// The angle that has this sine.
    asin(sine) = asin;
    /// The angle that has this cosine.
    acos(cosine) = acos;
    /// The angle of the point (`x`, `y`), from −π to π.
    atan2(y, x) = atan2;
    /// e to a power.
    exp(power) = exp;
    /// The natural logarithm.
    ln(value) = log;
    /// `base` to a power.
    powf(base, power) = pow;
    /// The length of (`x`, `y`).
    hypot(x, y) = hypot;
}

/// The sine and the cosine.
#[inline]
pub fn sin_cos<T: Real>(angle: T) -> (T, T) {
    (sin(angle), cos(angle))
}

/// The angle between two directions of any length, from 0 to π.
#[inline]
pub fn angle_between(a: Vec3, b: Vec3) -> f32 {
    atan2(a.cross(b).length(), a.dot(b))
}

/// A turn about a unit axis, anticlockwise as seen from its tip.
#[inline]
pub fn rotation_about(axis: Vec3, angle: f32) -> Quat {
    let (sin, cos) = sin_cos(angle * 0.5);
    Quat::from_vec4((axis * sin).extend(cos))
}

/// A turn about X, which lifts a body's nose.
#[inline]
pub fn rotation_x(angle: f32) -> Quat {
    rotation_about(Vec3::X, angle)
}

/// A turn about Y, to a body's left.
#[inline]
pub fn rotation_y(angle: f32) -> Quat {
    rotation_about(Vec3::Y, angle)
}

/// A turn about Z.
#[inline]
pub fn rotation_z(angle: f32) -> Quat {
    rotation_about(Vec3::Z, angle)
}

/// The least turn that takes one unit direction to another.
pub fn rotation_between(from: Vec3, to: Vec3) -> Quat {
    let axis = from.cross(to).try_normalize().unwrap_or_else(|| from.any_orthonormal_vector());
    rotation_about(axis, angle_between(from, to))
}
