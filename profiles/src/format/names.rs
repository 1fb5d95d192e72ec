//! Looking up what a file calls its kinds, brains and other things.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use crate::format::document::{Problem, Span};
use crate::format::keys::words::{Name, Reference};
use crate::spelling;

/// The names of one kind of thing, each with its index.
#[derive(Debug)]
pub struct Names {
    kind: &'static str,
    in_order: Vec<Arc<str>>,
    indices: HashMap<Arc<str>, usize>,
    /// Names that several things have, and that so pick none.
    shared: HashSet<Arc<str>>,
    /// Made when a name is first written in another letter case. `None` marks one that is ambiguous.
    in_small_letters: OnceLock<HashMap<String, Option<usize>>>,
}

impl Names {
    /// No names yet. Errors call each thing a `kind`.
    pub fn new(kind: &'static str) -> Self {
        let (in_order, indices, shared, in_small_letters) = Default::default();
        Self { kind, in_order, indices, shared, in_small_letters }
    }

    /// These names, each once.
    pub fn of<'a>(kind: &'static str, names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut all = Self::new(kind);
        for name in names {
            all.add(name.into());
        }
        all
    }

    /// Adds a name, and says whether it is new.
    pub fn add(&mut self, name: Arc<str>) -> bool {
        let is_new = !self.indices.contains_key(&name);
        if is_new {
            self.indices.insert(name.clone(), self.in_order.len());
            self.in_order.push(name);
        }
        is_new
    }

    /// Adds a name with an index of its own, even if another thing has it too.
    pub fn add_shared(&mut self, name: Arc<str>) {
        if !self.add(name.clone()) {
            self.shared.insert(name.clone());
            self.in_order.push(name);
        }
    }

    /// The index of a name that is spelt exactly.
    pub fn index(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    /// The name that `written` means, whatever its letter case; or why it means none.
    pub fn find(&self, written: &str) -> Result<&Arc<str>, String> {
        if self.shared.contains(written) {
            return Err(format!("`{written}` is ambiguous: give each {} of that name its own", self.kind));
        }
        if let Some(index) = self.index(written) {
            return Ok(&self.in_order[index]);
        }
        let in_small_letters = self.in_small_letters.get_or_init(|| {
            let mut indices = HashMap::new();
            for (index, name) in self.in_order.iter().enumerate() {
                indices.entry(name.to_lowercase()).and_modify(|only| *only = None).or_insert(Some(index));
            }
            indices
        });
        match in_small_letters.get(&written.to_lowercase()) {
            Some(Some(index)) => Ok(&self.in_order[*index]),
            Some(None) => Err(format!("`{written}` is ambiguous: several names are the same but for letter case")),
            None => Err(spelling::unknown(self.kind, written, self.in_order.iter().map(|name| &**name))),
        }
    }

    /// Like [`find`](Self::find), with an error at `span`.
    pub fn find_at(&self, written: &str, span: Span) -> Result<&Arc<str>, Problem> {
        self.find(written).map_err(|cause| Problem::at(span, cause))
    }

    /// The index of the name that a reference means.
    pub fn index_at(&self, reference: &Reference) -> Result<usize, Problem> {
        Ok(self.indices[self.find_at(reference, reference.span)?])
    }

    /// The names, in the order of their indices.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<str>> {
        self.in_order.iter()
    }

    /// Checks a reference, and spells it as the name is spelt.
    pub fn resolve(&self, reference: &mut Reference) -> Result<(), Problem> {
        reference.value = Name(self.find_at(reference, reference.span)?.clone());
        Ok(())
    }
}
