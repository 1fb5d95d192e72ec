//! What a game says about an agent's weapons, its protection and its skill.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::declared::Declared;
use hulldown_core::{Error, settings};
use hulldown_sensors::Senses;
use serde::{Deserialize, Serialize};

/// Which of the two curves that reach a target a shell takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FiringArc {
    /// The flat and quick one.
    #[default]
    Low,
    /// The steep one, as from a mortar.
    High,
    /// The low one if that is clear, and otherwise the high one.
    Either,
}

settings!(@words FiringArc { Low = "low", High = "high", Either = "either" });

/// What an agent must know of an enemy to fire a weapon at it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FiresOn {
    /// It must sense the enemy.
    #[default]
    Sensed,
    /// A position that is at most 3 s old will do, from a track or a radio signal.
    Track,
}

settings!(@words FiresOn { Sensed = "sensed", Track = "track" });

/// How an attack gets to its victim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Delivery {
    /// As a shell, which takes time and falls.
    #[default]
    Shell,
    /// At once, along a straight line.
    Ray,
    /// By hand.
    Melee,
}

crate::weapon_settings! {
    {
        /// A weapon that fires shells.
        pub struct Weapon in "weapons"
    }
    first {
        /// What events call it. It is required, and unique within the agent.
        name(into): Arc<str> = "".into() => Key::plain(),
        /// The mount that aims it, and from whose pivot its shots leave. Default: the body, on which it points any way.
        mount(some Arc<str>): Option<Arc<str>> = None => Key::plain(),
    }
    middle {}
    last {
        /// Only the first weapon of a kind of body can have another than the default, which is a shell.
        delivery: Delivery = Delivery::Shell,
    }
}

impl Weapon {
    /// The defaults, which are those of a tank's gun, with that name.
    pub fn named(name: impl Into<Arc<str>>) -> Self {
        Self::new().name(name)
    }

    /// Whether its hits do damage to an agent with that protection.
    pub fn penetrates(&self, protection: f32) -> bool {
        self.penetration >= protection
    }

    /// Whether gravity pulls at its shots.
    pub fn falls(&self) -> bool {
        self.delivery == Delivery::Shell && self.guided_degrees == 0.0
    }

    /// How far it attacks over level ground: its `range`, or as far as its shells carry under that gravity.
    pub fn reach(&self, gravity: f32) -> f32 {
        let carry = if self.falls() { self.muzzle_speed * self.muzzle_speed / gravity } else { f32::MAX };
        self.range.unwrap_or(f32::MAX).min(carry)
    }
}

settings! {
    /// What an agent fights with, what it takes to harm it, and how well it fights. Any agent can have these.
    pub struct Combat {
        /// Its weapons, besides the first weapon of a vehicle or a person. Default: none.
        weapons(each Weapon): Vec<Weapon> = Vec::new() => Key::plain().entries(0, 64),
        /// A weapon whose `penetration` is lower does it no damage. Default: 3 for a tank, 2 for a car, and otherwise 0.
        protection(into): Option<f32> = None => Key::plain().within(0.0, 1e6),
        /// From 0, a recruit, to 1, a veteran. Default: 0.5.
        ///
        /// It scales the spread of its shots, a gunner's reaction, and how long close shots keep a soldier down. A recruit has
        /// 2.5 times as much of each, and a veteran 0.4 times.
        skill: f32 = 0.5 => Key::share(),
    }
}

impl Combat {
    /// Adds a weapon.
    #[must_use]
    pub fn weapon(mut self, weapon: Weapon) -> Self {
        self.weapons.push(weapon);
        self
    }

    /// The factor that `skill` puts on spread and on delays: 2.5 at 0, 1 at 0.5, and 0.4 at 1.
    pub fn error_scale(&self) -> f32 {
        let above = self.skill - 0.5;
        1.0 - above * if above < 0.0 { 3.0 } else { 1.2 }
    }

    /// Refuses settings that are out of range, and weapons without a name of their own. `first` is the weapon of its body.
    pub fn check(&self, first: Option<&Weapon>) -> Result<(), Error> {
        self.check_ranges()?;
        for (index, weapon) in self.weapons.iter().enumerate() {
            let name = &weapon.name;
            if name.trim().is_empty() {
                return Err(Error::invalid("weapons", format!("weapon {} needs a `name`", index + 1)));
            } else if first.into_iter().chain(&self.weapons[..index]).any(|other| other.name == *name) {
                return Err(Error::invalid(
                    "weapons",
                    format!("another weapon of this agent is already named `{name}`"),
                ));
            } else if weapon.delivery != Delivery::Shell {
                return Err(Error::invalid("weapons", format!("`{name}` is listed, so it must fire shells")));
            }
        }
        Ok(())
    }

    /// Refuses a weapon whose mount the agent does not have.
    pub fn check_mounts(&self, senses: &Senses) -> Result<(), Error> {
        let mut mounted = self.weapons.iter().filter_map(|weapon| Some((&weapon.name, weapon.mount.as_ref()?)));
        match mounted.find(|(_, mount)| !senses.has_mount(mount)) {
            Some((name, mount)) => Err(Error::invalid(
                "weapons",
                format!("`{name}` is on the mount `{mount}`, which this agent does not have"),
            )),
            None => Ok(()),
        }
    }
}
