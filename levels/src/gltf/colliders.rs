//! The triangles of a node's collider.

use std::collections::BTreeMap;

use rapier3d::glamx::DMat4;
use rapier3d::parry::transformation::try_convex_hull;

use super::file::item;
use super::moments::Moments;
use super::physics::Collider;
use super::{Importer, transform};
use crate::saved::Presence;

/// A collider that is added once all that is drawn has been.
pub(super) struct Pending {
    pub(super) collider: Collider,
    /// Its node in the file, and the same in the level.
    pub(super) owner: usize,
    pub(super) node: u32,
}

impl Importer<'_> {
    /// `placed` has every node's pose in the world.
    ///
    /// Exporters often give a mesh a collider that is a copy of it. Only the mesh is then kept, or it would be a wall
    /// twice over, and still one after a scene had chosen it as something else.
    pub(super) fn add_colliders(&mut self, placed: &[DMat4]) -> Result<(), String> {
        if self.colliders.is_empty() {
            return Ok(());
        }
        let mut walls = BTreeMap::new();
        for index in (0..self.level.nodes.len()).filter(|&index| self.level.nodes[index].presence == Presence::Always) {
            walls.extend(self.moments_of(index).map(|moments| (moments.bounds, moments)));
        }
        for Pending { collider, owner, node } in std::mem::take(&mut self.colliders) {
            let (vertices, triangles) = (self.level.vertices.len(), self.level.triangles.len());
            self.add_collider(&collider, owner, placed)?;
            let Some(moments) = Moments::of(&self.level.vertices, &self.level.triangles[triangles..]) else { continue };
            let is_own_mesh = self.moments_of(node as usize).is_some_and(|own| own.matches(&moments));
            let own = &mut self.level.nodes[node as usize];
            if is_own_mesh {
                own.presence = Presence::Always;
            }
            if is_own_mesh || walls.get(&moments.bounds).is_some_and(|wall| wall.matches(&moments)) {
                self.level.vertices.truncate(vertices);
                self.level.triangles.truncate(triangles);
            } else {
                let name = own.name.clone();
                self.level.close_node(&name, Some(node), Presence::WithHints);
            }
        }
        Ok(())
    }

    fn moments_of(&self, node: usize) -> Option<Moments> {
        let own = &self.level.nodes[node].triangles;
        Moments::of(&self.level.vertices, &self.level.triangles[own.start as usize..own.end as usize])
    }

    fn add_collider(&mut self, collider: &Collider, owner: usize, placed: &[DMat4]) -> Result<(), String> {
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
