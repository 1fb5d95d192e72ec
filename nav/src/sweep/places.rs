//! The set of places where one target could be.

use std::time::Duration;

use rapier3d::math::Vec3;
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Place {
    pub(super) is_possible: bool,
    /// When it was last seen, stood on or found to be out of reach, in seconds since the sweep began.
    pub(super) checked: Option<f32>,
}

/// Every place where a target could be, which was last known to be at one point.
///
/// The set spreads over the floor and along links, through doors in any state, and
/// loses only what is seen. It is kept at points that are 1¾ of the mesh's radius apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub(super) lattice: Lattice,
    /// By node. Those that are missing at the end are as the default.
    places: Vec<Place>,
    pub(super) began: Duration,
    pub(super) now: Duration,
}

impl Sweep {
    /// For a target that was at `origin` at the time `known_at`.
    pub(super) fn new(mesh: &NavMesh, origin: Vec3, known_at: Duration) -> Self {
        let mut sweep = Self { lattice: Lattice::new(mesh), places: Vec::new(), began: known_at, now: known_at };
        let first = mesh.nearest(origin).map(|ground| sweep.lattice.join(mesh, ground)).unwrap_or_default();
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
        (0..self.lattice.nodes.len()).filter(|&node| self.place(node).is_possible)
    }

    fn seconds(&self) -> f32 {
        self.now.saturating_sub(self.began).as_secs_f32()
    }

    /// Adds all that the target could have reached by the time `now`, at `speed` metres a second.
    pub(super) fn spread(&mut self, mesh: &NavMesh, speed: f32, now: Duration) {
        let metres = now.saturating_sub(self.now).as_secs_f32() * speed;
        self.now = now.max(self.now);
        let mut front: Vec<_> = self.possible().collect();
        for _ in 0..(metres / self.lattice.spacing).ceil() as u32 {
            let mut reached = Vec::new();
            for node in front {
                self.lattice.expand(mesh, node);
                for next in self.lattice.nodes[node].next.clone().into_iter().flatten() {
                    if !std::mem::replace(&mut self.place_mut(next as usize).is_possible, true) {
                        reached.push(next as usize);
                    }
                }
            }
            if reached.is_empty() {
                break;
            }
            front = reached;
        }
    }

    /// Takes out what one searcher at `position` sees. `sees` says whether it would see somebody at a point.
    ///
    /// A place goes only if all those beside it are seen too, since the target could stand between them.
    pub(super) fn look(&mut self, mesh: &NavMesh, position: Vec3, mut sees: impl FnMut(Vec3) -> bool) {
        let (height, now) = (mesh.body().height, self.seconds());
        let mut seen = vec![None; self.lattice.nodes.len()];
        let mut cleared = Vec::new();
        for node in self.possible() {
            let mut is_seen = |node: usize| {
                let point = self.lattice.nodes[node].point;
                *seen[node].get_or_insert_with(|| HEIGHTS.iter().all(|share| sees(point + Vec3::Y * height * share)))
            };
            if is_seen(node) && self.lattice.nodes[node].next.is_some() && self.lattice.next(node).all(is_seen) {
                cleared.push(node);
            }
        }
        cleared.into_iter().for_each(|node| self.place_mut(node).is_possible = false);
        // Where it is too dark to see, to have been there must do. The place stays possible.
        let underfoot = mesh.nearest(position).and_then(|ground| self.lattice.nearest(mesh, ground));
        let underfoot = underfoot.into_iter().flat_map(|node| self.lattice.next(node).chain([node]));
        let checked: Vec<_> = (0..seen.len()).filter(|&node| seen[node] == Some(true)).chain(underfoot).collect();
        checked.into_iter().for_each(|node| self.place_mut(node).checked = Some(now));
    }

    /// Takes a place as checked, as one that no searcher can get to. It stays possible.
    pub(super) fn pass_over(&mut self, node: usize) {
        self.place_mut(node).checked = Some(self.seconds());
    }

    /// How likely the target is to be at a node, from 0 to 1, which is for a place that has never been checked.
    pub(super) fn likelihood(&self, node: usize) -> f32 {
        match self.place(node) {
            Place { is_possible: true, checked } if self.lattice.nodes[node].has_room => {
                checked.map_or(1.0, |then| ((self.seconds() - then) / STALE).min(1.0) * SEEN_BEFORE)
            }
            _ => 0.0,
        }
    }

    /// Whether the target could be at a point of the floor, or with its middle there.
    pub fn could_be_at(&self, mesh: &NavMesh, point: Vec3) -> bool {
        let mut near = self.lattice.around(point, mesh.body().height * 0.75);
        near.any(|it| {
            self.place(it).is_possible && distance_xz(self.lattice.nodes[it].point, point) <= self.lattice.spacing * 1.5
        })
    }

    /// Each place where it could be and a body fits, with how likely that is, from 0 to 1.
    pub fn places(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let roomy = self.possible().filter(|&node| self.lattice.nodes[node].has_room);
        roomy.map(|node| (self.lattice.nodes[node].point, self.likelihood(node)))
    }

    /// The metres between those places.
    pub fn spacing(&self) -> f32 {
        self.lattice.spacing
    }

    /// The tiles that it would spread into if they were built.
    pub(super) fn missing_tiles<'a>(&'a self, mesh: &'a NavMesh) -> impl Iterator<Item = TileId> + 'a {
        let front = self.possible().filter(|&node| self.lattice.nodes[node].next.is_none());
        front.flat_map(|node| self.lattice.missing(mesh, node))
    }
}
