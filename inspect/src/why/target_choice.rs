//! The words for who chose a target, and by what scores.

use hulldown_core::{AgentId, Event, LossReason, Source};
use hulldown_handler::{Considered, Selector};

use crate::frame::{AgentFrame, Frame};

pub(super) fn source_words(agent: &AgentFrame, source: Source) -> String {
    match source {
        Source::Signal => "taken from a signal".to_owned(),
        Source::Hit => "taken from a hit".to_owned(),
        Source::Assigned if agent.switch.is_some() => "chosen by its brain".to_owned(),
        Source::Assigned => "by order".to_owned(),
        Source::Pool => format!("picked from the pool by the selector {}", selector_name(&agent.setup.selector)),
        _ => format!("picked by the selector {}", selector_name(&agent.setup.selector)),
    }
}

/// The target that an agent has left for another on this tick.
pub(super) fn replaced(frame: &Frame, agent: &AgentFrame) -> Option<AgentId> {
    frame.events.iter().rev().find_map(|event| match *event {
        Event::TargetLost { agent: own, target, reason: LossReason::Replaced, .. } if own == agent.id => Some(target),
        _ => None,
    })
}

/// A sentence on the change of target that an agent has made on this tick, with the score of each.
pub(super) fn change(frame: &Frame, agent: &AgentFrame) -> Option<String> {
    let (old, target) = (replaced(frame, agent)?, agent.target.as_ref()?);
    let decision = agent.decision.as_ref().filter(|it| it.tick == frame.tick && it.picked == Some(target.agent()));
    let by_selector = |other: AgentId| {
        let decision = decision?;
        measure(&decision.selector, decision.candidates.iter().find(|it| it.agent == other)?)
    };
    let (new_score, old_score) = match &agent.switch {
        Some(switch) => (switch.new_score.map(score_words), switch.old_score.map(score_words)),
        None => (by_selector(target.agent()), by_selector(old)),
    };
    let (old, new) = (frame.name(old), frame.name(target.agent()));
    let scores = match (new_score, old_score) {
        (Some(new_score), Some(old_score)) => format!(": {new_score} against {old_score}"),
        (Some(new_score), None) => format!(": {new_score}, while {old} was no candidate"),
        (None, _) => String::new(),
    };
    let how = source_words(agent, target.source());
    Some(format!("On this tick {} left {old} for {new}, {how}{scores}.", agent.name()))
}

/// Why `other` is not the target of an agent whose brain has chosen that.
pub(super) fn by_brain(frame: &Frame, agent: &AgentFrame, other: AgentId) -> Option<String> {
    let switch = agent.switch.as_ref()?;
    let score_of = |target: AgentId| {
        let scores = frame.layers_about(agent.id).flat_map(|layer| &layer.scores);
        scores.filter(|score| score.target == Some(target)).map(|score| score.value).reduce(f32::max)
    };
    let chose = format!("the brain of {} chose {}", agent.name(), frame.name(switch.to));
    // On the tick of the change, the sentence on that has the scores that decided it.
    if switch.tick == frame.tick {
        return Some(chose);
    }
    let scores = score_of(switch.to).zip(score_of(other));
    let now =
        scores.map(|(its, ours)| format!(", and now gives it {} against {}", score_words(its), score_words(ours)));
    Some(format!("{chose} on tick {}{}", switch.tick, now.unwrap_or_default()))
}

fn score_words(score: f32) -> String {
    format!("a score of {score:.2}")
}

/// What a selector compares candidates by.
pub(super) fn measure(selector: &Selector, candidate: &Considered) -> Option<String> {
    match selector {
        Selector::Aware { then, .. } => measure(then, candidate),
        Selector::Closest => candidate.distance.map(|distance| format!("{distance:.1} m")),
        Selector::Balanced => Some(format!("a load of {}", candidate.load)),
        Selector::Threat => Some(format!("a threat of {:.0}", candidate.threat.unwrap_or_default())),
        _ => candidate.score.map(|score| format!("a score of {score:.2}")),
    }
}

pub(super) fn selector_name(selector: &Selector) -> String {
    match selector {
        Selector::Fixed { tag, .. } => format!("`fixed` on the tag `{tag}`"),
        Selector::Aware { at_least, then, .. } => format!("{} among the {at_least}", selector_name(then)),
        Selector::Custom(name) => format!("`{name}`"),
        plain => format!("`{plain:?}`").to_lowercase(),
    }
}
