//! The scene's text beside the picture. What is typed runs as soon as it can be read.

use egui::text::LayoutJob;
use egui::text_edit::TextEditState;
use egui::{FontId, Label, RichText, ScrollArea, TextBuffer, TextEdit, TextFormat, Ui};
use hulldown::Tint;
use hulldown_scenes::SceneError;
use hulldown_scenes::editing::TypedText;

use crate::run::Run;
use crate::theme::Theme;

/// Seconds without a key after which the text is read.
const PAUSE: f64 = 0.5;
const FONT: FontId = FontId::monospace(12.0);
/// The room above the first line of a text field, in points.
const FIELD_MARGIN: f32 = 2.0;

#[derive(Default)]
pub(crate) struct TextPanel {
    pub(crate) is_open: bool,
    /// What has been typed and is not in the scene yet, and when.
    typed: Option<(TypedText, f64)>,
    error: Option<SceneError>,
    /// What the field held when it was last shown.
    shown: Option<String>,
}

impl TextPanel {
    pub(crate) fn is_unsaved(&self) -> bool {
        self.typed.is_some()
    }

    pub(crate) fn error(&self) -> Option<String> {
        self.error.as_ref().map(|error| format!("Line {}: {}", error.line().unwrap_or(1), error.cause()))
    }

    pub(crate) fn forget(&mut self) {
        *self = Self { is_open: self.is_open, ..Self::default() };
    }

    /// Puts what was typed into the scene. False if it has an error.
    pub(crate) fn commit(&mut self, run: &mut Run) -> bool {
        let Some((typed, _)) = &mut self.typed else { return true };
        run.change_draft(|draft| {
            self.error = draft.apply_typed(typed).err();
            Ok(())
        });
        self.typed.take_if(|_| self.error.is_none()).is_some()
    }

    /// Reads what was typed once the keys have paused, also if the pane has been closed since.
    pub(crate) fn advance(&mut self, ui: &Ui, run: &mut Run) {
        if let Some(&(_, at)) = self.typed.as_ref().filter(|_| self.error.is_none()) {
            ui.ctx().request_repaint_after_secs(0.1);
            if ui.input(|input| input.time) - at >= PAUSE {
                self.commit(run);
            }
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, run: &Run) {
        let (now, theme, id) = (ui.input(|input| input.time), Theme::of(ui), ui.scope_id().with("scene text"));
        let Some(live) = run.live() else { return };
        let mut text = self.typed.as_ref().map_or(live.draft.scene().text(), |(typed, _)| &typed.text).to_owned();
        // The field's own undo must take back typing alone, and never another edit or the opening of another scene.
        if let Some(mut state) = TextEditState::load(ui.ctx(), id).filter(|_| self.shown.as_ref() != Some(&text)) {
            state.clear_undoer();
            state.store(ui.ctx(), id);
        }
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
        let lines = text.split('\n').count();
        let digits = lines.to_string().len();
        let numbers = Vec::from_iter((1..=lines).map(|number| format!("{number:>digits$}"))).join("\n");
        let field =
            TextEdit::multiline(&mut text).id(id).code_editor().desired_width(f32::INFINITY).layouter(&mut layouter);
        let beside_numbers = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
            ui.vertical(|ui| {
                ui.add_space(FIELD_MARGIN);
                let numbers = RichText::new(numbers).font(FONT).color(theme.faint_ink());
                ui.add(Label::new(numbers).extend().selectable(false));
            });
            ui.add(field).accessible_name("The scene's text")
        };
        if ScrollArea::both().auto_shrink(false).show(ui, |ui| ui.horizontal_top(beside_numbers).inner).inner.changed()
        {
            let mut typed = self.typed.take().map_or_else(|| live.draft.begin_typing(), |(typed, _)| typed);
            typed.text.clone_from(&text);
            self.typed = Some((typed, now));
            self.error = None;
        }
        self.shown = Some(text);
    }
}
