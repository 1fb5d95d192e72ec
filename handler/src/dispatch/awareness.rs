//! The step of a tick in which meters fill and drain.

use std::time::Duration;

use hulldown_core::AwarenessState::Unaware;
use hulldown_core::internal::{MemberExt, NewEvent, RosterExt};
use hulldown_core::{AgentId, Error, Event, Vec3};

use super::Dispatch;
use crate::awareness::{Meter, Noticed, Signs};

impl Dispatch<'_> {
    /// Tells that an agent heard a noise of `maker` at `position`. It counts on the next tick, if it has awareness.
    pub fn hear(&mut self, agent: AgentId, maker: AgentId, position: Vec3) -> Result<(), Error> {
        self.roster.require(agent).and(self.roster.require(maker))?;
        Error::check_finite("position", position)?;
        self.notice(Noticed { by: agent, of: maker, position: Some(position), is_hit: false, arrival: 0 });
        Ok(())
    }

    pub(crate) fn notice(&mut self, noticed: Noticed) {
        if self.handlers.settings(noticed.by).is_some_and(|settings| settings.awareness.is_some()) {
            self.handlers.noticed.push(noticed);
        }
    }

    pub(crate) fn advance_awareness(&mut self, dt: Duration) {
        let mut noticed = std::mem::take(&mut self.handlers.noticed);
        noticed.iter_mut().enumerate().for_each(|(arrival, noticed)| noticed.arrival = arrival);
        noticed.sort_unstable_by_key(|noticed| (noticed.by, noticed.of, noticed.arrival));
        self.for_each(
            |agents| &agents.aware,
            |this, agent| this.advance_meters(agent, run_of(&noticed, agent, |noticed| noticed.by), dt),
        );
        noticed.clear();
        self.handlers.noticed = noticed;
    }

    fn advance_meters(&mut self, agent: AgentId, noticed: &[Noticed], dt: Duration) {
        let (clock, list) = (self.clock(), self.handlers.lists.of(agent));
        let Some(handler) = self.handlers.agents.get_mut(agent).filter(|handler| handler.was_living) else { return };
        let Some((settings, gate)) = handler.settings.awareness.as_ref().zip(self.roster.gate(agent)) else { return };
        let meters = &mut handler.meters;

        let everyone = if settings.always_aware { self.roster.ids() } else { &[] };
        let known = meters.len();
        let signs_of = list.iter().map(|contact| contact.agent).chain(noticed.iter().map(|noticed| noticed.of));
        for other in signs_of.chain(everyone.iter().copied()) {
            if meters[..known].binary_search_by_key(&other, Meter::agent).is_err() && gate.passes(other) {
                meters.push(Meter::at_rest(other, &clock));
            }
        }
        if meters.len() > known {
            meters.sort_unstable_by_key(Meter::agent);
            meters.dedup_by_key(|meter| meter.agent);
        }

        meters.retain_mut(|meter| {
            let before = meter.state;
            match self.roster.get(meter.agent).filter(|other| gate.admits(other.filter_key())) {
                Some(other) => {
                    let noticed = run_of(noticed, meter.agent, |noticed| noticed.of);
                    meter.advance(&Signs { other, contact: list.get(meter.agent), noticed }, settings, dt, &clock);
                }
                None => (meter.state, meter.level) = (Unaware, 0.0),
            }
            if meter.state != before {
                self.events.push(Event::awareness_changed(agent, meter.agent, before, meter.state));
            }
            meter.state != Unaware || meter.level > 0.0
        });
    }

    pub(crate) fn forget_everyone(&mut self, agent: AgentId) {
        let Some(handler) = self.handlers.agents.get_mut(agent) else { return };
        let known = handler.meters.drain(..).filter(|meter| meter.state != Unaware);
        self.events.extend(known.map(|meter| Event::awareness_changed(agent, meter.agent, meter.state, Unaware)));
    }
}

/// The entries of a sorted list whose `key` is `agent`.
fn run_of(sorted: &[Noticed], agent: AgentId, key: fn(&Noticed) -> AgentId) -> &[Noticed] {
    &sorted[sorted.partition_point(|noticed| key(noticed) < agent)
        ..sorted.partition_point(|noticed| key(noticed) <= agent)]
}
