//! What the window shows is what it seems to be, and what the user did is not lost or misplaced.

use egui::Key;
use egui_kittest::kittest::Queryable;
use hulldown::Why;

use crate::desk::{Desk, YARD};

const ROOM: &str = r#"
tick_rate = 10
duration = 6
ambient = 0.2
obstacle = [
  { name = "floor", box = [30, 1, 30], position = [0, -0.5, 0] },
  { name = "east wall", box = [2, 3, 8], position = [1.8, 1.5, 0] },
]
agent = [
  { name = "guard", team = 1, character = {}, position = [0, 0.9, 0], brain = "guard", fight_only = "thief" },
  { name = "thief", team = 2, character = {}, position = [-9, 0.9, 9] },
]
light = [{ name = "torch", carried_by = "guard" }]
script = [{ at = 5, do = "signal", agent = "guard", target = "thief" }]
expect = [
  { event = "target_found", agent = "guard", target = "thief" },
  { agent = "guard", life = "living", at = 1 },
]
"#;

fn is_enabled(desk: &Desk, label: &str) -> bool {
    use egui_kittest::kittest::NodeT;
    !desk.0.get_by_label(label).accesskit_node().is_disabled()
}

#[test]
fn plots_agree_with_why_name_the_last_known_place_and_give_a_scale_and_the_value_under_the_pointer() {
    // With an interval, the list is older than the tick.
    let mut desk = Desk::of_text(&YARD.replace("fov = 120", "fov = 120, interval = 0.5"));
    desk.click("guard").click("Plots");
    for seconds in [1.0, 1.6, 1.7, 1.8, 2.5] {
        desk.seek(seconds).until_shown("Exposure of fox");
        let why = Why::new(desk.frame(), desk.agent("guard").id, desk.agent("fox").id).unwrap();
        desk.assert_shows(&format!("Distance of fox: {:.2} m", why.distance));
        desk.assert_shows(&format!("Exposure of fox: {:.2}", why.exposure));
    }
    let remembered = desk.agent("guard").target.as_ref().unwrap().distance();
    desk.until_shown(&format!("Distance of fox (last known): {remembered:.2} m")).assert_shows("Values at 2.50 s");
    let plot = desk.0.get_by_label("Distance plot, from 0 to 40 m").rect();
    desk.0.hover_at(plot.left_center() + egui::vec2(plot.width() * 1.05 / 15.0, 0.0));
    desk.steps(3).assert_shows("Values at 1.00 s").assert_shows("Distance of fox (last known): none");
    assert_eq!(desk.frame().tick, 25);
}

#[test]
fn after_a_seek_the_log_shows_the_latest_event_wherever_the_pointer_is() {
    let moves = (1..=80).map(|it| {
        format!(
            "{{ at = {it}, do = 'noise', agent = 'fox', tag = 'step {it}, with a tag so long that its row wraps' }},"
        )
    });
    let agents =
        "agent = [{ name = 'guard', team = 1, hearing = {} }, { name = 'fox', team = 2, position = [3, 0, 0] }]";
    let mut desk =
        Desk::of_text(&format!("tick_rate = 1\nduration = 80\n{agents}\nscript = [{}]", moves.collect::<String>()));
    let top = desk.0.get_by_label("Find an event").rect().bottom();
    for pointer in [egui::pos2(400.0, 200.0), egui::pos2(1150.0, 680.0)] {
        desk.0.hover_at(pointer);
        for second in [60, 12, 80, 35] {
            desk.seek(second.into()).steps(2);
            let row = desk.0.get_by_label_contains(&format!("(step {second},")).rect();
            assert!(row.top() >= top && row.bottom() <= 720.0, "{second} s: {row:?}");
        }
    }
}

#[test]
fn a_log_row_explains_its_own_pair_also_while_who_senses_it_is_chosen() {
    let mut desk = Desk::yard(1.0);
    desk.click("Who senses it")
        .click("guard sees fox")
        .assert_shows("guard senses fox")
        .assert_lacks("fox does not sense");
}

#[test]
fn zooming_leaves_the_cursor_where_it_is() {
    let mut desk = Desk::yard(9.0);
    for _ in 0..2 {
        assert_eq!(desk.click("Zoom").steps(3).frame().tick, 90);
    }
}

#[test]
fn pause_on_passes_over_events_in_which_the_selected_agent_is_only_the_target() {
    for (agent, tick) in [("guard", 0..100), ("fox", 100..101)] {
        let mut desk = Desk::of_text(YARD);
        desk.click(agent).choose("Pause on…", "Only those of the selected agent").choose("Pause on…", "unseen");
        desk.click("Play").until("it pauses", |desk| desk.has("Play"));
        assert!(tick.contains(&desk.frame().tick), "{agent}: {}", desk.frame().tick);
    }
}

#[test]
fn an_event_of_a_hidden_kind_is_shown_when_playing_pauses_on_it() {
    let command = "script = [{ at = 1, do = 'threat', op = 'engage', enemy = 'guard', actor = 'fox' }]\nobstacle =";
    let mut desk = Desk::of_text(&YARD.replace("obstacle =", command));
    desk.assert_lacks("threat: engage").choose("Pause on…", "threat_changed").click("Play");
    desk.until("it pauses", |desk| desk.has("Play")).steps(2).assert_shows("threat: engage fox");
}

#[test]
fn a_trial_and_an_old_comparison_say_what_they_are_on_every_page() {
    let mut desk = Desk::yard(0.0);
    desk.click("Compare")
        .type_in("Key", "agent.guard.sight.range")
        .type_in("One value", "30")
        .type_in("The other value", "5");
    desk.click("Run both").until_shown("Watch: With 5").click("Watch: With 5").click("Inspect");
    desk.assert_shows("This is a trial, and not your scene: With 5").assert_shows("Yard (trial)");
    desk.click("Back to the scene").assert_lacks("trial").click("Compare").assert_lacks("has changed");
    desk.click("mole").press(Key::Delete).assert_shows("The scene has changed since this comparison.");
}

#[test]
fn an_old_audit_is_marked_and_writes_no_expectation_and_clearing_it_leaves_the_way_back() {
    let mut desk = Desk::of_text(ROOM);
    let goal = desk.place_of("thief") + egui::vec2(50.0, 20.0);
    desk.click("thief").click("Audit").click("The way past…").click_at(goal).until_shown("Play the route");
    desk.click("Expect this").assert_lacks("has changed");
    desk.click("guard").press(Key::R).assert_shows("The audit in the picture is from before the last change.");
    assert!(
        ["Expect this", "Expect a place to stay watched…", "Play the route"].iter().all(|it| !is_enabled(&desk, it))
    );
    desk.press_with_ctrl(Key::Z).assert_lacks("before the last change").click("Play the route").click("Clear");
    desk.click("Back to the scene").assert_lacks("trial");
}

#[test]
fn an_agent_that_others_name_can_be_deleted_and_the_window_says_what_went_with_it() {
    let mut desk = Desk::of_text(ROOM);
    desk.click("thief")
        .press(Key::Delete)
        .assert_shows("Expectations that named thief and went with it: 1")
        .assert_lacks("unknown");
    assert!(desk.frame().agent_named("thief").is_none());
    assert!(desk.press_with_ctrl(Key::Z).frame().agent_named("thief").is_some());
}

#[test]
fn an_undone_placement_is_no_longer_selected() {
    for (tool, name) in [("Place: Intruder", "intruder 1"), ("Place: Box", "box 1"), ("Place: Lamp", "lamp 1")] {
        let mut desk = Desk::of_text(ROOM);
        let place = desk.place_of("thief").lerp(desk.place_of("guard"), 0.5);
        desk.click(tool).click_at(place).assert_shows(&format!("Selected: {name}"));
        desk.press_with_ctrl(Key::Z).assert_lacks("Selected: ").assert_lacks("does not exist");
        assert!(desk.0.state().selected().is_none() && !is_enabled(&desk, "Delete"), "{tool}");
    }
}

#[test]
fn a_copy_stands_clear_of_walls_and_of_earlier_copies_and_has_its_lamp() {
    let mut desk = Desk::of_text(ROOM);
    for _ in 0..2 {
        desk.click("guard").press_with_ctrl(Key::D);
    }
    let [first, second] = ["guard 1", "guard 2"].map(|name| desk.agent(name));
    assert!(first.centre.x < 0.5 && second.centre.x < 0.5 && first.centre.distance(second.centre) > 1.0);
    let carriers: Vec<_> = desk.frame().lighting.lamps.iter().filter_map(|lamp| lamp.settings.carried_by).collect();
    assert_eq!(carriers, [desk.agent("guard").id, first.id, second.id]);
}

#[test]
fn taking_over_before_later_play_asks_first() {
    let played = "script = [{ at = 3, do = 'drive', agent = 'thief', throttle = 1 }, ";
    let mut desk = Desk::of_text(&ROOM.replace("script = [", played));
    desk.seek(1.0).click("thief").press(Key::T).assert_shows("thief has been played after this time").click("Cancel");
    desk.assert_lacks("Driving").assert_lacks("(edited)");
    desk.press(Key::T).click("Drop it and take over").assert_shows("Driving thief");
}

#[test]
fn a_picture_that_is_opened_is_called_no_text_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.png");
    std::fs::write(&path, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap();
    let mut desk = Desk::yard(0.0);
    desk.press_with_ctrl(Key::O).type_in("Path", path.to_str().unwrap()).click("Open");
    desk.assert_shows("is not a text file").assert_lacks("UTF-8");
}

#[test]
fn the_text_pane_numbers_its_lines() {
    let mut desk = Desk::of_text(YARD);
    desk.click("Text");
    let numbers = desk.0.get_by_label_contains(" 9\n10\n11").rect();
    let text = desk.0.get_by_label("The scene's text").rect();
    assert!(numbers.right() <= text.left() && (numbers.height() - text.height()).abs() < 8.0, "{numbers:?} {text:?}");
}

#[test]
fn the_why_card_covers_neither_of_its_agents() {
    let mut desk = Desk::yard(4.0);
    desk.press(Key::Num2);
    let (guard, fox) = (desk.agent("guard").id, desk.agent("fox").id);
    desk.0.state_mut().select(guard, fox);
    // The view is dragged until the guard stands where the card was.
    let card = desk.steps(3).0.get_by_label("The Why card").rect();
    let from = egui::pos2(800.0, 420.0);
    desk.drag(from, from + (card.center() - desk.place_of("guard"))).steps(3);
    assert!(card.contains(desk.place_of("guard")));
    let card = desk.0.get_by_label("The Why card").rect();
    assert!(!card.contains(desk.place_of("guard")) && !card.contains(desk.place_of("fox")), "{card:?}");
}

#[test]
fn seeing_as_a_team_hides_the_lanes_the_events_and_the_thoughts_of_the_others() {
    let mut desk = Desk::yard(3.0);
    desk.assert_shows("Lane of guard").assert_shows("guard sees fox");
    desk.choose("View", "What team 2 knows");
    desk.assert_lacks("Lane of guard").assert_lacks("guard sees fox").assert_shows("Lane of fox");
    desk.assert_shows("Team 2 does not know what guard senses or thinks.").assert_lacks("Selected: guard");
}

#[test]
fn the_change_tab_edits_one_sensor_and_leaves_the_others() {
    let sensors = "sensors = [{ name = 'radar', band = 'radio', range = 300 }, { name = 'thermal', band = 'heat' }]";
    let mut desk = Desk::of_text(&YARD.replace("sight = { range = 30, fov = 120 }", sensors));
    desk.click("guard").click("Change");
    desk.assert_shows("thermal: range").set_slider("radar: range", 120.0);
    let sensors = &desk.agent("guard").setup.suite.as_ref().unwrap().sensors;
    assert_eq!([sensors[0].sight.range, sensors[1].sight.range], [120.0, 30.0]);
}
