//! Keeps what is held for each agent small, and quick to reach.

use std::sync::Arc;

/// So many agents' data are touched in one short loop before work on them begins, so that the waits for memory overlap.
pub const FETCHED_AT_ONCE: usize = 32;

/// Asks the processor for the cache lines of a value that will soon be used, and does not wait for them.
#[inline(always)]
pub fn fetch<T: ?Sized>(value: &T) {
    fetch_at(std::ptr::from_ref(value).addr(), size_of_val(value), align_of_val(value));
}

/// The same for what lies so many `bytes` further on than a value. In a table, that is the same field of a later row.
#[inline(always)]
pub fn fetch_beyond<T>(value: &T, bytes: usize) {
    fetch_at(std::ptr::from_ref(value).addr().wrapping_add(bytes), size_of::<T>(), align_of::<T>());
}

#[inline(always)]
fn fetch_at(address: usize, size: usize, alignment: usize) {
    const LINE: usize = 64;
    // Any address may be named as an index into an empty slice, since nothing is read.
    let nothing: &[u8] = &[];
    let start = address.wrapping_sub(nothing.as_ptr().addr());
    let overhang = (alignment < LINE && alignment < size).then(|| size - 1);
    for offset in (0..size).step_by(LINE).chain(overhang) {
        prefetch_index::prefetch_index(nothing, start.wrapping_add(offset));
    }
}

/// Sizes a buffer of contacts for `needed` of them, with some to spare for each agent.
///
/// Doubling would waste too much in a dense crowd, and would never give back what one such moment took.
pub fn fit<T>(buffer: &mut Vec<T>, needed: usize, agents: usize) {
    let roomy = needed + needed / 16 + agents / 3 + 256;
    if buffer.capacity() < needed {
        buffer.reserve_exact(roomy - buffer.len());
    } else if buffer.capacity() > 2 * roomy {
        buffer.shrink_to(roomy);
    }
}

/// Lengthens a buffer to at least `len`, with a fortieth to spare unless it is new. Doubling would leave up to half of it unused.
#[inline]
pub fn grow<T>(buffer: &mut Vec<T>, len: usize, fill: impl FnMut() -> T) {
    if buffer.capacity() < len {
        let spare = if buffer.is_empty() { 0 } else { len / 40 };
        buffer.reserve_exact(len + spare + 4 - buffer.len());
    }
    buffer.resize_with(len.max(buffer.len()), fill);
}

/// Empties a buffer of one tick's events. What a burst has left, such as a crowd's first tick, is given back.
pub fn recycle<T>(buffer: &mut Vec<T>, agents: usize) {
    let ample = 2 * buffer.len() + agents / 4 + 256;
    buffer.clear();
    if buffer.capacity() > 2 * ample {
        buffer.shrink_to(ample);
    }
}

/// The last few different values, so that agents with equal settings can share one copy.
#[derive(Clone, Debug)]
pub struct Recent<T>(Vec<Arc<T>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Recent<T> {
    const REMEMBERED: usize = 8;

    /// A recent value that is equal, or else this one.
    pub fn share(&mut self, value: Arc<T>) -> Arc<T> {
        if let Some(equal) = self.0.iter().find(|&recent| Arc::ptr_eq(recent, &value) || *recent == value) {
            return equal.clone();
        }
        self.0.truncate(Self::REMEMBERED - 1);
        self.0.insert(0, value.clone());
        value
    }
}
