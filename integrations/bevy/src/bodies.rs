//! The components of bodies, health and tasks. They hold Hulldown's own settings, so they have every setting that it has.

use bevy::prelude::*;
use hulldown::bodies::BodySettings;

use crate::AiAgent;

/// Declares a component that holds one value of Hulldown's. Bevy reflects it as a whole, and stores it through serde.
macro_rules! holder {
    ($($(#[$($meta:tt)*])* $name:ident($inner:ty);)+) => {$(
        #[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[reflect(opaque, Component, Default, Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(transparent)]
        $(#[$($meta)*])*
        pub struct $name(pub $inner);
    )+};
}
pub(crate) use holder;

holder! {
    /// Makes an entity a tank or a car. The plug-in stands it on the ground, gives it its rigid body and colliders, and drives it.
    #[require(AiAgent)]
    Vehicle(hulldown::vehicles::Vehicle);

    /// Makes an entity a person, with its origin at its centre. The plug-in stands it on the ground, gives it its rigid body and
    /// collider, and walks it.
    #[require(AiAgent)]
    Character(hulldown::characters::Character);

    /// Where a body is wanted. It goes over a [`Patrol`](crate::Patrol).
    #[require(AiAgent)]
    Task(hulldown::bodies::Task);

    /// How much an agent can take. A body has health without it. Any other agent is told of hits, but is never killed by them.
    #[require(AiAgent)]
    Health(hulldown::bodies::Health);

    /// An agent's further weapons, its protection and its skill. Any agent can have them, with a body or without.
    #[require(AiAgent)]
    Combat(hulldown::bodies::Combat);

    /// A body follows these orders instead of its brain's, for as long as it has this component. A player drives a tank with it.
    #[require(AiAgent)]
    ManualOrders(hulldown::Orders);
}

impl Vehicle {
    /// A tracked tank.
    pub fn tank() -> Self {
        Self(hulldown::vehicles::Vehicle::tank())
    }

    /// An armoured car.
    pub fn car() -> Self {
        Self(hulldown::vehicles::Vehicle::car())
    }
}

impl Character {
    /// A person with a rifle, for the brain `soldier`.
    pub fn soldier() -> Self {
        Self(hulldown::characters::Character::soldier())
    }
}

impl Health {
    /// So much health at first, which is also the most.
    pub fn new(greatest: f32) -> Self {
        Self(hulldown::bodies::Health::new().greatest(greatest))
    }
}

/// All the settings of a body, such as its costs and its way of fighting, or a body of the game's own kind.
///
/// [`Vehicle`], [`Character`], [`Task`], [`Health`] and [`Combat`] go over it.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
#[require(AiAgent)]
pub struct AiBody(pub BodySettings);

/// The game moves this body itself, by its [`Orders`](crate::Orders), and gives it its own colliders.
///
/// Hulldown still turns its head or turret, makes its noises and lands its attacks.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(AiAgent)]
pub struct OwnController;

/// The health that an agent has left. The plug-in adds it to each agent that has health. The game may change it too.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, PartialOrd, Deref, DerefMut)]
#[reflect(Component)]
#[require(AiAgent)]
pub struct HitPoints(pub f32);

pub(crate) fn register(app: &mut App) {
    app.register_type::<(Vehicle, Character, Task, Health, Combat, ManualOrders, OwnController, HitPoints)>();
}
