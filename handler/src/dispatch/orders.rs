//! Orders by hand. They also move pinned agents, and do nothing to one that does not live.

use hulldown_core::internal::RosterExt;
use hulldown_core::{AgentId, Error, LossReason};

use super::Dispatch;
use super::tracking::Finding;
use crate::handler::Handler;

impl Dispatch<'_> {
    /// Stops and disables the lose timer, for an agent that hides on purpose. The hold ends with its target.
    pub fn hold_target(&mut self, agent: AgentId) -> Result<(), Error> {
        if let Some(target) = self.handler_mut(agent)?.target.as_mut() {
            (target.held, target.lose_timer) = (true, None);
        }
        Ok(())
    }

    /// Ends a hold. If the target is hidden, a full lose timer starts on the next tick.
    pub fn release_target(&mut self, agent: AgentId) -> Result<(), Error> {
        if let Some(target) = self.handler_mut(agent)?.target.as_mut() {
            target.held = false;
        }
        Ok(())
    }

    /// Puts an agent onto a target, which then passes its filter until its life changes.
    ///
    /// With `None` it loses its target, and a pool agent stands down. Assigning an agent to itself does nothing.
    pub fn assign(&mut self, agent: AgentId, target: Option<AgentId>) -> Result<(), Error> {
        target.map(|target| self.roster.require(target)).transpose()?;
        if !self.takes_orders(agent)? || target == Some(agent) {
            return Ok(());
        }
        if let Some(target) = target {
            self.order_onto(agent, target);
            self.roster.set_exception(agent, Some(target));
            let life = self.roster.require(target)?.profile().life;
            self.target_mut(agent).into_iter().for_each(|target| target.life = life);
        } else {
            self.lose(agent, LossReason::Unassigned);
            let handler = self.handler_mut(agent)?;
            handler.stood_down = handler.uses_pool();
            self.handlers.any_stood_down = true;
        }
        Ok(())
    }

    /// Puts an agent onto another that passes its filter, as its own choice. Otherwise it does nothing.
    ///
    /// Unlike [`assign`](Self::assign), a change of sides still ends that target.
    pub fn switch_target(&mut self, agent: AgentId, target: AgentId) -> Result<(), Error> {
        self.roster.require(target)?;
        if self.takes_orders(agent)? && self.roster.passes(agent, target) {
            self.order_onto(agent, target);
        }
        Ok(())
    }

    /// Runs an agent's selector again, and ends a stand-down. If it picks nobody, the target is lost.
    pub fn reassign(&mut self, agent: AgentId) -> Result<(), Error> {
        if !self.takes_orders(agent)? {
            return Ok(());
        }
        let handler = self.handler_mut(agent)?;
        (handler.stood_down, handler.needs_selection) = (false, false);
        match self.select(agent, None) {
            Some(target) => self.take(agent, target, Finding::Ordered { picked: true }),
            None => self.lose(agent, LossReason::Unassigned),
        }
        Ok(())
    }

    /// Deals the registered targets out: each pool agent in turn gets, of those that pass its filter, the one dealt least.
    pub fn balance(&mut self) {
        let mut dealt: Vec<_> = self.handlers.registered.iter().map(|&target| (target, 0_u32)).collect();
        self.for_each_pool_agent(|this, agent| {
            let allowed = dealt.iter_mut().filter(|(target, _)| this.roster.passes(agent, *target));
            if let Some((target, count)) = allowed.min_by_key(|(_, count)| *count) {
                *count += 1;
                this.order_onto(agent, *target);
            }
        });
    }

    /// Moves all who are on one target to another. Whoever's filter refuses it stays.
    pub fn transfer(&mut self, from: AgentId, to: AgentId) -> Result<(), Error> {
        self.roster.require(from).and(self.roster.require(to))?;
        let moved: Vec<_> = self.handlers.agents_on(from).filter(|_| from != to).collect();
        moved.into_iter().try_for_each(|agent| self.switch_target(agent, to).or(Ok(())))
    }

    /// Puts every pool agent on one target. Whoever's filter refuses it is left alone.
    pub fn focus_all(&mut self, target: AgentId) -> Result<(), Error> {
        self.roster.require(target)?;
        self.for_each_pool_agent(|this, agent| {
            if this.roster.passes(agent, target) {
                this.order_onto(agent, target);
            }
        });
        Ok(())
    }

    fn order_onto(&mut self, agent: AgentId, target: AgentId) {
        self.take(agent, target, Finding::Ordered { picked: false });
        if let Some(target) = self.target_mut(agent) {
            target.picked = false;
        }
    }

    fn takes_orders(&mut self, agent: AgentId) -> Result<bool, Error> {
        self.handler_mut(agent)?;
        self.refresh(agent);
        Ok(self.roster.require(agent)?.is_living())
    }

    fn handler_mut(&mut self, agent: AgentId) -> Result<&mut Handler, Error> {
        self.roster.require(agent)?;
        let handler = self.handlers.agents.get_mut(agent).filter(|handler| handler.settings.target.is_some());
        handler.ok_or(Error::lacks(agent, "target handler"))
    }
}
