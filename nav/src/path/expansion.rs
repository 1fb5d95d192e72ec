//! A* over polygons, or Dijkstra's method if there is no goal.
//!
//! Each polygon keeps the last corner of the way to it and the wedge that can be seen from there, so costs are those of a
//! taut string and not of a zigzag between the middles of edges. Lengths are in cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rapier3d::math::Vec2;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::body::RADIUS;
use crate::mesh::{NavMesh, Place, Poly};
use crate::plane::{nearest_on_segment, side};
use crate::rules::PathRules;

/// What is still to go counts this much more. That spares most of a search, and lengthens few ways by much.
const HASTE: f32 = 1.05;
/// Danger is sampled this many cells apart.
const DANGER_STEP: f32 = 3.0 * RADIUS as f32;

/// How a polygon was entered.
#[derive(Clone, Copy, Debug)]
pub(super) enum Via {
    Start,
    /// By its index among the portals of the polygon before.
    Portal(u32),
    Hop(u32),
}

/// A string that is taut from the start to `root`, and runs straight on between `left` and `right`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wedge {
    pub(super) root: Vec2,
    left: Vec2,
    right: Vec2,
    /// Up to the root.
    cost: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) poly: Poly,
    pub(super) parent: u32,
    pub(super) via: Via,
    pub(super) wedge: Wedge,
    /// The cost to where it enters, and the least that is left from there.
    total: f32,
    rank: u32,
    is_closed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Expansion {
    pub(super) nodes: Vec<Node>,
    by_poly: FxHashMap<Poly, u32>,
    /// A rank in the high half, and a node in the low.
    open: BinaryHeap<Reverse<u64>>,
    goal: Option<Vec2>,
    least_factor: f32,
}

impl Wedge {
    fn at(root: Vec2, cost: f32) -> Self {
        Self { root, left: root, right: root, cost }
    }
}

impl Expansion {
    pub(super) fn new(start: Place, goal: Option<Vec2>, rules: &PathRules<'_>) -> Self {
        let mut expansion = Self {
            nodes: Vec::with_capacity(128),
            by_poly: FxHashMap::with_capacity_and_hasher(200, FxBuildHasher),
            open: BinaryHeap::with_capacity(64),
            goal,
            least_factor: rules.least_factor(),
        };
        expansion.offer(start.poly, 0, Via::Start, Wedge::at(start.at, 0.0), start.at, 0.0);
        expansion
    }

    /// The node of a polygon to which the way is settled.
    pub(super) fn closed(&self, poly: Poly) -> Option<u32> {
        self.by_poly.get(&poly).copied().filter(|&node| self.nodes[node as usize].is_closed)
    }

    /// Settles the way to one more polygon, unless none is left that costs at most `limit`.
    #[inline]
    pub(super) fn step(&mut self, mesh: &NavMesh, rules: &PathRules<'_>, limit: f32) -> Option<u32> {
        let index = loop {
            let Reverse(entry) = *self.open.peek().filter(|it| f32::from_bits((it.0 >> 32) as u32) <= limit)?;
            self.open.pop();
            let node = &mut self.nodes[entry as u32 as usize];
            if !node.is_closed && node.rank == (entry >> 32) as u32 {
                node.is_closed = true;
                break entry as u32;
            }
        };
        let Node { poly, parent, wedge, via, .. } = self.nodes[index as usize];
        let before = matches!(via, Via::Portal(_)).then(|| self.nodes[parent as usize].poly);
        let (slot, features) = (mesh.network.slot(poly), &mesh.level.features);
        let is_marked = !features.areas.is_empty() || !features.doors.is_empty() || !features.obstacles.is_empty();
        let factor = if is_marked { rules.factor(mesh.network.marks(poly)) } else { 1.0 };
        for (portal, number) in slot.joined.portals(poly.index).iter().zip(0..) {
            let next = mesh.network.beyond(poly, portal);
            if Some(next) == before || (is_marked && !mesh.allows(next, rules)) {
                continue;
            }
            let ends = [slot.origin + portal.right, slot.origin + portal.left];
            let (mut wedge, mut entry) = self.pass(wedge, ends, factor);
            let mut cost = wedge.cost + wedge.root.distance(entry) * factor;
            if rules.danger.is_some() {
                (entry, cost) = self.safest(mesh, rules, poly, wedge, ends, entry);
            }
            if rules.danger.is_some() || (is_marked && rules.factor(mesh.network.marks(next)) != factor) {
                wedge = Wedge::at(entry, cost);
            }
            self.offer(next, index, Via::Portal(number), wedge, entry, cost);
        }
        let hops = &mesh.zones.hops;
        for number in
            (hops.partition_point(|hop| hop.from.poly < poly)..hops.len()).take_while(|&it| hops[it].from.poly == poly)
        {
            let hop = &hops[number];
            if let Some(link_factor) = mesh.hop_factor(hop, rules) {
                let cost =
                    wedge.cost + stretch_cost(mesh, rules, poly, wedge.root, hop.from.at) + hop.length * link_factor;
                self.offer(hop.to.poly, index, Via::Hop(number as u32), Wedge::at(hop.to.at, cost), hop.to.at, cost);
            }
        }
        Some(index)
    }

    /// The wedge beyond a portal, and the point of the portal that lies best.
    #[inline]
    fn pass(&self, wedge: Wedge, [right, left]: [Vec2; 2], factor: f32) -> (Wedge, Vec2) {
        let (root, entry) = (wedge.root, self.best_point(wedge.root, right, left));
        let corner = if side(root, wedge.left, entry) > 0.0 {
            wedge.left
        } else if side(root, wedge.right, entry) < 0.0 {
            wedge.right
        } else {
            let left = if side(root, wedge.left, left) <= 0.0 { left } else { wedge.left };
            let right = if side(root, wedge.right, right) >= 0.0 { right } else { wedge.right };
            return (Wedge { left, right, ..wedge }, entry);
        };
        let cost = wedge.cost + root.distance(corner) * factor;
        (Wedge { root: corner, left, right, cost }, self.best_point(corner, right, left))
    }

    /// The point of a portal through which the way from `root` to the goal is shortest.
    #[inline]
    fn best_point(&self, root: Vec2, right: Vec2, left: Vec2) -> Vec2 {
        let Some(goal) = self.goal else { return nearest_on_segment(right, left, root) };
        let (near, far) = (side(right, left, root).abs(), side(right, left, goal).abs());
        nearest_on_segment(right, left, root + (goal - root) * (near / (near + far).max(1e-9)))
    }

    /// Of several points of a portal, the one that lies best once danger counts, with the cost to it.
    fn safest(
        &self,
        mesh: &NavMesh,
        rules: &PathRules<'_>,
        poly: Poly,
        wedge: Wedge,
        [right, left]: [Vec2; 2],
        best: Vec2,
    ) -> (Vec2, f32) {
        let steps = (right.distance(left) / DANGER_STEP).ceil().max(1.0);
        let points = (0..=steps as u32).map(|step| right.lerp(left, step as f32 / steps));
        let costed = [best]
            .into_iter()
            .chain(points)
            .map(|at| (at, wedge.cost + stretch_cost(mesh, rules, poly, wedge.root, at)));
        // A point in danger must be left again, so its danger counts for a little way on.
        let total =
            |&(at, cost): &(Vec2, f32)| cost + self.left(at) + danger(mesh, rules, Place { poly, at }) * DANGER_STEP;
        costed.map(|it| (total(&it), it)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or((best, wedge.cost), |(_, it)| it)
    }

    #[inline]
    fn left(&self, at: Vec2) -> f32 {
        self.goal.map_or(0.0, |goal| at.distance(goal) * self.least_factor)
    }

    #[inline]
    fn offer(&mut self, poly: Poly, parent: u32, via: Via, wedge: Wedge, entry: Vec2, cost: f32) {
        let left = self.left(entry);
        // The bits of a number that is not negative sort as the number does.
        let node = Node {
            poly,
            parent,
            via,
            wedge,
            total: cost + left,
            rank: (cost + left * HASTE).to_bits(),
            is_closed: false,
        };
        let index = match self.by_poly.entry(poly) {
            Entry::Vacant(vacant) => {
                self.nodes.push(node);
                *vacant.insert(self.nodes.len() as u32 - 1)
            }
            Entry::Occupied(known) => {
                let old = &mut self.nodes[*known.get() as usize];
                if old.is_closed || old.total <= node.total {
                    return;
                }
                *old = node;
                *known.get()
            }
        };
        self.open.push(Reverse(u64::from(node.rank) << 32 | u64::from(index)));
    }
}

fn danger(mesh: &NavMesh, rules: &PathRules<'_>, place: Place) -> f32 {
    let danger = rules.danger.map_or(0.0, |danger| danger(mesh.point(place)));
    if danger > 0.0 { danger.min(10_000.0) } else { 0.0 }
}

/// What a straight stretch within one polygon costs.
pub(super) fn stretch_cost(mesh: &NavMesh, rules: &PathRules<'_>, poly: Poly, from: Vec2, to: Vec2) -> f32 {
    let length = from.distance(to);
    let steps = if rules.danger.is_some() { (length / DANGER_STEP).ceil() } else { 0.0 };
    let samples = (0..steps as u32).map(|step| Place { poly, at: from.lerp(to, (step as f32 + 0.5) / steps) });
    length
        * (rules.factor(mesh.network.marks(poly))
            + samples.map(|place| danger(mesh, rules, place) / steps).sum::<f32>())
}
