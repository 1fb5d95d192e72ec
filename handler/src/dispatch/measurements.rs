//! The steps of a tick in which measurements become tracks, take the place of contacts, and go out by radio.

use std::time::Duration;

use hulldown_core::internal::{measurements, move_contact};
use hulldown_core::{AgentId, Contact, Vec3};

use super::Dispatch;
use crate::fusion::{Dated, Fusion};
use crate::radio::Sighting;
use crate::track::{Track, TrackSource};

impl Dispatch<'_> {
    /// Takes in what friends sent as the last tick ended, and then what the agents' own sensors have measured.
    pub(crate) fn fuse_measurements(&mut self) {
        let mut received = std::mem::take(&mut self.handlers.received_measurements);
        for (agent, dated) in received.drain(..) {
            self.fuse(agent, dated);
        }
        self.handlers.received_measurements = received;

        let (lists, since) = (self.handlers.lists.clone(), self.clock().timer(Duration::ZERO));
        for measurement in measurements(&lists) {
            let agent = measurement.by;
            let Some(handler) = self.handlers.agents.get(agent).filter(|handler| handler.was_living) else { continue };
            if measurement.range.is_some() && !handler.knows(measurement.about) {
                continue;
            }
            let dated = Dated { measurement: measurement.clone(), since };
            if handler.settings.radio.as_ref().is_some_and(|radio| radio.share || measurement.range.is_some()) {
                self.handlers.fusions.get_or_insert_with(agent, Fusion::default).keep_unsent(dated.clone());
            }
            self.fuse(agent, dated);
        }
    }

    fn fuse(&mut self, agent: AgentId, dated: Dated) -> Option<()> {
        let (clock, about) = (self.clock(), dated.measurement.about);
        let handler = self.handlers.agents.get(agent).filter(|it| it.was_living && it.settings.memory.is_some())?;
        let is_exact = handler.contact(&self.handlers.lists, agent, about).is_some_and(|contact| !contact.is_estimate);
        if is_exact || !self.roster.passes(agent, about) {
            return None;
        }
        let is_own_fix = dated.measurement.by == agent && dated.measurement.range.is_some();
        let source = if is_own_fix { TrackSource::Sight } else { TrackSource::Signal };
        let tracks = self.handlers.tracks.get_or_insert_with(agent, Vec::new);
        let exact = || Track::find(tracks, about).map(Track::as_filter);
        let filter = self.handlers.fusions.get_or_insert_with(agent, Fusion::default).add(dated, exact, &clock)?;
        let (position, velocity, since_news) = (filter.position(), filter.velocity(), clock.timer(Duration::ZERO));
        Track { agent: about, source, position, velocity, since_news, damage: 0.0, uncertainty: None }.enter(tracks);
        Some(())
    }

    /// Brings the uncertainties up to date, and puts each contact that is an estimate where its track has it.
    pub(crate) fn apply_estimates(&mut self, agent: AgentId, forget_after: Duration) -> Option<()> {
        let clock = self.clock();
        let (fusion, tracks) = (self.handlers.fusions.get_mut(agent)?, self.handlers.tracks.get_mut(agent)?);
        fusion.estimates.retain(|estimate| Track::find(tracks, estimate.about).is_some());
        fusion.bearings.retain(|bearing| !bearing.since.has_run_for(forget_after, &clock));
        for track in &mut *tracks {
            track.uncertainty = fusion.estimate(track.agent).map(|it| it.filter.predicted(&clock).radius());
        }
        let own = self.roster.get(agent)?.placement()?.position;
        for track in &*tracks {
            if let Some(contact) = self.handlers.lists.of(agent).get(track.agent).filter(|it| it.is_estimate) {
                let moved = moved(contact, (track.predicted_position(&clock), track.velocity), own);
                move_contact(&mut self.handlers.lists, agent, &moved);
            }
        }
        Some(())
    }

    /// Adds to `due` the sender's measurements of those whom it tells of now, and the bearings whose time has come.
    ///
    /// Friends get these and not its estimate, which would count the same measurement again and again.
    pub(crate) fn take_due_measurements<'s>(
        &mut self,
        (sender, every): (AgentId, Duration),
        told: impl Iterator<Item = &'s Sighting> + Clone,
        due: &mut Vec<Dated>,
    ) {
        let clock = self.clock();
        let Some(Fusion { unsent, next_bearings, .. }) = self.handlers.fusions.get_mut(sender) else { return };
        next_bearings.retain(|(_, timer)| !timer.has_ended(&clock));
        unsent.retain(|dated| {
            let about = dated.measurement.about;
            if dated.measurement.range.is_none() {
                if next_bearings.iter().all(|&(emitter, _)| emitter != about) {
                    next_bearings.push((about, clock.timer(every)));
                    due.push(dated.clone());
                }
                false
            } else if told.clone().any(|sighting| sighting.agent == about && sighting.is_estimate) {
                due.push(dated.clone());
                false
            } else {
                !dated.since.has_run_for(every, &clock)
            }
        });
    }
}

/// A contact at another position, for an observer at `own`.
fn moved(mut contact: Contact, (position, velocity): (Vec3, Vec3), own: Vec3) -> Contact {
    contact.distance = (contact.distance + position.distance(own) - contact.position.distance(own)).max(0.0);
    contact.point += position - contact.position;
    contact.position = position;
    contact.velocity = velocity;
    contact
}
