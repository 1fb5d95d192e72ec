//! One noise, spread over the waypoints by Dijkstra's method as far as its listeners have needed.
//!
//! It spreads in the same order whoever asks, so no listener's answer depends on another's.

use std::cell::OnceCell;
use std::sync::Arc;

use rapier3d::math::Vec3;
use rustc_hash::FxHashMap;

use super::cells::{CELL, STEPS, WAYS, point};
use super::graph::{Graph, key_of};
use super::queue::Queue;
use super::tile::{Tile, TileKey, origin};
use crate::geometry::VACANT;
use crate::world::World;

/// A noise spreads to so many waypoints, which cover about 32,000 m² in the open, and less among walls.
const MOST_WAYPOINTS: usize = 6000;
/// How many columns aside a point looks for the ground. The last is for one that is high up, such as on a crate, or hemmed in.
const ASIDE: [i32; 3] = [1, 2, 4];

/// How a noise or an ear is joined to a waypoint.
#[derive(Debug)]
pub(super) struct Approach {
    tile: TileKey,
    waypoint: usize,
    length: f32,
    /// The corners on the way to the waypoint, if that is not in view.
    corners: Vec<Vec3>,
    /// The ends of the ray that must be clear, and what it may pass through.
    ray: ([Vec3; 2], [u32; 2]),
    is_open: OnceCell<bool>,
}

impl Approach {
    /// Whether it can be taken. An ear needs few of its approaches, so the ray is cast only when that matters.
    pub(super) fn is_open(&self, world: &World) -> bool {
        let ([from, to], through) = self.ray;
        *self.is_open.get_or_init(|| world.is_open(from, to, through))
    }
}

/// The approaches from a point to the waypoints of the ground under it.
pub(super) fn approaches(graph: &mut Graph, world: &World, from: Vec3, through: [u32; 2]) -> Vec<Approach> {
    // The limit leaves room to count on from any column.
    let [x, z] = [from.x, from.z].map(|along| (along / CELL).round().clamp(-1e9, 1e9) as i32);
    let rings = ASIDE.into_iter().flat_map(|aside| WAYS.map(|way| (aside, way)));
    let (mut parts, mut found) = (Vec::new(), Vec::<Approach>::new());
    let mut last: Option<(TileKey, Arc<Tile>)> = None;
    for (aside, [dx, dz]) in [(0, [0, 0])].into_iter().chain(rings) {
        let column = [x + dx * aside, z + dz * aside];
        let (key, spot) = (column.map(|it| it.div_euclid(STEPS)), column.map(|it| it.rem_euclid(STEPS)));
        last.take_if(|(last, _)| *last != key);
        let ((_, tile), origin) = (last.get_or_insert_with(|| (key, graph.tile(world, key))), origin(key));
        let Some(index) = tile.floor_under(spot, from.y) else { continue };
        let floor = tile.floors[usize::from(index)];
        let is_too_far = aside == ASIDE[2] && !parts.is_empty() && from.y - floor.y < aside as f32 * CELL * 2.0;
        if is_too_far
            || parts.contains(&(key, floor.part))
            || !world.is_open(from, origin + point(spot, floor.y), through)
        {
            continue;
        }
        parts.push((key, floor.part));
        let before = found.len();
        for (waypoint, it) in tile.waypoints.iter().enumerate().filter(|(_, it)| it.part == floor.part) {
            let place = origin + point(it.spot, it.y);
            let (length, ray) = (from.distance(place), ([from, place], through));
            found.push(Approach { tile: key, waypoint, length, corners: Vec::new(), ray, is_open: OnceCell::new() });
        }
        if !found[before..].iter().any(|approach| approach.is_open(world))
            && let Some((waypoint, mut corners)) = tile.way_from(index)
        {
            corners.iter_mut().for_each(|corner| *corner += origin);
            let length = corners.first().map_or(0.0, |first| from.distance(*first)) + corners.len() as f32 * CELL;
            found.push(Approach {
                tile: key,
                waypoint,
                length,
                corners,
                ray: ([from; 2], through),
                is_open: true.into(),
            });
        }
    }
    found
}

#[derive(Clone, Copy, Debug)]
enum Before {
    Node(u32),
    /// By its index among the noise's approaches.
    Start(u32),
}

/// A waypoint of a tile that the wave has entered.
#[derive(Clone, Copy, Debug)]
struct Node {
    length: f32,
    before: Before,
    /// Its index among those tiles.
    tile: u32,
    is_settled: bool,
}

/// A tile that the wave has entered.
#[derive(Debug)]
struct Entered {
    key: TileKey,
    tile: Arc<Tile>,
    /// The index of its first node.
    first: usize,
    /// The index of each of the nine tiles round it, once the wave has gone that way.
    around: [[Option<u32>; 3]; 3],
}

/// Where a wave starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Origin {
    pub point: Vec3,
    /// That of the agent there.
    pub slot: u32,
    /// It starts at an ear, and goes to where noises could come from.
    pub is_backward: bool,
}

#[derive(Debug, Default)]
pub(super) struct Wave {
    from: Origin,
    starts: Vec<Approach>,
    tiles: Vec<Entered>,
    by_key: FxHashMap<TileKey, u32>,
    nodes: Vec<Node>,
    open: Queue,
    settled: usize,
    /// Room for the edges of one waypoint.
    shorter: Vec<(usize, f32)>,
}

impl Wave {
    pub(super) fn new(graph: &mut Graph, world: &World, from: Origin) -> Self {
        let mut starts = approaches(graph, world, from.point, [VACANT, from.slot]);
        starts.retain(|start| start.is_open(world));
        let open = Queue::starting_at(starts.iter().map(|start| start.length).reduce(f32::min).unwrap_or_default());
        let mut wave = Self { from, open, nodes: Vec::with_capacity(1024), ..Self::default() };
        for (start, index) in starts.iter().zip(0..) {
            let tile = wave.enter(graph, world, start.tile);
            let node = wave.tiles[tile as usize].first + start.waypoint;
            if start.length < wave.nodes[node].length {
                wave.reach(node, start.length, Before::Start(index));
            }
        }
        Self { starts, ..wave }
    }

    pub(super) fn is_from(&self, origin: Origin) -> bool {
        self.from == origin
    }

    /// False if no approach from a point can lead to a waypoint that is settled.
    pub(super) fn may_reach(&self, point: Vec3) -> bool {
        let aside = (ASIDE[2] + 1) as f32 * CELL;
        let ([west, north], [east, south]) = (key_of(point - aside), key_of(point + aside));
        (north..=south).any(|z| (west..=east).any(|x| self.by_key.contains_key(&[x, z])))
    }

    /// Every waypoint that is nearer than this is settled. It is infinite once there is nothing left to spread to.
    pub(super) fn radius(&mut self) -> f32 {
        self.open.radius()
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.settled >= MOST_WAYPOINTS
    }

    pub(super) fn spread_to(&mut self, graph: &mut Graph, world: &World, radius: f32) {
        while !self.has_given_up()
            && let Some(index) = self.open.pop_within(radius)
        {
            if self.nodes[index].is_settled {
                continue;
            }
            self.settled += 1;
            let (twins, count) = self.twins(graph, world, index);
            // The bucket has no order, so the way to one of the others may be a little shorter.
            let nodes = twins[..count].iter().map(|&twin| self.nodes[twin]);
            let best = nodes.fold(self.nodes[index], |best, it| if it.length < best.length { it } else { best });
            for &twin in &twins[..count] {
                self.nodes[twin] = Node { tile: self.nodes[twin].tile, is_settled: true, ..best };
                self.relax(twin);
            }
        }
    }

    /// A node, and the unsettled nodes of the tiles beyond that are at the same place; and how many those are in all.
    #[inline]
    fn twins(&mut self, graph: &mut Graph, world: &World, index: usize) -> ([usize; 4], usize) {
        let (mut twins, mut count, own) = ([index; 4], 1, self.nodes[index].tile as usize);
        let Entered { key, ref tile, first, .. } = self.tiles[own];
        let Some(gate) = tile.waypoints[..tile.gates].get(index - first) else { return (twins, count) };
        let (spot, y) = (gate.spot, gate.y);
        let [dx, dz] = spot.map(|along| i32::from(along == STEPS) - i32::from(along == 0));
        let sides = [[dx, 0], [0, dz], [dx, dz]];
        for &[dx, dz] in if dx != 0 && dz != 0 { &sides[..] } else { &sides[2..] } {
            let (row, column) = ((dz + 1) as usize, (dx + 1) as usize);
            let known = self.tiles[own].around[row][column];
            let next = known.unwrap_or_else(|| self.enter(graph, world, [key[0] + dx, key[1] + dz]));
            self.tiles[own].around[row][column] = Some(next);
            let Entered { tile, first, .. } = &self.tiles[next as usize];
            let twin = tile.gate([spot[0] - dx * STEPS, spot[1] - dz * STEPS], y).map(|gate| first + gate);
            if let Some(twin) = twin.filter(|&twin| !self.nodes[twin].is_settled) {
                twins[count] = twin;
                count += 1;
            }
        }
        (twins, count)
    }

    /// Offers the way through a node to its neighbours.
    #[inline]
    fn relax(&mut self, index: usize) {
        let Node { length, tile, .. } = self.nodes[index];
        let Entered { ref tile, first, .. } = self.tiles[tile as usize];
        let edges = tile.edges(index - first, self.from.is_backward);
        if self.shorter.len() < edges.len() {
            self.shorter.resize(edges.len(), (0, 0.0));
        }
        // Which of them gain cannot be predicted, so they are listed without a branch.
        let mut count = 0;
        for &(next, step) in edges {
            let (next, length) = (first + usize::from(next), length + step);
            self.shorter[count] = (next, length);
            count += usize::from((length < self.nodes[next].length) & !self.nodes[next].is_settled);
        }
        for number in 0..count {
            let (next, length) = self.shorter[number];
            self.reach(next, length, Before::Node(index as u32));
        }
    }

    #[inline]
    fn reach(&mut self, node: usize, length: f32, before: Before) {
        self.nodes[node].length = length;
        self.nodes[node].before = before;
        self.open.push(node, length);
    }

    fn enter(&mut self, graph: &mut Graph, world: &World, key: TileKey) -> u32 {
        *self.by_key.entry(key).or_insert_with(|| {
            let (tile, index, first) = (graph.tile(world, key), self.tiles.len() as u32, self.nodes.len());
            let node = Node { length: f32::INFINITY, before: Before::Start(0), tile: index, is_settled: false };
            self.nodes.resize(first + tile.waypoints.len(), node);
            self.tiles.push(Entered { key, tile, first, around: Default::default() });
            index
        })
    }

    fn node_of(&self, approach: &Approach) -> Option<usize> {
        let node = self.tiles[*self.by_key.get(&approach.tile)? as usize].first + approach.waypoint;
        self.nodes[node].is_settled.then_some(node)
    }

    /// The length of the way to an ear by one of its approaches, if the wave has come so far.
    pub(super) fn length_by(&self, approach: &Approach) -> Option<f32> {
        Some(self.nodes[self.node_of(approach)?].length + approach.length)
    }

    /// The points of that way, from the ear to the noise.
    pub(super) fn points_by(&self, ear: Vec3, approach: &Approach) -> Vec<Vec3> {
        let mut points = vec![ear];
        points.extend(&approach.corners);
        let mut next = self.node_of(approach);
        while let Some(index) = next.take() {
            let Entered { key, tile, first, .. } = &self.tiles[self.nodes[index].tile as usize];
            let waypoint = &tile.waypoints[index - first];
            points.push(origin(*key) + point(waypoint.spot, waypoint.y));
            match self.nodes[index].before {
                Before::Node(before) => next = Some(before as usize),
                Before::Start(start) => points.extend(self.starts[start as usize].corners.iter().rev()),
            }
        }
        points.push(self.from.point);
        points
    }
}
