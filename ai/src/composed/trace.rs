//! What a composed brain's conditions have read and how its actions have fared, kept while explaining.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use hulldown_utility::NodeState;

use crate::brain::BrainContext;
use crate::layer::{ACTIONS_LAYER, CONDITIONS_LAYER};

/// The layer that takes the scores, the trees and the blackboard.
pub(super) const LAYER: &str = "brain";
/// How long a failure is shown, unless a tree still has it. It happens on one tick, which nobody would hit upon.
const FAILURE_TIME: Duration = Duration::from_secs(5);

/// What one word of a condition gave.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub word: Arc<str>,
    pub value: Option<f32>,
    pub is_condition: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Finding {
    Condition { holds: bool, readings: Vec<Reading> },
    Running,
    Failed(Option<String>),
}

#[derive(Clone, Debug)]
struct Entry {
    /// The condition or the action, as written.
    text: Arc<str>,
    time: Duration,
    finding: Finding,
}

/// The latest finding of each kind for each condition and action.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    entries: Vec<Entry>,
    /// What the action that is being run has given as its reason to fail.
    pub(super) reason: Option<String>,
}

impl Trace {
    pub(super) fn add(&mut self, text: Arc<str>, time: Duration, finding: Finding) {
        let kind = std::mem::discriminant(&finding);
        let has_failed = matches!(finding, Finding::Failed(_));
        self.entries.retain(|old| {
            let is_replaced =
                std::mem::discriminant(&old.finding) == kind || has_failed && matches!(old.finding, Finding::Running);
            !(is_replaced && old.text == text)
        });
        self.entries.push(Entry { text, time, finding });
    }

    /// Forgets what no longer bears on the agent, and notes the rest on its layers.
    pub(super) fn show(&mut self, context: &mut BrainContext<'_>) {
        let (now, guard) = (context.clock().time(), context.guard());
        if self.entries.iter().any(|entry| entry.time != now) {
            let tree = context.layer(LAYER).map_or(&[][..], |layer| &layer.tree);
            let is_in_tree = |text: &str, is_wanted: fn(NodeState) -> bool| {
                let is_of = |label: &str| label == text || label.split_once(' ').is_some_and(|(_, test)| test == text);
                tree.iter().any(|node| is_wanted(node.state) && is_of(&node.label))
            };
            self.entries.retain(|Entry { text, time, finding }| match finding {
                _ if *time == now => true,
                Finding::Condition { holds, .. } => {
                    *holds && guard.as_ref() == Some(text) || is_in_tree(text, |state| state != NodeState::Waiting)
                }
                Finding::Running => false,
                Finding::Failed(_) => {
                    now.saturating_sub(*time) < FAILURE_TIME || is_in_tree(text, |state| state == NodeState::Failed)
                }
            });
        }
        for entry in &self.entries {
            let name =
                if matches!(entry.finding, Finding::Condition { .. }) { CONDITIONS_LAYER } else { ACTIONS_LAYER };
            if let Some(layer) = context.layer(name) {
                layer.note(entry.in_words(now));
            }
        }
    }
}

impl Entry {
    // Writing to a string cannot fail.
    fn in_words(&self, now: Duration) -> String {
        let mut words = String::with_capacity(self.text.len() + 16);
        words.extend([&*self.text, ": "]);
        words.push_str(match &self.finding {
            Finding::Condition { holds, .. } => yes_or_no(*holds),
            Finding::Running => "running",
            Finding::Failed(_) => "failed",
        });
        if self.time != now {
            _ = write!(words, " at {:.2} s", self.time.as_secs_f64());
        }
        match &self.finding {
            Finding::Condition { readings, .. } if readings.iter().any(|it| it.word != self.text) => {
                let readings: Vec<_> = readings.iter().map(Reading::in_words).collect();
                _ = write!(words, " ({})", readings.join(", "));
            }
            Finding::Failed(Some(reason)) => words.extend([", since ", reason]),
            _ => {}
        }
        words
    }
}

impl Reading {
    fn in_words(&self) -> String {
        match self.value {
            Some(value) if self.is_condition => format!("{}: {}", self.word, yes_or_no(value > 0.0)),
            Some(value) => format!("{} = {}", self.word, (f64::from(value) * 100.0).round() / 100.0),
            None => format!("{} has no value", self.word),
        }
    }
}

fn yes_or_no(holds: bool) -> &'static str {
    if holds { "yes" } else { "no" }
}
