//! What an agent remembers of others besides its target.

use std::time::Duration;

use hulldown_core::{AgentId, Clock, Timer, Vec3, settings};
use serde::{Deserialize, Serialize};

use crate::fusion::TrackFilter;

settings! {
    /// A memory. The agent keeps a [`Track`] of everyone who passes its filter and whom it has sensed, heard, been hit by
    /// or been told of.
    pub struct Memory in "memory" {
        /// How long a track lasts after the latest news. Default: 20 s.
        ///
        /// Longer keeps it wary of places that the enemy has long left.
        forget_after: Duration = Duration::from_secs(20) => Key::seconds().label("Forget a track after"),
    }
}

/// How an agent last learnt where another is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TrackSource {
    /// It sensed it; with awareness, also detected it.
    Sight,
    /// It heard a noise of its making.
    Hearing,
    /// It was hit by it.
    Hit,
    /// It was told, by the game or by radio.
    Signal,
}

/// What an agent remembers of one other. It holds nothing of where a hidden agent really is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pub(crate) agent: AgentId,
    pub(crate) source: TrackSource,
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) since_news: Timer,
    pub(crate) damage: f32,
    /// As of the last tick, if it is an estimate.
    pub(crate) uncertainty: Option<f32>,
}

/// Tells the memory of `to` about another, on the next tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TrackNews {
    pub to: AgentId,
    pub about: AgentId,
    pub source: TrackSource,
    /// `None` if the roster had none when the news was made.
    pub position: Option<Vec3>,
    pub velocity: Vec3,
    pub damage: f32,
    /// Of a noise, from 0 to 1. Any other news has 1.
    pub strength: f32,
}

impl TrackNews {
    pub(crate) fn new(to: AgentId, about: AgentId, source: TrackSource, position: Option<Vec3>) -> Self {
        Self { to, about, source, position, velocity: Vec3::ZERO, damage: 0.0, strength: 1.0 }
    }
}

impl Track {
    /// Who is remembered.
    pub fn agent(&self) -> AgentId {
        self.agent
    }

    /// How the latest news came.
    pub fn source(&self) -> TrackSource {
        self.source
    }

    /// Where it was last known to be.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Its velocity then. Only a sensor, the agent's own or a friend's, gives one.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// How long ago the latest news came.
    pub fn age(&self, clock: &Clock) -> Duration {
        self.since_news.elapsed(clock)
    }

    /// Where it would be now, had it kept that velocity.
    pub fn predicted_position(&self, clock: &Clock) -> Vec3 {
        self.position + self.velocity * self.age(clock).as_secs_f32()
    }

    /// Whether it is combined from measurements that have an error, or from bearings, and is not exact news.
    pub fn is_estimate(&self) -> bool {
        self.uncertainty.is_some()
    }

    /// The radius about the [predicted position](Self::predicted_position), as seen from above, that holds the true position 95
    /// times in 100. It is 0 at the moment of exact news, and grows while there is no news.
    pub fn uncertainty(&self, clock: &Clock) -> f32 {
        let of_exact_news = || if self.age(clock).is_zero() { 0.0 } else { self.as_filter().predicted(clock).radius() };
        self.uncertainty.unwrap_or_else(of_exact_news)
    }

    /// What a filter starts from, after this as exact news.
    pub(crate) fn as_filter(&self) -> TrackFilter {
        let has_velocity = self.source == TrackSource::Sight || self.velocity != Vec3::ZERO;
        TrackFilter::exact(self.position, has_velocity.then_some(self.velocity), self.since_news)
    }

    /// The damage that it has done to the agent since the track began.
    pub fn damage(&self) -> f32 {
        self.damage
    }

    /// The track of `other`, among tracks in agent order.
    pub(crate) fn find(tracks: &[Self], other: AgentId) -> Option<&Self> {
        tracks.binary_search_by_key(&other, Self::agent).ok().map(|place| &tracks[place])
    }

    /// Of two who have done the same damage, the earlier agent.
    pub(crate) fn worst_attacker(tracks: &[Self]) -> Option<&Self> {
        let attackers = tracks.iter().filter(|track| track.damage > 0.0);
        attackers.reduce(|worst, track| if track.damage > worst.damage { track } else { worst })
    }

    /// Puts this among tracks in agent order, in place of an older one, whose damage it takes over.
    pub(crate) fn enter(self, tracks: &mut Vec<Self>) {
        self.enter_at(None, tracks);
    }

    /// The same, with no search if the older one is at `hint`. It gives the place of this one.
    #[inline]
    pub(crate) fn enter_at(self, hint: Option<usize>, tracks: &mut Vec<Self>) -> usize {
        let hint = hint.filter(|&place| tracks.get(place).is_some_and(|old| old.agent == self.agent));
        let place = hint.unwrap_or_else(|| tracks.partition_point(|track| track.agent < self.agent));
        match tracks.get_mut(place).filter(|old| old.agent == self.agent) {
            Some(old) => *old = Self { damage: (old.damage + self.damage).min(f32::MAX), ..self },
            None => tracks.insert(place, self),
        }
        place
    }
}
