//! Filling an event's declared sentence with its fields.

use hulldown_core::internal::{EventKind, Sentence};
use hulldown_core::printable;
use hulldown_handler::DEFAULT_THREAT_INSTANCE;

use super::field::Field;

type Fields<'a> = &'a dyn Fn(&str) -> Option<&'a Field>;

pub(super) fn in_words(kind: &EventKind, fields: Fields<'_>) -> String {
    let fits = |sentence: &&Sentence| match (sentence.field, sentence.word) {
        (Some(name), Some(word)) => fields(name).and_then(Field::as_str) == Some(word),
        (Some(name), None) => says_something(name, fields),
        (None, _) => true,
    };
    let Some(sentence) = kind.sentences.iter().find(fits) else { return kind.name.to_owned() };
    // Every second part stands in `[ ]`.
    let parts = sentence.text.split(['[', ']']).enumerate();
    let is_said = |part: &str| part.split(['{', '}']).skip(1).step_by(2).all(|name| says_something(name, fields));
    let pieces = parts.filter(|(index, part)| index % 2 == 0 || is_said(part));
    let pieces = pieces.flat_map(|(_, part)| part.split(['{', '}']).enumerate());
    pieces.map(|(index, piece)| if index % 2 == 0 { piece.to_owned() } else { plain(fields(piece)) }).collect()
}

fn says_something(name: &str, fields: Fields<'_>) -> bool {
    match fields(name) {
        None | Some(Field::Null | Field::Bool(false)) => false,
        Some(Field::List(items)) if items.is_empty() => false,
        Some(Field::Text(text)) if name == "instance" => &**text != DEFAULT_THREAT_INSTANCE,
        field => field == Some(&Field::Bool(true)) || !plain(field).is_empty(),
    }
}

/// A field as it reads in a sentence: names without quotes, and numbers rounded. A switch has no words of its own.
fn plain(field: Option<&Field>) -> String {
    match field.unwrap_or(&Field::Null) {
        Field::Null => "nobody".to_owned(),
        Field::Bool(_) => String::new(),
        Field::Text(text) => printable(text).into_owned(),
        Field::Number(number) if number.abs() < 1e15 => ((number * 100.0).round() / 100.0 + 0.0).to_string(),
        Field::List(items) if items.is_empty() => "nobody".to_owned(),
        Field::List(items) => {
            let list = items.iter().map(|item| plain(Some(item))).collect::<Vec<_>>().join(", ");
            if items[0].as_str().is_some() { list } else { format!("[{list}]") }
        }
        Field::Table(result) => {
            let added = result.iter().find(|(key, value)| &**key == "added" && value.as_f64() != Some(0.0));
            added.map(|(_, added)| format!("+{}", plain(Some(added)))).unwrap_or_default()
        }
        other => other.to_string(),
    }
}
