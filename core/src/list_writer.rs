//! How the lists of one tick are written.

use std::num::NonZeroU32;

use glam::Vec3;

use crate::clock::Clock;
use crate::id::AgentId;
use crate::lists::{Buffers, Contact, Entry, Subject, TargetList};
use crate::memory::{fetch, fit};
use crate::sensing::{ContactDetail, Measurement};

/// Fills the lists of one tick. See [`Publisher::publish`](crate::Publisher::publish).
#[derive(Debug)]
pub struct ListWriter<'a>(&'a mut Buffers);

impl<'a> ListWriter<'a> {
    pub(crate) fn new(buffers: &'a mut Buffers, clock: Clock) -> Self {
        buffers.clock = clock;
        buffers.subjects.clear();
        buffers.entries.clear();
        buffers.offsets.clear();
        buffers.spans.clear();
        buffers.conditions.clear();
        buffers.details.clear();
        buffers.first_details.clear();
        buffers.measurements.clear();
        Self(buffers)
    }

    /// Sets an observer's whole list, in any order. Each observer is set at most once.
    pub fn list(&mut self, observer: AgentId, contacts: impl IntoIterator<Item = Contact>) {
        let (start, first_subject) = (self.0.entries.len(), self.0.subjects.len());
        let mut unusual = Vec::new();
        for contact in contacts {
            self.contact(contact);
            if contact.is_estimate || contact.ignores_visibility {
                let Contact { is_estimate, ignores_visibility, .. } = contact;
                unusual.push((contact.agent, ContactDetail { is_estimate, ignores_visibility, ..Default::default() }));
            }
        }
        let Buffers { subjects, entries, conditions, .. } = &mut *self.0;
        entries[start..].sort_unstable_by_key(|entry| subjects[entry.subject as usize].agent);
        if conditions.len() > start {
            // Each entry has a subject of its own, whose number tells where the entry stood before the sort.
            let end = entries.len();
            conditions.resize(end, 1.0);
            for entry in &entries[start..] {
                conditions.push(conditions[start + entry.subject as usize - first_subject]);
            }
            conditions.drain(start..end);
        }
        if !unusual.is_empty() {
            let Buffers { subjects, entries, details, first_details, .. } = &mut *self.0;
            first_details.insert(observer, details.len() as u32);
            details.extend(entries[start..].iter().map(|entry| {
                let given = unusual.iter().find(|(agent, _)| *agent == subjects[entry.subject as usize].agent);
                given.map(|&(_, detail)| detail).unwrap_or_default()
            }));
        }
        self.close(observer, start);
    }

    /// Adds an entry with a subject of its own.
    #[inline]
    fn contact(&mut self, contact: Contact) {
        let subject = self.subject(contact.agent, [contact.position, contact.velocity, contact.point]);
        self.entries(std::iter::once((subject, contact.distance, contact.exposure, None)));
        if contact.conditions != 1.0 {
            self.conditions(self.0.entries.len() - 1, &[contact.conditions]);
        }
    }
}

/// An entry as its subject, distance, exposure and offset.
pub type NewEntry = (u32, f32, f32, Option<Vec3>);

/// The sensor crate's way to write lists, in which contacts share their subjects and come sorted.
pub trait ListWriterExt {
    /// Makes room for a subject for each of so many agents, and for so many contacts that are carried over.
    fn expect_subjects(&mut self, agents: usize, carried: usize);

    /// Makes room for so many more entries, and offsets.
    fn expect_entries(&mut self, agents: usize, entries: usize, offsets: usize);

    /// Adds a subject by its position, velocity and centre, and gives its number.
    fn subject(&mut self, agent: AgentId, place: [Vec3; 3]) -> u32;

    /// Adds entries.
    fn entries(&mut self, entries: impl Iterator<Item = NewEntry>);

    /// Gives the entries from `start` on their conditions, which are otherwise 1.
    fn conditions(&mut self, start: usize, conditions: &[f32]);

    /// Gives the observer those contacts of an earlier list that it `keeps`, as they were then. The one whose subject is
    /// `renewed` is put where it is now, and the place of its entry is returned.
    fn carry_over(
        &mut self,
        observer: AgentId,
        list: TargetList<'_>,
        renewed: Option<u32>,
        keeps: impl FnMut(AgentId) -> bool,
    ) -> Option<u32>;

    /// Says how the agent of an entry is sensed now, and in which conditions.
    fn renew(&mut self, place: u32, entry: NewEntry, conditions: f32);

    /// Writes the observer's list again, without `other` or with this entry for it.
    fn rewrite(&mut self, observer: AgentId, other: AgentId, entry: Option<(NewEntry, f32)>);

    /// Sets an observer's whole list from contacts in agent order, each with how it is sensed.
    fn detailed_list(&mut self, observer: AgentId, contacts: &[(Contact, ContactDetail)]);

    /// Adds what a sensor with an error, or a receiver, has measured.
    fn measurement(&mut self, measurement: Measurement);

    /// Touches a subject that will soon be read.
    fn fetch_subject(&self, subject: u32);

    /// The list that has been written for `observer` so far.
    fn written(&self, observer: AgentId) -> TargetList<'_>;

    /// How many entries there are so far.
    fn entry_count(&self) -> usize;

    /// Gives the observer the entries from `start` on.
    fn close(&mut self, observer: AgentId, start: usize);
}

impl ListWriterExt for ListWriter<'_> {
    fn expect_subjects(&mut self, agents: usize, carried: usize) {
        fit(&mut self.0.subjects, agents + carried, if carried > 0 { agents } else { 0 });
        if self.0.entries.capacity() < carried {
            fit(&mut self.0.entries, carried, agents);
        }
    }

    fn expect_entries(&mut self, agents: usize, entries: usize, offsets: usize) {
        fit(&mut self.0.offsets, offsets, agents / 4);
        let all = self.0.entries.len() + entries;
        fit(&mut self.0.entries, all, agents);
    }

    #[inline]
    fn subject(&mut self, agent: AgentId, [position, velocity, centre]: [Vec3; 3]) -> u32 {
        self.0.subjects.push(Subject { agent, position, velocity, centre });
        self.0.subjects.len() as u32 - 1
    }

    #[inline]
    fn entries(&mut self, entries: impl Iterator<Item = NewEntry>) {
        let offsets = &mut self.0.offsets;
        self.0.entries.extend(entries.map(|entry| stored(entry, offsets)));
    }

    #[inline]
    fn conditions(&mut self, start: usize, conditions: &[f32]) {
        let own = &mut self.0.conditions;
        own.reserve(self.0.entries.capacity().saturating_sub(own.len()));
        own.resize(start, 1.0);
        own.extend_from_slice(conditions);
    }

    #[inline]
    fn carry_over(
        &mut self,
        observer: AgentId,
        list: TargetList<'_>,
        renewed: Option<u32>,
        mut keeps: impl FnMut(AgentId) -> bool,
    ) -> Option<u32> {
        let (start, renewed) = (self.0.entries.len(), renewed.map(|subject| self.0.subjects[subject as usize]));
        let mut renewed_at = None;
        for (place, entry) in list.entries.iter().enumerate() {
            let Some(mut subject) = list.subjects.get(entry.subject as usize).copied() else { continue };
            if let Some(offset) = entry.offset.and_then(|number| list.offsets.get(number.get() as usize - 1)) {
                subject.centre += offset;
            }
            let is_renewed = renewed.is_some_and(|it| it.agent == subject.agent);
            if !(keeps(subject.agent) | is_renewed) {
                continue;
            }
            let at = self.0.entries.len();
            renewed_at = if is_renewed { Some(at as u32) } else { renewed_at };
            self.0.entries.push(Entry { subject: self.0.subjects.len() as u32, offset: None, ..*entry });
            self.0.subjects.push(subject);
            if let Some(&conditions) = list.conditions.get(place).filter(|&&it| it != 1.0) {
                self.conditions(at, &[conditions]);
            }
        }
        if let Some((at, subject)) = renewed_at.zip(renewed) {
            self.0.subjects[self.0.entries[at as usize].subject as usize] = subject;
        }
        self.close(observer, start);
        renewed_at
    }

    #[inline]
    fn renew(&mut self, place: u32, entry: NewEntry, conditions: f32) {
        let (place, entry) = (place as usize, stored(entry, &mut self.0.offsets));
        self.0.entries[place] = Entry { subject: self.0.entries[place].subject, ..entry };
        match self.0.conditions.get_mut(place) {
            Some(own) => *own = conditions,
            None if conditions != 1.0 => self.conditions(place, &[conditions]),
            None => {}
        }
    }

    fn rewrite(&mut self, observer: AgentId, other: AgentId, entry: Option<(NewEntry, f32)>) {
        let (start, (first, end)) = (self.0.entries.len(), self.0.spans.get(observer).copied().unwrap_or_default());
        let mut new = entry.map(|(entry, conditions)| (stored(entry, &mut self.0.offsets), conditions));
        let add = |this: &mut Self, (entry, conditions)| {
            if conditions != 1.0 {
                this.conditions(this.0.entries.len(), &[conditions]);
            }
            this.0.entries.push(entry);
        };
        for place in first as usize..end as usize {
            let old = (self.0.entries[place], self.0.conditions.get(place).copied().unwrap_or(1.0));
            let agent = self.0.subjects[old.0.subject as usize].agent;
            let around = [new.take_if(|_| agent >= other), (agent != other).then_some(old)];
            around.into_iter().flatten().for_each(|entry| add(self, entry));
        }
        new.into_iter().for_each(|entry| add(self, entry));
        self.close(observer, start);
    }

    fn detailed_list(&mut self, observer: AgentId, contacts: &[(Contact, ContactDetail)]) {
        let start = self.0.entries.len();
        self.0.first_details.insert(observer, self.0.details.len() as u32);
        for &(contact, detail) in contacts {
            self.contact(contact);
            self.0.details.push(detail);
        }
        self.close(observer, start);
    }

    fn measurement(&mut self, measurement: Measurement) {
        self.0.measurements.push(measurement);
    }

    #[inline]
    fn fetch_subject(&self, subject: u32) {
        self.0.subjects.get(subject as usize).into_iter().for_each(fetch);
    }

    fn written(&self, observer: AgentId) -> TargetList<'_> {
        self.0.list_of(observer)
    }

    #[inline]
    fn entry_count(&self) -> usize {
        self.0.entries.len()
    }

    #[inline]
    fn close(&mut self, observer: AgentId, start: usize) {
        self.0.spans.insert(observer, (start as u32, self.0.entries.len() as u32));
    }
}

#[inline]
fn stored((subject, distance, exposure, offset): NewEntry, offsets: &mut Vec<Vec3>) -> Entry {
    let offset = offset.and_then(|offset| {
        offsets.push(offset);
        NonZeroU32::new(offsets.len() as u32)
    });
    Entry { subject, distance, exposure, offset }
}
