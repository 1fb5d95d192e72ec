//! A brush is what lies behind all of its planes.

use rapier3d::glamx::DVec3;

use super::Surface;
use super::syntax::Face;

/// In the map's units: a face starts this large, and one that is still so large belongs to an open brush.
const ENDLESS: f64 = 1e7;
/// Corners are rounded to this, so that brushes that touch share theirs.
const GRID: f64 = 1.0 / 1024.0;

/// Its outward normal, and a point on it.
type Plane = (DVec3, DVec3);

/// `None` if the faces do not close round anything.
///
/// As the compilers do, it passes over a face whose points lie on one line, and one that repeats an earlier plane.
pub(super) fn surface(faces: &[Face<'_>]) -> Option<Surface> {
    let mut planes: Vec<Plane> = Vec::with_capacity(faces.len());
    for &Face { points: [a, b, c], .. } in faces {
        let Some(normal) = (a - b).cross(c - b).try_normalize() else { continue };
        let is_same = |&(other, point): &Plane| other.abs_diff_eq(normal, 1e-9) && (point - b).dot(normal).abs() < GRID;
        if !planes.iter().any(is_same) {
            planes.push((normal, b));
        }
    }
    let mut surface = Surface::default();
    for (index, &(normal, point)) in planes.iter().enumerate() {
        let across = normal.any_orthonormal_vector() * ENDLESS;
        let along = normal.cross(normal.any_orthonormal_vector()) * ENDLESS;
        let whole = [across + along, along - across, -across - along, across - along].map(|way| point + way).to_vec();
        let others = planes.iter().enumerate().filter(|&(other, _)| other != index);
        let mut face: Vec<DVec3> = others.fold(whole, |face: Vec<DVec3>, (_, &plane)| behind(&face, plane));
        if face.iter().any(|corner| corner.distance(point) > ENDLESS / 2.0) {
            return None;
        }
        face.iter_mut().for_each(|corner| *corner = (*corner / GRID).round() * GRID);
        face.dedup();
        let first = surface.vertices.len() as u32;
        surface.vertices.extend(face.iter().map(|corner| corner.as_vec3()));
        surface.triangles.extend((2..face.len() as u32).map(|corner| [first, first + corner - 1, first + corner]));
    }
    (!surface.triangles.is_empty()).then_some(surface)
}

/// The part of a convex polygon that is behind a plane.
fn behind(polygon: &[DVec3], (normal, point): Plane) -> Vec<DVec3> {
    let slack = GRID / 8.0;
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [near, far] = [from, to].map(|corner| (corner - point).dot(normal));
        kept.extend((near <= slack).then_some(from));
        if near.min(far) < -slack && near.max(far) > slack {
            kept.push(from.lerp(to, near / (near - far)));
        }
    }
    kept
}
