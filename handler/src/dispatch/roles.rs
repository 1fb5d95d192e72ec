//! The step of a tick in which roles are dealt.

use std::time::Duration;

use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Event};

use super::Dispatch;
use crate::role::{CAN_REACH, Contender, Contest, Role, deal_rank};

impl Dispatch<'_> {
    pub(crate) fn deal_roles(&mut self) {
        let is_round = self.begin_round();
        let clock = self.clock();
        let mut contenders = std::mem::take(&mut self.handlers.scratch.contenders);
        let pool = &self.handlers.pool;
        contenders.clear();
        contenders.extend(self.handlers.by_feature.with_roles.ids().iter().filter_map(|&agent| {
            let (target, role) = (self.handlers.target(agent)?.agent, self.handlers.role(agent));
            let can_reach = self.roster.get(agent)?.value(CAN_REACH);
            let (is_out_of_reach, is_limited) =
                (can_reach == Some(0.0), |role: &Role| pool.roles.get(role.rank).is_some_and(|it| it.slots.is_some()));
            // In a round, those with bodies go by how long they have waited, and whoever has had its turn goes last.
            let waited = |role: &Role| if role.rank == 0 { -1 } else { role.since.elapsed(&clock).as_secs() as i64 };
            let turn = role.filter(|_| is_round && can_reach.is_some()).map_or(0, waited);
            let is_kept = |role: &&Role| {
                role.rank < pool.roles.len()
                    && !(is_out_of_reach && is_limited(role))
                    && !(is_round && role.since.has_run_for(pool.min_time, &clock))
            };
            let (held, dealt) = (role.map(Role::rank), role.filter(is_kept).map(Role::rank));
            Some(Contender {
                target,
                agent,
                held,
                dealt,
                distance: None,
                contest: Contest::default(),
                is_out_of_reach,
                turn,
            })
        }));

        contenders.sort_unstable_by_key(|contender| contender.target);
        for table in contenders.chunk_by_mut(|a, b| a.target == b.target) {
            for (rank, role) in pool.roles.iter().enumerate() {
                deal_rank(table, rank, role.slots.map(|slots| slots as usize), self.distances());
            }
        }

        contenders.retain(|contender| contender.dealt != contender.held);
        contenders.sort_unstable_by_key(|contender| contender.agent);
        for contender in &mut contenders {
            let role = contender.dealt.map(|rank| Role {
                name: self.handlers.pool.roles[rank].name.clone(),
                rank,
                since: clock.timer(Duration::ZERO),
                distance: Some(contender.measure(self.distances()))
                    .filter(|distance| distance.is_finite() && contender.turn == 0),
                contest: contender.contest,
                in_round: is_round,
            });
            self.events.push(Event::role_changed(
                contender.agent,
                contender.target,
                role.as_ref().map(|role| role.name.clone()),
            ));
            if let Some(handler) = self.handlers.agents.get_mut(contender.agent) {
                handler.role = role;
            }
        }
        self.handlers.scratch.contenders = contenders;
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
