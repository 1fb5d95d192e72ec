//! Ticks and times.

use std::time::Duration;

/// A time this close to a tick is on it, so that 0.333333 s is tick 20 at 60 Hz.
const SLACK_SECONDS: f64 = 1e-6;

/// A scene's tick rate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub(crate) rate: f64,
}

impl Timing {
    /// The time of a tick, to the nearest nanosecond. Errors do not add up, since each is worked out afresh.
    pub(crate) fn time(self, tick: u64) -> Duration {
        if self.rate.fract() != 0.0 {
            return Duration::try_from_secs_f64(self.seconds(tick)).unwrap_or(Duration::MAX);
        }
        let rate = self.rate as u64;
        Duration::new(tick / rate, (((tick % rate) * 1_000_000_000 + rate / 2) / rate) as u32)
    }

    pub(crate) fn seconds(self, tick: u64) -> f64 {
        tick as f64 / self.rate
    }

    pub(crate) fn first_tick_from(self, time: Duration) -> u64 {
        ((time.as_secs_f64() - SLACK_SECONDS) * self.rate).ceil() as u64
    }

    pub(crate) fn last_tick_until(self, time: Duration) -> u64 {
        ((time.as_secs_f64() + SLACK_SECONDS) * self.rate).floor() as u64
    }
}
