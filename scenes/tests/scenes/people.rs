//! People on foot.

#[allow(dead_code)]
#[path = "../../benches/people/buildings.rs"]
mod buildings;

use hulldown::characters::Character;
use hulldown::nav::PathRules;
use hulldown::{Random, Vec3};
use hulldown_scenes::Simulation;

use crate::saves::assert_breaks_change_nothing;
use crate::{assert_holds, refusal, run, scene, start};

const FLOOR: &str = "[[obstacle]]\nbox = [24, 1, 16]\nposition = [0, -0.5, 0]\n";

fn feet(simulation: &Simulation, name: &str) -> Vec3 {
    simulation.world().body_state::<Character>(simulation.agent(name).unwrap()).unwrap().feet()
}

fn finished(text: &str) -> Simulation {
    let mut simulation = start(&scene(text));
    while !simulation.is_finished() {
        simulation.step();
    }
    simulation
}

#[test]
fn a_person_stands_on_the_ground_nearest_to_it_and_beside_a_wall_that_it_is_put_in() {
    let people = [("high", [0, 6, 0]), ("sunk", [2, 0, 0]), ("walled", [6, 1, 0])];
    let people = people.map(|(name, at)| format!("[[agent]]\nname = '{name}'\ncharacter = {{}}\nposition = {at:?}\n"));
    let simulation = finished(&format!(
        "duration = 1\n{FLOOR}[[obstacle]]\nbox = [0.4, 3, 4]\nposition = [6, 1.5, 0]\n{}",
        people.concat()
    ));
    let centre =
        |name| simulation.ai().roster().get(simulation.agent(name).unwrap()).unwrap().placement().unwrap().position;
    assert!(centre("high").distance(Vec3::Y * 0.9) < 0.01 && centre("sunk").distance(Vec3::new(2.0, 0.9, 0.0)) < 0.01);
    assert!(
        (0.45..1.0).contains(&(centre("walled").x - 6.0).abs()) && centre("walled").y < 1.0,
        "{}",
        centre("walled")
    );
}

#[test]
fn a_person_opens_a_door_climbs_stairs_and_a_ladder_and_drops_down_again() {
    let stairs = (1..=10).map(|step| {
        format!(
            "[[obstacle]]\nbox = [0.3, {0}, 2]\nposition = [{1}, {2}, 0]\n",
            step as f32 * 0.2,
            step as f32 * 0.3,
            step as f32 * 0.1
        )
    });
    let text = format!(
        "duration = 30\nlink = [{{ kind = 'ladder', from = [5.4, 2, 0], to = [6.6, 5, 0] }}, {{ kind = 'drop', from = [8.5, 5, 0], to = [10, 0, 0] }}]
        agent = [{{ name = 'a', character = {{}}, position = [-8, 1, 0], brain = 'tour' }}]
        brain = [{{ name = 'tour', tree = {{ sequence = ['go_to(7.5, 5, 0)', 'go_to(11, 0, 0)', {{ name = 'done', do = 'idle' }}] }} }}]
        expect = [{{ event = 'gave_up', count = 0 }}, {{ agent = 'a', state = 'done', at = 30 }}]
        [[obstacle]]\nbox = [24, 1, 2]\nposition = [0, -0.5, 0]
        [[obstacle]]\nname = 'door'\nbox = [0.1, 2.4, 2]\nposition = [-4, 1.2, 0]\ndoor = 'shut'
        [[obstacle]]\nbox = [2.85, 2, 2]\nposition = [4.575, 1, 0]
        [[obstacle]]\nbox = [3, 5, 2]\nposition = [7.5, 2.5, 0]\n{}",
        stairs.collect::<String>()
    );
    assert_holds(&scene(&text));
    assert_breaks_change_nothing(&scene(&text), 97);
    let locked = finished(&text.replace("'shut'", "'locked'"));
    assert!((-5.0..-4.0).contains(&feet(&locked, "a").x), "{}", feet(&locked, "a"));
}

#[test]
fn twelve_who_cross_a_building_reach_their_posts() {
    let (obstacles, errands) = buildings::crossing(900);
    let simulation = finished(&buildings::errands(&obstacles, &errands, 45.0));
    for (person, [_, post]) in simulation.world().bodies().zip(errands) {
        let person = simulation.world().body_state::<Character>(person).unwrap();
        assert!(person.feet().distance(post) < 1.0, "{} is not at {post}", person.feet());
    }
}

#[test]
fn footsteps_carry_by_pace_and_a_crouch_hides_behind_a_low_wall() {
    let notices = |plan: &str, event: &str| {
        let text = format!(
            "duration = 3\nagent = [
              {{ name = 'ear', team = 1, position = [0, 1.2, 6], hearing = {{ range = 20, muffle = 1 }}, sight = {{}} }},
              {{ name = 'a', team = 2, character = {{}}, position = [-3, 1, -1], brain = 'b', sight = false }}]
            brain = [{{ name = 'b', tree = {plan} }}]\n{FLOOR}[[obstacle]]\nbox = [20, 1.25, 0.2]\nposition = [0, 0.625, 0]"
        );
        let is_it = |record: &hulldown::Record| record.to_string().contains(event);
        run(&scene(&text)).iter().any(is_it)
    };
    assert!(notices("'run_to(3, 0, -1)'", "ear hears") && !notices("'go_to(3, 0, -1)'", "ear hears"));
    assert!(notices("'crouch'", "ear no longer") && !notices("'idle'", "ear no longer"));
}

#[test]
fn a_blow_lands_after_its_wind_up_unless_the_victim_has_got_away() {
    let text = |plan: &str, expect: &str| {
        format!(
            "duration = 1.5\nexpect = [{expect}]\nbrain = [{{ name = 'b', tree = {plan} }}, {{ name = 'still', tree = 'attack' }}]\nagent = [
              {{ name = 'brute', team = 1, character = {{}}, position = [0, 1, 0], brain = 'still', awareness = false }},
              {{ name = 'a', team = 2, character = {{}}, position = [0, 1, -1.2], brain = 'b' }}]\n{FLOOR}"
        )
    };
    assert_holds(&scene(&text(
        "'idle'",
        "{ event = 'hit', count = 1 }, { event = 'hit', agent = 'a', amount = 15, at = [0.5, 0.6] }",
    )));
    assert_holds(&scene(&text("'run_to(0, 0, -7)'", "{ event = 'hit', count = 0 }")));
}

#[test]
fn a_guard_raises_the_alarm_at_a_body_and_another_comes_and_both_go_back_alert() {
    assert_holds(&scene(&format!(
        "duration = 30\nagent = [
          {{ name = 'finder', position = [-8, 1, 0], facing = [0, 0, -1] }},
          {{ name = 'victim', position = [-8, 1, -6], life = 'dead' }},
          {{ name = 'other', position = [8, 1, 0], facing = [1, 0, 0] }}]
        expect = [
          {{ event = 'state_changed', agent = 'finder', to = 'alarm', at = [0, 1] }},
          {{ event = 'state_changed', agent = 'other', to = 'investigate', at = [0, 2] }},
          {{ event = 'state_changed', agent = 'finder', to = 'alert' }},
          {{ agent = 'other', state = 'alert', position = [8, 0.9, 0], tolerance = 0.6, at = 30 }}]
        [defaults]\nteam = 1\ncharacter = {{}}\nbrain = 'guard'\n{FLOOR}"
    )));
}

/// Three guards search a building, while the intruder is moved as `place` says. It ends once any of them senses that.
fn search(seed: u64, mut place: impl FnMut(&mut Simulation), mut check: impl FnMut(&Simulation)) {
    let mut building = buildings::Building::new(seed, [3, 2]);
    let (lost_at, mut text) = (building.place_in(0), String::new());
    for name in ["a", "b", "c"] {
        text += &buildings::guard(name, building.place_in(5), "brain = 'searcher'\nhearing = false");
        text += &format!("[[script]]\nat = 0\ndo = 'signal'\nagent = '{name}'\ntarget = 'intruder'\n");
    }
    text += &format!(
        "[[agent]]\nname = 'intruder'\nteam = 2\ncharacter = {{}}\nposition = {lost_at}\n[[brain]]\nname = 'searcher'\ntree = 'search'\n"
    );
    let mut simulation = start(&scene(&format!("duration = 10\n{text}{}", building.obstacles)));
    let is_seen = |it: &Simulation| it.world().bodies().any(|one| !it.ai().sensors().lists().of(one).is_empty());
    while !simulation.is_finished() && !is_seen(&simulation) {
        check(&simulation);
        place(&mut simulation);
        simulation.step();
    }
}

/// Runs, and now and then crouches, along the way to one random place after another.
fn flight(seed: u64) -> impl FnMut(&mut Simulation) {
    let (mut random, mut goal, mut crouches) = (Random::new(seed, 1), Vec3::ZERO, false);
    move |simulation| {
        let Some(tick) = simulation.tick() else { return };
        if tick % 120 == 0 {
            (goal, crouches) =
                (Vec3::new(random.between(-11.0, 11.0), 0.0, random.between(-11.0, 11.0)), random.fraction() < 0.2);
        }
        let (mesh, here) = (simulation.world().navigation().meshes().next().unwrap(), feet(simulation, "intruder"));
        let next =
            mesh.route(here, goal, &PathRules::new()).points.into_iter().find(|point| point.distance(here) > 0.2);
        let walk = next.map_or(Vec3::ZERO, |next| (next - here).normalize() * 4.5);
        simulation
            .drive(simulation.agent("intruder").unwrap(), Some(hulldown::Orders::new().walk(walk).crouch(crouches)))
            .unwrap();
    }
}

#[test]
fn a_hidden_target_is_always_among_the_places_and_what_it_does_unseen_changes_nothing() {
    let (mut rounds, mut cleared) = (0, 0);
    for seed in 0..4 {
        let guards = |simulation: &Simulation| ["a", "b", "c"].map(|name| feet(simulation, name));
        let (mut while_it_runs, mut while_it_stays, mut last) = (Vec::new(), Vec::new(), None);
        search(seed, flight(seed), |simulation| {
            while_it_runs.push(guards(simulation));
            let navigation = simulation.world().navigation();
            let Some((_, sweep, members)) = navigation.searches().iter().next() else { return };
            // It stands as of its last round, so it is checked on the tick that has one.
            if let Some(before) = last.replace(sweep.clone()).filter(|last| last != sweep) {
                let mesh = navigation.meshes().next().unwrap();
                assert!(
                    sweep.could_be_at(mesh, feet(simulation, "intruder")),
                    "seed {seed} at {:?}",
                    simulation.time()
                );
                assert_eq!(members.count(), 3);
                rounds += 1;
                cleared += before.places().filter(|&(place, _)| !sweep.could_be_at(mesh, place)).count();
            }
        });
        search(seed, |_| {}, |simulation| while_it_stays.push(guards(simulation)));
        assert!(while_it_runs.iter().zip(&while_it_stays).all(|(a, b)| a == b), "seed {seed}");
    }
    assert!(rounds > 40 && cleared > 0, "{rounds} rounds, {cleared} places cleared");
}

#[test]
fn a_brain_of_the_scene_wins_over_a_built_in_one_and_each_built_in_one_can_be_copied() {
    assert_holds(&scene(
        "brain = [{ name = 'guard', state = [{ name = 'mine' }] }]\nagent = [{ name = 'a', brain = 'guard' }]\nexpect = [{ agent = 'a', state = 'mine' }]",
    ));
    let copies = hulldown_scenes::Scene::load("people-brains").unwrap();
    let copies = &copies.text()[copies.text().find("[[kind]]").unwrap()..];
    for (name, original, copy) in
        [("heist", "brain = \"guard\"", "brain = 'my_guard'"), ("raid", "brain = \"brawler\"", "kind = 'my_brawler'")]
    {
        let text = hulldown_scenes::Scene::load(name).unwrap().with("duration", "30").unwrap().text().to_owned();
        assert!(text.contains(original));
        assert_eq!(run(&scene(&(text.replace(original, copy) + copies))), run(&scene(&text)), "{name}");
    }
}

#[test]
fn keys_that_do_not_fit_a_person_are_refused_with_their_cause() {
    for (keys, cause) in [
        ("brain = 'guard'", "add `character = {}`"),
        ("character = {}, vehicle = 'tank'", "a `character` or a `vehicle`"),
        ("character = {}, ball = 1", "has its own shape"),
        ("character = {}, gun = {}", "`gun` needs a `vehicle`"),
        ("character = { height = 0.5 }", "three times the radius"),
        ("character = { run_sped = 3 }", "run_speed"),
        ("character = {}, patrol = [[1e6, 0, 0]]", "within"),
    ] {
        let message = refusal(&format!("agent = [{{ name = 'a', {keys} }}]"));
        assert!(message.contains(cause), "{keys}: {message}");
    }
}
