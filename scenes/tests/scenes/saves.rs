use std::time::Duration;

use hulldown_scenes::{BuiltIn, Scene, Simulation};

use crate::{project, run_on, scene, scenes_in, start, step};

fn reloaded(simulation: &Simulation) -> Simulation {
    let bytes = simulation.save().unwrap_or_else(|error| panic!("{error}"));
    Simulation::load(&bytes, "game.save").unwrap_or_else(|error| panic!("{error}"))
}

/// A save that was changed, with its checksum made good.
pub(crate) fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[26..]);
    bytes[18..26].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// Runs a scene twice: unbroken on one thread, and saved, loaded and cloned every so many ticks on several.
pub(crate) fn assert_breaks_change_nothing(scene: &Scene, every: u64) {
    let (mut unbroken, mut broken) = (start(scene), start(scene));
    for tick in 0..=scene.last_tick() {
        if tick % every == 0 || tick == 1 {
            broken = reloaded(&broken).clone();
            broken.ai_mut().set_threads(1 + (tick / every) as usize % 3);
        }
        assert_eq!(step(&mut broken), step(&mut unbroken), "{} parts on tick {tick}", scene.name());
    }
    assert_eq!(broken.state_hash(), unbroken.state_hash(), "{}", scene.name());
}

#[test]
fn a_resumed_built_in_scene_equals_an_unbroken_run_on_any_number_of_threads() {
    for built_in in BuiltIn::all() {
        let scene = built_in.scene().unwrap();
        // The first half minute of a battle has all that the rest has, and a crowd needs only a few ticks.
        let seconds = if scene.agents().len() > 100 { 0.2 } else { 30.0 };
        let scene = scene.with_duration(scene.duration().min(Duration::from_secs_f64(seconds))).unwrap();
        assert_breaks_change_nothing(&scene, scene.last_tick() / 4 + 1);
    }
}

#[test]
fn every_rule_survives_a_save_on_every_tick() {
    for scene in
        ["rules", "targeting", "perception"].iter().flat_map(|folder| scenes_in(&format!("tests/conformance/{folder}")))
    {
        assert_breaks_change_nothing(&scene, 1 + scene.last_tick() / 100);
    }
}

#[test]
fn a_damaged_or_newer_save_is_refused_by_name() {
    let bytes = start(&scene("agent = [{ name = 'guard', sight = {} }]")).save().unwrap();
    let refusal = |bytes: &[u8]| Simulation::load(bytes, "game.save").unwrap_err().to_string();
    for place in 18..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 0x10;
        assert!(refusal(&changed).starts_with("game.save: is a damaged save"), "byte {place}");
        assert_eq!(refusal(&bytes[..place]), "game.save: is a damaged save: it is cut short");
    }
    let mut newer = bytes.clone();
    newer[14] = 9;
    assert!(refusal(&newer).starts_with("game.save: is a save of version 9, newer than this Hulldown"));
    assert_eq!(refusal(b"seed = 1"), "game.save: is not a Hulldown save");
}

#[test]
fn a_save_holds_a_mesh_once_and_needs_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let strip: String = (0..3000).map(|x| format!("v {x} 0 0\nv {x} 1 0\nv {x} 0 1\nf -1 -2 -3\n")).collect();
    std::fs::write(folder.path().join("strip.obj"), strip).unwrap();
    let save = |uses: usize| {
        let scene = Scene::parse(&"[[obstacle]]\nmesh = 'strip.obj'\n".repeat(uses), folder.path().join("scene.toml"));
        start(&scene.unwrap()).save().unwrap()
    };
    let (once, often) = (save(1), save(50));
    assert!(often.len() < once.len() * 11 / 10);
    drop(folder);
    assert_eq!(Simulation::load(&often, "game.save").unwrap().physics().colliders.len(), 50);
}

/// Two tanks that drive towards each other over a mesh and a heightfield, one of which moves.
fn tanks_on_meshes() -> Scene {
    let text = r#"
        duration = 4
        defaults = { vehicle = "tank", brain = "assault" }
        obstacle = [
          { name = "floor", mesh = "ramp.obj", scale = [30, 0.01, 30] },
          { name = "knoll", heightfield = { size = [9, 9], hills = [{ position = [0, 0], radius = 4, height = 1 }], cells = 4 } },
          { name = "gate", box = [1, 1, 1], position = [20, 0, 20] },
        ]
        agent = [
          { name = "doomed", team = 1, position = [30, 0, 30] },
          { name = "west", team = 1, position = [-45, 0, 0], facing = [1, 0, 0] },
          { name = "east", team = 2, position = [45, 0, 0], facing = [-1, 0, 0], spawn_at = 1 },
        ]
        script = [
          { at = 0.5, do = "despawn", agent = "doomed" },
          { at = 0.5, do = "remove", obstacle = "gate" },
          { at = 1.5, do = "move", obstacle = "knoll", position = [0, 0, 20] },
        ]
    "#;
    Scene::parse(text, project("tests/formats/tanks.toml")).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn vehicles_on_meshes_go_on_bit_for_bit_through_spawns_and_removals() {
    assert_breaks_change_nothing(&tanks_on_meshes(), 10);
}

#[test]
fn a_save_from_another_rapier_goes_on_from_the_same_poses() {
    let mut original = start(&tanks_on_meshes().with_duration(Duration::from_secs(2)).unwrap());
    run_on(&mut original);
    let mut bytes = original.save().unwrap();
    let version = hulldown::rapier3d::VERSION.as_bytes();
    let place = bytes.windows(version.len()).position(|window| window == version).unwrap();
    bytes[place] = b'9';

    let mut rebuilt = Simulation::load(&sealed(bytes), "game.save").unwrap();
    assert_eq!(rebuilt.physics().narrow_phase.contact_pairs().count(), 0);
    assert_eq!(rebuilt.statuses().collect::<Vec<_>>(), original.statuses().collect::<Vec<_>>());
    let place_of_west = |simulation: &mut Simulation| {
        (0..60).for_each(|_| _ = simulation.step());
        simulation.ai().roster().get(simulation.agent("west").unwrap()).unwrap().placement().unwrap().position
    };
    let (wanted, got) = (place_of_west(&mut original), place_of_west(&mut rebuilt));
    assert!(wanted.x > -44.0 && got.distance(wanted) < 0.5, "{got} and {wanted}");
}

#[test]
fn the_state_hash_parts_on_the_tick_that_two_runs_do() {
    let mut one = start(&Scene::load("patrol").unwrap());
    one.step();
    let mut other = one.clone();
    other.add_script("script = [{ at = 0.05, do = 'move', obstacle = 'cart', position = [0, -9, 0] }]").unwrap();
    let agree = [(); 4].map(|()| (one.step(), other.step(), one.state_hash() == other.state_hash()).2);
    assert_eq!(agree, [true, true, false, false]);
}

#[test]
fn a_game_s_own_words_serve_in_a_scene_and_in_its_save() {
    let mut words = hulldown::vocabulary::<()>();
    words.add_condition(hulldown::composed::Word::new("is_night"), |_| true);
    let text = r#"
        agent = [{ name = "owl", brain = "owl" }]
        brain = [{ name = "owl", state = [{ name = "roost", transitions = [{ to = "hunt", when = "is_night" }] }, { name = "hunt" }] }]
    "#;
    let bytes = start(&Scene::parse_with(text, "wood.toml", &words).unwrap()).save().unwrap();
    assert!(Simulation::load(&bytes, "game.save").unwrap_err().cause().contains("is_night"));
    let mut resumed = Simulation::load_with(&bytes, "game.save", &words).unwrap();
    run_on(&mut resumed);
    assert_eq!(resumed.ai().state(resumed.agent("owl").unwrap()), Some("hunt"));
}
