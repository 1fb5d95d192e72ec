//! The rule that keeps a steady machine from dithering between states.

use std::time::Duration;

use hulldown_core::{Clock, Timer};

/// How long each change of state takes to wear off. They wear off one after another.
const WEAR_OFF: Duration = Duration::from_millis(500);
/// It makes no transition while so many have yet to wear off.
const MOST_CHANGES: u32 = 3;

/// How long a machine has to keep its state. `unsettled` ends when all its changes have worn off.
pub(super) fn wait(unsettled: Option<Timer>, clock: &Clock) -> Duration {
    unsettled.map_or(Duration::ZERO, |timer| timer.remaining(clock).saturating_sub(WEAR_OFF * (MOST_CHANGES - 1)))
}

pub(super) fn note_change(unsettled: &mut Option<Timer>, clock: &Clock) {
    let left = unsettled.map_or(Duration::ZERO, |timer| timer.remaining(clock));
    // Changes that were asked for are made regardless, and must not pile up.
    *unsettled = Some(clock.timer((left + WEAR_OFF).min(WEAR_OFF * MOST_CHANGES)));
}
