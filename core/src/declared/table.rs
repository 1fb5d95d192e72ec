//! The keys of a struct of settings.

use super::key::{Key, Place};
use super::value::Value;
use crate::error::Error;

/// The form of a setting's value.
#[derive(Clone, Debug)]
pub enum Kind {
    /// True or false.
    Bool,
    /// A number, or a time in seconds.
    Number,
    /// A whole number, up to this.
    Whole(u32),
    /// Three coordinates.
    Point,
    /// Two numbers.
    Pair,
    /// Any text.
    Text,
    /// One of these words.
    Word(&'static [&'static str]),
    /// Any number of these.
    List(Box<Kind>),
    /// This, or nothing.
    Optional(Box<Kind>),
    /// A struct of settings.
    Table(&'static Table),
    /// These, under names that the user chooses.
    Map(Box<Kind>),
}

impl Kind {
    /// The keys of a struct, also of an optional one.
    pub fn table(&self) -> Option<&'static Table> {
        match self {
            Self::Table(table) => Some(table),
            Self::Optional(kind) => kind.table(),
            _ => None,
        }
    }
}

/// One key of a [`Table`].
#[derive(Clone, Debug)]
pub struct Setting {
    /// What files call it.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// The form of its value.
    pub kind: Kind,
    /// Its unit and range.
    pub key: Key,
}

/// The keys of a struct of settings.
#[derive(Clone, Debug)]
pub struct Table {
    /// What the schema and errors call it, such as `sight`.
    pub name: &'static str,
    /// The struct's doc comment.
    pub doc: &'static str,
    /// In the order of their declaration, those of flat parts among them.
    pub settings: Vec<Setting>,
    defaults: Vec<(&'static str, Value)>,
}

impl Table {
    /// Puts the keys of each part in their place. It is made once for each struct, and kept for ever.
    pub fn new(name: &'static str, doc: &'static str, declared: Vec<Setting>, defaults: Value) -> Self {
        let mut settings: Vec<Setting> = Vec::new();
        for setting in declared {
            match (setting.key.place, setting.kind.table()) {
                (Place::Flat, Some(part)) => settings.extend(part.settings.iter().cloned()),
                _ => settings.push(setting),
            }
        }
        let defaults = if let Value::Table(entries) = defaults { entries } else { Vec::new() };
        Self { name, doc, settings, defaults }
    }

    /// The default of the setting of that name.
    pub fn default_of(&self, name: &str) -> Option<&Value> {
        self.defaults.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// The setting of that name.
    pub fn get(&self, name: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.name == name)
    }
}

/// A struct that was declared with `settings!`.
pub trait Declared: Settable + Default {
    /// Its keys.
    fn table() -> &'static Table;

    /// Refuses the first setting that is out of its declared range, in this struct or in a part of it.
    fn check_ranges(&self) -> Result<(), Error>;
}

/// A type that a setting with a key can have.
pub trait Settable {
    /// The form of its values.
    fn kind() -> Kind;

    /// Its value.
    fn to_value(&self) -> Value;

    /// Takes a value of its kind, and passes over any other.
    fn set_value(&mut self, value: &Value);

    /// Refuses a value that `key` does not allow. `path` names the setting.
    #[inline]
    fn check_by(&self, _key: &Key, _path: &'static str) -> Result<(), Error> {
        Ok(())
    }
}

/// Checks one field of a struct.
#[inline]
pub fn check_field(field: &impl Settable, key: &Key, path: &'static str) -> Result<(), Error> {
    field.check_by(key, path)?;
    key.also.and_then(|refuse| refuse(&field.to_value())).map_or(Ok(()), |cause| Err(Error::invalid(path, cause)))
}

/// Adds one field to the values of its struct.
pub fn get_field<T: Settable>(field: &T, key: &Key, name: &'static str, entries: &mut Vec<(&'static str, Value)>) {
    let value = field.to_value();
    let part = |value| match value {
        Value::Table(part) => part,
        _ => T::kind().table().map_or_else(Vec::new, |table| table.defaults.clone()),
    };
    match key.place {
        Place::Own => entries.push((name, value)),
        Place::Flat => entries.extend(part(value)),
    }
}

/// Sets one field from the values of its struct, if they have any for it.
pub fn set_field<T: Settable>(field: &mut T, key: &Key, name: &str, values: &Value) {
    let value = match key.place {
        Place::Own => values.get(name),
        Place::Flat => Some(values),
    };
    match (value, key.complete) {
        (Some(value), Some(complete)) => field.set_value(&complete(value)),
        (Some(value), None) => field.set_value(value),
        (None, _) => {}
    }
}
