use hulldown_core::{Chart, Error, MachineState, State, StateMachine, Transition, Turn};

use super::context::BrainContext;
use super::definition::Brain;
use super::wake::Wake;

/// The name of the built-in brain. It stands still: in `attack` while its target is in fire range, else in `search` while
/// it has a target, else in `idle`.
pub const SENTRY: &str = "sentry";

const IN_RANGE: &str = "the target is in fire range";
const OUT_OF_REACH: &str = "the target is hidden or too far";
const NO_TARGET: &str = "there is no target";

type Guard = fn(&BrainContext<'_>) -> bool;
type Action = fn(&mut BrainContext<'_>, &mut Turn<'_>);

pub(super) struct Sentry(StateMachine<Guard, Action>);

impl Sentry {
    pub(super) fn new() -> Result<Self, Error> {
        let from_any = [
            Transition::<Guard>::to("attack").when(IN_RANGE, |it| it.in_fire_range()),
            Transition::<Guard>::to("search").when(OUT_OF_REACH, |it| it.target().is_some()),
            Transition::<Guard>::to("idle").when(NO_TARGET, |it| it.target().is_none()),
        ];
        StateMachine::new(["idle", "attack", "search"].map(State::new), from_any).map(Self)
    }
}

impl Brain for Sentry {
    type Memory = MachineState;

    fn think(&self, state: &mut MachineState, context: &mut BrainContext<'_>) {
        let change = self.0.step(state, &context.clock(), context);
        context.follow_machine(&self.0, state, change);
        // A state that was forced on it lasts for one tick.
        if change.is_none_or(|change| [IN_RANGE, OUT_OF_REACH, NO_TARGET].contains(&&**change.why)) {
            context.sleep(Wake::new());
        }
    }

    fn is_independent(&self) -> bool {
        true
    }

    fn force_state(&self, memory: &mut MachineState, state: &str) -> Result<(), Error> {
        self.0.go_to(memory, state)
    }

    fn chart(&self) -> Option<Chart> {
        Some(self.0.chart())
    }
}
