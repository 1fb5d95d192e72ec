//! How the lists of one tick are written.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec3;

use crate::clock::Clock;
use crate::contact::Contact;
use crate::id::AgentId;
use crate::list_storage::{
    Buffers, ENTRIES_AHEAD, Entry, Head, IRREGULAR, Listed, ON_SHEET, PAGE_LEN, Page, Sheet, Subject,
};
use crate::lists::{TargetList, TargetLists};
use crate::memory::{fetch, fit, grow};
use crate::sensing::{ContactDetail, Measurement};

/// The lists on a page that has fewer contacts in use are written anew, so that the page can be reused.
const FEWEST_IN_USE: u32 = PAGE_LEN as u32 / 4;

/// Fills the lists of one tick. See [`Publisher::publish`](crate::Publisher::publish).
#[derive(Debug)]
pub struct ListWriter<'a> {
    buffers: &'a mut Buffers,
    stock: &'a mut PageStock,
    listed: &'a mut Vec<Listed>,
    /// Whether the heads are still those of the tick that used this memory before.
    has_old_heads: bool,
}

impl<'a> ListWriter<'a> {
    pub(crate) fn new(
        buffers: &'a mut Buffers,
        clock: Clock,
        stock: &'a mut PageStock,
        listed: &'a mut Vec<Listed>,
    ) -> Self {
        buffers.clock = clock;
        buffers.places.clear();
        buffers.measurements.clear();
        buffers.as_loaded = None;
        Self { buffers, stock, listed, has_old_heads: true }
    }

    /// Sets an observer's whole list, in any order. Each observer is set at most once.
    pub fn list(&mut self, observer: AgentId, contacts: impl IntoIterator<Item = Contact>) {
        self.drop_old_heads();
        self.listed.clear();
        self.listed.extend(contacts.into_iter().map(|contact| (contact, ContactDetail::default())));
        self.listed.sort_unstable_by_key(|(contact, _)| contact.agent);
        self.buffers.set(observer, self.listed, &[], || self.stock.lock().blank_page());
    }

    pub(crate) fn drop_old_heads(&mut self) {
        if std::mem::take(&mut self.has_old_heads) {
            self.buffers.heads.clear();
        }
    }
}

/// The sensor crate's way to write lists, in which several threads take part.
pub trait ListWriterExt {
    /// Readies each thread's part, and gives a head for each subject. Each head must then be written. `places` has the
    /// place of each agent's head and subject, by slot.
    fn begin<'p>(
        &mut self,
        last: &TargetLists,
        places: &[u32],
        subjects: usize,
        parts: impl Iterator<Item = &'p mut ListPart>,
    ) -> (&mut [Head], &PageStock);

    /// Takes what the parts have written.
    fn finish<'p>(&mut self, last: &TargetLists, subjects: &[Subject], parts: impl Iterator<Item = &'p mut ListPart>);

    /// Adds what a sensor with an error, or a receiver, has measured.
    fn measurement(&mut self, measurement: Measurement);
}

impl ListWriterExt for ListWriter<'_> {
    fn begin<'p>(
        &mut self,
        last: &TargetLists,
        places: &[u32],
        subjects: usize,
        parts: impl Iterator<Item = &'p mut ListPart>,
    ) -> (&mut [Head], &PageStock) {
        let buffers = &mut *self.buffers;
        self.has_old_heads = false;
        buffers.places.extend_from_slice(places);
        buffers.heads.truncate(subjects);
        grow(&mut buffers.heads, subjects, || Head::VACANT);
        self.stock.lock().restart(&last.0);
        let mut count = 0;
        for part in parts {
            count += 1;
            grow(&mut buffers.sheets, count, Sheet::default);
            part.restart(count - 1, std::mem::take(&mut buffers.sheets[count - 1]), subjects, &last.0);
        }
        buffers.sheets.truncate(count);
        (&mut buffers.heads, &*self.stock)
    }

    fn finish<'p>(&mut self, last: &TargetLists, subjects: &[Subject], parts: impl Iterator<Item = &'p mut ListPart>) {
        let Buffers { sheets, pages, subjects: own_subjects, .. } = &mut *self.buffers;
        pages.resize(self.stock.lock().numbers, None);
        for part in parts {
            sheets[part.number] = std::mem::take(&mut part.sheet);
            for (number, contacts) in part.pages.drain(..) {
                pages[number as usize] = Some(Page { in_use: contacts.len() as u32, contacts });
            }
            for ((page, old), &kept) in pages.iter_mut().zip(&last.0.pages).zip(&part.kept) {
                if let Some(old) = old.as_ref().filter(|_| kept > 0) {
                    page.get_or_insert_with(|| Page { contacts: old.contacts.clone(), in_use: 0 }).in_use += kept;
                }
            }
        }
        while pages.pop_if(|page| page.is_none()).is_some() {}
        own_subjects.clear();
        if sheets.iter().any(|sheet| !sheet.entries.is_empty()) {
            own_subjects.extend_from_slice(subjects);
        }
    }

    fn measurement(&mut self, measurement: Measurement) {
        self.buffers.measurements.push(measurement);
    }
}

/// The blank pages, which the threads of a pass share.
#[derive(Debug, Default)]
pub struct PageStock(Mutex<Stock>);

#[derive(Debug, Default)]
struct Stock {
    blank: Vec<Arc<Vec<Listed>>>,
    /// The numbers below `numbers` that no page of the last message has, lowest last.
    free_numbers: Vec<u32>,
    numbers: usize,
    /// How many pages the last message has, and how many have been taken since.
    in_use: usize,
}

impl PageStock {
    fn lock(&self) -> MutexGuard<'_, Stock> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the pages of a message that nobody reads any more, and keeps those that no other message has.
    pub(crate) fn take_back(&mut self, buffers: &mut Buffers) {
        let blank = &mut self.0.get_mut().unwrap_or_else(PoisonError::into_inner).blank;
        for Page { mut contacts, .. } in buffers.pages.drain(..).flatten() {
            if let Some(page) = Arc::get_mut(&mut contacts) {
                page.clear();
                blank.push(contacts);
            }
        }
    }
}

impl Stock {
    fn restart(&mut self, last: &Buffers) {
        self.numbers = last.pages.len();
        self.free_numbers.clear();
        self.free_numbers.reserve(last.pages.capacity());
        self.free_numbers.extend((0..self.numbers as u32).rev().filter(|&it| last.pages[it as usize].is_none()));
        self.in_use = self.numbers - self.free_numbers.len();
        // What a burst has left is given back.
        self.blank.truncate(4 * self.in_use + 16);
    }

    fn blank_page(&mut self) -> Arc<Vec<Listed>> {
        self.blank.pop().unwrap_or_else(|| Arc::new(Vec::with_capacity(PAGE_LEN)))
    }

    fn numbered_page(&mut self) -> (u32, Arc<Vec<Listed>>) {
        self.in_use += 1;
        if self.blank.is_empty() {
            // Some to spare, so that a busier tick finds enough.
            self.blank.reserve(2 * self.in_use + 16);
            self.blank.resize_with(self.in_use / 8 + 4, || Arc::new(Vec::with_capacity(PAGE_LEN)));
        }
        let number = self.free_numbers.pop().unwrap_or_else(|| {
            self.numbers += 1;
            self.numbers as u32 - 1
        });
        (number, self.blank_page())
    }
}

/// What one thread writes of a message.
#[derive(Debug, Default)]
pub struct ListPart {
    number: usize,
    agents: usize,
    sheet: Sheet,
    /// Each with its number. The last is being filled.
    pages: Vec<(u32, Arc<Vec<Listed>>)>,
    /// For each page of the last message, how many of its contacts are on lists that stand.
    kept: Vec<u32>,
}

impl ListPart {
    fn restart(&mut self, number: usize, mut sheet: Sheet, agents: usize, last: &Buffers) {
        let used = [sheet.entries.len(), sheet.offsets.len()];
        sheet.entries.clear();
        sheet.offsets.clear();
        fit(&mut sheet.entries, used[0], agents);
        fit(&mut sheet.offsets, used[1], agents);
        self.number = number;
        self.agents = agents;
        self.sheet = sheet;
        self.pages.reserve(last.pages.capacity());
        self.kept.clear();
        self.kept.reserve(last.pages.capacity());
        self.kept.resize(last.pages.len(), 0);
    }

    /// Begins a list of `len` contacts that serves for this tick alone. They must be [added](Self::add) next, in agent order.
    #[inline(always)]
    pub fn brief(&mut self, observer: AgentId, len: usize) -> Head {
        let start = self.sheet.entries.len();
        if self.sheet.entries.capacity() < start + len {
            fit(&mut self.sheet.entries, start + len, self.agents);
        }
        if let Some(later) =
            self.sheet.entries.spare_capacity_mut().get(ENTRIES_AHEAD..).and_then(<[_]>::first_chunk::<4>)
        {
            fetch(later);
        }
        Head { home: ON_SHEET | self.number as u32, start: start as u32, len: len as u32, ..Head::empty(observer) }
    }

    /// Adds a contact to a [brief](Self::brief) list.
    #[inline(always)]
    pub fn add(&mut self, entry: Entry) {
        self.sheet.entries.push(entry);
    }

    /// Gives the contact that was added last the way from its subject's centre to the point that shows.
    pub fn add_offset(&mut self, offset: Vec3) {
        let Sheet { entries, offsets } = &mut self.sheet;
        offsets.reserve_exact(entries.capacity().saturating_sub(offsets.len()));
        offsets.resize(entries.len().saturating_sub(1), Vec3::ZERO);
        offsets.push(offset);
    }

    /// Writes a list that can stand on later ticks. The contacts and the [extras](crate::internal::TargetListExt::extras)
    /// come in agent order.
    #[inline]
    pub fn lasting(&mut self, stock: &PageStock, observer: AgentId, listed: &[Listed], extras: &[Listed]) -> Head {
        if listed.is_empty() {
            return Head::empty(observer);
        }
        if self.pages.last().is_none_or(|(_, page)| page.len() + listed.len() + extras.len() > PAGE_LEN) {
            self.pages.push(stock.lock().numbered_page());
        }
        let last = self.pages.len() - 1;
        let (number, page) = &mut self.pages[last];
        Head::on_page(observer, (*number, Arc::make_mut(page)), [listed, extras])
    }

    /// Makes `head` that of a list of the last message, and returns whether that can stand where it lies. Pass the head to
    /// [`keep`](Self::keep) if it does.
    #[inline(always)]
    pub fn carry_over(head: &mut Head, observer: AgentId, list: TargetList<'_>) -> bool {
        let last = list.head;
        *head = *last;
        head.observer = observer;
        if last.len == 0 {
            return true;
        }
        let Some(buffers) = list.buffers.filter(|_| last.home & (ON_SHEET | IRREGULAR) == 0) else { return false };
        matches!(&buffers.pages[last.number()], Some(page) if page.in_use >= FEWEST_IN_USE)
    }

    /// Has the message keep the page of a list that stands.
    #[inline(always)]
    pub fn keep(&mut self, head: &Head) {
        if head.len > 0 {
            self.kept[head.number()] += head.len;
        }
    }
}
