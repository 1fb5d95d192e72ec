use std::sync::Arc;

use hulldown_core::{AgentId, Error};
use hulldown_handler::Dispatch;
use hulldown_sensors::MountAim;
use serde::{Deserialize, Serialize};

/// What a brain asked of its handler, while that had `target`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub agent: AgentId,
    pub target: Option<AgentId>,
    pub kind: RequestKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum RequestKind {
    Hold,
    Release,
    Switch(AgentId),
}

impl Request {
    pub(crate) fn apply(self, dispatch: &mut Dispatch<'_>) -> Result<(), Error> {
        match self.kind {
            RequestKind::Hold => dispatch.hold_target(self.agent),
            RequestKind::Release => dispatch.release_target(self.agent),
            RequestKind::Switch(other) => dispatch.switch_target(self.agent, other),
        }
    }
}

/// What a brain told one of its agent's mounts, sensors or jammer. It is saved as it is, so a new variant goes last.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SensorOrder {
    Point(Arc<str>, Option<MountAim>),
    Switch(Arc<str>, bool),
    Jam(bool),
    Signature(Arc<str>, f32),
    /// It holds for one tick, and yields to any other aim.
    Cue(Arc<str>, MountAim),
}
