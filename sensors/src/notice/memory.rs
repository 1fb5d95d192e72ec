//! Who has noticed what, so that each is noticed once.

use std::collections::{BTreeMap, BTreeSet};

use hulldown_core::{AgentId, Life, Roster};

use crate::settings::ClueId;

/// Something that can be noticed by sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Seen {
    Agent(AgentId),
    Clue(ClueId),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NoticeMemory {
    /// For each observer, what it has noticed; and the same the other way round. No set is empty.
    by_observer: BTreeMap<AgentId, BTreeSet<Seen>>,
    by_thing: BTreeMap<Seen, BTreeSet<AgentId>>,
    /// The life in which each of the agents among the things was noticed.
    lives: BTreeMap<AgentId, Life>,
}

impl NoticeMemory {
    /// What an observer has noticed, if anything.
    #[inline]
    pub(crate) fn of(&self, observer: AgentId) -> Option<&BTreeSet<Seen>> {
        self.by_observer.get(&observer)
    }

    pub(crate) fn add_clue(&mut self, observer: AgentId, clue: ClueId) {
        self.add(observer, Seen::Clue(clue));
    }

    pub(crate) fn add_agent(&mut self, observer: AgentId, other: AgentId, life: Life) {
        self.lives.insert(other, life);
        self.add(observer, Seen::Agent(other));
    }

    fn add(&mut self, observer: AgentId, thing: Seen) {
        self.by_observer.entry(observer).or_default().insert(thing);
        self.by_thing.entry(thing).or_default().insert(observer);
    }

    /// Those who have noticed a thing, in agent order.
    pub(crate) fn observers_of(&self, thing: Seen) -> impl Iterator<Item = AgentId> {
        self.by_thing.get(&thing).into_iter().flatten().copied()
    }

    /// The agents that someone has noticed, each with the life that it had.
    pub(crate) fn agents(&self) -> impl Iterator<Item = (AgentId, Life)> {
        self.lives.iter().map(|(&agent, &life)| (agent, life))
    }

    /// Makes everyone forget a thing.
    pub(crate) fn forget(&mut self, thing: Seen) {
        if let Seen::Agent(agent) = thing {
            self.lives.remove(&agent);
        }
        for observer in self.by_thing.remove(&thing).into_iter().flatten() {
            take_from(&mut self.by_observer, observer, thing);
        }
    }

    /// Makes an observer forget everything.
    pub(crate) fn clear(&mut self, observer: AgentId) {
        for thing in self.by_observer.remove(&observer).into_iter().flatten() {
            if take_from(&mut self.by_thing, thing, observer) {
                self.forget(thing);
            }
        }
    }

    /// Forgets the agents whose life has changed, or who are gone.
    pub(crate) fn forget_changed(&mut self, roster: &Roster) {
        let has_changed =
            |&(agent, life): &(AgentId, Life)| roster.get(agent).is_none_or(|it| it.profile().life != life);
        for (agent, _) in self.agents().filter(has_changed).collect::<Vec<_>>() {
            self.forget(Seen::Agent(agent));
        }
    }
}

/// Takes a value out of a key's set. Returns whether that was its last.
fn take_from<K: Ord, V: Ord>(sets: &mut BTreeMap<K, BTreeSet<V>>, key: K, value: V) -> bool {
    let was_last = sets.get_mut(&key).is_some_and(|set| set.remove(&value) && set.is_empty());
    was_last && sets.remove(&key).is_some()
}
