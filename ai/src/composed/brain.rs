use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::{Chart, Error, MachineState, StateMachine, Timer};
use hulldown_utility::{Thinker, ThinkerState};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::machine::{self, Machine, Pass};
use super::run::{Activity, Run};
use super::{Action, Input, State, Transition};
use crate::{Brain, BrainContext};

/// The state of a utility brain that has nothing to run.
const IDLE: &str = "idle";

/// A state machine or a utility brain made of words, for [`Ai::add_brain`](crate::Ai::add_brain). Clones share it.
///
/// While the `Ai` is explaining, its scores go to the layer `brain`.
pub struct ComposedBrain<M = ()>(Arc<Kind<M>>);

enum Kind<M> {
    /// With the number of its activities.
    Machine(Machine<M>, usize),
    Utility(Arc<Thinker<Input<M>, Action<M>>>),
}

/// What a [`ComposedBrain`] keeps for each agent. It is reset when the agent stops living.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "M: Default + Deserialize<'de>"))]
pub struct ComposedMemory<M = ()> {
    /// What its words remember.
    pub words: M,
    machine: MachineState,
    activities: Vec<Activity>,
    /// When a utility brain's running choice began.
    since: Option<Timer>,
}

impl<M: 'static> ComposedBrain<M> {
    /// A machine that starts in the first of `states`, with the transitions that apply in any state.
    ///
    /// It fails as [`StateMachine::new`] does, or if a plan has an empty group.
    pub fn machine(
        states: impl IntoIterator<Item = State<M>>,
        from_any: impl IntoIterator<Item = Transition<M>>,
    ) -> Result<Self, Error> {
        machine::assemble(states, from_any).map(|(machine, slots)| Self(Arc::new(Kind::Machine(machine, slots))))
    }

    /// A utility brain. The agent's state is the name of the running choice, or `idle` while there is none.
    ///
    /// A choice that is scored for each target is scored for each of the agent's contacts.
    pub fn utility(thinker: impl Into<Arc<Thinker<Input<M>, Action<M>>>>) -> Self {
        Self(Arc::new(Kind::Utility(thinker.into())))
    }

    /// Gives a new memory its activities, each with luck of its own from the agent's stream.
    fn prepare(&self, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        let needed = if let Kind::Machine(_, slots) = *self.0 { slots } else { 1 };
        let seeded = || Activity { thinker: ThinkerState::with_seed(context.random().bits()), outcome: None };
        memory.activities.resize_with(needed, seeded);
    }
}

impl<M> Brain for ComposedBrain<M>
where
    M: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    type Memory = ComposedMemory<M>;

    fn think(&self, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        self.prepare(memory, context);
        let (ComposedMemory { words, machine: state, activities, since }, clock) = (memory, context.clock());
        match &*self.0 {
            Kind::Machine(machine, _) => {
                let run = Run::new(context, words, state.time_in_state(&clock).unwrap_or_default());
                let change = machine.step(state, &clock, &mut Pass { run, activities });
                context.follow_machine(machine, state, change);
            }
            Kind::Utility(thinker) => {
                let time_in_state = since.map(|since| since.elapsed(&clock)).unwrap_or_default();
                let decision = Run::new(context, words, time_in_state).think(thinker, &mut activities[0]);
                let name = decision.choice.unwrap_or(IDLE);
                if context.state() != Some(name) {
                    *since = Some(clock.timer(Duration::ZERO));
                    let why = decision.score.map(|score| format!("picked with a score of {score:.2}"));
                    context.set_state(name, why.as_deref().unwrap_or("no choice can be picked"));
                }
            }
        }
    }

    fn stop(&self, memory: &mut ComposedMemory<M>, context: &mut BrainContext<'_>) {
        self.prepare(memory, context);
        let (ComposedMemory { mut words, machine: mut state, mut activities, .. }, clock) =
            (std::mem::take(memory), context.clock());
        let mut run = Run::new(context, &mut words, Duration::ZERO);
        match &*self.0 {
            Kind::Machine(machine, _) => {
                machine.stop(&mut state, &clock, &mut Pass { run, activities: &mut activities })
            }
            Kind::Utility(thinker) => run.stop(thinker, &mut activities[0]),
        }
    }

    fn chart(&self) -> Option<Chart> {
        match &*self.0 {
            Kind::Machine(machine, _) => Some(machine.chart()),
            Kind::Utility(thinker) => {
                let can_idle = !thinker.has_fallback() && thinker.names().all(|name| name != IDLE);
                let states = thinker.names().chain(can_idle.then_some(IDLE)).map(crate::State::new);
                StateMachine::<(), ()>::new(states, []).ok().map(|machine| machine.chart())
            }
        }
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
