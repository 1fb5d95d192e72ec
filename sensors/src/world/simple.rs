//! The quick way to read an agent that is one ball or upright capsule, and blocks nothing. Crowds are made of those.
//!
//! It checks that all is as the last full reading found it, and takes only the pose. It writes nothing that agents
//! share, so threads can take part.

use std::hint::black_box;
use std::sync::Arc;

use hulldown_core::Placement;
use hulldown_core::internal::FETCHED_AT_ONCE;
use rapier3d::math::{Pose, Rotation, Vec3};
use rapier3d::prelude::{Collider, ColliderHandle, ColliderSet, RigidBodyHandle, RigidBodySet};

use super::agent::{AgentGeometry, Extent};
use super::colliders::is_vertical;
use crate::geometry::{is_usable, normalized};

/// What a full reading has found of such an agent, and the latest of its body.
#[derive(Clone, Debug)]
pub(super) struct Simple {
    body: RigidBodyHandle,
    pub collider: ColliderHandle,
    /// The address of its shape, which the collider's copy holds.
    shape: usize,
    /// In the frame of its body.
    eye: Vec3,
    rotation: Rotation,
    velocity: Vec3,
    /// Whether its eye must be kept out of walls.
    pub has_offset_eye: bool,
}

impl Simple {
    pub(super) fn new(
        body: RigidBodyHandle,
        (handle, collider): (ColliderHandle, &Collider),
        eye: Vec3,
        casts_rays: bool,
    ) -> Self {
        Self {
            body,
            collider: handle,
            shape: address_of(collider),
            eye,
            rotation: Rotation::IDENTITY,
            velocity: Vec3::ZERO,
            has_offset_eye: casts_rays && eye != Vec3::ZERO,
        }
    }

    /// Brings the geometry up to date, unless more than the pose has changed.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        geometry: &mut AgentGeometry,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
    ) -> Option<()> {
        let (body, collider) = (bodies.get(self.body)?, colliders.get(self.collider)?);
        let (pose, velocity) = (body.position(), body.linvel());
        let Extent::Upright { half_height, .. } = geometry.outline.extent else { return None };
        let is_same = body.colliders() == [self.collider]
            && (body.is_enabled() && collider.is_enabled() && !collider.is_sensor())
            && address_of(collider) == self.shape
            && collider.position_wrt_parent() == Some(&Pose::IDENTITY)
            && (half_height == 0.0 || is_vertical(pose.rotation * (Vec3::Y * half_height)));
        if !(is_same && is_usable(pose) && velocity.is_finite()) {
            return None;
        }
        (self.rotation, self.velocity) = (pose.rotation, velocity);
        geometry.outline.centre = pose.translation;
        geometry.eye = if self.eye == Vec3::ZERO { pose.translation } else { pose.transform_point(self.eye) };
        geometry.eye_rotation = normalized(pose.rotation);
        Some(())
    }

    #[inline(always)]
    pub(super) fn pose(&self, geometry: &AgentGeometry) -> Pose {
        Pose::from_parts(geometry.outline.centre, self.rotation)
    }

    #[inline(always)]
    pub(super) fn placement(&self, geometry: &AgentGeometry) -> Placement {
        Placement::at(geometry.outline.centre).facing(self.rotation * Vec3::NEG_Z).velocity(self.velocity)
    }
}

#[inline(always)]
fn address_of(collider: &Collider) -> usize {
    Arc::as_ptr(&collider.shared_shape().0).addr()
}

/// Reads those of some agents that are still simple. The others become `None`.
pub(super) fn read_all(
    simple: &mut [Option<Simple>],
    geometry: &mut [AgentGeometry],
    bodies: &RigidBodySet,
    colliders: &ColliderSet,
) {
    for (simple, geometry) in simple.chunks_mut(FETCHED_AT_ONCE).zip(geometry.chunks_mut(FETCHED_AT_ONCE)) {
        // This loop is short, so that the waits for memory overlap.
        for simple in simple.iter().flatten() {
            if let Some((body, collider)) = bodies.get(simple.body).zip(colliders.get(simple.collider)) {
                let offset = collider.position_wrt_parent().map(|offset| offset.translation.x);
                black_box((body.translation().x, body.linvel().x, body.colliders().first().copied(), offset));
            }
        }
        for (simple, geometry) in simple.iter_mut().zip(geometry) {
            simple.take_if(|simple| simple.read(geometry, bodies, colliders).is_none());
        }
    }
}
