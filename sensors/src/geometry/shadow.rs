//! The shadow that a solid casts from a lamp which is inside it, or on its surface.

use fearless_simd::{Level, dispatch};
use rapier3d::math::Vec3;

use super::bounds::Bounds;
use super::fan::{Fan, TOUCH};
use super::guesses::Want;
use super::shape::{Inside, Placed, RayShape};

impl Placed {
    /// When one ray first hits it: from 0 to 1, or infinity.
    pub(crate) fn first_hit(&self, from: Vec3, way: Vec3) -> f32 {
        dispatch!(Level::new(), simd => self.cast_one(simd, &Fan::single(simd, from, way), 0, Want::First))
    }

    /// Whether it stops the ray from a lamp. A convex shape that contains the lamp does not, nor does such a part of a compound.
    pub(crate) fn shades(&self, lamp: Vec3, way: Vec3) -> bool {
        let (own_lamp, own_way) = (self.axes.transpose() * (lamp - self.origin), self.axes.transpose() * way);
        if let RayShape::Prepared(prepared) = &self.ray_shape {
            match &prepared.inside {
                Inside::Parts(index, parts) => {
                    let (bounds, mut shades) = (Bounds::of_points([own_lamp, own_lamp + own_way]).padded(), false);
                    index.keys_in(&bounds, &mut |part| {
                        shades = shades || parts[part as usize].shades(own_lamp, own_way)
                    });
                    return shades;
                }
                Inside::Whole if prepared.shape.is_convex() => {}
                _ => return self.first_hit(lamp, way) <= 1.0,
            }
        }
        let is_inside = |offset: Vec3| self.ray_shape.distance(own_lamp + offset * TOUCH) == 0.0;
        if Vec3::AXES.into_iter().all(|axis| is_inside(axis) && is_inside(-axis)) {
            return false;
        }
        // A lamp on the face of a wall lights the room before it and not the one behind, however its place is rounded.
        let head_start = way.clamp_length_max(2.0 * TOUCH);
        self.first_hit(lamp + head_start, way - head_start) <= 1.0
    }
}
