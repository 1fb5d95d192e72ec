//! One noise, spread over the waypoints by Dijkstra's method as far as its listeners have needed.
//!
//! It spreads in the same order whoever asks, so no listener's answer depends on another's.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rapier3d::math::Vec3;
use rustc_hash::FxHashMap;

use super::cells::{CELL, STEPS, WAYS, point};
use super::graph::Graph;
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
}

/// The approaches from a point to the waypoints of the ground under it.
pub(super) fn approaches(graph: &mut Graph, world: &World, from: Vec3, through: [u32; 2]) -> Vec<Approach> {
    // The limit leaves room to count on from any column.
    let [x, z] = [from.x, from.z].map(|along| (along / CELL).round().clamp(-1e9, 1e9) as i32);
    let rings = ASIDE.into_iter().flat_map(|aside| WAYS.map(|way| (aside, way)));
    let (mut parts, mut found) = (Vec::new(), Vec::new());
    for (aside, [dx, dz]) in [(0, [0, 0])].into_iter().chain(rings) {
        let column = [x + dx * aside, z + dz * aside];
        let (key, spot) = (column.map(|it| it.div_euclid(STEPS)), column.map(|it| it.rem_euclid(STEPS)));
        let (tile, origin) = (graph.tile(world, key), origin(key));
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
            if world.is_open(from, place, through) {
                found.push(Approach { tile: key, waypoint, length: from.distance(place), corners: Vec::new() });
            }
        }
        if found.len() == before
            && let Some((waypoint, mut corners)) = tile.way_from(index)
        {
            corners.iter_mut().for_each(|corner| *corner += origin);
            let length = corners.first().map_or(0.0, |first| from.distance(*first)) + corners.len() as f32 * CELL;
            found.push(Approach { tile: key, waypoint, length, corners });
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

#[derive(Debug)]
pub(super) struct Wave {
    source: Vec3,
    maker_slot: u32,
    starts: Vec<Approach>,
    /// Each with the index of its first node.
    tiles: Vec<(TileKey, Arc<Tile>, usize)>,
    by_key: FxHashMap<TileKey, u32>,
    nodes: Vec<Node>,
    /// The bits of a length in the high half, which sort as the length does, and a node in the low.
    open: BinaryHeap<Reverse<u64>>,
    settled: usize,
}

impl Wave {
    pub(super) fn new(graph: &mut Graph, world: &World, source: Vec3, maker_slot: u32) -> Self {
        let starts = approaches(graph, world, source, [VACANT, maker_slot]);
        let (tiles, by_key, nodes, open) = Default::default();
        let mut wave = Self { source, maker_slot, starts: Vec::new(), tiles, by_key, nodes, open, settled: 0 };
        for (start, index) in starts.iter().zip(0..) {
            let tile = wave.enter(graph, world, start.tile);
            let node = wave.tiles[tile].2 + start.waypoint;
            offer(&mut wave.nodes, &mut wave.open, node, start.length, Before::Start(index));
        }
        Self { starts, ..wave }
    }

    pub(super) fn is_from(&self, source: Vec3, maker_slot: u32) -> bool {
        self.source == source && self.maker_slot == maker_slot
    }

    /// Every waypoint that is nearer than this is settled. It is infinite once there is nothing left to spread to.
    pub(super) fn radius(&self) -> f32 {
        self.open.peek().map_or(f32::INFINITY, |Reverse(entry)| f32::from_bits((entry >> 32) as u32))
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.settled >= MOST_WAYPOINTS
    }

    pub(super) fn spread_to(&mut self, graph: &mut Graph, world: &World, radius: f32) {
        while self.radius() <= radius && !self.has_given_up() {
            let Some(Reverse(entry)) = self.open.pop() else { return };
            let index = entry as u32 as usize;
            let node = self.nodes[index];
            if node.is_settled {
                continue;
            }
            self.settled += 1;
            self.settle(index);
            let (key, ref tile, first) = self.tiles[node.tile as usize];
            let Some(gate) = tile.waypoints[..tile.gates].get(index - first) else { continue };
            let (spot, y) = (gate.spot, gate.y);
            let [dx, dz] = spot.map(|along| i32::from(along == STEPS) - i32::from(along == 0));
            let sides = [[dx, 0], [0, dz], [dx, dz]];
            for &[dx, dz] in if dx != 0 && dz != 0 { &sides[..] } else { &sides[2..] } {
                let next = self.enter(graph, world, [key[0] + dx, key[1] + dz]);
                let (_, tile, first) = &self.tiles[next];
                let twin = tile.gate([spot[0] - dx * STEPS, spot[1] - dz * STEPS], y).map(|gate| first + gate);
                if let Some(twin) = twin.filter(|&twin| !self.nodes[twin].is_settled) {
                    self.nodes[twin] = Node { tile: next as u32, ..node };
                    self.settle(twin);
                }
            }
        }
    }

    fn settle(&mut self, index: usize) {
        self.nodes[index].is_settled = true;
        let Node { length, tile, .. } = self.nodes[index];
        let (_, tile, first) = &self.tiles[tile as usize];
        for &(next, step) in tile.edges(index - first) {
            offer(
                &mut self.nodes,
                &mut self.open,
                first + usize::from(next),
                length + step,
                Before::Node(index as u32),
            );
        }
    }

    fn enter(&mut self, graph: &mut Graph, world: &World, key: TileKey) -> usize {
        *self.by_key.entry(key).or_insert_with(|| {
            let (tile, index, first) = (graph.tile(world, key), self.tiles.len() as u32, self.nodes.len());
            let node = Node { length: f32::INFINITY, before: Before::Start(0), tile: index, is_settled: false };
            self.nodes.resize(first + tile.waypoints.len(), node);
            self.tiles.push((key, tile, first));
            index
        }) as usize
    }

    fn node_of(&self, approach: &Approach) -> Option<usize> {
        let node = self.tiles[*self.by_key.get(&approach.tile)? as usize].2 + approach.waypoint;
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
            let (key, tile, first) = &self.tiles[self.nodes[index].tile as usize];
            let waypoint = &tile.waypoints[index - first];
            points.push(origin(*key) + point(waypoint.spot, waypoint.y));
            match self.nodes[index].before {
                Before::Node(before) => next = Some(before as usize),
                Before::Start(start) => points.extend(self.starts[start as usize].corners.iter().rev()),
            }
        }
        points.push(self.source);
        points
    }
}

#[inline(always)]
fn offer(nodes: &mut [Node], open: &mut BinaryHeap<Reverse<u64>>, index: usize, length: f32, before: Before) {
    let node = &mut nodes[index];
    if length < node.length {
        node.length = length;
        node.before = before;
        open.push(Reverse(u64::from(length.to_bits()) << 32 | index as u64));
    }
}
