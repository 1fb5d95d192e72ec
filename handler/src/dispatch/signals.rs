//! The step of a tick in which radios send.

use std::time::Duration;

use hulldown_core::{AgentId, Member, Relation, Source, Timer, Vec3};

use super::Dispatch;
use crate::radio::{Radio, Receiver, Sighting};
use crate::track::{TrackNews, TrackSource};

impl Dispatch<'_> {
    /// Sends the signals that arrive on the next tick. Only what is sensed is sent, so hearsay keeps no ghost alive.
    pub(crate) fn send_signals(&mut self) {
        let mut receivers = std::mem::take(&mut self.handlers.scratch.receivers);
        let mut shared = std::mem::take(&mut self.handlers.scratch.shared);
        receivers.clear();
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
                if target.is_none() && shared.is_empty() {
                    return;
                }
                if receivers.is_empty() {
                    this.sort_receivers(&mut receivers);
                }
                let centre = this.roster.get(sender).map_or(Vec3::INFINITY, centre_of);
                for receiver in within(&receivers, centre, range).filter(|&receiver| receiver != sender) {
                    if this.roster.relation(sender, receiver) == Some(Relation::Friendly) {
                        this.receive(receiver, target, &shared);
                    }
                }
            },
        );
        (self.handlers.scratch.receivers, self.handlers.scratch.shared) = (receivers, shared);
    }

    fn receive(&mut self, receiver: AgentId, target: Option<Sighting>, shared: &[Sighting]) {
        if let Some(target) = target {
            self.report(receiver, target.agent, Some(target.position), Source::Signal);
        }
        if self.handlers.by_feature.with_memory.ids().is_empty() {
            return;
        }
        for &Sighting { agent, position, velocity } in target.iter().chain(shared) {
            self.tell_memory(TrackNews {
                velocity,
                ..TrackNews::new(receiver, agent, TrackSource::Signal, Some(position))
            });
        }
    }

    /// The sender's target, if it is time to tell of it.
    fn take_due_target(&mut self, sender: AgentId, every: Duration) -> Option<Sighting> {
        let clock = self.clock();
        let is_due = |timer: Timer| timer.has_ended(&clock);
        let target =
            self.target_mut(sender).filter(|target| target.is_sensed() && target.next_signal.is_none_or(is_due))?;
        target.next_signal = Some(clock.timer(every));
        Some(Sighting { agent: target.agent, position: target.position, velocity: target.velocity })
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
                due.push(Sighting { agent: contact.agent, position: contact.position, velocity: contact.velocity });
            }
        }
    }

    /// Sorts the receivers along X, so that a sender need not measure the way to all of them.
    fn sort_receivers(&self, receivers: &mut Vec<Receiver>) {
        let members = self.handlers.by_feature.with_radio.ids().iter().filter_map(|&agent| self.roster.get(agent));
        receivers.extend(members.filter(|member| member.is_living()).map(|member| (member.id(), centre_of(member))));
        receivers.sort_unstable_by(|a, b| a.1.x.total_cmp(&b.1.x).then(a.0.cmp(&b.0)));
    }
}

fn centre_of(member: &Member) -> Vec3 {
    member.placement().map_or(Vec3::INFINITY, |at| at.centre)
}

fn within(receivers: &[Receiver], centre: Vec3, range: Option<f32>) -> impl Iterator<Item = AgentId> {
    // A little wide, so that rounding leaves the last word to the distance.
    let reach = range.map_or(f32::INFINITY, |range| range * 1.001);
    let start = receivers.partition_point(|(_, other)| centre.x - other.x > reach);
    let count = receivers[start..].partition_point(|(_, other)| other.x - centre.x <= reach || reach.is_infinite());
    let is_near = move |other: Vec3| range.is_none_or(|range| centre.distance(other) <= range);
    receivers[start..start + count].iter().filter(move |(_, other)| is_near(*other)).map(|&(agent, _)| agent)
}

#[cfg(test)]
mod tests {
    use hulldown_core::{Profile, Random, Roster};

    use super::*;

    #[test]
    fn the_sweep_finds_the_same_receivers_as_measuring_to_each() {
        let (mut roster, mut random) = (Roster::new(), Random::new(1, 0));
        // Whole numbers, so that many are exactly at the range.
        let mut place = || Vec3::from([(); 3].map(|()| random.index(9).unwrap() as f32 - 4.0));
        let mut receivers: Vec<_> = (0..200).map(|_| (roster.insert(Profile::new()).unwrap(), place())).collect();
        receivers[0].1 = Vec3::INFINITY;
        receivers.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
        for &(_, centre) in &receivers {
            for range in [None, Some(0.0), Some(1.0), Some(3.0), Some(5.0), Some(f32::INFINITY)] {
                let near = receivers.iter().filter(|(_, at)| range.is_none_or(|range| centre.distance(*at) <= range));
                assert!(within(&receivers, centre, range).eq(near.map(|&(agent, _)| agent)), "{centre}, {range:?}");
            }
        }
    }
}
