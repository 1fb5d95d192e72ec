//! Audits in the window: what nobody watches, and the way past.

use std::sync::Arc;
use std::time::Duration;

use egui::{Button, ProgressBar, Ui};
use hulldown::{Field, Tint, Vec3};
use hulldown_scenes::editing::{Draft, Edit, point_toml, route_edits};
use hulldown_scenes::{Audit, AuditOptions, AuditReport, Scene, SceneError, WayPast, heat};
use web_time::Instant;

use super::freshness::Basis;
use crate::run::Run;
use crate::selection::Selection;
use crate::stage::{Stage, Tool};
use crate::theme::{Theme, section};

/// How long one window frame may spend on an audit or a comparison.
pub(super) const BUDGET: Duration = Duration::from_millis(60);
const AUDIT_AGAIN: &str = "The scene has changed: run the audit again first";

#[derive(Default)]
pub(super) struct AuditPanel {
    detected: bool,
    /// What the place that is being picked is for.
    is_picking_goal: bool,
    /// What was last asked, and of which scene.
    asked: Option<(Basis, AuditOptions)>,
    running: Option<Box<Audit>>,
}

impl AuditPanel {
    /// Works on, whichever tab is shown.
    pub(super) fn advance(&mut self, ui: &Ui, run: &mut Run, stage: &mut Stage, selection: &Selection) {
        stage.is_audit_outdated = self.asked.as_mut().is_some_and(|(basis, _)| basis.is_outdated(run));
        match stage.picked.take() {
            Some(goal) if self.is_picking_goal => self.start(run, stage, selection, Some(goal)),
            Some(place) => self.expect_watched(run, stage, place),
            None => {}
        }
        let Some(mut audit) = self.running.take() else { return };
        let (until, mut goes_on) = (Instant::now() + BUDGET, Ok(true));
        while goes_on == Ok(true) && Instant::now() < until {
            goes_on = audit.advance();
        }
        match goes_on {
            Ok(true) => self.running = Some(audit),
            ended => match ended.and_then(|_| audit.finish()) {
                Ok(report) => stage.audit = Some(Arc::new(report)),
                Err(error) => run.error = Some(error.to_string()),
            },
        }
        ui.ctx().request_repaint();
    }

    fn start(&mut self, run: &mut Run, stage: &mut Stage, selection: &Selection, to: Option<Vec3>) {
        run.let_go();
        run.cursor.pause();
        let Some(scene) = run.live().map(|live| live.draft.scene().clone()) else { return };
        let mut options = AuditOptions::new().detected(self.detected);
        (options.agent, options.to) = (selection.agent.map(|agent| run.journal.name(agent).into()), to);
        match Audit::new(&scene, &options) {
            Ok(audit) => {
                (self.running, self.asked, stage.audit) =
                    (Some(Box::new(audit)), Some((Basis::new(&scene), options)), None)
            }
            Err(error) => run.error = Some(error.to_string()),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, run: &mut Run, stage: &mut Stage, selection: &Selection) {
        let name = selection.agent.map(|agent| run.journal.name(agent));
        ui.weak(match &name {
            Some(name) => format!("{name} is the intruder, and its opponents watch."),
            None => "Everyone who has sight watches. Select the intruder to ask about its opponents alone.".to_owned(),
        });
        ui.checkbox(&mut self.detected, "Only a full meter counts");
        ui.horizontal(|ui| {
            if ui.button("Coverage").clicked() {
                self.start(run, stage, selection, None);
            }
            if ui
                .add_enabled(name.is_some(), Button::new("The way past…"))
                .on_hover_text("Then click the goal")
                .clicked()
            {
                (stage.tool, self.is_picking_goal) = (Tool::Pick, true);
            }
            if ui.add_enabled(stage.audit.is_some() || self.running.is_some(), Button::new("Clear")).clicked() {
                (stage.audit, self.running) = (None, None);
            }
        });
        if stage.tool == Tool::Pick {
            ui.colored_label(Theme::of(ui).tint(Tint::Warning), "Click the place on the floor.");
        }
        if let Some((share, doing)) = self.running.as_ref().map(|audit| audit.progress()) {
            ui.add(ProgressBar::new(share).text(doing));
        }
        let Some((report, (basis, options))) = stage.audit.clone().zip(self.asked.as_ref()) else { return };
        if stage.is_audit_outdated {
            ui.colored_label(Theme::of(ui).tint(Tint::Warning), "The scene has changed since this audit.");
        }
        report.way_past.iter().for_each(|way| show_way(ui, run, (&basis.scene, options), way, stage.is_audit_outdated));
        self.show_coverage(ui, stage, &report);
    }

    fn show_coverage(&mut self, ui: &mut Ui, stage: &mut Stage, report: &AuditReport) {
        let [ever, mean] = report.coverage.summary().map(|share| share * 100.0);
        section(ui, "COVERAGE");
        ui.label(format!(
            "{ever:.0}% of the floor is watched at some time, and a place for {mean:.0}% of the run on average."
        ));
        ui.horizontal(|ui| {
            for (share, words) in [(0.0, "never"), (0.01, "seldom"), (0.5, "half the time"), (1.0, "always")] {
                let ([red, green, blue], (rect, _)) =
                    (heat(share), ui.allocate_exact_size([10.0; 2].into(), egui::Sense::hover()));
                ui.painter().rect_filled(rect, 2.0, egui::Color32::from_rgb(red, green, blue));
                ui.small(words);
            }
        });
        let button = ui.add_enabled(!stage.is_audit_outdated, Button::new("Expect a place to stay watched…"));
        if button.on_hover_text("Then click the place").on_disabled_hover_text(AUDIT_AGAIN).clicked() {
            (stage.tool, self.is_picking_goal) = (Tool::Pick, false);
        }
        section(ui, "BLIND SPOTS");
        for spot in report.coverage.blind_spots.iter().take(12) {
            let [x, y, z] = spot.position.round().as_ivec3().to_array();
            if ui.selectable_label(false, format!("{:.0} m² round {x}, {y}, {z}", spot.area.ceil())).clicked() {
                (stage.rig.focus, stage.rig.span) = (spot.position, spot.area.sqrt().max(8.0));
            }
        }
    }

    /// A little less than it is watched now, so that a harmless change does not fail the test.
    fn expect_watched(&self, run: &mut Run, stage: &Stage, place: Vec3) {
        let Some((spot, (_, options))) = stage
            .audit
            .as_ref()
            .filter(|_| !stage.is_audit_outdated)
            .and_then(|it| it.coverage.nearest(place))
            .zip(self.asked.as_ref())
        else {
            return;
        };
        let (position, share) = (point_toml(spot.position), Field::from((spot.watched * 90.0).floor() / 100.0));
        let claim = if spot.watched > 0.0 { format!("watched = {share}") } else { "watched_at_most = 0".to_owned() };
        expect(run, options, &format!("position = {position}\n{claim}"));
    }
}

fn show_way(ui: &mut Ui, run: &mut Run, (scene, options): (&Scene, &AuditOptions), way: &WayPast, is_outdated: bool) {
    section(ui, "THE WAY PAST");
    ui.label(way.to_string());
    ui.horizontal(|ui| {
        let mut button = |label| ui.add_enabled(!is_outdated, Button::new(label)).on_disabled_hover_text(AUDIT_AGAIN);
        if way.route.is_some() && button("Play the route").clicked() {
            run.try_out("the way past", along_route(scene, way));
        }
        if let Some(to) = options.to.filter(|_| button("Expect this").clicked()) {
            expect(run, options, &format!("to = {}\nway_past = {}", point_toml(to), way.route.is_some()));
        }
    });
}

fn along_route(scene: &Scene, way: &WayPast) -> Result<Scene, SceneError> {
    let mut draft = Draft::new(scene);
    draft.apply("", route_edits(scene, way)?).map(|()| draft.scene().clone())
}

fn expect(run: &mut Run, options: &AuditOptions, keys: &str) {
    let agent =
        options.agent.iter().map(|agent| format!("agent = {}\n", Field::Text(agent.clone()))).collect::<String>();
    let entry = format!("[[expect]]\n{agent}{keys}\n{}", if options.detected { "detected = true\n" } else { "" });
    if run.edit("Expect what the audit found", vec![Edit::Append("expect", entry)]) {
        run.notice = Some("The scene now expects that, and `hulldown test` checks it.".to_owned());
    }
}
