//! Commands on the target pool, and the agents whom a target's leaving frees.

use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Error, Event, LossReason, Member};

use super::Dispatch;
use super::tracking::Finding;
use crate::pool::Pool;

impl Dispatch<'_> {
    /// Changes the pool's settings. Roles that no longer fit are dealt anew on the next tick.
    pub fn set_pool(&mut self, pool: Pool) -> Result<(), Error> {
        pool.check()?;
        self.handlers.pool = pool;
        self.rank_roles_anew();
        Ok(())
    }

    /// Adds an agent to the end of the target pool, unless it is there, and ends every stand-down.
    ///
    /// Call [`reevaluate`](Self::reevaluate) next if it should draw agents off their targets.
    pub fn register(&mut self, target: AgentId) -> Result<(), Error> {
        self.roster.require(target)?;
        if !self.handlers.registered.contains(&target) {
            self.handlers.registered.push(target);
            self.events.push(Event::registered(target));
        }
        if std::mem::take(&mut self.handlers.any_stood_down) {
            for (_, handler) in self.handlers.agents.iter_mut().filter(|(_, handler)| handler.stood_down) {
                (handler.stood_down, handler.needs_selection) = (false, false);
            }
        }
        Ok(())
    }

    /// Takes an agent out of the target pool. The pool agents on it lose it, and choose again on the next tick.
    pub fn unregister(&mut self, target: AgentId) -> Result<(), Error> {
        self.roster.require(target)?;
        if self.leave_pool(target) {
            self.for_each_pool_agent(|this, agent| {
                if this.handlers.target(agent).is_some_and(|own| own.agent == target) {
                    this.lose(agent, LossReason::Unregistered);
                }
            });
        }
        Ok(())
    }

    /// Runs the selector of each pool agent that has a target and is neither pinned nor holding. Only another answer
    /// than nobody or the same target changes anything.
    pub fn reevaluate(&mut self) {
        self.for_each_pool_agent(|this, agent| {
            let Some(handler) = this.handlers.agents.get(agent) else { return };
            if handler.eligibility(this.handlers.selector_of(handler)).is_none_or(|rules| rules.why_locked().is_some())
            {
                return;
            }
            // A target that is no longer valid is left to the next tick, which knows the true reason for its loss.
            if handler.target.is_some_and(|target| this.roster.passes(agent, target.agent))
                && let Some(target) = this.select(agent, None)
            {
                this.take(agent, target, Finding::Selected);
            }
        });
    }

    pub(crate) fn for_each_pool_agent(&mut self, mut act: impl FnMut(&mut Self, AgentId)) {
        self.for_each(
            |agents| &agents.all,
            |this, agent| {
                let uses_pool = this.handlers.agents.get(agent).is_some_and(|handler| handler.uses_pool());
                if uses_pool && this.roster.get(agent).is_some_and(Member::is_living) {
                    act(this, agent);
                }
            },
        );
    }

    pub(crate) fn depart_from_pool(&mut self, target: AgentId) {
        if self.leave_pool(target) {
            self.handlers.departed.push(target);
        }
    }

    fn leave_pool(&mut self, target: AgentId) -> bool {
        let Some(place) = self.handlers.registered.iter().position(|&other| other == target) else { return false };
        self.handlers.registered.remove(place);
        self.events.push(Event::unregistered(target));
        true
    }

    pub(crate) fn note_orphan(&mut self, agent: AgentId, target: AgentId, reason: LossReason) {
        let was_left = match reason {
            LossReason::Unregistered => true,
            LossReason::Dead => self.handlers.registered.contains(&target),
            LossReason::Despawned => self.handlers.departed.contains(&target),
            _ => false,
        };
        if was_left {
            self.handlers.orphans.push((target, agent));
        }
    }

    pub(crate) fn announce_orphans(&mut self) {
        let orphans = &mut self.handlers.orphans;
        orphans.sort_unstable();
        orphans.dedup();
        for freed in orphans.chunk_by(|a, b| a.0 == b.0) {
            self.events.push(Event::orphaned(freed[0].0, freed.iter().map(|&(_, agent)| agent).collect()));
        }
        orphans.clear();
        self.handlers.departed.clear();
    }
}
