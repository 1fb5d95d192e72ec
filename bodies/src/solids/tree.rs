//! A copy of every solid collider, kept up to date.

use std::collections::BTreeSet;
use std::sync::Arc;

use hulldown_core::{AgentId, Vec3};
use hulldown_sensors::ColliderState;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::partitioning::{Bvh, BvhNode};
use rapier3d::prelude::*;

use super::{Solid, Solids};

/// The box of a moving shape is this much larger in the tree, in metres, so that most ticks leave the tree alone.
const SLACK: f32 = 1.0;
/// A shape whose box is wider than this, such as a half-space, would spoil the tree.
const WIDEST: f32 = 1e8;
/// How far round a spawn the level is checked for changes, in metres.
const NEAR_SPAWN: f32 = 8.0;

/// The colliders that the game has reported since the last reading. `None` if any may have changed.
type Reports = Option<Vec<ColliderHandle>>;
type Sets<'a> = (&'a RigidBodySet, &'a ColliderSet);

/// Each has a tree of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Level,
    /// Whatever can move, but for walkers.
    Loose,
    /// The bodies that are no vehicles.
    Walkers,
}

/// The agent that a collider is part of.
#[derive(Clone, Copy)]
pub(crate) struct Owner {
    pub(crate) agent: AgentId,
    /// Whether it has a body that is no vehicle.
    pub(crate) is_walker: bool,
}

/// What is known of the collider with some index, solid or not.
#[derive(Clone, Default)]
struct Slot {
    solid: Option<Solid>,
    exists: bool,
    /// It is among those that are read every time.
    is_movable: bool,
}

#[derive(Clone, Default)]
pub(crate) struct SolidTree {
    slots: Vec<Slot>,
    /// How many of them exist.
    count: usize,
    trees: [Bvh; 3],
    boundless: [Vec<u32>; 3],
    loose: BTreeSet<u32>,
    /// The colliders that are, or have been, on a body that is not fixed.
    movable: Vec<u32>,
    /// All have been read, and every change to a fixed one since then has been reported.
    is_current: bool,
    /// How many colliders the last spawn left, if the copies have not been read since.
    count_after_spawn: Option<usize>,
    level_has_changed: bool,
}

/// Reading.
impl SolidTree {
    /// Whether the level has changed since the last call.
    pub(crate) fn take_level_change(&mut self) -> bool {
        std::mem::take(&mut self.level_has_changed)
    }

    /// Brings the copies up to date.
    pub(crate) fn read(
        &mut self,
        sets: Sets<'_>,
        reports: Reports,
        owner_of: &impl Fn(ColliderHandle) -> Option<Owner>,
    ) {
        self.count_after_spawn = None;
        self.read_reported(sets, reports, owner_of);
        if self.is_current {
            for place in 0..self.movable.len() {
                self.read_index(self.movable[place], sets, owner_of);
            }
            if self.count == sets.1.len() {
                return;
            }
        }
        self.is_current = true;
        let mut next = 0;
        for (handle, collider) in sets.1.iter() {
            let index = handle.into_raw_parts().0;
            (next..index).for_each(|gone| self.forget(gone));
            next = index + 1;
            self.read_collider(handle, collider, sets.0, owner_of);
        }
        (next..self.slots.len() as u32).for_each(|gone| self.forget(gone));
    }

    /// Brings the level up to date, as far as a spawn at `place` needs it.
    pub(crate) fn read_for_spawn(
        &mut self,
        sets: Sets<'_>,
        reports: Reports,
        owner_of: &impl Fn(ColliderHandle) -> Option<Owner>,
        place: Vec3,
    ) {
        let is_reported = reports.is_some();
        self.read_reported(sets, reports, owner_of);
        if !(self.is_current && self.count == sets.1.len()) && (is_reported || !self.follows_spawn(sets, place)) {
            self.read(sets, None, owner_of);
        }
    }

    pub(crate) fn note_spawn(&mut self, colliders: &ColliderSet) {
        self.count_after_spawn = Some(colliders.len());
    }

    /// Whether a spawn at `place` follows straight on another: no collider has come or gone, and the level over and under it is
    /// as it was.
    fn follows_spawn(&self, (bodies, colliders): Sets<'_>, place: Vec3) -> bool {
        let is_unchanged = |solid: &Solid| {
            colliders.get(solid.collider).is_some_and(|collider| {
                let state = ColliderState::read(collider, bodies);
                state.is_solid && state.pose == solid.pose && Arc::ptr_eq(&solid.shape.0, &collider.shared_shape().0)
            })
        };
        let column = Aabb::from_half_extents(place, Vec3::new(NEAR_SPAWN, WIDEST, NEAR_SPAWN));
        self.count_after_spawn == Some(colliders.len()) && self.level().near(column).all(is_unchanged)
    }

    fn read_reported(&mut self, sets: Sets<'_>, reports: Reports, owner_of: &impl Fn(ColliderHandle) -> Option<Owner>) {
        self.is_current &= reports.is_some();
        for collider in reports.into_iter().flatten() {
            self.read_index(collider.into_raw_parts().0, sets, owner_of);
        }
    }

    #[inline]
    fn read_index(&mut self, index: u32, sets: Sets<'_>, owner_of: &impl Fn(ColliderHandle) -> Option<Owner>) {
        match sets.1.get_unknown_gen(index) {
            Some((collider, handle)) => self.read_collider(handle, collider, sets.0, owner_of),
            None => self.forget(index),
        }
    }

    #[inline]
    fn read_collider(
        &mut self,
        handle: ColliderHandle,
        collider: &Collider,
        bodies: &RigidBodySet,
        owner_of: &impl Fn(ColliderHandle) -> Option<Owner>,
    ) {
        let (index, body) = (handle.into_raw_parts().0, collider.parent());
        if self.slots.len() <= index as usize {
            self.slots.resize(index as usize + 1, Slot::default());
        }
        let slot = &mut self.slots[index as usize];
        self.count += usize::from(!std::mem::replace(&mut slot.exists, true));
        let is_movable = body.and_then(|body| bodies.get(body)).is_some_and(|body| !body.is_fixed());
        // Who owns a collider can change without a report, so those of fixed bodies are listed too once they have an owner.
        let owner = body.and_then(|_| owner_of(handle));
        if (is_movable || owner.is_some()) && !std::mem::replace(&mut slot.is_movable, true) {
            self.movable.push(index);
        }
        let ColliderState { pose, is_solid, .. } = ColliderState::read(collider, bodies);
        if !is_solid {
            return self.remove(index);
        }
        let (collides, agent) = (!collider.collision_groups().filter.is_empty(), owner.map(|owner| owner.agent));
        let is_fixed = collides && !is_movable;
        let layer = match owner {
            _ if is_fixed => Layer::Level,
            Some(Owner { is_walker: true, .. }) => Layer::Walkers,
            _ => Layer::Loose,
        };
        let is_same = |it: &&mut Solid| {
            (it.collider, it.body, it.layer, it.collides) == (handle, body, layer, collides)
                && Arc::ptr_eq(&it.shape.0, &collider.shared_shape().0)
        };
        if let Some(old) = slot.solid.as_mut().filter(is_same) {
            old.agent = agent;
            if old.pose == pose {
                return;
            }
            old.pose = pose;
            if !is_fixed && old.bounds.contains(&old.tight_bounds()) {
                return;
            }
        }
        let (shape, local_bounds) = (collider.shared_shape().clone(), collider.shape().compute_local_aabb());
        let (tight, slack) = (local_bounds.transform_by(&pose), Vec3::splat(if is_fixed { 0.01 } else { SLACK }));
        let bounds = Aabb::new(tight.mins - slack, tight.maxs + slack);
        let solid =
            Solid { collider: handle, body, agent, shape, pose, is_fixed, collides, layer, local_bounds, bounds };
        self.remove(index);
        self.insert(index, solid);
    }

    fn forget(&mut self, index: u32) {
        if self.slots.get_mut(index as usize).is_some_and(|slot| std::mem::take(&mut slot.exists)) {
            self.count -= 1;
            self.remove(index);
        }
    }

    fn insert(&mut self, index: u32, solid: Solid) {
        if solid.bounds.extents().cmplt(Vec3::splat(WIDEST)).all() {
            self.trees[solid.layer as usize].insert(solid.bounds, index);
        } else {
            self.boundless[solid.layer as usize].push(index);
        }
        if solid.collides && solid.layer == Layer::Loose {
            self.loose.insert(index);
        }
        self.level_has_changed |= solid.is_fixed;
        self.slots[index as usize].solid = Some(solid);
    }

    fn remove(&mut self, index: u32) {
        let Some(old) = self.slots[index as usize].solid.take() else { return };
        self.loose.remove(&index);
        let boundless = &mut self.boundless[old.layer as usize];
        match boundless.iter().position(|&other| other == index) {
            Some(place) => _ = boundless.swap_remove(place),
            None => self.trees[old.layer as usize].remove(index),
        }
        self.level_has_changed |= old.is_fixed;
    }
}

/// Looking up.
impl SolidTree {
    pub(crate) fn get(&self, collider: ColliderHandle) -> Option<&Solid> {
        self.at(collider.into_raw_parts().0).filter(|solid| solid.collider == collider)
    }

    /// Those that collide, and are neither walkers nor part of the level, in the order of their colliders.
    pub(crate) fn loose(&self) -> impl Iterator<Item = &Solid> {
        self.loose.iter().filter_map(|&index| self.at(index))
    }

    pub(crate) fn has_loose(&self) -> bool {
        !self.loose.is_empty()
    }

    pub(crate) fn view<'a>(&'a self, counts: &'a dyn Fn(&Solid) -> bool) -> Solids<'a> {
        Solids { all: self, layers: &[Layer::Level, Layer::Loose, Layer::Walkers], counts }
    }

    /// The same of those that are neither walkers nor part of the level.
    pub(crate) fn view_loose<'a>(&'a self, counts: &'a dyn Fn(&Solid) -> bool) -> Solids<'a> {
        Solids { all: self, layers: &[Layer::Loose], counts }
    }

    pub(crate) fn level(&self) -> Solids<'_> {
        Solids { all: self, layers: &[Layer::Level], counts: &|_| true }
    }

    pub(super) fn candidates<F: Fn(&BvhNode) -> bool>(
        &self,
        layer: Layer,
        may_touch: F,
    ) -> impl Iterator<Item = &Solid> {
        let boundless = self.boundless[layer as usize].iter().copied();
        self.trees[layer as usize].leaves(may_touch).chain(boundless).filter_map(|index| self.at(index))
    }

    pub(crate) fn at(&self, index: u32) -> Option<&Solid> {
        self.slots.get(index as usize)?.solid.as_ref()
    }
}

impl std::fmt::Debug for SolidTree {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SolidTree").finish_non_exhaustive()
    }
}
