//! The components that say what an entity is.

use bevy::prelude::*;
use hulldown::rapier3d::prelude::SharedShape;

use crate::results::{BrainState, Meters, Orders, Target};

/// Makes an entity an agent. Every component that only agents have brings it along.
///
/// Its colliders, and those of its descendants, are how it is sensed. It looks along its −Z.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
#[require(Transform, Target, Meters, BrainState, Orders)]
pub struct AiAgent {
    /// Any settings that have no component. Components go over them. Default: its kind's, or those that suit its brain.
    #[reflect(ignore, clone)]
    pub settings: Option<hulldown::Agent>,
}

impl From<hulldown::Agent> for AiAgent {
    fn from(settings: hulldown::Agent) -> Self {
        Self { settings: Some(settings) }
    }
}

/// An agent's team, from 0 to 254. Team 0 is the players'.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[require(AiAgent)]
pub struct Team(pub u8);

/// The name of an agent's brain: `sentry`, `guard`, `brawler`, one from a profile, or one that the game has added.
///
/// `guard` and `brawler` bring senses that suit them, and need a [`Person`](crate::Person).
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[require(AiAgent)]
pub struct Brain(pub String);

impl Brain {
    /// The brain of that name.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

/// Whether an agent lives.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[require(AiAgent)]
pub enum Life {
    /// It senses and thinks.
    #[default]
    Living,
    /// It is down, but may get up.
    Dying,
    /// It is a body, which others may notice.
    Dead,
}

/// A factor in the clarity at which others see an agent. Lower it for camouflage or a crouch.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(AiAgent)]
pub struct Conspicuousness(pub f32);

/// The points that a person walks round while it has no target. One point is a post.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(crate::Person)]
pub struct Patrol(pub Vec<Vec3>);

/// The plug-in moves this person's `Transform` as its [`Orders`] say, on the navmesh. Give it a kinematic body, and no parent.
///
/// A game with a character controller leaves this out, and reads the orders itself.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(crate::Person)]
pub struct FollowsOrders;

/// A collider as the senses have it. The features `avian` and `rapier` keep it up to date; on other physics, write it yourself.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct SensedShape {
    /// At its size in the world, with any scale applied.
    pub shape: SharedShape,
    /// Whether things pass through it.
    pub is_sensor: bool,
}

impl SensedShape {
    /// A shape that is solid, unless it is a sensor.
    pub fn new(shape: SharedShape, is_sensor: bool) -> Self {
        Self { shape, is_sensor }
    }
}

/// An entity that physics moves, so that its shapes are no part of any navmesh. It is kept up to date as [`SensedShape`] is.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct SensedBody {
    /// In metres a second. While it is zero, an agent's is taken from how its transform moves.
    pub velocity: Vec3,
}

pub(crate) fn register(app: &mut App) {
    app.register_type::<(AiAgent, Team, Brain, Life, Conspicuousness, Patrol, FollowsOrders, SensedBody)>();
}
