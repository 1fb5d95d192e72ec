use std::fmt;
use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use crate::memory::grow;

const SLOT_BITS: u32 = 24;
pub(crate) const MAX_AGENTS: usize = 1 << SLOT_BITS;
const MAX_SERIAL: u64 = u64::MAX >> SLOT_BITS;

/// Names one agent for ever: after a despawn it resolves to `None`, never to a later agent.
///
/// Ids compare in agent order, the order of creation, which settles every tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AgentId(NonZeroU64);

impl AgentId {
    /// It stands in while a stored id is read. No agent has it, since serial numbers start at 1.
    pub(crate) const NOBODY: Self = Self(NonZeroU64::MIN);

    pub(crate) fn new(serial: u64, slot: usize) -> Option<Self> {
        let fits = (1..=MAX_SERIAL).contains(&serial) && slot < MAX_AGENTS;
        NonZeroU64::new(serial << SLOT_BITS | slot as u64).filter(|_| fits).map(Self)
    }

    /// A small index for the game's own arrays. No two agents share one at a time, but it is reused after a despawn.
    #[inline]
    pub fn slot(self) -> usize {
        self.0.get() as usize & (MAX_AGENTS - 1)
    }

    /// Counts the agents created, from 1. It is never reused.
    #[inline]
    pub fn serial(self) -> u64 {
        self.0.get() >> SLOT_BITS
    }
}

impl fmt::Display for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.serial())
    }
}

impl fmt::Debug for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AgentId({self})")
    }
}

/// A value for each of some agents, in a flat array. A stale id finds nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AgentMap<T> {
    slots: Vec<Option<(AgentId, T)>>,
}

/// Asks for the memory of the value that is a few slots after an agent's. Unlike [`in_later_slot`], it does not wait to see if there is one.
#[inline(always)]
pub fn fetch_slot_after<T>(map: &AgentMap<T>, agent: AgentId) {
    map.slots.get(agent.slot() + 8).inspect(|slot| crate::memory::fetch(*slot));
}

impl<T> Default for AgentMap<T> {
    fn default() -> Self {
        Self { slots: Vec::new() }
    }
}

impl<T> AgentMap<T> {
    /// An empty map.
    pub fn new() -> Self {
        Self::default()
    }

    /// The agent's value.
    #[inline]
    pub fn get(&self, agent: AgentId) -> Option<&T> {
        self.slots.get(agent.slot())?.as_ref().filter(|(owner, _)| *owner == agent).map(|(_, value)| value)
    }

    /// The agent's value, to change it.
    #[inline]
    pub fn get_mut(&mut self, agent: AgentId) -> Option<&mut T> {
        self.slots.get_mut(agent.slot())?.as_mut().filter(|(owner, _)| *owner == agent).map(|(_, value)| value)
    }

    /// Whether the agent has a value.
    #[inline]
    pub fn contains(&self, agent: AgentId) -> bool {
        self.get(agent).is_some()
    }

    /// Sets the agent's value, in place of whatever its slot held.
    pub fn insert(&mut self, agent: AgentId, value: T) {
        *self.slot_mut(agent) = Some((agent, value));
    }

    /// The agent's value, which is made first if there is none.
    pub fn get_or_insert_with(&mut self, agent: AgentId, make: impl FnOnce() -> T) -> &mut T {
        let slot = self.slot_mut(agent);
        slot.take_if(|(owner, _)| *owner != agent);
        &mut slot.get_or_insert_with(|| (agent, make())).1
    }

    /// Takes the agent's value out.
    pub fn remove(&mut self, agent: AgentId) -> Option<T> {
        self.slots.get_mut(agent.slot())?.take_if(|(owner, _)| *owner == agent).map(|(_, value)| value)
    }

    /// Takes every value out, and keeps the memory.
    pub fn clear(&mut self) {
        self.slots.clear();
    }

    /// Every entry, by slot. That order is repeatable, but it is not agent order.
    pub fn iter(&self) -> impl Iterator<Item = (AgentId, &T)> {
        self.slots.iter().flatten().map(|(agent, value)| (*agent, value))
    }

    /// Every entry, by slot, to change it.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (AgentId, &mut T)> {
        self.slots.iter_mut().flatten().map(|(agent, value)| (*agent, value))
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn by_slot_mut(&mut self) -> &mut [Option<(AgentId, T)>] {
        &mut self.slots
    }

    fn slot_mut(&mut self, agent: AgentId) -> &mut Option<(AgentId, T)> {
        if self.slots.len() <= agent.slot() {
            grow(&mut self.slots, agent.slot() + 1, || None);
        }
        &mut self.slots[agent.slot()]
    }
}

/// The value so many slots after that of `agent`, whoever has it.
#[inline]
pub fn in_later_slot<T>(map: &AgentMap<T>, agent: AgentId, slots: usize) -> Option<&T> {
    map.slots.get(agent.slot() + slots)?.as_ref().map(|(_, value)| value)
}

/// Who has a value in the slot that `agent` would use: itself, or an earlier agent.
pub fn owner_of_slot<T>(map: &AgentMap<T>, agent: AgentId) -> Option<AgentId> {
    map.slots.get(agent.slot())?.as_ref().map(|(owner, _)| *owner)
}

/// The entries in runs of so many slots, for threads to share.
pub fn chunks_mut<T: Send>(
    map: &mut AgentMap<T>,
    slots: usize,
) -> impl ExactSizeIterator<Item = impl Iterator<Item = (AgentId, &mut T)>> + Send {
    map.slots.chunks_mut(slots).map(|chunk| chunk.iter_mut().flatten().map(|(agent, value)| (*agent, value)))
}

/// An id as it is stored.
#[inline]
pub fn id_bits(agent: AgentId) -> u64 {
    agent.0.get()
}

/// The id that is stored so.
pub fn id_from_bits(bits: u64) -> Option<AgentId> {
    NonZeroU64::new(bits).map(AgentId)
}
