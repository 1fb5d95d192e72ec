//! The choke points of a mesh: polygons that every way between two others passes through, such as a stair or a ramp.
//!
//! A search that knows them makes for one after the other. Without them, a goal on another storey gives it no direction. They
//! are the cut vertices of the graph of polygons and links, and are read from one depth-first search, by Tarjan's method.

use super::network::{Network, Poly};
use super::patch::SLOTS;

/// They are found anew after each change, so a larger mesh goes without. This many polygons take a fraction of a millisecond.
const MOST_POLYGONS: usize = 4096;
const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Vertex {
    poly: Poly,
    /// In the tree of the search. A root is its own.
    parent: u32,
    /// How many were found before it, and the least such number among the neighbours of it and of its descendants.
    order: u32,
    low: u32,
}

#[derive(Debug)]
pub(crate) struct Chokes {
    /// By slot, the number of the tile's first polygon.
    first: Vec<u32>,
    vertices: Vec<Vertex>,
}

impl Chokes {
    /// `None` for a large mesh. Every link counts as open both ways, so the result holds under any rules.
    pub(super) fn new(network: &Network, links: impl Iterator<Item = [Poly; 2]>) -> Option<Self> {
        (network.tile_count <= MOST_POLYGONS).then_some(())?;
        let mut chokes = Self { first: vec![0; network.patch_count() * SLOTS], vertices: Vec::new() };
        for (slot, own) in network.slots() {
            let (first, count) = (chokes.vertices.len() as u32, own.tile().polygons.len());
            (first as usize + count <= MOST_POLYGONS).then_some(())?;
            chokes.first[slot as usize] = first;
            let vertex =
                |index| Vertex { poly: Poly { slot, index }, parent: first + index, order: UNSEEN, low: UNSEEN };
            chokes.vertices.extend((0..count as u32).map(vertex));
        }
        let ends = links.map(|ends| ends.map(|poly| chokes.number(poly)));
        let mut links: Vec<_> = ends.flat_map(|[from, to]| [[from, to], [to, from]]).collect();
        links.sort_unstable();
        chokes.search(network, &links);
        Some(chokes)
    }

    fn number(&self, poly: Poly) -> u32 {
        self.first[poly.slot as usize] + poly.index
    }

    fn search(&mut self, network: &Network, links: &[[u32; 2]]) {
        // Pairs of a vertex and the one from which it is come to. The latest pair for a vertex makes its parent.
        let (mut waiting, mut found) = (Vec::new(), Vec::with_capacity(self.vertices.len()));
        for root in 0..self.vertices.len() as u32 {
            waiting.push([root, root]);
            while let Some([own, parent]) = waiting.pop() {
                let Vertex { poly, order: UNSEEN, .. } = self.vertices[own as usize] else { continue };
                let portals = network.slot(poly).joined.portals(poly.index);
                let linked = links[links.partition_point(|link| link[0] < own)..].iter().take_while(|it| it[0] == own);
                let (order, beyond) =
                    (found.len() as u32, portals.iter().map(|it| self.number(network.beyond(poly, it))));
                let mut low = order;
                for next in beyond.chain(linked.map(|link| link[1])) {
                    match self.vertices[next as usize].order {
                        UNSEEN => waiting.push([next, own]),
                        earlier => low = low.min(earlier),
                    }
                }
                self.vertices[own as usize] = Vertex { poly, parent, order, low };
                found.push(own);
            }
        }
        for own in found.into_iter().rev() {
            let Vertex { parent, low, .. } = self.vertices[own as usize];
            let parent = &mut self.vertices[parent as usize];
            parent.low = parent.low.min(low);
        }
    }

    /// Those between two polygons that are joined, last first.
    pub(crate) fn between(&self, from: Poly, to: Poly) -> Vec<Poly> {
        let (mut ends, mut passed) = ([to, from].map(|poly| self.number(poly)), [Vec::new(), Vec::new()]);
        // The end that was found later climbs the tree, until they meet.
        while ends[0] != ends[1] {
            let [one, other] = ends.map(|end| self.vertices[end as usize].order);
            let side = usize::from(one < other);
            let own = self.vertices[ends[side] as usize];
            if own.parent == ends[side] {
                return Vec::new();
            }
            let parent = self.vertices[own.parent as usize];
            if own.low >= parent.order && ![from, to].contains(&parent.poly) {
                passed[side].push(parent.poly);
            }
            ends[side] = own.parent;
        }
        let [mut all, near_start] = passed;
        all.extend(near_start.into_iter().rev());
        all.dedup();
        all
    }
}
