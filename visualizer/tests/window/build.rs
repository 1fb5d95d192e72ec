//! Building an encounter with the pointer, and playing it.

use egui::{Key, Pos2};
use hulldown::Vec3;
use hulldown_scenes::editing::{Draft, Thing};

use crate::desk::Desk;

/// A hall of 20 by 20 m under a roof. The two posts tell where a place is in the picture.
pub(crate) const HALL: &str = r#"
tick_rate = 20
duration = 6
kind = [{ name = "lookout", team = 1, sight = { range = 4 } }]
obstacle = [
  { name = "floor", heightfield = { size = [20, 20], cells = 2 } },
  { name = "roof", box = [20, 0.2, 20], position = [0, 5, 0] },
]
agent = [{ name = "west", position = [-8, 0.5, -8] }, { name = "east", position = [8, 0.5, 8] }]
"#;

impl Desk {
    pub(crate) fn hall(text: &str) -> Self {
        let mut desk = Self::of_text(text);
        desk.click("Top-down");
        desk
    }

    /// Where a place on the hall's floor is in the picture.
    pub(crate) fn floor_at(&self, x: f32, z: f32) -> Pos2 {
        let (west, east) = (self.place_of("west"), self.place_of("east"));
        west + (east - west) * egui::vec2(x + 8.0, z + 8.0) / 16.0
    }

    pub(crate) fn click_floor(&mut self, x: f32, z: f32) -> &mut Self {
        self.click_at(self.floor_at(x, z))
    }

    pub(crate) fn drag_floor(&mut self, [x, z]: [f32; 2], [to_x, to_z]: [f32; 2]) -> &mut Self {
        self.drag(self.floor_at(x, z), self.floor_at(to_x, to_z))
    }

    pub(crate) fn thing(&mut self, name: &str) -> Option<Thing> {
        Draft::new(&self.exported()).things().iter().find(|thing| &*thing.name == name).cloned()
    }
}

#[track_caller]
fn assert_near(point: Vec3, expected: [f32; 3]) {
    assert!(point.distance(expected.into()) < 0.4, "{point} is not near {expected:?}");
}

#[test]
fn a_click_puts_each_kind_of_thing_on_the_floor_and_not_on_the_roof() {
    let mut desk = Desk::hall(HALL);
    let all = [("lookout", 0.9), ("Box", 1.0), ("Bush", 0.9), ("Door", 1.2), ("Lamp", 2.2), ("Clue", 0.1)];
    for (x, (what, _)) in (-6..).step_by(3).zip(all) {
        desk.click(&format!("Place: {what}")).click_floor(x as f32, 2.0);
    }
    let placed = Draft::new(&desk.exported()).things().to_vec();
    for (x, (what, height)) in (-6..).step_by(3).zip(all) {
        assert_near(
            placed.iter().find(|it| *it.name == format!("{} 1", what.to_lowercase())).unwrap().position,
            [x as f32, height, 2.0],
        );
    }
    assert_eq!(desk.agent("lookout 1").setup.sight.clone().unwrap().range, 4.0);
}

#[test]
fn a_thing_is_moved_turned_copied_and_deleted_and_each_step_is_undone() {
    let mut desk = Desk::hall(HALL);
    desk.click("Place: Box").click_floor(0.0, 0.0).click("Move").drag_floor([0.0, 0.0], [4.0, -3.0]);
    assert_near(desk.thing("box 1").unwrap().position, [4.0, 1.0, -3.0]);
    assert!(desk.click("Turn").exported().text().contains("yaw = "));
    assert_near(desk.click("Copy").thing("box 2").unwrap().position, [7.0, 1.0, 0.0]);
    assert!(desk.click("Delete").thing("box 2").is_none() && desk.click("Undo").thing("box 2").is_some());
    (0..4).for_each(|_| _ = desk.press_with_ctrl(Key::Z));
    assert!(!desk.shows("(edited)") && desk.click("Redo").thing("box 1").is_some());
}

#[test]
fn the_pointer_has_coordinates_and_a_drag_that_misses_leaves_the_level_alone() {
    let mut desk = Desk::hall(HALL);
    desk.0.hover_at(desk.floor_at(3.0, -2.0));
    desk.steps(2).assert_shows("x 3.0  y 0.0  z -2.0");
    desk.click("Move").drag_floor([0.0, 0.0], [4.0, 4.0]).assert_lacks("(edited)");
}

#[test]
fn a_guard_walks_the_points_that_are_clicked_and_goes_on_doing_so_when_he_is_dragged() {
    let mut desk = Desk::hall(HALL);
    desk.click("Place: Guard").click_floor(0.0, 0.0).click("Patrol point").click_floor(5.0, 0.0);
    desk.click("Move").drag_floor([5.0, 0.0], [5.0, -5.0]);
    desk.drag(desk.place_of("guard 1"), desk.floor_at(0.0, 2.0));
    let guard = desk.thing("guard 1").unwrap();
    assert_near(guard.position, [0.0, 0.9, 2.0]);
    assert_near(guard.points[1], [5.0, 0.0, -5.0]);
    assert!(desk.seek(6.0).agent("guard 1").pose.translation.z < 0.5);
}

#[test]
fn an_intruder_is_played_and_the_saved_scene_does_the_same() {
    let mut desk = Desk::hall(HALL);
    desk.click("west").click("Take over").assert_shows("west has no body that moves by itself");
    desk.click("Place: Guard").click_floor(0.0, 3.0).click("Place: Intruder").click_floor(0.0, -7.0).click("Take over");
    desk.hold(Key::S, 10).hold(Key::X, 6).assert_shows("Noticed by guard 1");
    desk.0.hover_at(desk.place_of("intruder 1") + egui::vec2(40.0, 40.0));
    desk.hold(Key::G, 2).hold(Key::F9, 4).click("Let go");
    let (scene, played) = (desk.exported(), desk.frame().clone());
    assert!(
        ["do = \"drive\"", "crouch = true", "tag = \"thrown\""].iter().all(|it| scene.text().contains(it)),
        "{}",
        scene.text()
    );
    for (replayed, played) in crate::change::run_to(&scene, played.tick).agents.iter().zip(&played.agents) {
        assert_eq!(replayed, played, "{}", scene.text());
    }
}

#[test]
fn the_why_tab_also_says_who_senses_an_agent() {
    let mut desk = Desk::yard(0.0);
    desk.click("fox").click("Who senses it").assert_shows("guard: sensed");
}

#[test]
fn a_task_is_given_to_two_soldiers_by_clicking() {
    let mut desk = Desk::hall(HALL);
    desk.click("Place: Soldier").click_floor(-5.0, 3.0).click_floor(0.0, 3.0);
    desk.choose("Task", "Hold a place");
    desk.click_at(desk.place_of("soldier 1")).assert_shows("is for soldier 2, soldier 1");
    desk.click_floor(4.0, -4.0);
    assert_eq!(desk.exported().text().matches("task = { hold = [").count(), 2, "{}", desk.exported().text());
}
