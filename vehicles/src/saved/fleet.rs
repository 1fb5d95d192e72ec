//! A fleet: its vehicles, shells and briefings.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hulldown::{AgentId, Orders, Random, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::version::{self, VERSION};
use crate::briefing::Briefing;
use crate::fleet::{Fleet, Impact};
use crate::headquarters::{Headquarters, TankData};
use crate::navigation::Navigation;
use crate::parking::Stops;
use crate::physics::{Parts, Shell, Turret};
use crate::unit::Unit;
use crate::vehicle::Vehicle;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedFleet<'a> {
    units: Cow<'a, [Unit]>,
    shells: Cow<'a, [Shell]>,
    impacts: Cow<'a, [Impact]>,
    bursts: Cow<'a, [(Impact, Duration)]>,
    headquarters: Cow<'a, Headquarters>,
    #[serde(deserialize_with = "fleet_version")]
    version: u32,
}

fn fleet_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    version::read("Fleet", from)
}

impl Serialize for Fleet {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let saved = SavedFleet {
            units: Cow::Borrowed(&self.units),
            shells: Cow::Borrowed(&self.shells),
            impacts: Cow::Borrowed(&self.impacts),
            bursts: Cow::Borrowed(&self.recent_impacts),
            headquarters: Cow::Borrowed(&self.headquarters),
            version: VERSION,
        };
        saved.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Fleet {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        SavedFleet::deserialize(from).map(|saved| Self {
            units: saved.units.into_owned(),
            shells: saved.shells.into_owned(),
            impacts: saved.impacts.into_owned(),
            recent_impacts: saved.bursts.into_owned(),
            headquarters: saved.headquarters.into_owned(),
        })
    }
}

stored! {
    SavedUnit for Unit {
        agent: AgentId => agent,
        #[serde(deserialize_with = "checked_vehicle")]
        vehicle: Vehicle => vehicle,
        parts: Parts => parts,
        turret: Turret => turret,
        reload: Duration => reload,
        health: f32 => health,
        random: Random => random,
        asked_aim: Option<Vec3> => asked_aim,
        shown_aim: Option<Vec3> => shown_aim,
        by_hand: Option<Orders> => manual_orders,
    }
}

stored! {
    SavedTurret for Turret {
        yaw: f32 => yaw,
        pitch: f32 => pitch,
    }
}

stored! {
    SavedShell for Shell {
        by: AgentId => by,
        origin: Vec3 => origin,
        position: Vec3 => position,
        velocity: Vec3 => velocity,
        damage: f32 => damage,
        age: f32 => age,
        shooter: Parts => shooter,
        #[serde(default)]
        splash: f32 => splash,
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedHeadquarters {
    #[serde(deserialize_with = "checked_briefings")]
    briefings: BTreeMap<AgentId, Briefing>,
    navigation: Navigation,
    parked: BTreeMap<AgentId, Vec3>,
    stops: Stops,
    searches: hulldown_nav::Searches,
}

impl Serialize for Headquarters {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let TankData { briefings, navigation, parked } = TankData::clone(&self.data);
        SavedHeadquarters { briefings, navigation, parked, stops: self.stops.clone(), searches: self.searches.clone() }
            .serialize(to)
    }
}

impl<'de> Deserialize<'de> for Headquarters {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let SavedHeadquarters { briefings, navigation, parked, stops, searches } =
            SavedHeadquarters::deserialize(from)?;
        Ok(Self { data: Arc::new(TankData { briefings, navigation, parked }), stops, searches })
    }
}

/// A save could hold anything, and the physics relies on settings that are in range.
fn checked_vehicle<'de, D: Deserializer<'de>>(from: D) -> Result<Vehicle, D::Error> {
    let vehicle = Vehicle::deserialize(from)?;
    vehicle.check().map(|()| vehicle).map_err(de::Error::custom)
}

/// So do the brains.
fn checked_briefings<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<AgentId, Briefing>, D::Error> {
    let briefings = BTreeMap::<AgentId, Briefing>::deserialize(from)?;
    briefings.values().try_for_each(Briefing::check).map_err(de::Error::custom)?;
    Ok(briefings)
}
