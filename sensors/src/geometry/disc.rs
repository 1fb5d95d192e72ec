//! A level disc, and whether triangles meet it.

use fearless_simd::{f32x16, prelude::*};
use rapier3d::math::{Mat3, Vec3};

use super::bounds::Bounds;
use super::fan::LANES;

/// A level disc in the frame of a shape.
pub(super) struct Disc {
    pub centre: Vec3,
    /// The world's, of which Y is its normal.
    pub axes: Mat3,
    pub radius: f32,
}

impl Disc {
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::around(self.centre, (self.axes.x_axis.abs() + self.axes.z_axis.abs()) * self.radius).padded()
    }

    /// Whether any of sixteen triangles, given by axis and corner, cuts its plane within its radius.
    #[inline(always)]
    pub(super) fn meets<S: Simd>(&self, simd: S, triangles: &[[[f32; LANES]; 3]; 3]) -> bool {
        let mut corners = [[f32x16::splat(simd, 0.0); 3]; 3];
        for (corner, own) in corners.iter_mut().enumerate() {
            for (axis, coordinates) in triangles.iter().enumerate() {
                let offsets = f32x16::load_array_ref(simd, &coordinates[corner]) - self.centre[axis];
                for (along, own) in own.iter_mut().enumerate() {
                    *own += offsets * self.axes.col(along)[axis];
                }
            }
        }
        let [a, b, c] = corners;
        let [is_a_above, is_b_above, is_c_above] = [a[1].simd_gt(0.0), b[1].simd_gt(0.0), c[1].simd_gt(0.0)];
        let (cuts_ab, cuts_ca) = (is_a_above ^ is_b_above, is_c_above ^ is_a_above);
        if !(cuts_ab | cuts_ca).any_true() {
            return false;
        }
        // The plane cuts two edges, and the line between those points is all that there is of the triangle.
        let (ab, bc, ca) = (cut(a, b), cut(b, c), cut(c, a));
        let [x, z] = [cuts_ab.select(ab[0], bc[0]), cuts_ab.select(ab[1], bc[1])];
        let [dx, dz] = [cuts_ca.select(ca[0], bc[0]) - x, cuts_ca.select(ca[1], bc[1]) - z];
        let share = (-(x * dx + z * dz) / (dx * dx + dz * dz).max(1e-30)).max(0.0).min(1.0);
        let [x, z] = [x + dx * share, z + dz * share];
        ((cuts_ab | cuts_ca) & (x * x + z * z).simd_le(self.radius * self.radius)).any_true()
    }
}

/// X and Z of the point between two at which Y is 0.
#[inline(always)]
fn cut<S: Simd>(a: [f32x16<S>; 3], b: [f32x16<S>; 3]) -> [f32x16<S>; 2] {
    let share = a[1] / (a[1] - b[1]);
    [a[0] + (b[0] - a[0]) * share, a[2] + (b[2] - a[2]) * share]
}
