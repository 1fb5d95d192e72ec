use std::num::NonZeroU32;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::event::{Event, NewEvent};
use crate::id::{AgentId, AgentMap};
use crate::sensing::{ContactDetail, Measurement};

/// What an observer senses of one other agent.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub conditions: f32,
    /// Whether only sensors with an error sense it. Its place and its velocity are then estimates.
    pub is_estimate: bool,
    /// Whether it is sensed in another band than light, so that its `visibility` makes no difference.
    pub ignores_visibility: bool,
}

impl Contact {
    /// A contact at rest and in full view, for a game that makes its own lists.
    pub fn new(agent: AgentId, position: Vec3, distance: f32) -> Self {
        Self {
            agent,
            distance,
            position,
            velocity: Vec3::ZERO,
            exposure: 1.0,
            point: position,
            conditions: 1.0,
            is_estimate: false,
            ignores_visibility: false,
        }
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
        clarity(self.exposure, self.conditions, if self.ignores_visibility { 1.0 } else { visibility })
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
    /// One for each entry of the lists that are in `first_details`. Each such entry has a subject of its own.
    pub details: Vec<ContactDetail>,
    pub first_details: AgentMap<u32>,
    pub measurements: Vec<Measurement>,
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
        self.0.list_of(observer)
    }

    /// The number of contacts in all lists together.
    pub fn contact_count(&self) -> usize {
        self.0.spans.iter().map(|(_, &(start, end))| end.saturating_sub(start) as usize).sum()
    }
}

impl Buffers {
    #[inline]
    pub(crate) fn list_of(&self, observer: AgentId) -> TargetList<'_> {
        let span = self.spans.get(observer);
        let entries = span.and_then(|&(start, end)| self.entries.get(start as usize..end as usize));
        let Buffers { subjects, offsets, conditions, .. } = self;
        let conditions = span.and_then(|&(start, _)| conditions.get(start as usize..)).unwrap_or_default();
        let details = self.first_details.get(observer).and_then(|&first| self.details.get(first as usize..));
        let details = details.unwrap_or_default();
        TargetList { entries: entries.unwrap_or_default(), subjects, offsets, conditions, details }
    }
}

/// What sensors with an error, and receivers, measured on the tick of the lists.
pub fn measurements(lists: &TargetLists) -> &[Measurement] {
    &lists.0.measurements
}

/// How `other` is sensed. `None` on the list of an agent that has only a plain sight.
#[inline]
pub fn detail_of(list: TargetList<'_>, other: AgentId) -> Option<ContactDetail> {
    if list.details.is_empty() {
        return None;
    }
    list.details.get(list.place_of(other)?).copied()
}

/// Gives a contact that is an estimate the place, the velocity and the distance of `moved`. Other holders of the lists keep
/// theirs as they were.
pub fn move_contact(lists: &mut TargetLists, observer: AgentId, moved: &Contact) -> Option<()> {
    let place = lists.0.spans.get(observer)?.0 as usize + lists.of(observer).place_of(moved.agent)?;
    let Buffers { entries, subjects, .. } = Arc::make_mut(&mut lists.0);
    let Contact { agent, position, velocity, point, distance, .. } = *moved;
    entries[place].distance = distance;
    subjects[entries[place].subject as usize] = Subject { agent, position, velocity, centre: point };
    Some(())
}

/// Gives the `unseen`s and then the `seen`s of each of `observers` in turn. `known` subjects are the same in both.
/// `sensor_name` is asked for an observer's sensor by its place.
pub fn tell_changes(
    (lists, before): (&TargetLists, &TargetLists),
    known: usize,
    observers: impl Iterator<Item = AgentId>,
    sensor_name: impl Fn(AgentId, Option<u8>) -> Option<Arc<str>>,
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
            let sensor = |other| sensor_name(observer, detail_of(new, other).map(|detail| detail.sensor));
            events.extend(new.only(old).map(|other| Event::seen(observer, other, sensor(other))));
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
    pub(crate) details: &'a [ContactDetail],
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
        self.contact(self.place_of(agent)?)
    }

    #[inline]
    fn place_of(&self, agent: AgentId) -> Option<usize> {
        let agent_of = |entry: &Entry| self.subjects.get(entry.subject as usize).map(|subject| subject.agent);
        // In a short list the waits for memory overlap if no step depends on the last.
        let is_before = |entry: &Entry| agent_of(entry) < Some(agent);
        let place = match self.entries {
            short if short.len() <= 12 => short.iter().filter(|entry| is_before(entry)).count(),
            long => long.partition_point(is_before),
        };
        (agent_of(self.entries.get(place)?) == Some(agent)).then_some(place)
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
            is_estimate: self.details.get(place).is_some_and(|detail| detail.is_estimate),
            ignores_visibility: self.details.get(place).is_some_and(|detail| detail.ignores_visibility),
        })
    }
}
