//! The step of a tick in which radios send.

use hulldown_core::{AgentId, Member, Relation, Source, Timer, Vec3};

use super::Dispatch;
use crate::radio::{Radio, Receiver};

impl Dispatch<'_> {
    /// Sends the signals that arrive on the next tick. Only a sensed target is sent, so hearsay keeps no ghost alive.
    pub(crate) fn send_signals(&mut self) {
        let mut receivers = std::mem::take(&mut self.handlers.scratch.receivers);
        receivers.clear();
        self.for_each(
            |agents| &agents.with_radio,
            |this, sender| {
                let Some((range, about, position)) = this.take_due_signal(sender) else { return };
                if receivers.is_empty() {
                    this.sort_receivers(&mut receivers);
                }
                let centre = this.roster.get(sender).map_or(Vec3::INFINITY, centre_of);
                for receiver in within(&receivers, centre, range).filter(|&receiver| receiver != sender) {
                    if this.roster.relation(sender, receiver) == Some(Relation::Friendly) {
                        this.report(receiver, about, Some(position), Source::Signal);
                    }
                }
            },
        );
        self.handlers.scratch.receivers = receivers;
    }

    /// The sender's range, its target and where that is, if it is time to tell.
    fn take_due_signal(&mut self, sender: AgentId) -> Option<(Option<f32>, AgentId, Vec3)> {
        let clock = self.clock();
        let handler = self.handlers.agents.get_mut(sender)?;
        let Radio { range, every } = *handler.settings.radio.as_ref()?;
        let is_due = |timer: Timer| timer.has_ended(&clock);
        let target =
            handler.target.as_mut().filter(|target| target.is_sensed() && target.next_signal.is_none_or(is_due))?;
        target.next_signal = Some(clock.timer(every));
        Some((range, target.agent, target.position))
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
