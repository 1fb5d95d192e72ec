//! The little of each frame that a timeline needs.

use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::internal::omit;
use hulldown_core::{AgentId, Event, Life};
use serde::{Deserialize, Serialize};

use super::{AgentFrame, Frame, Remark};

/// A frame's events, and who came, went or changed since the frame before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The frame's tick.
    pub tick: u64,
    /// The frame's time.
    pub time: Duration,
    /// The frame's events.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub events: Vec<Event>,
    /// The reasons behind some of those events.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub remarks: Vec<Remark>,
    /// The agents that are new, or have another name, team, life or state.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub changed: Vec<Standing>,
    /// The agents that are gone.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub gone: Vec<AgentId>,
}

/// An agent in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its id.
    pub agent: AgentId,
    /// Its name, if it has one.
    pub name: Option<Arc<str>>,
    /// Its team.
    pub team: Option<u8>,
    /// Whether it lives.
    pub life: Life,
    /// The state of its brain.
    pub state: Option<Arc<str>>,
}

impl Standing {
    fn of(agent: &AgentFrame) -> Self {
        let profile = &agent.setup.profile;
        let (name, state) = (profile.name.clone(), agent.state.clone());
        Self { agent: agent.id, name, team: profile.team, life: profile.life, state }
    }

    fn is_of(&self, agent: &AgentFrame) -> bool {
        let profile = &agent.setup.profile;
        (&self.name, self.team, self.life, &self.state) == (&profile.name, profile.team, profile.life, &agent.state)
    }
}

/// Makes the [`Summary`] of each frame in a row.
#[derive(Clone, Debug, Default)]
pub struct Summarizer {
    last: Vec<Standing>,
}

impl Summarizer {
    /// One that has seen no frame, and so finds every agent new.
    pub fn new() -> Self {
        Self::default()
    }

    /// The summary of `frame`, against the last one given.
    pub fn summarize(&mut self, frame: &Frame) -> Summary {
        self.summarize_with(frame, &frame.agents)
    }

    /// The same with other agents in place of the frame's.
    pub(crate) fn summarize_with(&mut self, frame: &Frame, agents: &[AgentFrame]) -> Summary {
        let (mut changed, mut gone) = (Vec::new(), Vec::new());
        // Both lists are in agent order.
        let mut before = std::mem::replace(&mut self.last, Vec::with_capacity(agents.len())).into_iter().peekable();
        for agent in agents {
            gone.extend(std::iter::from_fn(|| before.next_if(|old| old.agent < agent.id)).map(|old| old.agent));
            let same = before.next_if(|old| old.agent == agent.id).filter(|old| old.is_of(agent));
            self.last.push(same.unwrap_or_else(|| changed.push_mut(Standing::of(agent)).clone()));
        }
        gone.extend(before.map(|old| old.agent));
        let (events, remarks) = (frame.events.clone(), frame.remarks.clone());
        Summary { tick: frame.tick, time: frame.time, events, remarks, changed, gone }
    }
}
