//! What is typed goes where it was meant to, and costs no other edit.

use std::fs;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::build::HALL;
use crate::desk::{Desk, YARD};

const PANE: &str = "The scene's text";

impl Desk {
    fn pane(&self) -> String {
        self.0.get_by_label(PANE).value().unwrap()
    }

    fn undo_in_pane(&mut self) -> &mut Self {
        self.0.get_by_label(PANE).focus();
        self.steps(1).0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
        self.steps(10)
    }

    fn range(&self) -> f32 {
        self.agent("guard").setup.sight.as_ref().unwrap().range
    }
}

#[test]
fn correcting_a_typo_keeps_what_was_placed_set_and_played_meanwhile() {
    let mut desk = Desk::hall(HALL);
    desk.click("Text").type_in(PANE, &HALL.replace("range = 4", "rnage = 5")).until_shown("unknown key `rnage`");
    desk.set_slider("Ambient", 0.5).click("Place: Intruder").click_floor(0.0, -7.0).click("Take over");
    desk.hold(Key::S, 6).click("Let go");
    desk.type_in(PANE, &HALL.replace("range = 4", "range = 5")).until("the text", |desk| desk.pane().contains("drive"));
    let scene = desk.exported();
    for words in ["range = 5", "ambient = 0.5", "intruder 1", "do = \"drive\""] {
        assert!(scene.text().contains(words), "{words}: {}", scene.text());
    }
}

#[test]
fn correcting_a_typo_keeps_what_was_saved_from_outside_meanwhile() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("yard.toml");
    fs::write(&path, YARD).unwrap();
    let mut desk = Desk::open(&path);
    desk.click("Text").type_in(PANE, &YARD.replace("range = 30", "rnage = 9")).until_shown("`rnage`");
    fs::write(&path, format!("{YARD}\n[[agent]]\nname = 'newcomer'\n")).unwrap();
    desk.until("the reload", |desk| desk.frame().agents.len() == 6);
    desk.type_in(PANE, &YARD.replace("range = 30", "range = 9")).until("the new range", |desk| desk.range() == 9.0);
    assert_eq!(desk.frame().agents.len(), 6);
}

#[test]
fn undo_in_the_text_pane_takes_back_typing_and_never_brings_back_another_scene() {
    let mut desk = Desk::yard(0.0);
    desk.click("Text").type_in(PANE, &YARD.replace("range = 30", "range = 9")).steps(20);
    assert_eq!((desk.range(), desk.undo_in_pane().range()), (9.0, 30.0));

    desk.type_in(PANE, &YARD.replace("range = 30", "range = 8")).steps(20);
    desk.choose_in_file_menu("patrol").click("Discard them");
    let patrol = desk.steps(2).pane();
    assert_eq!(desk.undo_in_pane().undo_in_pane().pane(), patrol);
    assert!(!patrol.contains("mole") && !desk.shows("(edited)"));
}

#[test]
fn undo_in_the_text_pane_leaves_other_edits_alone() {
    let mut desk = Desk::yard(0.0);
    desk.click("Text").type_in(PANE, &YARD.replace("fov = 120", "fov = 100")).steps(20);
    desk.click("Change").set_slider("Sight range", 55.0);
    assert_eq!(desk.undo_in_pane().undo_in_pane().range(), 55.0);
}

#[test]
fn typed_text_runs_and_is_exported_although_the_pane_is_closed_at_once() {
    let mut desk = Desk::yard(0.0);
    desk.click("Text").type_in(PANE, &YARD.replace("range = 30", "range = 9")).0.state_mut().set_text_shown(false);
    desk.until("the new range", |desk| desk.range() == 9.0);
    desk.click("Text").type_in(PANE, "half typed =");
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("edited.toml");
    desk.choose_in_file_menu("Export the scene…").type_in("Path", path.to_str().unwrap()).click("Export");
    assert!(desk.shows("the text has an error") && !path.exists());
}

#[test]
fn what_is_left_in_a_field_goes_to_the_agent_that_it_was_typed_for() {
    for (field, text, written) in [("Tags as text", "['keen']", "keen"), ("Health value", "77", "health = 77")] {
        let mut desk = Desk::yard(0.0);
        desk.click("Change").type_in(field, text).click("fox").steps(3);
        let scene = desk.exported();
        let (guard, others) = scene.text().split_once("name = \"fox\"").unwrap();
        assert!(guard.contains(written) && !others.contains(written), "{}", scene.text());

        // The same where a game changes the selection, with no click.
        desk.click("guard").click("Undo").type_in(field, text);
        let fox = desk.agent("fox").id;
        desk.0.state_mut().select(fox, None);
        assert_eq!(desk.steps(4).exported().text(), scene.text());
    }
}

#[test]
fn a_typed_number_is_saved_by_ctrl_s_with_all_its_digits() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("yard.toml");
    fs::write(&path, YARD).unwrap();
    let mut desk = Desk::open(&path);
    desk.click("guard").click("Change").type_in("Sight range value", "26.125").assert_shows("(edited)");
    desk.press_with_ctrl(Key::S).assert_lacks("(edited)");
    assert_eq!(fs::read_to_string(&path).unwrap(), YARD.replace("range = 30", "range = 26.125"));
}

#[test]
fn a_typed_number_survives_a_click_on_another_page_or_tab() {
    for elsewhere in ["Compare", "Audit", "Plots"] {
        let mut desk = Desk::yard(0.0);
        assert_eq!(desk.click("Change").type_in("Sight range value", "44 m").click(elsewhere).range(), 44.0);
    }
}

#[test]
fn enter_confirms_a_number_escape_drops_it_and_a_bad_one_is_refused() {
    let mut desk = Desk::yard(0.0);
    desk.click("Change").type_in("Sight range value", "44").press(Key::Escape).steps(2);
    assert!(desk.range() == 30.0 && desk.shows("Selected: guard") && !desk.shows("(edited)"));
    desk.type_in("Sight range value", "4x").press(Key::Enter).steps(2);
    assert!(desk.range() == 30.0 && desk.has("Dismiss") && !desk.shows("(edited)"));
    assert_eq!(desk.type_in("Sight range value", "44").press(Key::Enter).steps(2).range(), 44.0);
    assert!(!desk.click("Undo").shows("(edited)"), "it is one step");
}

#[test]
fn going_into_a_field_and_out_again_changes_nothing() {
    let exact = YARD.replace("range = 30, fov = 120", "range = 26.25, fov = 120, eye = [0.12345, 0, 0]");
    let mut desk = Desk::of_text(&exact);
    desk.click("guard").click("Change");
    for field in ["Sight range value", "Sight eye x"] {
        desk.click(field).steps(2).click("Change").steps(2).assert_lacks("(edited)");
        desk.click(field).steps(2).press(Key::Enter).steps(2).assert_lacks("(edited)");
    }
    desk.type_in("Sight eye y", "0.5").press(Key::Enter);
    assert_eq!(desk.steps(2).agent("guard").setup.sight.as_ref().unwrap().eye.to_array(), [0.12345, 0.5, 0.0]);
}

#[test]
fn a_games_frame_does_not_replace_a_scene_with_unsaved_edits() {
    let mut desk = Desk::yard(0.0);
    desk.click("Change").set_slider("Sight range", 55.0).0.state_mut().push(hulldown::Frame::default());
    assert_eq!(desk.steps(2).assert_shows("Save or discard").range(), 55.0);
    desk.choose_in_file_menu("Discard the edits").0.state_mut().push(hulldown::Frame::default());
    assert!(desk.steps(2).frame().agents.is_empty());
}
