//! What radios tell memories on one tick. Friends mostly report the same enemies, and only the last report of each counts.

use std::ops::Range;

use hulldown_core::AgentId;

use crate::radio::Sighting;

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inboxes {
    /// Those of all messages, one message after another.
    sightings: Vec<Sighting>,
    /// Each message that has reached a receiver, and the delivery to that receiver before it.
    deliveries: Vec<(Range<u32>, u32)>,
    /// Those who have had a delivery.
    receivers: Vec<AgentId>,
    /// By an agent's slot: its last delivery, and the last receiver that was told of it, as an index.
    last_delivery: Vec<u32>,
    last_told: Vec<u32>,
}

impl Inboxes {
    /// Keeps a message, and gives what to [`deliver`](Self::deliver) it by.
    pub(crate) fn write(&mut self, sightings: impl Iterator<Item = Sighting>) -> Range<u32> {
        let first = self.sightings.len() as u32;
        self.sightings.extend(sightings);
        first..self.sightings.len() as u32
    }

    pub(crate) fn deliver(&mut self, message: Range<u32>, receiver: AgentId) {
        let before = std::mem::replace(entry(&mut self.last_delivery, receiver), self.deliveries.len() as u32);
        if before == NONE {
            self.receivers.push(receiver);
        }
        self.deliveries.push((message, before));
    }

    /// Tells each receiver the last sighting that it was sent of each agent, and empties all.
    pub(crate) fn empty(&mut self, mut tell: impl FnMut(AgentId, &Sighting)) {
        for (receiver, index) in self.receivers.drain(..).zip(0..) {
            let mut next = std::mem::replace(entry(&mut self.last_delivery, receiver), NONE);
            while let Some((message, before)) = self.deliveries.get(next as usize) {
                for sighting in self.sightings[message.start as usize..message.end as usize].iter().rev() {
                    if std::mem::replace(entry(&mut self.last_told, sighting.agent), index) != index {
                        tell(receiver, sighting);
                    }
                }
                next = *before;
            }
        }
        for sighting in self.sightings.drain(..) {
            *entry(&mut self.last_told, sighting.agent) = NONE;
        }
        self.deliveries.clear();
    }
}

#[inline]
fn entry(by_slot: &mut Vec<u32>, agent: AgentId) -> &mut u32 {
    if by_slot.len() <= agent.slot() {
        by_slot.resize(agent.slot() + 1, NONE);
    }
    &mut by_slot[agent.slot()]
}
