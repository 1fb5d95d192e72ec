use std::time::Duration;

use glam::Vec3;

use crate::id::AgentId;

/// One who hunts for a hidden target, with all that it knows of that.
#[derive(Clone, Copy, Debug)]
pub struct Searcher {
    /// Who hunts.
    pub agent: AgentId,
    /// Where it is.
    pub position: Vec3,
    /// Whom it hunts.
    pub target: AgentId,
    /// Where that last was.
    pub last_known: Vec3,
    /// When, by the clock.
    pub known_at: Duration,
}
