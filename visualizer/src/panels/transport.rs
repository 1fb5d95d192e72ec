//! The row of time controls.

use egui::{Align, ComboBox, Grid, Layout, RichText, Ui};
use hulldown::Record;

use super::switch_menu;
use crate::cursor::SPEEDS;
use crate::run::Run;
use crate::selection::Selection;
use crate::theme::{Icon, icon_button};

/// Gives whether the timeline is to zoom to the events, or out again.
pub(super) fn show(ui: &mut Ui, run: &mut Run, selection: &mut Selection) -> bool {
    ui.spacing_mut().item_spacing.x = 4.0;
    if icon_button(ui, Icon::Restart, -1.0, "Restart", "Home").clicked() {
        run.restart();
    }
    if icon_button(ui, Icon::Event, -1.0, "Previous event", "Comma").clicked() {
        selection.entry = run.jump(false, selection.agent).or(selection.entry);
    }
    if icon_button(ui, Icon::Step, -1.0, "Step back", "Left").clicked() {
        run.cursor.step(-1);
    }
    let (icon, label) = if run.cursor.playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    if icon_button(ui, icon, 1.0, label, "Space").clicked() {
        run.toggle_play();
    }
    if icon_button(ui, Icon::Step, 1.0, "Step forward", "Right").clicked() {
        run.step(1);
    }
    if icon_button(ui, Icon::Event, 1.0, "Next event", "Period").clicked() {
        selection.entry = run.jump(true, selection.agent).or(selection.entry);
    }
    ui.add_space(6.0);
    let speeds =
        ComboBox::from_id_salt("speed").width(56.0).height(400.0).selected_text(format!("{}×", run.cursor.speed));
    let speeds = speeds.show_ui(ui, |ui| {
        for speed in SPEEDS {
            ui.selectable_value(&mut run.cursor.speed, speed, format!("{speed}×"));
        }
    });
    speeds.response.accessible_name("Speed");
    breakpoints(ui, run);
    let zooms = ui.button("Zoom").on_hover_text("To where things happen, or out again").clicked();
    if run.source.is_growing()
        && ui.selectable_label(run.cursor.live, "Live").on_hover_text("The newest frame (End)").clicked()
    {
        run.go_to_end();
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if let Some(frame) = &run.frame {
            ui.weak(format!("tick {}", frame.tick));
            ui.label(RichText::new(format!("{:.2} s", frame.time.as_secs_f64())).monospace().strong());
        }
    });
    zooms
}

fn breakpoints(ui: &mut Ui, run: &mut Run) {
    let events = run.breakpoints.events.iter().map(ToString::to_string);
    #[cfg(not(target_family = "wasm"))]
    let events = events.chain(run.game.iter().flat_map(|game| &game.triggers).map(ToString::to_string));
    let title = match &events.collect::<Vec<_>>()[..] {
        [] => "Pause on…".to_owned(),
        [only] => format!("Pause on {only}"),
        all => format!("Pause on {} events", all.len()),
    };
    switch_menu(ui, &title, |ui| {
        ui.checkbox(&mut run.breakpoints.only_selected, "Only those of the selected agent");
        ui.separator();
        #[cfg(not(target_family = "wasm"))]
        super::game::typed_breakpoints(ui, run);
        let chosen = &mut run.breakpoints;
        // In two columns, so that all fit the smallest window.
        Grid::new("events").show(ui, |ui| {
            for row in Vec::from_iter(Record::event_names()).chunks(2) {
                for &event in row {
                    if ui.checkbox(&mut chosen.events.contains(event), event).changed() && !chosen.events.remove(event)
                    {
                        chosen.events.insert(event);
                    }
                }
                ui.end_row();
            }
        });
    });
}
