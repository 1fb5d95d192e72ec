//! The keyboard's shortcuts, which the shortcut sheet lists from the same table.

use std::time::Duration;

use web_time::Instant;

use egui::Ui;
use hulldown::overlay::Overlay;

use super::dialog::Dialog;
use super::shortcuts::{Action, action_of};
use crate::cursor::Goal;
use crate::stage::{Fit, Tool, cycle_target, take_over};
use crate::{Camera, Viewer};

impl Viewer {
    /// Gives whether to save. That waits until the fields have taken the keys that were typed on the same frame.
    pub(crate) fn take_keys(&mut self, ui: &Ui) -> bool {
        if egui::Popup::is_any_open(ui.ctx())
            || self.dialog != Dialog::None
            || self.leaving.is_some()
            || self.run.to_take_over.is_some()
        {
            return false;
        }
        // Enter belongs to a widget that has the focus.
        let (focused, mut actions) = (ui.memory(|memory| memory.focused().is_some()), Vec::new());
        let is_typing = ui.ctx().text_edit_focused();
        ui.ctx().input_mut(|input| {
            input.events.retain(|event| {
                let action = action_of(event).filter(|&action| !(focused && action == Action::Confirm));
                let action = action.filter(|&action| !is_typing || action == Action::Save);
                actions.extend(action);
                action.is_none()
            });
        });
        if is_typing {
            return !actions.is_empty();
        }
        // A slow window frame may hold several presses, and each starts from where the last one led.
        for action in actions {
            self.act(action);
            self.run.seek_until(Some(Instant::now()));
        }
        false
    }

    pub(crate) fn act(&mut self, action: Action) {
        let (run, stage, selection) = (&mut self.run, &mut self.stage, &mut self.selection);
        match action {
            Action::Play => run.toggle_play(),
            Action::Step(frames) => run.step(frames),
            Action::Second(forward) => {
                let (now, second) = (run.journal.time(run.cursor.index()).unwrap_or_default(), Duration::from_secs(1));
                run.cursor.seek(Goal::Time(if forward {
                    now.saturating_add(second)
                } else {
                    now.saturating_sub(second)
                }));
            }
            Action::Event(forward) => selection.entry = run.jump(forward, selection.agent).or(selection.entry),
            Action::Speed(steps) => run.cursor.shift_speed(steps),
            Action::Restart => run.restart(),
            Action::End => run.go_to_end(),
            Action::Camera(camera) => {
                stage.rig.camera = camera;
                if matches!(camera, Camera::Follow | Camera::Eye) && selection.agent.is_none() {
                    let sighted =
                        run.frame.iter().flat_map(|frame| &frame.agents).min_by_key(|agent| agent.eye.is_none());
                    selection.select(sighted.map(|agent| agent.id));
                }
            }
            Action::Fit => stage.fit = Fit::ThisFrame,
            Action::NextAgent(steps) => {
                let agents = run.frame.as_ref().map_or(&[][..], |frame| &frame.agents);
                let current = agents.iter().position(|agent| Some(agent.id) == selection.agent);
                let next = current.map_or(0, |current| (current as isize + steps).rem_euclid(agents.len() as isize));
                selection.select(agents.get(next as usize).map(|agent| agent.id));
            }
            Action::Deselect if run.driven().is_some() => self.act(Action::TakeOver),
            Action::Deselect if stage.tool != Tool::Look => stage.tool = Tool::Look,
            Action::Deselect if selection.other.is_some() => selection.other = None,
            Action::Deselect => selection.select(None),
            Action::AllOverlays => {
                let any = Overlay::ALL.iter().any(|&overlay| stage.overlays.shows(overlay));
                stage.overlays = stage.overlays.clone().with_all(!any);
            }
            Action::OnlySelected => stage.only_selected ^= true,
            Action::Panels => self.hide_panels ^= true,
            Action::Move => stage.tool = if stage.tool == Tool::Move { Tool::Look } else { Tool::Move },
            Action::TakeOver if run.driven().is_some() => run.let_go(),
            Action::TakeOver => {
                if take_over(run, selection.agent) {
                    stage.rig.camera = Camera::Follow;
                }
            }
            Action::Target(steps) if run.driven().is_some() => cycle_target(run, steps),
            Action::Target(steps) => self.inspector.turn.cycle(run, selection.agent, steps > 0),
            Action::Confirm => self.inspector.turn.confirm(run, selection.agent),
            Action::Open => self.dialog = Dialog::open(),
            Action::Export => self.dialog = run.live().map_or(Dialog::None, Dialog::export),
            Action::Save => _ = self.save(),
            Action::Undo | Action::Redo => run.undo(action == Action::Redo),
            Action::Turn(_) | Action::Copy | Action::Delete => self.edit_selected(action),
            Action::Shortcuts => self.dialog = Dialog::Shortcuts,
        }
        self.selection.follow(&self.run);
    }
}
