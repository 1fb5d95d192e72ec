//! A fault in a file's text, before it is known which file and line that is.

use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};

use super::Span;
use crate::spelling;

/// A cause, with the innermost place and key that are known.
#[derive(Clone, Debug)]
pub struct Problem {
    span: Option<Span>,
    cause: String,
    /// The cause speaks of a value, and still lacks the key that holds it.
    wants_key: bool,
}

impl Problem {
    /// A fault at a place.
    pub fn at(span: Span, cause: impl Display) -> Self {
        Self { span: Some(span), cause: cause.to_string(), wants_key: false }
    }

    /// Says that `word` is no known `what`, and suggests the nearest of `choices`.
    pub fn unknown<'a>(span: Span, what: &str, word: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        Self::at(span, spelling::unknown(what, word, choices))
    }

    /// Gives it a place, unless it has one.
    pub fn or_at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    /// Names the key whose value is at fault.
    pub fn under(mut self, key: &str) -> Self {
        if std::mem::take(&mut self.wants_key) {
            self.cause = format!("`{}`: {}", spelling::shortened(key), self.cause);
        }
        self
    }

    /// Where it is, if that is known.
    pub fn span(&self) -> Option<Span> {
        self.span
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Problem {}

impl de::Error for Problem {
    fn custom<T: Display>(cause: T) -> Self {
        Self { span: None, cause: cause.to_string(), wants_key: true }
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Unsigned(value) => value.to_string(),
            Unexpected::Signed(value) => value.to_string(),
            Unexpected::Float(value) => format!("{value:?}"),
            Unexpected::Str(text) => format!("the text {:?}", spelling::shortened(text)),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a table".to_owned(),
            other => other.to_string(),
        };
        Self::custom(format!("expected {}, found {found}", in_plain_words(expected)))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::custom(format!("expected {}, found a list of {length}", in_plain_words(expected)))
    }

    fn unknown_variant(word: &str, choices: &'static [&'static str]) -> Self {
        Self::custom(spelling::unknown("value", word, choices.iter().copied()))
    }

    fn unknown_field(key: &str, choices: &'static [&'static str]) -> Self {
        Self { wants_key: false, ..Self::custom(spelling::unknown("key", key, choices.iter().copied())) }
    }

    fn missing_field(key: &'static str) -> Self {
        Self { wants_key: false, ..Self::custom(format!("the key `{key}` is missing")) }
    }
}

/// What serde expects, without the names of Rust's types.
fn in_plain_words(expected: &dyn Expected) -> String {
    let expected = expected.to_string();
    let whole = |most: u64| format!("a whole number from 0 to {most}");
    match expected.as_str() {
        "u8" => whole(u8::MAX.into()),
        "u16" => whole(u16::MAX.into()),
        "u32" => whole(u32::MAX.into()),
        "a nonzero u32" => "a whole number, 1 or more".to_owned(),
        "u64" | "usize" => "a whole number, 0 or more".to_owned(),
        "i32" | "i64" => "a whole number".to_owned(),
        "f32" | "f64" => "a number".to_owned(),
        "a boolean" => "true or false".to_owned(),
        "a string" => "text in quotes".to_owned(),
        "a sequence" => "a list in [ ]".to_owned(),
        name if name == "a map" || name.starts_with("struct ") => "a table in { }".to_owned(),
        name if name.starts_with("enum ") => "a word in quotes".to_owned(),
        _ => expected,
    }
}
