//! The plain facts of a frame and of an agent, and what the agent makes of each of the others.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use egui::{Align2, FontId, Grid, Label, Role, Sense, Ui, WidgetInfo, vec2};
use hulldown::frame::AgentFrame;
use hulldown::{AgentId, Behaviour, Explainer, Frame, Tint, Verdict, Why};

use crate::run::Run;
use crate::selection::Selection;
use crate::stage::verdict_colour;
use crate::theme::{Theme, bar, section};

/// In a crowd, only so many of the nearest are explained.
const MOST_OTHERS: usize = 16;

pub(super) fn overview(ui: &mut Ui, frame: &Frame, run: &Run) {
    let theme = Theme::of(ui);
    ui.weak("Click an agent to select it. Then point at another to learn why it is sensed, or why not.");
    let mut teams: BTreeMap<Option<u8>, (usize, usize, usize)> = BTreeMap::new();
    for agent in &frame.agents {
        let (all, living, engaged) = teams.entry(agent.setup.profile.team).or_default();
        (*all, *living, *engaged) =
            (*all + 1, *living + usize::from(agent.is_living()), *engaged + usize::from(agent.target.is_some()));
    }
    if !teams.is_empty() {
        section(ui, "TEAMS");
    }
    for (team, (all, living, engaged)) in teams.into_iter().take(12) {
        let name = team.map_or("no team".to_owned(), |team| format!("team {team}"));
        bar(
            ui,
            &name,
            &format!("{living} of {all} living, {engaged} with a target"),
            living as f32 / all as f32,
            theme.team(team),
        );
    }

    section(ui, "STAGE TIMES");
    let total: Duration = frame.stage_times.iter().fold(Duration::ZERO, |total, stage| total.saturating_add(stage.1));
    for (name, time) in &frame.stage_times {
        bar(ui, name, &milliseconds(*time), time.div_duration_f32(total), theme.tint(Tint::Info));
    }
    let contacts: usize = frame.agents.iter().map(|agent| agent.sensed.len()).sum();
    ui.weak(format!(
        "{} · agents: {} · rays: {} · contacts: {contacts}",
        milliseconds(total),
        frame.agents.len(),
        frame.rays
    ));

    for layer in
        frame.layers.iter().filter(|layer| layer.agent.is_none() && layer.numbers.len() + layer.notes.len() > 0)
    {
        section(ui, &layer.name.to_uppercase());
        layer.numbers.iter().for_each(|(name, value)| drop(ui.label(format!("{name}: {}", number(*value)))));
        layer.notes.iter().for_each(|note| drop(ui.label(note)));
    }
    for warning in run.live().into_iter().flat_map(|live| live.scene().warnings()).take(5) {
        ui.add_space(6.0);
        ui.colored_label(theme.tint(Tint::Warning), warning.to_string());
    }
}

fn milliseconds(time: Duration) -> String {
    format!("{:.3} ms", time.as_secs_f64() * 1e3)
}

/// With two decimals, unless it is whole.
pub(super) fn number(value: f32) -> String {
    format!("{value:.*}", if value.fract() == 0.0 { 0 } else { 2 })
}

pub(super) fn agent(ui: &mut Ui, frame: &Frame, agent: &AgentFrame) {
    if let Some(behaviour) = Behaviour::new(frame, agent.id).filter(|_| agent.setup.brain.is_some()) {
        ui.add_space(4.0);
        ui.add(Label::new(egui::RichText::new(&behaviour.headline).strong()).wrap());
        egui::CollapsingHeader::new("Why it does that").show(ui, |ui| {
            for line in behaviour.reasons.iter().chain(&behaviour.thinking) {
                ui.add(Label::new(egui::RichText::new(line).size(12.0)).wrap());
            }
        });
    }
    let mut facts: Vec<(&str, String)> = Vec::new();
    if let Some(state) = &agent.state {
        let guard = agent.entered.as_ref().map(|entered| format!(" ({})", entered.guard));
        facts.push(("state", format!("{state}{}", guard.unwrap_or_default())));
    }
    if let Some(target) = &agent.target {
        let standing = match target.lose_in() {
            _ if target.in_fire_range() => "in fire range".to_owned(),
            _ if target.is_sensed() => "beyond fire range".to_owned(),
            Some(left) => format!("hidden, lost in {:.1} s", left.as_secs_f32()),
            None if target.is_held() => "hidden, held".to_owned(),
            None => "not sensed".to_owned(),
        };
        facts.push(("target", format!("{}, {standing}", frame.name(target.agent()))));
    }
    facts.extend(agent.role.as_ref().map(|role| ("role", role.name().to_owned())));
    if let Some(stare) = agent.stare.as_ref().filter(|stare| stare.is_enabled()) {
        let (held, threshold) = (stare.held_for().as_secs_f32(), stare.threshold().as_secs_f32());
        facts.push(("stare", format!("{:.2}, held {held:.1} of {threshold:.1} s", stare.level())));
    }
    if let Some(sight) = &agent.setup.sight {
        let walls = if sight.line_of_sight { "" } else { ", through walls" };
        facts.push(("sight", format!("{} m, {}°{walls}", number(sight.range), number(sight.fov_degrees))));
    }
    facts.extend(agent.light.map(|light| ("light", number(light))));
    if !agent.tracks.is_empty() {
        let names: Vec<String> = agent.tracks.iter().take(MOST_OTHERS).map(|track| frame.name(track.agent)).collect();
        facts.push(("remembers", names.join(", ")));
    }
    facts.push(("speed", format!("{:.1} m/s", agent.velocity.length())));
    facts.extend(agent.values.iter().map(|(name, value)| (&**name, number(*value))));
    ui.add_space(4.0);
    table(ui, "facts", facts);

    if !agent.threat.is_empty() {
        section(ui, "THREAT TABLE");
    }
    let top = agent.threat.iter().map(|row| row.amount).fold(1.0, f64::max);
    for row in &agent.threat {
        let needs = row.to_beat.map(|amount| format!(", needs over {amount:.0}")).unwrap_or_default();
        let colour = Theme::of(ui).tint(if row.chosen { Tint::Danger } else { Tint::Info });
        let value = format!("{:.0}{}", row.amount, if row.taunting { ", taunting" } else { &needs });
        bar(ui, &frame.name(row.actor), &value, (row.amount / top) as f32, colour);
    }
}

pub(super) fn table<'a>(ui: &mut Ui, id: &str, rows: impl IntoIterator<Item = (&'a str, String)>) {
    Grid::new(id).num_columns(2).min_col_width(48.0).min_row_height(15.0).spacing([10.0, 2.0]).show(ui, |ui| {
        for (name, value) in rows {
            ui.weak(name);
            ui.add(Label::new(value).wrap());
            ui.end_row();
        }
    });
}

/// The verdict on each of the nearest others.
#[derive(Default)]
pub(super) struct Others {
    of: Option<(Arc<Frame>, AgentId)>,
    answers: Vec<Why>,
    /// The answers are what the others make of the agent.
    is_reversed: bool,
}

impl Others {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Arc<Frame>,
        agent: &AgentFrame,
        explainer: &mut Explainer,
        selection: &mut Selection,
    ) {
        crate::stage::noticing::show(ui, frame, agent.id);
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            for (is_reversed, label) in [(false, "Whom it senses"), (true, "Who senses it")] {
                ui.selectable_value(&mut selection.is_reversed, is_reversed, label);
            }
        });
        if std::mem::replace(&mut self.is_reversed, selection.is_reversed) != selection.is_reversed {
            self.of = None;
        }
        if !self.of.as_ref().is_some_and(|(of, id)| Arc::ptr_eq(of, frame) && *id == agent.id) {
            let others =
                frame.agents.iter().filter(|other| other.id != agent.id && (other.eye.is_some() || !self.is_reversed));
            let mut others: Vec<(f32, AgentId)> =
                others.map(|other| (other.centre.distance(agent.centre), other.id)).collect();
            if others.len() > MOST_OTHERS {
                others.select_nth_unstable_by(MOST_OTHERS, |a, b| a.0.total_cmp(&b.0));
            }
            let nearest: Vec<AgentId> = others.into_iter().take(MOST_OTHERS).map(|(_, other)| other).collect();
            self.answers = if self.is_reversed {
                nearest.iter().filter_map(|&other| explainer.why(frame, other, agent.id)).collect()
            } else {
                explainer.why_each(frame, agent.id, &nearest)
            };
            // Rows that kept moving could not be pointed at, so they are in agent order, with the filtered last.
            self.answers.sort_by_key(|why| (why.verdict == Verdict::Filtered, why.other, why.agent));
            self.of = Some((frame.clone(), agent.id));
        }
        if frame.agents.len() > MOST_OTHERS + 1 {
            section(ui, "THE NEAREST OTHERS");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        for why in &self.answers {
            let other = if self.is_reversed { why.agent } else { why.other };
            let response = row(ui, frame, (other, why), selection.other == Some(other));
            selection.pointed = response.hovered().then_some(other).or(selection.pointed);
            if response.clicked() {
                selection.other = Some(other).filter(|&other| selection.other != Some(other));
            }
        }
    }
}

fn row(ui: &mut Ui, frame: &Frame, (other, why): (AgentId, &Why), pinned: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), Sense::click());
    let (name, theme, painter) = (frame.name(other), Theme::of(ui), ui.painter_at(rect));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, pinned, format!("{name}: {}", why.brief)));
    if pinned || response.hovered() {
        painter.rect_filled(rect, 3.0, ui.visuals().widgets.inactive.weak_bg_fill);
    }
    let team = frame.agent(other).and_then(|other| other.setup.profile.team);
    painter.circle_filled(rect.left_center() + vec2(7.0, 0.0), 3.5, theme.team(team));
    let (font, ink) = (FontId::proportional(12.5), ui.visuals().text_color());
    let end = painter.text(rect.left_center() + vec2(16.0, 0.0), Align2::LEFT_CENTER, name, font, ink).right();
    let at = egui::pos2((end + 8.0).max(rect.left() + rect.width() * 0.34), rect.center().y);
    painter.text(at, Align2::LEFT_CENTER, &why.brief, FontId::proportional(12.0), verdict_colour(why.verdict, theme));
    response
}
