//! What a tank's brain is told about its vehicle and its task.

use std::collections::BTreeMap;
use std::time::Duration;

use hulldown::internal::{Declared, settings};
use hulldown::rapier3d::math::Vec3;
use hulldown::{Error, Movement};
use hulldown_nav::Costs;
use serde::{Deserialize, Serialize};

use crate::Vehicle;
use crate::ballistics::EARTH_GRAVITY;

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
    /// One tank's vehicle and task.
    pub struct Briefing {
        /// What it drives. Default: a tank.
        vehicle: Vehicle = Vehicle::tank(),
        /// The points that it drives round while it has no target. One point is a post to stand at.
        ///
        /// Default: none, and then it searches the play area for an enemy.
        patrol (each Vec3): Vec<Vec3> = Vec::new(),
        /// How it moves while it fights. Default: as suits its brain.
        movement (some Movement): Option<Movement> = None,
        /// What replaces `movement` while it holds the role of that name. Default: nothing.
        role_movements: BTreeMap<String, Movement> = BTreeMap::new(),
        /// Whether it takes cover, if its brain would. Default: true.
        hiding: bool = true => Key::plain(),
        /// How long its gunner needs when a shot opens up, give or take a quarter. Default: 1.4 s.
        ///
        /// This is the main dial of difficulty. On the move it needs half as long again, and from cover, with its gun
        /// laid, a tenth.
        reaction: Duration = Duration::from_millis(1400) => Key::seconds().within(0.0, 3600.0),
        /// What its gunner allows for. Default: 9.81 m/s² downward. A [`Fleet`](crate::Fleet) sets it from the world.
        gravity: Vec3 = EARTH_GRAVITY,
        /// What each kind of area costs it, and which it keeps out of. Default: all cost the same.
        costs: Costs = Costs::new(),
        /// How it travels with the friends that it hears by radio. Default: in a line, but alone if it has a patrol.
        formation (some Formation): Option<Formation> = None,
    }
}

impl Briefing {
    /// Adds the movement for one role.
    #[must_use]
    pub fn role_movement(mut self, role: impl Into<String>, movement: Movement) -> Self {
        self.role_movements.insert(role.into(), movement);
        self
    }

    /// Refuses settings that are out of range, naming the first.
    pub fn check(&self) -> Result<(), Error> {
        self.vehicle.check()?;
        self.check_ranges()?;
        self.costs.check()?;
        Error::check_finite("gravity", self.gravity)?;
        self.patrol.iter().try_for_each(|&point| Error::check_finite("patrol", point))?;
        self.movement.iter().chain(self.role_movements.values()).try_for_each(Movement::check)
    }
}
