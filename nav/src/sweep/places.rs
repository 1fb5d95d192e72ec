//! The set of places where one target could be.

use std::sync::Arc;
use std::time::Duration;

use rapier3d::math::Vec3;
use rapier3d::prelude::Aabb;
use serde::{Deserialize, Serialize};

use super::lattice::Lattice;
use crate::body::TileId;
use crate::mesh::NavMesh;
use crate::plane::distance_xz;

/// A place is seen if both these shares of a body's height are, the first of which is the middle of one who crouches.
const HEIGHTS: [f32; 2] = [0.3, 0.55];
/// Seconds after which a place that was seen is as likely as it can become again, and how likely that is.
const STALE: f32 = 90.0;
const SEEN_BEFORE: f32 = 0.1;
/// The set spreads this much faster than the target runs, since a way over the lattice can be longer than the real one.
const HASTE: f32 = 1.25;
/// A lattice of so many nodes is large.
const LARGE: usize = 4000;
/// A look begins at every place within so many squares. Of those further away it begins at every second, fourth or eighth,
/// once the lattice has these numbers of nodes.
const NEAR: f32 = 12.0;
const SPARSER_FROM: [usize; 3] = [LARGE / 2, LARGE, LARGE * 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Place {
    pub(super) is_possible: bool,
    /// When it was last seen, stood on or found to be out of reach, in seconds since the sweep began.
    pub(super) checked: Option<f32>,
    /// Whether the set has ever spread on from it. Until then it stays, so that a false report leaves something to search.
    #[serde(default)]
    has_spread: bool,
}

/// Every place where a target could be, which was last known to be at one point.
///
/// The set spreads over the floor and along links, through doors in any state, and
/// loses only what is seen. It is kept at points that are 1¾ of the mesh's radius apart. Beyond the first 20,000
/// points, they are up to 16 times as far apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub(super) lattice: Arc<Lattice>,
    /// By node. Those that are missing at the end are as the default.
    places: Vec<Place>,
    pub(super) began: Duration,
    pub(super) now: Duration,
    /// The metres that it has yet to spread by. It is below 0 while the set is ahead of the target.
    #[serde(default)]
    owed: f32,
    /// How many steps it has spread by.
    #[serde(default)]
    steps: u32,
}

impl Sweep {
    /// For a target that was at `origin` at the time `known_at`.
    pub(super) fn new(mesh: &NavMesh, origin: Vec3, known_at: Duration) -> Self {
        let mut lattice = Lattice::new(mesh);
        let first = mesh.nearest(origin).map(|ground| lattice.join(mesh, ground)).unwrap_or_default();
        let lattice = Arc::new(lattice);
        let mut sweep = Self { lattice, places: Vec::new(), began: known_at, now: known_at, owed: 0.0, steps: 0 };
        first.into_iter().for_each(|node| sweep.place_mut(node as usize).is_possible = true);
        sweep
    }

    pub(super) fn place(&self, node: usize) -> Place {
        self.places.get(node).copied().unwrap_or_default()
    }

    fn place_mut(&mut self, node: usize) -> &mut Place {
        if self.places.len() <= node {
            self.places.resize(node + 1, Place::default());
        }
        &mut self.places[node]
    }

    fn possible(&self) -> impl Iterator<Item = usize> {
        let places = self.places.iter().take(self.lattice.nodes.len()).enumerate();
        places.filter(|(_, place)| place.is_possible).map(|(node, _)| node)
    }

    /// The possible places whose neighbours have yet to be found.
    fn rim(&self) -> impl Iterator<Item = usize> {
        self.lattice.unexpanded().filter(|&node| self.place(node).is_possible)
    }

    fn seconds(&self) -> f32 {
        self.now.saturating_sub(self.began).as_secs_f32()
    }

    /// A number that differs from tick to tick, for choosing a sample of the places.
    pub(super) fn phase(&self) -> usize {
        (self.seconds().to_bits().wrapping_mul(0x9E37_79B9) >> 16) as usize
    }

    /// Adds all that the target could have reached by the time `now`, at `speed` metres a second.
    ///
    /// Growing the lattice may take so much `work`. If that is not enough, the set falls behind and catches up later.
    pub(super) fn spread(&mut self, mesh: &NavMesh, speed: f32, now: Duration, mut work: usize) {
        self.owed += now.saturating_sub(self.now).as_secs_f32() * speed * HASTE;
        self.now = now.max(self.now);
        let mut front: Vec<_> = if self.is_behind() {
            self.possible().collect()
        } else {
            // Growth that is ahead of need has several ticks until the next step.
            work = work.div_ceil(2);
            self.rim().collect()
        };
        while !front.is_empty() {
            for &node in &front {
                if self.lattice.can_expand(mesh, node) {
                    if work == 0 {
                        return;
                    }
                    work = work.saturating_sub(Arc::make_mut(&mut self.lattice).expand(mesh, node));
                }
            }
            if !self.is_behind() {
                return;
            }
            front = self.step(&front);
            // A step of a large set is work enough for one tick.
            if !self.is_behind() && self.lattice.nodes.len() >= LARGE {
                return;
            }
        }
        self.owed = self.owed.min(0.0);
    }

    /// Spreads by one square, and gives the nodes from which the next step can lead further.
    fn step(&mut self, front: &[usize]) -> Vec<usize> {
        self.owed -= self.lattice.spacing;
        self.steps = self.steps.wrapping_add(1);
        self.places.resize(self.lattice.nodes.len(), Place::default());
        let mut reached = Vec::new();
        for &node in front {
            // A coarse cell takes as many steps to cross as it is wide.
            if self.steps & (self.lattice.nodes[node].side() - 1) != 0 {
                reached.push(node);
                continue;
            }
            self.places[node].has_spread = self.lattice.nodes[node].is_expanded;
            for next in self.lattice.next(node) {
                if !std::mem::replace(&mut self.places[next].is_possible, true) {
                    reached.push(next);
                }
            }
        }
        reached
    }

    /// Whether the target could be further on than the set has spread.
    fn is_behind(&self) -> bool {
        self.owed > 0.0
    }

    /// Takes out what one searcher at `position` sees. `survey` gives the indices of the points at which it would see
    /// somebody.
    ///
    /// A place goes only if all those beside it are seen too, since the target could stand between them. None goes while
    /// the set is behind, since the target could have passed there already.
    pub(super) fn look(&mut self, mesh: &NavMesh, position: Vec3, survey: impl FnMut(&[Vec3]) -> Vec<usize>) {
        let (seen, now) = (self.seen_from(position, mesh.body().height, survey), self.seconds());
        let mut is_seen = vec![false; self.lattice.nodes.len()];
        for &node in &seen {
            is_seen[node] = true;
        }
        for node in seen {
            let is_clear = !self.is_behind() && self.lattice.next(node).all(|next| is_seen[next]);
            let place = self.place_mut(node);
            place.is_possible &= !(is_clear && place.has_spread);
            place.checked = Some(now);
        }
        // Where it is too dark to see, to have been there must do. The place stays possible.
        let underfoot = mesh.nearest(position).and_then(|ground| self.lattice.nearest(mesh, ground));
        let underfoot: Vec<_> = underfoot.into_iter().flat_map(|node| self.lattice.next(node).chain([node])).collect();
        for node in underfoot {
            self.place_mut(node).checked = Some(now);
        }
    }

    /// The possible places that are seen, and those beside them that are.
    ///
    /// Most of a large set is behind walls. So rays go to a sample of it, which differs from look to look, and from there
    /// only to the neighbours of what is seen.
    fn seen_from(&self, position: Vec3, height: f32, mut survey: impl FnMut(&[Vec3]) -> Vec<usize>) -> Vec<usize> {
        let nodes = &self.lattice.nodes;
        let mask = (1 << SPARSER_FROM.iter().filter(|&&count| nodes.len() >= count).count()) - 1;
        let phase = self.phase() & mask;
        let near = self.lattice.spacing * NEAR;
        let is_sampled =
            |&node: &usize| node & mask == phase || nodes[node].point.distance_squared(position) < near * near;
        let mut batch: Vec<_> = self.possible().filter(is_sampled).collect();
        let (mut is_tried, mut seen) = (vec![false; nodes.len()], Vec::new());
        for &node in &batch {
            is_tried[node] = true;
        }
        while !batch.is_empty() {
            for share in HEIGHTS {
                let points: Vec<_> = batch.iter().map(|&node| nodes[node].point + Vec3::Y * height * share).collect();
                batch = survey(&points).into_iter().map(|index| batch[index]).collect();
            }
            seen.extend(&batch);
            let beside =
                batch.iter().filter(|&&node| self.place(node).is_possible).flat_map(|&node| self.lattice.next(node));
            batch = beside.filter(|&next| !std::mem::replace(&mut is_tried[next], true)).collect();
        }
        seen
    }

    /// Takes a place as checked, as one that no searcher can get to. It stays possible.
    pub(super) fn pass_over(&mut self, node: usize) {
        self.place_mut(node).checked = Some(self.seconds());
    }

    /// How likely the target is to be at each node, from 0 to 1, which is for a place that has never been checked.
    pub(super) fn likelihoods(&self) -> Vec<f32> {
        let (now, mut all) = (self.seconds(), vec![0.0; self.lattice.nodes.len()]);
        for ((likelihood, place), node) in all.iter_mut().zip(&self.places).zip(&self.lattice.nodes) {
            if place.is_possible && node.has_room {
                *likelihood = place.checked.map_or(1.0, |then| ((now - then) / STALE).min(1.0) * SEEN_BEFORE);
            }
        }
        all
    }

    /// Whether the target could be at a point of the floor, or with its middle there.
    pub fn could_be_at(&self, mesh: &NavMesh, point: Vec3) -> bool {
        let is_within = |node: usize, metres: f32| {
            let node = &self.lattice.nodes[node];
            distance_xz(node.point, point) <= metres + self.lattice.spacing * 1.5 * node.side() as f32
        };
        let mut near = self.lattice.around(point, mesh.body().height * 0.75);
        near.any(|node| self.place(node).is_possible && is_within(node, 0.0))
            || (self.is_behind() && self.possible().any(|node| is_within(node, self.owed)))
    }

    /// Each place where it could be and a body fits, with how likely that is, from 0 to 1.
    pub fn places(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let likelihoods = self.likelihoods();
        let roomy = self.possible().filter(|&node| self.lattice.nodes[node].has_room);
        roomy.map(move |node| (self.lattice.nodes[node].point, likelihoods[node]))
    }

    /// The box round all the ground that it has spread over. `None` if it found no ground to start on.
    pub fn bounds(&self) -> Option<Aabb> {
        let points = self.lattice.nodes.iter().map(|node| node.point);
        Some(Aabb::new(points.clone().reduce(Vec3::min)?, points.reduce(Vec3::max)?))
    }

    /// The metres between those places, where they are nearest together.
    pub fn spacing(&self) -> f32 {
        self.lattice.spacing
    }

    /// The tiles that it would spread into if they were built.
    pub(super) fn missing_tiles<'a>(&'a self, mesh: &'a NavMesh) -> impl Iterator<Item = TileId> + 'a {
        self.rim().flat_map(|node| self.lattice.missing(mesh, node))
    }
}
