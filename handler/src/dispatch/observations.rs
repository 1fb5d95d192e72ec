//! What an agent has noticed, as the place to investigate.

use std::time::Duration;

use hulldown_core::{AgentId, Error, Timer};

use super::Dispatch;
use crate::awareness::Meter;
use crate::observation::Observation;

impl Dispatch<'_> {
    /// Tells that an agent noticed something that it would not fight. If it has awareness, that is its place to
    /// [investigate](crate::Handlers::investigate) from the next tick on.
    pub fn notice(&mut self, agent: AgentId, observation: Observation) -> Result<(), Error> {
        self.roster.require(agent)?;
        Error::check_finite("position", observation.position)?;
        observation.strength.map_or(Ok(()), |strength| Error::check_range("strength", strength, 0.0..=1.0))?;
        if self.is_aware(agent) {
            self.handlers.new_observations.push((agent, observation));
        }
        Ok(())
    }

    /// Of those of one tick the strongest counts, and of equals the first.
    pub(crate) fn take_observations(&mut self) {
        let now = self.clock().timer(Duration::ZERO);
        let mut new = std::mem::take(&mut self.handlers.new_observations);
        for (agent, observation) in new.drain(..) {
            let stands = |(old, since): &(Observation, Timer)| *since == now && old.rank() >= observation.rank();
            if self.is_aware(agent) && !self.handlers.observations.get(agent).is_some_and(stands) {
                self.handlers.observations.insert(agent, (observation, now));
            }
        }
        self.handlers.new_observations = new;
    }

    /// An observation ends with its time, or with a newer sign of somebody whom the agent is suspicious of.
    pub(crate) fn expire_observation(&mut self, agent: AgentId) {
        let Some((observation, since)) = self.handlers.observations.get(agent) else { return };
        let (clock, settings) = (self.clock(), self.handlers.settings(agent).and_then(|it| it.awareness.as_ref()));
        let is_newer = |meter: &Meter| meter.recency(&clock) <= (since.elapsed(&clock), -observation.rank());
        if settings.is_none_or(|settings| since.has_run_for(settings.forget_after, &clock))
            || self.handlers.latest_suspect(agent).is_some_and(is_newer)
        {
            self.handlers.observations.remove(agent);
        }
    }
}
