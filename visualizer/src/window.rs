//! The visualizer in a window of its own.

use crate::source::{Loading, Source};
use crate::{Error, Viewer};

/// Opens a window with the viewer in it, and returns when that is closed.
///
/// It must be called on the main thread, in a process that has no other window: a game with one of its own embeds the
/// [`Viewer`], or records to a file and follows that.
pub fn run_window(mut viewer: Viewer) -> Result<(), Error> {
    let viewport = egui::ViewportBuilder::default().with_app_id("hulldown").with_min_inner_size([720.0, 460.0]);
    let options = eframe::NativeOptions { viewport: viewport.with_inner_size([1280.0, 720.0]), ..Default::default() };
    let create: eframe::AppCreator = Box::new(|creation| {
        viewer.take_window(creation);
        Ok(Box::new(Window { viewer, title: String::new(), loading: None }))
    });
    eframe::run_native("Hulldown", options, create).map_err(|error| match error {
        eframe::Error::Wgpu(cause) => Error::NoGraphics(cause.to_string()),
        other => Error::Window(other.to_string()),
    })
}

struct Window {
    viewer: Viewer,
    title: String,
    loading: Option<Loading>,
}

impl Window {
    /// While a scene that has just been opened runs its first tick, shows how far that has come. False once it has run.
    fn show_loading(&mut self, ui: &mut egui::Ui) -> bool {
        let run = &mut self.viewer.run;
        let Source::Scene(live) = &mut run.source else { return false };
        let Some(loading) = self.loading.take().or_else(|| live.start_loading(&run.journal)) else { return false };
        if loading.is_finished() {
            live.finish_loading(loading, &mut run.journal, run.limit);
            return false;
        }
        let [built, wanted] = loading.tiles();
        egui::CentralPanel::default().show(ui, |ui| {
            ui.add_space(ui.available_height() * 0.45);
            ui.vertical_centered(|ui| {
                ui.label(if built < wanted {
                    format!("Building navmeshes: tile {built} of {wanted}")
                } else {
                    "Loading".into()
                });
                ui.add(egui::ProgressBar::new(built as f32 / wanted.max(1) as f32).desired_width(320.0));
            });
        });
        ui.ctx().request_repaint_after(std::time::Duration::from_millis(30));
        self.loading = Some(loading);
        true
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if self.show_loading(ui) {
            return;
        }
        self.viewer.ui(ui);
        let title = self.viewer.title();
        if title != self.title {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
