//! The connected regions of a mesh, from which "no way" follows without a search.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::chokes::Chokes;
use super::network::{Network, Place, Poly};
use super::patch::{SLOTS, Sets};
use crate::body::{TileKey, TileRange};
use crate::features::{Features, LinkKind, Mark};
use crate::rules::{Obstruction, PathRules};

/// One direction of a link, joined to the mesh.
#[derive(Clone, Debug)]
pub(crate) struct Hop {
    pub(crate) from: Place,
    pub(crate) to: Place,
    pub(crate) name: Arc<str>,
    pub(crate) kind: LinkKind,
    pub(crate) both_ways: bool,
    /// In cells.
    pub(crate) length: f32,
    /// The doors that lie across it.
    pub(crate) doors: Vec<Mark>,
}

impl Hop {
    /// What keeps the asker off it, if anything does.
    pub(crate) fn obstruction(&self, rules: &PathRules<'_>, features: &Features) -> Option<Obstruction> {
        match rules.link_factor(self.kind, self.both_ways) {
            Some(_) => rules.obstruction(&self.doors, features),
            None => Some(Obstruction::Forbidden(self.kind.name().into())),
        }
    }

    /// What a metre of it costs the asker, unless it is closed to them.
    pub(crate) fn factor(&self, rules: &PathRules<'_>, features: &Features) -> Option<f32> {
        rules.link_factor(self.kind, self.both_ways).filter(|_| rules.allows(&self.doors, features))
    }
}

/// A zone is ground that is joined and has the same marks throughout, so anybody can cross all of it or none.
#[derive(Debug, Default)]
pub(crate) struct Zones {
    /// Where the zones of each patch start in `of_local`, which has the zone of the mesh that each is a part of.
    first_local: Vec<u32>,
    of_local: Vec<u32>,
    marks: Vec<Arc<[Mark]>>,
    /// From a zone to another, and the index of the hop if it is one. Sorted.
    edges: Vec<(u32, u32, Option<u32>)>,
    /// Zones that go on into tiles that are not built.
    pub(crate) frontier: Vec<(u32, TileKey)>,
    /// In the order of the polygons that they leave.
    pub(crate) hops: Vec<Hop>,
    /// Of all that they were made from.
    pub(crate) hash: u64,
    chokes: OnceLock<Option<Chokes>>,
}

impl Zones {
    /// Joins the zones of the patches, which are found anew only for a patch that changes.
    pub(crate) fn new(network: &Network, range: TileRange, mut hops: Vec<Hop>, hash: u64) -> Self {
        let (mut first_local, mut local_marks) = (Vec::with_capacity(network.patches.len()), Vec::new());
        for patch in &network.patches {
            first_local.push(local_marks.len() as u32);
            local_marks.extend(&patch.tiles.marks);
        }
        let (mut sets, mut borders, mut frontier) = (Sets::new(local_marks.len()), Vec::new(), Vec::new());
        for (patch, &first) in network.patches.iter().zip(&first_local) {
            borders.extend(patch.tiles.borders.iter().map(|pair| pair.map(|zone| first + zone)));
            for join in &*patch.joins {
                let other = first_local[patch.ways[usize::from(join.way)] as usize] + join.other;
                if join.is_alike {
                    sets.join(first + join.zone, other);
                } else {
                    borders.push([first + join.zone, other]);
                }
            }
            let ends = patch.tiles.loose_ends.iter().filter(|(_, key)| range.contains(*key));
            frontier.extend(ends.map(|&(zone, key)| (first + zone, key)));
        }

        let (of_local, leaders) = sets.number();
        let marks = leaders.into_iter().map(|zone| local_marks[zone as usize].clone()).collect();
        frontier.iter_mut().for_each(|(zone, _)| *zone = of_local[*zone as usize]);
        hops.sort_by_key(|hop| hop.from.poly);
        let mut zones =
            Self { first_local, of_local, marks, edges: Vec::new(), frontier, hops, hash, chokes: OnceLock::new() };

        let borders = borders.into_iter().map(|pair| pair.map(|zone| zones.of_local[zone as usize]));
        let hops = zones
            .hops
            .iter()
            .zip(0..)
            .map(|(hop, index)| (zones.of(network, hop.from.poly), zones.of(network, hop.to.poly), Some(index)));
        let mut edges: Vec<_> = borders.flat_map(|[a, b]| [(a, b, None), (b, a, None)]).chain(hops).collect();
        edges.sort_unstable();
        edges.dedup();
        zones.edges = edges;
        zones
    }

    #[inline]
    pub(crate) fn of(&self, network: &Network, poly: Poly) -> u32 {
        let part = network.slot(poly).tile().polygons[poly.index as usize].part;
        let (patch, place) = (poly.slot as usize / SLOTS, poly.slot as usize % SLOTS);
        self.of_local[(self.first_local[patch] + network.patches[patch].tiles.zone(place, part)) as usize]
    }

    /// They are found when they are first asked for.
    pub(crate) fn chokes(&self, network: &Network) -> Option<&Chokes> {
        self.chokes
            .get_or_init(|| Chokes::new(network, self.hops.iter().map(|hop| [hop.from.poly, hop.to.poly])))
            .as_ref()
    }

    fn leaving(&self, zone: u32) -> impl Iterator<Item = (u32, Option<&Hop>)> {
        let edges = self.edges[self.edges.partition_point(|edge| edge.0 < zone)..].iter();
        edges.take_while(move |edge| edge.0 == zone).map(|edge| (edge.1, edge.2.map(|hop| &self.hops[hop as usize])))
    }

    /// For each zone, whether there is a way to it from `start`.
    pub(crate) fn reached(&self, start: u32, rules: &PathRules<'_>, features: &Features) -> Vec<bool> {
        let (mut reached, mut open) = (vec![false; self.marks.len()], vec![start]);
        reached[start as usize] = true;
        while let Some(zone) = open.pop() {
            for (next, link) in self.leaving(zone) {
                if !reached[next as usize]
                    && link.is_none_or(|hop| hop.factor(rules, features).is_some())
                    && rules.allows(&self.marks[next as usize], features)
                {
                    reached[next as usize] = true;
                    open.push(next);
                }
            }
        }
        reached
    }

    /// The first thing that stops the asker, on the way that is stopped least often.
    pub(crate) fn obstruction(&self, start: u32, goal: u32, rules: &PathRules<'_>, features: &Features) -> Obstruction {
        let (mut is_done, mut open) = (vec![false; self.marks.len()], VecDeque::from([(start, None)]));
        while let Some((zone, first)) = open.pop_front() {
            if zone == goal {
                return first.unwrap_or(Obstruction::NotConnected);
            }
            if std::mem::replace(&mut is_done[zone as usize], true) {
                continue;
            }
            for (next, link) in self.leaving(zone) {
                let stop = link.and_then(|hop| hop.obstruction(rules, features));
                match stop.or_else(|| rules.obstruction(&self.marks[next as usize], features)) {
                    Some(stop) => open.push_back((next, first.clone().or(Some(stop)))),
                    None => open.push_front((next, first.clone())),
                }
            }
        }
        Obstruction::NotConnected
    }
}
