//! The tree.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{Problem, Span};

/// A value and its place.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) span: Span,
    pub(crate) value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Bool(bool),
    Integer(i64),
    /// A whole number above the range of `Integer`, such as a seed.
    Large(u64),
    Float(f64),
    Text(Box<str>),
    List(Vec<Node>),
    Table(Vec<Entry>),
    /// A `false` that has taken away an inherited key.
    Removed,
}

/// One key of a table.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) key: Arc<str>,
    pub(crate) span: Span,
    pub(crate) node: Node,
}

impl Node {
    /// Reads the typed keys that this node holds.
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        T::deserialize(self).map_err(|problem| problem.or_at(self.span))
    }

    /// The keys of a table; none for another value.
    pub(crate) fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| &*entry.key == key).map(|entry| &entry.node)
    }

    /// Removes a key from a table.
    pub(crate) fn take(&mut self, key: &str) -> Option<Entry> {
        let Value::Table(entries) = &mut self.value else { return None };
        entries.iter().position(|entry| &*entry.key == key).map(|index| entries.remove(index))
    }

    /// Removes a list of tables, such as every `[[agent]]`.
    pub(crate) fn take_tables(&mut self, key: &str) -> Result<Vec<Node>, Problem> {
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
    pub(crate) fn weight(&self) -> usize {
        1 + match &self.value {
            Value::Text(text) => text.len() / 32,
            Value::List(nodes) => nodes.iter().map(Self::weight).sum(),
            Value::Table(entries) => entries.iter().map(|entry| entry.node.weight()).sum(),
            _ => 0,
        }
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|entry| &*entry.key == key).map(|entry| &mut entry.node)
    }

    pub(crate) fn empty_table() -> Self {
        Self { span: Span::default(), value: Value::Table(Vec::new()) }
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub(crate) fn is_false(&self) -> bool {
        matches!(self.value, Value::Bool(false) | Value::Removed)
    }
}
