//! What a game adds to profile files.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, LazyLock};

use hulldown::composed::{ComposedBrain, Vocabulary};
use hulldown::declared::{Declared, Table, Value};
use hulldown::{Brain, Pool, vocabulary};

use crate::format::brains::Brains;
use crate::format::document::{Node, Problem};
use crate::format::keys::DefinedKeys;
use crate::format::kinds::{AgentParts, Kinds, Known};
use crate::format::{bodies, declared, layering};

/// Reads brains with a vocabulary, whatever its words remember.
type BrainReader = dyn Fn(&DefinedKeys, &Pool) -> Result<Brains, Problem> + Send + Sync;

/// The settings of one of a game's own tables.
pub(crate) type AnySettings = Arc<dyn Any + Send + Sync>;

/// The actions, conditions and keys that profiles may use besides those of every agent.
///
/// A `&Vocabulary` converts into this, for a game that adds nothing but actions and conditions.
#[derive(Clone)]
pub struct Extensions {
    read_brains: Arc<BrainReader>,
    tables: Vec<SettingsTable>,
}

/// A table of a kind that a struct of settings declares.
#[derive(Clone, Copy)]
struct SettingsTable {
    key: &'static str,
    table: &'static Table,
    read: fn(&Value) -> Result<AnySettings, hulldown::Error>,
}

impl Extensions {
    /// The built-in actions and conditions, which are those of [`hulldown::vocabulary`].
    pub fn new() -> Self {
        static USUAL: LazyLock<Extensions> = LazyLock::new(|| Extensions::from(&vocabulary::<()>()));
        USUAL.clone()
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
        let read = |given: &Value| {
            let mut settings = T::default();
            settings.set_value(given);
            settings.check_ranges().map(|()| Arc::new(settings) as AnySettings)
        };
        self.tables.retain(|table| table.key != key);
        self.tables.push(SettingsTable { key, table: T::table(), read });
        self
    }

    /// Makes the brains, selectors and queries that a file defines.
    #[doc(hidden)]
    pub fn read_brains(&self, keys: &DefinedKeys, pool: &Pool) -> Result<Brains, Problem> {
        (self.read_brains)(keys, pool)
    }

    /// Resolves `extends`, and checks the keys of each kind.
    #[doc(hidden)]
    pub fn read_kinds(&self, tables: Vec<Node>, known: Known<'_>) -> Result<Kinds, Problem> {
        Kinds::read(tables, |kind| self.check_keys(kind), |kind| self.check_kind(kind, known))
    }

    /// Refuses a key that no kind has.
    fn check_keys(&self, kind: &Node) -> Result<(), Problem> {
        bodies::check_keys(kind, &Vec::from_iter(self.tables.iter().map(|table| table.key).chain(["extends"])))
    }

    /// Checks each key of a kind by itself. The kind may be incomplete, since others can extend it.
    fn check_kind(&self, mut kind: Node, known: Known<'_>) -> Result<(), Problem> {
        self.tables.iter().try_for_each(|table| table.take(&mut kind).map(drop))?;
        AgentParts::take(&mut kind, known).map(drop)
    }

    /// Reads a whole kind, with the settings of each of the game's own tables that it has.
    pub(crate) fn read_kind(&self, kind: &Node, known: Known<'_>) -> Result<(AgentParts, Vec<AnySettings>), Problem> {
        let (mut rest, mut settings) = (kind.clone(), Vec::new());
        for table in &self.tables {
            if let Some(given) = table.take(&mut rest)? {
                settings.push((table.read)(&given).map_err(|error| Problem::at(kind.span, error))?);
            }
        }
        let own = Node { span: kind.span, ..Node::empty_table() };
        Ok((AgentParts::read(bodies::merged(own, Some(&rest), |own| own)?, known)?, settings))
    }
}

impl SettingsTable {
    fn take(&self, kind: &mut Node) -> Result<Option<Value>, Problem> {
        let Some(mut entry) = kind.take(self.key).filter(|entry| !entry.node.is_false()) else { return Ok(None) };
        layering::drop_removals(&mut entry.node);
        declared::take_with(&mut entry.node, self.table, &[]).map(Some).map_err(|problem| problem.under(self.key))
    }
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
        let read_brains: Arc<BrainReader> = Arc::new(move |keys, pool| Brains::read(&words, keys, pool));
        Self { read_brains, tables: Vec::new() }
    }
}

impl fmt::Debug for Extensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Extensions").finish_non_exhaustive()
    }
}
