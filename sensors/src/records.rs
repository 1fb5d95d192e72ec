//! What the game has said of each agent and obstacle. With the last lists, this is all the state that there is.

use std::collections::{BTreeMap, HashMap};
use std::iter::once;
use std::sync::Arc;

use hulldown_core::{AgentId, AgentMap, Error, Recent, Timer};
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::geometry::{ColliderHandle, ColliderSet, Group};
use serde::{Deserialize, Serialize};

use crate::cone::Cone;
use crate::{Obstacle, Senses};

/// Checked settings. Agents with equal ones share them, which keeps a crowd in the processor's cache.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Senses")]
pub(crate) struct Kit {
    pub senses: Senses,
    pub cone: Option<Cone>,
}

impl TryFrom<Senses> for Kit {
    type Error = Error;

    fn try_from(senses: Senses) -> Result<Self, Error> {
        senses.check()?;
        Ok(Self { cone: senses.sight.as_ref().map(Cone::new), senses })
    }
}

impl PartialEq for Kit {
    fn eq(&self, other: &Self) -> bool {
        self.senses == other.senses
    }
}

impl Serialize for Kit {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.senses.serialize(serializer)
    }
}

/// One agent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub body: RigidBodyHandle,
    pub kit: Arc<Kit>,
    pub tracked: Option<AgentId>,
    /// Runs until its next scan. `None` before the first has been scheduled, and without an interval.
    pub next_scan: Option<Timer>,
    /// For how many ticks the ray budget has delayed its scan.
    pub waited: u32,
}

impl Record {
    fn bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        once(self.body).chain(self.kit.senses.parts.iter().copied())
    }
}

/// Every agent's record.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "AgentMap<Record>")]
pub(crate) struct Records {
    pub agents: AgentMap<Record>,
    owners: HashMap<RigidBodyHandle, AgentId>,
    recent_kits: Recent<Kit>,
}

impl Records {
    pub(crate) fn check(&self, agent: Option<AgentId>, body: RigidBodyHandle, senses: &Senses) -> Result<(), Error> {
        senses.check()?;
        self.check_bodies(agent, body, &senses.parts)
    }

    fn check_bodies(
        &self,
        agent: Option<AgentId>,
        body: RigidBodyHandle,
        parts: &[RigidBodyHandle],
    ) -> Result<(), Error> {
        for (field, body) in once(("body", &body)).chain(parts.iter().map(|part| ("parts", part))) {
            if let Some(owner) =
                self.owners.get(body).filter(|&&owner| Some(owner) != agent && self.agents.contains(owner))
            {
                return Err(Error::invalid(field, format!("that body belongs to agent {owner}")));
            }
        }
        Ok(())
    }

    pub(crate) fn insert(&mut self, agent: AgentId, body: RigidBodyHandle, senses: Senses) -> Result<(), Error> {
        self.check_bodies(Some(agent), body, &senses.parts)?;
        let kit = self.recent_kits.share(Arc::new(Kit::try_from(senses)?));
        let record = match self.remove(agent) {
            Some(old) => Record { body, kit, ..old },
            None => Record { body, kit, tracked: None, next_scan: None, waited: 0 },
        };
        self.owners.extend(record.bodies().map(|body| (body, agent)));
        self.agents.insert(agent, record);
        Ok(())
    }

    pub(crate) fn remove(&mut self, agent: AgentId) -> Option<Record> {
        let record = self.agents.remove(agent)?;
        for body in record.bodies() {
            self.owners.remove(&body);
        }
        Some(record)
    }
}

impl Serialize for Records {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.agents.serialize(serializer)
    }
}

impl TryFrom<AgentMap<Record>> for Records {
    type Error = Error;

    fn try_from(mut agents: AgentMap<Record>) -> Result<Self, Error> {
        if let Some((agent, _)) = agents.iter().find(|&(agent, _)| !agents.contains(agent)) {
            return Err(Error::UnknownAgent(agent));
        }
        let mut records = Self::default();
        for (agent, record) in agents.iter_mut() {
            records.owners.extend(record.bodies().map(|body| (body, agent)));
            record.kit = records.recent_kits.share(record.kit.clone());
        }
        Ok(Self { agents, ..records })
    }
}

/// What the game has said of obstacles.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ObstacleRecords {
    /// By the collider's index and generation. Clones share it, since a level may name thousands.
    #[serde(with = "as_pairs")]
    settings: Arc<BTreeMap<(u32, u32), Obstacle>>,
    ignored_groups: u32,
}

impl ObstacleRecords {
    pub(crate) fn set(&mut self, collider: ColliderHandle, obstacle: Obstacle) {
        Arc::make_mut(&mut self.settings).insert(collider.into_raw_parts(), obstacle);
    }

    pub(crate) fn get(&self, collider: ColliderHandle) -> Option<&Obstacle> {
        self.settings.get(&collider.into_raw_parts())
    }

    pub(crate) fn remove(&mut self, collider: ColliderHandle) {
        if self.get(collider).is_some() {
            Arc::make_mut(&mut self.settings).remove(&collider.into_raw_parts());
        }
    }

    /// Forgets every collider that is not in the set.
    pub(crate) fn keep_only(&mut self, colliders: &ColliderSet) {
        let exists =
            |&(index, generation): &(u32, u32)| colliders.contains(ColliderHandle::from_raw_parts(index, generation));
        if !self.settings.keys().all(exists) {
            Arc::make_mut(&mut self.settings).retain(|key, _| exists(key));
        }
    }

    pub(crate) fn set_ignored_groups(&mut self, groups: Group) {
        self.ignored_groups = groups.bits();
    }

    #[inline]
    pub(crate) fn ignored_groups(&self) -> Group {
        Group::from_bits_retain(self.ignored_groups)
    }
}

/// A list of pairs, because JSON has no map whose keys are pairs.
mod as_pairs {
    use super::{Arc, BTreeMap, Deserialize, Obstacle};

    type Settings = Arc<BTreeMap<(u32, u32), Obstacle>>;

    pub(super) fn serialize<S: serde::Serializer>(settings: &Settings, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(settings.iter())
    }

    pub(super) fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Settings, D::Error> {
        Ok(Arc::new(Vec::deserialize(deserializer)?.into_iter().collect()))
    }
}
