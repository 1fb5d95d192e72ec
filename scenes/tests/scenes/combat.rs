//! Weapons, tasks, waves and wins in files: what is refused, what is saved, and what `why` says.

use hulldown::Why;
use hulldown_scenes::{Outcome, Scene, Side, Simulation};

use crate::{project, refusal, run_on, scene, start, step};

fn shared(name: &str) -> Scene {
    Scene::load(project(&format!("tests/conformance/combat/{name}.toml"))).unwrap()
}

#[test]
fn bad_values_are_refused_with_the_place_and_the_cause() {
    let tank = |keys: &str| format!("[[agent]]\nname = 'a'\nteam = 1\nvehicle = 'tank'\n{keys}");
    for (text, line, cause) in [
        (tank("weapons = [{ damage = 1 }]"), 5, "needs a `name`"),
        (tank("weapons = [{ name = 'gun' }]"), 5, "already named `gun`"),
        (tank("weapons = [{ name = 'mg', mount = 'cupola' }]"), 5, "`cupola`"),
        (tank("weapons = [{ name = 'mg', arc = 'hihg' }]"), 5, "`high`"),
        (tank("gun = { ammunition = -1 }"), 5, "ammunition"),
        (tank("skill = 2"), 5, "from 0 to 1"),
        (tank("task = { radius = 5 }"), 5, "exactly one"),
        (tank("task = { hold = [0, 0, 0], take = [0, 0, 0] }"), 5, "exactly one"),
        (tank("task = { hold = [0, 0, 0], radius = 0 }"), 5, "above 0"),
        (tank("task = { escort = 'b' }"), 5, "`b`"),
        (tank("task = { escort = 'a' }"), 5, "cannot escort itself"),
        (tank("[[win]]\nteam = 1"), 5, "exactly one"),
        (tank("[[win]]\nteam = 2\nat = 5"), 5, "no agent is on team 2"),
        (tank("[[script]]\ndo = 'spawn'\nname = 'b'\ncount = 0"), 8, "at least 1"),
        (tank("[[script]]\ndo = 'spawn'\nname = 'b'\ncount = 4000000000"), 8, "agents"),
        (tank("[[script]]\ndo = 'spawn'\nkind = 'creep'"), 7, "`creep`"),
        (tank("[[script]]\ndo = 'value'\nagent = 'a'\nname = 'health'\nvalue = 1"), 5, "`hit`"),
        ("[[agent]]\nname = 'a'\ntask = { hold = [0, 0, 0] }".into(), 3, "`vehicle`"),
        (
            "agent = [{ name = 'a' }]\nscript = [{ do = 'set', agent = 'a', task = { hold = [0, 0, 0] } }]".into(),
            2,
            "neither",
        ),
    ] {
        let error = refusal(&text);
        assert!(error.starts_with(&format!("scene.toml:{line}:")) && error.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn weapons_and_tasks_go_on_the_same_from_a_save() {
    let village = Scene::load("village").unwrap();
    for (scene, second) in [(shared("guided"), 2), (shared("reveals"), 4), (shared("ammunition"), 2), (village, 14)] {
        let mut unbroken = start(&scene);
        while unbroken.step() < second * 60 {}
        let mut resumed = Simulation::load(&unbroken.save().unwrap(), "fight.save").unwrap();
        for _ in 0..360 {
            assert_eq!(step(&mut resumed), step(&mut unbroken), "{}", scene.name());
        }
        assert_eq!(resumed.state_hash(), unbroken.state_hash(), "{}", scene.name());
    }
}

#[test]
fn why_tells_of_each_weapon_and_of_the_task() {
    for (name, second, [agent, other], words) in [
        ("ship-turrets", 3, ["ship", "left"], "ship has `port`, which aims at left"),
        ("ammunition", 19, ["emplacement", "crate"], "has `light`, which is empty"),
        ("ammunition", 1, ["emplacement", "crate"], "has `heavy`, which holds fire: its mount is given to `light`"),
        ("howitzer", 5, ["flat gun", "depot"], "is meant for depot, but holds fire: an obstacle is in the way"),
        (
            "ambush",
            9,
            ["soldier", "truck"],
            "has the task `ambush` at (0.0, 0.0, 0.0) with a radius of 15 m, and watches",
        ),
        ("move-under-fire", 4, ["runner", "pillbox"], "and is on its way"),
        ("rifles-and-armour", 2, ["guard", "tank"], "cannot harm its target"),
    ] {
        let mut simulation = start(&shared(name));
        simulation.ai_mut().set_explaining(true);
        while simulation.step() < second * 60 {}
        let [agent, other] = [agent, other].map(|name| simulation.agent(name).unwrap());
        let thinking = Why::new(&simulation.frame(&mut Default::default()), agent, other).unwrap().thinking.join("\n");
        assert!(thinking.contains(words), "{name}: {thinking}");
    }
}

#[test]
fn a_team_wins_by_a_task_by_a_death_or_by_lasting() {
    let outcome = |wins: &str| {
        let mut simulation = start(&scene(&format!(
            "duration = 6\nobstacle = [{{ plane = true }}]\nwin = [{wins}]\nagent = [
              {{ name = 'runner', team = 1, character = {{}}, task = {{ move = [0, 0, -9] }} }},
              {{ name = 'king', team = 2, position = [90, 1, 0] }}, {{ name = 'page', team = 2, position = [90, 1, 5] }}]
            script = [{{ at = 4, do = 'set', agent = 'king', life = 'dead' }}]"
        )));
        run_on(&mut simulation);
        simulation.outcome()
    };
    let won = |team| Some(Outcome::Won(Side::Team(team)));
    assert_eq!(outcome(""), None);
    assert_eq!(outcome("{ team = 2, at = 5 }, { team = 1, task = 'move' }"), won(1));
    assert_eq!(outcome("{ team = 2, at = 1 }, { team = 1, task = 'move' }"), won(2));
    assert_eq!(outcome("{ team = 2, at = 5 }, { team = 1, task = 'take' }"), won(2));
    assert_eq!(outcome("{ team = 2, at = 5 }, { team = 1, destroyed = 'king' }"), won(1));
}

#[test]
fn a_wave_cannot_be_added_in_the_past() {
    let mut simulation = start(&scene("agent = [{ name = 'a' }, { name = 'b', spawn_at = 1 }]"));
    while simulation.step() < 120 {}
    assert!(simulation.add_script("script = [{ at = 0.5, do = 'spawn', name = 'early' }]").is_err());
    simulation.add_script("script = [{ do = 'spawn', name = 'late', count = 2 }]").unwrap();
    simulation.step();
    assert!(simulation.agent("late 2").is_some());
}
