use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use hulldown_visualizer::Viewer;

use crate::desk::{Desk, YARD};

#[test]
fn stepping_back_and_then_forward_gives_the_identical_frame() {
    let mut desk = Desk::open("battle");
    let mut frames = vec![desk.seek(12.0).frame().clone()];
    frames.extend((0..3).map(|_| desk.click("Step back").frame().clone()));
    assert_eq!(frames.iter().map(|frame| frame.tick).collect::<Vec<_>>(), [720, 719, 718, 717]);
    assert_ne!(frames[0].agents, frames[1].agents);
    for earlier in frames.iter().rev().skip(1) {
        assert!(desk.click("Step forward").frame() == earlier);
    }
}

#[test]
fn it_plays_at_each_speed_from_a_tenth_to_sixteen_times_and_pauses() {
    for (speed, ticks_in_ten_steps) in [("0.1×", 1), ("2×", 20), ("16×", 160)] {
        let mut desk = Desk::of_text(&YARD.replace("duration = 10", "duration = 40"));
        desk.seek(40.0).seek(0.0).click("Speed").click(speed).click("Play");
        let before = desk.frame().tick;
        assert_eq!(desk.steps(10).frame().tick - before, ticks_in_ten_steps, "{speed}");
        let paused = desk.click("Pause").frame().tick;
        assert_eq!(desk.steps(20).frame().tick, paused);
    }
}

#[test]
fn playing_stops_at_the_end_and_restart_goes_back_to_the_start() {
    let mut desk = Desk::yard(9.5);
    desk.click("Play").until("the end", |desk| desk.has("Play")).assert_shows("tick 100");
    assert_eq!(desk.click("Restart").frame().tick, 0);
}

#[test]
fn dragging_along_the_timeline_scrubs_both_ways() {
    let mut desk = Desk::yard(0.0);
    let ruler = desk.0.get_by_label("Timeline").rect();
    let at = |share| ruler.lerp_inside(egui::vec2(share, 0.5));
    desk.drag(at(0.1), at(0.795)).until_shown("tick 80");
    desk.drag(at(0.9), at(0.195)).until_shown("tick 20");
}

#[test]
fn it_jumps_between_the_events_of_the_selected_agent_alone() {
    let mut desk = Desk::yard(0.0);
    let hidden = desk.click("Next event").frame().clone();
    assert_eq!(hidden.events[0].name(), "unseen");
    assert_eq!(desk.click("Next event").frame().tick, hidden.tick + 20);
    assert_eq!(desk.click("Previous event").frame().tick, hidden.tick);
    assert_eq!(desk.click("mole").click("Next event").frame().tick, hidden.tick, "the mole has none");
}

#[test]
fn playing_pauses_on_the_very_tick_of_a_chosen_event_even_when_fast() {
    let mut desk = Desk::yard(0.0);
    desk.choose("Pause on…", "target_lost").click("Speed").click("16×").click("Play");
    desk.until("a pause", |desk| desk.has("Play"));
    assert!(desk.frame().events.iter().any(|event| event.name() == "target_lost"));
    desk.click("Play").until_shown("tick 100");
}

#[test]
fn each_agent_has_a_lane_of_its_states() {
    Desk::yard(10.0).assert_shows("Lane of guard: attack, search, idle").assert_shows("Lane of fox");
}

#[test]
fn history_drops_its_oldest_part_says_so_and_can_still_be_changed_and_restarted() {
    let mut viewer = Viewer::open("patrol").unwrap();
    viewer.set_history_limit(1 << 20);
    let mut desk = Desk::new(viewer);
    assert!(!desk.shows("was dropped"));
    let oldest = desk.seek(30.0).assert_shows("was dropped to stay within 1 MB").seek(0.0).frame().clone();
    assert!(oldest.tick > 1000 && (1800 - oldest.tick as usize) * oldest.memory(Some(&oldest)) <= 1 << 20);

    desk.click("south guard").click("Change").set_slider("Internal lose timer", 9.0);
    assert_eq!((desk.frame().tick, desk.agent("scout").pose), (oldest.tick, oldest.agent_named("scout").unwrap().pose));
    assert_eq!(desk.click("Restart").frame().tick, 0);
}

#[test]
fn the_keys_step_and_play() {
    let mut desk = Desk::yard(1.0);
    assert_eq!(desk.press(Key::ArrowRight).press(Key::ArrowRight).press(Key::ArrowLeft).frame().tick, 11);
    assert!(desk.press(Key::Space).has("Pause") && desk.press(Key::Space).has("Play"));
    assert_eq!(desk.press(Key::End).frame().tick, 100);
    assert_eq!(desk.press(Key::Home).frame().tick, 0);
}

#[test]
fn presses_that_arrive_in_one_slow_window_frame_count_in_their_order() {
    let mut desk = Desk::yard(10.0);
    desk.press(Key::F9);
    for (key, modifiers) in
        [(Key::Home, Modifiers::NONE), (Key::ArrowRight, Modifiers::SHIFT), (Key::ArrowLeft, Modifiers::NONE)]
    {
        let event = |pressed| egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        desk.0.input_mut().events.extend([true, false].map(event));
    }
    assert_eq!(desk.steps(2).frame().tick, 9);
}

#[test]
fn a_decided_fight_says_who_has_won_and_playing_stops_soon_after() {
    let duel = "tick_rate = 10\nduration = 60\nscript = [{ at = 1, do = 'hit', agent = 'b', by = 'a', amount = 100 }]\n\
        agent = [{ name = 'a', team = 1, sight = {} }, { name = 'b', team = 2, position = [0, 0, -9] }]";
    let mut desk = Desk::of_text(duel);
    assert!(!desk.seek(0.9).shows("has won"));
    desk.click("Play").until("a pause", |desk| desk.has("Play")).assert_shows("Team 1 has won").assert_shows("tick 40");
    assert_eq!(desk.seek(60.0).frame().tick, 600, "the rest of the scene can still be asked for");
}
