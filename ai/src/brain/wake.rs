//! What a sleeping brain waits for, and when each is due.

use std::time::Duration;

use hulldown_core::internal::grow;
use hulldown_core::{AgentId, Clock};

/// What ends a brain's [sleep](crate::BrainContext::sleep), besides these, which always do:
///
/// - Any of its agent's [`events`](crate::BrainContext::events).
/// - Its target is found, lost, hidden, sensed again or reported, or enters or leaves fire range.
/// - The game changes the agent's settings, values, state or memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wake {
    after: Option<Duration>,
    contacts: bool,
}

impl Wake {
    /// Nothing else.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also wakes it once so much time has passed. Default: never.
    #[must_use]
    pub fn after(self, time: impl Into<Option<Duration>>) -> Self {
        Self { after: time.into(), ..self }
    }

    /// Also wakes it when its agent begins or ceases to sense anybody. Default: false.
    #[must_use]
    pub fn contacts(self, contacts: bool) -> Self {
        Self { contacts, ..self }
    }
}

/// When a brain is due. The default is at once.
#[derive(Clone, Copy, Debug, Default)]
struct Alarm {
    nanoseconds: u64,
    contacts: bool,
    /// The low bits of the tick on which it was set.
    set_on: u32,
}

/// Every agent's alarm, by slot. It is not saved: a brain that is woken early does what it would have done asleep.
#[derive(Clone, Debug, Default)]
pub(crate) struct Alarms(Vec<Alarm>);

impl Alarms {
    #[inline]
    pub(crate) fn wake(&mut self, agent: AgentId) {
        if let Some(alarm) = self.0.get_mut(agent.slot()) {
            *alarm = Alarm::default();
        }
    }

    pub(crate) fn wake_all(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn note_new_contacts(&mut self, agent: AgentId) {
        if self.0.get(agent.slot()).is_some_and(|alarm| alarm.contacts) {
            self.wake(agent);
        }
    }

    /// For a brain that has just thought. One that stays awake must not keep an alarm that was due only by rounding.
    #[inline]
    pub(super) fn follow(&mut self, agent: AgentId, wake: Option<Wake>, clock: &Clock) {
        match wake {
            Some(wake) => self.set(agent, &wake, clock),
            None => self.wake(agent),
        }
    }

    #[inline]
    pub(super) fn set(&mut self, agent: AgentId, wake: &Wake, clock: &Clock) {
        let time = wake.after.map_or(Duration::MAX, |after| clock.time().saturating_add(after));
        if self.0.len() <= agent.slot() {
            grow(&mut self.0, agent.slot() + 1, Alarm::default);
        }
        self.0[agent.slot()] =
            Alarm { nanoseconds: nanoseconds(time), contacts: wake.contacts, set_on: clock.tick() as u32 };
    }

    /// Whether an alarm was set before this tick, and nothing has touched it since.
    #[inline]
    pub(crate) fn stands(&self, agent: AgentId, clock: &Clock) -> bool {
        self.0.get(agent.slot()).is_some_and(|alarm| alarm.nanoseconds != 0 && alarm.set_on != clock.tick() as u32)
    }

    /// Tells who is due on this tick. As with timers, a hundredth of a tick short of the time counts.
    pub(super) fn due(&self, clock: &Clock) -> impl Fn(AgentId) -> bool + Sync {
        let now = nanoseconds(clock.time().saturating_add(clock.dt() / 100));
        move |agent| self.0.get(agent.slot()).is_none_or(|alarm| alarm.nanoseconds <= now)
    }
}

fn nanoseconds(time: Duration) -> u64 {
    u64::try_from(time.as_nanos()).unwrap_or(u64::MAX)
}
