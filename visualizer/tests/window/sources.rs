use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hulldown::record::Recorder;
use hulldown::{Frame, FrameCapture};
use hulldown_scenes::{Scene, Simulation};
use hulldown_visualizer::Viewer;
use tempfile::TempDir;

use crate::desk::{Desk, YARD};

fn yard_frames() -> Vec<Frame> {
    let mut simulation = Simulation::new(&Scene::parse(YARD, "yard.toml").unwrap()).unwrap();
    let mut capture = FrameCapture::new();
    std::iter::from_fn(|| (simulation.step() <= 100).then(|| simulation.frame(&mut capture))).collect()
}

fn recorded(folder: &TempDir) -> PathBuf {
    let path = folder.path().join("yard.mcap");
    let mut recorder = Recorder::create(&path, "Recorded yard").unwrap();
    yard_frames().iter().for_each(|frame| recorder.record(frame).unwrap());
    recorder.finish().unwrap();
    path
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_recording_opens_by_menu_and_answers_why_with_no_scene() {
    let (folder, mut desk) = (TempDir::new().unwrap(), Desk::open("patrol"));
    desk.choose_in_file_menu("Open…").type_in("Path", "nowhere.toml").click("Open").assert_shows("nowhere.toml: ");
    desk.type_in("Path", recorded(&folder).to_str().unwrap())
        .click("Open")
        .assert_shows("Recorded yard")
        .click("Pause");
    let frame = desk.seek(6.0).click("guard").point_at("fox").assert_shows("fox: blocked by barn").frame().clone();
    assert!(*desk.click("Step back").click("Step forward").frame() == frame && !desk.shows("cut short"));
    desk.assert_shows("Lane of guard: attack, search, idle")
        .click("Change")
        .assert_shows("Only a scene or an attached game can be changed");
}

#[test]
fn a_recording_that_was_cut_short_opens_and_says_how_far_it_goes() {
    let folder = TempDir::new().unwrap();
    let path = recorded(&folder);
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    let mut desk = Desk::open(&path);
    let end = desk.press(egui::Key::End).frame().time.as_secs_f64();
    assert!(end > 2.0 && end < 9.0);
    desk.assert_shows(&format!("cut short. It is whole up to {end:.2} s"));
}

#[test]
fn a_damaged_recording_opens_with_its_gap_on_the_timeline() {
    let folder = TempDir::new().unwrap();
    let (path, mut bytes) = (folder.path().join("damaged.mcap"), fs::read(recorded(&folder)).unwrap());
    let event = bytes.windows(21).position(|window| window == b"\"event\":\"target_lost\"").unwrap();
    bytes[event] ^= 1;
    fs::write(&path, bytes).unwrap();
    let mut desk = Desk::open(path);
    assert_eq!(desk.seek(9.0).assert_shows("Damaged: frames are missing from 3.50 s to 4.20 s").frame().tick, 90);
}

#[test]
fn a_followed_file_is_awaited_shown_as_it_grows_and_shown_afresh_when_the_game_starts_again() {
    let (folder, frames) = (TempDir::new().unwrap(), yard_frames());
    let path = folder.path().join("live.mcap");
    let mut desk = Desk::new(Viewer::follow(&path).unwrap());
    desk.steps(5).assert_shows("Waiting for");
    for (title, ends) in [("first", [30, 90]), ("second", [10, 20])] {
        let mut recorder = Recorder::create(&path, title).unwrap();
        for stretch in [0..=ends[0], ends[0] + 1..=ends[1]] {
            frames[stretch.clone()].iter().for_each(|frame| recorder.record(frame).unwrap());
            recorder.flush().unwrap();
            desk.until(title, |desk| desk.has(title) && desk.has(&format!("tick {}", stretch.end())));
        }
    }
}

#[test]
fn a_game_feeds_the_widget_which_stays_live_unless_the_user_looks_back() {
    let (mut desk, frames) = (Desk::new(Viewer::new()), yard_frames());
    desk.assert_shows("Waiting for the first frame");
    let feed = |desk: &mut Desk, frames: &[Frame]| {
        frames.iter().for_each(|frame| desk.0.state_mut().push(frame.clone()));
        desk.steps(2).frame().tick
    };
    assert_eq!(feed(&mut desk, &frames[..40]), 39);
    desk.click("Step back");
    assert_eq!(feed(&mut desk, &frames[40..60]), 38);
    desk.click("Live");
    assert_eq!(feed(&mut desk, &frames[60..70]), 69);
    assert_eq!(feed(&mut desk, &frames[10..15]), 14, "a rollback rewrites what came after");
    assert!(desk.has("Lane of guard: attack"));
}

#[test]
fn a_dropped_mesh_opens_as_a_level_and_a_bad_file_leaves_the_old_scene() {
    let (folder, mut desk) = (TempDir::new().unwrap(), Desk::yard(1.0));
    let mut drop_file = |name: &str, contents: &str| {
        fs::write(folder.path().join(name), contents).unwrap();
        desk.0.input_mut().dropped_files.push(Arc::new(Dropped(folder.path().join(name))));
        let frame = desk.steps(3).frame();
        (
            frame.agents.len(),
            frame.pieces().filter(|piece| piece.form.as_trimesh().is_some()).count(),
            desk.has("Dismiss"),
        )
    };
    assert_eq!(drop_file("junk.mcap", "junk"), (5, 0, true));
    assert_eq!(drop_file("floor.OBJ", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\n"), (0, 1, false));
}
