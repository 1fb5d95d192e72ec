//! What the readers of an agent's keys and of its body's keys share.

use hulldown::bodies::{BodySettings, Combat};
use hulldown::declared::Declared;
use hulldown::{Agent, Error};

use super::document::{Node, Problem, keys_of};
use super::keys::agent::AgentKeys;
use super::keys::shape::ShapeKeys;
use super::keys::task::TaskKeys;
use super::settings::Settings;

/// A body that moves by itself.
#[derive(Clone, Debug)]
pub struct Body {
    /// What the world is given for it.
    pub settings: BodySettings,
    /// The senses and handler that its agent has before its own keys are laid over them.
    pub(crate) outfit: Agent,
    /// Its task, if that is an escort, which has to wait until there is an agent to name.
    pub escort: Option<TaskKeys>,
}

/// Refuses a key that no agent has, unless it is among `others`.
pub(super) fn check_keys(table: &Node, others: &[&[&str]]) -> Result<(), Problem> {
    let combat = Vec::from_iter(Combat::table().settings.iter().map(|setting| setting.name));
    Settings::allow_only(table, &[&[keys_of::<AgentKeys>(), keys_of::<ShapeKeys>(), &combat], others].concat())
}

/// An error, at the deepest of the keys that it names.
pub(super) fn located(table: &Node, error: &Error) -> Problem {
    let path = error.field().unwrap_or_default().split('.');
    let deepest = path.scan(table, |node, key| {
        *node = node.get(key)?;
        Some(node.span)
    });
    Problem::at(deepest.last().unwrap_or(table.span), error)
}
