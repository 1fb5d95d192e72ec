//! The words for what a brain decided.

use hulldown_ai::{AgentNames, Score};
use hulldown_ai::{REASONS_LAYER, ROUTE_LAYER};
use hulldown_core::AgentId;

use crate::frame::{AgentFrame, Frame};

pub(super) fn thinking(frame: &Frame, agent: &AgentFrame) -> Vec<String> {
    let mut lines = Vec::from_iter(agent.state_words());
    let quoted = frame.layers_about(agent.id).filter(|layer| [REASONS_LAYER, ROUTE_LAYER].contains(&&*layer.name));
    lines.extend(quoted.flat_map(|layer| &layer.notes).map(|note| format!("{} {note}.", agent.name())));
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
