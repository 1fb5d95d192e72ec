//! What a tank knows on one tick, and what it decides.

use hulldown_core::{AgentId, Clock, Contact};
use rapier3d::prelude::{Rotation, Vec3};

use crate::physics::Controls;

/// A tank's target, as far as it knows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KnownTarget {
    pub(crate) agent: AgentId,
    /// Where it is while it is sensed, and else where it last was.
    pub(crate) position: Vec3,
    pub(crate) contact: Option<Contact>,
    pub(crate) in_fire_range: bool,
}

/// What a tank knows on one tick.
#[derive(Clone, Debug)]
pub(crate) struct Situation {
    pub(crate) agent: AgentId,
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
    /// How long its lose timer still runs, if it does.
    pub(crate) lose_in: Option<f32>,
    /// Whether walls and smoke hide others from it.
    pub(crate) needs_line_of_sight: bool,
    pub(crate) fire_range: f32,
    /// How far it takes enemies to see: as far as it does itself, or as its target does.
    pub(crate) enemy_sight: f32,
    pub(crate) stare_level: f32,
    pub(crate) stare_completed: bool,
}

/// What a tank has decided on one tick. What is `None` is left as it is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    pub(crate) controls: Option<Controls>,
    /// The gun's direction, and whether to fire.
    pub(crate) gun: Option<(Vec3, bool)>,
    pub(crate) engage: Option<bool>,
    pub(crate) hold_target: Option<bool>,
    pub(crate) switch_target: Option<AgentId>,
}
