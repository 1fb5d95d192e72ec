//! The thinkers in a composed brain, and where an agent is in each.

use std::sync::Arc;

use hulldown_core::AgentId;
use hulldown_utility::{Status, Thinker, ThinkerState};
use xxhash_rust::xxh3::xxh3_64;

use super::parts::{Action, Input};

/// A thinker of a brain: that of a state with a plan, or the whole of a utility brain.
pub(super) struct Slot<M> {
    /// The name of the state; empty for a utility brain.
    pub state: Arc<str>,
    pub thinker: Arc<Thinker<Input<M>, Action<M>>>,
    /// Of the text of each choice's plan, in their order.
    plan_hashes: Vec<u64>,
}

impl<M> Slot<M> {
    pub(super) fn new(state: &str, thinker: Arc<Thinker<Input<M>, Action<M>>>) -> Arc<Self> {
        let plans = thinker.names().filter_map(|choice| thinker.plan(choice));
        let plan_hashes = plans.map(|plan| xxh3_64(plan.to_string().as_bytes())).collect();
        Arc::new(Self { state: state.into(), thinker, plan_hashes })
    }

    pub(super) fn plan_hash(&self, choice: &str) -> Option<u64> {
        self.thinker.names().position(|name| name == choice).map(|place| self.plan_hashes[place])
    }

    /// Whether it has the activity's running choice, with the plan that this was started with.
    pub(super) fn can_continue(&self, activity: &Activity) -> bool {
        let own = self.thinker.running(&activity.thinker).and_then(|choice| self.plan_hash(choice));
        own.is_some_and(|own| activity.plan.is_none_or(|started| started == own))
    }
}

/// Where an agent is in one [`Slot`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Activity {
    pub thinker: ThinkerState<AgentId>,
    pub outcome: Option<Status>,
    /// The slot's state. Version 1 stored none.
    pub state: Option<Arc<str>>,
    /// The hash of the plan that was started last.
    pub plan: Option<u64>,
}
