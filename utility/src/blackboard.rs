use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Duration;

/// What one agent has noted, by name and type, for the parts of its brain to share. `T` is the type of its targets.
///
/// Each type has its own names, so a note can never be read as another type.
///
/// ```
/// # use hulldown_utility::Blackboard;
/// let mut notes = Blackboard::<u32>::new();
/// notes.numbers.set("alarms", 2.0);
/// notes.targets.set("suspect", 7);
/// assert_eq!((notes.numbers.get("alarms"), notes.numbers.get("suspect")), (Some(2.0), None));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "T: Deserialize<'de>"))]
#[non_exhaustive]
pub struct Blackboard<T = ()> {
    /// Counts and amounts.
    pub numbers: Notes<f32>,
    /// Places, as x, y and z.
    pub places: Notes<[f32; 3]>,
    /// Moments of the game's time.
    pub times: Notes<Duration>,
    /// Others.
    pub targets: Notes<T>,
}

impl<T> Blackboard<T> {
    /// An empty one, which takes no memory beyond its own size.
    pub const fn new() -> Self {
        Self { numbers: Notes::new(), places: Notes::new(), times: Notes::new(), targets: Notes::new() }
    }

    /// Whether anything is noted under that name.
    pub fn has(&self, name: &str) -> bool {
        self.numbers.has(name) || self.places.has(name) || self.times.has(name) || self.targets.has(name)
    }

    /// Forgets all that is noted under that name.
    pub fn forget(&mut self, name: &str) {
        self.numbers.forget(name);
        self.places.forget(name);
        self.times.forget(name);
        self.targets.forget(name);
    }
}

impl<T> Default for Blackboard<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// The notes of one type on a [`Blackboard`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Notes<V>(BTreeMap<Box<str>, V>);

impl<V> Notes<V> {
    const fn new() -> Self {
        Self(BTreeMap::new())
    }

    fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Notes a value, in place of any of that name. Only a new name allocates.
    pub fn set(&mut self, name: &str, value: V) {
        match self.0.get_mut(name) {
            Some(old) => *old = value,
            None => _ = self.0.insert(name.into(), value),
        }
    }

    /// Forgets the note of that name, if there is one.
    pub fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }
}

impl<V: Copy> Notes<V> {
    /// The note of that name.
    pub fn get(&self, name: &str) -> Option<V> {
        self.0.get(name).copied()
    }

    /// Every note, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, V)> {
        self.0.iter().map(|(name, value)| (&**name, *value))
    }
}
