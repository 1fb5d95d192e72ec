//! What a tank knows on one tick, and what it decides.

use hulldown::rapier3d::prelude::{Rotation, Vec3};
use hulldown::{AgentId, Clock, Contact};

use crate::driving::Neighbour;
use crate::physics::Controls;

/// A tank's target, as far as it knows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KnownTarget {
    pub(crate) agent: AgentId,
    /// Where it is while it is sensed, and else where it last was.
    pub(crate) position: Vec3,
    /// Where it will soon be if it goes on as it was.
    pub(crate) expected: Vec3,
    pub(crate) contact: Option<Contact>,
    pub(crate) in_fire_range: bool,
}

/// What a tank knows on one tick.
#[derive(Clone, Debug)]
pub(crate) struct Situation {
    pub(crate) clock: Clock,
    pub(crate) position: Vec3,
    pub(crate) rotation: Rotation,
    pub(crate) velocity: Vec3,
    pub(crate) gravity: Vec3,
    /// Where the gun points.
    pub(crate) gun: Vec3,
    /// Seconds until the gun is loaded.
    pub(crate) reload: f32,
    /// From 0 to 1.
    pub(crate) health: f32,
    pub(crate) was_hit: bool,
    pub(crate) target: Option<KnownTarget>,
    pub(crate) contacts: Vec<Contact>,
    pub(crate) fire_range: f32,
    /// Each with a radius that holds all of it.
    pub(crate) friends: Vec<Neighbour>,
    /// Friends, wrecks and sensed enemies that are near.
    pub(crate) neighbours: Vec<Neighbour>,
    /// The key and the place of each wreck and parked vehicle that it knows of.
    pub(crate) obstacles: Vec<(u64, Vec3)>,
    pub(crate) noise: Option<Vec3>,
    pub(crate) stare_level: f32,
    pub(crate) stare_completed: bool,
}

/// What a tank has decided on one tick. What is `None` is left as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intent {
    pub(crate) controls: Option<Controls>,
    /// The gun's direction, and whether to fire.
    pub(crate) gun: Option<(Vec3, bool)>,
    pub(crate) hold_target: Option<bool>,
    pub(crate) switch_target: Option<AgentId>,
}

/// What a tank's scores say that it should do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    Fire,
    Hide,
    Flank,
    Withdraw,
}
