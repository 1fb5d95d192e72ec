//! The visualizer as a widget in a game's own egui window.

mod game;

use hulldown::FrameCapture;
use hulldown_visualizer::{Viewer, eframe, egui};

struct App {
    game: game::Game,
    capture: FrameCapture,
    viewer: Viewer,
    running: bool,
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if self.running {
            self.game.tick();
            let physics = &self.game.physics;
            self.viewer.push(self.capture.capture(&self.game.ai, &physics.bodies, &physics.colliders));
            ui.ctx().request_repaint_after(game::TICK);
        }
        egui::Panel::left("game").show(ui, |ui| ui.checkbox(&mut self.running, "Run the game"));
        egui::CentralPanel::no_frame().show(ui, |ui| self.viewer.ui(ui));
    }
}

fn main() -> eframe::Result {
    let create: eframe::AppCreator = Box::new(|creation| {
        let mut viewer = Viewer::new();
        viewer.set_render_state(creation.wgpu_render_state.as_ref().ok_or("egui must draw with wgpu")?);
        Ok(Box::new(App { game: game::Game::new()?, capture: FrameCapture::new(), viewer, running: true }))
    });
    let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]);
    eframe::run_native("A game with the visualizer", eframe::NativeOptions { viewport, ..Default::default() }, create)
}
