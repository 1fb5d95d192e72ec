use std::time::Duration;

use hulldown_core::{AgentId, Error, settings};
use serde::{Deserialize, Serialize};

use crate::{Awareness, Radio, Selector, Stare};

/// Among whom a handler chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Candidates {
    /// Those whom it senses.
    #[default]
    Sensed,
    /// Those who are registered in the target pool, sensed or not. It then has no lose timer, and ignores reports.
    Pool,
}

settings! {
    /// How an agent picks a target, and how long it keeps one.
    pub struct Targeting {
        /// Among whom it chooses. Default: those whom it senses.
        candidates: Candidates = Candidates::Sensed,
        /// How it chooses. Default: as the world does, which is the closest unless that was changed.
        selector(into): Option<Selector> = None,
        /// How long a target that this agent saw for itself may stay hidden before it is forgotten. Default: 5 s.
        ///
        /// Longer makes a more dogged hunter, which is easier to lure away from its post.
        lose_internal: Duration = Duration::from_secs(5),
        /// The same for a target whose latest news is a report or an order. Default: 12 s.
        ///
        /// It is longer because the target may be far away, and the agent needs time to get there.
        lose_external: Duration = Duration::from_secs(12),
        /// The greatest distance, in metres, at which a sensed target is in fire range. Default: as far as it senses.
        fire_range(into): Option<f32> = None,
        /// Whether a hidden target gives way to a sensed candidate, or else to whoever hits. Default: false.
        switch_when_hidden: bool = false,
        /// How soon the selector runs again although there is a target. Default: never.
        retarget_every(into): Option<Duration> = None,
        /// On such a run, `closest` switches only to one nearer than this share of the target's distance. Default: 0.8.
        ///
        /// From 0 to 1. Higher follows the closest more truly, and flickers sooner.
        switch_margin: f32 = 0.8,
        /// Whether only orders by hand replace its target. Default: false.
        pinned: bool = false,
        /// Whether it takes a role among those on its target. Default: false.
        roles: bool = false,
        /// A target that it is assigned at creation. Default: none.
        initial_target(into): Option<AgentId> = None,
        /// Whether whoever hits it or becomes its candidate gets a row on its threat table. Default: false.
        auto_engage: bool = false,
    }
}

impl Targeting {
    #[inline]
    pub(crate) fn uses_pool(&self) -> bool {
        self.candidates == Candidates::Pool
    }

    fn check(&self) -> Result<(), Error> {
        if let Some(range) = self.fire_range {
            Error::check_range("target.fire_range", range, 0.0..=f32::INFINITY)?;
        }
        Error::check_range("target.switch_margin", self.switch_margin, 0.0..=1.0)
    }
}

settings! {
    /// All that [`Handlers`](crate::Handlers) does for one agent. Each part is off unless given.
    pub struct Handling {
        /// Its target handler.
        target(into): Option<Targeting> = None,
        /// Meters that must fill before it knows what it senses.
        awareness(into): Option<Awareness> = None,
        /// A feeling for being aimed at by its target.
        stare(into): Option<Stare> = None,
        /// A radio, to send and receive signals.
        radio(into): Option<Radio> = None,
    }
}

impl Handling {
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.target.iter().try_for_each(Targeting::check)?;
        self.awareness.iter().try_for_each(Awareness::check)?;
        self.stare.iter().try_for_each(Stare::check)?;
        self.radio.iter().try_for_each(Radio::check)
    }
}
