//! The components that say what an entity is.

use bevy::prelude::*;
use hulldown::rapier3d::prelude::{InteractionGroups, SharedShape};

use crate::agents::{ShownHealth, TakenIn};
use crate::results::{BrainState, Meters, Orders, Target};

/// Makes an entity an agent. Every component that only agents have brings it along.
///
/// Its colliders, and those of its descendants, are how it is sensed. It looks along its −Z.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
#[require(Transform, Target, Meters, BrainState, Orders, TakenIn, ShownHealth)]
pub struct AiAgent {
    /// All its settings, in Hulldown's own type. Components go over them. Default: its kind's, or those that suit its brain.
    #[reflect(ignore, clone)]
    pub settings: Option<hulldown::Agent>,
}

impl From<hulldown::Agent> for AiAgent {
    fn from(settings: hulldown::Agent) -> Self {
        Self { settings: Some(settings) }
    }
}

/// What a save knows an entity by. An agent without one is known by its `Name`.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[reflect(Component, Default)]
pub struct StableId(pub String);

impl StableId {
    /// The id that is written like this name or number.
    pub fn new(id: impl ToString) -> Self {
        Self(id.to_string())
    }
}

/// An agent's team, from 0 to 254. Team 0 is the players'.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[require(AiAgent)]
pub struct Team(pub u8);

/// The name of an agent's brain: a built-in one, one from a profile, or one that the game has added.
///
/// On a body it brings senses that suit it. Every built-in brain but `sentry` needs a [`Vehicle`](crate::Vehicle) or a
/// [`Character`](crate::Character).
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

/// Whether an agent lives. The game may set it, and it follows when Hulldown kills or revives the agent.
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

impl From<Life> for hulldown::Life {
    fn from(life: Life) -> Self {
        match life {
            Life::Living => Self::Living,
            Life::Dying => Self::Dying,
            Life::Dead => Self::Dead,
        }
    }
}

impl From<hulldown::Life> for Life {
    fn from(life: hulldown::Life) -> Self {
        match life {
            hulldown::Life::Living => Self::Living,
            hulldown::Life::Dying => Self::Dying,
            _ => Self::Dead,
        }
    }
}

/// A factor in the clarity at which others see an agent. Lower it for camouflage or a crouch.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(AiAgent)]
pub struct Conspicuousness(pub f32);

/// The points that a body goes round while it has no target. One point is a post. Without another body it makes a person.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(crate::Person)]
pub struct Patrol(pub Vec<Vec3>);

/// Hulldown moves this [`Person`](crate::Person), or the person of this entity's `Kind`, as it does a
/// [`Character`](crate::Character).
///
/// A game with a character controller leaves this out, and reads the [`Orders`] itself.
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
    /// False while it is switched off, as the leaf of an open door is.
    pub is_enabled: bool,
    /// Its collision layers. With an empty filter it is seen and shot at, but nobody stands on it or walks round it.
    pub groups: InteractionGroups,
}

impl SensedShape {
    /// A shape that is solid, unless it is a sensor.
    pub fn new(shape: SharedShape, is_sensor: bool) -> Self {
        Self { shape, is_sensor, is_enabled: true, groups: InteractionGroups::all() }
    }
}

/// An entity that physics moves, so that its shapes are no part of any navmesh. It is kept up to date as [`SensedShape`] is.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct SensedBody {
    /// In metres a second. While it is zero, it is taken from how its transform moves.
    pub velocity: Vec3,
}

pub(crate) fn register(app: &mut App) {
    app.register_type::<(AiAgent, Team, Brain, Life, Conspicuousness, Patrol, FollowsOrders, SensedBody, StableId)>();
}
