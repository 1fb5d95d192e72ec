//! How kinds of body add their keys and their brains to the format.

use std::any::Any;
use std::sync::Arc;

use hulldown::{Agent, Chart};

use super::document::{Node, Problem};
use super::kinds::Known;

/// Bodies whose keys bear on an agent's brain and senses.
///
/// A body that only has a table of settings needs no more than [`Extensions::table`](crate::Extensions::table).
pub trait Bodies: Send + Sync {
    /// Every key that they add to an agent.
    fn keys(&self) -> Vec<&'static str>;

    /// The names of their brains that a file may use, but not define.
    fn reserved_brains(&self) -> Vec<&'static str>;

    /// Their brains that a file or a game may replace with its own. The chart tells theirs from a game's.
    fn replaceable_brains(&self) -> Vec<(&'static str, Option<Chart>)>;

    /// Checks each key of a kind by itself. The kind may be incomplete, since others can extend it.
    fn check(&self, kind: Node, known: Known<'_>) -> Result<(), Problem>;

    /// Reads a whole kind, and checks its keys against each other.
    fn read(&self, kind: &Node, known: Known<'_>) -> Result<Kind, Problem>;
}

/// What the keys of one kind come to.
#[derive(Clone, Debug)]
pub struct Kind {
    pub(crate) agent: Agent,
    settings: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Kind {
    /// A kind without a body.
    pub fn new(agent: Agent) -> Self {
        Self { agent, settings: Vec::new() }
    }

    /// Adds what [`Profiles::settings`](crate::Profiles::settings) then gives for this type.
    #[must_use]
    pub fn with<T: Any + Send + Sync>(mut self, settings: Option<T>) -> Self {
        self.settings.extend(settings.map(|settings| Arc::new(settings) as Arc<dyn Any + Send + Sync>));
        self
    }

    /// What the `Ai` is given for it.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// Its settings of one type.
    pub fn settings<T: Any>(&self) -> Option<&T> {
        self.settings.iter().find_map(|settings| settings.downcast_ref())
    }
}
