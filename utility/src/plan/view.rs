//! A plan as it is written, and as it stands for one agent.

use super::{Plan, Work};
use crate::actor::Status;
use crate::phase::Phase;
use crate::state::ThinkerState;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Debug};

/// One part of a plan, as it stands after a tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node {
    /// What it is, such as `sequence`, `if has_target` or the name of an action.
    pub label: String,
    /// How many parts it lies within.
    pub depth: usize,
    /// How far it has come.
    pub state: NodeState,
    /// Whether it is the condition that last turned the tree to another action.
    pub turned: bool,
}

/// How far a [`Node`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NodeState {
    /// It has not been reached.
    Waiting,
    /// It is under way.
    Running,
    /// It succeeded; of a condition, it held.
    Succeeded,
    /// It failed; of a condition, it did not hold.
    Failed,
    /// It was abandoned.
    Cancelled,
}

impl fmt::Display for NodeState {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Waiting => "waiting",
            Self::Running => "running",
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
        })
    }
}

/// As a line of an indented list, such as `if has_target: succeeded (this turned it)`.
impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:indent$}{}", "", self.label, indent = 2 * self.depth.min(32))?;
        if self.state != NodeState::Waiting {
            write!(out, ": {}", self.state)?;
        }
        out.write_str(if self.turned { " (this turned it)" } else { "" })
    }
}

/// These take the state of a thinker that has just run this plan.
impl<A> Plan<A> {
    /// The name of the innermost [named](Self::named) part that is running. Of several at once, it is the first.
    pub fn branch<T>(&self, state: &ThinkerState<T>) -> Option<&str> {
        self.branch_at(&state.phases, 0)
    }

    fn branch_at(&self, phases: &[Phase], at: usize) -> Option<&str> {
        phases.get(at).filter(|phase| phase.is_running())?;
        let inner = self.placed(at).find_map(|(at, part)| part.branch_at(phases, at));
        if let Work::Named(name) = &self.work { inner.or(Some(name)) } else { inner }
    }

    /// The condition that last turned it to another action, and whether that held.
    ///
    /// It is the first that changed its answer on that tick, or else the last that was asked before the action. There is
    /// none if the action simply came next.
    pub fn turned_by<T>(&self, state: &ThinkerState<T>) -> Option<(&A, bool)> {
        let turn = state.turn?;
        if let Work::Condition(test) = &self.part(turn.part, 0)?.work { Some((test, turn.held)) } else { None }
    }

    fn part(&self, wanted: usize, at: usize) -> Option<&Self> {
        if wanted == at {
            return Some(self);
        }
        self.placed(at).take_while(|(at, _)| *at <= wanted).last().and_then(|(at, part)| part.part(wanted, at))
    }

    /// The name of each [named](Self::named) part, each before those within it.
    pub fn names(&self) -> Vec<&str> {
        let own = if let Work::Named(name) = &self.work { Some(&**name) } else { None };
        own.into_iter().chain(self.parts.iter().flat_map(Self::names)).collect()
    }

    /// Every part as it stands, each before its own parts.
    pub fn nodes<T>(&self, state: &ThinkerState<T>) -> Vec<Node>
    where
        A: Debug,
    {
        let mut nodes = Vec::with_capacity(self.size);
        self.add_nodes(state, 0, &mut nodes);
        nodes
    }

    fn add_nodes<T>(&self, thinker: &ThinkerState<T>, depth: usize, nodes: &mut Vec<Node>)
    where
        A: Debug,
    {
        let state = match thinker.phases.get(nodes.len()) {
            None | Some(Phase::Waiting | Phase::Answered(_)) => NodeState::Waiting,
            Some(Phase::Started(_) | Phase::Counting(..)) => NodeState::Running,
            Some(Phase::Ended(Status::Success)) => NodeState::Succeeded,
            Some(Phase::Ended(_)) => NodeState::Failed,
            Some(Phase::Cancelled) => NodeState::Cancelled,
        };
        let turned = thinker.turn.is_some_and(|turn| turn.part == nodes.len());
        nodes.push(Node { label: self.work.to_string(), depth, state, turned });
        self.parts.iter().for_each(|part| part.add_nodes(thinker, depth + 1, nodes));
    }
}

impl<A: Debug> fmt::Display for Work<A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name();
        match self {
            Self::Action(action) => write!(out, "{action:?}"),
            Self::Condition(test) => write!(out, "{name} {test:?}"),
            Self::Wait(time) => write!(out, "{name}({} s)", time.as_secs_f64()),
            Self::Timeout(time) | Self::Cooldown(time) => write!(out, "{name} {} s", time.as_secs_f64()),
            Self::Parallel(needed) => write!(out, "{name} {needed}"),
            Self::Repeat(Some(times)) | Self::Retry(times) => write!(out, "{name} {times}"),
            Self::Random(weights) => write!(out, "{name} {weights:?}"),
            Self::Best { scores, .. } => write!(out, "{name} {scores:?}"),
            Self::Named(name) => out.write_str(name),
            _ => out.write_str(name),
        }
    }
}

/// As it would be written, such as `sequence(reverse, wait(3 s))`.
impl<A: Debug> fmt::Display for Plan<A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.work)?;
        if matches!(self.work, Work::Action(_) | Work::Condition(_) | Work::Wait(_)) {
            return Ok(());
        }
        write!(out, "({})", self.parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
    }
}
