//! One agent's tick, as words see it.

use std::time::Duration;

use hulldown_core::{AgentId, Contact};
use hulldown_handler::Target;
use hulldown_utility::{Actions, Breakdown, Decision, Inputs, Status, Step, Thinker, ThinkerState};
use serde::{Deserialize, Serialize};

use super::vocabulary::Reading;
use super::word::Bound;
use super::{Action, Arguments, Condition, Input};
use crate::BrainContext;

/// The layer that takes the scores.
const LAYER: &str = "brain";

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
}

impl<'a, M> Situation<'a, M> {
    /// What it senses of the one in question: the candidate, or else its target.
    pub fn contact(&self) -> Option<Contact> {
        contact(self.context, self.candidate)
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
    step: Option<&'a Step<AgentId>>,
}

impl<M> Act<'_, '_, M> {
    /// What it senses of the one in question: the candidate, or else its target.
    pub fn contact(&self) -> Option<Contact> {
        contact(self.context, self.candidate)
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

/// Where an agent is in one thinker.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Activity {
    pub thinker: ThinkerState<AgentId>,
    pub outcome: Option<Status>,
}

/// An agent, lent to words for one tick.
pub(super) struct Run<'a, 'c, M> {
    pub context: &'a mut BrainContext<'c>,
    pub memory: &'a mut M,
    pub time_in_state: Duration,
    pub outcome: Option<Status>,
    /// An action has been started, and is about to be run.
    starting: bool,
}

impl<'a, 'c, M> Run<'a, 'c, M> {
    pub(super) fn new(context: &'a mut BrainContext<'c>, memory: &'a mut M, time_in_state: Duration) -> Self {
        Self { context, memory, time_in_state, outcome: None, starting: false }
    }

    pub(super) fn holds(&self, condition: &Condition<M>, outcome: Option<Status>) -> bool {
        condition.0.meaning.holds(&|word| self.read_word(word, None, outcome))
    }

    /// Starts an action and ends it at once.
    pub(super) fn once(&mut self, action: &Action<M>) {
        let Bound { code: (run, clean_up), arguments } = &action.0.meaning;
        let mut act = self.act(arguments, None, true);
        run(&mut act);
        clean_up(&mut act);
    }

    /// Ticks a thinker, and notes its scores if the `Ai` is explaining.
    pub(super) fn think<'t>(
        &mut self,
        thinker: &'t Thinker<Input<M>, Action<M>>,
        activity: &mut Activity,
    ) -> Decision<'t, AgentId> {
        let now = self.context.clock().time();
        self.outcome = activity.outcome;
        let decision = if self.context.layer(LAYER).is_some() {
            let mut breakdown = Breakdown::new();
            let decision = thinker.tick_explained(&mut activity.thinker, self, now, &mut breakdown);
            if let Some(layer) = self.context.layer(LAYER) {
                layer.breakdown(&breakdown);
            }
            decision
        } else {
            thinker.tick(&mut activity.thinker, self, now)
        };
        activity.outcome = decision.status.filter(|&status| status != Status::Running).or(activity.outcome);
        decision
    }

    pub(super) fn stop(&mut self, thinker: &Thinker<Input<M>, Action<M>>, activity: &mut Activity) {
        let now = self.context.clock().time();
        thinker.stop(&mut activity.thinker, self, now);
        activity.outcome = None;
    }

    fn read_word(&self, word: &Bound<Reading<M>>, candidate: Option<AgentId>, outcome: Option<Status>) -> Option<f32> {
        let (context, memory, time_in_state) = (&*self.context, &*self.memory, self.time_in_state);
        (word.code)(&Situation { context, memory, arguments: &word.arguments, candidate, time_in_state, outcome })
    }

    fn act<'s>(
        &'s mut self,
        arguments: &'s Arguments,
        step: Option<&'s Step<AgentId>>,
        is_first: bool,
    ) -> Act<'s, 'c, M> {
        let candidate = step.and_then(Step::target);
        Act { context: self.context, memory: self.memory, arguments, candidate, is_first, step }
    }
}

impl<M> Inputs for Run<'_, '_, M> {
    type Input = Input<M>;
    type Target = AgentId;

    fn read(&self, input: &Input<M>, candidate: Option<AgentId>) -> f32 {
        input.0.meaning.value(&|word| self.read_word(word, candidate, self.outcome)).unwrap_or(f32::NAN)
    }

    fn targets(&self) -> impl Iterator<Item = AgentId> {
        self.context.contacts().map(|contact| contact.agent)
    }
}

impl<M> Actions for Run<'_, '_, M> {
    type Action = Action<M>;

    fn start(&mut self, _: &Action<M>, _: &Step<AgentId>) {
        self.starting = true;
    }

    fn run(&mut self, action: &Action<M>, step: &Step<AgentId>) -> Status {
        let Bound { code: (run, clean_up), arguments } = &action.0.meaning;
        let is_first = std::mem::take(&mut self.starting);
        let mut act = self.act(arguments, Some(step), is_first);
        let status = run(&mut act);
        if status != Status::Running {
            clean_up(&mut act);
        }
        status
    }

    fn cancel(&mut self, action: &Action<M>, step: &Step<AgentId>) {
        let Bound { code: (_, clean_up), arguments } = &action.0.meaning;
        clean_up(&mut self.act(arguments, Some(step), false));
    }
}
