//! The one rule for reading a collider. Sight, frames and navigation all go by it.

use rapier3d::dynamics::{RigidBody, RigidBodySet};
use rapier3d::geometry::{Collider, Group};
use rapier3d::math::Pose;

use crate::geometry::is_usable;

/// A collider as it is now. Between physics steps its own pose and switch lag behind its body's; this does not.
///
/// ```
/// use hulldown_sensors::ColliderState;
/// use rapier3d::prelude::*;
///
/// let mut physics = PhysicsWorld::new();
/// let (door, collider) = physics.insert(RigidBodyBuilder::fixed().enabled(false), ColliderBuilder::ball(1.0));
/// physics.step();
/// physics.bodies[door].set_enabled(true);
/// physics.bodies[door].set_translation(Vec3::X, true);
///
/// let state = ColliderState::read(&physics.colliders[collider], &physics.bodies);
/// assert!(state.is_solid && state.pose.translation == Vec3::X);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct ColliderState {
    /// Where it is.
    pub pose: Pose,
    /// Whether it and its body are enabled, and its pose is finite.
    pub is_on: bool,
    /// Whether it is on, and no sensor.
    pub is_solid: bool,
    /// Whether sight stops at it.
    pub blocks_sight: bool,
    /// Whether it is in ignored groups alone, so that it neither blocks, dims nor muffles.
    pub is_ignored: bool,
}

impl ColliderState {
    /// Reads a collider by itself, so that it blocks sight if it is solid.
    ///
    /// [`SensorManager::collider`](crate::SensorManager::collider) also applies what the game has said of it.
    #[inline]
    pub fn read(collider: &Collider, bodies: &RigidBodySet) -> Self {
        Self::on_body(collider, collider.parent().and_then(|parent| bodies.get(parent)))
    }

    #[inline(always)]
    pub(crate) fn on_body(collider: &Collider, body: Option<&RigidBody>) -> Self {
        let pose = match (body, collider.position_wrt_parent()) {
            (Some(body), Some(offset)) if *offset == Pose::IDENTITY => *body.position(),
            (Some(body), Some(offset)) => body.position() * offset,
            _ => *collider.position(),
        };
        let is_enabled =
            body.is_none_or(RigidBody::is_enabled) && (collider.is_enabled() || is_off_by_parent(collider));
        let is_on = is_enabled && is_usable(&pose);
        let is_solid = is_on && !collider.is_sensor();
        Self { pose, is_on, is_solid, blocks_sight: is_solid, is_ignored: false }
    }

    /// Applies the collider's own setting, or else its owner's.
    #[inline(always)]
    pub(crate) fn with_settings(self, blocks_sight: Option<bool>, owner_blocks: bool, is_ignored: bool) -> Self {
        Self {
            blocks_sight: self.is_on && !is_ignored && blocks_sight.unwrap_or(self.is_solid && owner_blocks),
            is_ignored,
            ..self
        }
    }
}

/// Whether a collider is a member of ignored groups alone.
#[inline(always)]
pub(crate) fn is_ignored(collider: &Collider, ignored: Group) -> bool {
    let groups = collider.collision_groups().memberships;
    !groups.is_empty() && ignored.contains(groups)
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
