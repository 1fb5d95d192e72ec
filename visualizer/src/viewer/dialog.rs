//! The sheets that lie over the window: open, export, and shortcuts.

use std::path::{Path, PathBuf};

use egui::{Grid, Key, Modal, RichText, TextEdit, Ui};

use super::shortcuts::SHORTCUTS;
use crate::Viewer;
use crate::source::{Live, Source};
use crate::stage::take_over_anyway;

const POINTER: [(&str, &str); 6] = [
    ("Click", "Select an agent"),
    ("Point", "Ask why the selected agent does or does not sense this one"),
    ("Right-click", "Keep asking about this one"),
    ("Drag, right-drag", "Turn or slide the camera"),
    ("Wheel", "Zoom the picture; with Ctrl, the timeline"),
    (
        "W A S D, click",
        "Move and attack as the agent that was taken over; on foot, Shift runs, X crouches and G throws a noise",
    ),
];

/// A path can be typed, since not every desktop has a file chooser.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Form {
    path: String,
    pub(super) error: Option<String>,
    /// The existing file that the user has been warned of.
    warned_of: Option<String>,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) enum Dialog {
    #[default]
    None,
    Open(Form),
    Export(Form),
    /// With the seconds to keep.
    #[cfg(not(target_family = "wasm"))]
    Keep(Form, f32),
    Shortcuts,
}

impl Dialog {
    pub(crate) fn open() -> Self {
        Self::Open(Form::default())
    }

    pub(crate) fn export(live: &Live) -> Self {
        let original = live.draft.scene().path().unwrap_or(Path::new("scene"));
        let suffix = if live.draft.file().is_some() { "-edited" } else { "" };
        let name = format!("{}{suffix}.toml", original.file_stem().unwrap_or_default().to_string_lossy());
        Self::Export(Form::at(&original.with_file_name(name).display().to_string()))
    }
}

impl Viewer {
    pub(crate) fn show_dialog(&mut self, ui: &Ui) {
        let mut dialog = std::mem::take(&mut self.dialog);
        if dialog == Dialog::None {
            return;
        }
        let shown = Modal::new(ui.scope_id().with("dialog")).show(ui.ctx(), |ui| match &mut dialog {
            Dialog::Open(form) => self.open_form(ui, form),
            Dialog::Export(form) => self.export_form(ui, form),
            #[cfg(not(target_family = "wasm"))]
            Dialog::Keep(form, seconds) => self.keep_form(ui, form, seconds),
            _ => shortcut_sheet(ui),
        });
        if !shown.should_close() {
            self.dialog = dialog;
        }
    }

    pub(super) fn ask_before_taking_over(&mut self, ui: &Ui) {
        let Some(agent) = self.run.to_take_over else { return };
        let shown = Modal::new(ui.scope_id().with("take over")).show(ui.ctx(), |ui| {
            ui.heading(format!("{} has been played after this time", self.run.journal.name(agent)));
            ui.label("Taking over here drops that later play. Undo brings it back.");
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                let drops = ui.button("Drop it and take over").clicked();
                if drops && take_over_anyway(&mut self.run, agent) {
                    self.stage.rig.camera = crate::Camera::Follow;
                }
                if ui.button("Cancel").clicked() || drops {
                    ui.close();
                }
            });
        });
        self.run.to_take_over.take_if(|_| shown.should_close());
    }

    fn open_form(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.heading("Open a scene, a level or a recording");
        if cfg!(target_family = "wasm") {
            ui.label("Choose it or drop it on the page, together with any levels and profiles that it names.");
            ui.horizontal(|ui| {
                self.wants_files = ui.button("Choose files…").clicked();
                if ui.button("Close").clicked() || self.wants_files {
                    ui.close();
                }
            });
        } else if form.show(ui, "Open", || choose_file(false)) {
            match Source::open(Path::new(form.path.trim())) {
                Ok(source) => {
                    self.switch_to(Ok(source));
                    ui.close();
                }
                Err(error) => form.error = Some(error.to_string()),
            }
        }
    }

    fn export_form(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.heading("Export the scene with its edits");
        let Some(path) = form.path_to_write(ui, "Export", || choose_file(true)) else { return };
        let path = path.as_path();
        if !self.commit_typing() {
            form.error = self.run.error.take();
        } else {
            self.run.let_go();
            let trial = self.run.live().and_then(|live| live.trial.clone());
            // A scene that had no file of its own has this one from now on.
            let is_saved = self.run.save(|draft| match &trial {
                None if draft.file().is_none_or(|own| own == path) => Ok(draft.save_as(path)?.message),
                _ => trial
                    .as_ref()
                    .unwrap_or(draft.scene())
                    .write(path)
                    .map(|()| format!("A copy is in {}.", path.display())),
            });
            form.error = self.run.error.take();
            is_saved.then(|| ui.close());
        }
    }
}

impl Form {
    pub(super) fn at(path: &str) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    /// The path, once the user has confirmed it. That of a file which exists has to be confirmed twice.
    pub(super) fn path_to_write(
        &mut self,
        ui: &mut Ui,
        confirm: &str,
        browse: impl FnOnce() -> Option<PathBuf>,
    ) -> Option<PathBuf> {
        let label = if self.warned_of.as_ref() == Some(&self.path) { "Replace" } else { confirm };
        let path = self.show(ui, label, browse).then(|| PathBuf::from(self.path.trim()))?;
        if path.exists() && self.warned_of.as_ref() != Some(&self.path) {
            self.error = Some(format!("{} exists already.", path.display()));
            self.warned_of = Some(self.path.clone());
            return None;
        }
        Some(path)
    }

    /// Gives whether the user has confirmed a path.
    fn show(&mut self, ui: &mut Ui, confirm: &str, browse: impl FnOnce() -> Option<PathBuf>) -> bool {
        ui.set_width(460.0);
        ui.add_space(6.0);
        let field = ui.add(TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY)).accessible_name("Path");
        let mut confirmed = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        if let Some(error) = &self.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            confirmed |= ui.button(confirm).clicked();
            if let Some(path) = ui.button("Browse…").clicked().then(browse).flatten() {
                (self.path, confirmed) = (path.display().to_string(), true);
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
        confirmed && !self.path.trim().is_empty()
    }
}

#[cfg(not(target_family = "wasm"))]
pub(super) fn choose_file(is_to_save: bool) -> Option<PathBuf> {
    let (dialog, kinds) = (rfd::FileDialog::new(), ["toml", "obj", "gltf", "glb", "map", "mcap"]);
    if is_to_save {
        dialog.add_filter("Scenes", &["toml"]).save_file()
    } else {
        dialog.add_filter("Scenes, levels and recordings", &kinds).pick_file()
    }
}

#[cfg(target_family = "wasm")]
fn choose_file(_: bool) -> Option<PathBuf> {
    None
}

fn shortcut_sheet(ui: &mut Ui) {
    ui.heading("Keyboard and pointer");
    ui.add_space(6.0);
    let room = ui.ctx().content_rect().height() - 120.0;
    egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        Grid::new("shortcuts").spacing([24.0, 3.0]).show(ui, |ui| {
            for (keys, meaning) in POINTER.into_iter().chain(SHORTCUTS.iter().map(|row| (row.0, row.1))) {
                ui.label(RichText::new(keys).strong());
                ui.label(meaning);
                ui.end_row();
            }
        });
    });
    ui.add_space(6.0);
    if ui.button("Close").clicked() {
        ui.close();
    }
}
