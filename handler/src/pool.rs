use std::time::Duration;

use hulldown_core::{AgentId, Error, Event, LossReason, Member, settings};

use crate::tracking::Finding;
use crate::{Dispatch, RoleSlots};

settings! {
    /// The settings of the target pool, and of the role slots that every target has.
    pub struct Pool {
        /// The roles in order of rank. Default: 3 `attacker` slots, then any number of `waiter`s.
        roles(into): Vec<RoleSlots> = vec![RoleSlots::new("attacker").slots(3), RoleSlots::new("waiter")],
        /// The time between rounds, in which roles are dealt anew. Default: 8 s.
        round: Duration = Duration::from_secs(8),
        /// How long a role is held before a round can take it away. Default: 8 s.
        ///
        /// Shorter gives roles to the nearest sooner, and makes a pack look more restless.
        min_time: Duration = Duration::from_secs(8),
        /// Whether each round also re-evaluates targets, while the pool holds two or more. Default: false.
        reevaluate: bool = false,
    }
}

impl Pool {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let mut names: Vec<_> = self.roles.iter().map(|role| &*role.name).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::invalid("pool.roles", format!("two roles are named `{}`", pair[0])));
        }
        if names.first().is_some_and(|name| name.is_empty()) {
            return Err(Error::invalid("pool.roles", "a role needs a name"));
        }
        Ok(())
    }
}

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
                (handler.stood_down, handler.bereft) = (false, false);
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
            let Some(handler) = this.handlers.agents.get(agent).filter(|handler| !handler.is_locked()) else { return };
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
            |rolls| &rolls.all,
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
