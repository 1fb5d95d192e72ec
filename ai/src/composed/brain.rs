use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::resume_in;
use hulldown_core::{Chart, Error, MachineState, StateMachine};
use hulldown_utility::Thinker;
use hulldown_utility::internal::{is_running, name_running};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::activity::Slot;
use super::machine::{self, Machine, MachineContext, Slots, State, Transition};
use super::memory::ComposedMemory;
use super::parts::{Action, Input};
use super::run::Run;
use crate::brain::{Brain, BrainContext};

/// The state of a utility brain that has nothing to run.
const IDLE: &str = "idle";
/// Why an agent leaves a state that its brain no longer has.
const GONE: &str = "the brain has changed, and no longer has that state";

/// A state machine or a utility brain made of words, for [`Ai::add_brain`](crate::Ai::add_brain). Clones share it.
///
/// While the `Ai` is explaining, its scores go to the layer `brain`.
pub struct ComposedBrain<M = ()>(Arc<Definition<M>>);

struct Definition<M> {
    /// Without one it is a utility brain, which has one slot.
    machine: Option<Machine<M>>,
    slots: Slots<M>,
    identity: Arc<()>,
}

impl<M: 'static> ComposedBrain<M> {
    /// A machine that starts in the first of `states`, with the transitions that apply in any state.
    ///
    /// It fails as [`StateMachine::new`] does, or if a plan has an empty group.
    pub fn machine(
        states: impl IntoIterator<Item = State<M>>,
        from_any: impl IntoIterator<Item = Transition<M>>,
    ) -> Result<Self, Error> {
        machine::assemble(states, from_any).map(|(machine, slots)| Self::new(Some(machine), slots))
    }

    /// A utility brain. The agent's state is the name of the running choice, or `idle` while there is none.
    ///
    /// A choice that is scored for each target is scored for each of the agent's contacts.
    pub fn utility(thinker: impl Into<Arc<Thinker<Input<M>, Action<M>>>>) -> Self {
        Self::new(None, vec![Slot::new("", thinker.into())])
    }

    fn new(machine: Option<Machine<M>>, slots: Slots<M>) -> Self {
        Self(Arc::new(Definition { machine, slots, identity: Arc::default() }))
    }

    /// Fits a memory that is new, was loaded, or comes from another brain.
    #[inline]
    fn fit(&self, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        if memory.fitted_to.as_ref().is_some_and(|brain| Arc::ptr_eq(brain, &self.0.identity)) {
            return;
        }
        if let Some(shown) = context.state() {
            self.name_version_1(memory, shown);
        }
        if self.0.machine.is_none() {
            memory.machine = MachineState::new();
        }
        memory.match_activities(&self.0.slots, context);
        memory.fitted_to = Some(self.0.identity.clone());
    }

    /// Version 1 stored numbers, but also the name of the state that was `shown`. That tells whether they still hold.
    fn name_version_1(&self, memory: &mut ComposedMemory<M>, shown: &str) {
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

    fn step_machine(machine: &Machine<M>, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        let (ComposedMemory { words, machine: state, activities, .. }, clock) = (memory, context.clock());
        let time_in_state = state.time_in_state(&clock);
        let run = Run::new(context, words, time_in_state.unwrap_or_default());
        let change = machine.step(state, &clock, &mut MachineContext { run, activities });
        context.follow_machine(machine, state, change);
        // It has only now started, so any other state that is shown is that of the brain before it.
        if let Some(first) = time_in_state.is_none().then(|| machine.current(state)).flatten() {
            context.set_state(first, GONE);
        }
    }

    fn step_utility(slot: &Slot<M>, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        let (ComposedMemory { words, activities, since, .. }, clock) = (memory, context.clock());
        let time_in_state = since.map(|since| since.elapsed(&clock)).unwrap_or_default();
        let decision = Run::new(context, words, time_in_state).think(slot, &mut activities[0]);
        let name = decision.choice.unwrap_or(IDLE);
        if context.state() != Some(name) {
            *since = Some(clock.timer(Duration::ZERO));
            let why = match decision.score {
                _ if context.state().is_some_and(|old| old != IDLE && slot.plan_hash(old).is_none()) => GONE.into(),
                Some(score) => format!("picked with a score of {score:.2}"),
                None => "no choice can be picked".into(),
            };
            context.set_state(name, &why);
        }
    }
}

impl<M> Brain for ComposedBrain<M>
where
    M: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    type Memory = ComposedMemory<M>;

    fn think(&self, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        self.fit(memory, context);
        match &self.0.machine {
            Some(machine) => Self::step_machine(machine, memory, context),
            None => Self::step_utility(&self.0.slots[0], memory, context),
        }
    }

    fn stop(&self, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        self.fit(memory, context);
        let (ComposedMemory { mut words, machine: mut state, mut activities, .. }, clock) =
            (std::mem::take(memory), context.clock());
        let mut run = Run::new(context, &mut words, Duration::ZERO);
        match &self.0.machine {
            Some(machine) => machine.stop(&mut state, &clock, &mut MachineContext { run, activities: &mut activities }),
            None => run.stop(&self.0.slots[0], &mut activities[0]),
        }
    }

    fn hand_over(&self, successor: &Self, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        self.fit(memory, context);
        let (ComposedMemory { words, machine: state, activities, .. }, clock) = (memory, context.clock());
        let mut lent = MachineContext { run: Run::new(context, words, Duration::ZERO), activities };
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

    fn chart(&self) -> Option<Chart> {
        if let Some(machine) = &self.0.machine {
            return Some(machine.chart());
        }
        let thinker = &self.0.slots[0].thinker;
        let can_idle = !thinker.has_fallback() && thinker.names().all(|name| name != IDLE);
        let states = thinker.names().chain(can_idle.then_some(IDLE)).map(hulldown_core::State::new);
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
