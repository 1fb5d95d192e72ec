use std::sync::Arc;
use std::time::Duration;

use hulldown_core::{AgentId, Distances, Event, Timer};
use serde::{Deserialize, Serialize};

use crate::Dispatch;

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Role {
    name: Arc<str>,
    /// Past the end of the pool's roles for one that no longer exists.
    rank: usize,
    since: Timer,
    distance: Option<f32>,
    contest: Contest,
    in_round: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Contest {
    contenders: usize,
    free_slots: Option<usize>,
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
pub(crate) struct Seat {
    target: AgentId,
    agent: AgentId,
    held: Option<usize>,
    dealt: Option<usize>,
    distance: Option<f32>,
    contest: Contest,
}

impl Seat {
    fn measure(&mut self, distances: &dyn Distances) -> f32 {
        *self.distance.get_or_insert_with(|| distances.distance(self.agent, self.target).unwrap_or(f32::INFINITY))
    }
}

impl Dispatch<'_> {
    pub(crate) fn deal_roles(&mut self) {
        let is_round = self.begin_round();
        let clock = self.clock();
        let mut seats = std::mem::take(&mut self.handlers.scratch.seats);
        let pool = &self.handlers.pool;
        seats.clear();
        seats.extend(self.handlers.rolls.with_roles.ids().iter().filter_map(|&agent| {
            let (target, role) = (self.handlers.target(agent)?.agent, self.handlers.role(agent));
            let is_kept = |role: &&Role| {
                role.rank < pool.roles.len() && !(is_round && role.since.has_run_for(pool.min_time, &clock))
            };
            let (held, dealt) = (role.map(Role::rank), role.filter(is_kept).map(Role::rank));
            Some(Seat { target, agent, held, dealt, distance: None, contest: Contest::default() })
        }));

        seats.sort_unstable_by_key(|seat| seat.target);
        for table in seats.chunk_by_mut(|a, b| a.target == b.target) {
            for (rank, role) in pool.roles.iter().enumerate() {
                deal_rank(table, rank, role.slots.map(|slots| slots as usize), self.distances());
            }
        }

        seats.retain(|seat| seat.dealt != seat.held);
        seats.sort_unstable_by_key(|seat| seat.agent);
        for seat in &mut seats {
            let role = seat.dealt.map(|rank| Role {
                name: self.handlers.pool.roles[rank].name.clone(),
                rank,
                since: clock.timer(Duration::ZERO),
                distance: Some(seat.measure(self.distances())).filter(|distance| distance.is_finite()),
                contest: seat.contest,
                in_round: is_round,
            });
            self.events.push(Event::role_changed(seat.agent, seat.target, role.as_ref().map(|role| role.name.clone())));
            if let Some(handler) = self.handlers.agents.get_mut(seat.agent) {
                handler.role = role;
            }
        }
        self.handlers.scratch.seats = seats;
    }

    /// Whether a round is due. If so, it restarts its timer and re-evaluates.
    fn begin_round(&mut self) -> bool {
        let (clock, pool) = (self.clock(), &self.handlers.pool);
        let is_round = self.handlers.since_round.is_some_and(|since| since.has_run_for(pool.round, &clock));
        if is_round || self.handlers.since_round.is_none() {
            self.handlers.since_round = Some(clock.timer(Duration::ZERO));
        }
        if is_round && pool.reevaluate && self.handlers.registered.len() >= 2 {
            self.reevaluate();
        }
        is_round
    }

    pub(crate) fn drop_role(&mut self, agent: AgentId) {
        if let Some(handler) = self.handlers.agents.get_mut(agent)
            && let Some((_, target)) = handler.role.take().zip(handler.target.as_ref())
        {
            self.events.push(Event::role_changed(agent, target.agent, None));
        }
    }

    /// Finds each held role again, by name, among the pool's new roles.
    pub(crate) fn rank_roles_anew(&mut self) {
        let roles = &self.handlers.pool.roles;
        for role in self.handlers.agents.iter_mut().filter_map(|(_, handler)| handler.role.as_mut()) {
            role.rank = roles.iter().position(|slots| slots.name == role.name).unwrap_or(roles.len());
        }
    }
}

/// Gives the free slots of one rank on one target to the nearest who have no role or a lower one.
fn deal_rank(table: &mut [Seat], rank: usize, slots: Option<usize>, distances: &dyn Distances) {
    let holds = |seat: &Seat| seat.dealt == Some(rank);
    let contends = |seat: &Seat| seat.dealt.is_none_or(|dealt| dealt > rank);
    let holders = table.iter().filter(|seat| holds(seat)).count();
    let free_slots = slots.map(|slots| slots.saturating_sub(holders));
    if let Some(slots) = slots.filter(|&slots| holders > slots) {
        // The slots were cut while they were held.
        nearest_first(table, holds, distances)[slots..].iter_mut().for_each(|seat| seat.dealt = None);
    }
    if free_slots == Some(0) {
        return;
    }

    let contest = Contest { contenders: table.iter().filter(|seat| contends(seat)).count(), free_slots };
    let winners = match free_slots {
        Some(free) if free < contest.contenders => &mut nearest_first(table, contends, distances)[..free],
        _ => table,
    };
    for seat in winners.iter_mut().filter(|seat| contends(seat)) {
        (seat.dealt, seat.contest) = (Some(rank), contest);
    }
}

fn nearest_first<'a>(
    table: &'a mut [Seat],
    counts: impl Fn(&Seat) -> bool,
    distances: &dyn Distances,
) -> &'a mut [Seat] {
    table.sort_unstable_by_key(|seat| !counts(seat));
    let count = table.partition_point(counts);
    let chosen = &mut table[..count];
    for seat in chosen.iter_mut() {
        seat.measure(distances);
    }
    let distance = |seat: &Seat| seat.distance.unwrap_or(f32::INFINITY);
    chosen.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.agent.cmp(&b.agent)));
    chosen
}
