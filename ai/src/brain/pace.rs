//! The turns of an agent with a `think_interval`.

use std::time::Duration;

use hulldown_core::internal::{clock_since, time_between_turns};
use hulldown_core::{AgentId, Clock, Timer};

/// How often an agent thinks, and when it last did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub interval: Duration,
    /// `None` if it is to think on the next tick, whether or not that is its turn.
    pub since_thought: Option<Timer>,
}

impl Pace {
    /// The clock as its brain sees it, on which the last tick is the one on which it thought.
    pub(super) fn clock(&self, clock: &Clock) -> Clock {
        self.since_thought.map_or(*clock, |since| clock_since(clock, &since))
    }

    /// The time until its next turn, or `None` if one has come since it last thought.
    pub(super) fn wait(&self, agent: AgentId, clock: &Clock) -> Option<Duration> {
        let (since_turn, until_turn) = time_between_turns(clock, agent, self.interval);
        (since_turn >= self.since_thought?.elapsed(clock)).then_some(until_turn)
    }
}
