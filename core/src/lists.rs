use std::fmt;
use std::sync::Arc;

use glam::Vec3;

use crate::clock::Clock;
use crate::contact::Contact;
use crate::id::AgentId;
use crate::list_storage::{Buffers, ENTRIES_AHEAD, Entry, Head, IRREGULAR, Listed, NOWHERE, ON_SHEET, Subject};
use crate::memory::fetch;
use crate::sensing::{ContactDetail, Measurement};

/// Readers mostly go slot by slot, so asking for one list fetches the head of the one that is so many slots on.
const FETCHED_AHEAD: usize = 12;

/// Every observer's whole list of contacts on one tick: the message from sensors to handlers.
///
/// Clones share their memory, which is reused for a later tick once all of them are dropped.
#[derive(Clone, Default)]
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
        let Buffers { places, heads, .. } = &*self.0;
        if let Some(head) = places.get(observer.slot() + FETCHED_AHEAD).and_then(|&place| heads.get(place as usize)) {
            fetch(head);
        }
        self.at(self.0.place_of(observer))
    }

    /// The number of contacts in all lists together.
    pub fn contact_count(&self) -> usize {
        self.0.heads.iter().map(|head| head.len as usize).sum()
    }

    #[inline(always)]
    fn at(&self, place: Option<usize>) -> TargetList<'_> {
        TargetList { head: place.map_or(&Head::VACANT, |place| &self.0.heads[place]), buffers: Some(&self.0) }
    }

    /// For changing it. Other holders keep theirs as it was.
    pub(crate) fn buffers_mut(&mut self) -> &mut Buffers {
        let buffers = Arc::make_mut(&mut self.0);
        buffers.as_loaded = None;
        buffers
    }
}

impl fmt::Debug for TargetLists {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = self.0.observers().map(|observer| (observer, self.of(observer)));
        let lists = Vec::from_iter(lists.filter(|(_, list)| !list.is_empty()));
        f.debug_struct("TargetLists").field("clock", self.clock()).field("lists", &lists).finish()
    }
}

/// [`TargetLists::of`], for an observer whose head is likely to be at `place`.
#[inline(always)]
pub fn list_at(lists: &TargetLists, observer: AgentId, place: usize) -> TargetList<'_> {
    let is_there = lists.0.heads.get(place).is_some_and(|head| head.observer == observer);
    lists.at(if is_there { Some(place) } else { lists.0.place_of(observer) })
}

/// Asks for the head at a place, which [`list_at`] will soon read.
#[inline(always)]
pub fn fetch_list_at(lists: &TargetLists, place: usize) {
    if let Some(head) = lists.0.heads.get(place) {
        fetch(head);
    }
}

/// What sensors with an error, and receivers, measured on the tick of the lists.
pub fn measurements(lists: &TargetLists) -> &[Measurement] {
    &lists.0.measurements
}

/// How `other` is sensed. `None` on a list of which nothing is an estimate, felt, or passed over by a beam.
#[inline]
pub fn detail_of(list: TargetList<'_>, other: AgentId) -> Option<ContactDetail> {
    if list.head.home & IRREGULAR == 0 {
        return None;
    }
    let contents = list.contents();
    Some(contents.listed(contents.place_of(other)?).1)
}

/// Gives a contact that is an estimate the place, the velocity and the distance of `moved`. Other holders of the lists keep
/// theirs as they were.
pub fn move_contact(lists: &mut TargetLists, observer: AgentId, moved: &Contact) -> Option<()> {
    let (head, place) = (lists.0.place_of(observer)?, lists.of(observer).contents().place_of(moved.agent)?);
    let Buffers { heads, pages, .. } = lists.buffers_mut();
    let head = &mut heads[head];
    let contact = if head.focus_place as usize == place {
        &mut head.focus
    } else {
        let page = pages.get_mut(head.number()).filter(|_| head.home & ON_SHEET == 0)?.as_mut()?;
        &mut Arc::make_mut(&mut page.contacts)[head.start as usize + place].0
    };
    let Contact { position, velocity, point, distance, .. } = *moved;
    *contact = Contact { position, velocity, point, distance, ..*contact };
    Some(())
}

/// One observer's contacts, in agent order.
#[derive(Clone, Copy)]
pub struct TargetList<'a> {
    pub(crate) head: &'a Head,
    pub(crate) buffers: Option<&'a Buffers>,
}

impl Default for TargetList<'_> {
    fn default() -> Self {
        Self { head: &Head::VACANT, buffers: None }
    }
}

impl fmt::Debug for TargetList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<'a> TargetList<'a> {
    /// Every contact.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Contact> + use<'a> {
        let contents = self.contents();
        (0..self.len()).map(move |place| contents.listed(place).0)
    }

    /// Who is sensed.
    #[inline]
    pub fn agents(&self) -> impl Iterator<Item = AgentId> + use<'a> {
        let contents = self.contents();
        (0..self.len()).map(move |place| contents.agent(place))
    }

    /// The contact with `agent`, if it is sensed.
    #[inline]
    pub fn get(&self, agent: AgentId) -> Option<Contact> {
        if self.head.focus.agent == agent {
            return (self.head.focus_place != NOWHERE).then_some(self.head.focus);
        }
        self.find(agent).map(|(contact, _)| contact)
    }

    /// The number of contacts.
    #[inline]
    pub fn len(&self) -> usize {
        self.head.len as usize
    }

    /// Whether nobody is sensed.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.head.len == 0
    }

    fn find(&self, agent: AgentId) -> Option<Listed> {
        let contents = self.contents();
        Some(contents.listed(contents.place_of(agent)?))
    }

    #[inline(always)]
    fn contents(&self) -> Contents<'a> {
        let (head, start) = (self.head, self.head.start as usize);
        let mut contents = Contents { head, entries: &[], offsets: &[], subjects: &[], on_page: &[] };
        let Some(buffers) = self.buffers.filter(|_| head.len > 0) else { return contents };
        if head.home & ON_SHEET != 0 {
            let sheet = &buffers.sheets[head.number()];
            contents.entries = &sheet.entries[start..start + self.len()];
            contents.offsets = sheet.offsets.get(start..).unwrap_or_default();
            contents.subjects = &buffers.subjects;
        } else if let Some(page) = &buffers.pages[head.number()] {
            contents.on_page = &page.contacts[start..start + self.len() + head.extras as usize];
        }
        contents
    }
}

/// What the sensors read of a list.
pub trait TargetListExt<'a> {
    /// Every contact, with how it is sensed.
    fn listed(self) -> impl Iterator<Item = Listed>;

    /// The contacts of single sensors that differ from those on the list, in agent order.
    fn extras(self) -> &'a [Listed];

    /// The contact that the sensor with this number has with `other`.
    fn of_sensor(self, sensor: usize, other: AgentId) -> Option<Contact>;

    /// Whether it lies on a sheet, and names exactly these subjects.
    fn has_subjects(self, subjects: impl ExactSizeIterator<Item = u32>) -> bool;
}

impl<'a> TargetListExt<'a> for TargetList<'a> {
    #[inline]
    fn listed(self) -> impl Iterator<Item = Listed> {
        let contents = self.contents();
        (0..self.len()).map(move |place| contents.listed(place))
    }

    #[inline]
    fn extras(self) -> &'a [Listed] {
        self.contents().on_page.get(self.len()..).unwrap_or_default()
    }

    fn of_sensor(self, sensor: usize, other: AgentId) -> Option<Contact> {
        let extras = &self.extras()[self.extras().partition_point(|(it, _)| it.agent < other)..];
        let mut all =
            self.find(other).into_iter().chain(extras.iter().copied().take_while(|(it, _)| it.agent == other));
        all.find(|(_, detail)| detail.sensors >> sensor & 1 != 0).map(|(contact, _)| contact)
    }

    #[inline(always)]
    fn has_subjects(self, subjects: impl ExactSizeIterator<Item = u32>) -> bool {
        let Some(buffers) = self.buffers.filter(|_| self.head.home & ON_SHEET != 0) else { return false };
        let sheet = buffers.sheets.get(self.head.number()).and_then(|it| it.entries.get(self.head.start as usize..));
        let (entries, mut is_same) = (sheet.unwrap_or_default(), self.len() == subjects.len());
        if let Some(later) = entries.get(ENTRIES_AHEAD..).and_then(<[_]>::first_chunk::<4>) {
            fetch(later);
        }
        for (entry, subject) in entries.iter().zip(subjects) {
            is_same &= entry.subject == subject;
        }
        is_same
    }
}

/// A list where it lies. Either `entries` or `on_page` is empty.
#[derive(Clone, Copy)]
struct Contents<'a> {
    head: &'a Head,
    entries: &'a [Entry],
    offsets: &'a [Vec3],
    subjects: &'a [Subject],
    on_page: &'a [Listed],
}

impl Contents<'_> {
    #[inline(always)]
    fn agent(&self, place: usize) -> AgentId {
        match self.entries.get(place) {
            Some(entry) => self.subjects[entry.subject as usize].agent,
            None => self.on_page[place].0.agent,
        }
    }

    #[inline(always)]
    fn listed(&self, place: usize) -> Listed {
        let Some(entry) = self.entries.get(place) else {
            let (contact, detail) = self.on_page[place];
            return (if place == self.head.focus_place as usize { self.head.focus } else { contact }, detail);
        };
        let offset = self.offsets.get(place).copied().unwrap_or_default();
        (entry.contact(&self.subjects[entry.subject as usize], offset), ContactDetail::of(entry.sensors))
    }

    #[inline]
    fn place_of(&self, agent: AgentId) -> Option<usize> {
        let len = self.head.len as usize;
        // In a short list the waits for memory overlap if no step depends on the last.
        let place = if len <= 12 {
            (0..len).filter(|&place| self.agent(place) < agent).count()
        } else if self.entries.is_empty() {
            self.on_page[..len].partition_point(|(contact, _)| contact.agent < agent)
        } else {
            self.entries.partition_point(|entry| self.subjects[entry.subject as usize].agent < agent)
        };
        (place < len && self.agent(place) == agent).then_some(place)
    }
}
