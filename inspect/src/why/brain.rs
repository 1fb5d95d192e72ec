//! The words for what a brain decided.

use hulldown_ai::{ACTIONS_LAYER, AgentNames, CONDITIONS_LAYER, REASONS_LAYER, ROUTE_LAYER, Score};
use hulldown_core::AgentId;

use super::places::with_landmarks;
use crate::frame::{AgentFrame, Frame};

pub(super) fn thinking(frame: &Frame, agent: &AgentFrame) -> Vec<String> {
    let mut lines = Vec::from_iter(agent.state_words());
    lines.extend(doings(frame, agent).into_iter().map(|note| format!("{} {note}.", agent.name())));
    lines.extend(workings(frame, agent));
    lines
}

/// The notes on one of an agent's layers.
pub(super) fn notes<'a>(frame: &'a Frame, agent: AgentId, name: &'a str) -> impl Iterator<Item = &'a String> {
    frame.layers_about(agent).filter(move |layer| layer.name == name).flat_map(|layer| &layer.notes)
}

/// What its body does and what holds that up, each to follow the agent's name.
pub(super) fn doings(frame: &Frame, agent: &AgentFrame) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for note in notes(frame, agent.id, ROUTE_LAYER).chain(notes(frame, agent.id, REASONS_LAYER)) {
        let note = with_landmarks(frame, agent.id, note);
        // Several actions may work one body on a tick.
        if !all.contains(&note) {
            all.push(note);
        }
    }
    all
}

/// Its actions, conditions, tree and scores, each under a heading.
pub(super) fn workings(frame: &Frame, agent: &AgentFrame) -> Vec<String> {
    let mut lines = Vec::new();
    for (heading, layer) in [("Actions:", ACTIONS_LAYER), ("Conditions:", CONDITIONS_LAYER)] {
        let mut notes = notes(frame, agent.id, layer).peekable();
        lines.extend(notes.peek().map(|_| heading.to_owned()));
        lines.extend(notes.map(|note| format!("  {}", with_landmarks(frame, agent.id, note))));
    }
    let tree: Vec<_> = frame.layers_about(agent.id).flat_map(|layer| &layer.tree).collect();
    lines.extend(tree.first().map(|_| "Tree:".to_owned()));
    lines.extend(tree.into_iter().map(|node| format!("  {node}")));
    let scores: Vec<&Score> = frame.layers_about(agent.id).flat_map(|layer| &layer.scores).collect();
    if !scores.is_empty() {
        lines.push("Scores:".to_owned());
    }
    scores.into_iter().for_each(|score| add_score(&mut lines, frame, score, 1));
    lines
}

fn add_score(lines: &mut Vec<String>, frame: &Frame, score: &Score, depth: usize) {
    let (indent, chosen) = ("  ".repeat(depth), if score.chosen { " (chosen)" } else { "" });
    lines.push(format!("{indent}{:.2} {}{chosen}", score.value, score.label(frame)));
    score.terms.iter().for_each(|term| add_score(lines, frame, term, depth + 1));
}

impl AgentFrame {
    /// A sentence on the state of its brain and the guard that led there.
    pub fn state_words(&self) -> Option<String> {
        let (name, state) = (self.name(), self.state.as_ref()?);
        Some(match &self.entered {
            Some(entered) => {
                let (from, time) = (&entered.from, entered.time.as_secs_f64());
                format!("{name} went from {from} to {state} at {time:.2} s. Guard: {}.", entered.guard)
            }
            None => format!("{name} is in {state}."),
        })
    }
}

impl AgentNames for Frame {
    fn name_of(&self, agent: AgentId) -> String {
        self.name(agent)
    }
}
