//! Taking in signals and hits.

use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Error, Event, Member, Source, Vec3};

use super::Dispatch;
use crate::awareness::Noticed;
use crate::report::{Hit, Report};
use crate::track::{TrackNews, TrackSource};

impl Dispatch<'_> {
    /// Tells an agent of another, and where it is: at `position`, or else where the roster has it.
    pub fn signal(&mut self, agent: AgentId, target: AgentId, position: Option<Vec3>) -> Result<(), Error> {
        self.roster.require(agent).and(self.roster.require(target))?;
        position.map_or(Ok(()), |position| Error::check_finite("position", position))?;
        let position = position.or(self.position_of(target));
        self.report(agent, target, position, Source::Signal);
        self.tell_memory(TrackNews::new(agent, target, TrackSource::Signal, position));
        Ok(())
    }

    /// Tells of a hit on an agent: as a report to its handler, to its awareness and memory, and as threat.
    pub fn hit(&mut self, agent: AgentId, hit: Hit) -> Result<(), Error> {
        self.hit_with(agent, hit, None)
    }

    /// The same, with the name of the weapon for the event.
    pub fn hit_with(&mut self, agent: AgentId, hit: Hit, weapon: Option<std::sync::Arc<str>>) -> Result<(), Error> {
        let is_living = self.roster.require(agent)?.is_living();
        Error::check_range("amount", hit.amount, 0.0..=f32::MAX)?;
        hit.position.map_or(Ok(()), |position| Error::check_finite("position", position))?;
        let position = hit.position.or(self.position_of(hit.by));
        self.events.push(Event::hit(agent, hit.by, hit.amount, position, weapon));
        if is_living {
            self.report(agent, hit.by, position, Source::Hit);
            self.tell_awareness(Noticed { by: agent, of: hit.by, position, is_hit: true, arrival: 0, strength: 1.0 });
            self.tell_memory(TrackNews {
                damage: hit.amount,
                ..TrackNews::new(agent, hit.by, TrackSource::Hit, position)
            });
            self.feed_damage(agent, hit);
        }
        Ok(())
    }

    pub(crate) fn position_of(&self, agent: AgentId) -> Option<Vec3> {
        self.roster.get(agent).and_then(Member::placement).map(|at| at.position)
    }

    pub(crate) fn report(&mut self, to: AgentId, about: AgentId, position: Option<Vec3>, source: Source) {
        if self.handlers.agents.get(to).is_some_and(|handler| handler.settings.target.is_some() && !handler.uses_pool())
        {
            let (placed, position, arrival) =
                (position.is_some(), position.unwrap_or_default(), self.handlers.reports.len());
            self.handlers.reports.push(Report { to, about, position, source, placed, arrival });
        }
    }

    /// Where `other` was last said to be. Commands come after the radio, which spoke as the last tick ended.
    #[inline]
    pub(crate) fn last_reported(&self, agent: AgentId, other: AgentId, reports: &[Report]) -> Option<Vec3> {
        let by_command = reports.iter().rfind(|report| report.about == other).map(|report| report.position);
        by_command.or_else(|| self.handlers.airwaves.last_about(agent, other))
    }

    /// This tick's reports, by receiver and then in their order of arrival.
    pub(crate) fn take_reports(&mut self) -> Vec<Report> {
        let mut reports = std::mem::take(&mut self.handlers.scratch.reports);
        reports.clear();
        std::mem::swap(&mut reports, &mut self.handlers.reports);
        let mut arrival = 0;
        reports.retain_mut(|report| {
            arrival += 1;
            report.arrival = arrival;
            report.placed || self.position_of(report.about).map(|position| report.position = position).is_some()
        });
        reports.sort_unstable_by_key(|report| (report.to, report.arrival));
        reports
    }
}
