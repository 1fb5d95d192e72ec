use std::path::Path;
use std::time::Duration;

use egui::{Key, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use hulldown::Frame;
use hulldown::frame::AgentFrame;
use hulldown_scenes::Scene;
use hulldown_visualizer::Viewer;

/// The fox walks behind the barn from 1.9 s on, and is given up 2 s later. The owl is out of range, the mole behind the
/// guard, the hare in view but farther than the fox, and the mate on the guard's team.
pub(crate) const YARD: &str = r#"
name = "Yard"
tick_rate = 10
duration = 10
obstacle = [{ name = "barn", box = [4, 6, 10], position = [10, 3, 0] }]

[[agent]]
name = "guard"
team = 1
position = [0, 1, 0]
facing = [1, 0, 0]
sight = { range = 30, fov = 120 }
target = { lose_internal = 2, fire_range = 28 }
brain = "sentry"

[[agent]]
name = "fox"
team = 2
path = [{ at = 0, position = [20, 1, 16] }, { at = 8, position = [20, 1, 0] }]

[[agent]]
name = "owl"
team = 2
position = [30.5, 1, -30]

[[agent]]
name = "mole"
team = 2
position = [-10, 1, 0]
sight_points = [[0, 0, 0]]

[[agent]]
name = "mate"
team = 1
position = [2, 1, -12]
"#;

/// A viewer in a window of 1280 by 720, in which each step is a tenth of a second.
pub(crate) struct Desk(pub Harness<'static, Viewer>);

impl Desk {
    pub(crate) fn new(viewer: Viewer) -> Self {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.1).with_max_steps(2);
        let mut desk = Self(builder.build_ui_state(|ui, viewer: &mut Viewer| viewer.ui(ui), viewer));
        desk.steps(2);
        desk
    }

    pub(crate) fn of_text(scene: &str) -> Self {
        Self::new(Viewer::from_scene(&Scene::parse(scene, "yard.toml").unwrap()).unwrap())
    }

    pub(crate) fn open(path: impl AsRef<Path>) -> Self {
        Self::new(Viewer::open(path).unwrap())
    }

    /// The yard at a time, with the guard selected.
    pub(crate) fn yard(seconds: f64) -> Self {
        let mut desk = Self::of_text(YARD);
        desk.seek(seconds).click("guard");
        desk
    }

    pub(crate) fn steps(&mut self, steps: usize) -> &mut Self {
        self.0.run_steps(steps);
        self
    }

    /// Steps until something holds. Work is spread over window frames by the clock, so their number is not fixed.
    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..600 {
            if holds(self) {
                return self;
            }
            self.0.step();
        }
        panic!("never came to pass: {what}\n{:#?}", self.labels());
    }

    #[track_caller]
    pub(crate) fn until_shown(&mut self, words: &str) -> &mut Self {
        self.until(words, |desk| desk.shows(words))
    }

    pub(crate) fn seek(&mut self, seconds: f64) -> &mut Self {
        self.0.state_mut().seek(Duration::from_secs_f64(seconds)).unwrap();
        self.steps(1)
    }

    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) -> &mut Self {
        self.0.get_by_label(label).click();
        self.steps(2)
    }

    /// Clicks the first widget whose label has these words.
    #[track_caller]
    pub(crate) fn click_first(&mut self, words: &str) -> &mut Self {
        self.0.get_all_by_label_contains(words).next().unwrap().click();
        self.steps(2)
    }

    /// Flips a switch in a menu, and closes that.
    #[track_caller]
    pub(crate) fn choose(&mut self, menu: &str, item: &str) -> &mut Self {
        self.click(menu).click(item);
        if egui::Popup::is_any_open(&self.0.ctx) {
            self.0.key_press(Key::Escape);
        }
        self.steps(2)
    }

    #[track_caller]
    pub(crate) fn point_at(&mut self, label: &str) -> &mut Self {
        self.0.get_by_label(label).hover();
        self.steps(2)
    }

    /// Presses a key with the pointer over the viewer, as an embedded one asks.
    pub(crate) fn press(&mut self, key: Key) -> &mut Self {
        self.0.hover_at(egui::pos2(700.0, 18.0));
        self.0.key_press(key);
        self.steps(2)
    }

    pub(crate) fn press_with_ctrl(&mut self, key: Key) -> &mut Self {
        self.0.hover_at(egui::pos2(700.0, 18.0));
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, key);
        self.steps(2)
    }

    pub(crate) fn click_at(&mut self, at: Pos2) -> &mut Self {
        self.0.hover_at(at);
        self.0.drag_at(at);
        self.0.drop_at(at);
        // Long enough for the next not to make it a double click.
        self.steps(5)
    }

    #[track_caller]
    pub(crate) fn type_in(&mut self, label: &str, text: &str) -> &mut Self {
        self.0.get_by_label(label).focus();
        self.steps(1).0.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        self.0.get_by_label(label).type_text(text);
        self.steps(2)
    }

    pub(crate) fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.0.hover_at(from);
        self.0.drag_at(from);
        (1..=3).for_each(|third| self.0.hover_at(from.lerp(to, third as f32 / 3.0)));
        self.0.drop_at(to);
        self.steps(3)
    }

    pub(crate) fn shows(&self, words: &str) -> bool {
        self.labels().iter().any(|label| label.contains(words))
    }

    pub(crate) fn has(&self, label: &str) -> bool {
        self.labels().iter().any(|own| own == label)
    }

    #[track_caller]
    pub(crate) fn assert_shows(&mut self, words: &str) -> &mut Self {
        assert!(self.shows(words), "`{words}` is not among {:#?}", self.labels());
        self
    }

    #[track_caller]
    pub(crate) fn assert_lacks(&mut self, words: &str) -> &mut Self {
        assert!(!self.shows(words), "`{words}` is among {:#?}", self.labels());
        self
    }

    /// Where an agent is in the picture.
    #[track_caller]
    pub(crate) fn place_of(&self, agent: &str) -> Pos2 {
        self.0.get_by_label(&format!("{agent} in the picture")).rect().center()
    }

    pub(crate) fn frame(&self) -> &Frame {
        self.0.state().frame().unwrap()
    }

    pub(crate) fn agent(&self, name: &str) -> &AgentFrame {
        self.frame().agent_named(name).unwrap()
    }

    pub(crate) fn labels(&self) -> Vec<String> {
        use egui_kittest::kittest::NodeT;
        let nodes = self.0.query_all_by(|node| node.role() != egui::Role::TextRun);
        nodes.filter_map(|node| node.accesskit_node().label().or(node.value())).collect()
    }
}
