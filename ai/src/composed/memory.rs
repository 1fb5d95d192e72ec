//! What a composed brain keeps for each agent.

use std::sync::Arc;

use hulldown_core::internal::fetch;
use hulldown_core::{AgentId, MachineState, Timer};
use hulldown_utility::internal::phases;
use hulldown_utility::{Blackboard, Status, ThinkerState};

use super::body_memory::{BodyMemory, Kept};
use super::trace::Trace;

/// What a [`ComposedBrain`](super::ComposedBrain) keeps for each agent. It is reset when the agent stops living.
#[derive(Clone, Debug, Default)]
pub struct ComposedMemory<M = ()> {
    /// What its words remember.
    pub words: M,
    pub(crate) machine: MachineState,
    pub(crate) activities: Vec<Activity>,
    /// When a utility brain's running choice began, or a tree's running branch.
    pub(crate) since: Option<Timer>,
    /// Ends when the recent changes of a steady machine have worn off.
    pub(crate) unsettled: Option<Timer>,
    /// The identity of the brain whose slots the activities match.
    pub(crate) fitted_to: Option<Arc<()>>,
    pub(crate) notebook: Notebook,
}

impl<M> ComposedMemory<M> {
    /// What its words have noted by name.
    pub fn blackboard(&self) -> &Blackboard<AgentId> {
        read(&self.notebook)
    }

    /// Asks the processor for what lies one or two pointers deep.
    pub(super) fn fetch(&self, depth: usize) {
        let first = self.activities.first();
        if depth > 1 {
            return first.into_iter().for_each(|activity| fetch(phases(&activity.thinker)));
        }
        first.into_iter().for_each(fetch);
        if let Kept::InUse(value) = &self.notebook.body.0 {
            fetch(&**value);
        }
    }

    /// Like [`blackboard`](Self::blackboard), to change.
    pub fn blackboard_mut(&mut self) -> &mut Blackboard<AgentId> {
        self.notebook.blackboard.get_or_insert_default()
    }
}

/// What words remember beside the vocabulary's own memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notebook {
    /// Once something has been noted.
    pub blackboard: Option<Box<Blackboard<AgentId>>>,
    pub body: BodyMemory,
    /// Only while explaining. It decides nothing, and is not saved.
    pub trace: Option<Box<Trace>>,
}

pub(super) fn read(notebook: &Notebook) -> &Blackboard<AgentId> {
    static EMPTY: Blackboard<AgentId> = Blackboard::new();
    notebook.blackboard.as_deref().unwrap_or(&EMPTY)
}

/// Where an agent is in one thinker of its brain.
#[derive(Clone, Debug, Default)]
pub(crate) struct Activity {
    pub thinker: ThinkerState<AgentId>,
    pub outcome: Option<Status>,
    /// The slot's state. Version 1 stored none.
    pub state: Option<Arc<str>>,
    /// The hash of the plan that was started last.
    pub plan: Option<u64>,
    /// The brains that run within the plan, each with the number of its part.
    pub inner: Vec<(usize, ComposedMemory)>,
}
