//! A mesh as triangles to draw.

use rapier3d::math::Vec2;
use rapier3d::prelude::{SharedShape, Vec3};

use super::navmesh::NavMesh;
use super::network::{Place, Poly};
use super::patch::SLOTS;
use crate::body::RADIUS;

/// How far the triangles float, and how far they may stray from the ground, in radii.
const LIFT: f32 = 0.1;

impl NavMesh {
    /// The mesh as patches of triangles that lie just above the ground. A patch in which nothing changes stays the very
    /// same shape, so a renderer can keep it.
    pub fn shapes(&self) -> impl Iterator<Item = &SharedShape> {
        let patches = self.network.patches.iter().enumerate();
        patches.filter_map(|(index, patch)| patch.shape.get_or_init(|| self.patch(index)).as_ref())
    }

    fn patch(&self, patch: usize) -> Option<SharedShape> {
        let mut vertices = Vec::new();
        for (own, slot) in self.network.patches[patch].tiles.slots.iter().zip((patch * SLOTS) as u32..) {
            let Some(own) = own else { continue };
            for index in 0..own.tile().polygons.len() as u32 {
                let ring = own.tile().ring(index);
                for pair in ring[1..].windows(2) {
                    let corners = [ring[0], pair[1], pair[0]].map(|corner| own.origin + corner.at);
                    self.follow_ground(Poly { slot, index }, corners, &mut vertices);
                }
            }
        }
        let indices = (0..vertices.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
        SharedShape::trimesh(vertices, indices).ok()
    }

    /// Halves a triangle until it lies close to the ground.
    fn follow_ground(&self, poly: Poly, corners: [Vec2; 3], out: &mut Vec<Vec3>) {
        let (height, lift) = (|at| self.height(Place { poly, at }), self.grid.body.radius * LIFT);
        let sides = [0, 1, 2].map(|i| [corners[i], corners[(i + 1) % 3], corners[(i + 2) % 3]]);
        let strays = |[a, b, _]: &[Vec2; 3]| (height(a.midpoint(*b)) - height(*a).midpoint(height(*b))).abs() > lift;
        let bulges =
            (height(corners.iter().sum::<Vec2>() / 3.0) - corners.map(height).iter().sum::<f32>() / 3.0).abs() > lift;
        let longest = sides.into_iter().max_by(|p, q| p[0].distance(p[1]).total_cmp(&q[0].distance(q[1])));
        match longest.filter(|[a, b, _]| a.distance(*b) > RADIUS as f32 && (bulges || sides.iter().any(strays))) {
            Some([a, b, c]) => [[a, a.midpoint(b), c], [a.midpoint(b), b, c]]
                .into_iter()
                .for_each(|half| self.follow_ground(poly, half, out)),
            None => out.extend(corners.map(|at| self.grid.point(at, height(at) + lift))),
        }
    }
}
