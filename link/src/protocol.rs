//! What the two ends say to each other.

use std::fmt;
use std::path::PathBuf;

use hulldown::bodies::Task;
use hulldown::{AgentId, Noise};
use serde::{Deserialize, Serialize};

/// What a client asks of a game. Each is answered once it has taken effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Runs no more ticks.
    Pause,
    /// Goes on after a pause.
    Resume,
    /// Runs so many ticks, and then pauses.
    Step(u32),
    /// Is answered with a JSON object that has `tick`, `paused` and `agents`, a list of status events.
    Status,
    /// Changes a setting.
    Set {
        /// A key as `hulldown sweep --set` takes it, such as `agent.guard.sight.range`.
        key: String,
        /// TOML, or else plain text.
        value: String,
    },
    /// Changes a setting of one agent, whose name need not be its alone.
    SetOn {
        /// Whose setting.
        agent: AgentId,
        /// A key of an agent, such as `sight.range`.
        key: String,
        /// TOML, or else plain text.
        value: String,
    },
    /// Gives a body a task.
    Task(AgentId, Task),
    /// Makes a noise, which is heard on the next tick.
    Noise(Noise),
    /// Makes an agent's brain enter the state of that name on the next tick.
    ForceState(AgentId, String),
    /// Replaces this client's breakpoints. They end when it leaves.
    Breakpoints(Vec<Breakpoint>),
    /// Says whom the user looks at. In a crowd, only that agent's brain notes its reasons.
    Focus(Option<AgentId>),
}

/// Something on which the game pauses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Breakpoint {
    /// What must happen.
    pub trigger: Trigger,
    /// To whom. With `None`, to anyone.
    pub agent: Option<AgentId>,
}

impl Breakpoint {
    /// For one agent, or with `None` for any.
    pub fn new(trigger: Trigger, agent: impl Into<Option<AgentId>>) -> Self {
        Self { trigger, agent: agent.into() }
    }
}

/// What sets a [`Breakpoint`] off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trigger {
    /// An event of that name, such as `target_lost`.
    Event(String),
    /// A brain enters the state of that name, or reaches the part of its tree that has that label.
    Enter(String),
    /// A condition such as `health < 20` begins to hold. It is written with the built-in conditions and inputs of brains.
    Condition(String),
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Event(text) | Self::Condition(text) => f.write_str(text),
            Self::Enter(state) => write!(f, "entering {state}"),
        }
    }
}

/// How a game stands. A client that watches is told whenever this changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GameState {
    /// Whether it is paused, or is running the ticks of a step.
    pub paused: bool,
    /// The breakpoint that it has paused on.
    pub stop: Option<Stop>,
    /// The profile or scene files that its agents come from.
    pub files: Vec<PathBuf>,
}

/// A breakpoint that has been set off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stop {
    /// On which tick.
    pub tick: u64,
    /// By whom.
    pub agent: Option<AgentId>,
    /// The place of the event among those of that tick, if one did it.
    pub event: Option<usize>,
    /// What happened.
    pub words: String,
}

/// A client's first message.
#[derive(Serialize, Deserialize)]
pub(crate) struct Hello {
    pub token: Option<String>,
    /// Whether it wants frames. A pause by such a client ends when it leaves.
    pub watches: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ToGame {
    /// With the number that its answer will have.
    Request(u64, Request),
    Ping,
    Leave,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ToClient {
    Welcome,
    Answer(u64, Result<String, String>),
    State(GameState),
    Ping,
    /// The last message, with the reason.
    Goodbye(String),
}
