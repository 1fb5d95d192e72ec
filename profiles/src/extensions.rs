//! What a game or a kind of body adds to profile files.

use std::fmt;
use std::sync::Arc;

use hulldown::composed::{ComposedBrain, Vocabulary};
use hulldown::declared::{Declared, Table, Value};
use hulldown::{Agent, Brain, Pool};

use crate::format::bodies::{Bodies, Kind};
use crate::format::brains::Brains;
use crate::format::document::{Node, Problem};
use crate::format::keys::DefinedKeys;
use crate::format::kinds::{self, Known};
use crate::format::{declared, layering};

/// Reads brains with a vocabulary, whatever its words remember.
type BrainReader = dyn Fn(&DefinedKeys, &Pool, Option<&Arc<dyn Bodies>>) -> Result<Brains, Problem> + Send + Sync;

/// The actions, conditions and keys that profiles may use besides those of every agent.
///
/// A `&Vocabulary` converts into this, for a game that adds nothing but actions and conditions.
#[derive(Clone)]
pub struct Extensions {
    read_brains: Arc<BrainReader>,
    bodies: Option<Arc<dyn Bodies>>,
    tables: Vec<SettingsTable>,
}

/// A table of a kind that a struct of settings declares.
#[derive(Clone, Copy)]
struct SettingsTable {
    key: &'static str,
    table: &'static Table,
    add: fn(Kind, &Value) -> Result<Kind, hulldown::Error>,
}

impl Extensions {
    /// The words of [`Vocabulary::new`], and no bodies.
    pub fn new() -> Self {
        Self::from(&Vocabulary::<()>::new())
    }

    /// The actions and conditions that brains are written in. They replace those that it had.
    #[must_use]
    pub fn words<M: 'static>(self, words: &Vocabulary<M>) -> Self
    where
        ComposedBrain<M>: Brain,
    {
        Self { read_brains: Self::from(words).read_brains, ..self }
    }

    /// Lets a kind have a table with the keys that `T` declares. [`Profiles::settings`](crate::Profiles::settings) gives it.
    #[must_use]
    pub fn table<T: Declared + Send + Sync + 'static>(mut self, key: &'static str) -> Self {
        let add = |kind: Kind, given: &Value| {
            let mut settings = T::default();
            settings.set_value(given);
            settings.check_ranges().map(|()| kind.with(Some(settings)))
        };
        self.tables.retain(|table| table.key != key);
        self.tables.push(SettingsTable { key, table: T::table(), add });
        self
    }

    /// Lets kinds have these bodies, in place of any that it had.
    #[must_use]
    pub fn bodies(self, bodies: impl Bodies + 'static) -> Self {
        Self { bodies: Some(Arc::new(bodies)), ..self }
    }

    /// Makes the brains, selectors and queries that a file defines. This is for a [format](crate::format) of one's own.
    pub fn read_brains(&self, keys: &DefinedKeys, pool: &Pool) -> Result<Brains, Problem> {
        (self.read_brains)(keys, pool, self.bodies.as_ref())
    }

    pub(crate) fn lack_of_bodies(key: &str) -> String {
        format!("`{key}` needs the built-in bodies: read this file with `hulldown_scenes::extensions()`")
    }

    /// Refuses a key that no kind has.
    pub(crate) fn check_keys(&self, kind: &Node) -> Result<(), Problem> {
        let mut keys = self.bodies.as_ref().map_or_else(Vec::new, |bodies| bodies.keys());
        keys.extend(self.tables.iter().map(|table| table.key));
        let is_lacking = |key: &str| matches!(key, "vehicle" | "character") && !keys.contains(&key);
        match kind.entries().iter().find(|entry| is_lacking(&entry.key)) {
            Some(entry) => Err(Problem::at(entry.span, Self::lack_of_bodies(&entry.key))),
            None => kinds::check_keys(kind, &[&keys, &["extends"]]),
        }
    }

    /// Checks each key of a kind by itself.
    pub(crate) fn check_kind(&self, mut kind: Node, known: Known<'_>) -> Result<(), Problem> {
        self.tables.iter().try_for_each(|table| table.take(&mut kind).map(drop))?;
        match &self.bodies {
            Some(bodies) => bodies.check(kind, known),
            None => without_body(kind, known).map(drop),
        }
    }

    pub(crate) fn read_kind(&self, table: &Node, known: Known<'_>) -> Result<Kind, Problem> {
        let mut rest = table.clone();
        let given = self.tables.iter().map(|table| table.take(&mut rest)).collect::<Result<Vec<_>, _>>()?;
        let mut kind = match &self.bodies {
            Some(bodies) => bodies.read(&rest, known)?,
            None => without_body(rest, known)?,
        };
        for (settings, given) in self.tables.iter().zip(given) {
            if let Some(given) = given {
                kind = (settings.add)(kind, &given).map_err(|error| Problem::at(table.span, error))?;
            }
        }
        Ok(kind)
    }
}

impl SettingsTable {
    fn take(&self, kind: &mut Node) -> Result<Option<Value>, Problem> {
        let Some(mut entry) = kind.take(self.key).filter(|entry| !entry.node.is_false()) else { return Ok(None) };
        layering::drop_removals(&mut entry.node);
        declared::take_with(&mut entry.node, self.table, &[]).map(Some).map_err(|problem| problem.under(self.key))
    }
}

fn without_body(mut table: Node, known: Known<'_>) -> Result<Kind, Problem> {
    layering::drop_removals(&mut table);
    let settings = known.take_settings(&mut table)?;
    Ok(Kind::new(kinds::with_keys(Agent::new(), &known.take_keys(&mut table)?, &settings)))
}

impl Default for Extensions {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: 'static> From<&Vocabulary<M>> for Extensions
where
    ComposedBrain<M>: Brain,
{
    fn from(words: &Vocabulary<M>) -> Self {
        let words = words.clone();
        let read_brains: Arc<BrainReader> =
            Arc::new(move |keys, pool, bodies| Brains::read(&words, keys, pool, bodies));
        Self { read_brains, bodies: None, tables: Vec::new() }
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Extensions").finish_non_exhaustive()
    }
}
