//! What a game implements.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What one agent knows, as numbers. It is only lent for a call, so it may borrow from the game.
pub trait Inputs {
    /// What can be asked, usually an enum.
    type Input;
    /// What a choice can be aimed at: an id, or `()` if none is.
    type Target: Copy + PartialEq;

    /// The reading of `input`, in any unit; a yes or no is 1 or 0. NaN scores 0, whatever the curve.
    ///
    /// `target` is given within a choice that is scored [for each target](crate::Choice::for_each_target).
    fn read(&self, input: &Self::Input, target: Option<Self::Target>) -> f32;

    /// The targets on offer, in an order that is the same from run to run. Default: none.
    fn targets(&self) -> impl Iterator<Item = Self::Target> {
        std::iter::empty()
    }
}

/// What one agent can do.
///
/// An action is started once, and then run on every tick, that one included. It ends exactly once: either `run`
/// answers success or failure, or it is cancelled.
pub trait Actions: Inputs {
    /// What can be done, usually an enum.
    type Action;

    /// Prepares an action. Default: nothing.
    fn start(&mut self, action: &Self::Action, step: &Step<Self::Target>) {
        let _ = (action, step);
    }

    /// Does one tick's work.
    fn run(&mut self, action: &Self::Action, step: &Step<Self::Target>) -> Status;

    /// Cleans up after an action that was abandoned. It cannot refuse or delay, and whatever replaces it starts
    /// afterwards, on the same tick. In a reactive sequence or fallback the replacement has run already: see
    /// [`take_over`](Self::take_over). Default: nothing.
    fn cancel(&mut self, action: &Self::Action, step: &Step<Self::Target>) {
        let _ = (action, step);
    }

    /// Called for an action that has just started in an earlier part of a reactive sequence or fallback, once the part
    /// that was running has been cancelled. Set again here whatever that cleanup may have undone. Default: nothing.
    fn take_over(&mut self, action: &Self::Action, step: &Step<Self::Target>) {
        let _ = (action, step);
    }

    /// What a tree's [condition](crate::Plan::condition) or [score](crate::Plan::best) comes to. A condition holds
    /// above 0. It may be asked more than once on a tick. Default: 0.
    fn evaluate(&self, reading: &Self::Action, target: Option<Self::Target>) -> f32 {
        let _ = (reading, target);
        0.0
    }
}

/// How an action, or a whole plan, stands after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It wants another tick.
    Running,
    /// It has done what it set out to do.
    Success,
    /// It cannot.
    Failure,
}

/// The circumstances of one call to an action.
#[derive(Clone, Copy, Debug)]
pub struct Step<T> {
    pub(crate) target: Option<T>,
    pub(crate) since: Duration,
    pub(crate) time: Time,
    /// The action's number among the parts of its plan.
    pub(crate) part: usize,
    pub(crate) is_trial: bool,
}

impl<T: Copy> Step<T> {
    /// The target that the choice was picked for.
    pub fn target(&self) -> Option<T> {
        self.target
    }

    /// The time since this action started: zero on its first tick.
    pub fn elapsed(&self) -> Duration {
        self.time.now.saturating_sub(self.since)
    }

    /// Whether this action has run for `length`. Unlike a comparison with [`elapsed`](Self::elapsed), it allows for
    /// ticks that are no whole number of nanoseconds.
    pub fn has_run_for(&self, length: Duration) -> bool {
        self.time.has_passed(self.since, length)
    }

    /// Whether a [reactive fallback](crate::Plan::reactive_fallback) is trying this action while a later part runs.
    /// If the action fails now, that part goes on, so the action should leave it undisturbed.
    pub fn is_trial(&self) -> bool {
        self.is_trial
    }

    /// The time since the thinker's last tick, or zero on its first.
    pub fn dt(&self) -> Duration {
        self.time.dt
    }
}

/// The moment of a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Time {
    pub(crate) now: Duration,
    pub(crate) dt: Duration,
}

impl Time {
    /// A time within a hundredth of a tick of its end has passed, since ninety ticks of 1/30 s fall just short of 3 s.
    pub(crate) fn has_passed(self, since: Duration, length: Duration) -> bool {
        self.now.saturating_sub(since).saturating_add(self.dt / 100) >= length
    }

    /// The time until that has passed; [`Duration::MAX`] if it has already.
    pub(crate) fn until(self, since: Duration, length: Duration) -> Duration {
        if self.has_passed(since, length) { Duration::MAX } else { length - self.now.saturating_sub(since) }
    }
}
