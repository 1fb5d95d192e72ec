use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::desk::Desk;

const RANGE: &str = r#"
duration = 2
obstacle = [{ name = "ground", box = [120, 1, 120], position = [0, -0.5, 0] }]
agent = [
  { name = "mine", team = 1, vehicle = "tank", brain = "tactical", position = [0, 1, 20], gun = { reload = 0.5 } },
  { name = "left", team = 2, box = [3, 3, 3], position = [-6, 1.5, -20], health = 10000 },
  { name = "right", team = 2, box = [3, 3, 3], position = [8, 1.5, -22], health = 10000 },
]
"#;

fn at_the_wheel() -> Desk {
    let mut desk = Desk::of_text(RANGE);
    desk.click("mine").click("Take over").assert_shows("Driving mine");
    desk
}

impl Desk {
    /// Holds a key for so many ticks.
    pub(crate) fn hold(&mut self, key: Key, ticks: u64) -> &mut Self {
        let end = self.frame().tick + ticks;
        self.0.key_down(key);
        self.until("the ticks to pass", |desk| desk.frame().tick >= end).0.key_up(key);
        self.steps(1)
    }
}

#[test]
fn the_keys_drive_and_steer_a_tank_that_was_taken_over_beyond_the_scenes_end() {
    let mut desk = at_the_wheel();
    let place = desk.hold(Key::W, 150).agent("mine").pose.translation;
    assert!(place.z < 14.0 && place.x.abs() < 1.0 && desk.frame().tick > 120, "{place}");
    assert!((desk.hold(Key::A, 60).agent("mine").pose.rotation * hulldown::Vec3::NEG_Z).x < -0.3);
    assert!(!desk.click("Let go").shows("Driving"));
}

#[test]
fn the_pointer_aims_and_a_click_fires() {
    let mut desk = at_the_wheel();
    let health = |desk: &Desk| ["left", "right"].map(|name| desk.agent(name).values[0].1);
    let before = health(&desk);
    desk.point_at("right in the picture").hold(Key::F9, 90).point_at("right in the picture").hold(Key::F9, 30);
    assert!(!desk.shows("mine fires"));
    desk.0.get_by_label("right in the picture").click();
    desk.until("a hit", |desk| health(desk)[1] < before[1]);
    assert_eq!(health(&desk)[0], before[0]);
}

#[test]
fn its_targets_can_be_cycled_and_looking_back_lets_go() {
    let mut desk = at_the_wheel();
    let target = |desk: &Desk| desk.frame().name(desk.agent("mine").target.as_ref().unwrap().agent());
    let place = desk.hold(Key::W, 60).agent("mine").pose.translation;
    assert_eq!([target(&desk), target(desk.press(Key::E)), target(desk.press(Key::E))], ["left", "right", "left"]);
    assert!(desk.agent("mine").pose.translation.z < place.z, "the ticks that ran again were driven as before");
    assert!(!desk.click("Step back").shows("Driving"));
}
