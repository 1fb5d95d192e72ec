//! What an agent has heard, glimpsed or noticed, and has yet to look into.

use std::time::Duration;

use hulldown_ai::BrainContext;
use hulldown_core::{Clock, Event, Timer, Vec3};
use serde::{Deserialize, Serialize};

/// A lead that it does not follow for this long is no longer worth a look. A body is for four times as long.
const STALE: Duration = Duration::from_secs(30);
/// Leads within this many metres of each other are one.
const SAME_PLACE: f32 = 2.0;
const MOST_LEADS: usize = 6;

/// From the least important up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Importance {
    Noise,
    /// A clue, or a friend's shout.
    Sign,
    Body,
    Enemy,
}

impl Importance {
    /// Of what was seen or, with a strength, heard, and that is no enemy.
    fn of(has_agent: bool, strength: Option<f32>) -> Self {
        match (has_agent, strength) {
            (true, None) => Self::Body,
            (false, Some(_)) => Self::Noise,
            _ => Self::Sign,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lead {
    pub(crate) place: Vec3,
    pub(crate) importance: Importance,
    until: Timer,
}

/// The most important comes first, and of equals the newest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leads(Vec<Lead>);

impl From<Option<(Vec3, Timer)>> for Leads {
    fn from(noise: Option<(Vec3, Timer)>) -> Self {
        Self(Vec::from_iter(noise.map(|(place, until)| Lead { place, importance: Importance::Noise, until })))
    }
}

impl Leads {
    pub(crate) fn first(&self) -> Option<&Lead> {
        self.0.first()
    }

    /// Takes in this tick's news. `offered` is its place to investigate, if that has just changed.
    pub(super) fn observe(&mut self, context: &BrainContext<'_>, offered: Option<Vec3>) {
        let clock = context.clock();
        if let Some(place) = offered {
            let noticed = context.observation().map(|it| Importance::of(it.other.is_some(), it.strength));
            self.add(place, noticed.unwrap_or(Importance::Enemy), &clock);
        }
        // Without awareness it is offered no place, but it still has ears.
        for event in context.events().filter(|_| context.investigate().is_none() && context.meters().is_empty()) {
            match *event {
                Event::Heard { position, .. } => self.add(position, Importance::Enemy, &clock),
                Event::Noticed { position, target, strength, .. } => {
                    self.add(position, Importance::of(target.is_some(), strength), &clock)
                }
                _ => {}
            }
        }
        let is_hunting = context.target().is_some_and(|target| target.is_located());
        self.0.retain(|lead| !lead.until.has_ended(&clock) && (!is_hunting || lead.importance == Importance::Body));
    }

    /// Keeps the first fresh, so that only a lack of progress ends the errand.
    pub(super) fn follow(&mut self, clock: &Clock) {
        if let Some(lead) = self.0.first_mut().filter(|lead| lead.until.has_run_for(Duration::from_secs(1), clock)) {
            lead.until = clock.timer(lead.until.length());
        }
    }

    pub(super) fn settle(&mut self, place: Vec3) {
        self.0.retain(|lead| lead.place.distance(place) > SAME_PLACE);
    }

    fn add(&mut self, place: Vec3, importance: Importance, clock: &Clock) {
        let is_same = |lead: &Lead| lead.place.distance(place) <= SAME_PLACE;
        if self.0.iter().any(|lead| is_same(lead) && lead.importance > importance) {
            return;
        }
        // An enemy moves, so only the latest sign of one counts. Of mere noises it keeps only the latest too.
        let is_replaced =
            |lead: &Lead| lead.importance == importance && matches!(importance, Importance::Enemy | Importance::Noise);
        self.0.retain(|lead| !is_same(lead) && !is_replaced(lead));
        let until = clock.timer(if importance == Importance::Body { STALE * 4 } else { STALE });
        self.0.insert(self.0.partition_point(|lead| lead.importance > importance), Lead { place, importance, until });
        self.0.truncate(MOST_LEADS);
    }
}
