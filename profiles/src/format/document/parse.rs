//! From text to the tree.
//!
//! The TOML parser needs about forty times the memory of its text, so a long file is parsed a piece at a time.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Entry, Node, Problem, Span, Value};
use crate::limits;

/// The lists that make a file long. A piece may start at any of their headers.
const LISTS: [&str; 4] = ["agent", "obstacle", "script", "expect"];
const PIECE_BYTES: usize = 1 << 18;
/// What the parser may need for one piece, by the estimate of `parser_bytes`.
const PARSER_BYTES: usize = 700 << 20;

/// Parses a whole document, whose places count from `base`.
pub fn parse(text: &str, base: usize) -> Result<Node, Problem> {
    let mut builder = Builder { base, offset: 0, values: 0, keys: HashSet::new() };
    let mut root = Vec::new();
    let divisible = is_divisible(text);
    while builder.offset < text.len() {
        let rest = &text[builder.offset..];
        let piece = if divisible { first_piece(rest) } else { rest };
        if parser_bytes(piece) > PARSER_BYTES {
            let cause = "too much in one list or table, beyond the limit: write long lists as [[agent]] tables";
            return Err(Problem::at(builder.span(0..0), cause));
        }
        let table = DeTable::parse(piece).map_err(|error| builder.syntax_error(piece, &error))?;
        let entries = builder.entries(table.into_inner(), 0)?;
        if root.is_empty() {
            root = entries;
        } else {
            join(&mut root, entries)?;
        }
        builder.offset += piece.len();
    }
    Ok(Node { span: Span { start: base as u32, end: base as u32 }, value: Value::Table(root) })
}

/// Whether a line that looks like a header is one, and each table is whole within its piece.
fn is_divisible(text: &str) -> bool {
    let mut list = "";
    let mut tables = HashSet::new();
    let mut previous = "";
    let headers = text.lines().map(str::trim_start).filter_map(|line| line.strip_prefix('['));
    for header in headers {
        let name = header.trim_start_matches(['[', ' ']).split(['.', ']', ' ']).next().unwrap_or_default();
        if !name.starts_with(char::is_alphabetic) {
            continue;
        }
        let whole = if header.strip_prefix('[').and_then(|rest| rest.strip_prefix(name)).is_some_and(is_closed) {
            list = name;
            LISTS.contains(&name) || name == previous || tables.insert(name)
        } else if LISTS.contains(&name) {
            name == list
        } else {
            name == previous || tables.insert(name)
        };
        if !whole {
            return false;
        }
        previous = name;
    }
    let in_long_string = |quotes| text.split(quotes).skip(1).step_by(2).any(|inside| inside.contains("\n[["));
    !in_long_string("\"\"\"") && !in_long_string("'''")
}

fn is_closed(rest: &str) -> bool {
    rest.starts_with("]]")
}

fn first_piece(text: &str) -> &str {
    let from = text.floor_char_boundary(PIECE_BYTES);
    let starts_entry = |rest: &str| LISTS.iter().any(|list| rest.strip_prefix(list).is_some_and(is_closed));
    let mut headers = text[from..].match_indices("\n[[").map(|(at, _)| from + at + 1);
    headers.find(|&at| starts_entry(&text[at + 2..])).map_or(text, |end| &text[..end])
}

/// An upper estimate of the parser's memory: it keeps two records for each token, and more for each table.
fn parser_bytes(text: &str) -> usize {
    let costs = text.as_bytes().windows(2).map(|pair| match pair {
        [b'.', b'0'..=b'9'] | [b',' | b'\n', _] => 96,
        [b'{' | b'[' | b'.', _] => 400,
        [b'=', _] => 200,
        [b' ' | b'\t', b' ' | b'\t'] => 0,
        [b' ' | b'\t' | b']' | b'}' | b'"' | b'\'' | b'#', _] => 48,
        _ => 1,
    });
    costs.sum()
}

/// Adds a later piece's keys to those before it.
fn join(root: &mut Vec<Entry>, entries: Vec<Entry>) -> Result<(), Problem> {
    for entry in entries {
        let Some(known) = root.iter_mut().find(|known| known.key == entry.key) else {
            root.push(entry);
            continue;
        };
        match (&mut known.node.value, entry.node.value) {
            (Value::List(before), Value::List(more)) => before.extend(more),
            _ => return Err(Problem::at(entry.span, format!("`{}` is given twice", entry.key))),
        }
    }
    Ok(())
}

struct Builder {
    base: usize,
    /// Where the current piece starts.
    offset: usize,
    values: usize,
    /// One copy of each key.
    keys: HashSet<Arc<str>>,
}

impl Builder {
    fn span(&self, bytes: Range<usize>) -> Span {
        let from = self.base + self.offset;
        Span { start: (from + bytes.start) as u32, end: (from + bytes.end) as u32 }
    }

    fn syntax_error(&self, piece: &str, error: &toml::de::Error) -> Problem {
        let bytes = error.span().unwrap_or_default();
        let (before, after) = piece.split_at(piece.floor_char_boundary(bytes.start));
        let (before, after) = (before.rsplit('\n').next().unwrap_or(""), after.split('\n').next().unwrap_or(""));
        let has = |marks: &[char]| before.contains(marks) || after.contains(marks);
        let advice = if has(&['“', '”', '‘', '’']) {
            "; write straight quotes (\"), not curly ones"
        } else if has(&['\u{a0}', '\u{200b}', '\u{feff}', '\u{202f}']) {
            "; the line holds an invisible character or a non-breaking space"
        } else if has(&['−', '–']) {
            "; write a minus sign as a plain hyphen (-)"
        } else if has(&['\\']) {
            "; write a path with / or in 'single quotes'"
        } else if before.ends_with(|c: char| c.is_ascii_digit()) && after.starts_with(',') {
            "; write decimals with a point"
        } else {
            ""
        };
        let cause = match error.message() {
            message if message.contains("recurs") => too_deep(),
            message => format!("not valid TOML: {message}{advice}"),
        };
        Problem::at(self.span(bytes), cause)
    }

    fn entries(&mut self, table: DeTable<'_>, depth: usize) -> Result<Vec<Entry>, Problem> {
        let mut entries = Vec::with_capacity(table.len());
        for (key, value) in table {
            let span = self.span(key.span());
            let key = self.keys.get(&**key.get_ref()).cloned().unwrap_or_else(|| {
                let key = Arc::<str>::from(&**key.get_ref());
                self.keys.insert(key.clone());
                key
            });
            self.values += 1;
            entries.push(Entry { key, span, node: self.node(value, depth + 1)? });
        }
        Ok(entries)
    }

    fn node(&mut self, value: Spanned<DeValue<'_>>, depth: usize) -> Result<Node, Problem> {
        let span = self.span(value.span());
        self.values += 1;
        if self.values > limits::VALUES {
            return Err(Problem::at(span, format!("more keys and values than the limit of {}", limits::VALUES)));
        }
        if depth > limits::NESTING {
            return Err(Problem::at(span, too_deep()));
        }
        let too_large = || Problem::at(span, "this number is too large");
        let value = match value.into_inner() {
            DeValue::Boolean(value) => Value::Bool(value),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map(Value::Integer)
                .or_else(|_| u64::from_str_radix(number.as_str(), number.radix()).map(Value::Large))
                .map_err(|_| too_large())?,
            DeValue::Float(number) => Value::Float(number.as_str().parse().map_err(|_| too_large())?),
            DeValue::String(text) => Value::Text(text.into()),
            DeValue::Datetime(_) => return Err(Problem::at(span, "no key takes a date or a time of day: use seconds")),
            DeValue::Array(list) => {
                let mut nodes = Vec::with_capacity(list.len());
                for item in list {
                    nodes.push(self.node(item, depth + 1)?);
                }
                Value::List(nodes)
            }
            DeValue::Table(table) => Value::Table(self.entries(table, depth)?),
        };
        Ok(Node { span, value })
    }
}

fn too_deep() -> String {
    format!("tables and lists are nested deeper than the limit of {}", limits::NESTING)
}
