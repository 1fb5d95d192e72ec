//! Navigation from files: areas, doors, queries, what is said of routes, and slicing.

#[path = "../../benches/journeys/hazards.rs"]
mod hazards;
#[path = "../../benches/journeys/tally.rs"]
mod tally;

use hulldown::bodies::BodyKind;
use hulldown::characters::Character;
use hulldown::{Vec3, Why};
use hulldown_scenes::{Scene, Simulation};

use crate::{assert_holds, refusal, scene, start, step};

fn routes() -> Simulation {
    start(&Scene::load("routes").unwrap())
}

fn position(simulation: &Simulation, name: &str) -> Vec3 {
    simulation.ai().roster().get(simulation.agent(name).unwrap()).unwrap().placement().unwrap().position
}

fn tiles(simulation: &Simulation) -> usize {
    simulation.world().navigation().meshes().next().unwrap().tile_count()
}

#[test]
fn each_hazard_is_got_past_in_a_layout_at_an_angle() {
    let mut all = tally::Tally::default();
    for (name, hazard) in hazards::ALL {
        let tally = tally::Tally::of(&hazard(0));
        assert_eq!(tally.failures, [""; 0], "{name}");
        all.add(tally);
    }
    assert!(all.arrived > hazards::ALL.len() && all.arrived == all.journeys && all.fell + all.gave_up == 0);
}

#[test]
fn vehicles_keep_to_the_ground_that_suits_them() {
    let (mut simulation, mut crossings) = (routes(), [None; 2]);
    while simulation.step() < 12 * 60 {
        for (name, crossing) in ["tank", "car"].iter().zip(&mut crossings) {
            *crossing = crossing.or(Some(position(&simulation, name)).filter(|place| place.x > 0.0));
        }
        let level = simulation.world().navigation().level();
        let (_, mines) = level.areas().find(|(_, area)| &*area.kind == "forbidden").unwrap();
        assert!(!mines.volume.contains(position(&simulation, "visitor").with_y(0.0)));
    }
    let [tank, car] = crossings.map(|place| place.unwrap().z);
    assert!((tank - 4.0).abs() < 3.0 && (car + 18.0).abs() < 4.5, "at {tank} and {car}");
}

#[test]
fn why_says_what_is_in_the_way() {
    for state in ["shut", "locked"] {
        let text = routes().scene().text().replace("door = \"shut\"", &format!("door = '{state}'"));
        let mut simulation = Simulation::new(&scene(&text)).unwrap();
        simulation.ai_mut().set_explaining(true);
        while simulation.step() < 14 * 60 {}
        let [visitor, lookout] = ["visitor", "lookout"].map(|name| simulation.agent(name).unwrap());
        let thinking =
            Why::new(&simulation.frame(&mut Default::default()), visitor, lookout).unwrap().thinking.join("\n");
        assert!(thinking.contains("visitor gave up going to (28.0, 0.0, 40.0)"), "{thinking}");
        assert!(thinking.contains(&format!("m short: the door `gate` is {state}")), "{thinking}");
    }
}

#[test]
fn a_brain_sees_what_came_of_its_route() {
    assert_holds(&scene(
        "obstacle = [{ plane = true }, { box = [20, 9, 20], position = [30, 0, 0] }]
        brain = [{ name = 'b', state = [
          { name = 'go', do = 'go_to(30, 0, 0)', transitions = [{ to = 'short', when = 'route(partial) and route_gap > 11' }] },
          { name = 'short' }] }]
        agent = [{ name = 'a', vehicle = 'tank', brain = 'b' }]
        expect = [{ agent = 'a', state = 'short', at = [1, 10] }, { event = 'route', status = 'partial', gap = 12.5, tolerance = 1 }]",
    ));
}

#[test]
fn a_save_at_any_stage_of_slow_building_and_searching_goes_on_the_same() {
    let scene = Scene::load("routes").unwrap().with("navigation", "{ tiles = 1, polygons = 2 }").unwrap();
    let mut unbroken = start(&scene);
    for tick in [1, 3, 125, 19 * 60 + 30] {
        while unbroken.step() < tick {}
        let mut resumed = Simulation::load(&unbroken.save().unwrap(), "routes.save").unwrap();
        let mut unsaved = unbroken.clone();
        for _ in 0..90 {
            assert_eq!(step(&mut resumed), step(&mut unsaved));
        }
        assert_eq!(resumed.state_hash(), unsaved.state_hash(), "saved on tick {tick}");
    }
}

#[test]
fn on_a_map_of_eight_kilometres_only_the_ground_in_use_is_built() {
    let mut simulation = start(&scene(
        "obstacle = [{ box = [8000, 2, 8000], position = [0, -1, 0] }, { box = [2, 9, 200], position = [-3800, 0, -3900] }]
        agent = [{ name = 'a', vehicle = 'tank', position = [-3900, 1, -3900], patrol = [[-3700, 0, -3900], [3900, 0, 3900]] }]",
    ));
    let mut has_been_there = false;
    while simulation.step() < 70 * 60 {
        has_been_there |= position(&simulation, "a").distance(Vec3::new(-3700.0, 1.0, -3900.0)) < 4.0;
    }
    assert!(has_been_there && position(&simulation, "a").z > -3850.0);
    assert!(tiles(&simulation) < 1500, "{} of 62,500", tiles(&simulation));
}

#[test]
fn the_ground_round_those_who_have_gone_is_freed() {
    let mut text = "obstacle = [{ plane = true }]\n".to_owned();
    for index in 0..20 {
        text += &format!("[[agent]]\nname = 'p{index}'\ncharacter = {{}}\nposition = [{}, 0.9, 0]\n", index * 100);
    }
    text.extend((1..20).map(|index| format!("[[script]]\nat = 0.1\ndo = 'despawn'\nagent = 'p{index}'\n")));
    let mut simulation = start(&scene(&text));
    simulation.step();
    let at_first = tiles(&simulation);
    while simulation.step() < 610 {}
    assert!(at_first > 1500 && tiles(&simulation) < 100, "from {at_first} to {}", tiles(&simulation));
}

#[test]
fn people_of_near_widths_share_a_few_meshes_in_any_order_and_none_is_too_wide_for_them() {
    for stride in [1, 7, 19] {
        let person = |index: usize| {
            let (radius, x) = (0.29 + 0.001 * (index * stride % 20) as f32, index as f32 * 0.8 - 8.0);
            format!("[[agent]]\nname = 'p{index}'\ncharacter = {{ radius = {radius} }}\nposition = [{x}, 0.9, 0]\n")
        };
        let people: String = (1..=20).map(person).collect();
        let mut simulation = start(&scene(&format!("obstacle = [{{ plane = true }}]\n{people}")));
        simulation.step();
        let navigation = simulation.world().navigation();
        assert!(navigation.meshes().count() <= 3, "{stride}");
        for step in 0..20 {
            let traits = Character::new().radius(0.29 + 0.001 * step as f32).traits();
            let mesh = navigation.mesh(&traits).unwrap();
            assert!(mesh.body().radius <= traits.size.radius && mesh.tile_count() > 0, "{stride}, {step}");
        }
    }
}

#[test]
fn bad_keys_are_refused_with_their_place_and_cause() {
    let cases = [
        ("area = [{ kind = 'mud' }]", "one of `box`, `cylinder` and `outline`"),
        ("area = [{ kind = 'mud', outline = [[0, 0], [1, 1]] }]", "2 corners"),
        ("link = [{ kind = 'lader', from = [0, 0, 0], to = [0, 3, 0] }]", "did you mean `ladder`?"),
        ("navigation = { tiles = 0 }", "tiles"),
        ("agent = [{ name = 'a', vehicle = 'car', costs = { mud = -1 } }]", "`mud` costs -1"),
        ("obstacle = [{ name = 'a', plane = true, door = 'shut' }]", "a door needs a shape"),
        (
            "script = [{ do = 'door', obstacle = 'a', state = 'open' }]\nobstacle = [{ name = 'a', ball = 1 }]",
            "is no door",
        ),
        ("query = [{ name = 'q' }]", "`radius` or `rings`"),
        ("query = [{ name = 'q', radius = 9, tests = [{ measure = 'height' }] }]", "does nothing"),
        (
            "brain = [{ name = 'b', state = [{ name = 's', do = 'go_to_best(cver)' }] }]\nquery = [{ name = 'cover', radius = 9 }]",
            "cover",
        ),
    ];
    for (text, cause) in cases {
        let error = refusal(&format!("\n{text}"));
        assert!(error.starts_with("scene.toml:2:") && error.contains(cause), "{text}\ngave {error}");
    }
    let misspelt = scene(
        "area = [{ kind = 'Mud', box = [1, 1, 1] }]\nagent = [{ name = 'a', vehicle = 'car', costs = { MUD = 2, mudd = 2 } }]",
    );
    let warnings: Vec<_> = misspelt.warnings().map(|warning| warning.to_string()).collect();
    assert!(matches!(&warnings[..], [only] if only.contains("`mudd`; did you mean `mud`?")), "{warnings:?}");
}
