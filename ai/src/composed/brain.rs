use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::{resume_in, time_to_next_transition};
use hulldown_core::{Chart, Error, MachineState, StateChange, StateMachine, Timer};
use hulldown_utility::internal::{is_running, name_running};
use hulldown_utility::{Plan, Status, Thinker};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::blackboard;
use super::body_memory::Upkeep;
use super::machine::{self, Machine, MachineContext, Slots, State, Transition};
use super::memory::{Activity, ComposedMemory};
use super::parts::{Action, InnerBrain, Input, Labelled, Leaf, Lent};
use super::run::Run;
use super::slot::Slot;
use super::steady;
use super::trace::LAYER;
use crate::brain::{Brain, BrainContext, Wake};

/// The state of a utility brain that has nothing to run, and of a tree outside its named branches.
const IDLE: &str = "idle";
/// Why an agent leaves a state that its brain no longer has.
const GONE: &str = "the brain has changed, and no longer has that state";

/// A state machine, a utility brain or a behaviour tree made of words, for [`Ai::add_brain`](crate::Ai::add_brain). Clones share it.
///
/// While the `Ai` is explaining, its scores go to the layer `brain`.
pub struct ComposedBrain<M = ()>(Arc<Definition<M>>);

struct Definition<M> {
    /// Without one it is a utility brain or a tree, which have one slot.
    machine: Option<Machine<M>>,
    is_steady: bool,
    is_tree: bool,
    slots: Slots<M>,
    identity: Arc<()>,
}

impl<M> Definition<M> {
    fn new(machine: Option<Machine<M>>, is_tree: bool, slots: Slots<M>) -> Self {
        Self { machine, is_steady: false, is_tree, slots, identity: Arc::default() }
    }

    /// One step of its machine.
    #[inline]
    fn step<'m>(
        &self,
        machine: &'m Machine<M>,
        (state, unsettled): (&mut MachineState, &mut Option<Timer>),
        stepped: &mut MachineContext<'_, '_, M>,
    ) -> Option<StateChange<'m>> {
        let clock = stepped.run.lent.context.clock();
        let (wait, starts) = (steady::wait(*unsettled, &clock), state.time_in_state(&clock).is_none());
        let change = machine.step_if(wait.is_zero(), state, &clock, stepped);
        if self.is_steady && (starts || change.is_some()) {
            steady::note_change(unsettled, &clock);
        }
        if !wait.is_zero() {
            // It must be awake when the wait ends.
            stepped.run.lent.context.rest = Duration::ZERO;
            if let Some(layer) = stepped.run.lent.context.layer(LAYER) {
                layer.note(format!("has just changed state often, and keeps this one for {:.1} s", wait.as_secs_f32()));
            }
        }
        stepped.run.keep_findings();
        change
    }
}

impl<M: 'static> ComposedBrain<M> {
    /// A machine that starts in the first of `states`, with the transitions that apply in any state.
    ///
    /// It fails as [`StateMachine::new`] does, or if a plan has an empty group.
    pub fn machine(
        states: impl IntoIterator<Item = State<M>>,
        from_any: impl IntoIterator<Item = Transition<M>>,
    ) -> Result<Self, Error> {
        machine::assemble(states, from_any).map(|(machine, slots)| Self::new(Some(machine), false, slots))
    }

    /// A [`machine`](Self::machine) that cannot dither: it makes up to three transitions in quick succession, and after that
    /// two a second. A transition that an action or the game asks for is never held back.
    pub fn steady_machine(
        states: impl IntoIterator<Item = State<M>>,
        from_any: impl IntoIterator<Item = Transition<M>>,
    ) -> Result<Self, Error> {
        let (machine, slots) = machine::assemble(states, from_any)?;
        Ok(Self(Arc::new(Definition { is_steady: true, ..Definition::new(Some(machine), false, slots) })))
    }

    /// A utility brain. The agent's state is the name of the running choice, or `idle` while there is none.
    ///
    /// A choice that is scored for each target is scored for each of the agent's contacts.
    pub fn utility(thinker: impl Into<Arc<Thinker<Input<M>, Action<M>>>>) -> Self {
        Self::new(None, false, vec![Slot::new("", thinker.into())])
    }

    /// A behaviour tree, which starts anew whenever `root` ends. It fails if that does not pass its [check](Plan::check).
    ///
    /// The agent's state is the innermost [named](Plan::named) branch that runs, or `idle` while none does.
    pub fn tree(root: Plan<Action<M>>) -> Result<Self, Error> {
        let thinker = Thinker::tree(root).map_err(|error| Error::invalid("tree", error.to_string()))?;
        Ok(Self::new(None, true, vec![Slot::new("", thinker.into())]))
    }

    fn new(machine: Option<Machine<M>>, is_tree: bool, slots: Slots<M>) -> Self {
        Self(Arc::new(Definition::new(machine, is_tree, slots)))
    }

    /// Fits a memory that is new, was loaded, or comes from another brain.
    #[inline]
    fn fit<W>(&self, memory: &mut ComposedMemory<W>, context: &mut BrainContext<'_>) {
        if memory.fitted_to.as_ref().is_some_and(|brain| Arc::ptr_eq(brain, &self.0.identity)) {
            return;
        }
        if let Some(shown) = context.state() {
            self.name_version_1(memory, shown);
        }
        self.match_slots(memory, context);
    }

    fn match_slots<W>(&self, memory: &mut ComposedMemory<W>, context: &mut BrainContext<'_>) {
        if self.0.machine.is_none() {
            memory.machine = MachineState::new();
        }
        memory.match_activities(&self.0.slots, context);
        memory.fitted_to = Some(self.0.identity.clone());
    }

    /// Version 1 stored numbers, but also the name of the state that was `shown`. That tells whether they still hold.
    fn name_version_1<W>(&self, memory: &mut ComposedMemory<W>, shown: &str) {
        let numbers_hold = self.0.machine.as_ref().is_none_or(|it| resume_in(it, &mut memory.machine, shown));
        if !numbers_hold || memory.activities.len() != self.0.slots.len() {
            return;
        }
        for (activity, slot) in memory.activities.iter_mut().zip(&self.0.slots).filter(|(it, _)| it.state.is_none()) {
            activity.state = Some(slot.state.clone());
            if self.0.machine.is_none() && slot.thinker.running(&activity.thinker) != Some(shown) {
                name_running(&mut activity.thinker, shown);
            }
        }
    }

    fn root(&self) -> Option<&Plan<Action<M>>> {
        let thinker = &self.0.slots.first().filter(|_| self.0.is_tree)?.thinker;
        thinker.plan(thinker.names().next()?)
    }

    fn step_machine(
        &self,
        machine: &Machine<M>,
        (state, unsettled): (&mut MachineState, &mut Option<Timer>),
        activities: &mut [Activity],
        mut lent: Lent<'_, '_, M>,
    ) {
        let clock = lent.context.clock();
        let time_in_state = state.time_in_state(&clock);
        let run = Run::new(lent.again(), time_in_state.unwrap_or_default());
        let mut stepped = MachineContext { run, activities };
        let change = self.0.step(machine, (state, unsettled), &mut stepped);
        lent.context.follow_machine(machine, state, change);
        // It has only now started, so any other state that is shown is that of the brain before it.
        if let Some(first) = time_in_state.is_none().then(|| machine.current(state)).flatten() {
            lent.context.set_state(first, GONE);
        }
    }

    fn step_thinker(&self, activity: &mut Activity, since: &mut Option<Timer>, mut lent: Lent<'_, '_, M>) {
        let (slot, clock) = (&self.0.slots[0], lent.context.clock());
        let time_in_state = since.map(|since| since.elapsed(&clock)).unwrap_or_default();
        let decision = Run::new(lent.again(), time_in_state).think(slot, activity);
        let (context, root) = (lent.context, self.root());
        let name = match root {
            // A tree that has just ended starts again on the next tick.
            Some(_) if decision.status == Some(Status::Success) && context.state().is_some() => return,
            Some(root) => root.branch(&activity.thinker),
            None => decision.choice,
        };
        let name = name.unwrap_or(IDLE);
        if context.state() != Some(name) {
            *since = Some(clock.timer(Duration::ZERO));
            let is_gone = context.state().is_some_and(|old| old != IDLE && slot.plan_hash(old).is_none());
            let why = match (root.map(|root| root.turned_by(&activity.thinker)), decision.score) {
                (Some(Some((test, true))), _) => format!("{test:?}"),
                (Some(Some((test, false))), _) => format!("{test:?} does not hold"),
                (Some(None), _) => "its turn has come".into(),
                _ if is_gone => GONE.into(),
                (None, Some(score)) => format!("picked with a score of {score:.2}"),
                (None, None) => "no choice can be picked".into(),
            };
            context.set_state(name, &why);
        }
    }

    fn halt(&self, state: &mut MachineState, activities: &mut [Activity], lent: Lent<'_, '_, M>) {
        let (clock, mut run) = (lent.context.clock(), Run::new(lent, Duration::ZERO));
        match &self.0.machine {
            Some(machine) => machine.stop(state, &clock, &mut MachineContext { run, activities }),
            None => run.stop(&self.0.slots[0], &mut activities[0]),
        }
    }
}

impl<M: 'static> Action<M> {
    /// Runs a whole brain within a plan, from its start, with the same memory of words and the same blackboard.
    ///
    /// It runs until it is cancelled or does `finish`. A tree also ends when its root does, and a utility brain fails
    /// when it has nothing to pick.
    pub fn brain(name: &str, brain: ComposedBrain<M>) -> Self {
        Self(Labelled::new(name, Leaf::Brain(Arc::new(brain))))
    }
}

impl<M: 'static> InnerBrain<M> for ComposedBrain<M> {
    fn run(&self, name: &str, memory: &mut ComposedMemory, mut lent: Lent<'_, '_, M>) -> Status {
        if memory.fitted_to.as_ref().is_none_or(|brain| !Arc::ptr_eq(brain, &self.0.identity)) {
            self.match_slots(memory, lent.context);
        }
        let (ComposedMemory { machine: state, activities, since, unsettled, .. }, clock) =
            (memory, lent.context.clock());
        let elapsed = state.time_in_state(&clock).or(since.map(|since| since.elapsed(&clock)));
        let mut inner = MachineContext { run: Run::new(lent.again(), elapsed.unwrap_or_default()), activities };
        let (at, status) = if let Some(machine) = &self.0.machine {
            self.0.step(machine, (state, unsettled), &mut inner);
            (machine.current(state), Status::Running)
        } else {
            let decision = inner.run.think(&self.0.slots[0], &mut inner.activities[0]);
            if decision.started {
                *since = Some(clock.timer(Duration::ZERO));
            }
            match self.root() {
                Some(root) => (root.branch(&inner.activities[0].thinker), decision.status.unwrap_or(Status::Failure)),
                None => (decision.choice, decision.choice.map_or(Status::Failure, |_| Status::Running)),
            }
        };
        let status = inner.run.finished.unwrap_or(status);
        if let Some((layer, at)) = lent.context.layer(LAYER).zip(at) {
            layer.note(format!("{name} is in {at}"));
        }
        status
    }

    fn cancel(&self, memory: &mut ComposedMemory, lent: Lent<'_, '_, M>) {
        self.match_slots(memory, lent.context);
        self.halt(&mut memory.machine, &mut memory.activities, lent);
    }
}

impl<M> Brain for ComposedBrain<M>
where
    M: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    type Memory = ComposedMemory<M>;

    fn think(&self, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        self.fit(memory, context);
        let ComposedMemory { words, machine: state, activities, since, unsettled, notebook, .. } = memory;
        if let Some(Upkeep(upkeep)) = context.resource() {
            upkeep(context, &mut notebook.body);
        }
        // Words such as `was_hit` hold for one tick, and a body needs its upkeep on each.
        if !notebook.body.is_unused() || context.has_layers() || context.events().next().is_some() {
            context.rest = Duration::ZERO;
        }
        let emitted = context.events_emitted();
        let lent = Lent { context, words, notebook };
        match &self.0.machine {
            Some(machine) => self.step_machine(machine, (state, unsettled), activities, lent),
            None => self.step_thinker(&mut activities[0], since, lent),
        }
        if !context.rest.is_zero() && context.events_emitted() == emitted {
            let timed =
                self.0.machine.as_ref().map(|machine| time_to_next_transition(machine, state, &context.clock()));
            context.sleep(Wake::new().contacts(true).after(context.rest.min(timed.unwrap_or(Duration::MAX))));
        }
        if let Some(notes) = &notebook.blackboard {
            blackboard::show(notes, context);
        }
        match &mut notebook.trace {
            Some(trace) if context.has_layers() => trace.show(context),
            trace => *trace = None,
        }
    }

    fn stop(&self, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        self.fit(memory, context);
        let ComposedMemory { words, machine: state, activities, notebook, .. } = &mut std::mem::take(memory);
        self.halt(state, activities, Lent { context, words, notebook });
    }

    fn hand_over(&self, successor: &Self, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        self.fit(memory, context);
        let (ComposedMemory { words, machine: state, activities, notebook, .. }, clock) = (memory, context.clock());
        let mut lent = MachineContext { run: Run::new(Lent { context, words, notebook }, Duration::ZERO), activities };
        match (&self.0.machine, &successor.0.machine) {
            (Some(machine), Some(next)) => machine.hand_over(next, state, &clock, &mut lent),
            (Some(machine), None) => machine.stop(state, &clock, &mut lent),
            (None, _) => {}
        }
        for (slot, activity) in self.0.slots.iter().zip(lent.activities).rev() {
            let goes_on = successor.0.slots.iter().any(|next| next.state == slot.state && next.can_continue(activity));
            if is_running(&activity.thinker) && !goes_on {
                lent.run.stop(slot, activity);
            }
        }
    }

    fn force_state(&self, memory: &mut ComposedMemory<M>, state: &str) -> Result<(), Error> {
        let cause = "only a state machine can be put into a state: a tree or a utility brain chooses anew on each tick";
        self.0.machine.as_ref().ok_or_else(|| Error::invalid("state", cause))?.go_to(&mut memory.machine, state)
    }

    fn fetch(&self, memory: &ComposedMemory<M>, depth: usize) {
        memory.fetch(depth);
    }

    fn chart(&self) -> Option<Chart> {
        if let Some(machine) = &self.0.machine {
            return Some(machine.chart());
        }
        let thinker = &self.0.slots[0].thinker;
        let mut names = self.root().map_or_else(|| thinker.names().collect(), Plan::names);
        names.extend((self.0.is_tree || !thinker.has_fallback()).then_some(IDLE));
        let mut seen = std::collections::BTreeSet::new();
        let states = names.into_iter().filter(|name| seen.insert(*name)).map(hulldown_core::State::new);
        StateMachine::<(), ()>::new(states, []).ok().map(|machine| machine.chart())
    }
}

impl<M> Clone for ComposedBrain<M> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<M> fmt::Debug for ComposedBrain<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ComposedBrain").finish_non_exhaustive()
    }
}
