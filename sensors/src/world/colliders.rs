//! The colliders as they were last read. rapier's change flags need `&mut`, so changes are found by comparing.
//!
//! A reading does not come to a collider that *rests*: that of a simple agent, or a fixed one whose changes the game reports.

use std::sync::Arc;

use rapier3d::dynamics::{RigidBody, RigidBodySet};
use rapier3d::geometry::{Aabb, Collider, ColliderHandle, ColliderSet, SharedShape};
use rapier3d::math::{Pose, Vec3};

use super::blockers::{Blocker, Blockers, Material, Stops};
use crate::collider::{ColliderState, is_ignored};
use crate::geometry::{Placed, RayShape, ShapeCache, VACANT};
use crate::records::ObstacleRecords;
use crate::settings::{Obstacle, check_density};

/// One collider.
#[derive(Clone, Debug)]
pub(crate) struct ColliderCopy {
    pub handle: ColliderHandle,
    /// Holding it makes rapier copy a shape that the game edits, so that another address means another shape.
    pub shape: SharedShape,
    pub ray_shape: RayShape,
    pub pose: Pose,
    /// The slot of its agent, or [`VACANT`].
    pub owner: u32,
    has_size: bool,
    blocks_sight: Option<bool>,
    stops_shots: bool,
    stops: Stops,
    /// Its key among the blockers, or [`VACANT`].
    blocker: u32,
    /// Its key among the dense volumes, or [`VACANT`].
    volume: u32,
    material: Option<Arc<Material>>,
    /// Its shape or its settings are new since the last reading.
    is_new: bool,
    /// The game has set its [`Obstacle`] since it was made.
    is_stale: bool,
    /// The number of the last reading that came to it, or [`RESTING`].
    read_at: u64,
}

const RESTING: u64 = u64::MAX;

impl ColliderCopy {
    fn set(&mut self, obstacle: Option<&Obstacle>) {
        self.blocks_sight = obstacle.and_then(Obstacle::blocking);
        self.stops_shots = obstacle.is_none_or(|it| it.stops_shots);
        let usable = |&density: &f32| {
            let refusal = check_density(density, &*self.shape.0).err();
            refusal.inspect(|error| tracing::warn!("collider {:?} dims nothing: {error}", self.handle)).is_none()
        };
        self.material =
            obstacle.filter(|it| it.density.is_some() || !it.tags.is_empty() || !it.dims_light_alone()).map(|it| {
                Arc::new(Material {
                    density: it.density.filter(usable).unwrap_or_default(),
                    tags: it.tags.clone(),
                    dims: it.dims.clone(),
                })
            });
    }

    fn as_blocker(&self, stops: Stops) -> Blocker {
        let (placed, collider) = (Placed::new(self.ray_shape.clone(), &self.pose), self.handle.into_raw_parts().0);
        Blocker { placed, stops, owner: self.owner, collider, material: self.material.clone(), is_still_mesh: false }
    }

    /// Its radius and half the height of its axis, if it is a ball or a capsule that stands exactly upright.
    #[inline(always)]
    pub(super) fn upright_size(&self) -> Option<[f32; 2]> {
        match self.ray_shape {
            RayShape::Ball { radius } => Some([radius, 0.0]),
            // Its own length: that of the turned axis is rounded differently in each heading.
            RayShape::Capsule { end, radius } => is_vertical(self.pose.rotation * end).then(|| [radius, end.length()]),
            _ => None,
        }
    }

    /// Whether it is a ball or a capsule along Y that neither stops nor dims anything, whatever its groups.
    #[inline(always)]
    pub(super) fn is_simple(&self) -> bool {
        let is_along_y = !matches!(self.ray_shape, RayShape::Capsule { end, .. } if !is_vertical(end));
        is_along_y && self.blocks_sight != Some(true) && self.material.is_none()
    }

    /// The box round it at a pose. For voxels that is tighter than parry's.
    pub(crate) fn aabb(&self, pose: &Pose) -> Aabb {
        if self.shape.as_voxels().is_none() {
            return self.shape.compute_aabb(pose);
        }
        let bounds = self.ray_shape.bounds_at(pose);
        Aabb::new(bounds.min, bounds.max)
    }
}

#[inline(always)]
pub(super) fn is_vertical(axis: Vec3) -> bool {
    axis.x == 0.0 && axis.z == 0.0
}

/// Whose collider is being read.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub slot: u32,
    /// Whether it counts as an obstacle, unless its own settings say otherwise.
    pub blocks: bool,
    pub is_living: bool,
    pub is_placed: bool,
}

impl Owner {
    pub(super) const NOBODY: Self = Self { slot: VACANT, blocks: true, is_living: false, is_placed: true };
}

/// Every collider, by its index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Colliders {
    pub blockers: Blockers,
    /// Those that dim sight. They have a tree of their own, so that other rays pay nothing for them.
    pub volumes: Blockers,
    copies: Vec<Option<ColliderCopy>>,
    readings: u64,
    /// The indices of those that this reading has come to, and that the next must come to again. Some may rest since.
    awake: Vec<u32>,
    /// Those that this reading must come to, or find gone.
    due: Vec<u32>,
    /// How many rest, and how many others this reading has come to.
    resting: usize,
    read_count: usize,
    /// Whether the game reports each change to a fixed collider, and what it has reported since the last reading.
    are_reported: bool,
    reported: Vec<ColliderHandle>,
    reported_for_bodies: Option<Vec<ColliderHandle>>,
    pub shapes: ShapeCache,
    /// Colliders whose [`Obstacle`](crate::Obstacle) has changed since the last reading, or that were replaced in it.
    maybe_removed: Vec<ColliderHandle>,
    has_been_read: bool,
}

impl Colliders {
    #[inline]
    pub(crate) fn get(&self, index: u32) -> Option<&ColliderCopy> {
        self.copies.get(index as usize)?.as_ref()
    }

    #[inline]
    pub(crate) fn has_volumes(&self) -> bool {
        !self.volumes.is_empty()
    }

    /// Takes note of new settings, for the next reading.
    pub(crate) fn note_new_settings(&mut self, collider: ColliderHandle) {
        match self.copies.get_mut(collider.into_raw_parts().0 as usize) {
            Some(Some(copy)) if copy.handle == collider => copy.is_stale = true,
            _ if self.has_been_read => self.maybe_removed.push(collider),
            _ => {}
        }
        self.report(collider);
    }

    pub(crate) fn are_reported(&self) -> bool {
        self.are_reported
    }

    pub(crate) fn set_reported(&mut self, reported: bool) {
        self.reported_for_bodies = None;
        if std::mem::replace(&mut self.are_reported, reported) && !reported {
            self.wake_all();
        }
    }

    /// The reports since the last call, for the bodies, which have copies of their own. `None` if anything may have changed.
    pub(crate) fn take_reports_for_bodies(&mut self) -> Option<Vec<ColliderHandle>> {
        std::mem::replace(&mut self.reported_for_bodies, self.are_reported.then(Vec::new))
    }

    pub(crate) fn report(&mut self, collider: ColliderHandle) {
        // A world without bodies never takes them.
        self.reported_for_bodies.take_if(|reports| reports.len() > 2 * self.copies.len() + 1024);
        self.reported_for_bodies.iter_mut().for_each(|reports| reports.push(collider));
        if !self.are_reported || !self.has_been_read {
            return;
        }
        if self.reported.len() > self.copies.len() + 1024 {
            // Looking at all of them costs no more.
            self.reported.clear();
            self.wake_all();
        }
        self.reported.push(collider);
    }

    /// Has the next reading come to every collider of the level.
    pub(crate) fn wake_all(&mut self) {
        for index in 0..self.copies.len() as u32 {
            self.wake_fixed(index);
        }
    }

    fn wake_fixed(&mut self, index: u32) {
        if self.get(index).is_some_and(|copy| copy.owner == VACANT) {
            self.wake(index);
        }
    }

    /// Ends a collider's rest.
    pub(super) fn wake(&mut self, index: u32) {
        if let Some(Some(copy)) = self.copies.get_mut(index as usize)
            && copy.read_at == RESTING
        {
            copy.read_at = 0;
            self.resting -= 1;
            self.due.push(index);
        }
    }

    /// Lets a collider rest that this reading has come to.
    pub(super) fn rest(&mut self, index: u32) {
        if let Some(copy) = self.copies[index as usize].as_mut().filter(|copy| copy.read_at == self.readings) {
            copy.read_at = RESTING;
            self.read_count -= 1;
            self.resting += 1;
        }
    }

    pub(super) fn begin_reading(&mut self) {
        self.readings += 1;
        self.read_count = 0;
        self.due.append(&mut self.awake);
        self.blockers.changed_ground.clear();
    }

    /// Whether this reading has come to a collider, or need not since it is a simple agent's.
    #[inline]
    pub(super) fn is_read(&self, collider: ColliderHandle) -> bool {
        let copy = self.get(collider.into_raw_parts().0);
        copy.is_some_and(|copy| copy.read_at == self.readings || (copy.read_at == RESTING && copy.owner != VACANT))
    }

    #[inline(always)]
    pub(super) fn set_pose(&mut self, collider: ColliderHandle, pose: Pose) {
        if let Some(copy) = &mut self.copies[collider.into_raw_parts().0 as usize] {
            copy.pose = pose;
        }
    }

    /// Brings one copy up to date. Returns it if it is solid and switched on.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        (handle, collider): (ColliderHandle, &Collider),
        body: Option<&RigidBody>,
        owner: Owner,
        obstacles: &ObstacleRecords,
    ) -> Option<&ColliderCopy> {
        let index = handle.into_raw_parts().0;
        let is_same = |copy: &ColliderCopy| {
            copy.handle == handle && !copy.is_stale && Arc::ptr_eq(&copy.shape.0, &collider.shared_shape().0)
        };
        self.wake(index);
        if !self.get(index).is_some_and(is_same) {
            self.replace(handle, collider, obstacles);
        }
        let copy = self.copies[index as usize].as_mut()?;
        copy.read_at = self.readings;
        self.read_count += 1;
        self.awake.push(index);

        let mut state = ColliderState::on_body(collider, body);
        state.is_on &= owner.is_placed && copy.has_size;
        state.is_solid &= state.is_on;
        let is_ignored = is_ignored(collider, obstacles.ignored_groups());
        let ColliderState { pose, is_solid, blocks_sight, .. } =
            state.with_settings(copy.blocks_sight, owner.blocks, is_ignored);

        let stops = Stops::new(blocks_sight, is_solid && owner.blocks && !is_ignored, owner.is_living);
        let stops = stops.with_shots(copy.stops_shots);
        let matters = stops != Stops::NOTHING;
        let dims = copy.material.as_ref().is_some_and(|it| it.density > 0.0 && state.is_on && !is_ignored);
        let has_changed = (matters || dims) && (copy.is_new || pose != copy.pose || owner.slot != copy.owner);
        (copy.pose, copy.owner, copy.is_new) = (pose, owner.slot, false);
        if stops != copy.stops || (matters && has_changed) {
            let blocker = matters.then(|| copy.as_blocker(stops));
            self.blockers.set(&mut copy.blocker, blocker);
            copy.stops = stops;
        }
        if dims != (copy.volume != VACANT) || (dims && has_changed) {
            let volume = dims.then(|| copy.as_blocker(Stops::OF_VOLUME));
            self.volumes.set(&mut copy.volume, volume);
        }
        is_solid.then_some(copy)
    }

    #[cold]
    fn replace(&mut self, handle: ColliderHandle, collider: &Collider, obstacles: &ObstacleRecords) {
        let index = handle.into_raw_parts().0 as usize;
        if self.copies.len() <= index {
            hulldown_core::internal::grow(&mut self.copies, index + 1, || None);
        }
        let (shape, old) = (collider.shared_shape().clone(), self.copies[index].take());
        let ray_shape = self.shapes.of(&shape, old.as_ref().map(|old| &old.ray_shape));
        self.maybe_removed.extend(old.as_ref().map(|old| old.handle).filter(|&old| old != handle));
        let copy = self.copies[index].insert(ColliderCopy {
            handle,
            shape,
            has_size: ray_shape.is_usable(),
            ray_shape,
            pose: Pose::IDENTITY,
            owner: VACANT,
            blocks_sight: None,
            stops_shots: true,
            stops: old.as_ref().map_or(Stops::NOTHING, |old| old.stops),
            blocker: old.as_ref().map_or(VACANT, |old| old.blocker),
            volume: old.map_or(VACANT, |old| old.volume),
            material: None,
            is_new: true,
            is_stale: false,
            read_at: 0,
        });
        copy.set(obstacles.get(handle));
    }

    /// Reads the colliders that are part of no agent, once the agents have been read. It searches the whole set only if the
    /// known ones do not add up to it.
    pub(super) fn read_unowned(&mut self, sets: (&RigidBodySet, &ColliderSet), obstacles: &ObstacleRecords) {
        let mut reported = std::mem::take(&mut self.reported);
        reported.iter().for_each(|handle| self.wake_fixed(handle.into_raw_parts().0));
        self.read_due(sets, obstacles);
        for handle in reported.drain(..) {
            if let Some(collider) = sets.1.get(handle) {
                self.read_if_new((handle, collider), sets.0, obstacles);
            }
        }
        self.reported = reported;
        if self.read_count + self.resting != sets.1.len() {
            // A collider changes its blocker at most once in a reading, and one that has just been read does not.
            self.wake_all();
            self.read_due(sets, obstacles);
            sets.1.iter().for_each(|collider| self.read_if_new(collider, sets.0, obstacles));
        }
    }

    fn read_due(&mut self, (bodies, colliders): (&RigidBodySet, &ColliderSet), obstacles: &ObstacleRecords) {
        while let Some(index) = self.due.pop() {
            let Some(copy) = self.get(index).filter(|copy| copy.read_at < self.readings) else { continue };
            match colliders.get(copy.handle) {
                Some(collider) => self.read_ownerless((copy.handle, collider), bodies, obstacles),
                None => self.forget(index),
            }
        }
    }

    fn read_if_new(&mut self, new: (ColliderHandle, &Collider), bodies: &RigidBodySet, obstacles: &ObstacleRecords) {
        if self.get(new.0.into_raw_parts().0).is_none() {
            self.read_ownerless(new, bodies, obstacles);
        }
    }

    #[inline(always)]
    fn read_ownerless(&mut self, it: (ColliderHandle, &Collider), bodies: &RigidBodySet, obstacles: &ObstacleRecords) {
        let body = it.1.parent().and_then(|parent| bodies.get(parent));
        self.read(it, body, Owner::NOBODY, obstacles);
        if self.are_reported && body.is_none_or(RigidBody::is_fixed) {
            self.rest(it.0.into_raw_parts().0);
        }
    }

    /// Drops a collider that is gone.
    #[cold]
    fn forget(&mut self, index: u32) {
        let Some(mut copy) = self.copies[index as usize].take() else { return };
        self.maybe_removed.push(copy.handle);
        if copy.stops != Stops::NOTHING {
            self.blockers.set(&mut copy.blocker, None);
        }
        if copy.volume != VACANT {
            self.volumes.set(&mut copy.volume, None);
        }
    }

    /// Drops the settings of the colliders that are gone, and brings the trees up to date.
    pub(super) fn end_reading(&mut self, colliders: &ColliderSet, obstacles: &mut ObstacleRecords) {
        for collider in self.maybe_removed.drain(..).filter(|&collider| !colliders.contains(collider)) {
            obstacles.remove(collider);
        }
        if !std::mem::replace(&mut self.has_been_read, true) {
            obstacles.keep_only(colliders);
        }
        self.shapes.drop_unused();
        self.blockers.commit();
        self.volumes.commit();
    }
}
