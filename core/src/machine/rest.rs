//! How long a machine is sure to stay as it is.

use std::time::Duration;

use super::definition::StateMachine;
use super::state::MachineState;
use crate::clock::Clock;

/// The time until the next transition that waits for a time may be taken. [`Duration::MAX`] if none waits.
pub fn time_to_next_transition<G, A>(machine: &StateMachine<G, A>, state: &MachineState, clock: &Clock) -> Duration {
    let from_any = state.active.last().map(|&(_, since)| (&machine.from_any, since));
    let own = state.active.iter().map(|&(node, since)| (&machine.nodes[usize::from(node)].edges, since));
    let waits = own.chain(from_any).flat_map(|(edges, since)| edges.iter().map(move |edge| (edge.after, since)));
    waits
        .filter(|(after, since)| !since.has_run_for(*after, clock))
        .map(|(after, since)| after.saturating_sub(since.elapsed(clock)))
        .min()
        .unwrap_or(Duration::MAX)
}
