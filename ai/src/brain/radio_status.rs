//! What brains tell their friends over the radio.

use std::time::Duration;

use hulldown_core::{AgentId, Vec3};
use serde::{Deserialize, Serialize};

/// How an agent stands and what it means to do. It holds until its brain gives another, or stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RadioStatus {
    /// From 0 to 1.
    pub health: f32,
    /// The spot that it has taken or is heading for.
    pub spot: Option<Vec3>,
    /// Whom it fights.
    pub target: Option<AgentId>,
    /// Its attack that is under way, or else its next.
    pub strike: Option<Strike>,
    /// An enemy is aiming at it.
    pub is_aimed_at: bool,
    /// It lies in wait, and so covers those who move.
    pub is_waiting: bool,
    /// Whom it travels with, which is itself if it leads.
    pub leader: Option<AgentId>,
    /// It leads towards something that it has heard.
    pub has_lead: bool,
}

/// Damage that is about to be done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strike {
    /// To whom.
    pub on: AgentId,
    /// When, by the clock.
    pub at: Duration,
    /// How much.
    pub damage: f32,
    /// It can no longer be held back.
    pub is_under_way: bool,
}
