//! The keys that no struct of settings declares, as types. Their doc comments are the descriptions in the JSON Schema.

pub mod agent;
pub(crate) mod brain;
pub mod numbers;
pub(crate) mod query;
pub(crate) mod selector;
pub mod shape;
pub mod task;
#[cfg(feature = "bodies")]
pub mod vehicle;
pub mod words;

use schemars::JsonSchema;
use serde::Deserialize;

use self::brain::{BrainKeys, SelectorKeys};
use self::query::QueryKeys;
use super::document::Located;

/// What scenes and profiles define for agents to name.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DefinedKeys {
    /// State machines and utility brains, for agents to name.
    #[serde(default)]
    pub(crate) brain: Vec<BrainKeys>,
    /// Selectors that pick by a score, for agents to name.
    #[serde(default)]
    pub(crate) selector: Vec<SelectorKeys>,
    /// Searches for a good place to be, for brains to name.
    #[serde(default)]
    pub(crate) query: Vec<Located<QueryKeys>>,
}
