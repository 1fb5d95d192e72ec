//! What the selected agent's brain is doing, and why.

use egui::Ui;
use hulldown::frame::AgentFrame;
use hulldown::utility::{Node, NodeState};
use hulldown::{Frame, Score, Tint};

use super::{chart, facts};
use crate::journal::Journal;
use crate::theme::{Theme, bar, section};

pub(super) fn show(ui: &mut Ui, frame: &Frame, agent: &AgentFrame, journal: &Journal) {
    ui.add_space(4.0);
    match agent.state_words() {
        Some(words) => ui.label(words),
        None if agent.setup.brain.is_none() => ui.weak("It has no brain."),
        None => ui.weak("Its brain is in no state."),
    };
    if let Some(states) = agent.setup.chart.as_ref().filter(|chart| !chart.states.is_empty()) {
        chart::show(ui, states, agent, journal);
    }
    for (index, layer) in frame.layers_about(agent.id).enumerate() {
        if layer.scores.len() + layer.numbers.len() + layer.notes.len() + layer.tree.len() == 0 {
            continue;
        }
        section(ui, &layer.name.to_uppercase());
        ui.push_id(index, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            layer.notes.iter().for_each(|note| drop(ui.label(note)));
            layer.tree.iter().for_each(|it| node(ui, it));
            layer.scores.iter().for_each(|it| score(ui, frame, it, true));
            facts::table(ui, "numbers", layer.numbers.iter().map(|(name, value)| (&**name, facts::number(*value))));
        });
    }
}

/// One line of a tree, coloured by how it stands.
fn node(ui: &mut Ui, it: &Node) {
    let (theme, text) = (Theme::of(ui), egui::RichText::new(it.to_string().trim_start()));
    let text = match it.state {
        NodeState::Running => text.color(theme.tint(Tint::Info)),
        NodeState::Succeeded => text.color(theme.tint(Tint::Good)),
        NodeState::Failed => text.color(theme.tint(Tint::Danger)),
        _ => text.weak(),
    };
    ui.horizontal(|ui| {
        ui.add_space(10.0 * it.depth.min(12) as f32);
        ui.add(egui::Label::new(if it.turned { text.underline() } else { text }).wrap());
    });
}

/// The chosen option shows its terms; a click shows or hides those of any.
fn score(ui: &mut Ui, frame: &Frame, it: &Score, is_option: bool) {
    let tint = if it.chosen {
        Tint::Good
    } else if is_option {
        Tint::Info
    } else {
        Tint::Neutral
    };
    let value = format!("{}{:.2}", if it.chosen { "chosen  " } else { "" }, it.value);
    let response = bar(ui, &it.label(frame), &value, it.value, Theme::of(ui).tint(tint));
    let id = ui.scope_id().with((&it.name, it.target));
    let open = ui.data(|data| data.get_temp(id)).unwrap_or(it.chosen || !is_option);
    if response.clicked() {
        ui.data_mut(|data| data.insert_temp(id, !open));
    }
    if open && !it.terms.is_empty() {
        ui.indent((&it.name, it.target), |ui| it.terms.iter().for_each(|term| score(ui, frame, term, false)));
    }
}
