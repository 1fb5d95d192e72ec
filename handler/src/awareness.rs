use std::time::Duration;

use hulldown_core::AwarenessState::{self, Detected, Lost, Suspicious, Unaware};
use hulldown_core::internal::{MemberExt, RosterExt};
use hulldown_core::{AgentId, Clock, Contact, Error, Event, Member, Timer, Vec3, settings};
use serde::{Deserialize, Serialize};

use crate::Dispatch;

/// Lets a meter reach its thresholds as in exact arithmetic, where ten steps of 0.1 make 1.
const ROUNDING: f64 = 1e-6;

settings! {
    /// Meters that must fill before an agent knows what it senses. Without them, sensing is knowing.
    pub struct Awareness {
        /// How long somebody must be in full view to be detected. Default: 1 s.
        ///
        /// Longer lets a thief cross more open ground.
        detect_time: Duration = Duration::from_secs(1),
        /// How long a full meter takes to drain. Default: 4 s.
        decay_time: Duration = Duration::from_secs(4),
        /// How long it stays `suspicious` or `lost` without further sign. Default: 5 s.
        forget_after: Duration = Duration::from_secs(5),
        /// The level, from 0 to 1, at which it grows suspicious, and to which a noise raises a meter. Default: 0.3.
        suspicious_at: f32 = 0.3,
        /// Whether everyone who passes its filter is always detected. Default: false.
        always_aware: bool = false,
    }
}

impl Awareness {
    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::check_range("awareness.suspicious_at", self.suspicious_at, 0.0..=1.0)
    }
}

/// How well an agent knows one other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meter {
    agent: AgentId,
    state: AwarenessState,
    level: f64,
    place: Option<Vec3>,
    pub(crate) since_noticed: Timer,
    since_lost: Timer,
}

/// A noise heard or a hit taken, waiting for the next tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Noticed {
    pub by: AgentId,
    pub of: AgentId,
    pub position: Option<Vec3>,
    pub is_hit: bool,
    /// Keeps the order of arrival through a sort that does not allocate.
    pub arrival: usize,
}

/// All that one tick tells an agent of one other.
struct Signs<'a> {
    other: &'a Member,
    contact: Option<Contact>,
    noticed: &'a [Noticed],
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

    fn at_rest(agent: AgentId, clock: &Clock) -> Self {
        let now = clock.timer(Duration::ZERO);
        Self { agent, state: Unaware, level: 0.0, place: None, since_noticed: now, since_lost: now }
    }

    fn advance(&mut self, signs: &Signs<'_>, settings: &Awareness, dt: Duration, clock: &Clock) {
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

impl Dispatch<'_> {
    /// Tells that an agent heard a noise of `maker` at `position`. It counts on the next tick, if it has awareness.
    pub fn hear(&mut self, agent: AgentId, maker: AgentId, position: Vec3) -> Result<(), Error> {
        self.roster.require(agent).and(self.roster.require(maker))?;
        Error::check_finite("position", position)?;
        self.notice(Noticed { by: agent, of: maker, position: Some(position), is_hit: false, arrival: 0 });
        Ok(())
    }

    pub(crate) fn notice(&mut self, noticed: Noticed) {
        if self.handlers.settings(noticed.by).is_some_and(|settings| settings.awareness.is_some()) {
            self.handlers.noticed.push(noticed);
        }
    }

    pub(crate) fn advance_awareness(&mut self, dt: Duration) {
        let mut noticed = std::mem::take(&mut self.handlers.noticed);
        noticed.iter_mut().enumerate().for_each(|(arrival, noticed)| noticed.arrival = arrival);
        noticed.sort_unstable_by_key(|noticed| (noticed.by, noticed.of, noticed.arrival));
        self.for_each(
            |rolls| &rolls.aware,
            |this, agent| this.advance_meters(agent, run_of(&noticed, agent, |noticed| noticed.by), dt),
        );
        noticed.clear();
        self.handlers.noticed = noticed;
    }

    fn advance_meters(&mut self, agent: AgentId, noticed: &[Noticed], dt: Duration) {
        let (clock, list) = (self.clock(), self.handlers.lists.of(agent));
        let Some(handler) = self.handlers.agents.get_mut(agent).filter(|handler| handler.awake) else { return };
        let Some((settings, gate)) = handler.settings.awareness.as_ref().zip(self.roster.gate(agent)) else { return };
        let meters = &mut handler.meters;

        let everyone = if settings.always_aware { self.roster.ids() } else { &[] };
        let known = meters.len();
        let signs_of = list.iter().map(|contact| contact.agent).chain(noticed.iter().map(|noticed| noticed.of));
        for other in signs_of.chain(everyone.iter().copied()) {
            if meters[..known].binary_search_by_key(&other, Meter::agent).is_err() && gate.passes(other) {
                meters.push(Meter::at_rest(other, &clock));
            }
        }
        if meters.len() > known {
            meters.sort_unstable_by_key(Meter::agent);
            meters.dedup_by_key(|meter| meter.agent);
        }

        meters.retain_mut(|meter| {
            let before = meter.state;
            match self.roster.get(meter.agent).filter(|other| gate.admits(other.filter_key())) {
                Some(other) => {
                    let noticed = run_of(noticed, meter.agent, |noticed| noticed.of);
                    meter.advance(&Signs { other, contact: list.get(meter.agent), noticed }, settings, dt, &clock);
                }
                None => (meter.state, meter.level) = (Unaware, 0.0),
            }
            if meter.state != before {
                self.events.push(Event::awareness_changed(agent, meter.agent, before, meter.state));
            }
            meter.state != Unaware || meter.level > 0.0
        });
    }

    pub(crate) fn forget_everyone(&mut self, agent: AgentId) {
        let Some(handler) = self.handlers.agents.get_mut(agent) else { return };
        let known = handler.meters.drain(..).filter(|meter| meter.state != Unaware);
        self.events.extend(known.map(|meter| Event::awareness_changed(agent, meter.agent, meter.state, Unaware)));
    }
}

/// The entries of a sorted list whose `key` is `agent`.
fn run_of(sorted: &[Noticed], agent: AgentId, key: fn(&Noticed) -> AgentId) -> &[Noticed] {
    &sorted[sorted.partition_point(|noticed| key(noticed) < agent)
        ..sorted.partition_point(|noticed| key(noticed) <= agent)]
}
