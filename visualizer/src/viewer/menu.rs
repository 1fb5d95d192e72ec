//! The bar along the top.

use std::collections::BTreeMap;

use egui::{Align, Button, Layout, RichText, Slider, Ui};
use hulldown::overlay::Overlay;
use hulldown_scenes::BuiltIn;
use hulldown_scenes::editing::Draft;

use super::shortcuts::Action;
use crate::panels::switch_menu;
use crate::source::Source;
use crate::stage::{Cut, STOREY, heights, storeys, team_menu};
use crate::{Camera, Viewer};

impl Viewer {
    pub(crate) fn menu_bar(&mut self, ui: &mut Ui) {
        ui.add_space(2.0);
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding = egui::vec2(7.0, 2.0);
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.menu_button("File", |ui| self.file_menu(ui));
            switch_menu(ui, "View", |ui| self.view_menu(ui));
            switch_menu(ui, "Overlays", |ui| self.overlay_menu(ui));
            if ui.button("Shortcuts").clicked() {
                self.act(Action::Shortcuts);
            }
            ui.separator();
            for camera in Camera::ALL {
                if ui.selectable_label(self.stage.rig.camera == camera, camera.label()).clicked() {
                    self.act(Action::Camera(camera));
                }
            }
            ui.separator();
            ui.menu_button("Storey", |ui| self.storey_menu(ui));
            if self.run.live().is_some() {
                ui.toggle_value(&mut self.text.is_open, "Text").on_hover_text("The scene's text, beside the picture");
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.has_unsaved_edits() {
                    ui.weak("(edited)");
                }
                ui.add(egui::Label::new(RichText::new(self.run.title()).strong()).truncate());
            });
        });
        ui.add_space(1.0);
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        if ui.button("Open…").clicked() {
            self.act(Action::Open);
        }
        let export = (!cfg!(target_family = "wasm")).then_some(("Export the scene…", Action::Export));
        for (label, action) in [("Save", Action::Save)].into_iter().chain(export) {
            if ui.add_enabled(self.run.live().is_some(), Button::new(label)).clicked() {
                self.act(action);
            }
        }
        #[cfg(not(target_family = "wasm"))]
        if self.run.game.is_none() {
            self.keep_button(ui);
        }
        if ui
            .add_enabled(self.has_unsaved_edits(), Button::new("Discard the edits"))
            .on_hover_text("Undo brings them back, except typed text that has an error")
            .clicked()
        {
            self.text.commit(&mut self.run);
            self.text.forget();
            self.run.change_draft(Draft::discard);
            self.selection.follow(&self.run);
        }
        ui.separator();
        ui.weak("Built-in scenes");
        // One column would run off the bottom of a small window.
        egui::Grid::new("built-in scenes").show(ui, |ui| {
            for (number, built_in) in (1..).zip(BuiltIn::all()) {
                if ui.button(built_in.name()).on_hover_text(built_in.description()).clicked() {
                    self.switch_to(built_in.scene().map_err(Into::into).and_then(|scene| Source::scene(&scene)));
                }
                if number % 2 == 0 {
                    ui.end_row();
                }
            }
        });
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        if ui.button("Fit every agent").clicked() {
            self.act(Action::Fit);
        }
        let mut legend = !self.stage.hide_legend;
        self.stage.hide_legend ^= ui.checkbox(&mut legend, "Legend").changed();
        ui.horizontal(|ui| {
            for (theme, label) in [(egui::Theme::Dark, "Dark"), (egui::Theme::Light, "Light")] {
                if ui.radio(ui.ctx().theme() == theme, label).clicked() {
                    ui.ctx().set_theme(theme);
                }
            }
        });
        ui.separator();
        team_menu(ui, &mut self.stage.overlays, self.run.frame.as_deref());
        ui.separator();
        ui.weak("Cut the level away");
        let (lowest, highest) = self.run.frame.as_deref().map_or((0.0, 10.0), heights);
        let cut = &mut self.stage.cut;
        ui.radio_value(cut, Cut::Automatic, "Over the agents' heads");
        ui.radio_value(cut, Cut::Nowhere, "Nowhere");
        if ui.radio(matches!(cut, Cut::At(_)), "Above a height").clicked() {
            *cut = Cut::At(lowest.midpoint(highest));
        }
        if let Cut::At(height) = cut {
            ui.add(Slider::new(height, lowest..=highest).suffix(" m").max_decimals(1).text("Height"));
        }
    }

    fn storey_menu(&mut self, ui: &mut Ui) {
        let floors = self.run.frame.as_deref().map(storeys).unwrap_or_default();
        ui.radio_value(&mut self.stage.cut, Cut::Automatic, "All storeys");
        for (index, &floor) in floors.iter().enumerate().rev() {
            if ui
                .radio_value(
                    &mut self.stage.cut,
                    Cut::At(floor + STOREY),
                    format!("Storey {}, at {floor} m", index + 1),
                )
                .clicked()
            {
                self.stage.rig.focus.y = floor;
            }
        }
    }

    fn overlay_menu(&mut self, ui: &mut Ui) {
        let mut overlays = self.stage.overlays.clone();
        let count = Overlay::ALL.iter().filter(|&&overlay| overlays.shows(overlay)).count();
        let mut all = count == Overlay::ALL.len();
        let some = !all && count > 0;
        if ui.add(egui::Checkbox::new(&mut all, "All overlays").indeterminate(some)).changed() {
            overlays = overlays.with_all(all);
        }
        ui.checkbox(&mut self.stage.only_selected, "Only for the selected agent");
        ui.separator();
        for &overlay in Overlay::ALL {
            let mut on = overlays.shows(overlay);
            if ui.checkbox(&mut on, overlay.name()).on_hover_text(overlay.description()).changed() {
                overlays = overlays.with(overlay, on);
            }
        }
        let drawn = self.run.frame.iter().flat_map(|frame| &frame.layers).filter(|layer| !layer.marks.is_empty());
        let layers: BTreeMap<&str, bool> = drawn.map(|layer| (&*layer.name, overlays.shows_layer(layer))).collect();
        if !layers.is_empty() {
            ui.separator();
        }
        for (name, mut on) in layers {
            if ui.checkbox(&mut on, name).changed() {
                overlays = overlays.with_layer(name, on);
            }
        }
        self.stage.overlays = overlays;
    }
}
