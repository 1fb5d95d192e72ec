//! What a [`SensorManager`] stores. Names and order are the format: a new field goes last, with a default.

use std::borrow::Cow;

use hulldown_core::{AgentId, AgentMap, Error, TargetLists, Timer};
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::geometry::{ColliderHandle, Group};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::hearing::Noise;
use crate::manager::SensorManager;
use crate::records::Schedule;
use crate::settings::{Obstacle, Senses};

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
        let settings = sensors.obstacles.iter().map(|(collider, it)| (collider.into_raw_parts(), Cow::Borrowed(it)));
        Self {
            agents,
            obstacles: SavedObstacles { settings: settings.collect(), ignored_groups: sensors.ignored_groups().bits() },
            ray_budget: sensors.ray_budget,
            pending_noises: Cow::Borrowed(&sensors.pending_noises),
            noises: Cow::Borrowed(&sensors.noises),
            lists: sensors.lists.clone(),
            rays_cast: sensors.rays_cast,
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
        for ((index, generation), obstacle) in self.obstacles.settings {
            sensors.obstacles.set(ColliderHandle::from_raw_parts(index, generation), obstacle.into_owned());
        }
        sensors.set_ignored_groups(Group::from_bits_retain(self.obstacles.ignored_groups));
        sensors.ray_budget = self.ray_budget;
        sensors.pending_noises = self.pending_noises.into_owned();
        sensors.noises = self.noises.into_owned();
        sensors.lists = self.lists;
        sensors.rays_cast = self.rays_cast;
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
