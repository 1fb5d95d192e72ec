//! How long a running plan is sure to stay as it is.

use std::time::Duration;

use super::{Plan, Work};
use crate::actor::Time;
use crate::phase::Phase;

impl<A> Plan<A> {
    /// The time until a tick may change this part, while its conditions keep their answers and its actions go on running.
    pub(crate) fn rest(&self, phases: &[Phase], at: usize, time: Time) -> Duration {
        let own = match (&self.work, phases[at].since()) {
            (_, Some(since)) if since == time.now => Duration::ZERO,
            (Work::Wait(length) | Work::Timeout(length), Some(since)) => time.until(since, *length),
            (Work::Repeat(_) | Work::Retry(_), Some(_)) if !phases[at + 1].is_running() => Duration::ZERO,
            // Within a reactive part it draws anew on each tick.
            (Work::Random(_) | Work::Shuffle, None) if matches!(phases[at], Phase::Ended(_)) => Duration::ZERO,
            _ => Duration::MAX,
        };
        self.placed(at).map(|(at, part)| part.rest(phases, at, time)).fold(own, Duration::min)
    }
}
