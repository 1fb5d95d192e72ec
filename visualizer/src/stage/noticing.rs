//! Who is noticing an agent, and how fast.

use egui::Ui;
use hulldown::frame::AgentFrame;
use hulldown::{AgentId, AwarenessState, Frame, Tint};

use crate::theme::{Theme, bar};

/// In a crowd, only so many are listed.
const MOST: usize = 8;

/// How full one's meter for the agent is, and that in words. `None` if it knows nothing.
fn reading(frame: &Frame, watcher: &AgentFrame, agent: AgentId) -> Option<(f32, String)> {
    let (sensed, meter) = (watcher.senses(agent), watcher.meters.iter().find(|meter| meter.agent() == agent));
    let Some(awareness) = &watcher.setup.handling.awareness else {
        return sensed.map(|_| (1.0, "has it in view".to_owned()));
    };
    let (level, state) = meter.map(|it| (it.level(), it.state())).or(sensed.map(|_| (0.0, AwarenessState::Unaware)))?;
    let left = sensed.and_then(|it| awareness.time_to_detect(level, frame.clarity(it), watcher.target.is_some()));
    Some(match left.filter(|_| state < AwarenessState::Lost) {
        Some(left) => (level, format!("{state}, detects in {:.1} s", left.as_secs_f32())),
        None => (level, state.to_string()),
    })
}

pub(crate) fn is_noticed(frame: &Frame, agent: AgentId) -> bool {
    frame.agents.iter().any(|watcher| reading(frame, watcher, agent).is_some())
}

pub(crate) fn show(ui: &mut Ui, frame: &Frame, agent: AgentId) {
    let readings = frame.agents.iter().filter_map(|watcher| Some((watcher, reading(frame, watcher, agent)?)));
    for (watcher, (level, words)) in readings.take(MOST) {
        let tint = if level >= 1.0 { Tint::Danger } else { Tint::Warning };
        bar(ui, &format!("Noticed by {}", watcher.name()), &words, level, Theme::of(ui).tint(tint));
    }
}
