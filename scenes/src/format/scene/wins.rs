//! `[[win]]`, and the checks of tasks that need the whole scene.

use hulldown::TaskKind;
use schemars::JsonSchema;
use serde::Deserialize;

use super::agents::AgentDefinition;
use super::script::TimedCommand;
use crate::format::document::{Located, Node, OrFalse, Problem};
use crate::format::keys::numbers::Seconds;
use crate::format::keys::script::Command;
use crate::format::keys::words::Reference;
use crate::format::names::Names;

/// A way for a team to win, besides destroying its enemies. It has one of `task`, `destroyed` and `at`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "win")]
pub(crate) struct Win {
    /// The team that wins.
    pub(crate) team: u8,
    /// It wins when one of its agents has done a task of this kind.
    pub(crate) task: Option<TaskWord>,
    /// With `task`: only this agent's counts.
    pub(crate) agent: Option<Reference>,
    /// It wins when this agent dies.
    pub(crate) destroyed: Option<Reference>,
    /// It wins if one of its agents still lives after so many seconds, and nobody has won before.
    pub(crate) at: Option<Seconds>,
}

/// The tasks that can be done.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum TaskWord {
    Move,
    Take,
    Ambush,
}

impl From<TaskWord> for TaskKind {
    fn from(word: TaskWord) -> Self {
        match word {
            TaskWord::Move => Self::Move,
            TaskWord::Take => Self::Take,
            TaskWord::Ambush => Self::Ambush,
        }
    }
}

pub(super) fn read(tables: &[Node], agents: &[AgentDefinition], names: &Names) -> Result<Vec<Win>, Problem> {
    let read = |table: &Node| {
        let Located { value: mut win, span } = table.read::<Located<Win>>()?;
        if [win.task.is_some(), win.destroyed.is_some(), win.at.is_some()].into_iter().filter(|&it| it).count() != 1 {
            return Err(Problem::at(span, "a `win` needs exactly one of `task`, `destroyed` and `at`"));
        } else if let Some(agent) = win.agent.as_ref().filter(|_| win.task.is_none()) {
            return Err(Problem::at(agent.span, "`agent` says whose `task` counts, so it needs a `task`"));
        } else if agents.iter().all(|agent| agent.agent().profile.team != Some(win.team)) {
            return Err(Problem::at(span, format!("no agent is on team {}", win.team)));
        }
        win.agent.iter_mut().chain(&mut win.destroyed).try_for_each(|agent| names.resolve(agent))?;
        Ok(win)
    };
    tables.iter().map(read).collect()
}

/// Refuses a task for an agent that cannot move by itself, and an agent that is to escort itself.
pub(super) fn check_tasks(script: &[TimedCommand], agents: &[AgentDefinition], names: &Names) -> Result<(), Problem> {
    let own = agents.iter().filter_map(|agent| Some((agent, agent.body.as_ref()?.escort.as_ref()?, agent.span)));
    let set = script.iter().filter_map(|timed| match &timed.command {
        Command::Set { agent: Some(agent), task: Some(OrFalse(Some(task))), .. } => {
            Some((&agents[names.index(agent)?], task, timed.span))
        }
        _ => None,
    });
    for (agent, task, span) in own.chain(set) {
        if agent.body().is_none() {
            return Err(Problem::at(
                span,
                format!("a task needs a `vehicle` or a `character`, and `{}` is neither", agent.name),
            ));
        } else if let Some(ward) = task.ward().filter(|ward| ward.0 == agent.name) {
            return Err(Problem::at(ward.span, "an agent cannot escort itself"));
        }
    }
    Ok(())
}
