//! The step of a tick in which radios send.

use std::time::Duration;

use hulldown_core::internal::MemberExt;
use hulldown_core::{AgentId, Member, Relation, Timer, Vec3};

use super::Dispatch;
use crate::Handlers;
use crate::airwaves::{Call, Station};
use crate::radio::{Radio, Sighting};
use crate::receivers::Receivers;
use crate::track::{TrackNews, TrackSource};

impl Dispatch<'_> {
    /// Sends the signals that arrive on the next tick. Only what is sensed is sent, so hearsay keeps no ghost alive.
    pub(crate) fn send_signals(&mut self) {
        let mut receivers = std::mem::take(&mut self.handlers.scratch.receivers);
        let mut shared = std::mem::take(&mut self.handlers.scratch.shared);
        let mut measured = std::mem::take(&mut self.handlers.scratch.measured);
        let mut inboxes = std::mem::take(&mut self.handlers.scratch.inboxes);
        let mut is_sorted = false;
        self.handlers.airwaves.clear();
        self.for_each(
            |agents| &agents.with_radio,
            |this, sender| {
                let Some(radio) = this.handlers.settings(sender).and_then(|settings| settings.radio.as_ref()) else {
                    return;
                };
                let Radio { range, every, share } = *radio;
                let target = this.take_due_target(sender, every);
                shared.clear();
                if share {
                    this.take_due_contacts(sender, every, &mut shared);
                }
                measured.clear();
                this.take_due_measurements((sender, every), target.iter().chain(&shared), &mut measured);
                if target.is_none() && shared.is_empty() && measured.is_empty() {
                    return;
                }
                this.call(sender, range, target);
                if this.handlers.by_feature.with_memory.ids().is_empty() {
                    return;
                }
                if !std::mem::replace(&mut is_sorted, true) {
                    this.sort_receivers(&mut receivers);
                }
                let Some((member, team)) = this.roster.get(sender).and_then(|it| Some((it, it.profile().team?))) else {
                    return;
                };
                let message = inboxes.write(target.iter().chain(&shared).filter(|it| !it.is_estimate).copied());
                receivers.within(team, centre_of(member), range, |receiver| {
                    if receiver.agent != sender && member.regard(receiver).relation == Relation::Friendly {
                        inboxes.deliver(message.clone(), receiver.agent);
                        this.handlers
                            .received_measurements
                            .extend(measured.iter().map(|it| (receiver.agent, it.clone())));
                    }
                });
            },
        );
        (self.handlers.scratch.receivers, self.handlers.scratch.shared) = (receivers, shared);
        self.handlers.scratch.measured = measured;
        inboxes.empty(|receiver, &Sighting { agent, position, velocity, .. }| {
            let news = TrackNews::new(receiver, agent, TrackSource::Signal, Some(position));
            self.tell_memory(TrackNews { velocity, ..news });
        });
        self.handlers.scratch.inboxes = inboxes;
        if !self.handlers.airwaves.calls.is_empty() {
            self.note_receivers();
        }
    }

    fn call(&mut self, sender: AgentId, range: Option<f32>, target: Option<Sighting>) {
        let Some((Sighting { agent: about, position, .. }, member)) = target.zip(self.roster.get(sender)) else {
            return;
        };
        let rules = &member.profile().rules;
        if let Some(from) = station(member).filter(|_| rules.fight_only.is_some() || !rules.free_for_all) {
            let range = range.filter(|range| range.is_finite());
            self.handlers.airwaves.calls.push(Call { sender, from, range, except: rules.fight_only, about, position });
        }
    }

    fn note_receivers(&mut self) {
        let Handlers { agents, by_feature, airwaves, .. } = &mut *self.handlers;
        for &agent in by_feature.with_radio.ids() {
            let takes_reports = agents.get(agent).is_some_and(|it| it.settings.target.is_some() && !it.uses_pool());
            if let Some(at) =
                self.roster.get(agent).filter(|member| takes_reports && member.is_living()).and_then(station)
            {
                airwaves.receivers.insert(agent, at);
            }
        }
    }

    /// The sender's target, if it is time to tell of it.
    fn take_due_target(&mut self, sender: AgentId, every: Duration) -> Option<Sighting> {
        let clock = self.clock();
        let is_due = |timer: Timer| timer.has_ended(&clock);
        let target =
            self.target_mut(sender).filter(|target| target.is_sensed() && target.next_signal.is_none_or(is_due))?;
        target.next_signal = Some(clock.timer(every));
        let (agent, position, velocity) = (target.agent, target.position, target.velocity);
        let is_estimate = self.handlers.lists.of(sender).get(agent).is_some_and(|contact| contact.is_estimate);
        Some(Sighting { agent, position, velocity, is_estimate })
    }

    /// The same for everyone else whom it senses: each at once, and then `every` apart.
    fn take_due_contacts(&mut self, sender: AgentId, every: Duration, due: &mut Vec<Sighting>) {
        let (clock, list) = (self.clock(), self.handlers.lists.of(sender));
        let Some(handler) = self.handlers.agents.get(sender).filter(|handler| handler.was_living) else { return };
        let is_shared = |other| handler.knows(other) && handler.target.as_ref().is_none_or(|it| it.agent != other);
        let timers = self.handlers.next_shares.get_or_insert_with(sender, Vec::new);
        timers.retain(|&(other, timer)| !timer.has_ended(&clock) && list.get(other).is_some());
        for contact in list.iter().filter(|contact| is_shared(contact.agent)) {
            if let Err(place) = timers.binary_search_by_key(&contact.agent, |&(other, _)| other) {
                timers.insert(place, (contact.agent, clock.timer(every)));
                due.push(Sighting {
                    agent: contact.agent,
                    position: contact.position,
                    velocity: contact.velocity,
                    is_estimate: contact.is_estimate,
                });
            }
        }
    }

    fn sort_receivers(&self, receivers: &mut Receivers) {
        let has_radio = |&&agent: &&AgentId| self.handlers.settings(agent).is_some_and(|it| it.radio.is_some());
        let members = self
            .handlers
            .by_feature
            .with_memory
            .ids()
            .iter()
            .filter(has_radio)
            .filter_map(|&agent| self.roster.get(agent));
        receivers
            .fill(members.filter(|member| member.is_living()).map(|member| (member.filter_key(), centre_of(member))));
    }
}

/// One without a team has no friends.
fn station(member: &Member) -> Option<Station> {
    Some(Station { team: member.profile().team?, centre: member.placement().map(|at| at.centre) })
}

fn centre_of(member: &Member) -> Vec3 {
    member.placement().map_or(Vec3::INFINITY, |at| at.centre)
}
