//! One agent's tick, as words see it.

use std::time::Duration;

use hulldown_core::AgentId;
use hulldown_utility::{Actions, Breakdown, Decision, Inputs, Status, Step};

use super::activity::{Activity, Slot};
use super::parts::{Action, Condition, Input, InputFn};
use super::situation::{Act, Situation};
use super::word::{Arguments, Bound};
use crate::brain::BrainContext;

/// The layer that takes the scores.
const LAYER: &str = "brain";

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
    pub(super) fn think<'t>(&mut self, slot: &'t Slot<M>, activity: &mut Activity) -> Decision<'t, AgentId> {
        let (thinker, now) = (&slot.thinker, self.context.clock().time());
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
        if decision.started || activity.plan.is_none() {
            activity.plan = decision.choice.and_then(|choice| slot.plan_hash(choice));
        }
        activity.outcome = decision.status.filter(|&status| status != Status::Running).or(activity.outcome);
        decision
    }

    pub(super) fn stop(&mut self, slot: &Slot<M>, activity: &mut Activity) {
        let now = self.context.clock().time();
        slot.thinker.stop(&mut activity.thinker, self, now);
        activity.outcome = None;
    }

    fn read_word(&self, word: &Bound<InputFn<M>>, candidate: Option<AgentId>, outcome: Option<Status>) -> Option<f32> {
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
