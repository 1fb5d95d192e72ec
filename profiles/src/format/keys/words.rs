//! Names, and the words that keys choose between.

use std::sync::Arc;

use hulldown::{Filter, Life};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::format::document::Located;
use crate::limits;

/// Text that is not empty.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, description = "")]
pub struct Name(pub Arc<str>);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if name.trim().is_empty() {
            Err("a name cannot be empty".to_owned())
        } else if name.chars().count() > limits::NAME {
            Err(format!("longer than the limit of {} characters", limits::NAME))
        } else {
            Ok(Self(name.into()))
        }
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A name that must be that of something else in the scene. Reading the scene checks it, and corrects its letter case.
pub type Reference = Located<Name>;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LifeWord {
    Living,
    Dying,
    Dead,
}

impl From<LifeWord> for Life {
    fn from(word: LifeWord) -> Self {
        match word {
            LifeWord::Living => Self::Living,
            LifeWord::Dying => Self::Dying,
            LifeWord::Dead => Self::Dead,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Flag {
    Living,
    Dying,
    Dead,
    Opponent,
    Ally,
    Bystander,
}

/// Whoever passes matches a flag of life and a flag of side, of each group that has any.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct FilterFlags(Vec<Flag>);

impl From<FilterFlags> for Filter {
    fn from(flags: FilterFlags) -> Self {
        let filters = flags.0.into_iter().map(|flag| match flag {
            Flag::Living => Self::LIVING,
            Flag::Dying => Self::DYING,
            Flag::Dead => Self::DEAD,
            Flag::Opponent => Self::OPPONENT,
            Flag::Ally => Self::ALLY,
            Flag::Bystander => Self::BYSTANDER,
        });
        filters.fold(Self::ANYONE, |all, one| all | one)
    }
}
