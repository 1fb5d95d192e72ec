//! Bodies on any other physics engine.

use std::ops::RangeFrom;
use std::time::Duration;

use hulldown_core::{Error, Vec3};
use hulldown_sensors::{ShapeAt, Shapes};
use rapier3d::prelude::{
    ColliderHandle, ColliderSet, Group, InteractionGroups, Pose, RigidBody, RigidBodyHandle, RigidBodySet,
};

use super::{Motion, Part, Physics, Touch};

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
    /// Those that have not been handed out. Loaded shapes may have some of them.
    keys: RangeFrom<u64>,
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
        Self { shapes, gravity, dt, requests: Vec::new(), keys: FIRST_KEY.. }
    }

    /// What has been asked since the last call, in order.
    pub fn take_requests(&mut self) -> Vec<PartRequest> {
        std::mem::take(&mut self.requests)
    }

    /// Whether a key is that of a body or a shape that Hulldown has added.
    pub fn is_own_key(key: u64) -> bool {
        key >= FIRST_KEY
    }

    /// Lends rapier's sets to code that was written for those. What it adds gets keys of Hulldown's, and it causes no requests.
    pub fn edit_sets<T>(&mut self, edit: impl FnOnce(&mut RigidBodySet, &mut ColliderSet) -> T) -> T {
        self.shapes.edit_sets(&mut self.keys, edit)
    }

    fn free_key(&mut self) -> u64 {
        let is_free = |&key: &u64| self.shapes.body(key).is_none() && self.shapes.collider(key).is_none();
        self.keys.find(is_free).expect("the range has no end")
    }

    /// The keys of the shapes that Hulldown has given a part. The game may have put others on it.
    fn own_shapes(&self, part: RigidBodyHandle) -> Vec<u64> {
        let colliders = self.shapes.sets().0.get(part).map_or(&[][..], RigidBody::colliders);
        colliders.iter().filter_map(|&it| self.shapes.key_of(it)).filter(|&key| Self::is_own_key(key)).collect()
    }

    /// Gives a body the shapes of a part, in place of `old`.
    fn build(&mut self, key: u64, part: &Part, old: Vec<u64>) -> Result<(), Error> {
        self.shapes.set_dynamic(key, part.mass.is_some())?;
        let mut old = old.into_iter();
        for shape in &part.shapes {
            let shape_key = old.next().unwrap_or_else(|| self.free_key());
            self.shapes.set_shape(shape_key, ShapeAt::new(shape.shape.clone()).pose(shape.pose).on_body(key))?;
            let filter = if shape.touch == Touch::Nothing { Group::NONE } else { Group::ALL };
            self.shapes.set_groups(shape_key, InteractionGroups::all().with_filter(filter))?;
        }
        for spare in old {
            self.shapes.remove_shape(spare);
        }
        Ok(())
    }

    fn follow(&mut self, part: RigidBodyHandle, key: u64, motion: &Motion) -> Option<()> {
        let (bodies, colliders) = self.shapes.sets();
        match motion {
            Motion::MoveTo(pose) => {
                let velocity = (pose.translation - bodies.get(part)?.translation()) / self.dt.as_secs_f32().max(1e-6);
                self.shapes.set_body(key, *pose, velocity).ok()
            }
            Motion::JumpTo(pose) => {
                self.shapes.set_body(key, *pose, Vec3::ZERO).ok()?;
                self.shapes.set_spin(key, Vec3::ZERO).ok()
            }
            Motion::Reshape(shape) => {
                let first = *self.own_shapes(part).first()?;
                let pose = *colliders.get(self.shapes.collider(first)?)?.position_wrt_parent()?;
                self.shapes.set_shape(first, ShapeAt::new(shape.clone()).pose(pose).on_body(key)).ok()
            }
            Motion::Rebuild(new) => self.build(key, new, self.own_shapes(part)).ok(),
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
        if self.shapes.set_body(key, pose, Vec3::ZERO).and_then(|()| self.build(key, part, Vec::new())).is_ok() {
            self.requests.push(PartRequest::Add(key, part.clone(), pose));
        }
        self.shapes.body(key).unwrap_or(RigidBodyHandle::invalid())
    }

    fn remove_part(&mut self, part: RigidBodyHandle) {
        if let Some(key) = self.shapes.key_of_body(part) {
            self.shapes.remove_body(key);
            self.requests.push(PartRequest::Remove(key));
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
