use std::time::Duration;

/// Counts ticks and whole nanoseconds, so that time never drifts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub(crate) ticks: u64,
    pub(crate) now: u64,
    pub(crate) dt: u64,
}

impl Clock {
    /// A clock before its first tick.
    pub fn new() -> Self {
        Self::default()
    }

    /// Begins the next tick, `dt` after the last. The first is tick 0 at time 0, whatever its `dt`.
    pub fn advance(&mut self, dt: Duration) {
        self.dt = if self.has_started() { nanos(dt) } else { 0 };
        self.now = self.now.saturating_add(self.dt);
        self.ticks = self.ticks.saturating_add(1);
    }

    /// Whether tick 0 has begun.
    #[inline]
    pub fn has_started(&self) -> bool {
        self.ticks > 0
    }

    /// The number of the current tick; 0 also before the first.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.ticks.saturating_sub(1)
    }

    /// The time of the current tick.
    #[inline]
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.now)
    }

    /// The time since the tick before; zero on tick 0.
    #[inline]
    pub fn dt(&self) -> Duration {
        Duration::from_nanos(self.dt)
    }

    /// Starts a timer on this tick.
    #[inline]
    pub fn timer(&self, length: Duration) -> Timer {
        Timer { start: self.now, length: nanos(length) }
    }

    /// True on one tick in every `seconds`. Agents take turns, so that their work is spread over the ticks.
    pub fn is_due(&self, agent: crate::AgentId, seconds: f32) -> bool {
        let period = ((f64::from(seconds) * 1e9) as u64).max(1);
        self.since_turn(agent, period) < self.dt
    }

    /// The nanoseconds since the agent's last turn, if it has one in every `period`.
    fn since_turn(&self, agent: crate::AgentId, period: u64) -> u64 {
        let phase = (agent.serial().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 20) % period;
        self.now.wrapping_add(phase) % period
    }
}

/// A span of time that began on some tick. See [`Clock::timer`].
///
/// It ends on the first tick at or after its end. Since 1/30 s is no whole number of nanoseconds, a hundredth of a tick
/// short of the end counts too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    pub(crate) start: u64,
    pub(crate) length: u64,
}

impl Timer {
    /// Whether it has run for its length.
    #[inline]
    pub fn has_ended(&self, clock: &Clock) -> bool {
        self.progress(clock) >= self.length
    }

    /// Whether it has run for `time`, whatever its length.
    #[inline]
    pub fn has_run_for(&self, time: Duration, clock: &Clock) -> bool {
        self.progress(clock) >= nanos(time)
    }

    /// The time since it started.
    #[inline]
    pub fn elapsed(&self, clock: &Clock) -> Duration {
        Duration::from_nanos(clock.now.saturating_sub(self.start))
    }

    /// The time until it ends.
    #[inline]
    pub fn remaining(&self, clock: &Clock) -> Duration {
        self.length().saturating_sub(self.elapsed(clock))
    }

    /// The length that it was started with.
    #[inline]
    pub fn length(&self) -> Duration {
        Duration::from_nanos(self.length)
    }

    #[inline]
    fn progress(&self, clock: &Clock) -> u64 {
        clock.now.saturating_sub(self.start).saturating_add(clock.dt / 100)
    }
}

/// The time since an agent's last turn and until its next, as for [`Clock::is_due`].
pub fn time_between_turns(clock: &Clock, agent: crate::AgentId, period: Duration) -> (Duration, Duration) {
    let period = nanos(period).max(1);
    let since = clock.since_turn(agent, period);
    (Duration::from_nanos(since), Duration::from_nanos(period - since))
}

/// The same tick, as if the one before it had been that on which the timer started.
pub fn clock_since(clock: &Clock, timer: &Timer) -> Clock {
    Clock { dt: clock.now.saturating_sub(timer.start), ..*clock }
}

/// Its count of ticks, and its time and `dt` in nanoseconds.
#[inline]
pub fn clock_numbers(clock: &Clock) -> [u64; 3] {
    [clock.ticks, clock.now, clock.dt]
}

/// The clock that has those [numbers](clock_numbers).
#[inline]
pub fn clock_from_numbers([ticks, now, dt]: [u64; 3]) -> Clock {
    Clock { ticks, now, dt }
}

/// When it started, in nanoseconds.
#[inline]
pub fn timer_start(timer: &Timer) -> u64 {
    timer.start
}

#[inline]
fn nanos(time: Duration) -> u64 {
    u64::try_from(time.as_nanos()).unwrap_or(u64::MAX)
}
