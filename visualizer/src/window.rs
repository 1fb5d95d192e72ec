//! The visualizer in a window of its own.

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
        Ok(Box::new(Window { viewer, title: String::new() }))
    });
    eframe::run_native("Hulldown", options, create).map_err(|error| match error {
        eframe::Error::Wgpu(cause) => Error::NoGraphics(cause.to_string()),
        other => Error::Window(other.to_string()),
    })
}

struct Window {
    viewer: Viewer,
    title: String,
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.viewer.ui(ui);
        let title = self.viewer.title();
        if title != self.title {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
