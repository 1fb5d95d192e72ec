use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_core::declared::{Declared, Settable, Value};
use hulldown_core::{Error, settings};
use serde::{Deserialize, Serialize};

settings! {
    @without_serde
    /// The settings of one instance of threat tables.
    #[derive(Copy)]
    pub struct ThreatSettings in "threat" {
        /// A melee challenger needs more than the choice's threat times this; at least 1. Default: 1.1.
        melee_threshold: f64 = 1.1 => Key::plain().within(1.0, Key::FINITE),
        /// The same for a ranged challenger. Default: 1.3.
        ranged_threshold: f64 = 1.3 => Key::plain().within(1.0, Key::FINITE),
        /// The threat of each point healed. Default: 0.5.
        heal_multiplier: f64 = 0.5 => Key::plain(),
        /// Whether a heal's threat is divided among the tables, and not added to each in full. Default: false.
        split_heal: bool = false => Key::plain(),
        /// Whether a taunt also lifts the taunter to the table's top amount. Default: false.
        taunt_matches_threat: bool = false => Key::plain(),
        /// The most tables. Default: no limit for the instance `default` of a world, and 64 for any other.
        max_enemies(into): Option<u32> = None => Key::plain().within(1.0, Key::FINITE),
        /// The most rows on one table. Default: 40.
        max_actors: u32 = 40 => Key::plain().within(1.0, Key::FINITE),
    }
}

settings! {
    /// Some of the [`ThreatSettings`]. The rest come from the preset that it extends, or else are the defaults.
    pub struct ThreatPreset in "threat" {
        /// The name of the preset that supplies what this one leaves out.
        extend(some Arc<str>): Option<Arc<str>> = None,
        /// See [`ThreatSettings::melee_threshold`].
        melee_threshold(into): Option<f64> = None => Key::plain().within(1.0, Key::FINITE),
        /// See [`ThreatSettings::ranged_threshold`].
        ranged_threshold(into): Option<f64> = None => Key::plain().within(1.0, Key::FINITE),
        /// See [`ThreatSettings::heal_multiplier`].
        heal_multiplier(into): Option<f64> = None => Key::plain(),
        /// See [`ThreatSettings::split_heal`].
        split_heal(into): Option<bool> = None => Key::plain(),
        /// See [`ThreatSettings::taunt_matches_threat`].
        taunt_matches_threat(into): Option<bool> = None => Key::plain(),
        /// See [`ThreatSettings::max_enemies`].
        max_enemies(into): Option<u32> = None => Key::plain().within(1.0, Key::FINITE),
        /// See [`ThreatSettings::max_actors`].
        max_actors(into): Option<u32> = None => Key::plain().within(1.0, Key::FINITE),
    }
}

impl ThreatPreset {
    fn over(&self, mut base: ThreatSettings) -> ThreatSettings {
        let Value::Table(mut given) = self.to_value() else { return base };
        given.retain(|(_, value)| *value != Value::Absent);
        base.set_value(&Value::Table(given));
        base
    }
}

/// Named [`ThreatPreset`]s, which may extend each other.
///
/// ```
/// # use hulldown_handler::*;
/// let presets = ThreatPresets::new().with("raid", ThreatPreset::new().max_actors(25).split_heal(true));
/// let settings = presets.resolve(&ThreatPreset::new().extend("raid").max_actors(10))?;
/// assert!(settings.split_heal && settings.max_actors == 10);
/// # Ok::<(), hulldown_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ThreatPresets(BTreeMap<Arc<str>, ThreatPreset>);

impl ThreatPresets {
    /// No presets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a preset, in place of any of that name.
    #[must_use]
    pub fn with(mut self, name: &str, preset: ThreatPreset) -> Self {
        self.0.insert(name.into(), preset);
        self
    }

    /// The settings that `own` comes to. Fails on an unknown preset, a cycle, or a value out of range.
    pub fn resolve(&self, own: &ThreatPreset) -> Result<ThreatSettings, Error> {
        let (mut chain, mut names) = (vec![own], Vec::new());
        while let Some(name) = chain.last().and_then(|preset| preset.extend.as_deref()) {
            let is_cycle = names.contains(&name);
            names.push(name);
            if is_cycle {
                return Err(Error::invalid(
                    "threat.presets",
                    format!("presets extend each other in a cycle: {}", names.join(" → ")),
                ));
            }
            chain.push(self.0.get(name).ok_or_else(|| Error::unknown_name("threat preset", name))?);
        }
        let settings = chain.iter().rfold(ThreatSettings::new(), |base, preset| preset.over(base));
        settings.check_ranges().map(|()| settings)
    }
}
