//! All that bodies need of a physics engine.

mod rapier;
mod shapes;

use hulldown_core::Vec3;
use rapier3d::prelude::{
    ColliderHandle, ColliderSet, MassProperties, Pose, RigidBodyHandle, RigidBodySet, SharedShape,
};

pub use self::shapes::{PartRequest, ShapePhysics};

/// A game's physics, as Hulldown sees it: it reports shapes and poses, and takes poses and forces.
///
/// rapier's `PhysicsWorld` has this trait, and [`ShapePhysics`] has it for any other engine. A game that keeps rapier's sets apart
/// implements it with [`Part::insert`] and [`Motion::apply`].
pub trait Physics {
    /// Every body and shape.
    fn sets(&self) -> (&RigidBodySet, &ColliderSet);

    /// In metres a second squared.
    fn gravity(&self) -> Vec3;

    /// Adds a rigid body with its shapes.
    fn add_part(&mut self, part: &Part, pose: Pose) -> RigidBodyHandle;

    /// Removes a rigid body with its shapes, if it is there.
    fn remove_part(&mut self, part: RigidBodyHandle);

    /// Moves, pushes or reshapes a rigid body, if it is there.
    fn move_part(&mut self, part: RigidBodyHandle, motion: Motion);

    /// Switches a shape on or off, such as the leaf of a door.
    fn set_enabled(&mut self, shape: ColliderHandle, is_enabled: bool);
}

/// One rigid body of a [`BodyKind`](crate::BodyKind).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Part {
    /// Where its origin starts, in the frame of the main part.
    pub offset: Vec3,
    /// With a mass it is dynamic, and is moved by [`Motion::Push`]. Without one it is kinematic.
    pub mass: Option<MassProperties>,
    /// Its shapes. They have no mass of their own.
    pub shapes: Vec<PartShape>,
}

impl Part {
    /// A part that is moved by its pose, and that starts at `offset` from the main part.
    pub fn kinematic(offset: Vec3) -> Self {
        Self { offset, ..Self::default() }
    }

    /// A main part that is moved by forces.
    pub fn dynamic(mass: MassProperties) -> Self {
        Self { mass: Some(mass), ..Self::default() }
    }

    /// Adds a shape, at `pose` in the part's frame.
    #[must_use]
    pub fn shape(mut self, shape: SharedShape, pose: Pose, touch: Touch) -> Self {
        self.shapes.push(PartShape { shape, pose, touch });
        self
    }
}

/// One shape of a [`Part`]. It is seen and shot at, whatever it touches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PartShape {
    /// At its size in the world.
    pub shape: SharedShape,
    /// In the frame of its part.
    pub pose: Pose,
    /// What the physics engine does when it touches another.
    pub touch: Touch,
}

/// What the physics engine does when a shape touches another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Touch {
    /// They push each other, without friction.
    Slides,
    /// It is reported, so it sets triggers off, but nothing is pushed.
    Reports,
    /// Nothing.
    Nothing,
}

/// What a body wants done to one of its parts on the coming physics step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Motion {
    /// A kinematic part moves to this pose during the step.
    MoveTo(Pose),
    /// Any part jumps to this pose at once, and is at rest.
    JumpTo(Pose),
    /// These replace the force and the torque on a dynamic part. Both are in the world's frame, and act on the centre of mass.
    Push {
        /// In newtons.
        force: Vec3,
        /// In newton metres.
        torque: Vec3,
    },
    /// The part's first shape is replaced, as for a crouch.
    Reshape(SharedShape),
    /// The part's mass and all its shapes are replaced, because its body has been given other settings.
    Rebuild(Box<Part>),
}
