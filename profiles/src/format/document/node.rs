//! The tree.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{Problem, Span};

/// A value and its place.
#[derive(Clone, Debug)]
pub struct Node {
    /// Where it stands.
    pub span: Span,
    /// What it is.
    pub value: Value,
}

/// The forms that a value can have.
#[derive(Clone, Debug)]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// A whole number above the range of `Integer`, such as a seed.
    Large(u64),
    /// A number with a point or an exponent.
    Float(f64),
    /// Text in quotes.
    Text(Box<str>),
    /// A list.
    List(Vec<Node>),
    /// A table, in the order of the file.
    Table(Vec<Entry>),
    /// A `false` that has taken away an inherited key.
    Removed,
}

/// One key of a table.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key.
    pub key: Arc<str>,
    /// Where the key stands.
    pub span: Span,
    /// Its value.
    pub node: Node,
}

impl Node {
    /// Reads the typed keys that this node holds.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        T::deserialize(self).map_err(|problem| problem.or_at(self.span))
    }

    /// The keys of a table; none for another value.
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    /// The value of a key of a table.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| &*entry.key == key).map(|entry| &entry.node)
    }

    /// Removes a key from a table.
    pub fn take(&mut self, key: &str) -> Option<Entry> {
        let Value::Table(entries) = &mut self.value else { return None };
        entries.iter().position(|entry| &*entry.key == key).map(|index| entries.remove(index))
    }

    /// Removes a list of tables, such as every `[[agent]]`.
    pub fn take_tables(&mut self, key: &str) -> Result<Vec<Node>, Problem> {
        let Some(entry) = self.take(key) else { return Ok(Vec::new()) };
        let Value::List(nodes) = entry.node.value else {
            return Err(Problem::at(entry.span, format!("`{key}` is a list: start each one with `[[{key}]]`")));
        };
        match nodes.iter().find(|node| !node.is_table()) {
            Some(node) => Err(Problem::at(node.span, format!("each `{key}` must be a table of keys"))),
            None => Ok(nodes),
        }
    }

    /// How many values it holds, itself included. A long text counts as several.
    pub fn weight(&self) -> usize {
        1 + match &self.value {
            Value::Text(text) => text.len() / 32,
            Value::List(nodes) => nodes.iter().map(Self::weight).sum(),
            Value::Table(entries) => entries.iter().map(|entry| entry.node.weight()).sum(),
            _ => 0,
        }
    }

    /// The same as [`get`](Self::get), to change it.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|entry| &*entry.key == key).map(|entry| &mut entry.node)
    }

    /// A table without keys, which stands nowhere.
    pub fn empty_table() -> Self {
        Self { span: Span::default(), value: Value::Table(Vec::new()) }
    }

    /// Whether it is a table.
    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// Whether it is `false`, as written or as a removal.
    pub fn is_false(&self) -> bool {
        matches!(self.value, Value::Bool(false) | Value::Removed)
    }
}
