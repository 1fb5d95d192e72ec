//! The quick way to read an agent that is one ball or upright capsule, and blocks nothing. Crowds are made of those.
//!
//! It checks that all is as the last full reading found it, and takes only the pose. It writes nothing that agents
//! share, so threads can take part.

use std::sync::Arc;

use hulldown_core::internal::{FETCHED_AT_ONCE, Placements, fetch};
use rapier3d::math::{Pose, Rotation, Vec3};
use rapier3d::prelude::{Collider, ColliderHandle, ColliderSet, RigidBodyHandle, RigidBodySet};

use super::agent::{AgentGeometry, Extent};
use super::colliders::is_vertical;
use crate::geometry::{is_usable, normalized};
use crate::settings::Senses;

/// What a full reading has found of such an agent, and the latest of its body.
#[derive(Clone, Debug)]
pub(super) struct Simple {
    body: RigidBodyHandle,
    /// Its one further body, which has no collider and carries its sight. Without one, it is `body` again.
    head: RigidBodyHandle,
    pub collider: ColliderHandle,
    /// The address of its shape, which the collider's copy holds.
    shape: usize,
    /// In the frame of its head.
    eye: Vec3,
    rotation: Rotation,
    /// Without one, it listens from its main body.
    has_sight: bool,
    /// Whether its eye must be kept out of walls.
    pub has_offset_eye: bool,
}

impl Simple {
    /// `None` unless its settings allow it.
    pub(super) fn new(body: RigidBodyHandle, senses: &Senses, collider: (ColliderHandle, &Collider)) -> Option<Self> {
        let (sight, head) = (senses.sight.as_ref(), senses.parts.first().copied());
        let is_on_head = sight.is_none_or(|sight| sight.mounted_on == head);
        let (eye, casts_rays) = sight.map(|sight| (sight.eye, sight.line_of_sight)).unwrap_or_default();
        (!senses.blocks_sight && senses.parts.len() <= 1 && is_on_head && head != Some(body)).then(|| Self {
            body,
            head: head.unwrap_or(body),
            collider: collider.0,
            shape: address_of(collider.1),
            eye,
            has_sight: sight.is_some(),
            rotation: Rotation::IDENTITY,
            has_offset_eye: casts_rays && (eye != Vec3::ZERO || head.is_some()),
        })
    }

    /// Brings the geometry up to date, unless more than the pose has changed. Returns its position, facing and velocity.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        geometry: &mut AgentGeometry,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
    ) -> Option<[Vec3; 3]> {
        let (body, collider) = (bodies.get(self.body)?, colliders.get(self.collider)?);
        let (pose, velocity) = (body.position(), body.linvel());
        let Extent::Upright { half_height, .. } = geometry.outline.extent else { return None };
        let is_same = (body.colliders().len() == 1 && collider.parent() == Some(self.body))
            && (body.is_enabled() && collider.is_enabled() && !collider.is_sensor())
            && address_of(collider) == self.shape
            && collider.position_wrt_parent() == Some(&Pose::IDENTITY)
            && (half_height == 0.0 || is_vertical(pose.rotation * (Vec3::Y * half_height)));
        if !(is_same && is_usable(pose) && velocity.is_finite()) {
            return None;
        }
        let (mut eye, mut eye_rotation) = (pose.translation, pose.rotation);
        if self.head != self.body {
            let head = bodies.get(self.head).filter(|head| head.colliders().is_empty())?.position();
            is_usable(head).then_some(())?;
            if self.has_sight {
                (eye, eye_rotation) = (head.transform_point(self.eye), head.rotation);
            }
        } else if self.eye != Vec3::ZERO {
            eye = pose.transform_point(self.eye);
        }
        self.rotation = pose.rotation;
        geometry.outline.centre = pose.translation;
        geometry.position = pose.translation;
        geometry.velocity = velocity;
        geometry.eye = eye;
        geometry.eye_rotation = normalized(eye_rotation);
        Some([pose.translation, pose.rotation * Vec3::NEG_Z, velocity])
    }

    /// That of its body and its collider.
    #[inline(always)]
    pub(super) fn pose(&self, geometry: &AgentGeometry) -> Pose {
        Pose::from_parts(geometry.outline.centre, self.rotation)
    }

    #[inline(always)]
    fn fetch(&self, bodies: &RigidBodySet, colliders: &ColliderSet) {
        if let Some((body, collider)) = bodies.get(self.body).zip(colliders.get(self.collider)) {
            fetch(body.position());
            fetch(body.vels());
            fetch(collider.shared_shape());
            collider.position_wrt_parent().inspect(|offset| fetch(*offset));
        }
    }
}

#[inline(always)]
fn address_of(collider: &Collider) -> usize {
    Arc::as_ptr(&collider.shared_shape().0).addr()
}

/// Reads those in a run of slots that are still simple, and places them on the roster. `has_changed` is told the slot of each
/// of the others.
pub(super) fn read_all(
    (first_slot, simple, geometry): (usize, &mut [Option<Simple>], &mut [AgentGeometry]),
    mut placements: Placements<'_>,
    (bodies, colliders): (&RigidBodySet, &ColliderSet),
    has_changed: impl Fn(usize),
) {
    let runs = simple.chunks_mut(FETCHED_AT_ONCE).zip(geometry.chunks_mut(FETCHED_AT_ONCE));
    for ((simple, geometry), first_slot) in runs.zip((first_slot..).step_by(FETCHED_AT_ONCE)) {
        // This loop is short, so that the waits for memory overlap.
        geometry.iter().for_each(fetch);
        for (simple, slot) in simple.iter().zip(first_slot..) {
            if let Some(simple) = simple {
                simple.fetch(bodies, colliders);
                placements.fetch(slot);
            }
        }
        for ((simple, geometry), slot) in simple.iter_mut().zip(geometry).zip(first_slot..) {
            let Some((simple, agent)) = simple.as_mut().zip(geometry.agent) else { continue };
            match simple.read(geometry, bodies, colliders) {
                Some(placement) => placements.set(agent, placement),
                None => has_changed(slot),
            }
        }
    }
}
