//! Stores the [motions](crate::frame::motion) of a run of frames, without loss.
//!
//! Each number is expected to change as it did on the frame before, and only the misses are stored. A frame is the number of
//! its agents, and then for each a head, its id unless it is the one that came next, its misses and its list. All are varints.

use std::ops::Range;

use hulldown_core::AgentId;
use hulldown_core::internal::{id_bits, id_from_bits};
use rapier3d::math::Vec3;

use super::pack::{HEAVIEST, put_varint, take_varint};
use super::{Damage, RecordErrorKind};
use crate::frame::motion::{Numbers, in_motion};
use crate::frame::{AgentFrame, Frame, FrameChange, Sensed};

const MOST_AGENTS: usize = 1 << 18;
const MOST_SENSED: usize = 1 << 21;

/// In the head of an agent or of an entry of its list: it is not the one that came next on the frame before.
const HAS_ID: u64 = 1;
/// In an agent's head: its list has another length. In an entry's: more than its distance has changed.
const HAS_MORE: u64 = 2;
/// In an agent's head: the frame's map holds its still. The bits above say which numbers are missed.
const IS_RESTATED: u64 = 4;
const AGENT_FLAGS: u32 = 3;
/// The bits above these of an entry's head are the miss of its distance.
const ENTRY_FLAGS: u32 = 2;

const MISFIT: Damage = Damage("a frame does not fit the one before it");

struct Row {
    id: AgentId,
    numbers: Numbers,
    /// The last change of each.
    steps: Numbers,
    entries: Range<usize>,
}

#[derive(Clone, Copy)]
struct Entry {
    agent: AgentId,
    distance: u32,
    step: u32,
    details: Details,
}

/// The bits of the exposure and the conditions, then flags, then the bits of the estimate.
type Details = [u32; 6];
const PLAIN: Details = [1.0_f32.to_bits(), 1.0_f32.to_bits(), 0, 0, 0, 0];

#[inline]
fn details(sensed: &Sensed) -> Details {
    let flags = u32::from(sensed.ignores_visibility) | u32::from(sensed.estimate.is_some()) << 1;
    let [x, y, z] = sensed.estimate.unwrap_or_default().to_array().map(f32::to_bits);
    [sensed.exposure.to_bits(), sensed.conditions.to_bits(), flags, x, y, z]
}

impl Entry {
    /// What an entry is expected to be.
    #[inline]
    fn after(old: Option<&Self>, agent: AgentId) -> Self {
        let moved = |old: &Self| Self { distance: old.distance.wrapping_add(old.step), ..*old };
        old.map_or(Self { agent, distance: 0, step: 0, details: PLAIN }, moved)
    }

    #[inline]
    fn correct(&mut self, miss: u32, is_new: bool) {
        self.distance = self.distance.wrapping_add(miss);
        self.step = if is_new { 0 } else { self.step.wrapping_add(miss) };
    }

    fn sensed(&self) -> Sensed {
        let [exposure, conditions, _, x, y, z] = self.details.map(f32::from_bits);
        Sensed {
            agent: self.agent,
            distance: f32::from_bits(self.distance),
            exposure,
            conditions,
            ignores_visibility: self.details[2] & 1 != 0,
            estimate: (self.details[2] & 2 != 0).then_some(Vec3::new(x, y, z)),
        }
    }
}

/// One frame's motions.
#[derive(Default)]
struct Table {
    rows: Vec<Row>,
    entries: Vec<Entry>,
}

impl Table {
    fn clear(&mut self) {
        self.rows.clear();
        self.entries.clear();
    }

    /// What the next row's numbers are expected to be. A new agent is most like the one before it.
    #[inline]
    fn guess(&self, old: Option<&Row>) -> Numbers {
        match old {
            Some(old) => std::array::from_fn(|place| old.numbers[place].wrapping_add(old.steps[place])),
            None => self.rows.last().map_or([0; _], |row| row.numbers),
        }
    }

    /// Adds a row, with the entries that have been added since the last.
    #[inline]
    fn push(&mut self, id: AgentId, numbers: &Numbers, old: Option<&Row>) {
        let before = old.map_or(numbers, |old| &old.numbers);
        let steps = std::array::from_fn(|place| numbers[place].wrapping_sub(before[place]));
        let entries = self.rows.last().map_or(0, |row| row.entries.end)..self.entries.len();
        self.rows.push(Row { id, numbers: *numbers, steps, entries });
    }
}

/// Goes through the rows or the entries of the frame before, to find the forerunner of each new one.
struct Forerunners<'a, T> {
    old: &'a [T],
    next: usize,
}

impl<'a, T> Forerunners<'a, T> {
    fn new(old: &'a [T]) -> Self {
        Self { old, next: 0 }
    }

    /// The forerunner of `id`, and how many were passed over to find it.
    #[inline]
    fn find(&mut self, id: AgentId, id_of: impl Fn(&T) -> AgentId) -> (Option<&'a T>, usize) {
        let passed = self.old[self.next..].iter().take_while(|old| id_of(old) < id).count();
        let found = self.old.get(self.next + passed).filter(|old| id_of(old) == id);
        self.next += passed + usize::from(found.is_some());
        (found, passed)
    }

    /// Reads what [`put_id`] wrote if the head has one, and gives the id with the place of its forerunner.
    fn take(
        &mut self,
        head: u64,
        bytes: &mut &[u8],
        id_of: impl Fn(&T) -> AgentId,
    ) -> Result<(AgentId, Option<usize>), Damage> {
        let code = if head & HAS_ID == 0 { 0 } else { take_varint(bytes)? };
        let passed = usize::try_from(code >> 1).ok().filter(|&passed| passed <= self.old.len() - self.next);
        self.next += passed.ok_or(MISFIT)?;
        if code & 1 == 1 {
            return Ok((id_from_bits(take_varint(bytes)?).ok_or(MISFIT)?, None));
        }
        let id = id_of(self.old.get(self.next).ok_or(MISFIT)?);
        self.next += 1;
        Ok((id, Some(self.next - 1)))
    }
}

fn put_id(out: &mut Vec<u8>, id: AgentId, passed: usize, is_new: bool) {
    put_varint(out, (passed as u64) << 1 | u64::from(is_new));
    if is_new {
        put_varint(out, id_bits(id));
    }
}

#[inline]
fn zigzag(miss: u32) -> u64 {
    (miss << 1 ^ ((miss as i32) >> 31) as u32).into()
}

fn unzigzag(stored: u64) -> u32 {
    (stored >> 1 ^ (stored & 1).wrapping_neg()) as u32
}

/// The difference of each number from its guess, and a bit for each that is not zero.
#[inline]
fn misses<const N: usize>(numbers: &[u32; N], guess: &[u32; N]) -> ([u32; N], u64) {
    let misses: [u32; N] = std::array::from_fn(|place| numbers[place].wrapping_sub(guess[place]));
    let mut missed = 0;
    // In groups that fit the lanes of a vector.
    for (group, misses) in misses.chunks(32).enumerate() {
        let bits =
            misses.iter().enumerate().fold(0, |bits, (place, &miss)| bits | if miss != 0 { 1_u32 << place } else { 0 });
        missed |= u64::from(bits) << (32 * group);
    }
    (misses, missed)
}

#[inline]
fn put_misses(out: &mut Vec<u8>, misses: &[u32], mut missed: u64) {
    while missed != 0 {
        put_varint(out, zigzag(misses[missed.trailing_zeros() as usize]));
        missed &= missed - 1;
    }
}

fn take_misses(bytes: &mut &[u8], guess: &mut [u32], mut missed: u64) -> Result<(), Damage> {
    while missed != 0 {
        let number = guess.get_mut(missed.trailing_zeros() as usize).ok_or(MISFIT)?;
        *number = number.wrapping_add(unzigzag(take_varint(bytes)?));
        missed &= missed - 1;
    }
    Ok(())
}

/// Encodes the motions of a run of frames.
#[derive(Default)]
pub(super) struct MotionEncoder {
    last: Table,
    next: Table,
    bytes: Vec<u8>,
}

impl MotionEncoder {
    /// How many bytes wait to be taken.
    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Refuses a change that could not be read back.
    pub(super) fn check(change: &FrameChange) -> Result<(), Damage> {
        let fits = change.motions.agents.len() <= MOST_AGENTS && change.motions.sensed.len() <= MOST_SENSED;
        fits.then_some(()).ok_or(Damage("a frame is larger than a recording can hold"))
    }

    pub(super) fn push(&mut self, change: &FrameChange) {
        let Self { last, next, bytes } = self;
        next.clear();
        put_varint(bytes, change.motions.agents.len() as u64);
        let mut rows = Forerunners::new(&last.rows);
        for ((motion, sensed), &is_restated) in change.motions.iter().zip(&change.is_restated) {
            let (old, passed) = rows.find(motion.id, |row| row.id);
            let old_entries = old.map_or(&[][..], |old| &last.entries[old.entries.clone()]);
            let (has_id, has_length) = (old.is_none() || passed > 0, sensed.len() != old_entries.len());
            let (misses, missed) = misses(&motion.numbers, &next.guess(old));
            let flags = (u64::from(has_id) * HAS_ID) | (u64::from(has_length) * HAS_MORE);
            put_varint(bytes, missed << AGENT_FLAGS | flags | (u64::from(is_restated) * IS_RESTATED));
            if has_id {
                put_id(bytes, motion.id, passed, old.is_none());
            }
            put_misses(bytes, &misses, missed);
            if has_length {
                put_varint(bytes, sensed.len() as u64);
            }
            put_list(bytes, sensed, old_entries, &mut next.entries);
            next.push(motion.id, &motion.numbers, old);
        }
        std::mem::swap(last, next);
    }

    /// The run so far. The next frame starts a new run, which needs nothing of this one.
    pub(super) fn take(&mut self) -> Vec<u8> {
        self.last.clear();
        self.take_part()
    }

    /// The run so far. The next frame goes on from it, for [`MotionDecoder::next_part`].
    pub(super) fn take_part(&mut self) -> Vec<u8> {
        let room = Vec::with_capacity(self.bytes.len() + self.bytes.len() / 8);
        std::mem::replace(&mut self.bytes, room)
    }
}

#[inline]
fn put_list(out: &mut Vec<u8>, list: &[Sensed], old: &[Entry], entries: &mut Vec<Entry>) {
    let mut forerunners = Forerunners::new(old);
    for sensed in list {
        let (old, passed) = forerunners.find(sensed.agent, |entry| entry.agent);
        let (mut entry, details) = (Entry::after(old, sensed.agent), details(sensed));
        let miss = sensed.distance.to_bits().wrapping_sub(entry.distance);
        let (has_id, has_details) = (old.is_none() || passed > 0, details != entry.details);
        put_varint(
            out,
            zigzag(miss) << ENTRY_FLAGS | (u64::from(has_id) * HAS_ID) | (u64::from(has_details) * HAS_MORE),
        );
        if has_id {
            put_id(out, sensed.agent, passed, old.is_none());
        }
        if has_details {
            let (misses, missed) = misses(&details, &entry.details);
            put_varint(out, missed);
            put_misses(out, &misses, missed);
            entry.details = details;
        }
        entry.correct(miss, old.is_none());
        entries.push(entry);
    }
}

/// Where an agent's still is: in which map of the run, and at which place among its agents.
#[derive(Default)]
struct Source {
    map: usize,
    place: usize,
    /// Once it has been read, with its size in memory.
    still: Option<(Box<AgentFrame>, usize)>,
}

/// Decodes the motions of a run, and joins them with the maps of that run into frames.
#[derive(Default)]
pub(super) struct MotionDecoder {
    run: Vec<u8>,
    read: usize,
    decoded: usize,
    last: Table,
    next: Table,
    /// One for each row of `last`.
    sources: Vec<Source>,
}

impl MotionDecoder {
    pub(super) fn new(run: Vec<u8>) -> Self {
        Self { run, ..Self::default() }
    }

    /// Goes on with the part of a run that follows. Gives the index of its first frame.
    pub(super) fn next_part(&mut self, part: Vec<u8>) -> usize {
        self.run = part;
        self.read = 0;
        self.decoded
    }

    /// The frame at `index`. `map` is asked, in rising order, for that one's map and for those that hold a still of it.
    pub(super) fn frame(
        &mut self,
        index: usize,
        mut map: impl FnMut(usize) -> Result<Frame, RecordErrorKind>,
    ) -> Result<Frame, RecordErrorKind> {
        if index + 1 < self.decoded {
            *self = Self::new(std::mem::take(&mut self.run));
        }
        while self.decoded <= index {
            self.advance()?;
        }
        let mut weight: usize = self.sources.iter().filter_map(|it| it.still.as_ref()).map(|(_, size)| size).sum();
        let mut unread = Vec::from_iter(self.sources.iter_mut().filter(|source| source.still.is_none()));
        unread.sort_by_key(|source| source.map);
        let mut own = None;
        for sources in unread.chunk_by_mut(|a, b| a.map == b.map) {
            let (number, mut frame) = (sources[0].map, map(sources[0].map)?);
            let (mut stills, mut next) = (std::mem::take(&mut frame.agents).into_iter(), 0);
            for source in sources {
                let still = stills.nth(source.place - std::mem::replace(&mut next, source.place + 1)).ok_or(MISFIT)?;
                let size = still.memory();
                weight += size;
                source.still = Some((Box::new(still), size));
            }
            if weight > HEAVIEST {
                return Err(Damage("a frame is larger than any real one").into());
            }
            own = (number == index).then_some(frame);
        }
        let mut frame = own.map_or_else(|| map(index), Ok)?;
        frame.agents = Vec::with_capacity(self.sources.len());
        for (row, source) in self.last.rows.iter().zip(&self.sources) {
            let (still, _) = source.still.as_ref().filter(|(still, _)| still.id == row.id).ok_or(MISFIT)?;
            let sensed = self.last.entries[row.entries.clone()].iter().map(Entry::sensed).collect();
            frame.agents.push(in_motion(still, &row.numbers, sensed));
        }
        Ok(frame)
    }

    fn advance(&mut self) -> Result<(), Damage> {
        let Self { last, next, .. } = self;
        let (bytes, mut rows) = (&mut &self.run[self.read..], Forerunners::new(&last.rows));
        let (mut sources, mut restated) = (Vec::with_capacity(self.sources.len()), 0);
        next.clear();
        for _ in 0..take_count(bytes, MOST_AGENTS)? {
            let head = take_varint(bytes)?;
            let (id, place) = rows.take(head, bytes, |row| row.id)?;
            let old = place.map(|place| &last.rows[place]);
            let mut numbers = next.guess(old);
            take_misses(bytes, &mut numbers, head >> AGENT_FLAGS)?;
            let old_entries = old.map_or(&[][..], |old| &last.entries[old.entries.clone()]);
            let length = if head & HAS_MORE == 0 { old_entries.len() } else { take_count(bytes, MOST_SENSED)? };
            if next.entries.len() + length > MOST_SENSED {
                return Err(MISFIT);
            }
            take_list(bytes, length, old_entries, &mut next.entries)?;
            next.push(id, &numbers, old);
            if head & IS_RESTATED == 0 {
                sources.push(std::mem::take(&mut self.sources[place.ok_or(MISFIT)?]));
            } else {
                sources.push(Source { map: self.decoded, place: restated, still: None });
                restated += 1;
            }
        }
        self.read = self.run.len() - bytes.len();
        self.sources = sources;
        self.decoded += 1;
        std::mem::swap(last, next);
        Ok(())
    }
}

fn take_count(bytes: &mut &[u8], most: usize) -> Result<usize, Damage> {
    usize::try_from(take_varint(bytes)?).ok().filter(|&count| count <= most).ok_or(MISFIT)
}

fn take_list(bytes: &mut &[u8], length: usize, old: &[Entry], entries: &mut Vec<Entry>) -> Result<(), Damage> {
    let mut forerunners = Forerunners::new(old);
    for _ in 0..length {
        let head = take_varint(bytes)?;
        let (agent, place) = forerunners.take(head, bytes, |entry| entry.agent)?;
        let mut entry = Entry::after(place.map(|place| &old[place]), agent);
        if head & HAS_MORE != 0 {
            let missed = take_varint(bytes)?;
            take_misses(bytes, &mut entry.details, missed)?;
        }
        entry.correct(unzigzag(head >> ENTRY_FLAGS), place.is_none());
        entries.push(entry);
    }
    Ok(())
}
