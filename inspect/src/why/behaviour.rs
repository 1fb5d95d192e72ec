//! Why an agent does what it does.

use std::fmt;

use hulldown_ai::ACTIONS_LAYER;
use hulldown_core::AgentId;

use super::pair::Pair;
use super::{brain, target_choice};
use crate::frame::{AgentFrame, Frame};

/// What an agent is doing at one tick, and what holds it up. It displays as a few sentences.
///
/// It quotes what the agent's brain and body have noted, so the frame must be from an `Ai` that is
/// [explaining](hulldown_ai::Ai::set_explaining).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Behaviour {
    /// Who is asked about.
    pub agent: AgentId,
    /// Its state, where it is going and what is in the way, in one line.
    pub headline: String,
    /// Sentences on how it came into that state, and on its target.
    pub reasons: Vec<String>,
    /// Its actions with the reason for each failure, its conditions with what they read, its tree and its scores.
    pub thinking: Vec<String>,
}

impl Behaviour {
    /// Explains one agent. `None` unless it is in the frame.
    pub fn new(frame: &Frame, agent: AgentId) -> Option<Self> {
        let own = frame.agent(agent)?;
        let entered = own.entered.as_ref().and_then(|_| own.state_words());
        let reasons = entered.into_iter().chain(target_words(frame, own)).chain(target_choice::change(frame, own));
        let (headline, thinking) = (headline(frame, own), brain::workings(frame, own));
        Some(Self { agent, headline, reasons: reasons.collect(), thinking })
    }
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        self.reasons.iter().chain(&self.thinking).try_for_each(|line| write!(f, "\n  {line}"))
    }
}

fn headline(frame: &Frame, agent: &AgentFrame) -> String {
    let name = agent.name();
    let start = match (&agent.state, &agent.setup.brain) {
        _ if !agent.is_living() => return format!("{name} is {}", agent.setup.profile.life),
        (Some(state), _) => format!("{name} is in {state}"),
        (None, Some(brain)) => format!("{name} runs the brain `{brain}`"),
        (None, None) => format!("{name} has no brain"),
    };
    let mut doings = brain::doings(frame, agent);
    if doings.is_empty() {
        doings.extend(actions_in_brief(frame, agent));
    }
    if doings.is_empty() { start } else { format!("{start}: it {}", doings.join("; it ")) }
}

/// For a body that has nothing to say: the actions that run, or else the one that has just failed.
fn actions_in_brief(frame: &Frame, agent: &AgentFrame) -> Option<String> {
    let notes = || brain::notes(frame, agent.id, ACTIONS_LAYER);
    let running: Vec<_> = notes().filter_map(|note| note.strip_suffix(": running")).collect();
    if !running.is_empty() {
        return Some(format!("does {}", running.join(" and ")));
    }
    let (action, rest) = notes().filter_map(|note| note.split_once(": failed")).last()?;
    Some(format!("failed to do {action}{rest}"))
}

fn target_words(frame: &Frame, agent: &AgentFrame) -> Option<String> {
    let target = agent.target.as_ref()?;
    let other = frame.agent(target.agent())?;
    let how = Pair { frame, agent, other }.how_targeted(target.source())?;
    Some(format!("Its target is {}, {how}.", other.name()))
}
