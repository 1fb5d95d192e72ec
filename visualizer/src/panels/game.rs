//! The controls that only an attached game has.

use egui::{Button, TextEdit, Ui};
use hulldown::Frame;
use hulldown::bodies::Task;
use hulldown::frame::AgentFrame;
use hulldown_link::{Request, Trigger};
use hulldown_scenes::editing::write_setting;

use crate::run::Run;
use crate::stage::{Stage, Tool};
use crate::theme::section;

/// The part of "Pause on" for states, parts of trees and conditions.
pub(super) fn typed_breakpoints(ui: &mut Ui, run: &mut Run) {
    let Some(game) = &mut run.game else { return };
    game.triggers.retain(|trigger| !ui.checkbox(&mut true, trigger.to_string()).changed());
    let id = ui.scope_id().with("typed breakpoint");
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = TextEdit::singleline(&mut text).hint_text("chase, or health < 20").desired_width(260.0);
    ui.add(field).accessible_name("A state, a part of a tree, or a condition");
    ui.horizontal(|ui| {
        let kinds =
            [("On entering it", Trigger::Enter as fn(String) -> Trigger), ("When it holds", Trigger::Condition)];
        for (label, trigger) in kinds {
            if !ui.add_enabled(!text.trim().is_empty(), Button::new(label)).clicked() {
                continue;
            }
            let trigger = trigger(std::mem::take(&mut text).trim().to_owned());
            if let Trigger::Enter(name) = &trigger
                && run.frame.as_ref().is_some_and(|frame| !has_state(frame, name))
            {
                run.notice = Some(format!("No brain shows a state or a part of a tree called `{name}` now."));
            }
            game.triggers.retain(|old| *old != trigger);
            game.triggers.push(trigger);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, text));
    ui.separator();
}

fn has_state(frame: &Frame, name: &str) -> bool {
    let states = frame.agents.iter().filter_map(|agent| agent.setup.chart.as_ref()).flat_map(|chart| &chart.states);
    let parts = frame.layers.iter().flat_map(|layer| &layer.tree).map(|node| &*node.label);
    states.map(|state| &*state.name).chain(parts).any(|own| own.eq_ignore_ascii_case(name))
}

/// What can be done to an agent besides changing its settings, and the settings that have been changed.
pub(super) fn orders(ui: &mut Ui, run: &mut Run, stage: &mut Stage, agent: &AgentFrame) {
    ui.horizontal_wrapped(|ui| {
        if ui.selectable_label(stage.tool == Tool::Send, "Send it to…").on_hover_text("Then click the floor").clicked()
        {
            stage.tool = Tool::Send;
        }
        if ui.button("End its task").clicked() {
            run.ask_game(Request::Task(agent.id, Task::none()));
        }
        let states = agent.setup.chart.as_ref().map_or(&[][..], |chart| &chart.states);
        ui.add_enabled_ui(!states.is_empty(), |ui| {
            ui.menu_button("Force a state", |ui| {
                for state in states {
                    if ui.button(&*state.name).accessible_name(format!("Force: {}", state.name)).clicked() {
                        run.ask_game(Request::ForceState(agent.id, state.name.to_string()));
                    }
                }
            });
        });
    });
    let Some(game) = &mut run.game else { return };
    let mut changes = game.changes.iter_mut().filter(|changed| changed.agent == agent.id).peekable();
    if changes.peek().is_some() {
        section(ui, "CHANGED IN THE GAME");
    }
    for changed in changes {
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("{} = {}", changed.key, changed.value));
            let Some((path, key)) = &changed.home else { return };
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            if changed.is_written {
                ui.weak(format!("Written into {file}"));
            } else if ui
                .button(format!("Write into {file}"))
                .on_hover_text(format!("{key} in {}", path.display()))
                .clicked()
            {
                run.error = write_setting(path, key, &changed.value).err().map(|error| error.to_string());
                changed.is_written = run.error.is_none();
            }
        });
    }
    section(ui, "SETTINGS");
}
