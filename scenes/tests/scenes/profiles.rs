//! Profile files, with bodies and in scenes.

use std::fs;
use std::path::PathBuf;

use hulldown::prelude::*;
use hulldown::prelude::{AiWorld, Vehicle};
use hulldown_profiles::Profiles;
use hulldown_scenes::{Scene, Simulation};
use tempfile::TempDir;

use crate::{refusal, run_on, scene, start};

const GUARDS: &str = "
[[kind]]
name = 'guard'
team = 1
brain = 'watch'
sight = { range = 10, fov = 120 }
hearing = {}

[[kind]]
name = 'captain'
extends = 'guard'
sight = { range = 18 }
hearing = false

[[brain]]
name = 'watch'
state = [{ name = 'calm', transitions = [{ to = 'alarmed', when = 'has_target' }] }, { name = 'alarmed' }]
";

fn folder_with(files: &[(&str, &str)]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, text) in files {
        let path = folder.path().join(name);
        path.parent().map(fs::create_dir_all);
        fs::write(path, text).expect(name);
    }
    let first = folder.path().join(files[0].0);
    (folder, first)
}

#[test]
fn a_kind_is_what_a_scene_makes_of_the_same_keys() {
    let profiles = Profiles::parse(GUARDS, "guards.toml", &mut Ai::new()).unwrap();
    assert!(profiles.kinds().eq(["guard", "captain"]));
    let captain = profiles.agent("Captain").unwrap();
    assert_eq!(
        (captain.senses.sight.clone(), captain.senses.hearing),
        (Some(Sight::new().range(18.0).fov_degrees(120.0)), None)
    );

    let simulation = start(&scene(&format!("agent = [{{ name = 'a', kind = 'captain' }}]\n{GUARDS}")));
    let in_scene = simulation.ai().agent(simulation.agent("a").unwrap()).unwrap();
    assert_eq!(
        (in_scene.senses, in_scene.brain, in_scene.profile.kind),
        (captain.senses, captain.brain, captain.profile.kind)
    );
    assert!(profiles.agent("gaurd").unwrap_err().to_string().contains("did you mean `guard`?"));
}

#[test]
fn a_kind_may_name_what_the_game_added_and_may_drive() {
    let mut ai = AiWorld::new().ai().clone();
    ai.add_selector("weakest", |_: &mut hulldown::SelectorContext<'_>| None);
    let text = "kind = [{ name = 'a', target.selector.custom = 'weakest' },
        { name = 'b', vehicle = 'car', brain = 'tactical', gun.damage = 3 }]";
    let profiles = Profiles::parse(text, "kinds.toml", &mut ai).unwrap();
    assert!(profiles.kinds().all(|kind| ai.check(&profiles.agent(kind).unwrap()).is_ok()));
    assert_eq!(profiles.body("b").unwrap().kind::<Vehicle>().unwrap().gun.damage, 3.0);
    assert!(profiles.body("a").unwrap_err().cause().contains("`vehicle`"));
}

#[test]
fn own_keys_go_over_the_kind_and_that_over_the_defaults() {
    let simulation = start(&scene(
        "defaults = { team = 1, ball = 3, hearing = {}, sight = { near = 2, range = 5, lose_range = 9 } }
        kind = [{ name = 'scout', team = 2, box = [1, 1, 1], hearing = false, radio = {}, sight.range = 7 }]
        agent = [{ name = 'a', kind = 'scout', box = false, radio = false, sight = { fov = 90, lose_range = false } }]",
    ));
    let agent = simulation.ai().agent(simulation.agent("a").unwrap()).unwrap();
    assert_eq!(agent.senses.sight, Some(Sight::new().near(2.0).range(7.0).fov_degrees(90.0)));
    assert_eq!((agent.profile.team, agent.senses.hearing, agent.handling.radio), (Some(2), None, None));
    assert!(refusal("agent = [{ name = 'a', kind = 'scout' }]").contains("unknown kind `scout`"));
}

#[test]
fn a_scene_keeps_its_profiles_through_a_save_and_a_move() {
    let yard = "include = ['ai/all.toml', 'ai/guards.toml']\nduration = 1
        agent = [{ name = 'a', kind = 'statue' }, { name = 'b', position = [0, 0, -8] }]";
    let all =
        "include = ['guards.toml', 'all.toml']\nkind = [{ name = 'statue', extends = 'guard', mesh = 'bust.obj' }]";
    let bust = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    let (folder, path) =
        folder_with(&[("yard.toml", yard), ("ai/all.toml", all), ("ai/guards.toml", GUARDS), ("ai/bust.obj", bust)]);
    let scene = Scene::load(&path).unwrap();
    assert_eq!(scene.files().len(), 4);
    let records = run_on(&mut start(&scene));
    assert!(records.iter().any(|record| record.text("state") == Some("alarmed")));

    let moved = folder.path().join("ai/moved.toml");
    scene.write(&moved).unwrap();
    assert_eq!(run_on(&mut start(&Scene::load(&moved).unwrap())), records);

    fs::write(folder.path().join("ai/guards.toml"), GUARDS.replace("10", "5")).unwrap();
    assert!(!scene.reload().unwrap().runs_like(&scene));
    let save = start(&scene).save().unwrap();
    drop(folder);
    assert_eq!(run_on(&mut Simulation::load(&save, "yard.save").unwrap()), records);
}

#[test]
fn an_error_names_the_included_file_and_its_line() {
    let broken = GUARDS.replace("fov", "fvo");
    let (_folder, path) = folder_with(&[
        ("yard.toml", "include = ['empty.toml', 'guards.toml']"),
        ("empty.toml", ""),
        ("guards.toml", &broken),
    ]);
    let error = Scene::load(&path).unwrap_err();
    assert_eq!((error.path(), error.line()), (&*path.with_file_name("guards.toml"), Some(6)));

    fs::write(&path, "\ninclude = 'gaurds.toml'").unwrap();
    let error = Profiles::load(&path, &mut Ai::new()).unwrap_err();
    assert!(error.line() == Some(2) && error.cause().contains("did you mean `guards.toml`?"), "{error}");
}

#[test]
fn a_write_clears_what_a_killed_run_left_and_nothing_else() {
    let names = [".hulldown-abc123.part", ".hulldown-busy00.part", ".hulldownconfig"];
    let (folder, _) = folder_with(&names.map(|name| (name, "half")));
    let busy = fs::File::open(folder.path().join(names[1])).unwrap();
    busy.lock().unwrap();
    scene("").write(folder.path().join("new.toml")).unwrap();
    assert_eq!(names.map(|name| folder.path().join(name).exists()), [false, true, true]);
}
