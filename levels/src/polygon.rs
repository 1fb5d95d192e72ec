//! Cutting polygons into triangles without filling in the concave ones.

use std::collections::VecDeque;

use rapier3d::glamx::{DVec2, DVec3, Vec3};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation, mitigate_underflow};

/// Adds n − 2 triangles for a polygon of n corners, wound as the polygon is.
pub(super) fn triangulate(corners: &[u32], vertices: &[Vec3], triangles: &mut Vec<[u32; 3]>) {
    let Some(wanted) = corners.len().checked_sub(2) else { return };
    let first = triangles.len();
    if wanted > 1
        && let Some(pieces) = cut_concave(&flatten(corners, vertices))
    {
        triangles.extend(pieces.into_iter().map(|piece| piece.map(|corner| corners[corner])));
        // A corner that comes twice gives no triangle. Empty triangles keep the count what other tools report.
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
///
/// Ear clipping would take the fourth power of the corners on an outline that crosses itself.
fn cut_concave(outline: &[DVec2]) -> Option<Vec<[usize; 3]>> {
    let turn = |[a, b, c]: [usize; 3]| (outline[b] - outline[a]).perp_dot(outline[c] - outline[a]);
    if (2..outline.len()).all(|corner| turn([0, corner - 1, corner]) >= 0.0) {
        return None;
    }
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let insert = |point: &DVec2| mesh.insert(mitigate_underflow(Point2::new(point.x, point.y))).ok();
    let points: Vec<_> = outline.iter().map(insert).collect::<Option<_>>()?;
    let mut corner_of = vec![0; mesh.num_vertices()];
    points.iter().enumerate().for_each(|(corner, point)| corner_of[point.index()] = corner);

    // An edge that crosses an earlier one is left out.
    let ends = points.iter().zip(points.iter().cycle().skip(1)).filter(|(from, to)| from != to);
    let edges: Vec<_> = ends.flat_map(|(&from, &to)| mesh.try_add_constraint(from, to)).collect();

    // The inside lies to the left of each edge. Both sides spread together, so that they meet at a gap.
    let edges = edges.iter().map(|&edge| mesh.directed_edge(edge));
    let mut waiting: VecDeque<_> =
        edges.clone().map(|edge| (edge, true)).chain(edges.map(|edge| (edge.rev(), false))).collect();
    let (mut is_known, mut pieces) = (vec![false; mesh.num_all_faces()], Vec::new());
    while let Some((edge, is_inside)) = waiting.pop_front() {
        let Some(face) = edge.face().as_inner() else { continue };
        if !std::mem::replace(&mut is_known[face.index()], true) {
            pieces.extend(is_inside.then(|| face.vertices().map(|point| corner_of[point.index()])));
            waiting.extend(face.adjacent_edges().map(|edge| (edge.rev(), is_inside)));
        }
    }
    Some(pieces).filter(|pieces| !pieces.is_empty())
}
