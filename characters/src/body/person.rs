use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use hulldown::internal::flat::{facing_rotation, turned};
use hulldown::rapier3d::prelude::*;
use hulldown::{AgentId, Orders, math};

use crate::character::Character;

/// The eye is this share of the stature below the top of the head.
const BROW: f32 = 0.08;

/// One person of a [`Crowd`](crate::Crowd), living or not.
#[derive(Clone, Debug)]
pub struct Person {
    pub(crate) agent: AgentId,
    pub(crate) character: Character,
    pub(crate) body: RigidBodyHandle,
    pub(crate) head: RigidBodyHandle,
    pub(crate) health: f32,
    pub(crate) feet: Vec3,
    /// Level, and of length 1.
    pub(crate) facing: Vec3,
    /// The head's turn to the left of that, and its tilt upward, in radians.
    pub(crate) gaze: [f32; 2],
    /// What it means to do on the map, and how fast it falls.
    pub(crate) velocity: Vec3,
    pub(crate) is_crouching: bool,
    pub(crate) is_down: bool,
    pub(crate) crossing: Option<Crossing>,
    /// The time since its attack began, until it has recovered.
    pub(crate) attacking: Option<Duration>,
    /// Metres since its last footstep.
    pub(crate) stride: f32,
    pub(crate) was_shouting: bool,
    pub(crate) manual_orders: Option<Orders>,
}

/// The way over a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    /// From 0 to 1.
    pub(crate) share: f32,
}

impl Person {
    /// Adds its bodies to the world. Others' dynamic bodies pass through it, since nothing could push it aside.
    pub(crate) fn insert_bodies(
        character: &Character,
        (feet, facing): (Vec3, Vec3),
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
    ) -> [RigidBodyHandle; 2] {
        let handles = [0.5, 1.0 - BROW].map(|share| {
            let pose = Pose::from_parts(feet + Vec3::Y * character.height * share, facing_rotation(facing));
            bodies.insert(RigidBodyBuilder::kinematic_position_based().pose(pose))
        });
        let collider = ColliderBuilder::new(capsule(character, false)).solver_groups(InteractionGroups::none());
        colliders.insert_with_parent(collider, handles[0], bodies);
        handles
    }

    pub(crate) fn new(agent: AgentId, character: Character, [body, head]: [RigidBodyHandle; 2], health: f32) -> Self {
        Self {
            agent,
            character,
            body,
            head,
            health,
            feet: Vec3::ZERO,
            facing: Vec3::NEG_Z,
            gaze: [0.0; 2],
            velocity: Vec3::ZERO,
            is_crouching: false,
            is_down: false,
            crossing: None,
            attacking: None,
            stride: 0.0,
            was_shouting: false,
            manual_orders: None,
        }
    }

    /// Its agent.
    pub fn agent(&self) -> AgentId {
        self.agent
    }

    /// What it was spawned as.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Its main body, which has the capsule.
    pub fn body(&self) -> RigidBodyHandle {
        self.body
    }

    /// The body that carries its eye. It has no collider.
    pub fn head(&self) -> RigidBodyHandle {
        self.head
    }

    /// Its health.
    pub fn health(&self) -> f32 {
        self.health
    }

    /// The point that it stands on.
    pub fn feet(&self) -> Vec3 {
        self.feet
    }

    /// Whether it crouches. Under a low roof it does so whatever its orders.
    pub fn is_crouching(&self) -> bool {
        self.is_crouching
    }

    /// How far it has wound up for an attack, from 0 to 1, until that lands.
    pub fn wind_up(&self) -> Option<f32> {
        let time = self.attacking.filter(|time| *time < self.character.wind_up)?;
        Some(time.div_duration_f32(self.character.wind_up))
    }

    pub(crate) fn centre(&self) -> Vec3 {
        self.feet + Vec3::Y * self.character.stature(self.is_crouching) * 0.5
    }

    pub(crate) fn eye(&self) -> Vec3 {
        self.feet + Vec3::Y * self.character.stature(self.is_crouching) * (1.0 - BROW)
    }

    pub(crate) fn head_rotation(&self) -> Rotation {
        facing_rotation(turned(self.facing, self.gaze[0])) * math::rotation_x(self.gaze[1])
    }

    /// Those of its body and its head. One who is down lies on its back.
    pub(crate) fn poses(&self) -> [(RigidBodyHandle, Pose); 2] {
        let upright = facing_rotation(self.facing);
        let lying =
            Pose::from_parts(self.feet + Vec3::Y * self.character.radius, upright * math::rotation_x(FRAC_PI_2));
        let standing = [Pose::from_parts(self.centre(), upright), Pose::from_parts(self.eye(), self.head_rotation())];
        let [body, head] = if self.is_down { [lying; 2] } else { standing };
        [(self.body, body), (self.head, head)]
    }
}

pub(super) fn capsule(character: &Character, crouches: bool) -> SharedShape {
    SharedShape::capsule_y(character.stature(crouches) * 0.5 - character.radius, character.radius)
}
