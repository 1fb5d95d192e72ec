//! The value of a setting, whatever its type.

use std::sync::Arc;

use glam::Vec3;

/// The value of a setting, or some of the values of a struct of settings.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An optional setting that is off. Files write it as `false`.
    Absent,
    /// A switch.
    Bool(bool),
    /// Any number, or a time in seconds.
    Number(f64),
    /// A place or an offset.
    Point(Vec3),
    /// A word or a name.
    Text(Arc<str>),
    /// A list, or a pair of numbers.
    List(Vec<Value>),
    /// Values by key. Setting a table leaves the keys that it lacks as they are.
    Table(Vec<(&'static str, Value)>),
    /// Values by names that the user chooses. Setting a map leaves the other names as they are, and `Absent` removes one.
    Map(Vec<(Arc<str>, Value)>),
}

impl Value {
    /// The value of one key of a table.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Table(entries) = self else { return None };
        entries.iter().find(|(own, _)| *own == key).map(|(_, value)| value)
    }

    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// The entries of a list; none for another value.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// What must be set on `current` to carry a change from `old` to this over to it. `None` if nothing must.
    ///
    /// What the change leaves alone stays as it is in `current`, and so does a part that is off there.
    pub fn changes_from(&self, old: &Self, current: &Self) -> Option<Self> {
        match (self, old, current) {
            _ if self == old => None,
            (Self::Table(_), Self::Table(_), Self::Absent) => None,
            (Self::Table(entries), Self::Table(_), _) => Some(Self::Table(
                entries
                    .iter()
                    .filter_map(|(key, new)| Some((*key, new.changes_from(old.get(key)?, current.get(key)?)?)))
                    .collect(),
            )),
            (Self::Map(new), Self::Map(old), _) => {
                let removed = old.iter().filter(|(name, _)| new.iter().all(|(other, _)| other != name));
                let changed = new.iter().filter(|entry| !old.contains(entry)).cloned();
                Some(Self::Map(removed.map(|(name, _)| (name.clone(), Self::Absent)).chain(changed).collect()))
            }
            _ => Some(self.clone()),
        }
    }
}
