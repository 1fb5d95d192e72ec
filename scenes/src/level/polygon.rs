//! Cutting polygons into triangles without filling in the concave ones.

use hulldown::rapier3d::glamx::{DVec2, DVec3, Vec3};

/// Adds n − 2 triangles for a polygon of n corners, wound as the polygon is.
pub(super) fn triangulate(corners: &[u32], vertices: &[Vec3], triangles: &mut Vec<[u32; 3]>) {
    let Some(wanted) = corners.len().checked_sub(2) else { return };
    let first = triangles.len();
    if wanted > 1
        && let Some(ears) = clip_ears(&flatten(corners, vertices))
    {
        triangles.extend(ears.into_iter().map(|ear| ear.map(|corner| corners[corner])));
        // Corners on a straight edge give no ear. Empty triangles keep the count what other tools report.
        triangles.resize(first + wanted, [corners[0]; 3]);
    } else {
        triangles.extend(corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]));
    }
}

/// The polygon in its own plane, counter-clockwise.
fn flatten(corners: &[u32], vertices: &[Vec3]) -> Vec<DVec2> {
    let origin = vertices[corners[0] as usize].as_dvec3();
    let points: Vec<DVec3> = corners.iter().map(|&corner| vertices[corner as usize].as_dvec3() - origin).collect();
    let normal: DVec3 = points.windows(2).map(|edge| edge[0].cross(edge[1])).sum();
    let normal = normal.try_normalize().unwrap_or(DVec3::Y);
    let across = normal.any_orthonormal_vector();
    points.iter().map(|point| DVec2::new(point.dot(across), point.dot(normal.cross(across)))).collect()
}

/// `None` where a fan from the first corner is right, or nothing better can be found.
fn clip_ears(outline: &[DVec2]) -> Option<Vec<[usize; 3]>> {
    let turn = |[a, b, c]: [usize; 3]| (outline[b] - outline[a]).perp_dot(outline[c] - outline[a]);
    if (2..outline.len()).all(|corner| turn([0, corner - 1, corner]) >= 0.0) {
        return None;
    }
    let numbers: Vec<f64> = outline.iter().flat_map(DVec2::to_array).collect();
    let indices = earcutr::earcut(&numbers, &[], 2).ok().filter(|indices| !indices.is_empty())?;
    let ears = indices.as_chunks::<3>().0.iter();
    Some(ears.map(|&[a, b, c]| if turn([a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] }).collect())
}
