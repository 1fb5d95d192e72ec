use hulldown_core::{AgentId, Filter, Vec3};
use hulldown_handler::Cursor;
use serde::{Deserialize, Serialize};

/// A cursor, and what its agents must go on meeting.
#[derive(Clone, Debug)]
pub(crate) struct OpenCursor {
    pub cursor: Cursor,
    pub reach: f32,
    pub filter: Filter,
}

/// Where a target cursor stands, for an indicator that fits the marked agent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marker {
    /// Who is marked.
    pub agent: AgentId,
    /// The centre of its bounds.
    pub position: Vec3,
    /// The full size of its bounds.
    pub size: Vec3,
}
