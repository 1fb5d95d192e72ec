//! Saving, and asking before edits are left behind.

use egui::{Modal, Ui, ViewportCommand};

use super::dialog::Dialog;
use crate::Viewer;
use crate::source::Source;

/// What the user has asked for that would end the scene.
pub(crate) enum Leaving {
    For(Source),
    Close,
}

impl Viewer {
    /// Whether the scene that is shown has edits that are in no file.
    pub fn has_unsaved_edits(&self) -> bool {
        self.run.live().is_some_and(|live| live.is_edited())
            || self.text.is_unsaved()
            || self.inspector.change.is_unsaved()
    }

    /// Puts all that has been typed into the scene, so that it can be written. False if any of it has an error.
    pub(super) fn commit_typing(&mut self) -> bool {
        if !self.inspector.change.commit(&mut self.run) {
            self.run.error = Some(format!("Nothing is saved. {}", self.run.error.take().unwrap_or_default()));
            return false;
        }
        if !self.text.commit(&mut self.run) {
            self.run.error = Some("Nothing is saved, since the text has an error.".to_owned());
            return false;
        }
        true
    }

    /// Saves to the scene's own file, or else asks for a name. False unless it is saved now.
    pub(super) fn save(&mut self) -> bool {
        if !self.commit_typing() {
            return false;
        }
        match self.run.live() {
            #[cfg(target_family = "wasm")]
            Some(_) => self.run.save(|draft| {
                let name = std::path::Path::new(
                    draft.scene().path().and_then(std::path::Path::file_stem).unwrap_or("scene".as_ref()),
                )
                .with_added_extension("toml");
                let downloaded = crate::download::download(&name.to_string_lossy(), draft.scene().text());
                downloaded.iter().for_each(|()| draft.mark_saved());
                Ok(downloaded.map_or_else(
                    |cause| format!("The browser refused the download: {cause:?}"),
                    |()| format!("Downloaded as {}.", name.display()),
                ))
            }),
            #[cfg(not(target_family = "wasm"))]
            Some(live) if live.draft.file().is_some() => self.run.save(|draft| Ok(draft.save()?.message)),
            live => {
                self.dialog = live.map_or(Dialog::None, Dialog::export);
                false
            }
        }
    }

    /// Holds the window open while there is something to lose, and asks.
    pub(super) fn ask_before_leaving(&mut self, ui: &Ui) {
        if ui.input(|input| input.viewport().close_requested()) && self.has_unsaved_edits() && !self.may_close {
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
            self.leaving = Some(Leaving::Close);
        }
        if self.leaving.is_none() || self.dialog != Dialog::None {
            return;
        }
        let mut may_leave = !self.has_unsaved_edits();
        if !may_leave {
            let shown = Modal::new(ui.scope_id().with("unsaved")).show(ui.ctx(), |ui| {
                ui.heading("The scene has edits that are not saved");
                self.run.error.iter().for_each(|error| _ = ui.colored_label(ui.visuals().error_fg_color, error));
                ui.add_space(6.0);
                ui.horizontal(|ui| {
                    may_leave = ui.button("Save them").clicked() && self.save();
                    may_leave |= ui.button("Discard them").clicked();
                    ui.button("Cancel").clicked().then(|| ui.close());
                });
            });
            self.leaving.take_if(|_| shown.should_close() && !may_leave);
        }
        match self.leaving.take_if(|_| may_leave) {
            Some(Leaving::For(source)) => self.show_instead(source),
            Some(Leaving::Close) => {
                self.may_close = true;
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
            None => {}
        }
    }
}
