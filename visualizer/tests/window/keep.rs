//! Each way in which an edit could be lost.

use std::fs;
use std::path::PathBuf;

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};
use tempfile::TempDir;

use crate::desk::{Desk, YARD};

/// The yard from a file, with the guard's range changed to 55 m at 6 s.
fn edited() -> (Desk, PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("yard.toml");
    fs::write(&path, YARD.replace("fov = 120 }", "fov = 120 } # keen")).unwrap();
    let mut desk = Desk::open(&path);
    desk.seek(6.0).click("guard").click("Change").set_slider("Sight range", 55.0).assert_shows("(edited)");
    (desk, path, folder)
}

fn range(desk: &Desk) -> f32 {
    desk.agent("guard").setup.sight.clone().unwrap().range
}

#[test]
fn ctrl_s_writes_into_the_agents_own_keys_and_changes_nothing_else() {
    let (mut desk, path, _folder) = edited();
    let before = fs::read_to_string(&path).unwrap();
    desk.press_with_ctrl(Key::S).assert_shows("Saved to").assert_lacks("(edited)");
    assert_eq!(fs::read_to_string(&path).unwrap().replace("55.0", "55"), before.replace("range = 30", "range = 55"));
    assert_eq!(range(desk.steps(10).click("Undo").assert_shows("(edited)")), 30.0);
}

#[test]
fn a_later_change_survives_an_earlier_one() {
    let mut desk = Desk::yard(6.0);
    desk.click("Change")
        .click("From this tick on")
        .set_slider("Sight range", 55.0)
        .seek(2.0)
        .set_slider("Field of view", 90.0);
    assert_eq!((range(&desk), range(desk.seek(7.0))), (30.0, 55.0));
    assert_eq!(desk.exported().command_count(), 2);
}

#[test]
fn an_edit_survives_a_save_from_outside_and_then_both_are_in_the_file() {
    let (mut desk, path, _folder) = edited();
    let theirs = format!("{YARD}\n[[agent]]\nname = 'newcomer'\n");
    fs::write(&path, &theirs).unwrap();
    assert_eq!(range(desk.until("the reload", |desk| desk.frame().agents.len() == 6)), 55.0);
    desk.press_with_ctrl(Key::S).assert_shows("yard.toml.theirs");
    assert!(["newcomer", "range = 55"].iter().all(|words| fs::read_to_string(&path).unwrap().contains(words)));
    assert_eq!(fs::read_to_string(path.with_added_extension("theirs")).unwrap(), theirs);
}

#[test]
fn an_edit_survives_a_new_export_of_the_level() {
    let (mut desk, path, folder) = edited();
    let (level, triangle) = (folder.path().join("level.obj"), "v 0 -9 0\nv 1 -9 0\nv 0 -9 1\nf 1 2 3\n");
    fs::write(&level, triangle).unwrap();
    fs::write(&path, YARD.replace("obstacle = [", "obstacle = [{ mesh = 'level.obj' }, ")).unwrap();
    let triangles = |desk: &Desk| desk.frame().pieces().find_map(|it| Some(it.form.as_trimesh()?.num_triangles()));
    desk.until("the level", |desk| triangles(desk) == Some(1));
    fs::write(&level, format!("{triangle}v 1 -9 1\nf 2 4 3\n")).unwrap();
    assert_eq!(range(desk.until("its new export", |desk| triangles(desk) == Some(2))), 55.0);
}

#[test]
fn an_edit_that_no_longer_fits_is_said_to_and_is_kept_beside_the_file() {
    let (mut desk, path, _folder) = edited();
    fs::write(&path, YARD.replace("\"guard\"", "\"warden\"")).unwrap();
    desk.until_shown("`guard` is no longer in the scene").press_with_ctrl(Key::S);
    assert!(fs::read_to_string(path.with_added_extension("mine")).unwrap().contains("range = 55"));
    assert!(fs::read_to_string(&path).unwrap().contains("warden"));
}

#[test]
fn a_file_that_was_broken_meanwhile_is_kept_too() {
    let (mut desk, path, _folder) = edited();
    fs::write(&path, "half typed = ").unwrap();
    desk.press_with_ctrl(Key::S);
    assert_eq!(fs::read_to_string(path.with_added_extension("theirs")).unwrap(), "half typed = ");
    assert!(fs::read_to_string(&path).unwrap().contains("range = 55"));
}

#[test]
fn opening_another_scene_asks_first() {
    let (mut desk, path, _folder) = edited();
    assert_eq!(range(desk.choose_in_file_menu("patrol").click("Cancel")), 55.0);
    desk.choose_in_file_menu("patrol")
        .click("Save them")
        .until("the other scene", |desk| desk.frame().agent_named("mole").is_none());
    assert!(fs::read_to_string(&path).unwrap().contains("range = 55"));
}

#[test]
fn closing_the_window_asks_first() {
    let (mut desk, path, _folder) = edited();
    let commands = |desk: &Desk| desk.0.output().viewport_output[&ViewportId::ROOT].commands.clone();
    desk.0.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    assert!(commands(desk.steps(1)).contains(&ViewportCommand::CancelClose));
    egui_kittest::kittest::Queryable::get_by_label(&desk.steps(2).0, "Discard them").click();
    assert!(commands(desk.steps(1)).contains(&ViewportCommand::Close));
    assert!(fs::read_to_string(&path).unwrap().contains("range = 30"));
}

#[test]
fn discarding_can_be_undone() {
    let (mut desk, ..) = edited();
    assert_eq!((range(desk.choose_in_file_menu("Discard the edits")), range(desk.click("Undo"))), (30.0, 55.0));
}

#[test]
fn what_is_typed_runs_and_an_error_in_it_is_shown_in_place() {
    let mut desk = Desk::yard(1.0);
    desk.click("Text")
        .type_in("The scene's text", &YARD.replace("range = 30", "rnage = 9"))
        .until_shown("Line 12: unknown key `rnage`");
    desk.assert_shows("(edited)").type_in("The scene's text", &YARD.replace("range = 30", "range = 9"));
    desk.until("the new range", |desk| range(desk) == 9.0);
}
