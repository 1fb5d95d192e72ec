//! The row of tools for building, and what they do to the selected thing.

use egui::{Button, Ui};
use hulldown::TaskKind;
use hulldown_scenes::editing::{Edit, Placeable};

use super::copying::free_shift;
use super::shortcuts::{Action, TURN};
use crate::Viewer;
use crate::run::Run;
use crate::stage::{Tasking, Tool};

impl Viewer {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        let Some(live) = self.run.live() else { return };
        let (placeable, has_thing) = (Placeable::all(live.draft.scene()), self.selection.thing(&self.run).is_some());
        let [undo, redo] = live.draft.labels().map(|label| label.map(str::to_owned));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            self.tool_button(
                ui,
                Tool::Move,
                "Move",
                "Move",
                "Select and drag anything but the level (M, or hold Ctrl)",
            );
            ui.separator();
            for what in placeable.into_iter().rev().take(16).rev() {
                let (label, name) = (what.label.clone(), format!("Place: {}", what.label));
                self.tool_button(ui, Tool::Place(what), &label, &name, "Click the floor to place one");
            }
            self.tool_button(
                ui,
                Tool::Patrol,
                "Patrol point",
                "Patrol point",
                "Click where the selected agent should go",
            );
            ui.menu_button("Task", |ui| self.task_menu(ui));
            ui.separator();
            let buttons = [
                ("Turn", Action::Turn(TURN), has_thing.then(|| "R, or Shift+R".to_owned())),
                ("Copy", Action::Copy, has_thing.then(|| "Ctrl+D".to_owned())),
                ("Delete", Action::Delete, has_thing.then(|| "Delete".to_owned())),
                ("Undo", Action::Undo, undo),
                ("Redo", Action::Redo, redo),
            ];
            for (label, action, hint) in buttons {
                if ui.add_enabled(hint.is_some(), Button::new(label)).on_hover_text(hint.unwrap_or_default()).clicked()
                {
                    self.act(action);
                }
            }
            ui.separator();
            let hint = "A move or a new setting becomes a command of the script, and leaves the thing's own keys alone";
            ui.checkbox(&mut self.stage.from_now, "From this tick on").on_hover_text(hint);
        });
    }

    fn task_menu(&mut self, ui: &mut Ui) {
        for (kind, label) in [
            (TaskKind::Move, "Move to a place"),
            (TaskKind::Hold, "Hold a place"),
            (TaskKind::Take, "Take a place"),
            (TaskKind::Escort, "Escort an agent"),
            (TaskKind::Ambush, "Ambush a place"),
        ] {
            if ui.button(label).clicked() {
                let selected = self.selection.thing(&self.run).filter(|thing| thing.has_body);
                let tasking = Tasking { kind, group: selected.map(|thing| thing.id).into_iter().collect() };
                self.run.notice = Some(tasking.hint(&self.run));
                self.stage.tool = Tool::Task(tasking);
            }
        }
    }

    pub(super) fn tool_button(&mut self, ui: &mut Ui, tool: Tool, label: &str, name: &str, hint: &str) {
        let is_on = self.stage.tool == tool;
        if ui.selectable_label(is_on, label).accessible_name(name).on_hover_text(hint).clicked() {
            self.stage.tool = if is_on { Tool::Look } else { tool };
        }
    }

    pub(super) fn edit_selected(&mut self, action: Action) {
        let (run, selection) = (&mut self.run, &mut self.selection);
        let Some(thing) = selection.thing(run).filter(|_| run.driven().is_none() && !self.stage.is_dragging()) else {
            return;
        };
        let label = |verb: &str| format!("{verb} {}", thing.name);
        match (action, selection.point) {
            (Action::Turn(degrees), _) => {
                if !run.edit_with(&label("Turn"), |scene| thing.turned(scene, degrees)) && run.error.is_none() {
                    run.notice = Some(format!("{} has no heading to turn.", thing.name));
                }
            }
            (Action::Copy, _) => {
                let shift = free_shift(run, &thing);
                if run.edit_with(&label("Copy"), |scene| thing.copied(scene, shift)) {
                    selection.select_newest(run, thing.list);
                }
            }
            (_, Some(index)) => {
                run.edit_with(&label("Delete a point of"), |scene| thing.with_point(scene, index, None));
                selection.point = None;
            }
            (_, None) => {
                let expectations = |run: &Run| run.live().map_or(0, |live| live.draft.scene().expectation_count());
                let before = expectations(run);
                if run.edit_with(&label("Delete"), |scene| thing.item(scene).map(Edit::Remove)) {
                    selection.select(None);
                    let lost = before.saturating_sub(expectations(run));
                    run.notice =
                        (lost > 0).then(|| format!("Expectations that named {} and went with it: {lost}", thing.name));
                }
            }
        }
    }
}
