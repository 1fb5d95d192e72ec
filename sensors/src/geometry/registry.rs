//! Things that are found by a serial number, and by place.

use std::collections::BTreeMap;

use super::bounds::Bounds;
use super::index::Index;

/// Values with boxes. A change is found by place after the next [`Self::commit`].
#[derive(Clone, Debug)]
pub(crate) struct Registry<T> {
    keys: BTreeMap<u64, u32>,
    entries: Vec<Option<(u64, T, Bounds)>>,
    free_keys: Vec<u32>,
    index: Index,
    has_changed: bool,
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        let (keys, entries, free_keys, index) = Default::default();
        Self { keys, entries, free_keys, index, has_changed: false }
    }
}

impl<T> Registry<T> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub(crate) fn get(&self, serial: u64) -> Option<&T> {
        self.by_key(*self.keys.get(&serial)?).map(|(_, value)| value)
    }

    /// Visits those whose box overlaps finite `bounds`, in no fixed order.
    #[inline]
    pub(crate) fn within<'a>(&'a self, bounds: &Bounds, mut visit: impl FnMut(u64, &'a T)) {
        if !self.is_empty() {
            self.index
                .keys_in(bounds, &mut |key| self.by_key(key).into_iter().for_each(|(serial, it)| visit(serial, it)));
        }
    }

    #[inline(always)]
    fn by_key(&self, key: u32) -> Option<(u64, &T)> {
        self.entries.get(key as usize)?.as_ref().map(|(serial, value, _)| (*serial, value))
    }

    /// All, by rising serial number.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u64, &T)> {
        self.keys.values().filter_map(|&key| self.by_key(key))
    }

    /// Adds or replaces one.
    pub(crate) fn insert(&mut self, serial: u64, value: T, bounds: Bounds) {
        let key = *self.keys.entry(serial).or_insert_with(|| {
            let key = self.free_keys.pop().unwrap_or(self.entries.len() as u32);
            self.entries.resize_with(self.entries.len().max(key as usize + 1), || None);
            self.index.insert(key);
            key
        });
        let old = self.entries[key as usize].replace((serial, value, bounds));
        self.has_changed |= old.is_none_or(|(_, _, old)| old != bounds);
    }

    /// Changes one in place. `edit` gives its new box.
    pub(crate) fn update(&mut self, serial: u64, edit: impl FnOnce(&mut T) -> Bounds) {
        if let Some((_, value, bounds)) = self.keys.get(&serial).and_then(|&key| self.entries[key as usize].as_mut()) {
            let new = edit(value);
            self.has_changed |= std::mem::replace(bounds, new) != new;
        }
    }

    pub(crate) fn remove(&mut self, serial: u64) -> Option<T> {
        // The index cannot take back a key that it has not yet placed.
        self.commit();
        let key = self.keys.remove(&serial)?;
        self.index.remove(key);
        self.free_keys.push(key);
        self.entries[key as usize].take().map(|(_, value, _)| value)
    }

    pub(crate) fn commit(&mut self) {
        if std::mem::take(&mut self.has_changed) {
            self.index.update(|key| self.entries[key as usize].as_ref().map_or(Bounds::EMPTY, |entry| entry.2));
        }
    }
}
