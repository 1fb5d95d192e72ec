//! One agent's tick, as words see it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::AgentId;
use hulldown_utility::internal::{part_of, rest, set_last_tick};
use hulldown_utility::{Actions, Breakdown, Decision, Inputs, Status, Step};

use super::memory::{Activity, ComposedMemory};
use super::parts::{Action, ActionFn, Condition, Input, InputFn, Leaf, Lent};
use super::situation::{Act, Situation};
use super::slot::Slot;
use super::trace::{Finding, LAYER, Reading};
use super::word::{Arguments, Bound};

/// An agent, lent to words for one tick.
pub(super) struct Run<'a, 'c, M> {
    pub lent: Lent<'a, 'c, M>,
    pub time_in_state: Duration,
    pub outcome: Option<Status>,
    /// What `finish` has said.
    pub finished: Option<Status>,
    /// An action has been started, and is about to be run.
    starting: bool,
    /// The cleanup of a cancelled action has changed the orders, since an action last ran.
    has_undone_orders: bool,
    /// Those of the activity that is running.
    inner: Vec<(usize, ComposedMemory)>,
    /// What has yet to go into the trace. Conditions are asked without leave to change that.
    findings: RefCell<Vec<(Arc<str>, Finding)>>,
    /// Something has been done or asked that may come out otherwise on the next tick, so that the brain cannot sleep.
    is_restless: Cell<bool>,
}

impl<'a, 'c, M> Run<'a, 'c, M> {
    pub(super) fn new(lent: Lent<'a, 'c, M>, time_in_state: Duration) -> Self {
        Self {
            lent,
            time_in_state,
            outcome: None,
            finished: None,
            starting: false,
            has_undone_orders: false,
            inner: Vec::new(),
            findings: RefCell::default(),
            is_restless: Cell::new(false),
        }
    }

    pub(super) fn holds(&self, condition: &Condition<M>, outcome: Option<Status>) -> bool {
        self.ask(condition, None, outcome)
    }

    #[inline]
    fn ask(&self, condition: &Condition<M>, candidate: Option<AgentId>, outcome: Option<Status>) -> bool {
        if self.lent.context.has_layers() {
            return self.ask_and_note(condition, candidate, outcome);
        }
        condition.0.meaning.holds(&|word| self.read_word(word, candidate, outcome))
    }

    #[cold]
    fn ask_and_note(&self, condition: &Condition<M>, candidate: Option<AgentId>, outcome: Option<Status>) -> bool {
        let readings = RefCell::new(Vec::new());
        let holds = condition.0.meaning.holds(&|word| {
            let (value, Arguments { written, is_condition, .. }) =
                (self.read_word(word, candidate, outcome), &word.arguments);
            readings.borrow_mut().push(Reading { word: written.clone(), value, is_condition: *is_condition });
            value
        });
        let finding = Finding::Condition { holds, readings: readings.into_inner() };
        self.findings.borrow_mut().push((condition.0.text.clone(), finding));
        holds
    }

    /// Notes how an action has fared on this tick, if the `Ai` is explaining.
    fn note_action(&mut self, action: &Action<M>, status: Status) {
        if !self.lent.context.has_layers() {
            return;
        }
        let reason = self.lent.notebook.trace.as_mut().and_then(|trace| trace.reason.take());
        let finding = match status {
            Status::Running => Finding::Running,
            Status::Failure => Finding::Failed(reason),
            _ => return,
        };
        self.findings.get_mut().push((action.0.text.clone(), finding));
    }

    /// Moves what has been noted into the agent's trace, and into its context.
    #[inline]
    pub(super) fn keep_findings(&mut self) {
        if self.is_restless.get() {
            self.lent.context.rest = Duration::ZERO;
        }
        for (text, finding) in self.findings.get_mut().drain(..) {
            self.lent.notebook.trace.get_or_insert_default().add(text, self.lent.context.clock().time(), finding);
        }
    }

    /// Starts an action and ends it at once.
    pub(super) fn once(&mut self, action: &Action<M>) {
        self.is_restless.set(true);
        match &action.0.meaning {
            Leaf::Word(Bound { code: (run, clean_up), arguments }) => {
                let mut act = self.act(arguments, None, true);
                let status = run(&mut act);
                clean_up(&mut act);
                if status == Status::Failure {
                    self.note_action(action, status);
                }
            }
            Leaf::Brain(brain) => {
                let mut memory = ComposedMemory::default();
                brain.run(&action.0.text, &mut memory, self.lent.again());
                brain.cancel(&mut memory, self.lent.again());
            }
            Leaf::Test(_) | Leaf::Score(_) => {}
        }
    }

    /// Ticks a thinker, and notes its scores and its tree if the `Ai` is explaining.
    pub(super) fn think<'t>(&mut self, slot: &'t Slot<M>, activity: &mut Activity) -> Decision<'t, AgentId> {
        let (thinker, now) = (&slot.thinker, self.lent.context.clock().time());
        // The thinker keeps no time of its own, which would tell whether the brain has slept.
        let dt = self.lent.context.clock().dt();
        set_last_tick(&mut activity.thinker, Some(now.saturating_sub(dt)));
        self.outcome = activity.outcome;
        std::mem::swap(&mut self.inner, &mut activity.inner);
        let decision = if let Some(before) = self.lent.context.layer(LAYER).map(|layer| layer.tree.len()) {
            let mut breakdown = Breakdown::new();
            let decision = thinker.tick_explained(&mut activity.thinker, self, now, &mut breakdown);
            if let Some(layer) = self.lent.context.layer(LAYER) {
                let tree = decision.choice.and_then(|choice| thinker.plan(choice)).filter(|plan| plan.is_tree());
                // The brains within it have added theirs meanwhile.
                layer.tree.splice(before..before, tree.into_iter().flat_map(|tree| tree.nodes(&activity.thinker)));
                layer.breakdown(&breakdown);
            }
            decision
        } else {
            thinker.tick(&mut activity.thinker, self, now)
        };
        std::mem::swap(&mut self.inner, &mut activity.inner);
        if decision.started || activity.plan.is_none() {
            activity.plan = decision.choice.and_then(|choice| slot.plan_hash(choice));
        }
        activity.outcome = decision.status.filter(|&status| status != Status::Running).or(activity.outcome);
        set_last_tick(&mut activity.thinker, None);
        *self.is_restless.get_mut() |= decision.status.is_some_and(|status| status != Status::Running);
        self.keep_findings();
        if !self.lent.context.rest.is_zero() {
            self.lent.context.rest = self.lent.context.rest.min(rest(thinker, &activity.thinker, now, dt));
        }
        decision
    }

    pub(super) fn stop(&mut self, slot: &Slot<M>, activity: &mut Activity) {
        let now = self.lent.context.clock().time();
        self.inner = std::mem::take(&mut activity.inner);
        slot.thinker.stop(&mut activity.thinker, self, now);
        self.inner.clear();
        activity.outcome = None;
    }

    fn read_word(&self, word: &Bound<InputFn<M>>, candidate: Option<AgentId>, outcome: Option<Status>) -> Option<f32> {
        let (context, memory, notebook) = (&*self.lent.context, &*self.lent.words, &*self.lent.notebook);
        let (arguments, time_in_state) = (&word.arguments, self.time_in_state);
        if !arguments.is_event_driven || candidate.is_some() {
            self.is_restless.set(true);
        }
        (word.code)(&Situation { context, memory, arguments, candidate, time_in_state, outcome, notebook })
    }

    fn act<'s>(
        &'s mut self,
        arguments: &'s Arguments,
        step: Option<&'s Step<AgentId>>,
        is_first: bool,
    ) -> Act<'s, 'c, M> {
        let (Lent { context, words: memory, notebook }, finished) = (self.lent.again(), &mut self.finished);
        Act { context, memory, arguments, candidate: step.and_then(Step::target), is_first, step, notebook, finished }
    }

    /// Runs a word for one tick, and cleans up if it ends.
    fn run_word(&mut self, word: &Bound<ActionFn<M>>, step: &Step<AgentId>, is_first: bool) -> Status {
        let Bound { code: (run, clean_up), arguments } = word;
        let mut act = self.act(arguments, Some(step), is_first);
        let status = run(&mut act);
        if status != Status::Running {
            clean_up(&mut act);
        }
        let goes_on = status == Status::Running && !is_first;
        *self.is_restless.get_mut() |= !goes_on || !arguments.is_event_driven || step.target().is_some();
        status
    }

    /// Starts a word while another runs. If it fails at once, the other finds the body as it left it.
    fn try_word(&mut self, word: &Bound<ActionFn<M>>, step: &Step<AgentId>) -> Status {
        let (orders, body) = (*self.lent.context.orders_mut(), self.lent.notebook.body.clone());
        let events = self.lent.context.events_emitted();
        let status = self.run_word(word, step, true);
        if status == Status::Failure {
            *self.lent.context.orders_mut() = orders;
            // A body must remember a failure that it has reported, or it would report it on every tick.
            if self.lent.context.events_emitted() == events {
                self.lent.notebook.body = body;
            }
        }
        status
    }

    fn take_inner(&mut self, step: &Step<AgentId>) -> ComposedMemory {
        let place = self.inner.iter().position(|(part, _)| *part == part_of(step));
        place.map(|place| self.inner.remove(place).1).unwrap_or_default()
    }
}

impl<M> Inputs for Run<'_, '_, M> {
    type Input = Input<M>;
    type Target = AgentId;

    fn read(&self, input: &Input<M>, candidate: Option<AgentId>) -> f32 {
        input.0.meaning.value(&|word| self.read_word(word, candidate, self.outcome)).unwrap_or(f32::NAN)
    }

    fn targets(&self) -> impl Iterator<Item = AgentId> {
        self.lent.context.contacts().map(|contact| contact.agent)
    }
}

impl<M> Actions for Run<'_, '_, M> {
    type Action = Action<M>;

    fn start(&mut self, _: &Action<M>, _: &Step<AgentId>) {
        self.starting = true;
    }

    fn run(&mut self, action: &Action<M>, step: &Step<AgentId>) -> Status {
        let is_first = std::mem::take(&mut self.starting);
        self.has_undone_orders = false;
        match &action.0.meaning {
            Leaf::Word(word) => {
                let is_trial = is_first && step.is_trial();
                let status = if is_trial { self.try_word(word, step) } else { self.run_word(word, step, is_first) };
                self.note_action(action, status);
                status
            }
            Leaf::Brain(brain) => {
                self.is_restless.set(true);
                let mut memory = self.take_inner(step);
                let status = brain.run(&action.0.text, &mut memory, self.lent.again());
                if status == Status::Running {
                    self.inner.push((part_of(step), memory));
                } else {
                    brain.cancel(&mut memory, self.lent.again());
                }
                status
            }
            Leaf::Test(_) | Leaf::Score(_) if self.evaluate(action, step.target()) > 0.0 => Status::Success,
            Leaf::Test(_) | Leaf::Score(_) => Status::Failure,
        }
    }

    fn cancel(&mut self, action: &Action<M>, step: &Step<AgentId>) {
        self.is_restless.set(true);
        let orders = *self.lent.context.orders_mut();
        match &action.0.meaning {
            Leaf::Word(Bound { code: (_, clean_up), arguments }) => {
                clean_up(&mut self.act(arguments, Some(step), false));
            }
            Leaf::Brain(brain) => brain.cancel(&mut self.take_inner(step), self.lent.again()),
            Leaf::Test(_) | Leaf::Score(_) => {}
        }
        self.has_undone_orders |= *self.lent.context.orders_mut() != orders;
    }

    /// A word whose orders may have been undone starts over. If it would end now, it says so on the next tick.
    fn take_over(&mut self, action: &Action<M>, step: &Step<AgentId>) {
        if self.has_undone_orders
            && let Leaf::Word(Bound { code: (run, _), arguments }) = &action.0.meaning
        {
            run(&mut self.act(arguments, Some(step), true));
        }
    }

    fn evaluate(&self, reading: &Action<M>, candidate: Option<AgentId>) -> f32 {
        match &reading.0.meaning {
            Leaf::Test(test) => self.ask(test, candidate, self.outcome).into(),
            Leaf::Score(scorer) => scorer.score(self, candidate),
            Leaf::Word(_) | Leaf::Brain(_) => 0.0,
        }
    }
}
