use std::time::Duration;

use hulldown_core::AwarenessState::{self, Detected, Lost, Suspicious, Unaware};
use hulldown_core::internal::BeamPass;
use hulldown_core::{AgentId, Clock, Contact, Member, Timer, Vec3, settings};

use crate::observation::RANK_OF_SIGHT;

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
        /// How many times faster its meters fill while it has a target. Default: 1.
        ///
        /// Higher makes it hard to slip past a guard who is already hunting.
        alert_gain: f32 = 1.0 => Key::plain().slider_end(10.0),
    }
}

impl Awareness {
    /// How long a meter at `level` takes to fill at that clarity. `is_alert` says whether the agent has a target. `None` if
    /// it never does.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let awareness = hulldown_handler::Awareness::new().alert_gain(4.0);
    /// assert_eq!(awareness.time_to_detect(0.5, 0.25, false), Some(Duration::from_secs(2)));
    /// assert_eq!(awareness.time_to_detect(0.5, 0.25, true), Some(Duration::from_millis(500)));
    /// assert_eq!(awareness.time_to_detect(0.5, 0.0, true), None);
    /// ```
    pub fn time_to_detect(&self, level: f32, clarity: f32, is_alert: bool) -> Option<Duration> {
        let in_full_view = self.detect_time.as_secs_f64() * f64::from(1.0 - level).max(0.0);
        Duration::try_from_secs_f64(in_full_view / self.rate(clarity, is_alert)).ok()
    }

    /// How much of a meter fills in `detect_time`.
    fn rate(&self, clarity: f32, is_alert: bool) -> f64 {
        f64::from(clarity) * if is_alert { f64::from(self.alert_gain) } else { 1.0 }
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
    /// The strength of the noise that gave `place`, or [`RANK_OF_SIGHT`].
    pub(crate) rank: f32,
    /// Seconds since a sweeping sensor last passed over the other, and the most until it does again. Both are 0 while no
    /// pass is awaited.
    pub(crate) since_pass: f32,
    pub(crate) pass_period: f32,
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
    /// Of a noise, from 0 to 1. A hit has 1.
    pub strength: f32,
}

/// All that one tick tells an agent of one other.
pub(crate) struct Signs<'a> {
    pub other: &'a Member,
    pub contact: Option<Contact>,
    pub pass: Option<BeamPass>,
    pub noticed: &'a [Noticed],
    pub is_alert: bool,
}

impl Signs<'_> {
    fn clarity(&self) -> f32 {
        self.contact.map_or(0.0, |contact| contact.clarity(self.other.profile().visibility))
    }

    /// Where the other was seen, or else where the strongest and latest of the other signs came from; and the rank.
    fn place(&self) -> Option<(Vec3, f32)> {
        self.contact.map(|contact| (contact.position, RANK_OF_SIGHT)).or_else(|| {
            let strongest = self.noticed.iter().max_by(|a, b| a.strength.total_cmp(&b.strength))?;
            Some((strongest.position.or_else(|| Some(self.other.placement()?.position))?, strongest.strength))
        })
    }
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
        Self::place_of(meters, other).ok().map(|place| &meters[place])
    }

    /// As a binary search gives it.
    #[inline]
    pub(crate) fn place_of(meters: &[Self], other: AgentId) -> Result<usize, usize> {
        let guess = Self::likely_place(meters, other).filter(|&guess| meters[guess].agent == other);
        guess.map_or_else(|| meters.binary_search_by_key(&other, Self::agent), Ok)
    }

    /// A long list has nearly everyone, so the id tells about where to look.
    #[inline]
    pub(crate) fn likely_place(meters: &[Self], other: AgentId) -> Option<usize> {
        let (last, first) = (meters.last().filter(|_| meters.len() > 32)?, &meters[0]);
        let [along, whole] = [other, last.agent].map(|it| it.serial().saturating_sub(first.agent.serial()) as f32);
        Some(((along / whole * (meters.len() - 1) as f32 + 0.5) as usize).min(meters.len() - 1))
    }

    #[inline]
    pub(crate) fn note_sign(&mut self, place: Vec3, rank: f32, clock: &Clock) {
        (self.place, self.rank, self.since_noticed) = (Some(place), rank, clock.timer(Duration::ZERO));
    }

    /// Less for a newer sign, and among those of one tick for a stronger.
    pub(crate) fn recency(&self, clock: &Clock) -> (Duration, f32) {
        (self.since_noticed.elapsed(clock), -self.rank)
    }

    pub(crate) fn at_rest(agent: AgentId, clock: &Clock) -> Self {
        let now = clock.timer(Duration::ZERO);
        Self {
            agent,
            state: Unaware,
            level: 0.0,
            place: None,
            since_noticed: now,
            since_lost: now,
            rank: 0.0,
            since_pass: 0.0,
            pass_period: 0.0,
        }
    }

    pub(crate) fn advance(&mut self, signs: &Signs<'_>, settings: &Awareness, dt: Duration, clock: &Clock) {
        let now = clock.timer(Duration::ZERO);
        let was_hit = signs.noticed.iter().any(|noticed| noticed.is_hit);
        // One who adds nothing to the meter is not glimpsed, unless the agent knows of it anyway.
        let knows_anyway = settings.always_aware || was_hit || self.state >= Lost;
        let signs = &Signs { contact: signs.contact.filter(|_| knows_anyway || signs.clarity() > 0.0), ..*signs };
        let dt = self.time_that_counts(signs, dt);
        if let Some((place, rank)) = signs.place() {
            self.note_sign(place, rank, clock);
        }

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

    /// For how long this tick's signs count. A pass of a sweeping sensor counts for all the time since the one before.
    fn time_that_counts(&mut self, signs: &Signs<'_>, dt: Duration) -> Duration {
        if self.pass_period == 0.0 && signs.pass.is_none() {
            return dt;
        }
        let (was_awaited, since_pass) = (self.pass_period > 0.0, self.since_pass + dt.as_secs_f32());
        if signs.contact.is_none() && was_awaited && self.since_pass <= self.pass_period {
            self.since_pass = since_pass;
            return dt;
        }
        let pass = signs.pass.filter(|_| signs.contact.is_some());
        self.since_pass = 0.0;
        self.pass_period = pass.map_or(0.0, |pass| pass.period);
        let seconds = pass.map_or(0.0, |pass| if was_awaited { since_pass } else { pass.gap });
        Duration::try_from_secs_f32(seconds).unwrap_or_default().max(dt)
    }

    fn fill_or_drain(&mut self, signs: &Signs<'_>, settings: &Awareness, dt: Duration) {
        let share_of = |time: Duration| if time.is_zero() { f64::MAX } else { dt.as_secs_f64() / time.as_secs_f64() };
        let suspicious_at = f64::from(settings.suspicious_at);
        let was_heard = !signs.noticed.is_empty();
        if was_heard {
            self.level = self.level.max(suspicious_at);
        }
        if signs.contact.is_some() {
            let gain = settings.rate(signs.clarity(), signs.is_alert) * share_of(settings.detect_time);
            self.level = (self.level + gain.max(0.0)).min(1.0);
        } else if !was_heard && self.pass_period == 0.0 {
            self.level = (self.level - share_of(settings.decay_time)).max(0.0);
        }

        if signs.contact.is_some() && self.level >= 1.0 - ROUNDING {
            (self.state, self.level) = (Detected, 1.0);
        } else if (signs.contact.is_some() || was_heard) && self.level >= suspicious_at - ROUNDING {
            self.state = Suspicious;
        }
    }
}
