//! The thinkers in a composed brain, and how an agent's memory is fitted to them.

use std::sync::Arc;

use hulldown_utility::internal::{abandon, is_running};
use hulldown_utility::{Thinker, ThinkerState};
use xxhash_rust::xxh3::xxh3_64;

use super::memory::{Activity, ComposedMemory};
use super::parts::{Action, Input};
use crate::brain::{BrainContext, Orders};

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

impl<W> ComposedMemory<W> {
    /// Gives each slot the activity of its name, or a new one with luck of its own from the agent's stream.
    pub(super) fn match_activities<M>(&mut self, slots: &[Arc<Slot<M>>], context: &mut BrainContext<'_>) {
        let (mut old, mut abandoned) = (std::mem::take(&mut self.activities), false);
        for slot in slots {
            let mut activity = match old.iter().position(|activity| activity.state.as_ref() == Some(&slot.state)) {
                Some(place) => old.remove(place),
                None => {
                    let thinker = ThinkerState::with_seed(context.random().bits());
                    Activity { thinker, state: Some(slot.state.clone()), ..Activity::default() }
                }
            };
            if is_running(&activity.thinker) && !slot.can_continue(&activity) {
                abandon(&mut activity.thinker);
                activity.inner.clear();
                abandoned = true;
            }
            self.activities.push(activity);
        }
        if abandoned || old.iter().any(|activity| is_running(&activity.thinker)) {
            // The actions that would have taken their orders back are gone. Those that still run give theirs again.
            tracing::warn!("the plan that agent {} was running has changed or gone, and is dropped", context.agent());
            *context.orders_mut() = Orders::new();
        }
    }
}
