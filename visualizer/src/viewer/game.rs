//! Attaching to a running game, and keeping what it did as a test.

use std::path::Path;
use std::time::Duration;

use egui::{DragValue, Ui};
use hulldown_link::Address;
use hulldown_scenes::keep_as_test;

use super::dialog::{Dialog, Form, choose_file};
use crate::source::GameLink;
use crate::stage::Tool;
use crate::{Error, Viewer};

/// How many seconds are kept as a test, unless the user asks for others.
const KEPT_SECONDS: f32 = 10.0;

impl Viewer {
    /// Joins a game that listens with a `hulldown_link::Link`. The viewer can pause, step and change it.
    pub fn attach(address: &Address) -> Result<Self, Error> {
        let mut viewer = Self::new();
        viewer.run.game = Some(GameLink::attach(address)?);
        Ok(viewer)
    }

    /// The row under the menu, while the frames are a game's.
    pub(super) fn game_bar(&mut self, ui: &mut Ui) {
        let Some(game) = &self.run.game else { return };
        let (is_paused, skipped) = (game.state.paused, game.skipped);
        ui.horizontal_wrapped(|ui| {
            if self.run.is_attached() {
                ui.label(if is_paused { "The game is paused." } else { "The game is running." });
                self.tool_button(ui, Tool::Noise, "Make a noise…", "Make a noise…", "Then click the floor");
            } else if ui.button("Attach again").on_hover_text("To the game that now has this name").clicked() {
                self.attach_again();
            }
            self.keep_button(ui);
            if skipped > 0 {
                ui.weak(format!("Ticks that were skipped, since the window fell behind: {skipped}"));
            }
        });
    }

    /// The breakpoints stay, and the history starts afresh.
    fn attach_again(&mut self) {
        let Some(old) = &self.run.game else { return };
        match GameLink::attach(&old.address) {
            Ok(new) => {
                let new = GameLink { triggers: old.triggers.clone(), ..new };
                self.show_instead(crate::source::Source::Stream(Default::default()));
                self.run.game = Some(new);
            }
            Err(error) => self.run.fail(&error.into()),
        }
    }

    pub(super) fn keep_button(&mut self, ui: &mut Ui) {
        let hint = "Writes the seconds up to the cursor as a scene that expects what the agents sensed";
        let has_frames = self.run.live().is_none() && self.run.frame.is_some();
        if ui.add_enabled(has_frames, egui::Button::new("Keep this as a test…")).on_hover_text(hint).clicked() {
            self.run.cursor.pause();
            self.dialog = Dialog::Keep(Form::at("kept.toml"), KEPT_SECONDS);
        }
    }

    pub(super) fn keep_form(&mut self, ui: &mut Ui, form: &mut Form, seconds: &mut f32) {
        ui.heading("Keep this as a test");
        ui.horizontal(|ui| {
            ui.add(DragValue::new(seconds).range(0.1..=600.0).suffix(" s")).accessible_name("Seconds to keep");
            ui.label("up to the cursor");
        });
        let Some(path) = form.path_to_write(ui, "Keep", || choose_file(true)) else { return };
        match self.keep(&path, Duration::try_from_secs_f32(*seconds).unwrap_or_default()) {
            Ok(words) => {
                self.run.notice = Some(words);
                ui.close();
            }
            Err(error) => form.error = Some(error.to_string()),
        }
    }

    fn keep(&mut self, path: &Path, span: Duration) -> Result<String, Error> {
        let (journal, last) = (&self.run.journal, self.run.cursor.index());
        let first = journal.first_from(journal.time(last).unwrap_or_default().saturating_sub(span));
        let frames = (first..=last).filter_map(|index| self.run.source.frame(index).transpose());
        let frames = frames.collect::<Result<Vec<_>, _>>()?;
        let kept = keep_as_test(&Vec::from_iter(frames.iter().map(|frame| &**frame)), path)?;
        Ok(format!(
            "Kept as {}. Events that it expects: {}. Events in which it differs from the game: {}. \
             Its first lines say what could not be carried over.",
            path.display(),
            kept.reproduced,
            kept.differences.len()
        ))
    }
}
