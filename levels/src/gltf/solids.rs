//! Triangles for the shapes that colliders give by their dimensions.

use std::f64::consts::{FRAC_PI_2, TAU};

use rapier3d::glamx::{DVec3, Vec3};
use rapier3d::prelude::Cuboid;

/// Corners round a circle. Its sides then lie within 2% of its radius.
const SEGMENTS: u32 = 16;
/// How wide a plane without a size is made, in metres.
const ENDLESS_PLANE: f64 = 2000.0;

/// A shape that is centred on its node, and stands along Y. Radii are those of the bottom and of the top.
pub(super) enum Solid {
    Box([f64; 3]),
    /// The hull of two balls whose centres are `length` apart.
    Capsule {
        radii: [f64; 2],
        length: f64,
    },
    Cylinder {
        radii: [f64; 2],
        height: f64,
    },
    /// Its size along X and Z.
    Plane([Option<f64>; 2]),
}

impl Solid {
    pub(super) fn mesh(&self) -> (Vec<DVec3>, Vec<[u32; 3]>) {
        match *self {
            Self::Box(size) => {
                let (corners, triangles) = Cuboid::new(Vec3::splat(0.5)).to_trimesh();
                (corners.iter().map(|corner| corner.as_dvec3() * DVec3::from(size)).collect(), triangles)
            }
            Self::Plane(size) => {
                let [x, z] = size.map(|side| side.unwrap_or(ENDLESS_PLANE) / 2.0);
                let corners = [[-x, -z], [-x, z], [x, z], [x, -z]].map(|[x, z]| DVec3::new(x, 0.0, z));
                (corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]])
            }
            Self::Cylinder { radii: [bottom, top], height } => {
                let half = height / 2.0;
                revolved(&[[0.0, -half], [bottom, -half], [top, half], [0.0, half]])
            }
            Self::Capsule { radii: [bottom, top], length } => {
                // The latitude at which the side touches both balls.
                let seam = libm::asin(((bottom - top) / length.max(f64::MIN_POSITIVE)).clamp(-1.0, 1.0));
                let steps = SEGMENTS / 4;
                let arc = |radius: f64, centre: f64, from: f64, to: f64| {
                    (0..=steps).map(move |step| {
                        let (sin, cos) = libm::sincos(from + (to - from) * f64::from(step) / f64::from(steps));
                        [radius * cos, centre + radius * sin]
                    })
                };
                let half = length / 2.0;
                let mut outline: Vec<_> =
                    arc(bottom, -half, -FRAC_PI_2, seam).chain(arc(top, half, seam, FRAC_PI_2)).collect();
                outline.dedup();
                revolved(&outline)
            }
        }
    }
}

/// Turns an outline of radii and heights about Y. It runs from the bottom to the top, and has both ends on the axis.
fn revolved(outline: &[[f64; 2]]) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    let ring = |&[radius, y]: &[f64; 2]| {
        (0..SEGMENTS).map(move |segment| {
            let (sin, cos) = libm::sincos(TAU * f64::from(segment) / f64::from(SEGMENTS));
            DVec3::new(radius * sin, y, radius * cos)
        })
    };
    let (bands, mut triangles) = (outline.len() as u32 - 1, Vec::new());
    for band in 0..bands {
        for segment in 0..SEGMENTS {
            let (this, next) = (band * SEGMENTS + segment, band * SEGMENTS + (segment + 1) % SEGMENTS);
            triangles.extend((band > 0).then_some([this, next, next + SEGMENTS]));
            triangles.extend((band + 1 < bands).then_some([this, next + SEGMENTS, this + SEGMENTS]));
        }
    }
    (outline.iter().flat_map(ring).collect(), triangles)
}
