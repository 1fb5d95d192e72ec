//! The search for a sound's way along the ground.
//!
//! It needs no navmesh and keeps nothing: it feels its way over a lattice with rays, so it finds the world as it was last
//! read, moving doors included. The search is Lazy Theta*, which gives straight legs at any angle.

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
/// How far above the ground a node is, which is also the highest step that the way gets up.
const HEIGHT: f32 = 0.5;
/// The deepest drop that the way goes down.
const DROP: f32 = 4.0;
/// Favours the nodes that are nearer to the ear. A way may be this much too long, and open ground is crossed without a
/// look to either side.
const GREED: f32 = 1.06;
/// By how much keeping clear of corners may lengthen a way.
const SLACK: f32 = 1.0;
/// The search ends after so many nodes, which cover 4,096 m².
const MOST_NODES: usize = 1 << 16;

const NEIGHBOURS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
/// The node at the noise itself.
const SOURCE: u32 = 0;

/// Why a search gave no way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NoWay {
    /// There is none within the limit.
    NotFound,
    /// It has looked at all the ground that it may.
    GaveUp,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Blocked,
    Open,
    Closed,
}

#[derive(Clone, Copy)]
struct Node {
    cell: [i32; 2],
    point: Vec3,
    /// It is just beyond an edge, and still at the height of the ground before that.
    hovers: bool,
    state: State,
    /// The next node of the same cell, on another storey; or [`VACANT`].
    next: u32,
    /// The length of the way to it.
    length: f32,
    /// The corner before it, and the neighbour to go by if that turns out to be hidden.
    parent: u32,
    neighbour: u32,
}

struct Search<'a> {
    world: &'a World,
    through: [u32; 2],
    ear: Vec3,
    limit: f32,
    nodes: Vec<Node>,
    /// The latest node of each cell.
    cells: FxHashMap<[i32; 2], u32>,
    /// By the bits of their estimates, which are in the same order as those.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

/// The points of a way from `ear` to `source` that is not much longer than `limit`. Nothing solid lies between any two.
pub(super) fn find(world: &World, [ear, source]: [Vec3; 2], through: [u32; 2], limit: f32) -> Result<Vec<Vec3>, NoWay> {
    let (nodes, cells, open) = Default::default();
    let mut search = Search { world, through, ear, limit: limit + SLACK, nodes, cells, open };
    search.start_at(source).ok_or(NoWay::NotFound)?;
    while let Some(Reverse((_, index))) = search.open.pop() {
        if !search.close(index) {
            continue;
        }
        if search.is_at_ear(index) {
            let corners = std::iter::successors(Some(index), |&it| (it != SOURCE).then(|| search.node(it).parent));
            return Ok([ear].into_iter().chain(corners.map(|it| search.node(it).point)).collect());
        }
        if search.nodes.len() >= MOST_NODES {
            return Err(NoWay::GaveUp);
        }
        let Node { cell: [x, z], point, hovers, .. } = *search.node(index);
        for [dx, dz] in NEIGHBOURS {
            search.reach([x.saturating_add(dx), z.saturating_add(dz)], (point.y, hovers), index);
        }
    }
    Err(NoWay::NotFound)
}

impl Search<'_> {
    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    /// Opens the nodes round the ground under the noise. `None` if there is no ground.
    fn start_at(&mut self, point: Vec3) -> Option<()> {
        let height = self.ground_under(point, self.limit)? + HEIGHT;
        let cell = [point.x, point.z].map(|along| (along / CELL).round() as i32);
        let (state, parent) = (State::Closed, SOURCE);
        self.nodes.push(Node {
            cell,
            point,
            hovers: false,
            state,
            next: VACANT,
            length: 0.0,
            parent,
            neighbour: parent,
        });
        for (dx, dz) in (-2..=2).flat_map(|dx| (-2..=2).map(move |dz| (dx, dz))) {
            self.reach([cell[0].saturating_add(dx), cell[1].saturating_add(dz)], (height, false), SOURCE);
        }
        Some(())
    }

    /// Offers the node of a cell the way by a closed neighbour, which is at `height`.
    fn reach(&mut self, cell: [i32; 2], (height, hovers): (f32, bool), neighbour: u32) {
        let parent = self.node(neighbour).parent;
        let Node { point: corner, length: so_far, .. } = *self.node(parent);
        let place = Vec2::new(cell[0] as f32, cell[1] as f32) * CELL;
        if so_far + place.distance(level(corner)) + place.distance(level(self.ear)) > self.limit {
            return;
        }
        let known = self.known(cell, height).filter(|&it| !(hovers && self.node(it).hovers));
        let Some(index) = known.or_else(|| self.add(cell, Vec3::new(place.x, height, place.y), hovers)) else { return };
        let node = &mut self.nodes[index as usize];
        let length = so_far + corner.distance(node.point);
        if node.state == State::Open && length < node.length {
            (node.length, node.parent, node.neighbour) = (length, parent, neighbour);
            let estimate = length + node.point.distance(self.ear) * GREED;
            self.open.push(Reverse((estimate.to_bits(), index)));
        }
    }

    /// The node of a cell that is within a step of `height`.
    fn known(&self, cell: [i32; 2], height: f32) -> Option<u32> {
        let next = |&index: &u32| Some(self.node(index).next).filter(|&next| next != VACANT);
        let mut storeys = std::iter::successors(self.cells.get(&cell).copied(), next);
        storeys.find(|&index| (self.node(index).point.y - height).abs() <= HEIGHT)
    }

    /// The node on the ground under `from`. A drop takes two nodes, the first of which hovers, to get clear of the edge.
    fn add(&mut self, cell: [i32; 2], from: Vec3, may_drop: bool) -> Option<u32> {
        let height = self.ground_under(from, HEIGHT + DROP).map(|ground| ground + HEIGHT);
        let is_drop = height.is_some_and(|height| from.y - height > HEIGHT);
        let hovers = is_drop && !may_drop;
        let point = from.with_y(height.filter(|_| !hovers).unwrap_or(from.y));
        if let Some(known) = self.known(cell, point.y) {
            return Some(known);
        }
        let is_free = height.is_some() && self.world.is_clear_around(point, CLEARANCE, self.through);
        let (index, state) = (self.nodes.len() as u32, if is_free { State::Open } else { State::Blocked });
        let next = self.cells.insert(cell, index).unwrap_or(VACANT);
        let (length, parent) = (f32::INFINITY, SOURCE);
        self.nodes.push(Node { cell, point, hovers, state, next, length, parent, neighbour: parent });
        is_free.then_some(index)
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
        let point = self.node(index).point;
        let radius = ((self.ear.y - point.y) * 0.5).max(2.5 * CELL);
        level(point).distance(level(self.ear)) <= radius && self.world.is_open(point, self.ear, self.through)
    }
}

fn level(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}
