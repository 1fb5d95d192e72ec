//! Two settings, side by side: where the runs part, and how each goes.

use std::time::Duration;

use egui::{Button, ProgressBar, TextEdit, Ui};
use hulldown_scenes::{Comparison, Scene, SceneError};
use web_time::Instant;

use super::audit::BUDGET;
use super::freshness::Basis;
use crate::run::Run;
use crate::theme::{Theme, section};

#[derive(Default)]
pub(super) struct Compare {
    key: String,
    values: [String; 2],
    /// What each side is called, and its scene.
    sides: Vec<(String, Scene)>,
    comparison: Option<Box<Comparison>>,
    basis: Option<Basis>,
}

impl Compare {
    pub(super) fn show(&mut self, ui: &mut Ui, run: &mut Run) {
        let Some(draft) = run.live().map(|live| &live.draft) else { return };
        let mut asked = None;
        let last = draft.labels()[0].zip(draft.before_last());
        if ui.add_enabled(last.is_some(), Button::new("Before and after the last edit")).clicked() {
            asked = last.map(|(label, before)| {
                [(format!("Before \"{label}\""), Ok(before.clone())), ("After".to_owned(), Ok(draft.scene().clone()))]
            });
        }
        section(ui, "OR TWO VALUES OF A KEY");
        ui.add(TextEdit::singleline(&mut self.key).hint_text("agent.guard*.sight.range")).accessible_name("Key");
        ui.horizontal(|ui| {
            for (value, name) in self.values.iter_mut().zip(["One value", "The other value"]) {
                ui.add(TextEdit::singleline(value).hint_text(name).desired_width(100.0)).accessible_name(name);
            }
            if ui.button("Run both").clicked() {
                asked = Some(
                    self.values
                        .each_ref()
                        .map(|value| (format!("With {value}"), draft.scene().with(self.key.trim(), value))),
                );
            }
        });
        match asked.map(|sides| self.start(sides)) {
            Some(Ok(())) => self.basis = Some(Basis::new(draft.scene())),
            Some(Err(error)) => run.error = Some(error.to_string()),
            None => {}
        }
        self.show_outcome(ui, run);
    }

    fn start(
        &mut self,
        [(one, first), (other, second)]: [(String, Result<Scene, SceneError>); 2],
    ) -> Result<(), SceneError> {
        let (first, second) = (first?, second?);
        self.comparison = Some(Box::new(Comparison::new(&first, &second)?));
        self.sides = vec![(one, first), (other, second)];
        Ok(())
    }

    fn show_outcome(&mut self, ui: &mut Ui, run: &mut Run) {
        let Some(comparison) = &mut self.comparison else { return };
        let until = Instant::now() + BUDGET;
        while Instant::now() < until && comparison.step() {}
        ui.add_space(6.0);
        if self.basis.as_mut().is_some_and(|basis| basis.is_outdated(run)) {
            ui.colored_label(
                Theme::of(ui).tint(hulldown::Tint::Warning),
                "The scene has changed since this comparison.",
            );
        }
        if comparison.progress() < 1.0 {
            ui.add(ProgressBar::new(comparison.progress()));
            ui.ctx().request_repaint();
        } else if comparison.parting.is_none() {
            ui.label("The two runs have the same events.");
        }
        if let Some((tick, _)) = &comparison.parting {
            ui.strong(format!(
                "The runs part on tick {tick}, at {:.2} s.",
                self.sides[0].1.time_of(*tick).as_secs_f64()
            ));
        }
        for (side, ((name, scene), (count, first))) in self.sides.iter().zip(comparison.detections).enumerate() {
            section(ui, name);
            let first = first.as_ref().map(Duration::as_secs_f64).map(|time| format!(", the first at {time:.2} s"));
            ui.label(format!("Detections: {count}{}", first.unwrap_or_default()));
            let Some((tick, events)) = &comparison.parting else { continue };
            ui.label(
                events[side]
                    .as_ref()
                    .map_or("Nothing of its own happens then.".to_owned(), |event| format!("Only here: {event}")),
            );
            if ui.button("Watch it there").accessible_name(format!("Watch: {name}")).clicked() {
                run.try_out(name, Ok(scene.clone()));
                run.cursor.pause_at(*tick as usize);
            }
        }
    }
}
