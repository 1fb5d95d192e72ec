use std::fs;

use egui_kittest::kittest::Queryable;
use hulldown::{Frame, FrameCapture};
use hulldown_scenes::{Scene, Simulation};
use tempfile::TempDir;

use crate::desk::{Desk, YARD};

impl Desk {
    pub(crate) fn set_slider(&mut self, label: &str, value: f64) -> &mut Self {
        self.0.get_by_role_and_label(egui::Role::Slider, label).set_value_accesskit(value);
        self.steps(3)
    }

    /// Exports the scene, and reads that back.
    pub(crate) fn exported(&mut self) -> Scene {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("edited.toml");
        self.choose_in_file_menu("Export the scene…").type_in("Path", path.to_str().unwrap()).click("Export");
        Scene::load(path).unwrap()
    }

    pub(crate) fn choose_in_file_menu(&mut self, item: &str) -> &mut Self {
        self.click("File").click(item)
    }
}

/// The frame that a scene gives at a tick when run from its start.
pub(crate) fn run_to(scene: &Scene, tick: u64) -> Frame {
    let mut simulation = Simulation::new(scene).unwrap();
    simulation.ai_mut().set_explaining(true);
    while simulation.step() < tick {}
    simulation.frame(&mut FrameCapture::new())
}

#[test]
fn an_agent_dragged_in_the_past_runs_on_from_there_and_the_export_does_the_same() {
    let mut desk = Desk::yard(10.0);
    desk.seek(5.0).click("Top-down").click("Move").click("From this tick on");
    let (mole, between) = (desk.place_of("mole"), desk.place_of("guard").lerp(desk.place_of("fox"), 0.25));
    desk.drag(mole, between).assert_shows("(edited)");
    assert_eq!(desk.frame().tick, 50);
    assert!(desk.agent("mole").pose.translation.distance([5.0, 1.0, 1.5].into()) < 0.1);
    assert_eq!(desk.click("Step back").agent("mole").pose.translation.x, -10.0);
    desk.seek(10.0).assert_shows("Lane of guard: attack, search, idle, attack");
    assert!(run_to(&desk.exported(), 100).agents == desk.frame().agents);
}

#[test]
fn a_wall_can_be_dragged_out_of_the_way() {
    let mut desk = Desk::yard(8.0);
    desk.click("Top-down").click("Move");
    let barn = desk.place_of("guard").lerp(desk.place_of("fox"), 0.5);
    assert!(desk.agent("guard").target.is_none());
    desk.drag(barn, barn + (desk.place_of("mate") - desk.place_of("guard")));
    assert!(desk.frame().scenery.pieces.iter().chain(&desk.frame().movers).all(|barn| barn.pose.translation.z < -10.0));
    assert_eq!(desk.agent("guard").target.as_ref().unwrap().agent(), desk.agent("fox").id);
}

#[test]
fn a_slider_counts_from_the_cursor_on_and_the_edits_can_be_discarded() {
    let mut desk = Desk::yard(6.0);
    desk.click("Change").click("From this tick on");
    let rail = desk.0.get_by_role_and_label(egui::Role::Slider, "Sight range").rect();
    desk.drag(rail.lerp_inside(egui::vec2(0.3, 0.5)), rail.center());
    let range = |desk: &Desk| desk.agent("guard").setup.sight.clone().unwrap().range;
    assert!((range(&desk) - 100.0).abs() < 3.0 && desk.agent("guard").senses(desk.agent("owl").id).is_some());
    assert_eq!(desk.exported().command_count(), 1, "a drag is one change");
    assert_eq!(range(desk.click("Step back")), 30.0);
    desk.seek(7.0).choose_in_file_menu("Discard the edits").until("the old range", |desk| range(desk) == 30.0);
    assert!(desk.frame().tick == 70 && !desk.shows("(edited)"));
}

#[test]
fn a_refused_value_says_why_and_loses_nothing() {
    let mut desk = Desk::yard(10.0);
    desk.seek(1.0).click("Change").set_slider("Field of view", 999.0).assert_shows("360");
    assert!(desk.has("Dismiss") && !desk.shows("(edited)") && desk.shows("attack, search, idle"));
}

#[test]
fn a_selected_event_becomes_an_expectation() {
    let mut desk = Desk::yard(4.0);
    desk.click_first("guard loses fox").click("Make an [[expect]] of it").assert_shows("Copied");
    let scene = desk.exported();
    assert_eq!(scene.expectation_count(), 1);
    assert!(scene.text().contains("event = \"target_lost\"") && scene.text().contains("reason = \"timeout\""));
}

#[test]
fn an_export_asks_before_it_replaces_a_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("precious.toml");
    fs::write(&path, "mine").unwrap();
    let mut desk = Desk::yard(0.0);
    desk.choose_in_file_menu("Export the scene…").type_in("Path", path.to_str().unwrap()).click("Export");
    assert!(desk.shows("exists already") && fs::read_to_string(&path).unwrap() == "mine");
    desk.click("Replace");
    assert_eq!(Scene::load(&path).unwrap().name(), "Yard");
}

#[test]
fn saving_the_file_reloads_it_at_the_same_time_camera_and_selection_and_an_error_keeps_the_old_scene() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("yard.toml");
    fs::write(&path, YARD).unwrap();
    let mut desk = Desk::open(&path);
    desk.seek(6.0).click("guard").drag(egui::pos2(100.0, 300.0), egui::pos2(120.0, 300.0));
    let (frame, place) = (desk.frame().clone(), desk.place_of("guard"));

    fs::write(&path, YARD.replace("range = 30", "rnage = 300")).unwrap();
    desk.until_shown("yard.toml:12:11: unknown key `rnage`");
    assert!(*desk.frame() == frame);

    let newcomer = "[[agent]]\nname = 'newcomer'\nteam = 1\n\n[[agent]]";
    fs::write(&path, YARD.replace("range = 30", "range = 55").replacen("[[agent]]", newcomer, 1)).unwrap();
    desk.until("the reload", |desk| desk.frame().agents.len() == 6).steps(1).assert_shows("Selected: guard");
    assert_eq!((desk.frame().tick, desk.place_of("guard"), desk.shows("rnage")), (60, place, false));
}
