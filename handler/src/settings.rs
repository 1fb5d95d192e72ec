use std::time::Duration;

use hulldown_core::{AgentId, settings};
use serde::{Deserialize, Serialize};

use crate::{Awareness, Memory, Radio, Selector, Stare};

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

settings!(@words Candidates { Sensed = "sensed", Pool = "pool" });

settings! {
    /// How an agent picks a target, and how long it keeps one.
    pub struct Targeting in "target" {
        /// Among whom it chooses. Default: those whom it senses.
        candidates: Candidates = Candidates::Sensed => Key::plain(),
        /// How it chooses. Default: as the world does, which is the closest unless that was changed.
        selector(into): Option<Selector> = None,
        /// How long a target that this agent saw for itself may stay hidden before it is forgotten. Default: 5 s.
        ///
        /// Longer makes a more dogged hunter, which is easier to lure away from its post.
        lose_internal: Duration = Duration::from_secs(5) => Key::seconds().label("Internal lose timer"),
        /// The same for a target whose latest news is a report or an order. Default: 12 s.
        ///
        /// It is longer because the target may be far away, and the agent needs time to get there.
        lose_external: Duration = Duration::from_secs(12) => Key::seconds().label("External lose timer"),
        /// The greatest distance, in metres, at which a sensed target is in fire range. Default: as far as it senses.
        fire_range(into): Option<f32> = None => Key::metres().within(0.0, f64::INFINITY).label("Fire range"),
        /// Whether a hidden target gives way to a sensed candidate, or else to whoever hits. Default: false.
        switch_when_hidden: bool = false => Key::plain(),
        /// How soon the selector runs again although there is a target. Default: never.
        retarget_every(into): Option<Duration> = None => Key::seconds(),
        /// On such a run, `closest` switches only to one nearer than this share of the target's distance. Default: 0.8.
        ///
        /// From 0 to 1. Higher follows the closest more truly, and flickers sooner.
        switch_margin: f32 = 0.8 => Key::share(),
        /// Whether only orders by hand replace its target. Default: false.
        pinned: bool = false => Key::plain(),
        /// Whether it takes a role among those on its target. Default: false.
        roles: bool = false => Key::plain(),
        /// A target that it is assigned at creation. Default: none.
        initial_target(into): Option<AgentId> = None,
        /// Whether whoever hits it or becomes its candidate gets a row on its threat table. Default: false.
        auto_engage: bool = false => Key::plain(),
    }
}

impl Targeting {
    #[inline]
    pub(crate) fn uses_pool(&self) -> bool {
        self.candidates == Candidates::Pool
    }
}

settings! {
    /// All that [`Handlers`](crate::Handlers) does for one agent. Each part is off unless given.
    pub struct Handling {
        /// Its target handler.
        target(into): Option<Targeting> = None => Key::plain(),
        /// Meters that must fill before it knows what it senses.
        awareness(into): Option<Awareness> = None => Key::plain(),
        /// A feeling for being aimed at by its target.
        stare(into): Option<Stare> = None => Key::plain(),
        /// A radio, to send and receive signals.
        radio(into): Option<Radio> = None => Key::plain(),
        /// A memory of others besides its target.
        memory(into): Option<Memory> = None => Key::plain(),
    }
}
