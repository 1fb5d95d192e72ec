//! An agent's `vehicle`, `chassis`, `gun`, `patrol` and `movement`.

use std::collections::BTreeMap;

use hulldown_vehicles::{Briefing, Gun, Movement, Tactics, Vehicle};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::document::{Located, OrFalse};
use crate::keys::copy_given;
use crate::keys::numbers::{Amount, Point, Seconds, Share};

/// The keys of an agent that drives.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct VehicleKeys {
    /// Makes it a dynamic body that drives and has a gun. Default: none.
    #[serde(default)]
    vehicle: OrFalse<Kind>,
    /// Changes its vehicle's size and engine.
    #[serde(default)]
    chassis: OrFalse<Box<ChassisKeys>>,
    /// Changes its vehicle's gun.
    #[serde(default)]
    gun: OrFalse<Box<GunKeys>>,
    /// Points that it drives round while it has no target; one point is a post. Default: it searches for an enemy.
    #[serde(default)]
    patrol: OrFalse<Vec<Point>>,
    /// How it moves while it fights. Default: as suits its brain.
    #[serde(default)]
    pub(crate) movement: OrFalse<Located<Box<MovementKeys>>>,
    /// Whether it takes cover, if its brain would. Default: true.
    hiding: Option<bool>,
    /// Seconds that its gunner needs when a shot opens up. Default: 1.4.
    reaction: Option<Seconds>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Kind {
    Tank,
    Car,
}

/// A vehicle's size and engine. The defaults given are a tank's.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "chassis")]
struct ChassisKeys {
    /// Default: 2.9.
    width: Option<Amount>,
    /// Default: 4.8.
    length: Option<Amount>,
    /// From the ground to the deck. Default: 1.6.
    height: Option<Amount>,
    /// In kilograms. Default: 20000.
    mass: Option<Amount>,
    /// At full throttle; 0 makes it a fixed gun. Default: 9.
    speed: Option<Amount>,
    /// At full reverse. Default: 6.
    reverse_speed: Option<Amount>,
    /// In metres a second squared. Default: 6.
    acceleration: Option<Amount>,
    /// How fast a tank turns, in degrees a second. Default: 90.
    turn_rate: Option<Amount>,
    /// The radius that a car turns on. Default: 6.
    turn_radius: Option<Amount>,
    /// The steepest slope that it climbs, in degrees. Default: 45.
    max_slope: Option<Amount>,
    /// The highest step that it climbs, at most 0.6 of its height. Default: 0.9.
    max_step: Option<Amount>,
}

/// A vehicle's gun. The defaults given are a tank's.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "gun")]
struct GunKeys {
    /// How fast a shell leaves. Default: 120.
    muzzle_speed: Option<Amount>,
    /// Seconds between shots. Default: 3.5.
    reload: Option<Seconds>,
    /// The health that a hit takes. Default: 25.
    damage: Option<Amount>,
    /// The most that a shell strays, in degrees. Default: 0.3.
    spread: Option<Amount>,
    /// The loudness of a shot. Default: 5.
    loudness: Option<Amount>,
    /// How fast the turret turns, in degrees a second. Default: 100.
    traverse_rate: Option<Amount>,
    /// How far the turret turns each way, in degrees. Default: 180.
    traverse: Option<Amount>,
    /// How far the barrel rises, in degrees. Default: 35.
    elevation: Option<Amount>,
    /// How far the barrel dips, in degrees. Default: 15.
    depression: Option<Amount>,
}

/// How a vehicle moves while it fights.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "movement")]
pub(crate) struct MovementKeys {
    /// The distance that it keeps from its target. Default: 30 for an assault tank, else 50.
    distance: Option<Amount>,
    /// The share of its top speed at which it circles its target. Default: 0.6 for an assault tank, else 0.
    circle: Option<Share>,
    /// Whether it changes the side that it circles on at each completed stare. Default: false.
    swap_strafe: Option<bool>,
    /// Whether it keeps farther off, the more directly it is aimed at. Default: false.
    back_off: Option<bool>,
    /// A full stare multiplies its distance by 1 + this; from 0 to 5. Default: 1.
    back_off_scale: Option<Amount>,
    /// What it changes while it holds the role of that name.
    #[serde(default)]
    pub(crate) roles: BTreeMap<String, Located<MovementKeys>>,
}

impl MovementKeys {
    fn over(&self, mut movement: Movement) -> Movement {
        copy_given!(self, movement, distance, circle, swap_strafe, back_off, back_off_scale);
        movement
    }
}

impl VehicleKeys {
    /// Whether it has a vehicle, and keys that only a brain acts on.
    pub(crate) fn wants_brain(&self) -> bool {
        self.vehicle.is_some() && (self.patrol.is_some() || self.movement.is_some())
    }

    pub(crate) fn briefing(&self, tactics: Option<Tactics>) -> Option<Briefing> {
        let mut vehicle = match (*self.vehicle)? {
            Kind::Tank => Vehicle::tank(),
            Kind::Car => Vehicle::car(),
        };
        if let Some(keys) = &*self.chassis {
            // A lower hull keeps its proportions, unless the step is given too.
            vehicle.max_step = vehicle.max_step.min(keys.height.map_or(f32::MAX, |height| height.0 * 0.5625));
            copy_given!(
                keys,
                vehicle,
                width,
                length,
                height,
                mass,
                speed,
                reverse_speed,
                acceleration,
                turn_radius,
                max_step
            );
            copy_given!(keys, vehicle, turn_rate => turn_rate_degrees, max_slope => max_slope_degrees);
        }
        if let Some(keys) = &*self.gun {
            keys.apply(&mut vehicle.gun);
        }
        let mut briefing = Briefing::new().vehicle(vehicle).patrol(self.patrol.iter().flatten().copied());
        copy_given!(self, briefing, hiding, reaction);
        if let Some(keys) = &*self.movement {
            let movement = keys.over(tactics.map_or_else(Movement::new, Tactics::movement));
            briefing.role_movements =
                keys.roles.iter().map(|(role, keys)| (role.clone(), keys.over(movement.clone()))).collect();
            briefing.movement = Some(movement);
        }
        Some(briefing)
    }
}

impl GunKeys {
    fn apply(&self, gun: &mut Gun) {
        copy_given!(self, gun, muzzle_speed, reload, damage, loudness, spread => spread_degrees);
        copy_given!(self, gun, traverse_rate => traverse_rate_degrees, traverse => traverse_degrees);
        copy_given!(self, gun, elevation => elevation_degrees, depression => depression_degrees);
    }
}
