//! The scene's text beside the picture. What is typed runs as soon as it can be read.

use egui::text::LayoutJob;
use egui::{FontId, ScrollArea, TextBuffer, TextEdit, TextFormat, Ui};
use hulldown::Tint;
use hulldown_scenes::SceneError;

use crate::run::Run;
use crate::theme::Theme;

/// Seconds without a key after which the text is read.
const PAUSE: f64 = 0.5;
const FONT: FontId = FontId::monospace(12.0);

#[derive(Default)]
pub(crate) struct TextPanel {
    pub(crate) is_open: bool,
    /// What has been typed and is not in the scene yet, and when.
    typed: Option<(String, f64)>,
    error: Option<SceneError>,
}

impl TextPanel {
    pub(crate) fn is_unsaved(&self) -> bool {
        self.typed.is_some()
    }

    pub(crate) fn error(&self) -> Option<String> {
        self.error.as_ref().map(|error| format!("Line {}: {}", error.line().unwrap_or(1), error.cause()))
    }

    pub(crate) fn forget(&mut self) {
        (self.typed, self.error) = (None, None);
    }

    /// Puts what was typed into the scene. False if it has an error.
    pub(crate) fn commit(&mut self, run: &mut Run) -> bool {
        let Some((text, _)) = &self.typed else { return true };
        run.change_draft(|draft| {
            self.error = draft.apply("Type in the text", vec![draft.text_edit(text.clone())]).err();
            Ok(())
        });
        self.typed.take_if(|_| self.error.is_none()).is_some()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, run: &mut Run) {
        let (now, theme) = (ui.input(|input| input.time), Theme::of(ui));
        if let Some(&(_, at)) = self.typed.as_ref().filter(|_| self.error.is_none()) {
            ui.ctx().request_repaint_after_secs(0.1);
            _ = now - at >= PAUSE && self.commit(run);
        }
        let Some(live) = run.live() else { return };
        let mut text = self.typed.as_ref().map_or(live.draft.scene().text(), |(text, _)| text).to_owned();
        ui.add_space(4.0);
        // It is always there, so that the field below keeps its place and the focus.
        let words = self.error();
        let colour = if words.is_some() { theme.tint(Tint::Danger) } else { theme.faint_ink() };
        ui.colored_label(colour, words.as_deref().unwrap_or("What you type here runs at once."));
        let (faulty, ink) = (self.error.as_ref().and_then(SceneError::line), ui.visuals().text_color());
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
            let mut job = LayoutJob::default();
            for (line, number) in text.as_str().split_inclusive('\n').zip(1..) {
                let mut format =
                    TextFormat::simple(FONT, if line.trim_start().starts_with('#') { theme.faint_ink() } else { ink });
                if faulty == Some(number) {
                    format.background = theme.tint(Tint::Danger).gamma_multiply(0.35);
                }
                job.append(line, 0.0, format);
            }
            ui.painter().layout_job(job)
        };
        let field = TextEdit::multiline(&mut text)
            .id_salt("scene text")
            .code_editor()
            .desired_width(f32::INFINITY)
            .layouter(&mut layouter);
        if ScrollArea::both()
            .auto_shrink(false)
            .show(ui, |ui| ui.add(field).accessible_name("The scene's text"))
            .inner
            .changed()
        {
            (self.typed, self.error) = (Some((text, now)), None);
        }
    }
}
