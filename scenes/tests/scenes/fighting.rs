//! How tanks fight several enemies, and as a platoon.

use hulldown::Record;
use hulldown::{Vec3, Why};
use hulldown_scenes::{Scene, Simulation};

use crate::{assert_holds, run, scene, scenes_in, start, verdicts};

const BRAINS: [&str; 3] = ["assault", "defensive", "tactical"];

/// Tanks on a plane, of which team 1 faces east.
fn field(seconds: u32, obstacles: &str, agents: &[&str]) -> Scene {
    let agents = agents.iter().map(|keys| format!("{{ {keys} }},\n")).collect::<String>();
    scene(&format!(
        "duration = {seconds}\ndefaults = {{ vehicle = 'tank', team = 1, facing = [1, 0, 0] }}\n\
         obstacle = [{{ plane = true }}, {obstacles}]\nagent = [{agents}]"
    ))
}

const GUN: &str = "name = 'gun', brain = 'assault', chassis.speed = 0";

fn position(simulation: &Simulation, name: &str) -> Vec3 {
    simulation.ai().roster().get(simulation.agent(name).unwrap()).unwrap().placement().unwrap().position
}

fn after(scene: &Scene, seconds: u64) -> Simulation {
    let mut simulation = start(scene);
    simulation.ai_mut().set_explaining(true);
    while simulation.step() < seconds * 60 {}
    simulation
}

fn events(scene: &Scene, kind: &str) -> Vec<Record> {
    run(scene).into_iter().filter(|record| record.event() == kind).collect()
}

fn health_lost(scene: &Scene, name: &str) -> f32 {
    let simulation = after(scene, 4);
    100.0 - simulation.health(simulation.agent(name).unwrap()).unwrap()
}

fn thinking(simulation: &Simulation, agent: &str, other: &str) -> String {
    let [agent, other] = [agent, other].map(|name| simulation.agent(name).unwrap());
    Why::new(&simulation.frame(&mut Default::default()), agent, other).unwrap().thinking.join("\n")
}

#[test]
fn the_fighting_scenes_hold_for_each_brain_and_for_one_of_a_few_words() {
    let plain = "[[brain]]\nname = 'plain'\nstate = [
        { name = 'idle', do = ['patrol', 'look_about'], transitions = [{ to = 'fight', when = 'has_target' }] },
        { name = 'fight', do = 'shoot', transitions = [{ to = 'idle', when = 'not has_target' }], state = [
          { name = 'stand', transitions = [{ to = 'move', when = 'time_without_shot > 1' }] },
          { name = 'move', do = 'find_shot', transitions = [{ to = 'stand', when = 'has_shot' }] }] }]";
    let mut failures = Vec::new();
    for original in scenes_in("tests/conformance/fighting") {
        let (before, rest) = original.text().split_once("brain = ").unwrap();
        let (own, rest) = rest.split_once('\n').unwrap();
        // The gun does not fire at one who stands right between it and its friend.
        let rest = rest.replace("[-45, 1, 0]", "[-45, 1, 20]");
        // Only a sensor that walls do not stop knows of that enemy at all.
        let senses =
            if original.name().contains("detour") { "sight = { line_of_sight = false, range = 75 }\n" } else { "" };
        for brain in BRAINS.iter().chain(&["plain"]).filter(|brain| !own.contains(**brain)) {
            let verdicts = verdicts(&scene(&format!("{before}brain = '{brain}'\n{senses}{rest}\n{plain}")));
            failures.extend(
                verdicts.iter().filter_map(|it| Some(format!("{} as {brain}: {}", original.name(), it.failure()?))),
            );
        }
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
fn a_copy_of_each_brain_fights_exactly_as_the_original_does() {
    let copies = Scene::load("tank-brains").unwrap().with("duration", "30").unwrap();
    let originals = BRAINS.iter().fold(copies.text().to_owned(), |text, brain| {
        text.replace(&format!("kind = \"my_{brain}\""), &format!("vehicle = 'tank', brain = '{brain}'"))
    });
    assert_ne!(originals, copies.text());
    let (copies, originals) = (run(&copies), run(&scene(&originals).with("duration", "30").unwrap()));
    assert!(copies.iter().any(|record| record.event() == "hit"));
    assert_eq!(copies.iter().zip(&originals).find(|(a, b)| a != b), None);
}

#[test]
fn a_wreck_that_it_has_never_seen_changes_nothing() {
    let wall = "{ box = [60, 6, 1], position = [0, 3, 6] }";
    let drives = |wreck: &str| {
        let wreck = format!("name = 'wreck', life = 'dead', position = {wreck}");
        let scene =
            field(0, wall, &["name = 'a', position = [-20, 1, 0], patrol = [[0, 0, 20], [-20, 0, -60]]", &wreck]);
        position(&after(&scene, 3), "a")
    };
    assert_eq!(drives("[-12, 1, 16]"), drives("[-15, 1, -50]"));
}

#[test]
fn it_shoots_the_one_that_is_nearly_dead_before_the_nearer_one_and_says_why() {
    let enemies = [
        "name = 'near', team = 2, position = [30, 1, 8]",
        "name = 'weak', team = 2, position = [50, 1, -8], health = 20",
    ];
    let scene = field(4, "", &[GUN, enemies[0], enemies[1]]);
    assert_eq!(events(&scene, "hit")[0].text("agent"), Some("weak"));
    let words = thinking(&after(&scene, 1), "gun", "weak");
    assert!(words.contains("fire on weak (chosen)") && words.contains("1.00 nearly dead"), "{words}");
    assert!(words.contains("gun holds fire: the gunner is not ready yet"), "{words}");
}

#[test]
fn a_platoon_focuses_its_fire_and_wastes_no_shell_on_the_doomed() {
    let guns =
        [-14, 0, 14].map(|z| format!("name = 'gun {z}', brain = 'assault', chassis.speed = 0, position = [0, 1, {z}]"));
    let enemies = [-20, 0, 20].map(|z| format!("name = 'foe {z}', team = 2, position = [60, 1, {z}]"));
    let scene = field(18, "", &Vec::from_iter(guns.iter().chain(&enemies).map(String::as_str)));
    let deaths = events(&scene, "died");
    assert_eq!((events(&scene, "fired").len(), deaths.len()), (12, 3));
    assert!(deaths[0].seconds() < 7.5, "{}", deaths[0]);
}

#[test]
fn a_platoon_travels_in_a_line_or_a_column_but_only_by_radio() {
    let spread = |keys: &str| {
        let tanks = [0, 1, 2].map(|i| {
            format!("name = '{i}', brain = 'assault', position = [0, 1, {}], patrol = [[400, 0, 0]], {keys}", i * 40)
        });
        let simulation = after(&field(0, "", &tanks.each_ref().map(String::as_str)), 30);
        let places = ["0", "1", "2"].map(|name| position(&simulation, name));
        places[0].max(places[1]).max(places[2]) - places[0].min(places[1]).min(places[2])
    };
    let [line, column, deaf] =
        ["formation = 'line'", "formation = 'column'", "formation = 'line', radio = false"].map(spread);
    assert!(line.x < 8.0 && (18.0..27.0).contains(&line.z), "{line}");
    assert!((16.0..32.0).contains(&column.x) && column.z < 4.0, "{column}");
    assert!(deaf.z > 35.0, "{deaf}");
}

#[test]
fn it_hides_from_every_gun_that_it_knows_of_and_no_two_take_one_spot() {
    let walls =
        "{ box = [1, 5, 7], position = [8, 2.5, -2] }, { box = [1, 5, 26], position = [-6, 2.5, 24], yaw = -20 }";
    let gun = |name, z| {
        format!(
            "name = '{name}', team = 2, brain = 'assault', chassis.speed = 0, position = [55, 1, {z}], facing = [-1, 0, 0], health = 1000"
        )
    };
    let own = |name, z| format!("name = '{name}', brain = 'defensive', health = 1000, position = [0, 1, {z}]");
    let scene = field(0, walls, &[&own("a", 4), &own("b", 10), &gun("north", -25), &gun("south", 35)]);
    let simulation = after(&scene, 12);
    let spots = ["a", "b"].map(|name| {
        let words = thinking(&simulation, name, "north");
        assert!(words.contains("hidden from 2 of 2 known guns"), "{words}");
        words.split("has cover at ").nth(1).unwrap().split(')').next().unwrap().to_owned()
    });
    assert_ne!(spots[0], spots[1]);
}

#[test]
fn armour_stops_its_share_by_the_side_that_is_struck() {
    for (facing, lost) in [("[-1, 0, 0]", 10.0), ("[0, 0, 1]", 20.0), ("[1, 0, 0]", 25.0)] {
        let foe = format!(
            "name = 'foe', team = 2, position = [40, 1, 0], facing = {facing}, chassis = {{ front_armour = 0.6, side_armour = 0.2 }}"
        );
        assert!((health_lost(&field(4, "", &[GUN, &foe]), "foe") - lost).abs() < 0.01, "{facing}");
    }
}

#[test]
fn a_tactical_tank_goes_round_to_the_weak_side_of_an_armoured_enemy() {
    let foe = "name = 'foe', team = 2, position = [60, 1, 0], facing = [-1, 0, 0], chassis.front_armour = 1";
    assert_eq!(events(&field(45, "", &["name = 'a', brain = 'tactical'", foe]), "died").len(), 1);
}

#[test]
fn splash_falls_off_is_stopped_by_walls_and_is_kept_from_friends() {
    let (gun, foe) = (format!("{GUN}, gun.splash = 10"), "name = 'foe', team = 2, position = [40, 1, 0], health = 30");
    let other = |team| format!("name = 'other', team = {team}, position = [41, 1, 7]");
    assert!((5.0..15.0).contains(&health_lost(&field(4, "", &[&gun, foe, &other(2)]), "other")));
    let wall = "{ box = [20, 5, 0.5], position = [40, 2.5, 3.5] }";
    assert_eq!(health_lost(&field(4, wall, &[&gun, foe, &other(2)]), "other"), 0.0);
    let beside_friend = field(4, "", &[&gun, foe, &other(1)]);
    assert_eq!(events(&beside_friend, "fired"), []);
    assert!(thinking(&after(&beside_friend, 3), "gun", "foe").contains("holds fire: the splash would reach"));
}

#[test]
fn a_selector_of_the_users_own_is_left_to_choose() {
    assert_holds(&scene(
        "obstacle = [{ plane = true }]
        agent = [
          { name = 'gun', team = 1, vehicle = 'tank', brain = 'assault', chassis.speed = 0, target.selector = 'first', awareness = false },
          { name = 'first', team = 2, vehicle = 'tank', position = [8, 1, -50] },
          { name = 'weak', team = 2, vehicle = 'tank', position = [-8, 1, -30], health = 5 }]
        expect = [{ agent = 'gun', target = 'first', at = [1, 10] }]",
    ));
}
