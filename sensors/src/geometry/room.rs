//! Whether a shape leaves room round a point, on its level.

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;
use rapier3d::math::Vec3;

use super::disc::Disc;
use super::fan::{Fan, LANES, Lanes};
use super::guesses::Want;
use super::shape::{Inside, Placed, RayShape};

/// The cosines of sixteen even turns.
const RING: [f32; LANES] = {
    let [a, b, c] = [0.923_879_5, std::f32::consts::FRAC_1_SQRT_2, 0.382_683_43];
    [1.0, a, b, c, 0.0, -c, -b, -a, -1.0, -a, -b, -c, 0.0, c, b, a]
};

impl Placed {
    /// It is exact for a mesh. Any other shape is felt for with a ring of rays, between which a thin post can stand.
    #[simd]
    pub(crate) fn meets_disc<S: Simd>(&self, simd: S, centre: Vec3, radius: f32) -> bool {
        if let RayShape::Prepared(prepared) = &self.ray_shape {
            let axes = self.axes.transpose();
            let disc = Disc { centre: axes * (centre - self.origin), axes, radius };
            match (&prepared.inside, prepared.shape.as_heightfield()) {
                (Inside::Mesh(mesh), _) => return mesh.meets_disc(simd, &disc),
                (Inside::Tiles(index, tiles), Some(field)) => {
                    let mut meets = false;
                    index.keys_in(&disc.bounds(), &mut |tile| {
                        meets |= tiles[tile as usize].mesh(field).meets_disc(simd, &disc)
                    });
                    return meets;
                }
                _ => {}
            }
        }
        let (cos, sin) = (f32x16::load_array(simd, RING), f32x16::from_fn(simd, |lane| RING[(lane + 12) % LANES]));
        let fan = Fan { origin: centre, way: [cos * radius, f32x16::splat(simd, 0.0), sin * radius] };
        self.cast(simd, &fan, Lanes::from(u16::MAX), Want::Any(None)).simd_le(1.0).any_true()
    }
}
