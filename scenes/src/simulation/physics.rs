//! A rapier world that can be cloned.

use std::ops::{Deref, DerefMut};

use hulldown::rapier3d::prelude::PhysicsWorld;

#[derive(Default)]
pub(super) struct ClonablePhysics(pub(super) PhysicsWorld);

impl Clone for ClonablePhysics {
    /// The pipelines are scratch space, which rapier's own snapshots leave out too.
    fn clone(&self) -> Self {
        Self(PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            multibody_joints: self.multibody_joints.clone(),
            ..PhysicsWorld::default()
        })
    }
}

impl Deref for ClonablePhysics {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.0
    }
}

impl DerefMut for ClonablePhysics {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.0
    }
}
