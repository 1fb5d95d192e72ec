use std::sync::Arc;
use std::time::Duration;

use smallvec::SmallVec;

use super::definition::{Names, index_of};
use crate::clock::{Clock, Timer};

/// Where one agent is in a [`StateMachine`](crate::StateMachine).
///
/// It knows its states by name, so it goes on in a machine that has gained, lost or reordered some. If its innermost
/// state is gone, it goes on in the nearest one around it that is left, or else starts afresh. That step makes no other
/// transition, and reports the change.
#[derive(Clone, Debug, Default)]
pub struct MachineState {
    /// The active states from the outermost in, each with the time since it was entered.
    pub(crate) active: SmallVec<[(u16, Timer); 2]>,
    pub(crate) requested: Option<u16>,
    /// The request came from outside the machine. This only words the change, and is not saved.
    pub(crate) is_forced: bool,
    /// What those numbers stand for: the names of the machine that it last ran in, or those that were stored.
    pub(crate) names: Option<Names>,
    /// The innermost or the requested state is gone, which the next step reports.
    pub(crate) interrupted: bool,
}

impl MachineState {
    /// Not yet started.
    pub fn new() -> Self {
        Self::default()
    }

    /// How long the innermost state has been active.
    pub fn time_in_state(&self, clock: &Clock) -> Option<Duration> {
        self.active.last().map(|(_, since)| since.elapsed(clock))
    }

    /// Says what states the machine had, each before those inside it, when Hulldown 0.1.0 stored this by number.
    ///
    /// Call it before the step if the machine has changed since. It does nothing to a state that knows its names.
    pub fn assume_names(&mut self, states: &[&str]) {
        if self.names.is_none() {
            self.names = Some(states.iter().map(|&name| name.into()).collect());
        }
    }

    pub(super) fn is_active(&self, state: u16) -> bool {
        self.active.iter().any(|(active, _)| *active == state)
    }

    /// Whether the machine with these names can step it as it is.
    #[inline]
    pub(super) fn runs_in(&self, names: &Names) -> bool {
        self.has_names(names) && !self.interrupted
    }

    /// The number among `names` of what this state knows as `state`.
    pub(super) fn number_in(&self, names: &Names, state: u16) -> Option<u16> {
        match self.names.as_ref().filter(|_| !self.has_names(names)) {
            Some(own) => index_of(names, own.get(usize::from(state))?).ok(),
            None => (usize::from(state) < names.len()).then_some(state),
        }
    }

    /// Numbers the states as `names` does, and drops those that are not among them.
    pub(super) fn renumber(&mut self, names: &Names) {
        let mut needed = self.active.last().map(|&(state, _)| state).into_iter().chain(self.requested);
        self.interrupted |= needed.any(|state| self.number_in(names, state).is_none());
        let kept = self.active.iter().filter_map(|&(state, since)| Some((self.number_in(names, state)?, since)));
        self.active = kept.collect();
        self.requested = self.requested.and_then(|state| self.number_in(names, state));
        self.names = Some(names.clone());
    }

    #[inline]
    fn has_names(&self, names: &Names) -> bool {
        self.names.as_ref().is_some_and(|own| Arc::ptr_eq(own, names))
    }
}
