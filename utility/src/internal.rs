//! What Hulldown's other crates need of this one. It is not for games, and may change with any release.

use std::time::Duration;

use crate::actor::{Step, Time};
use crate::state::ThinkerState;
use crate::thinker::Thinker;

/// Whether a choice is under way, in whatever thinker.
pub fn is_running<T>(state: &ThinkerState<T>) -> bool {
    state.running.is_some()
}

/// How far each part of the running plan has come.
pub fn phases<T>(state: &ThinkerState<T>) -> &[impl Sized] {
    &state.phases
}

/// Forgets the running choice without cancelling it, since its actions are no longer at hand.
pub fn abandon<T>(state: &mut ThinkerState<T>) {
    state.running = None;
}

/// Names the running choice of a state that was stored without names. Whose its cooldowns were cannot be told.
pub fn name_running<T>(state: &mut ThinkerState<T>, name: &str) {
    if let Some(running) = state.running.as_mut().filter(|_| state.names.is_none()) {
        running.pick.choice = 0;
        state.cooldowns.clear();
        state.assume_names(&[name]);
    }
}

/// The number of the action among the parts of its plan.
pub fn part_of<T>(step: &Step<T>) -> usize {
    step.part
}

/// The time until a tick may change a state that has just had one, while every input keeps its reading and every action goes on
/// running. [`Duration::MAX`] if none ever will.
pub fn rest<I, A, T>(thinker: &Thinker<I, A>, state: &ThinkerState<T>, now: Duration, dt: Duration) -> Duration {
    thinker.rest(state, Time { now, dt })
}

/// Says when the last tick was, for a caller that leaves out those on which nothing would change.
pub fn set_last_tick<T>(state: &mut ThinkerState<T>, time: Option<Duration>) {
    state.last_tick = time;
}
