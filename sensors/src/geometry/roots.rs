//! Lengths for the code that runs for every agent or pair.
//!
//! With rapier's `enhanced-determinism`, glam calls libm for each square root. The processor's own instruction gives the
//! same bits on every platform, without a call.

use rapier3d::math::{Rotation, Vec3};

#[inline(always)]
pub(crate) fn length(way: Vec3) -> f32 {
    way.length_squared().sqrt()
}

/// The same rotation with a length of 1.
#[inline(always)]
pub(crate) fn normalized(rotation: Rotation) -> Rotation {
    let [x, y, z, w] = rotation.to_array();
    let length = ((x * x + z * z) + (y * y + w * w)).sqrt();
    Rotation::from_array([x / length, y / length, z / length, w / length])
}
