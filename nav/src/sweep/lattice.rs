//! Points on the floor, each joined to those that can be walked to. It grows as it is needed.
//!
//! The map is divided into squares, and squares into blocks. At first each square has its own point. Once there are many
//! points, the blocks that are entered from then on have larger cells of several squares. Doorways are still found square by
//! square, so a coarse cell loses no way.

use rapier3d::math::{Vec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;

use crate::body::{RADIUS, TileId, TileRange};
use crate::mesh::{Ground, NavMesh};

/// Cells of the mesh between points. A doorway that is three radii wide holds a row of them at any angle.
const SPACING: f32 = 7.0;
/// Squares along the side of a block.
const BLOCK: i32 = 16;
/// From each of these numbers of nodes on, new blocks have cells of twice the side.
const COARSER_FROM: [usize; 4] = [20_000, 23_000, 25_000, 27_000];
/// To a square itself, and to those round it.
const WAYS: [[i32; 2]; 9] = [[0, 0], [1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

type Square = [i32; 2];
type Nodes = SmallVec<[u32; 12]>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) point: Vec3,
    /// Whether a body fits here, or nearly.
    pub(super) has_room: bool,
    /// Whether all the ground round it is known. Until then it has no neighbours.
    pub(super) is_expanded: bool,
    /// How often the side of its cell has been doubled.
    coarseness: u8,
    /// Where its neighbours start and end in the lattice's list.
    next: [u32; 2],
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "Node")]
struct SavedNode {
    point: Vec3,
    has_room: bool,
    next: Option<Nodes>,
    #[serde(default)]
    coarseness: u8,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "(f32, Vec<SavedNode>)")]
pub(super) struct Lattice {
    /// The side of a square, in metres.
    pub(super) spacing: f32,
    pub(super) nodes: Vec<Node>,
    /// Those of all nodes are in one list, so that a flood reads little memory.
    neighbours: Vec<u32>,
    /// All nodes before this one are expanded.
    first_unexpanded: usize,
    /// By the first square of each cell.
    by_cell: FxHashMap<Square, SmallVec<[u32; 2]>>,
    /// Of each block that has a node.
    coarseness: FxHashMap<Square, u8>,
}

/// The squares that one node stands for, on its storey.
#[derive(Clone, Copy, PartialEq)]
struct Cell {
    first: Square,
    coarseness: u8,
}

impl Node {
    /// The squares along the side of its cell.
    #[inline]
    pub(super) fn side(&self) -> u32 {
        1 << self.coarseness
    }
}

impl Cell {
    fn side(self) -> i32 {
        1 << self.coarseness
    }

    fn middle(self) -> Square {
        self.first.map(|along| along + self.side() / 2)
    }

    fn holds(self, square: Square) -> bool {
        (0..2).all(|axis| (0..self.side()).contains(&(square[axis] - self.first[axis])))
    }

    /// The squares that touch it.
    fn border(self) -> impl Iterator<Item = Square> {
        let ([x, z], side) = (self.first, self.side());
        (0..=side)
            .flat_map(move |it| [[x + it, z - 1], [x + side, z + it], [x + it - 1, z + side], [x - 1, z + it - 1]])
    }
}

impl Lattice {
    pub(super) fn new(mesh: &NavMesh) -> Self {
        Self { spacing: mesh.grid.cell * SPACING, ..Self::default() }
    }

    #[inline]
    pub(super) fn next(&self, node: usize) -> impl Iterator<Item = usize> {
        let [start, end] = self.nodes[node].next;
        self.neighbours[start as usize..end as usize].iter().map(|&next| next as usize)
    }

    fn set_next(&mut self, node: usize, next: &[u32]) {
        let start = self.neighbours.len() as u32;
        self.neighbours.extend(next);
        self.nodes[node].next = [start, self.neighbours.len() as u32];
        self.nodes[node].is_expanded = true;
        while self.nodes.get(self.first_unexpanded).is_some_and(|node| node.is_expanded) {
            self.first_unexpanded += 1;
        }
    }

    /// The nodes whose neighbours have yet to be found.
    pub(super) fn unexpanded(&self) -> impl Iterator<Item = usize> {
        (self.first_unexpanded..self.nodes.len()).filter(|&node| !self.nodes[node].is_expanded)
    }

    fn square(&self, point: Vec3) -> Square {
        [point.x, point.z].map(|along| (along / self.spacing).floor().clamp(-1e8, 1e8) as i32)
    }

    fn cell(&self, [x, z]: Square) -> Cell {
        let for_new_block = || COARSER_FROM.iter().filter(|&&count| self.nodes.len() >= count).count() as u8;
        let coarseness = self.coarseness.get(&block_of([x, z])).copied().unwrap_or_else(for_new_block);
        Cell { first: [x >> coarseness << coarseness, z >> coarseness << coarseness], coarseness }
    }

    /// The middle of a square is the middle of a cell of the mesh, so that rounding cannot move it to another.
    fn middle(&self, [x, z]: Square, height: f32) -> Vec3 {
        let at = (Vec2::new(x as f32, z as f32) + 0.5) * self.spacing;
        Vec3::new(at.x, height, at.y)
    }

    fn nodes_in(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.by_cell.get(&cell.first).into_iter().flatten().map(|&node| node as usize)
    }

    /// The nodes of the nine squares round a point that are within `height` of it, or on coarse cells within a slope.
    pub(super) fn around(&self, point: Vec3, height: f32) -> impl Iterator<Item = usize> {
        let nodes = with_neighbours(self.square(point)).flat_map(|square| self.nodes_in(self.cell(square)));
        nodes.filter(move |&node| {
            let node = &self.nodes[node];
            (node.point.y - point.y).abs() <= height + (node.side() - 1) as f32 * self.spacing
        })
    }

    /// The nearest node to a point on the mesh that no wall cuts off from it.
    pub(super) fn nearest(&self, mesh: &NavMesh, point: Vec3) -> Option<usize> {
        let distance = |node: usize| self.nodes[node].point.distance_squared(point);
        let mut near: SmallVec<[usize; 16]> = self.around(point, mesh.body().height * 0.5).collect();
        near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        near.into_iter().find(|&node| leads_to(mesh, point, self.nodes[node].point))
    }

    /// The nodes that can be walked to from a point, in its own square and those beside it. New ones are added.
    pub(super) fn join(&mut self, mesh: &NavMesh, from: Vec3) -> Nodes {
        with_neighbours(self.square(from)).filter_map(|square| self.walk_to(mesh, from, square)).collect()
    }

    fn walk_to(&mut self, mesh: &NavMesh, from: Vec3, square: Square) -> Option<u32> {
        let end = mesh.walk_end(from, self.middle(square, from.y))?;
        Some(self.node_for(mesh, square, &end))
    }

    /// The node that stands for the floor in the middle of a square. It is added if there is none.
    fn node_for(&mut self, mesh: &NavMesh, square: Square, floor: &Ground<'_>) -> u32 {
        let (cell, mut point) = (self.cell(square), self.middle(square, floor.point.y));
        let stands_for = |&node: &usize| match cell.coarseness {
            0 => (self.nodes[node].point.y - point.y).abs() < mesh.body().height * 0.5,
            _ => leads_to(mesh, point, self.nodes[node].point),
        };
        if let Some(node) = self.nodes_in(cell).find(stands_for) {
            return node as u32;
        }
        let is_roomy = |ground: &Ground<'_>| ground.clearance >= mesh.grid.cell * (RADIUS - 1) as f32;
        if cell.coarseness > 0 {
            let middle = self.middle(cell.middle(), point.y);
            let further_in = [middle, self.middle(self.square(middle.midpoint(point)), point.y)];
            let roomy = further_in.into_iter().find_map(|place| mesh.walk_end(point, place).filter(is_roomy));
            point = roomy.map_or(point, |ground| ground.point);
        }
        let has_room = cell.coarseness > 0 || is_roomy(floor);
        self.add(point, has_room, cell.coarseness)
    }

    fn add(&mut self, point: Vec3, has_room: bool, coarseness: u8) -> u32 {
        let (node, square) = (self.nodes.len() as u32, self.square(point));
        self.nodes.push(Node { point, has_room, is_expanded: false, coarseness, next: [0; 2] });
        self.coarseness.entry(block_of(square)).or_insert(coarseness);
        self.by_cell.entry(self.cell(square).first).or_default().push(node);
        node
    }

    /// The tiles that must be built before a node's neighbours can be found.
    pub(super) fn missing<'a>(&'a self, mesh: &'a NavMesh, node: usize) -> impl Iterator<Item = TileId> + 'a {
        let node = &self.nodes[node];
        let tiles = TileRange::around(mesh.grid.cells(node.point), node.side() as f32 * SPACING);
        tiles.keys().filter(|&key| mesh.lacks(key)).map(TileId)
    }

    /// Whether a node's neighbours have yet to be found, and the ground for that is built.
    #[inline]
    pub(super) fn can_expand(&self, mesh: &NavMesh, node: usize) -> bool {
        !self.nodes[node].is_expanded && self.missing(mesh, node).next().is_none()
    }

    /// Finds a node's neighbours. It gives the work that this took, in walks from one square to the next.
    pub(super) fn expand(&mut self, mesh: &NavMesh, node: usize) -> usize {
        let point = self.nodes[node].point;
        let cell = self.cell(self.square(point));
        let (mut next, mut work) = match cell.coarseness {
            0 => (self.join(mesh, point), WAYS.len() - 1),
            _ => self.leave_straight(mesh, point, cell).unwrap_or_else(|| self.leave_by_any_way(mesh, point, cell)),
        };
        let reach = self.spacing * (2 * cell.side() - 1) as f32 + mesh.body().radius * 3.0;
        for (_, link) in mesh.level().links() {
            let ways = [(link.from, link.to)].into_iter().chain(link.both_ways.then_some((link.to, link.from)));
            for (_, end) in ways.filter(|(start, _)| start.distance_squared(point) <= reach * reach) {
                next.extend(mesh.nearest(end).into_iter().flat_map(|end| self.join(mesh, end)));
                work += WAYS.len() - 1;
            }
        }
        next.sort_unstable();
        next.dedup();
        next.retain(|next| *next as usize != node);
        self.set_next(node, &next);
        work + mesh.level.features.links.len() / 16
    }

    /// The neighbours of a coarse node and the work, if the ground is open from there to the middle of each cell round it.
    fn leave_straight(&mut self, mesh: &NavMesh, from: Vec3, cell: Cell) -> Option<(Nodes, usize)> {
        let mut middles: Vec<_> = cell.border().map(|square| self.cell(square).middle()).collect();
        middles.sort_unstable();
        middles.dedup();
        let end = |&square: &Square| Some((square, mesh.walk_end(from, self.middle(square, from.y))?));
        let ends: Vec<_> = middles.iter().map(end).collect::<Option<_>>()?;
        let next = ends.iter().map(|(square, floor)| self.node_for(mesh, *square, floor)).collect();
        Some((next, ends.len() * cell.side() as usize))
    }

    /// The same among walls, by a flood over the cell's squares.
    fn leave_by_any_way(&mut self, mesh: &NavMesh, from: Vec3, cell: Cell) -> (Nodes, usize) {
        let storey = |point: Vec3| (point.y / (mesh.body().height * 0.5)).floor() as i32;
        let (mut next, mut work) = (Nodes::new(), 0);
        let mut open = vec![(self.square(from), from)];
        let mut reached = FxHashSet::from_iter([(self.square(from), storey(from))]);
        while let Some((square, from)) = open.pop() {
            for square in with_neighbours(square) {
                if reached.contains(&(square, storey(from))) {
                    continue;
                }
                work += 2;
                let floor = mesh.walk_end(from, self.middle(square, from.y));
                match floor.filter(|floor| reached.insert((square, storey(floor.point)))) {
                    Some(floor) if cell.holds(square) => open.push((square, floor.point)),
                    Some(floor) => {
                        next.push(self.node_for(mesh, square, &floor));
                        work += cell.side() as usize;
                    }
                    None => {}
                }
            }
        }
        (next, work)
    }
}

fn block_of([x, z]: Square) -> Square {
    [x.div_euclid(BLOCK), z.div_euclid(BLOCK)]
}

fn with_neighbours([x, z]: Square) -> impl Iterator<Item = Square> {
    WAYS.into_iter().map(move |[dx, dz]| [x + dx, z + dz])
}

/// Whether a straight walk from one point ends at the other, and not over or under it.
fn leads_to(mesh: &NavMesh, from: Vec3, to: Vec3) -> bool {
    mesh.walk_end(from, to).is_some_and(|end| (end.point.y - to.y).abs() < mesh.body().height * 0.5)
}

impl Lattice {
    fn saved(&self) -> (f32, Vec<SavedNode>) {
        let saved = |(index, &Node { point, has_room, is_expanded, coarseness, .. })| {
            let next = is_expanded.then(|| self.next(index).map(|next| next as u32).collect());
            SavedNode { point, has_room, next, coarseness }
        };
        (self.spacing, self.nodes.iter().enumerate().map(saved).collect())
    }
}

impl PartialEq for Lattice {
    fn eq(&self, other: &Self) -> bool {
        self.saved() == other.saved()
    }
}

impl Serialize for Lattice {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.saved().serialize(to)
    }
}

impl TryFrom<(f32, Vec<SavedNode>)> for Lattice {
    type Error = &'static str;

    fn try_from((spacing, nodes): (f32, Vec<SavedNode>)) -> Result<Self, Self::Error> {
        let is_unsound = |node: &SavedNode| {
            node.next.iter().flatten().any(|&next| next as usize >= nodes.len())
                || usize::from(node.coarseness) > COARSER_FROM.len()
        };
        if !(0.01..1000.0).contains(&spacing) || nodes.iter().any(is_unsound) {
            return Err("a search's points do not fit together");
        }
        let mut lattice = Self { spacing, ..Self::default() };
        for saved in nodes {
            let node = lattice.add(saved.point, saved.has_room, saved.coarseness);
            if let Some(next) = saved.next {
                lattice.set_next(node as usize, &next);
            }
        }
        Ok(lattice)
    }
}
