//! The values in a record.

use std::fmt::{self, Display};
use std::sync::Arc;

use hulldown_core::Vec3;
use hulldown_core::printable_json;
use serde::{Serialize, Serializer};

/// A value in a [`Record`](crate::Record). It displays as a scene file would write it, and serializes as plain JSON.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Field {
    /// There is none. A scene file writes this as `false`.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Count(u64),
    /// Any other number.
    Number(f64),
    /// A name or a word.
    Text(Arc<str>),
    /// Names, or the three numbers of a position.
    List(Vec<Field>),
    /// Named values.
    Table(Vec<(Arc<str>, Field)>),
}

impl Field {
    /// The name or word, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The number, if it is one.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Count(count) => Some(count as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl From<f32> for Field {
    fn from(number: f32) -> Self {
        // Through text, so that 0.1 does not become 0.10000000149011612. Adding 0 turns −0 into 0.
        Self::Number((number + 0.0).to_string().parse().unwrap_or(f64::NAN))
    }
}

impl From<Vec3> for Field {
    fn from(vector: Vec3) -> Self {
        Self::List(vector.to_array().map(Self::from).into())
    }
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Field>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: Vec<String>| parts.join(", ");
        match self {
            Self::Null => f.write_str("false"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Count(count) => write!(f, "{count}"),
            Self::Number(number) if number.is_nan() => f.write_str("nan"),
            Self::Number(number) if number.abs() >= 1e15 => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{}", (number * 1e3).round() / 1e3 + 0.0),
            Self::Text(text) => write!(f, "\"{}\"", text.chars().map(in_quotes).collect::<String>()),
            Self::List(items) => write!(f, "[{}]", joined(items.iter().map(Self::to_string).collect())),
            Self::Table(entries) => {
                write!(f, "{{ {} }}", joined(entries.iter().map(|(key, value)| format!("{key} = {value}")).collect()))
            }
        }
    }
}

/// A character as TOML has it between double quotes.
fn in_quotes(c: char) -> String {
    match c {
        '"' | '\\' | '\n' | '\r' | '\t' => c.escape_default().to_string(),
        _ => printable_json(&c.to_string()).into_owned(),
    }
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Count(count) => serializer.serialize_u64(*count),
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Table(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}
