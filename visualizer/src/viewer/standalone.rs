//! What a window and a web page need of the viewer that they hold.

use crate::{Viewer, theme};

impl Viewer {
    pub(crate) fn take_window(&mut self, creation: &eframe::CreationContext<'_>) {
        theme::apply(&creation.egui_ctx);
        creation.wgpu_render_state.iter().for_each(|state| self.set_render_state(state));
        self.standalone = true;
    }

    pub(crate) fn title(&self) -> String {
        let paused_at = self.frame().filter(|_| !self.run.cursor.playing).map(|frame| format!(", tick {}", frame.tick));
        format!("{}{} - Hulldown", self.run.title(), paused_at.unwrap_or_default())
    }

    /// The title, and whatever the viewer has to say now, a line each.
    #[cfg(target_family = "wasm")]
    pub(crate) fn in_words(&self) -> String {
        let driven = self.run.driven().map(|agent| format!("Driving {}", self.run.journal.name(agent)));
        let lines = [
            Some(self.title()),
            driven,
            self.stage.headline(),
            self.text.error(),
            self.run.error.clone(),
            self.run.notice.clone(),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}
