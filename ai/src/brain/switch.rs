use hulldown_core::AgentId;
use serde::{Deserialize, Serialize};

use crate::layer::Layer;

/// A change of target that a brain made, with [`BrainContext::switch_target`](crate::BrainContext::switch_target).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TargetSwitch {
    /// The tick on which it took effect.
    pub tick: u64,
    /// The target before.
    pub from: Option<AgentId>,
    /// The target that the brain chose.
    pub to: AgentId,
    /// The best score that the brain gave the old target as it chose, if it noted any.
    pub old_score: Option<f32>,
    /// The same for the new target.
    pub new_score: Option<f32>,
}

impl TargetSwitch {
    /// `layers` are those of the tick on which the brain chose.
    pub(crate) fn new(agent: AgentId, tick: u64, from: Option<AgentId>, to: AgentId, layers: &[Layer]) -> Self {
        let score_of = |target: AgentId| {
            let scores = layers.iter().filter(|layer| layer.agent == Some(agent)).flat_map(|layer| &layer.scores);
            scores.filter(|score| score.target == Some(target)).map(|score| score.value).reduce(f32::max)
        };
        Self { tick, from, to, old_score: from.and_then(score_of), new_score: score_of(to) }
    }
}
