//! The colliders as they were last read. rapier's change flags need `&mut`, so changes are found by comparing.

use std::sync::Arc;

use rapier3d::dynamics::RigidBody;
use rapier3d::geometry::{Aabb, Collider, ColliderHandle, ColliderSet, SharedShape};
use rapier3d::math::Pose;

use super::blockers::{Blocker, Blockers, Stops};
use crate::geometry::{Form, Forms, Placed, VACANT, is_usable};
use crate::records::ObstacleRecords;

/// One collider.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub handle: ColliderHandle,
    /// Holding it makes rapier copy a shape that the game edits, so that another address means another shape.
    pub shape: SharedShape,
    pub form: Form,
    pub pose: Pose,
    /// The slot of its agent, or [`VACANT`].
    pub owner: u32,
    has_size: bool,
    blocks_sight: Option<bool>,
    stops: Stops,
    /// Its key among the blockers, or [`VACANT`].
    blocker: u32,
}

impl Piece {
    /// Its radius and half the height of its axis, if it is a ball or a capsule that stands exactly upright.
    #[inline(always)]
    pub(super) fn upright_size(&self) -> Option<[f32; 2]> {
        match self.form {
            Form::Ball { radius } => Some([radius, 0.0]),
            Form::Capsule { end, radius } => {
                let end = self.pose.rotation * end;
                (end.x == 0.0 && end.z == 0.0).then_some([radius, end.y.abs()])
            }
            _ => None,
        }
    }

    /// The box round it. For voxels that is tighter than parry's.
    pub(crate) fn aabb(&self) -> Aabb {
        if self.shape.as_voxels().is_none() {
            return self.shape.compute_aabb(&self.pose);
        }
        let bounds = self.form.bounds_at(&self.pose);
        Aabb::new(bounds.min, bounds.max)
    }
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
pub(crate) struct Pieces {
    pub blockers: Blockers,
    pieces: Vec<Option<Piece>>,
    /// Which colliders this reading has come to.
    is_read: Vec<bool>,
    pub(super) read_count: usize,
    pub forms: Forms,
    /// Colliders whose [`Obstacle`](crate::Obstacle) has changed since the last reading, or that were replaced in it.
    doubtful: Vec<ColliderHandle>,
    has_been_read: bool,
}

impl Pieces {
    #[inline]
    pub(crate) fn get(&self, index: u32) -> Option<&Piece> {
        self.pieces.get(index as usize)?.as_ref()
    }

    /// Takes note of new settings, for the next reading.
    pub(crate) fn set_blocks_sight(&mut self, collider: ColliderHandle, blocks_sight: Option<bool>) {
        match self.pieces.get_mut(collider.into_raw_parts().0 as usize) {
            Some(Some(piece)) if piece.handle == collider => piece.blocks_sight = blocks_sight,
            _ if self.has_been_read => self.doubtful.push(collider),
            _ => {}
        }
    }

    pub(super) fn begin_reading(&mut self) {
        self.is_read.fill(false);
        self.read_count = 0;
    }

    #[inline]
    pub(super) fn is_read(&self, collider: ColliderHandle) -> bool {
        self.is_read.get(collider.into_raw_parts().0 as usize) == Some(&true)
    }

    /// Brings one piece up to date. Returns it if it is solid and switched on.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        (handle, collider): (ColliderHandle, &Collider),
        body: Option<&RigidBody>,
        owner: Owner,
        obstacles: &ObstacleRecords,
    ) -> Option<&Piece> {
        let index = handle.into_raw_parts().0;
        let is_same = |piece: &Piece| piece.handle == handle && Arc::ptr_eq(&piece.shape.0, &collider.shared_shape().0);
        let is_new = !self.get(index).is_some_and(is_same);
        if is_new {
            self.replace(handle, collider, obstacles);
        }
        self.is_read[index as usize] = true;
        self.read_count += 1;
        let piece = self.pieces[index as usize].as_mut()?;

        // Between steps a collider's own pose and switch lag behind its body's.
        let pose = match (body, collider.position_wrt_parent()) {
            (Some(body), Some(offset)) if *offset == Pose::IDENTITY => *body.position(),
            (Some(body), Some(offset)) => body.position() * offset,
            _ => *collider.position(),
        };
        let is_on = body.is_none_or(RigidBody::is_enabled) && (collider.is_enabled() || is_off_by_parent(collider));
        let is_there = is_on && owner.is_placed && piece.has_size && is_usable(&pose);
        let is_solid = is_there && !collider.is_sensor();

        let is_obstacle = is_solid && owner.blocks;
        let mut stops = Stops::new(is_there && piece.blocks_sight.unwrap_or(is_obstacle), is_obstacle, owner.is_living);
        let (groups, ignored) = (collider.collision_groups().memberships, obstacles.ignored_groups());
        if !groups.is_empty() && ignored.contains(groups) {
            stops = Stops::NOTHING;
        }
        let matters = stops != Stops::NOTHING;
        if stops != piece.stops || (matters && (is_new || pose != piece.pose || owner.slot != piece.owner)) {
            let blocker = || Blocker {
                placed: Placed::new(piece.form.clone(), &pose),
                stops,
                owner: owner.slot,
                collider: index,
            };
            self.blockers.set(&mut piece.blocker, matters.then(blocker));
        }
        (piece.pose, piece.owner, piece.stops) = (pose, owner.slot, stops);
        is_solid.then_some(piece)
    }

    #[cold]
    fn replace(&mut self, handle: ColliderHandle, collider: &Collider, obstacles: &ObstacleRecords) {
        let index = handle.into_raw_parts().0 as usize;
        if self.pieces.len() <= index {
            hulldown_core::grow(&mut self.pieces, index + 1, || None);
            self.is_read.resize(index + 1, false);
        }
        let (shape, old) = (collider.shared_shape().clone(), self.pieces[index].take());
        let form = self.forms.of(&shape);
        self.doubtful.extend(old.as_ref().map(|old| old.handle).filter(|&old| old != handle));
        self.pieces[index] = Some(Piece {
            handle,
            shape,
            has_size: form.is_usable(),
            form,
            pose: Pose::IDENTITY,
            owner: VACANT,
            blocks_sight: obstacles.get(handle).and_then(|obstacle| obstacle.blocks_sight),
            stops: old.as_ref().map_or(Stops::NOTHING, |old| old.stops),
            blocker: old.map_or(VACANT, |old| old.blocker),
        });
    }

    /// Drops the colliders that are gone, with their settings.
    pub(super) fn end_reading(&mut self, colliders: &ColliderSet, obstacles: &mut ObstacleRecords) {
        for index in (0..self.is_read.len()).filter(|&index| !self.is_read[index]) {
            let Some(mut piece) = self.pieces[index].take() else { continue };
            self.doubtful.push(piece.handle);
            if piece.stops != Stops::NOTHING {
                self.blockers.set(&mut piece.blocker, None);
            }
        }
        for collider in self.doubtful.drain(..).filter(|&collider| !colliders.contains(collider)) {
            obstacles.remove(collider);
        }
        if !std::mem::replace(&mut self.has_been_read, true) {
            obstacles.keep_only(colliders);
        }
        self.forms.drop_unused();
        self.blockers.commit();
    }
}

/// Whether a collider is off only because its body was off at the last step. rapier does not tell, but it ignores an
/// order to switch such a collider on.
#[cold]
fn is_off_by_parent(collider: &Collider) -> bool {
    collider.parent().is_some() && {
        let mut copy = collider.clone();
        copy.set_enabled(true);
        !copy.is_enabled()
    }
}
