use std::time::Duration;

use hulldown_core::AwarenessState::{self, Detected, Lost, Suspicious, Unaware};
use hulldown_core::{AgentId, Clock, Contact, Member, Timer, Vec3, settings};

/// Lets a meter reach its thresholds as in exact arithmetic, where ten steps of 0.1 make 1.
const ROUNDING: f64 = 1e-6;

settings! {
    /// Meters that must fill before an agent knows what it senses. Without them, sensing is knowing.
    pub struct Awareness in "awareness" {
        /// How long somebody must be in full view to be detected. Default: 1 s.
        ///
        /// Longer lets a thief cross more open ground.
        detect_time: Duration = Duration::from_secs(1) => Key::seconds().slider_end(10.0),
        /// How long a full meter takes to drain. Default: 4 s.
        decay_time: Duration = Duration::from_secs(4) => Key::seconds(),
        /// How long it stays `suspicious` or `lost` without further sign. Default: 5 s.
        forget_after: Duration = Duration::from_secs(5) => Key::seconds(),
        /// The level, from 0 to 1, at which it grows suspicious, and to which a noise raises a meter. Default: 0.3.
        suspicious_at: f32 = 0.3 => Key::share(),
        /// Whether everyone who passes its filter is always detected. Default: false.
        always_aware: bool = false => Key::plain(),
    }
}

/// How well an agent knows one other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meter {
    pub(crate) agent: AgentId,
    pub(crate) state: AwarenessState,
    pub(crate) level: f64,
    pub(crate) place: Option<Vec3>,
    pub(crate) since_noticed: Timer,
    pub(crate) since_lost: Timer,
}

/// A noise heard or a hit taken, waiting for the next tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Noticed {
    pub by: AgentId,
    pub of: AgentId,
    pub position: Option<Vec3>,
    pub is_hit: bool,
    /// Keeps the order of arrival through a sort that does not allocate.
    pub arrival: usize,
}

/// All that one tick tells an agent of one other.
pub(crate) struct Signs<'a> {
    pub other: &'a Member,
    pub contact: Option<Contact>,
    pub noticed: &'a [Noticed],
}

impl Meter {
    /// The other agent.
    pub fn agent(&self) -> AgentId {
        self.agent
    }

    /// How well it is known.
    pub fn state(&self) -> AwarenessState {
        self.state
    }

    /// How full the meter is, from 0 to 1.
    pub fn level(&self) -> f32 {
        self.level as f32
    }

    /// Where it was last glimpsed or heard, or hit from.
    pub fn place(&self) -> Option<Vec3> {
        self.place
    }

    /// The meter for `other`, among meters in agent order.
    pub(crate) fn find(meters: &[Self], other: AgentId) -> Option<&Self> {
        meters.binary_search_by_key(&other, Self::agent).ok().map(|place| &meters[place])
    }

    pub(crate) fn at_rest(agent: AgentId, clock: &Clock) -> Self {
        let now = clock.timer(Duration::ZERO);
        Self { agent, state: Unaware, level: 0.0, place: None, since_noticed: now, since_lost: now }
    }

    pub(crate) fn advance(&mut self, signs: &Signs<'_>, settings: &Awareness, dt: Duration, clock: &Clock) {
        let now = clock.timer(Duration::ZERO);
        let told =
            signs.noticed.last().and_then(|noticed| noticed.position.or(Some(signs.other.placement()?.position)));
        if let Some(place) = signs.contact.map(|contact| contact.position).or(told) {
            (self.place, self.since_noticed) = (Some(place), now);
        }

        let was_hit = signs.noticed.iter().any(|noticed| noticed.is_hit);
        if settings.always_aware || (signs.contact.is_some() && (was_hit || self.state >= Lost)) {
            (self.state, self.level) = (Detected, 1.0);
        } else if was_hit || self.state == Detected {
            (self.state, self.level, self.since_lost) = (Lost, 1.0, now);
        } else if self.state != Lost {
            self.fill_or_drain(signs, settings, dt);
        }

        let has_faded = match self.state {
            Lost => self.since_lost.has_run_for(settings.forget_after, clock),
            Suspicious => self.level <= ROUNDING && self.since_noticed.has_run_for(settings.forget_after, clock),
            _ => false,
        };
        if has_faded && signs.contact.is_none() {
            (self.state, self.level) = (Unaware, 0.0);
        }
    }

    fn fill_or_drain(&mut self, signs: &Signs<'_>, settings: &Awareness, dt: Duration) {
        let share_of = |time: Duration| if time.is_zero() { f64::MAX } else { dt.as_secs_f64() / time.as_secs_f64() };
        let suspicious_at = f64::from(settings.suspicious_at);
        let was_heard = !signs.noticed.is_empty();
        if was_heard {
            self.level = self.level.max(suspicious_at);
        }
        if let Some(contact) = signs.contact {
            let gain = f64::from(contact.exposure * signs.other.profile().visibility) * share_of(settings.detect_time);
            self.level = (self.level + gain.max(0.0)).min(1.0);
        } else if !was_heard {
            self.level = (self.level - share_of(settings.decay_time)).max(0.0);
        }

        if signs.contact.is_some() && self.level >= 1.0 - ROUNDING {
            (self.state, self.level) = (Detected, 1.0);
        } else if (signs.contact.is_some() || was_heard) && self.level >= suspicious_at - ROUNDING {
            self.state = Suspicious;
        }
    }
}
