//! What a composed brain keeps for each agent, and how that is fitted to a brain that has changed.

use std::sync::Arc;

use hulldown_core::{MachineState, Timer};
use hulldown_utility::ThinkerState;
use hulldown_utility::internal::{abandon, is_running};

use super::activity::{Activity, Slot};
use crate::brain::{BrainContext, Orders};

/// What a [`ComposedBrain`](super::ComposedBrain) keeps for each agent. It is reset when the agent stops living.
#[derive(Clone, Debug, Default)]
pub struct ComposedMemory<M = ()> {
    /// What its words remember.
    pub words: M,
    pub(crate) machine: MachineState,
    pub(crate) activities: Vec<Activity>,
    /// When a utility brain's running choice began.
    pub(crate) since: Option<Timer>,
    /// The identity of the brain whose slots the activities match.
    pub(crate) fitted_to: Option<Arc<()>>,
}

impl<M> ComposedMemory<M> {
    /// Gives each slot the activity of its name, or a new one with luck of its own from the agent's stream.
    pub(super) fn match_activities(&mut self, slots: &[Arc<Slot<M>>], context: &mut BrainContext<'_>) {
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

/// The same states and plans, with other words.
pub fn with_words<A, B>(memory: &ComposedMemory<A>, words: B) -> ComposedMemory<B> {
    let (machine, activities) = (memory.machine.clone(), memory.activities.clone());
    ComposedMemory { words, machine, activities, since: memory.since, fitted_to: None }
}

/// The memory of a brain that goes on from a state of a plain machine.
pub fn in_state(machine: MachineState) -> ComposedMemory {
    ComposedMemory { machine, ..ComposedMemory::default() }
}
