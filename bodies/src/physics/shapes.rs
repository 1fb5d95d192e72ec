//! Bodies on any other physics engine.

use std::time::Duration;

use hulldown_core::{Error, Vec3};
use hulldown_sensors::{ShapeAt, Shapes};
use rapier3d::prelude::{ColliderHandle, ColliderSet, Pose, RigidBodyHandle, RigidBodySet};

use super::{Motion, Part, Physics};

/// The keys of the bodies and shapes that Hulldown adds start here.
const FIRST_KEY: u64 = 1 << 63;

/// [`Physics`] for a game whose engine is not rapier.
///
/// The game reports its world to `shapes`, and after each `before_physics` it takes the [`requests`](Self::take_requests) to
/// its own engine. Kinematic parts are also moved in `shapes` itself, so people need no engine at all. The game reports the pose,
/// velocity and spin of each dynamic part. Keys from 2⁶³ up are Hulldown's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShapePhysics {
    /// The game's bodies and shapes, and Hulldown's parts.
    pub shapes: Shapes,
    /// In metres a second squared. Default: 9.81 downward.
    pub gravity: Vec3,
    /// The length of the coming step, from which the velocities of kinematic parts follow. Default: a sixtieth of a second.
    pub dt: Duration,
    requests: Vec<PartRequest>,
    /// No key below this is free.
    next_key: u64,
}

/// What Hulldown asks of the game's engine. Each names a body or a shape by its key in the [`Shapes`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum PartRequest {
    /// Add this rigid body, at this pose.
    Add(u64, Part, Pose),
    /// Remove a rigid body.
    Remove(u64),
    /// Move, push or reshape a rigid body.
    Move(u64, Motion),
    /// Switch a shape on or off.
    SetEnabled(u64, bool),
}

impl ShapePhysics {
    /// A world of these shapes, which may be empty or loaded from a save.
    pub fn new(shapes: Shapes) -> Self {
        let (gravity, dt) = (Vec3::Y * -9.81, Duration::from_secs(1) / 60);
        Self { shapes, gravity, dt, requests: Vec::new(), next_key: FIRST_KEY }
    }

    /// What has been asked since the last call, in order.
    pub fn take_requests(&mut self) -> Vec<PartRequest> {
        std::mem::take(&mut self.requests)
    }

    fn free_key(&mut self) -> u64 {
        while self.shapes.body(self.next_key).is_some() || self.shapes.collider(self.next_key).is_some() {
            self.next_key += 1;
        }
        self.next_key
    }

    fn insert(&mut self, key: u64, part: &Part, pose: Pose) -> Result<(), Error> {
        self.shapes.set_body(key, pose, Vec3::ZERO)?;
        for shape in &part.shapes {
            let shape_key = self.free_key();
            self.shapes.set_shape(shape_key, ShapeAt::new(shape.shape.clone()).pose(shape.pose).on_body(key))?;
        }
        Ok(())
    }

    fn follow(&mut self, part: RigidBodyHandle, key: u64, motion: &Motion) -> Option<()> {
        let (bodies, colliders) = self.shapes.sets();
        let body = bodies.get(part)?;
        match motion {
            Motion::MoveTo(pose) => {
                let velocity = (pose.translation - body.translation()) / self.dt.as_secs_f32().max(1e-6);
                self.shapes.set_body(key, *pose, velocity).ok()
            }
            Motion::JumpTo(pose) => self.shapes.set_body(key, *pose, Vec3::ZERO).ok(),
            Motion::Reshape(shape) => {
                let first = *body.colliders().first()?;
                let new = ShapeAt::new(shape.clone()).pose(*colliders.get(first)?.position_wrt_parent()?).on_body(key);
                self.shapes.set_shape(self.shapes.key_of(first)?, new).ok()
            }
            Motion::Push { .. } => Some(()),
        }
    }
}

impl Physics for ShapePhysics {
    fn sets(&self) -> (&RigidBodySet, &ColliderSet) {
        self.shapes.sets()
    }

    fn gravity(&self) -> Vec3 {
        self.gravity
    }

    fn add_part(&mut self, part: &Part, pose: Pose) -> RigidBodyHandle {
        let key = self.free_key();
        // A pose that is not finite leaves the agent without a body, so it is despawned at the next reading.
        if self.insert(key, part, pose).is_ok() {
            self.requests.push(PartRequest::Add(key, part.clone(), pose));
        }
        self.shapes.body(key).unwrap_or(RigidBodyHandle::invalid())
    }

    fn remove_part(&mut self, part: RigidBodyHandle) {
        if let Some(key) = self.shapes.key_of_body(part) {
            self.shapes.remove_body(key);
            self.requests.push(PartRequest::Remove(key));
            self.next_key = FIRST_KEY;
        }
    }

    fn move_part(&mut self, part: RigidBodyHandle, motion: Motion) {
        if let Some(key) = self.shapes.key_of_body(part)
            && self.follow(part, key, &motion).is_some()
        {
            self.requests.push(PartRequest::Move(key, motion));
        }
    }

    fn set_enabled(&mut self, shape: ColliderHandle, is_enabled: bool) {
        if let Some(key) = self.shapes.key_of(shape)
            && self.shapes.set_enabled(key, is_enabled).is_ok()
        {
            self.requests.push(PartRequest::SetEnabled(key, is_enabled));
        }
    }
}
