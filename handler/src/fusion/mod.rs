//! Combining measurements into tracks: from an agent's own sensors that have an error, from its receivers, and from friends.

mod filter;
mod geometry;

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::Measurement;
use hulldown_core::{AgentId, Clock, Timer};
use serde::{Deserialize, Serialize};

pub(crate) use self::filter::TrackFilter;
use self::geometry::Fix;

/// A track names at most so many contributions, and drops the oldest.
const MOST_CONTRIBUTIONS: usize = 16;

/// A radio sends at most so many measurements of one agent at once, and drops the oldest.
const MOST_SENT: usize = 8;

/// One sensor that has added to a track. See [`Handlers::contributions`](crate::Handlers::contributions).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contribution {
    /// Whose sensor it is: the agent's own, or a friend's.
    pub by: AgentId,
    /// The name of the sensor.
    pub sensor: Arc<str>,
    /// When it made its latest measurement, by the clock.
    pub time: Duration,
    /// How many of its measurements have been used.
    pub count: u32,
    /// Whether it is a receiver, which gave bearings alone.
    pub is_bearing: bool,
}

/// A measurement, and the time since it was made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dated {
    pub measurement: Measurement,
    pub since: Timer,
}

/// What stands behind one track that is not exact.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Estimate {
    pub about: AgentId,
    pub filter: TrackFilter,
    /// Oldest first.
    pub contributions: Vec<Contribution>,
}

/// All that one agent keeps of measurements. It is saved as it is, so a field keeps its name and its place.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Fusion {
    /// In agent order.
    pub estimates: Vec<Estimate>,
    /// The latest bearing from each agent to each emitter, until it has been crossed with another. Oldest first.
    pub bearings: Vec<Dated>,
    /// Its own, until its radio has sent them.
    pub unsent: Vec<Dated>,
    /// The emitters whose bearings its radio has sent, and the time until it does again.
    pub next_bearings: Vec<(AgentId, Timer)>,
}

impl Fusion {
    pub(crate) fn estimate(&self, about: AgentId) -> Option<&Estimate> {
        self.place_of(about).ok().map(|place| &self.estimates[place])
    }

    /// Drops an estimate, in whose place there is exact news.
    pub(crate) fn forget(&mut self, about: AgentId) {
        if let Ok(place) = self.place_of(about) {
            self.estimates.remove(place);
        }
    }

    /// Takes a measurement in. Gives the filter if that has had news: a bearing gives none until another crosses it.
    ///
    /// `exact` gives what the agent knew of the other before, if it has no estimate yet.
    pub(crate) fn add(
        &mut self,
        new: Dated,
        exact: impl FnOnce() -> Option<TrackFilter>,
        clock: &Clock,
    ) -> Option<&TrackFilter> {
        let about = new.measurement.about;
        let partner = if new.measurement.range.is_none() { Some(self.take_crossing(&new)?) } else { None };
        let place = self.place_of(about);
        let before = place.ok().map(|place| self.estimates[place].filter.clone()).or_else(exact);
        let before = before.map(|filter| filter.predicted(clock));
        let fix = match &partner {
            Some(partner) => Fix::of_bearings([&new, partner], clock)?,
            None => Fix::of_range(&new, before.as_ref(), clock)?,
        };
        let mut filter =
            before.and_then(|it| it.updated(&fix.lines)).or_else(|| TrackFilter::first(&fix.lines, clock))?;
        filter.height = fix.height_at(filter.position());

        let (Ok(index) | Err(index)) = place;
        match place {
            Ok(_) => self.estimates[index].filter = filter,
            Err(_) => self.estimates.insert(index, Estimate { about, filter, contributions: Vec::new() }),
        }
        let estimate = &mut self.estimates[index];
        for dated in partner.iter().chain([&new]) {
            estimate.note(dated, clock);
        }
        Some(&estimate.filter)
    }

    /// Keeps one of its own measurements for its radio.
    pub(crate) fn keep_unsent(&mut self, new: Dated) {
        let is_alike = |old: &Dated| old.measurement.about == new.measurement.about;
        if self.unsent.iter().filter(|old| is_alike(old)).count() >= MOST_SENT
            && let Some(oldest) = self.unsent.iter().position(is_alike)
        {
            self.unsent.remove(oldest);
        }
        self.unsent.push(new);
    }

    /// Takes out the newest bearing of another agent that crosses this one. Without one, it keeps this one for later.
    fn take_crossing(&mut self, new: &Dated) -> Option<Dated> {
        let own = &new.measurement;
        self.bearings.retain(|old| (old.measurement.about, old.measurement.by) != (own.about, own.by));
        let crosses =
            |old: &Dated| old.measurement.about == own.about && geometry::crossing(own, &old.measurement).is_some();
        let place = self.bearings.iter().rposition(crosses);
        if place.is_none() {
            self.bearings.push(new.clone());
        }
        place.map(|place| self.bearings.remove(place))
    }

    fn place_of(&self, about: AgentId) -> Result<usize, usize> {
        self.estimates.binary_search_by_key(&about, |estimate| estimate.about)
    }
}

impl Estimate {
    fn note(&mut self, Dated { measurement, since }: &Dated, clock: &Clock) {
        let (by, sensor) = (measurement.by, measurement.sensor.clone());
        let place = self.contributions.iter().position(|old| old.by == by && old.sensor == sensor);
        let count = place.map_or(0, |place| self.contributions.remove(place).count).saturating_add(1);
        if self.contributions.len() >= MOST_CONTRIBUTIONS {
            self.contributions.remove(0);
        }
        let (time, is_bearing) = (clock.time().saturating_sub(since.elapsed(clock)), measurement.range.is_none());
        self.contributions.push(Contribution { by, sensor, time, count, is_bearing });
    }
}
