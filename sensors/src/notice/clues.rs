//! The clues that there are.

use std::collections::BTreeMap;
use std::time::Duration;

use hulldown_core::{Clock, Timer};

use crate::geometry::{Bounds, Registry};
use crate::settings::{Clue, ClueId};

#[derive(Clone, Debug)]
pub(crate) struct PlacedClue {
    pub settings: Clue,
    /// When it will be gone, and the timer that says so. `None` if it lasts, and before its first tick.
    pub end: Option<(Duration, Timer)>,
}

impl PlacedClue {
    fn bounds(&self) -> Bounds {
        Bounds::of_points([self.settings.position]).padded()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Clues {
    /// The serial number of the last clue that was added.
    pub created: u64,
    pub registry: Registry<PlacedClue>,
    /// Those that will end, and have had no tick yet.
    new: Vec<ClueId>,
    ends: BTreeMap<(Duration, ClueId), Timer>,
}

impl Clues {
    pub(crate) fn get(&self, id: ClueId) -> Option<&Clue> {
        self.registry.get(id.0).map(|clue| &clue.settings)
    }

    /// Adds a clue that has been checked.
    pub(crate) fn insert(&mut self, id: ClueId, clue: PlacedClue) {
        self.new.extend((clue.end.is_none() && clue.settings.lasts.is_some()).then_some(id));
        self.ends.extend(clue.end.map(|(end, timer)| ((end, id), timer)));
        let bounds = clue.bounds();
        self.registry.insert(id.0, clue, bounds);
    }

    pub(crate) fn remove(&mut self, id: ClueId) -> Option<Clue> {
        let clue = self.registry.remove(id.0)?;
        if let Some((end, _)) = clue.end {
            self.ends.remove(&(end, id));
        }
        Some(clue.settings)
    }

    /// Starts the time of new clues, and removes those whose time is up. `removed` is told of each.
    pub(crate) fn advance(&mut self, clock: &Clock, mut removed: impl FnMut(ClueId)) {
        for id in self.new.drain(..) {
            self.registry.update(id.0, |clue| {
                clue.end = clue.settings.lasts.map(|lasts| (clock.time().saturating_add(lasts), clock.timer(lasts)));
                self.ends.extend(clue.end.map(|(end, timer)| ((end, id), timer)));
                clue.bounds()
            });
        }
        while let Some((&(_, id), _)) = self.ends.first_key_value().filter(|(_, timer)| timer.has_ended(clock)) {
            self.ends.pop_first();
            self.registry.remove(id.0);
            removed(id);
        }
        self.registry.commit();
    }
}
