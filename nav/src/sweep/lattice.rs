//! Points on the floor, each joined to those that can be walked to. It grows as it is needed.

use std::collections::BTreeMap;

use rapier3d::math::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::body::{RADIUS, TileId, tile_of};
use crate::mesh::NavMesh;

/// Cells between points. A doorway that is three radii wide holds a row of them at any angle.
const SPACING: f32 = 7.0;
/// For a person these cover 5,500 m².
const MOST_NODES: usize = 20_000;
const WAYS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Node {
    pub(super) point: Vec3,
    /// Whether a body fits here, or nearly.
    pub(super) has_room: bool,
    /// `None` until all the ground round it is known.
    pub(super) next: Option<SmallVec<[u32; 8]>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(f32, Vec<Node>)", into = "(f32, Vec<Node>)")]
pub(super) struct Lattice {
    /// In metres.
    pub(super) spacing: f32,
    pub(super) nodes: Vec<Node>,
    by_square: BTreeMap<[i32; 2], SmallVec<[u32; 2]>>,
}

impl Lattice {
    pub(super) fn new(mesh: &NavMesh) -> Self {
        Self { spacing: mesh.grid.cell * SPACING, ..Self::default() }
    }

    pub(super) fn next(&self, node: usize) -> impl Iterator<Item = usize> {
        self.nodes[node].next.iter().flatten().map(|&next| next as usize)
    }

    fn square(&self, point: Vec3) -> [i32; 2] {
        [point.x, point.z].map(|along| (along / self.spacing).floor().clamp(-1e8, 1e8) as i32)
    }

    /// The middle of a square is the middle of a cell, so that rounding cannot move it to another.
    fn middle(&self, [x, z]: [i32; 2], height: f32) -> Vec3 {
        let at = (Vec2::new(x as f32, z as f32) + 0.5) * self.spacing;
        Vec3::new(at.x, height, at.y)
    }

    /// The nodes in the nine squares round a point, and within `height` of it.
    pub(super) fn around(&self, point: Vec3, height: f32) -> impl Iterator<Item = usize> {
        let [x, z] = self.square(point);
        let squares =
            [[0, 0]].into_iter().chain(WAYS).filter_map(move |[dx, dz]| self.by_square.get(&[x + dx, z + dz]));
        let nodes = squares.flatten().map(|&node| node as usize);
        nodes.filter(move |&node| (self.nodes[node].point.y - point.y).abs() <= height)
    }

    /// The nearest node to a point on the mesh that no wall cuts off from it.
    pub(super) fn nearest(&self, mesh: &NavMesh, point: Vec3) -> Option<usize> {
        let open =
            self.around(point, mesh.body().height * 0.5).filter(|&it| is_open(mesh, point, self.nodes[it].point));
        open.min_by(|&a, &b| self.nodes[a].point.distance(point).total_cmp(&self.nodes[b].point.distance(point)))
    }

    /// The nodes that can be walked to from a point, in its own square and those beside it. New ones are added.
    pub(super) fn join(&mut self, mesh: &NavMesh, from: Vec3) -> SmallVec<[u32; 8]> {
        let [x, z] = self.square(from);
        let squares = [[0, 0]].into_iter().chain(WAYS).map(|[dx, dz]| [x + dx, z + dz]);
        squares.filter_map(|square| self.walk_to(mesh, from, square)).collect()
    }

    fn walk_to(&mut self, mesh: &NavMesh, from: Vec3, square: [i32; 2]) -> Option<u32> {
        let middle = self.middle(square, from.y);
        let end =
            mesh.walk(from, middle).try_fold(None, |_, ground| (ground.clearance > 0.0).then_some(Some(ground)))??;
        let (known, nodes) = (self.by_square.entry(square).or_default(), &mut self.nodes);
        let same =
            known.iter().find(|&&it| (nodes[it as usize].point.y - end.point.y).abs() < mesh.body().height * 0.5);
        Some(same.copied().unwrap_or_else(|| {
            let has_room = end.clearance >= mesh.grid.cell * (RADIUS - 1) as f32;
            nodes.push(Node { point: middle.with_y(end.point.y), has_room, next: None });
            known.push(nodes.len() as u32 - 1);
            nodes.len() as u32 - 1
        }))
    }

    /// The tiles that must be built before a node's neighbours can be found.
    pub(super) fn missing<'a>(&'a self, mesh: &'a NavMesh, node: usize) -> impl Iterator<Item = TileId> + 'a {
        let at = mesh.grid.cells(self.nodes[node].point);
        let keys = WAYS[4..].iter().map(move |&[x, z]| tile_of(at + Vec2::new(x as f32, z as f32) * SPACING));
        keys.filter(|&key| mesh.lacks(key)).map(TileId)
    }

    /// Finds a node's neighbours, unless that is done, or their ground is not built, or the lattice is full.
    pub(super) fn expand(&mut self, mesh: &NavMesh, node: usize) {
        if self.nodes[node].next.is_some()
            || self.nodes.len() >= MOST_NODES
            || self.missing(mesh, node).next().is_some()
        {
            return;
        }
        let (point, reach) = (self.nodes[node].point, self.spacing + mesh.body().radius * 3.0);
        let mut next = self.join(mesh, point);
        for (_, link) in mesh.level().links() {
            let ways = [(link.from, link.to)].into_iter().chain(link.both_ways.then_some((link.to, link.from)));
            for (_, end) in ways.filter(|(start, _)| start.distance(point) <= reach) {
                next.extend(mesh.nearest(end).into_iter().flat_map(|end| self.join(mesh, end)));
            }
        }
        next.retain(|next| *next as usize != node);
        self.nodes[node].next = Some(next);
    }
}

fn is_open(mesh: &NavMesh, from: Vec3, to: Vec3) -> bool {
    mesh.walk(from, to).all(|ground| ground.clearance > 0.0)
}

impl From<Lattice> for (f32, Vec<Node>) {
    fn from(lattice: Lattice) -> Self {
        (lattice.spacing, lattice.nodes)
    }
}

impl TryFrom<(f32, Vec<Node>)> for Lattice {
    type Error = &'static str;

    fn try_from((spacing, nodes): (f32, Vec<Node>)) -> Result<Self, Self::Error> {
        let mut lattice = Self { spacing, nodes, by_square: BTreeMap::new() };
        let count = lattice.nodes.len();
        if !(0.01..1000.0).contains(&spacing) || (0..count).any(|node| lattice.next(node).any(|next| next >= count)) {
            return Err("a search's points do not fit together");
        }
        for node in 0..count {
            lattice.by_square.entry(lattice.square(lattice.nodes[node].point)).or_default().push(node as u32);
        }
        Ok(lattice)
    }
}
