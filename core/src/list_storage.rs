//! Where the contacts of a message lie.
//!
//! A list that serves for one tick lies on a *sheet*, in a short form that names the subjects of that tick. A list that
//! may have to stand for longer lies on a *page*. Later messages share the page, so such a list is never copied forward.
//! Each observer's *head* says where its list lies, and holds the latest contact with its target.

use std::sync::Arc;

use glam::Vec3;

use crate::clock::Clock;
use crate::contact::Contact;
use crate::id::AgentId;
use crate::sensing::{ContactDetail, Measurement};
use crate::stored_lists::StoredLists;

/// How many contacts a page holds, unless it has one longer list.
pub(crate) const PAGE_LEN: usize = 256;

/// A pass goes through a sheet in order, and fetches the entries that lie so far ahead.
pub(crate) const ENTRIES_AHEAD: usize = 64;

/// In place of a place.
pub(crate) const NOWHERE: u32 = u32::MAX;

/// In a head's `home`: the rest is the number of a sheet, and not of a page.
pub(crate) const ON_SHEET: u32 = 1 << 31;
/// In a head's `home`: the list has more than what exact sensors that do not sweep agree on.
pub(crate) const IRREGULAR: u32 = 1 << 30;

/// A contact, and how it is sensed.
pub type Listed = (Contact, ContactDetail);

/// An agent on one tick. All contacts with it on that tick's sheets share this.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    /// Who it is.
    pub agent: AgentId,
    /// The origin of its body.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The centre of the bounds of its colliders.
    pub centre: Vec3,
}

impl Default for Subject {
    fn default() -> Self {
        Self { agent: AgentId::NOBODY, position: Vec3::ZERO, velocity: Vec3::ZERO, centre: Vec3::ZERO }
    }
}

/// The short form of a contact.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The place of its [`Subject`].
    pub subject: u32,
    /// See [`Contact::distance`].
    pub distance: f32,
    /// See [`Contact::conditions`].
    pub conditions: f32,
    /// See [`ContactDetail::sensors`].
    pub sensors: u32,
    /// How many sight points the subject has.
    pub points: u8,
    /// How many of them show.
    pub shown: u8,
    /// See [`Contact::ignores_visibility`].
    pub ignores_visibility: bool,
}

impl Entry {
    /// `offset` leads from the subject's centre to the point that shows.
    #[inline(always)]
    pub fn contact(&self, subject: &Subject, offset: Vec3) -> Contact {
        Contact {
            agent: subject.agent,
            distance: self.distance,
            position: subject.position,
            velocity: subject.velocity,
            exposure: f32::from(self.shown) / f32::from(self.points),
            point: subject.centre + offset,
            conditions: self.conditions,
            is_estimate: false,
            ignores_visibility: self.ignores_visibility,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    pub entries: Vec<Entry>,
    /// Those of the entries. Beyond its end they are zero.
    pub offsets: Vec<Vec3>,
}

#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub contacts: Arc<Vec<Listed>>,
    /// How many of them are on a list of this message.
    pub in_use: u32,
}

/// What one message has for one observer.
#[derive(Clone, Copy, Debug)]
pub struct Head {
    pub(crate) observer: AgentId,
    /// The number of its sheet or page, and two flags.
    pub(crate) home: u32,
    pub(crate) start: u32,
    pub(crate) len: u32,
    /// So many contacts follow the list on its page, for sensors whose contact differs from the one on the list.
    pub(crate) extras: u32,
    /// The contact with the agent that is checked on every tick. It counts in place of what the page holds.
    pub(crate) focus: Contact,
    /// Its place on the list, or [`NOWHERE`] if that agent is not sensed.
    pub(crate) focus_place: u32,
    pub(crate) focus_sensors: u32,
}

impl Head {
    /// That of a place where there is no agent.
    pub const VACANT: Self = Self::empty(AgentId::NOBODY);

    /// That of an empty list.
    #[inline(always)]
    pub const fn empty(observer: AgentId) -> Self {
        let focus = Contact::new(AgentId::NOBODY, Vec3::ZERO, 0.0);
        Self { observer, home: ON_SHEET, start: 0, len: 0, extras: 0, focus, focus_place: NOWHERE, focus_sensors: 0 }
    }

    /// That of a list which has just been added to the end of a page.
    #[inline]
    pub(crate) fn on_page(observer: AgentId, (number, page): (u32, &mut Vec<Listed>), lists: [&[Listed]; 2]) -> Self {
        let ([listed, extras], start) = (lists, page.len() as u32);
        page.extend_from_slice(listed);
        page.extend_from_slice(extras);
        let is_regular = |(contact, detail): &Listed| {
            !contact.is_estimate && detail.sensors != 0 && !detail.is_felt && detail.pass.is_none()
        };
        let home = if extras.is_empty() && listed.iter().all(is_regular) { number } else { number | IRREGULAR };
        Self { home, start, len: listed.len() as u32, extras: extras.len() as u32, ..Self::empty(observer) }
    }

    /// Says that `target` is not on the list.
    #[inline(always)]
    pub fn focus_on_absent(&mut self, target: AgentId) {
        self.focus.agent = target;
    }

    /// Says that the observer's target is at `place` on the list.
    #[inline(always)]
    pub fn focus_on(&mut self, place: usize, contact: Contact, sensors: u32) {
        self.focus = contact;
        self.focus_place = place as u32;
        self.focus_sensors = sensors;
    }

    /// Whether `target` is in focus, and has exactly these sensors. With none, it is not on the list.
    #[inline(always)]
    pub fn has_in_focus(&self, target: AgentId, sensors: u32) -> bool {
        self.focus.agent == target && self.focus_sensors == sensors
    }

    /// Gives the contact that is in focus its latest values.
    #[inline(always)]
    pub fn renew_focus(&mut self, contact: Contact) {
        self.focus = contact;
    }

    #[inline(always)]
    pub(crate) fn number(&self) -> usize {
        (self.home & !(ON_SHEET | IRREGULAR)) as usize
    }
}

/// One message.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buffers {
    pub clock: Clock,
    /// By slot: the place of the agent's head and subject, or [`NOWHERE`].
    pub places: Vec<u32>,
    pub heads: Vec<Head>,
    pub subjects: Vec<Subject>,
    pub sheets: Vec<Sheet>,
    /// A page keeps its number from message to message.
    pub pages: Vec<Option<Page>>,
    pub measurements: Vec<Measurement>,
    /// What it was loaded from, until it is changed. It is saved as that again.
    pub as_loaded: Option<Arc<StoredLists>>,
}

impl Buffers {
    #[inline(always)]
    pub(crate) fn place_of(&self, observer: AgentId) -> Option<usize> {
        let place = *self.places.get(observer.slot())? as usize;
        (self.heads.get(place)?.observer == observer).then_some(place)
    }

    /// Those who have a head, by slot.
    pub(crate) fn observers(&self) -> impl Iterator<Item = AgentId> {
        let heads = self.places.iter().filter_map(|&place| self.heads.get(place as usize));
        heads.map(|head| head.observer).filter(|&observer| observer != AgentId::NOBODY)
    }

    /// Sets one list apart from a pass of the sensors. `new_page` is asked if the last page has no room.
    pub(crate) fn set(
        &mut self,
        observer: AgentId,
        listed: &[Listed],
        extras: &[Listed],
        new_page: impl FnOnce() -> Arc<Vec<Listed>>,
    ) {
        let place = self.place_of(observer).unwrap_or_else(|| {
            self.places.resize(self.places.len().max(observer.slot() + 1), NOWHERE);
            self.places[observer.slot()] = self.heads.len() as u32;
            self.heads.push(Head::VACANT);
            self.heads.len() - 1
        });
        self.heads[place] = Head::empty(observer);
        if listed.is_empty() {
            return;
        }
        let len = listed.len() + extras.len();
        let has_room = |page: &Page| Arc::strong_count(&page.contacts) == 1 && page.contacts.len() + len <= PAGE_LEN;
        let mut page = self.pages.pop_if(|last| last.as_ref().is_some_and(has_room)).flatten();
        let Page { contacts, in_use } = page.get_or_insert_with(|| Page { contacts: new_page(), in_use: 0 });
        *in_use += len as u32;
        self.heads[place] =
            Head::on_page(observer, (self.pages.len() as u32, Arc::make_mut(contacts)), [listed, extras]);
        self.pages.push(page);
    }
}
