use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::error::Error;

/// A game's own code of one kind, by name. Saves hold the names; the code is attached again on load.
pub struct Plugins<T: ?Sized>(BTreeMap<Arc<str>, Arc<T>>);

impl<T: ?Sized> Plugins<T> {
    /// Adds or replaces one.
    pub fn insert(&mut self, name: &str, plugin: Arc<T>) {
        self.0.insert(name.into(), plugin);
    }

    /// The one of that name.
    pub fn get(&self, name: &str) -> Option<&Arc<T>> {
        self.0.get(name)
    }

    /// The one of that name, or an error that calls it a `kind`.
    pub fn require(&self, kind: &'static str, name: &str) -> Result<&Arc<T>, Error> {
        self.get(name).ok_or_else(|| Error::unknown_name(kind, name))
    }

    /// Every name, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|name| &**name)
    }
}

impl<T: ?Sized> Default for Plugins<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: ?Sized> Clone for Plugins<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized> fmt::Debug for Plugins<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
