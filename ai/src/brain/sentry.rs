use hulldown_core::{Chart, Error, MachineState, State, StateMachine, Transition, Turn};

use super::context::BrainContext;
use super::definition::Brain;

/// The name of the built-in brain. It stands still: in `attack` while its target is in fire range, else in `search` while
/// it has a target, else in `idle`.
pub const SENTRY: &str = "sentry";

type Guard = fn(&BrainContext<'_>) -> bool;
type Action = fn(&mut BrainContext<'_>, &mut Turn<'_>);

pub(super) struct Sentry(StateMachine<Guard, Action>);

impl Sentry {
    pub(super) fn new() -> Result<Self, Error> {
        let from_any = [
            Transition::<Guard>::to("attack").when("the target is in fire range", |it| it.in_fire_range()),
            Transition::<Guard>::to("search").when("the target is hidden or too far", |it| it.target().is_some()),
            Transition::<Guard>::to("idle").when("there is no target", |it| it.target().is_none()),
        ];
        StateMachine::new(["idle", "attack", "search"].map(State::new), from_any).map(Self)
    }
}

impl Brain for Sentry {
    type Memory = MachineState;

    fn think(&self, state: &mut MachineState, context: &mut BrainContext<'_>) {
        let change = self.0.step(state, &context.clock(), context);
        context.follow_machine(&self.0, state, change);
    }

    fn force_state(&self, memory: &mut MachineState, state: &str) -> Result<(), Error> {
        self.0.go_to(memory, state)
    }

    fn chart(&self) -> Option<Chart> {
        Some(self.0.chart())
    }
}
