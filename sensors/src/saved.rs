//! What a [`SensorManager`] stores. Names and order are the format: a new field goes last, with a default.

mod senses;

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::{AgentId, AgentMap, Error, Life, TargetLists, Timer};
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::geometry::{ColliderHandle, Group};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::senses::{StoredClarity, StoredCone, join_sight, split_sight};
use crate::manager::SensorManager;
use crate::noise::Noise;
use crate::notice::PlacedClue;
use crate::records::Schedule;
use crate::settings::{Clue, ClueId, Light, LightId, Obstacle, Senses};
use crate::suite::SuiteState;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename = "SensorManager")]
struct SavedSensors<'a> {
    agents: AgentMap<SavedAgent<'a>>,
    obstacles: SavedObstacles<'a>,
    ray_budget: Option<u32>,
    pending_noises: Cow<'a, [Noise]>,
    noises: Cow<'a, [Noise]>,
    lists: TargetLists,
    rays_cast: u64,
    lighting: SavedLighting<'a>,
    noticing: SavedNoticing<'a>,
    default_scale: Option<Arc<str>>,
    suites: Vec<(AgentId, Cow<'a, SuiteState>)>,
    late_noises: Cow<'a, [(Noise, u8)]>,
}

#[derive(Serialize, Deserialize)]
#[serde(default, rename = "Lighting")]
struct SavedLighting<'a> {
    ambient: f32,
    created: u64,
    lights: Vec<(LightId, Cow<'a, Light>)>,
    /// What the game has set on agents.
    given: Vec<(AgentId, f32)>,
}

impl Default for SavedLighting<'_> {
    fn default() -> Self {
        Self { ambient: 1.0, created: 0, lights: Vec::new(), given: Vec::new() }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename = "Noticing")]
struct SavedNoticing<'a> {
    created: u64,
    clues: Vec<SavedClue<'a>>,
    /// Each agent that has been noticed, in which life, and by whom.
    agents: Vec<(AgentId, Life, Vec<AgentId>)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "PlacedClue")]
struct SavedClue<'a> {
    id: ClueId,
    settings: Cow<'a, Clue>,
    end: Option<(Duration, Timer)>,
    noticed_by: Vec<AgentId>,
}

impl<'a> SavedLighting<'a> {
    fn of(sensors: &'a SensorManager) -> Self {
        let lights = sensors.lights().map(|(id, light)| (id, Cow::Borrowed(light))).collect();
        let given = sensors.lights.all_given().collect();
        Self { ambient: sensors.ambient(), created: sensors.lights.created, lights, given }
    }

    fn restore(self, sensors: &mut SensorManager) -> Result<(), Error> {
        sensors.set_ambient(self.ambient)?;
        sensors.lights.created = check_serials("lights", self.created, self.lights.iter().map(|(id, _)| id.0))?;
        for (id, light) in self.lights {
            sensors.check_light(&light)?;
            sensors.lights.set(id, light.into_owned());
        }
        self.given.into_iter().try_for_each(|(agent, light)| sensors.set_light_on(agent, Some(light)))
    }
}

impl<'a> SavedNoticing<'a> {
    fn of(sensors: &'a SensorManager) -> Self {
        let (clues, memory) = (&sensors.noticing.clues, &sensors.noticing.memory);
        let clue = |(serial, clue): (u64, &'a PlacedClue)| {
            let (id, settings) = (ClueId(serial), Cow::Borrowed(&clue.settings));
            SavedClue { id, settings, end: clue.end, noticed_by: sensors.noticers_of_clue(id).collect() }
        };
        let agents = memory.agents().map(|(agent, life)| (agent, life, sensors.noticers_of(agent).collect()));
        Self { created: clues.created, clues: clues.registry.iter().map(clue).collect(), agents: agents.collect() }
    }

    fn restore(self, sensors: &mut SensorManager) -> Result<(), Error> {
        let noticing = &mut sensors.noticing;
        noticing.clues.created = check_serials("clues", self.created, self.clues.iter().map(|clue| clue.id.0))?;
        for SavedClue { id, settings, end, noticed_by } in self.clues {
            settings.check()?;
            noticing.clues.insert(id, PlacedClue { settings: settings.into_owned(), end });
            noticed_by.into_iter().for_each(|observer| noticing.memory.add_clue(observer, id));
        }
        for (agent, life, noticed_by) in self.agents {
            noticed_by.into_iter().for_each(|observer| noticing.memory.add_agent(observer, agent, life));
        }
        Ok(())
    }
}

/// Gives `created` back if the serial numbers rise up to it, and it leaves room for more.
fn check_serials(field: &'static str, created: u64, mut serials: impl Iterator<Item = u64>) -> Result<u64, Error> {
    let last = serials.try_fold(0, |last, serial| (serial > last).then_some(serial));
    let is_sound = last.is_some_and(|last| last <= created) && created < u64::MAX / 2;
    if is_sound { Ok(created) } else { Err(Error::invalid(field, "their ids contradict each other")) }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Record")]
struct SavedAgent<'a> {
    body: RigidBodyHandle,
    #[serde(rename = "kit")]
    senses: Cow<'a, Senses>,
    tracked: Option<AgentId>,
    next_scan: Option<Timer>,
    waited: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename = "ObstacleRecords")]
struct SavedObstacles<'a> {
    /// Each with its collider's index and generation. A list, because JSON has no map whose keys are pairs.
    settings: Vec<((u32, u32), Cow<'a, Obstacle>)>,
    ignored_groups: u32,
}

impl<'a> SavedSensors<'a> {
    fn of(sensors: &'a SensorManager) -> Self {
        let mut agents = AgentMap::new();
        for (agent, record) in sensors.records.agents.iter() {
            let Schedule { tracked, next_scan, waited } = record.schedule;
            let senses = Cow::Borrowed(&record.settings.senses);
            agents.insert(agent, SavedAgent { body: record.body, senses, tracked, next_scan, waited });
        }
        let suites = sensors.suites.states.iter().filter(|(_, suite)| !suite.is_blank());
        let settings = sensors.obstacles.iter().map(|(collider, it)| (collider.into_raw_parts(), Cow::Borrowed(it)));
        Self {
            agents,
            obstacles: SavedObstacles { settings: settings.collect(), ignored_groups: sensors.ignored_groups().bits() },
            ray_budget: sensors.ray_budget,
            pending_noises: Cow::Borrowed(&sensors.pending_noises),
            noises: Cow::Borrowed(&sensors.noises),
            lists: sensors.lists.clone(),
            rays_cast: sensors.rays_cast,
            lighting: SavedLighting::of(sensors),
            noticing: SavedNoticing::of(sensors),
            default_scale: sensors.scales.default.clone(),
            suites: suites.map(|(agent, suite)| (agent, Cow::Borrowed(suite))).collect(),
            late_noises: Cow::Borrowed(&sensors.late_noises),
        }
    }

    fn restore(mut self) -> Result<SensorManager, Error> {
        if let Some((agent, _)) = self.agents.iter().find(|&(agent, _)| !self.agents.contains(agent)) {
            return Err(Error::UnknownAgent(agent));
        }
        let mut sensors = SensorManager::new();
        for (agent, saved) in self.agents.iter_mut() {
            let schedule = Schedule { tracked: saved.tracked, next_scan: saved.next_scan, waited: saved.waited };
            sensors.records.put(agent, saved.body, std::mem::take(&mut saved.senses).into_owned(), schedule)?;
        }
        for (agent, suite) in self.suites {
            if !(sensors.records.equipped.contains(&agent) && suite.is_sound()) {
                return Err(Error::invalid("suites", format!("the state of the sensors of agent {agent} is damaged")));
            }
            sensors.suites.states.insert(agent, suite.into_owned());
        }
        for agent in sensors.records.equipped.clone() {
            sensors.fit_suite(agent);
        }
        for ((index, generation), obstacle) in self.obstacles.settings {
            sensors.obstacles.set(ColliderHandle::from_raw_parts(index, generation), obstacle.into_owned());
        }
        sensors.set_ignored_groups(Group::from_bits_retain(self.obstacles.ignored_groups));
        sensors.ray_budget = self.ray_budget;
        sensors.pending_noises = self.pending_noises.into_owned();
        sensors.noises = self.noises.into_owned();
        sensors.late_noises = self.late_noises.into_owned();
        sensors.lists = self.lists;
        sensors.rays_cast = self.rays_cast;
        sensors.scales.default = self.default_scale;
        self.lighting.restore(&mut sensors)?;
        self.noticing.restore(&mut sensors)?;
        Ok(sensors)
    }
}

impl Serialize for SensorManager {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedSensors::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SensorManager {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedSensors::deserialize(deserializer)?.restore().map_err(serde::de::Error::custom)
    }
}
