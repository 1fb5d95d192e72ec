use std::num::NonZeroU32;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::event::{Event, NewEvent};
use crate::id::{AgentId, AgentMap};

/// What an observer senses of one other agent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    /// Who is sensed.
    pub agent: AgentId,
    /// From the eye to its nearest surface.
    pub distance: f32,
    /// The origin of its body.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The share of its sight points that shows, up to 1.
    pub exposure: f32,
    /// A sight point that shows.
    pub point: Vec3,
    /// What zones, foliage, distance, motion, light and a game's scale make of the points that show. Plain sight gives 1.
    #[serde(default = "plain_conditions")]
    pub conditions: f32,
}

fn plain_conditions() -> f32 {
    1.0
}

impl Contact {
    /// A contact at rest and in full view, for a game that makes its own lists.
    pub fn new(agent: AgentId, position: Vec3, distance: f32) -> Self {
        Self { agent, distance, position, velocity: Vec3::ZERO, exposure: 1.0, point: position, conditions: 1.0 }
    }

    /// How well it is seen, given the `visibility` of its [`Profile`](crate::Profile).
    ///
    /// ```
    /// # use hulldown_core::*;
    /// # let fox = Roster::new().insert(Profile::new())?;
    /// let mut contact = Contact::new(fox, Vec3::X, 1.0);
    /// (contact.exposure, contact.conditions) = (0.5, 0.25);
    /// assert_eq!(contact.clarity(2.0), 0.25);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn clarity(&self, visibility: f32) -> f32 {
        clarity(self.exposure, self.conditions, visibility)
    }
}

/// The last step of the product that is clarity. It is finite.
#[inline]
pub fn clarity(exposure: f32, conditions: f32, visibility: f32) -> f32 {
    (exposure * conditions * visibility).min(f32::MAX)
}

/// Where a sensed agent was. Many contacts share one, which halves their size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Subject {
    pub agent: AgentId,
    pub position: Vec3,
    pub velocity: Vec3,
    pub centre: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub subject: u32,
    pub distance: f32,
    pub exposure: f32,
    /// Its place among the offsets, unless the point that shows is the subject's centre.
    pub offset: Option<NonZeroU32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Buffers {
    pub clock: Clock,
    pub subjects: Vec<Subject>,
    pub entries: Vec<Entry>,
    /// From a subject's centre to the point that shows. Entries count them from 1.
    pub offsets: Vec<Vec3>,
    /// Where each observer's entries start and end. Some entries may be on no list.
    pub spans: AgentMap<(u32, u32)>,
    /// Those of the entries. Beyond its end they are 1, so that plain sight stores none.
    pub conditions: Vec<f32>,
}

impl Buffers {
    pub(crate) fn empty_list(&mut self, observer: AgentId) {
        self.spans.remove(observer);
    }
}

/// Every observer's whole list of contacts on one tick: the message from sensors to handlers.
///
/// Clones share their memory, which is reused for a later tick once all of them are dropped.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TargetLists(pub(crate) Arc<Buffers>);

impl TargetLists {
    /// The tick on which the lists were made.
    #[inline]
    pub fn clock(&self) -> &Clock {
        &self.0.clock
    }

    /// What `observer` senses; nothing if it has no list.
    #[inline]
    pub fn of(&self, observer: AgentId) -> TargetList<'_> {
        let span = self.0.spans.get(observer);
        let entries = span.and_then(|&(start, end)| self.0.entries.get(start as usize..end as usize));
        let Buffers { subjects, offsets, conditions, .. } = &*self.0;
        let conditions = span.and_then(|&(start, _)| conditions.get(start as usize..)).unwrap_or_default();
        TargetList { entries: entries.unwrap_or_default(), subjects, offsets, conditions }
    }

    /// The number of contacts in all lists together.
    pub fn contact_count(&self) -> usize {
        self.0.spans.iter().map(|(_, &(start, end))| end.saturating_sub(start) as usize).sum()
    }
}

/// Gives the `unseen`s and then the `seen`s of each of `observers` in turn. `known` subjects are the same in both.
pub fn tell_changes(
    (lists, before): (&TargetLists, &TargetLists),
    known: usize,
    observers: impl Iterator<Item = AgentId>,
    events: &mut Vec<Event>,
) {
    // Mostly a subject's number means what it meant before, and then no subject need be looked up.
    let subjects = lists.0.subjects.iter().zip(&before.0.subjects).take(if known == 0 { usize::MAX } else { 0 });
    let kept_numbers = known + subjects.take_while(|(new, old)| new.agent == old.agent).count();
    let is_same = |(old, new): (&Entry, &Entry)| old.subject == new.subject && (new.subject as usize) < kept_numbers;
    for observer in observers {
        let (old, new) = (before.of(observer), lists.of(observer));
        if old.len() != new.len() || !old.entries.iter().zip(new.entries).all(is_same) {
            events.extend(old.only(new).map(|other| Event::unseen(observer, other)));
            events.extend(new.only(old).map(|other| Event::seen(observer, other)));
        }
    }
}

/// One observer's contacts, in agent order.
#[derive(Clone, Copy, Debug, Default)]
pub struct TargetList<'a> {
    pub(crate) entries: &'a [Entry],
    pub(crate) subjects: &'a [Subject],
    pub(crate) offsets: &'a [Vec3],
    pub(crate) conditions: &'a [f32],
}

impl<'a> TargetList<'a> {
    /// Every contact.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Contact> + use<'a> {
        let list = *self;
        (0..self.entries.len()).filter_map(move |place| list.contact(place))
    }

    /// Who is sensed.
    #[inline]
    pub fn agents(&self) -> impl Iterator<Item = AgentId> + use<'a> {
        let subjects = self.subjects;
        self.entries.iter().filter_map(move |entry| subjects.get(entry.subject as usize)).map(|subject| subject.agent)
    }

    /// The contact with `agent`, if it is sensed.
    #[inline]
    pub fn get(&self, agent: AgentId) -> Option<Contact> {
        let agent_of = |entry: &Entry| self.subjects.get(entry.subject as usize).map(|subject| subject.agent);
        // In a short list the waits for memory overlap if no step depends on the last.
        let is_before = |entry: &Entry| agent_of(entry) < Some(agent);
        let place = match self.entries {
            short if short.len() <= 12 => short.iter().filter(|entry| is_before(entry)).count(),
            long => long.partition_point(is_before),
        };
        self.contact(place).filter(|contact| contact.agent == agent)
    }

    /// The number of contacts.
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether nobody is sensed.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Those who are not on the other list.
    fn only(self, other: Self) -> impl Iterator<Item = AgentId> {
        let mut others = other.agents().peekable();
        self.agents().filter(move |&agent| {
            while others.next_if(|&other| other < agent).is_some() {}
            others.peek() != Some(&agent)
        })
    }

    #[inline]
    fn contact(&self, place: usize) -> Option<Contact> {
        let entry = self.entries.get(place)?;
        let Subject { agent, position, velocity, centre } = *self.subjects.get(entry.subject as usize)?;
        let offset = entry.offset.and_then(|number| self.offsets.get(number.get() as usize - 1));
        Some(Contact {
            agent,
            distance: entry.distance,
            position,
            velocity,
            exposure: entry.exposure,
            point: offset.map_or(centre, |&offset| centre + offset),
            conditions: self.conditions.get(place).copied().unwrap_or(1.0),
        })
    }
}
