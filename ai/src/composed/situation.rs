//! What the code of a word is given.

use std::time::Duration;

use hulldown_core::{AgentId, Contact, Member};
use hulldown_handler::{Candidate, Target};
use hulldown_utility::{Blackboard, Status, Step};

use super::body_memory::BodyMemory;
use super::memory::{self, Notebook};
use super::word::Arguments;
use crate::brain::BrainContext;

/// What a condition or an input reads.
#[non_exhaustive]
pub struct Situation<'a, M = ()> {
    /// What the agent knows.
    pub context: &'a BrainContext<'a>,
    /// What its words remember.
    pub memory: &'a M,
    /// What the word was given.
    pub arguments: &'a Arguments,
    /// Within a choice that is scored for each target: the contact that it is being scored for.
    pub candidate: Option<AgentId>,
    /// How long it has been in its innermost state, or with its running choice.
    pub time_in_state: Duration,
    /// How the state's plan last ended, if it has since the state was entered.
    pub outcome: Option<Status>,
    pub(super) notebook: &'a Notebook,
}

impl<'a, M> Situation<'a, M> {
    /// What the agent has noted by name.
    pub fn blackboard(&self) -> &'a Blackboard<AgentId> {
        memory::read(self.notebook)
    }

    /// What the actions of its body remember.
    pub fn body_memory(&self) -> &'a BodyMemory {
        &self.notebook.body
    }

    /// What it senses of the one in question: the candidate, or else its target.
    pub fn contact(&self) -> Option<Contact> {
        contact(self.context, self.candidate)
    }

    /// The one in question: the candidate, or else its target.
    pub fn other(&self) -> Option<AgentId> {
        self.candidate.or(self.context.target().map(Target::agent))
    }

    /// Its target, unless another candidate is in question.
    pub fn target(&self) -> Option<&'a Target> {
        self.context.target().filter(|target| self.candidate.is_none_or(|candidate| candidate == target.agent()))
    }
}

/// What an action works with.
#[non_exhaustive]
pub struct Act<'a, 'c, M = ()> {
    /// What the agent knows, and its orders.
    pub context: &'a mut BrainContext<'c>,
    /// What its words remember.
    pub memory: &'a mut M,
    /// What the word was given.
    pub arguments: &'a Arguments,
    /// Within a choice that is scored for each target: the contact that it was picked for.
    pub candidate: Option<AgentId>,
    /// Whether the action starts with this call.
    pub is_first: bool,
    /// `None` on entering or leaving a state, where an action gets one call.
    pub(super) step: Option<&'a Step<AgentId>>,
    pub(super) notebook: &'a mut Notebook,
    /// How a brain within another's plan has said that it ends.
    pub(super) finished: &'a mut Option<Status>,
}

impl<'c, M> Act<'_, 'c, M> {
    /// The context, together with what the actions of its body remember.
    pub fn with_body_memory(&mut self) -> (&mut BrainContext<'c>, &mut BodyMemory) {
        (self.context, &mut self.notebook.body)
    }

    /// What the agent has noted by name.
    pub fn blackboard(&mut self) -> &mut Blackboard<AgentId> {
        self.notebook.blackboard.get_or_insert_default()
    }

    /// What it senses of the one in question: the candidate, or else its target.
    pub fn contact(&self) -> Option<Contact> {
        contact(self.context, self.candidate)
    }

    /// Gives [`Status::Failure`], and notes the reason for `why` and the window. The reason follows the word "since".
    pub fn fail(&mut self, reason: impl std::fmt::Display) -> Status {
        if self.context.has_layers() {
            self.notebook.trace.get_or_insert_default().reason = Some(reason.to_string());
        }
        Status::Failure
    }

    /// Whether the `Ai` is explaining, so that a reason is worth working out.
    pub fn is_explaining(&self) -> bool {
        self.context.has_layers()
    }

    /// Whether the action has run for `time`.
    pub fn has_run_for(&self, time: Duration) -> bool {
        self.step.map_or(time.is_zero(), |step| step.has_run_for(time))
    }
}

fn contact(context: &BrainContext<'_>, candidate: Option<AgentId>) -> Option<Contact> {
    let agent = candidate.or(context.target().map(Target::agent))?;
    context.contacts().find(|contact| contact.agent == agent)
}

/// What a selector's input reads.
#[non_exhaustive]
pub struct Prospect<'a> {
    /// Who chooses.
    pub agent: &'a Member,
    /// Whom it might choose.
    pub candidate: Candidate<'a>,
    /// What the word was given.
    pub arguments: &'a Arguments,
}
