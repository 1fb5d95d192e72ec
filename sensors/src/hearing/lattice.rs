//! The search for a sound's way along the ground.
//!
//! It needs no navmesh and keeps nothing: it feels its way over a lattice with rays, so it finds the world as it was last
//! read, moving doors included. The search is Lazy Theta*, which gives straight legs at any angle. Away from walls,
//! one node stands for a whole block of cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rapier3d::math::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use crate::geometry::{VACANT, Want};
use crate::world::{Probe, Stops, World};

/// The distance between nodes.
const CELL: f32 = 0.25;
/// How far a node keeps from walls. An opening of `CELL` and twice this always has a node in it.
const CLEARANCE: f32 = 0.22;
/// The cells along a block's side, and how far its middle must be from walls for all of them to be clear.
const BLOCK: i32 = 4;
const BLOCK_CLEARANCE: f32 = 0.76;
/// How far above the ground a node is, which is also the highest step that the way gets up.
const HEIGHT: f32 = 0.5;
/// The deepest drop that the way goes down.
const DROP: f32 = 4.0;
/// Favours the nodes that are nearer to the ear. A way may be this much too long, and open ground is crossed without a
/// look to either side.
const GREED: f32 = 1.03;
/// By how much keeping clear of corners may lengthen a way.
const SLACK: f32 = 1.8;
/// A way this much longer than the shortest will do.
const TOLERANCE: f32 = 1.09;
/// The search ends after so many nodes, which cover from 2,000 m² among walls to 32,000 m² in the open.
const MOST_NODES: usize = 1 << 15;

/// The node at the noise itself.
const SOURCE: u32 = 0;

/// Why a search gave no way, or no further one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NoWay {
    /// There is none within the limit.
    NotFound,
    /// It has looked at all the ground that it may.
    GaveUp,
}

/// A cell or a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    /// Its least cell.
    first: [i32; 2],
    /// In cells.
    side: i32,
}

impl Square {
    fn block_of(cell: [i32; 2]) -> Self {
        Self { first: cell.map(|along| along - along.rem_euclid(BLOCK)), side: BLOCK }
    }

    fn middle(self, height: f32) -> Vec3 {
        let [x, z] = self.first.map(|along| (along as f32 + (self.side - 1) as f32 / 2.0) * CELL);
        Vec3::new(x, height, z)
    }

    /// The cells that touch it.
    fn border(self) -> impl Iterator<Item = [i32; 2]> {
        let ([x, z], side) = (self.first, self.side);
        (0..=side)
            .flat_map(move |it| [[x + it, z - 1], [x + side, z + it], [x + it - 1, z + side], [x - 1, z + it - 1]])
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Blocked,
    Open,
    Closed,
}

#[derive(Clone, Copy)]
struct Node {
    square: Square,
    point: Vec3,
    /// It is just beyond an edge, and still at the height of the ground before that.
    hovers: bool,
    state: State,
    /// The next node of the same square, on another storey; or [`VACANT`].
    next: u32,
    /// The length of the way to it.
    length: f32,
    /// The corner before it, and the neighbour to go by if that turns out to be hidden.
    parent: u32,
    neighbour: u32,
}

impl Node {
    fn new(square: Square, point: Vec3, state: State) -> Self {
        let (length, parent) = (f32::INFINITY, SOURCE);
        Self { square, point, hovers: false, state, next: VACANT, length, parent, neighbour: parent }
    }
}

struct Search<'a> {
    world: &'a World,
    through: [u32; 2],
    ear: Vec3,
    limit: f32,
    nodes: Vec<Node>,
    /// The latest node of each square.
    squares: FxHashMap<Square, u32>,
    /// By the bits of their estimates, which are in the same order as those.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

/// Offers ways from `ear` to `source` that are not much longer than `limit`, as points with nothing solid between any
/// two. `offer` answers with the length of the best so far, once pulled tight.
pub(super) fn search(
    world: &World,
    [ear, source]: [Vec3; 2],
    through: [u32; 2],
    limit: f32,
    mut offer: impl FnMut(Vec<Vec3>) -> f32,
) -> NoWay {
    let (nodes, squares, open) = Default::default();
    let mut search = Search { world, through, ear, limit: limit + SLACK, nodes, squares, open };
    if search.start_at(source).is_none() {
        return NoWay::NotFound;
    }
    // The last corner of each way offered. Keeping clear of walls lengthens one side of a wall more than the other, so
    // after a short way the search goes on for as long as another could be better by more than `TOLERANCE`.
    let (mut offered, mut enough) = (Vec::new(), f32::INFINITY);
    while let Some(Reverse((_, index))) = search.open.pop().filter(|it| f32::from_bits(it.0.0) <= enough) {
        if !search.close(index) {
            continue;
        }
        let Node { square, point, hovers, parent, .. } = *search.node(index);
        let arrives = match offered.is_empty() {
            true => search.is_at_ear(index),
            false => !offered.contains(&parent) && world.is_open(point, ear, through),
        };
        if arrives {
            let corners = std::iter::successors(Some(index), |&it| (it != SOURCE).then(|| search.node(it).parent));
            let points = [ear].into_iter().chain(corners.map(|it| search.node(it).point)).collect();
            enough = offer(points) / TOLERANCE + SLACK;
            offered.push(parent);
        }
        if search.nodes.len() >= MOST_NODES {
            return NoWay::GaveUp;
        }
        square.border().for_each(|cell| search.reach(cell, (point.y, hovers), index));
    }
    NoWay::NotFound
}

impl Search<'_> {
    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    /// Opens the nodes round the ground under the noise. `None` if there is no ground.
    fn start_at(&mut self, point: Vec3) -> Option<()> {
        let height = self.ground_under(point, self.limit)? + HEIGHT;
        // The limit leaves room to count on from any cell.
        let [x, z] = [point.x, point.z].map(|along| (along / CELL).round().clamp(-1e9, 1e9) as i32);
        self.nodes.push(Node { length: 0.0, ..Node::new(Square { first: [x, z], side: 1 }, point, State::Closed) });
        for cell in (-2..=2).flat_map(|dx| (-2..=2).map(move |dz| [x + dx, z + dz])) {
            self.reach(cell, (height, false), SOURCE);
        }
        Some(())
    }

    /// Offers the node of a cell the way by a closed neighbour, which is at `height`.
    fn reach(&mut self, cell: [i32; 2], (height, hovers): (f32, bool), neighbour: u32) {
        let (parent, square) = (self.node(neighbour).parent, Square { first: cell, side: 1 });
        let (Node { point: corner, length: so_far, .. }, place) = (*self.node(parent), level(square.middle(height)));
        if so_far + place.distance(level(corner)) + place.distance(level(self.ear)) > self.limit {
            return;
        }
        let index =
            self.clear_block(Square::block_of(cell), height).unwrap_or_else(|| self.cell(square, height, hovers));
        let node = &mut self.nodes[index as usize];
        let length = so_far + corner.distance(node.point);
        if node.state == State::Open && length < node.length {
            (node.length, node.parent, node.neighbour) = (length, parent, neighbour);
            let estimate = length + node.point.distance(self.ear) * GREED;
            self.open.push(Reverse((estimate.to_bits(), index)));
        }
    }

    /// The node of a square that is within a step of `height`.
    fn known(&self, square: Square, height: f32) -> Option<u32> {
        let next = |&index: &u32| Some(self.node(index).next).filter(|&next| next != VACANT);
        let mut storeys = std::iter::successors(self.squares.get(&square).copied(), next);
        storeys.find(|&index| (self.node(index).point.y - height).abs() <= HEIGHT)
    }

    /// The node of a block, if its ground is within a step and no wall is near.
    fn clear_block(&mut self, block: Square, height: f32) -> Option<u32> {
        let index = self.known(block, height).unwrap_or_else(|| {
            let ground = self.ground_under(block.middle(height), 2.0 * HEIGHT);
            let point = block.middle(ground.map_or(height, |ground| ground + HEIGHT));
            self.add(block, point, ground.map(|_| BLOCK_CLEARANCE))
        });
        (self.node(index).state != State::Blocked).then_some(index)
    }

    /// The node on the ground of a cell. A drop takes two nodes, the first of which hovers, to get clear of the edge.
    fn cell(&mut self, cell: Square, height: f32, may_drop: bool) -> u32 {
        if let Some(known) = self.known(cell, height).filter(|&it| !(may_drop && self.node(it).hovers)) {
            return known;
        }
        let landing = self.ground_under(cell.middle(height), HEIGHT + DROP).map(|ground| ground + HEIGHT);
        let hovers = !may_drop && landing.is_some_and(|landing| height - landing > HEIGHT);
        let point = cell.middle(landing.filter(|_| !hovers).unwrap_or(height));
        self.known(cell, point.y).unwrap_or_else(|| {
            let index = self.add(cell, point, landing.map(|_| CLEARANCE));
            self.nodes[index as usize].hovers = hovers;
            index
        })
    }

    /// `clearance` is the room that the node needs; `None` if it has no ground.
    fn add(&mut self, square: Square, point: Vec3, clearance: Option<f32>) -> u32 {
        let is_free = clearance.is_some_and(|radius| self.world.is_clear_around(point, radius, self.through));
        let (index, state) = (self.nodes.len() as u32, if is_free { State::Open } else { State::Blocked });
        let next = self.squares.insert(square, index).unwrap_or(VACANT);
        self.nodes.push(Node { next, ..Node::new(square, point, state) });
        index
    }

    /// The height of the ground. `None` if there is none so near, or if the point is inside something.
    fn ground_under(&self, from: Vec3, depth: f32) -> Option<f32> {
        let probe = Probe { from, way: Vec3::NEG_Y * depth, stopped_by: Stops::MATTER, through: self.through };
        let (_, time) = self.world.colliders.blockers.cast(&probe, Want::First)?;
        (time > f32::MIN_POSITIVE).then_some(from.y - time * depth)
    }

    /// Settles the way to an open node. If both its parent and its neighbour are hidden, it waits for another offer.
    fn close(&mut self, index: u32) -> bool {
        let node = *self.node(index);
        if node.state != State::Open || node.length == f32::INFINITY {
            return false;
        }
        let is_in_view = |&other: &u32| self.world.is_open(node.point, self.node(other).point, self.through);
        self.nodes[index as usize] = match [node.parent, node.neighbour].into_iter().find(is_in_view) {
            Some(parent) => {
                let length = self.node(parent).length + self.node(parent).point.distance(node.point);
                Node { state: State::Closed, length, parent, ..node }
            }
            None => Node { length: f32::INFINITY, ..node },
        };
        self.node(index).state == State::Closed
    }

    /// An ear that is high up, such as on a crate, is reached from further aside.
    fn is_at_ear(&self, index: u32) -> bool {
        let Node { point, square, .. } = *self.node(index);
        let radius = ((self.ear.y - point.y) * 0.5).max(0.625) + (square.side - 1) as f32 * CELL / 2.0;
        level(point).distance(level(self.ear)) <= radius && self.world.is_open(point, self.ear, self.through)
    }
}

fn level(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}
