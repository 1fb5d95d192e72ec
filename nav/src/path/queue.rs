//! The open list of a search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const NONE: u64 = u64::MAX;

/// Gives its entries least first. The least of the latest few waits beside the heap, since it is mostly the next to be taken.
#[derive(Clone, Debug)]
pub(super) struct Queue {
    beside: u64,
    heap: BinaryHeap<Reverse<u64>>,
}

impl Queue {
    pub(super) fn new() -> Self {
        Self { beside: NONE, heap: BinaryHeap::with_capacity(256) }
    }

    pub(super) fn clear(&mut self) {
        self.beside = NONE;
        self.heap.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: u64) {
        let greater = self.beside.max(entry);
        self.beside = self.beside.min(entry);
        if greater != NONE {
            self.heap.push(Reverse(greater));
        }
    }

    /// Takes the least entry, if `is_wanted` accepts it.
    #[inline(always)]
    pub(super) fn pop_if(&mut self, is_wanted: impl Fn(u64) -> bool) -> Option<u64> {
        let least = self.heap.peek().map_or(NONE, |top| top.0).min(self.beside);
        (least != NONE && is_wanted(least)).then_some(())?;
        match std::mem::replace(&mut self.beside, NONE) {
            beside if beside == least => {}
            NONE => _ = self.heap.pop(),
            beside => *self.heap.peek_mut()? = Reverse(beside),
        }
        Some(least)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::Queue;

    #[test]
    fn it_gives_what_a_sorted_set_gives() {
        let (mut random, mut queue, mut sorted) = (hulldown_core::Random::new(1, 0), Queue::new(), BTreeSet::new());
        for _ in 0..5000 {
            let number = random.bits() / 2;
            if random.fraction() < 0.45 {
                queue.push(number);
                sorted.insert(number);
            } else {
                let least = sorted.first().copied().filter(|&least| least < number);
                assert_eq!(queue.pop_if(|entry| entry < number), least);
                least.inspect(|least| _ = sorted.remove(least));
            }
        }
    }
}
