//! Profile files, in a game's own `Ai` and in scenes.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};
use hulldown_scenes::{Profiles, Scene, Simulation};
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

struct Game {
    physics: PhysicsWorld,
    ai: Ai,
    profiles: Profiles,
}

impl Game {
    fn new() -> Self {
        let mut ai = Ai::new();
        let profiles = Profiles::parse(GUARDS, "guards.toml", &mut ai).expect("the profile is sound");
        Self { physics: PhysicsWorld::new(), ai, profiles }
    }

    fn spawn(&mut self, z: f32, agent: Agent) -> AgentId {
        let body = self.physics.insert(RigidBodyBuilder::fixed().translation(Vec3::Z * z), ColliderBuilder::ball(0.5));
        self.ai.spawn(body.0, agent).expect("the settings are sound")
    }

    fn tick(&mut self) {
        (0..2).for_each(|_| self.ai.update(&self.physics.bodies, &self.physics.colliders, Duration::from_millis(20)));
    }
}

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
    let profiles = Game::new().profiles;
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
fn a_reload_carries_over_only_what_changed_and_keeps_the_state() {
    let mut game = Game::new();
    let (guard, captain) = (game.profiles.agent("guard").unwrap(), game.profiles.agent("captain").unwrap());
    let turncoat = game.spawn(0.0, guard.clone().team(3));
    let blinded = game.spawn(50.0, guard.sight(None));
    let captain = game.spawn(-8.0, captain);
    game.tick();
    assert_eq!(game.ai.state(turncoat), Some("alarmed"));

    let edited = GUARDS.replace("range = 10", "range = 12").replace("state = [", "state = [{ name = 'asleep' }, ");
    assert_eq!(game.profiles.reload_text(&edited, &mut game.ai).unwrap(), [turncoat]);
    game.tick();
    let range = |agent| game.ai.agent(agent).unwrap().senses.sight.map(|sight| sight.range);
    assert_eq!([turncoat, blinded, captain].map(range), [Some(12.0), None, Some(18.0)]);
    assert_eq!(game.ai.agent(turncoat).unwrap().profile.team, Some(3));
    assert_eq!(
        (game.ai.state(turncoat), game.ai.target(turncoat).map(Target::agent)),
        (Some("alarmed"), Some(captain))
    );
}

#[test]
fn a_reload_carries_over_zones_and_what_to_notice() {
    let mut game = Game::new();
    let guard = game.spawn(0.0, game.profiles.agent("guard").unwrap());
    let keys = "fov = 120, dark = 0.5, zones = [{ gain = 0.4 }] }\nnotice.tags = ['blood']\nmemory = {}";
    game.profiles.reload_text(&GUARDS.replace("fov = 120 }", keys), &mut game.ai).unwrap();
    let Agent { senses, handling, .. } = game.ai.agent(guard).unwrap();
    let sight = senses.sight.as_ref().unwrap();
    assert_eq!((sight.dark, &sight.zones[..]), (0.5, &[hulldown::Zone::new().gain(0.4)][..]));
    assert!(senses.notice.is_some_and(|notice| notice.has_tag("blood")) && handling.memory.is_some());
}

#[test]
fn a_bad_file_changes_nothing() {
    let mut game = Game::new();
    let guard = game.profiles.agent("guard").unwrap();
    game.spawn(0.0, guard.clone());
    game.tick();
    let (before, chart) = (game.ai.state_hash(), game.ai.chart("watch"));
    let deep = format!("target.selector = {}'first'{}", "{ aware = 'lost', then = ".repeat(20), " }".repeat(20));
    for (fault, words) in [
        ("sight = { fov = 400 }", "guards.toml:20:17: `fov`: 400 is out of range"),
        ("brain = 'wacth'", "did you mean `watch`?"),
        ("extends = 'odd'", "kinds extend each other in a cycle: odd → odd"),
        ("extends = 'gard'", "did you mean `guard`?"),
        ("fight_only = 'guard'", "only a scene has agents to name"),
        ("kind = 'guard'", "write `extends`"),
        ("[[agent]]", "`agent` belongs in a scene"),
        ("[[kind]]\nname = 'odd'", "another kind is already named `odd`"),
        (&deep, "wrappers nest at most 16 deep"),
    ] {
        let edited = GUARDS.replace("range = 10", "range = 12").replace("calm", "idle");
        let error = game.profiles.reload_text(&format!("{edited}[[kind]]\nname = 'odd'\n{fault}"), &mut game.ai);
        let error = error.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!((game.ai.state_hash(), game.ai.chart("watch")), (before, chart.clone()));
        assert_eq!(game.profiles.agent("guard").unwrap(), guard);
    }
}

#[test]
fn a_kind_may_name_what_the_game_added_and_may_drive() {
    let mut ai = Ai::new();
    ai.add_selector("weakest", |_: &mut hulldown::SelectorContext<'_>| None);
    let text = "kind = [{ name = 'a', target.selector.custom = 'weakest' },
        { name = 'b', vehicle = 'car', brain = 'tactical', gun.damage = 3 }]";
    let profiles = Profiles::parse(text, "kinds.toml", &mut ai).unwrap();
    assert!(profiles.kinds().all(|kind| ai.check(&profiles.agent(kind).unwrap()).is_ok()));
    assert_eq!(profiles.briefing("b").unwrap().vehicle.gun.damage, 3.0);
    assert!(profiles.briefing("a").unwrap_err().cause().contains("has no `vehicle`"));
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
