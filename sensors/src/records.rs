//! What the game has said of each agent and obstacle. With the last lists, this is all the state that there is.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::once;
use std::sync::Arc;

use hulldown_core::internal::Recent;
use hulldown_core::{AgentId, AgentMap, Error, Timer};
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::geometry::{ColliderHandle, ColliderSet, Group};
use rustc_hash::FxHashMap;

use crate::equipment::Equipment;
use crate::settings::{Obstacle, Senses};
pub(crate) use crate::shared_senses::SharedSenses;

/// When an agent looks, and at whom.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Schedule {
    /// Whom it checks between scans.
    pub tracked: Option<AgentId>,
    /// Runs until its next scan. `None` before the first has been scheduled, and without an interval.
    pub next_scan: Option<Timer>,
    /// For how many ticks the ray budget has delayed its scan.
    pub waited: u32,
}

/// One agent.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub body: RigidBodyHandle,
    pub settings: Arc<SharedSenses>,
    pub schedule: Schedule,
}

impl Record {
    fn bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        once(self.body).chain(self.settings.senses.parts.iter().copied())
    }
}

/// Every agent's record.
#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    pub agents: AgentMap<Record>,
    /// Those who have a sensor and something to notice.
    pub noticers: BTreeSet<AgentId>,
    /// Those who have [`Equipment`].
    pub equipped: BTreeSet<AgentId>,
    /// Those of them for whom a tick has [work](Equipment::has_work) besides the batch.
    pub working: BTreeSet<AgentId>,
    /// Those whose jammer is switched on.
    pub jammers: BTreeSet<AgentId>,
    /// Those who have a signature other than 1.
    pub with_signatures: BTreeSet<AgentId>,
    /// Counts the records that were set, removed or given a new schedule.
    pub changes: u64,
    /// Those who have been given another target since the last pass.
    pub retargeted: Vec<AgentId>,
    owners: FxHashMap<RigidBodyHandle, AgentId>,
    recent: Recent<SharedSenses>,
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
        let schedule = self.agents.get(agent).map(|old| old.schedule).unwrap_or_default();
        self.put(agent, body, senses, schedule)
    }

    /// Sets an agent's whole record, unless a setting is out of range.
    pub(crate) fn put(
        &mut self,
        agent: AgentId,
        body: RigidBodyHandle,
        senses: Senses,
        schedule: Schedule,
    ) -> Result<(), Error> {
        let record = Record { body, settings: self.recent.share(Arc::new(SharedSenses::new(senses)?)), schedule };
        self.remove(agent);
        self.owners.extend(record.bodies().map(|body| (body, agent)));
        let SharedSenses { senses, equipment, .. } = &*record.settings;
        self.noticers.extend((senses.has_sensors() && senses.notice.is_some()).then_some(agent));
        self.equipped.extend(equipment.is_some().then_some(agent));
        self.working.extend(equipment.as_ref().is_some_and(|it| it.has_work()).then_some(agent));
        self.jammers.extend(senses.jammer.as_ref().is_some_and(|jammer| jammer.enabled).then_some(agent));
        self.with_signatures.extend(senses.signature.values().any(|&factor| factor != 1.0).then_some(agent));
        self.agents.insert(agent, record);
        Ok(())
    }

    /// `agents` is about how many there are.
    #[inline]
    pub(crate) fn track(&mut self, agent: AgentId, target: Option<AgentId>, agents: usize) {
        let Some(record) = self.agents.get_mut(agent).filter(|record| record.schedule.tracked != target) else {
            return;
        };
        record.schedule.tracked = target;
        if self.retargeted.len() > agents {
            self.retargeted.clear();
            self.changes += 1;
        }
        self.retargeted.reserve((agents + 1).saturating_sub(self.retargeted.len()));
        self.retargeted.push(agent);
    }

    #[inline]
    pub(crate) fn equipment(&self, agent: AgentId) -> Option<&Equipment> {
        self.agents.get(agent)?.settings.equipment.as_deref()
    }

    /// The record of the agent of which a body is a part.
    pub(crate) fn of_body(&self, body: RigidBodyHandle) -> Option<&Record> {
        self.agents.get(*self.owners.get(&body)?)
    }

    pub(crate) fn remove(&mut self, agent: AgentId) {
        self.changes += 1;
        for list in
            [&mut self.noticers, &mut self.equipped, &mut self.working, &mut self.jammers, &mut self.with_signatures]
        {
            list.remove(&agent);
        }
        for body in self.agents.remove(agent).iter().flat_map(Record::bodies) {
            self.owners.remove(&body);
        }
    }
}

/// What the game has said of obstacles.
#[derive(Clone, Debug, Default)]
pub(crate) struct ObstacleRecords {
    /// By the collider's index and generation. Clones share it, since a level may name thousands.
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

    pub(crate) fn iter(&self) -> impl Iterator<Item = (ColliderHandle, &Obstacle)> {
        self.settings.iter().map(|(&(index, generation), it)| (ColliderHandle::from_raw_parts(index, generation), it))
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
