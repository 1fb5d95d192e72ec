//! A* over polygons, or Dijkstra's method if there is no goal.
//!
//! Each polygon keeps the last corner of the way to it and the wedge that can be seen from there, so costs are those of a
//! taut string and not of a zigzag between the middles of edges. Lengths are in cells.

use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*};
use rapier3d::math::Vec2;

use super::queue::Queue;
use super::visits::Visits;
use super::wedge::{Points, Wedge};
use crate::body::RADIUS;
use crate::mesh::{LANES, NavMesh, Place, Poly};
use crate::rules::PathRules;

/// What is still to go counts this much more. That spares most of a search, and lengthens few ways by much.
const HASTE: f32 = 1.08;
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

/// A way to a polygon. A better way to the same polygon is another node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) poly: Poly,
    pub(super) parent: u32,
    pub(super) via: Via,
    pub(super) wedge: Wedge,
    /// The bits of the cost to where it enters, plus the least that is left from there.
    total: i32,
    /// Where the entries of its tile start among the visits.
    tile: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Expansion {
    pub(super) nodes: Vec<Node>,
    visits: Visits,
    /// The bits of a rank in the high half, which sort as the rank does, and a node in the low.
    open: Queue,
    /// What it makes for at present.
    goal: Option<Vec2>,
    /// The choke points that are still to pass, last first, each with what it makes for after that one.
    stages: Vec<(Poly, Vec2)>,
    least_factor: f32,
}

/// Why a run has ended.
pub(super) enum Outcome {
    /// With the node of the polygon that was sought.
    Found(u32),
    OutOfSteps,
    /// No polygon is left that costs at most the limit.
    Exhausted,
}

impl Expansion {
    pub(super) fn new(mesh: &NavMesh, start: Place, end: Option<Place>, rules: &PathRules<'_>) -> Self {
        let (mut goal, mut stages) = (end.map(|end| end.at), Vec::new());
        // Danger is weighed along the way, for which the true goal must be known.
        let is_on_other_storey = |end: &Place| (mesh.height(start) - mesh.height(*end)).abs() > mesh.grid.body.height;
        if let Some(end) = end.filter(|end| rules.danger.is_none() && is_on_other_storey(end))
            && let Some(chokes) = mesh.zones.chokes(&mesh.network)
        {
            stages.extend(chokes.between(start.poly, end.poly).into_iter().filter_map(|poly| {
                let slot = mesh.network.slot(poly);
                Some((poly, goal.replace(slot.origin + slot.tile().middle(poly.index))?))
            }));
        }
        let mut expansion = Self {
            nodes: Vec::with_capacity(256),
            visits: Visits::new(&mesh.network),
            open: Queue::new(),
            goal,
            stages,
            least_factor: rules.least_factor(),
        };
        expansion.offer_at(mesh, start, 0, Via::Start, 0.0);
        expansion
    }

    /// Settles the ways to up to so many more polygons, until that to `sought` is settled.
    pub(super) fn run(
        &mut self,
        mesh: &NavMesh,
        rules: &PathRules<'_>,
        sought: Poly,
        steps: u32,
        limit: f32,
    ) -> Outcome {
        let entry = self.visits.find(sought.slot).map(|tile| self.visits.0[(tile + sought.index) as usize]);
        if let Some(closed) = entry.filter(|&entry| entry < 0) {
            return Outcome::Found(!closed as u32);
        }
        dispatch!(Level::new(), simd => self.run_with(simd, (mesh, rules), sought, steps, limit))
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        (mesh, rules): (&NavMesh, &PathRules<'_>),
        sought: Poly,
        steps: u32,
        limit: f32,
    ) -> Outcome {
        let features = &mesh.level.features;
        let is_marked = !features.areas.is_empty() || !features.doors.is_empty() || !features.obstacles.is_empty();
        for _ in 0..steps {
            let Some(index) = self.close_next(limit) else { return Outcome::Exhausted };
            if let Some((_, next)) = self.stages.pop_if(|(choke, _)| *choke == self.nodes[index as usize].poly) {
                // No way leads on but through this one.
                self.open.clear();
                self.goal = Some(next);
            }
            self.offer_portals(simd, (mesh, rules, is_marked), index);
            if !mesh.zones.hops.is_empty() {
                self.offer_hops(mesh, rules, index);
            }
            if self.nodes[index as usize].poly == sought {
                return Outcome::Found(index);
            }
        }
        Outcome::OutOfSteps
    }

    #[inline(always)]
    fn close_next(&mut self, limit: f32) -> Option<u32> {
        loop {
            let entry = self.open.pop_if(|entry| f32::from_bits((entry >> 32) as u32) <= limit)?;
            let node = &self.nodes[entry as u32 as usize];
            let visit = &mut self.visits.0[(node.tile + node.poly.index) as usize];
            if *visit == node.total {
                *visit = !(entry as i32);
                return Some(entry as u32);
            }
        }
    }

    /// `is_marked` is false if no polygon has a mark.
    #[inline(always)]
    fn offer_portals<S: Simd>(
        &mut self,
        simd: S,
        (mesh, rules, is_marked): (&NavMesh, &PathRules<'_>, bool),
        parent: u32,
    ) {
        let Node { poly, wedge, tile: own_tile, .. } = self.nodes[parent as usize];
        let (network, slot) = (&*mesh.network, mesh.network.slot(poly));
        let factor = if is_marked { rules.factor(network.marks(poly)) } else { 1.0 };
        for (portals, first) in slot.joined.portals(poly.index).chunks(LANES).zip((0..).step_by(LANES)) {
            let (origin, rows) = (Points::splat(simd, slot.origin), slot.joined.ends(poly.index, first));
            let right =
                origin.plus(Points { x: f32x8::from_slice(simd, rows[0]), y: f32x8::from_slice(simd, rows[1]) });
            let left = origin.plus(Points { x: f32x8::from_slice(simd, rows[2]), y: f32x8::from_slice(simd, rows[3]) });
            let wedges = wedge.pass(simd, [right, left], self.goal, factor);
            let to_goal = Points::splat(simd, self.goal.unwrap_or_default()).minus(wedges.entry);
            let to_go = to_goal.length() * if self.goal.is_some() { self.least_factor } else { 0.0 };

            let (mut beyond, mut better) = ([(Poly { slot: 0, index: 0 }, 0); LANES], 0_u32);
            let totals = (wedges.entry_cost + to_go).bitcast::<i32x8<S>>().to_array();
            for (lane, (portal, beyond)) in portals.iter().zip(&mut beyond).enumerate() {
                *beyond = self.visits.beyond(network, (poly, own_tile), portal);
                better |= u32::from(totals[lane] < self.visits.0[(beyond.1 + beyond.0.index) as usize]) << lane;
            }
            while better != 0 {
                let lane = better.trailing_zeros() as usize % LANES;
                better &= better - 1;
                let (next, via) = (beyond[lane].0, Via::Portal((first + lane) as u32));
                if is_marked && !mesh.allows(next, rules) {
                    continue;
                }
                let (mut wedge, mut cost, mut to_go) = (wedges.get(lane), wedges.entry_cost[lane], to_go[lane]);
                if rules.danger.is_some() {
                    let ends = [right.get(lane), left.get(lane)];
                    let (entry, safest) = self.safest(mesh, rules, poly, wedge, ends, wedges.entry.get(lane));
                    (wedge, cost, to_go) = (Wedge::at(entry, safest), safest, self.left(entry));
                } else if is_marked && rules.factor(network.marks(next)) != factor {
                    wedge = Wedge::at(wedges.entry.get(lane), cost);
                }
                self.offer(beyond[lane], parent, via, wedge, [cost, to_go]);
            }
        }
    }

    fn offer_hops(&mut self, mesh: &NavMesh, rules: &PathRules<'_>, parent: u32) {
        let (Node { poly, wedge, .. }, hops) = (self.nodes[parent as usize], &mesh.zones.hops);
        let first = hops.partition_point(|hop| hop.from.poly < poly);
        for (hop, number) in hops[first..].iter().take_while(|hop| hop.from.poly == poly).zip(first as u32..) {
            if let Some(link_factor) = mesh.hop_factor(hop, rules) {
                let cost =
                    wedge.cost + stretch_cost(mesh, rules, poly, wedge.root, hop.from.at) + hop.length * link_factor;
                self.offer_at(mesh, hop.to, parent, Via::Hop(number), cost);
            }
        }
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

    /// Offers a way that begins afresh at a place.
    fn offer_at(&mut self, mesh: &NavMesh, Place { poly, at }: Place, parent: u32, via: Via, cost: f32) {
        let tile = self.visits.enter(&mesh.network, poly.slot);
        self.offer((poly, tile), parent, via, Wedge::at(at, cost), [cost, self.left(at)]);
    }

    /// Takes a way to a polygon, if that is not closed and the way is the best so far.
    #[inline(always)]
    fn offer(&mut self, (poly, tile): (Poly, u32), parent: u32, via: Via, wedge: Wedge, [cost, to_go]: [f32; 2]) {
        let (visit, total) = (&mut self.visits.0[(tile + poly.index) as usize], (cost + to_go).abs().to_bits() as i32);
        if total < *visit {
            *visit = total;
            self.open.push(u64::from((cost + to_go * HASTE).to_bits()) << 32 | self.nodes.len() as u64);
            self.nodes.push(Node { poly, parent, via, wedge, total, tile });
        }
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
