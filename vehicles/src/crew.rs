//! How a vehicle's crew fights and travels.

use std::time::Duration;

use hulldown_core::settings;
use serde::{Deserialize, Serialize};

/// How a platoon travels. It is up to four tanks, and the earliest agent leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Formation {
    /// Side by side, so that every gun bears ahead.
    Line,
    /// One behind the other.
    Column,
    /// It neither leads nor follows.
    Alone,
}

settings! {
    /// How a vehicle's crew fights and travels.
    pub struct Crew {
        /// Whether it takes cover, if its brain would. Default: true.
        hiding: bool = true => Key::plain(),
        /// How long its gunner needs when a shot opens up, give or take a quarter. Default: 1.4 s.
        ///
        /// This is the main dial of difficulty. On the move it needs half as long again, and from cover, with its gun
        /// laid, a tenth.
        reaction: Duration = Duration::from_millis(1400) => Key::seconds().within(0.0, 3600.0),
        /// How it travels with the friends that it hears by radio. Default: in a line, but alone if it has a patrol.
        formation (some Formation): Option<Formation> = None,
    }
}
