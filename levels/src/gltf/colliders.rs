//! The triangles of a node's collider.

use rapier3d::glamx::DMat4;
use rapier3d::parry::transformation::try_convex_hull;

use super::file::item;
use super::physics::Collider;
use super::{Importer, transform};

impl Importer<'_> {
    /// `placed` has every node's pose in the world.
    pub(super) fn add_collider(&mut self, collider: &Collider, owner: usize, placed: &[DMat4]) -> Result<(), String> {
        let pose = placed[owner];
        let before = (self.level.vertices.len(), self.level.triangles.len());
        let is_convex = match *collider {
            Collider::Solid(ref solid) => {
                let (vertices, mut triangles) = solid.mesh();
                if pose.determinant() < 0.0 {
                    triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
                }
                let vertices: Vec<_> = vertices.iter().map(|&vertex| pose.transform_point3(vertex).as_vec3()).collect();
                return self.level.add_mesh(&vertices, &triangles);
            }
            Collider::Mesh { mesh, is_convex } => {
                self.joints = None;
                self.weights = None;
                self.add_mesh(mesh, pose)?;
                is_convex
            }
            Collider::Node { node, is_convex } => {
                self.add_meshes_of(node, owner, placed)?;
                is_convex
            }
        };
        // Points that have no hull lie on a line, and block nothing either way.
        if is_convex && let Ok((vertices, triangles)) = try_convex_hull(&self.level.vertices[before.0..]) {
            self.level.vertices.truncate(before.0);
            self.level.triangles.truncate(before.1);
            self.level.add_mesh(&vertices, &triangles)?;
        }
        Ok(())
    }

    /// Adds the meshes of `source` and its children. Unless they are under `owner` already, they are brought to it.
    fn add_meshes_of(&mut self, source: usize, owner: usize, placed: &[DMat4]) -> Result<(), String> {
        let nodes = &self.accessors.document.nodes;
        item(nodes, source, "node")?;
        let (mut pose, mut below) = (placed[owner], vec![owner]);
        while let Some(index) = below.pop() {
            self.count_work(1)?;
            if index == source {
                pose = placed[source];
                break;
            }
            below.extend(&item(nodes, index, "node")?.children);
        }
        let mut waiting = vec![(source, pose)];
        while let Some((index, pose)) = waiting.pop() {
            let node = item(nodes, index, "node")?;
            self.count_work(1 + node.children.len())?;
            self.add_node(node, pose, placed)?;
            for &child in &node.children {
                waiting.push((child, pose * transform(item(nodes, child, "node")?)));
            }
        }
        Ok(())
    }
}
