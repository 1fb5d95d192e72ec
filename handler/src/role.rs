use std::sync::Arc;

use hulldown_core::{AgentId, Distances, Timer};
use serde::{Deserialize, Serialize};

/// The value that says whether an agent can get at its target: 1 or 0. `AiWorld` sets it for every body.
///
/// With 0 an agent takes no role whose slots are limited. Those who have the value take turns at such roles.
pub const CAN_REACH: &str = "can_reach";

/// A role, and how many of those on one target can hold it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoleSlots {
    /// What events and brains call it.
    pub name: Arc<str>,
    /// How many can hold it; `None` for any number.
    pub slots: Option<u32>,
}

impl RoleSlots {
    /// A role that any number can hold.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), slots: None }
    }

    /// Limits how many of those on one target can hold it.
    #[must_use]
    pub fn slots(mut self, slots: impl Into<Option<u32>>) -> Self {
        self.slots = slots.into();
        self
    }
}

/// The role that an agent holds, and why it got it.
#[derive(Clone, Debug, PartialEq)]
pub struct Role {
    pub(crate) name: Arc<str>,
    /// Past the end of the pool's roles for one that no longer exists.
    pub(crate) rank: usize,
    pub(crate) since: Timer,
    pub(crate) distance: Option<f32>,
    pub(crate) contest: Contest,
    pub(crate) in_round: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Contest {
    pub contenders: usize,
    pub free_slots: Option<usize>,
}

impl Role {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its place among the pool's roles; 0 is the highest.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// The agent's distance to its target when it got the role.
    ///
    /// `None` if it got the role because it was its turn.
    pub fn distance(&self) -> Option<f32> {
        self.distance
    }

    /// How many wanted the role then, itself included.
    pub fn contenders(&self) -> usize {
        self.contest.contenders
    }

    /// How many slots were free then, which went to the nearest; `None` if there was no limit.
    pub fn free_slots(&self) -> Option<usize> {
        self.contest.free_slots
    }

    /// Whether it got the role on the tick of a round.
    pub fn came_in_round(&self) -> bool {
        self.in_round
    }
}

/// An agent's place in one tick's deal.
#[derive(Clone, Debug)]
pub(crate) struct Contender {
    pub target: AgentId,
    pub agent: AgentId,
    pub held: Option<usize>,
    pub dealt: Option<usize>,
    pub distance: Option<f32>,
    pub contest: Contest,
    /// It takes no slot of a role that has only so many.
    pub is_out_of_reach: bool,
    /// A greater one goes first, however far away it is.
    pub turn: i64,
}

impl Contender {
    pub(crate) fn measure(&mut self, distances: &dyn Distances) -> f32 {
        *self.distance.get_or_insert_with(|| distances.distance(self.agent, self.target).unwrap_or(f32::INFINITY))
    }
}

/// Gives the free slots of one rank on one target to the nearest who have no role or a lower one.
pub(crate) fn deal_rank(table: &mut [Contender], rank: usize, slots: Option<usize>, distances: &dyn Distances) {
    let holds = |contender: &Contender| contender.dealt == Some(rank);
    let contends =
        |it: &Contender| it.dealt.is_none_or(|dealt| dealt > rank) && !(it.is_out_of_reach && slots.is_some());
    let holders = table.iter().filter(|contender| holds(contender)).count();
    let free_slots = slots.map(|slots| slots.saturating_sub(holders));
    if let Some(slots) = slots.filter(|&slots| holders > slots) {
        // The slots were cut while they were held.
        nearest_first(table, holds, distances)[slots..].iter_mut().for_each(|contender| contender.dealt = None);
    }
    if free_slots == Some(0) {
        return;
    }

    let contest = Contest { contenders: table.iter().filter(|contender| contends(contender)).count(), free_slots };
    let winners = match free_slots {
        Some(free) if free < contest.contenders => &mut nearest_first(table, contends, distances)[..free],
        _ => table,
    };
    for contender in winners.iter_mut().filter(|contender| contends(contender)) {
        (contender.dealt, contender.contest) = (Some(rank), contest);
    }
}

fn nearest_first<'a>(
    table: &'a mut [Contender],
    counts: impl Fn(&Contender) -> bool,
    distances: &dyn Distances,
) -> &'a mut [Contender] {
    table.sort_unstable_by_key(|contender| !counts(contender));
    let count = table.partition_point(counts);
    let chosen = &mut table[..count];
    for contender in chosen.iter_mut() {
        contender.measure(distances);
    }
    let distance = |contender: &Contender| contender.distance.unwrap_or(f32::INFINITY);
    chosen.sort_unstable_by(|a, b| {
        b.turn.cmp(&a.turn).then(distance(a).total_cmp(&distance(b))).then(a.agent.cmp(&b.agent))
    });
    chosen
}
