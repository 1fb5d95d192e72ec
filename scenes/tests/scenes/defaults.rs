//! What senses and targets do when a scene asks for nothing special.

use hulldown::{Agent, Ai, Sight, ThreatCommand, ThreatRefusal, ThreatSettings};
use hulldown_profiles::Profiles;

use crate::{assert_holds, scene, scenes_in, start};

#[test]
fn the_scenes_of_defaults_hold() {
    scenes_in("tests/conformance/faults/defaults").iter().for_each(assert_holds);
}

fn reach_of_zone(agent: &Agent) -> f32 {
    let sight = agent.senses.sight.as_ref().unwrap();
    sight.zones[0].range_in(sight)
}

#[test]
fn inherited_zones_stay_within_a_shortened_sight() {
    const KINDS: &str = "kind = [
        { name = 'sniper', sight = { range = 30, zones = [{ fov = 10, range = 50 }] } },
        { name = 'dazzled', extends = 'sniper', sight.range = 4 },
        { name = 'goggled', character = {}, brain = 'guard', sight.zones = [{ range = 50 }] },
    ]";
    let cases = [
        ("", "character = {}, brain = 'guard'", 10.0),
        ("", "character = {}, brain = 'guard', sight.range = 4", 4.0),
        ("", "character = {}, brain = 'guard', sight.range = 15", 10.0),
        ("sight.range = 4", "character = {}, brain = 'guard'", 4.0),
        ("", "character = {}, brain = 'guard', sight = { range = 4, zones = [{ range = 10 }] }", 10.0),
        ("", "kind = 'sniper'", 50.0),
        ("", "kind = 'sniper', sight.range = 40", 50.0),
        ("", "kind = 'sniper', sight.range = 20", 20.0),
        ("", "kind = 'dazzled'", 4.0),
        ("", "kind = 'dazzled', sight.range = 12", 12.0),
        ("", "kind = 'dazzled', sight.range = 30", 50.0),
        ("", "kind = 'dazzled', sight.zones = [{ range = 9 }]", 9.0),
        ("", "kind = 'goggled', sight.range = 24", 24.0),
        ("", "kind = 'goggled', sight.range = 27", 50.0),
        ("sight.range = 40", "kind = 'goggled', sight.range = 35", 35.0),
        ("sight.zones = [{ range = 10 }]", "sight.range = 4", 4.0),
        ("sight = { range = 60, zones = [{ range = 70 }] }", "sight.range = 45", 45.0),
    ];
    for (defaults, own, reach) in cases {
        let mut simulation =
            start(&scene(&format!("{KINDS}\ndefaults = {{ {defaults} }}\nagent = [{{ name = 'it', {own} }}]")));
        simulation.step();
        let agent = simulation.ai().agent(simulation.agent("it").unwrap()).unwrap();
        assert_eq!(reach_of_zone(&agent), reach, "{own} over {defaults}");
    }
}

#[test]
fn a_zone_shrinks_and_grows_back_with_the_range_that_a_command_sets() {
    assert_holds(&scene(
        "duration = 3
        kind = [{ name = 'guard', sight = { range = 25, fov = 60, zones = [{ range = 10 }] } }]
        agent = [{ name = 'guard', kind = 'guard', team = 1 }, { name = 'thief', team = 2, position = [8, 0, 0] }]
        script = [
            { at = 1, do = 'set', agent = 'guard', sight.range = 4 },
            { at = 2, do = 'set', agent = 'guard', sight.range = 25 },
        ]
        expect = [
            { agent = 'guard', sensed = ['thief'], at = [0, 0.9] },
            { agent = 'guard', sensed = [], at = [1, 1.9] },
            { agent = 'guard', sensed = ['thief'], at = [2, 3] },
        ]",
    ));
}

#[test]
fn zones_follow_a_range_that_a_game_or_a_reload_shortens() {
    let text = |range: u32| {
        format!(
            "kind = [{{ name = 'a', sight.zones = [{{ range = 10 }}] }}, {{ name = 'b', extends = 'a', sight.range = {range} }}]"
        )
    };
    let mut ai = Ai::new();
    let mut profiles = Profiles::parse(&text(30), "kinds.toml", &mut ai).unwrap();
    let mut settings = profiles.agent("b").unwrap();
    let agent = ai.spawn(hulldown::rapier3d::prelude::RigidBodyHandle::invalid(), settings.clone()).unwrap();
    profiles.reload_text(&text(4), &mut ai).unwrap();
    ai.load(&ai.save().unwrap()).unwrap();
    assert_eq!(reach_of_zone(&ai.agent(agent).unwrap()), 4.0);
    settings.senses.sight = settings.senses.sight.map(|sight: Sight| sight.range(6.0));
    assert_eq!(reach_of_zone(&settings), 6.0);
}

#[test]
fn the_range_sensor_of_a_tactical_tank_needs_no_light() {
    assert_holds(&scene(
        "duration = 0.5
        ambient = 0
        obstacle = [{ box = [200, 1, 200], position = [0, -0.5, 0] }]
        agent = [
            { name = 'tactical', team = 1, vehicle = 'tank', brain = 'tactical', position = [10, 1, 0] },
            { name = 'assault', team = 1, vehicle = 'tank', brain = 'assault', position = [-10, 1, 0] },
            { name = 'foe', team = 2, position = [0, 1, -50] },
        ]
        expect = [{ agent = 'tactical', sensed = ['foe'], at = 0.4 }, { agent = 'assault', sensed = [], at = 0.4 }]",
    ));
}

#[test]
fn a_path_ends_with_dying_and_does_not_go_on_after_a_revival() {
    assert_holds(&scene(
        "duration = 4
        defaults = { velocity = [1, 0, 0] }
        agent = [{ name = 'bleeding', dying_time = 9 }, { name = 'blinking' }, { name = 'corpse', life = 'dead' }]
        script = [
            { at = 1, do = 'hit', agent = 'bleeding', by = 'blinking', amount = 100 },
            { at = 2, do = 'heal', agent = 'bleeding', by = 'blinking', amount = 100 },
            { at = 3, do = 'set', agent = 'blinking', life = 'dead' },
            { at = 3, do = 'set', agent = 'blinking', life = 'living' },
        ]
        expect = [
            { agent = 'bleeding', life = 'living', position = [1, 0, 0], tolerance = 0.05, at = 4 },
            { agent = 'blinking', life = 'living', position = [3, 0, 0], tolerance = 0.05, at = 4 },
            { agent = 'corpse', position = [0, 0, 0], tolerance = 0.001, at = 4 },
        ]",
    ));
}

#[test]
fn a_hidden_target_that_an_order_gave_has_no_margin() {
    assert_holds(&scene(
        "duration = 3
        agent = [
            { name = 'wolf', team = 1, sight = { fov = 90 }, target = { retarget_every = 1 } },
            { name = 'sheep', team = 2, position = [0, 0, -20] },
            { name = 'dog', team = 2, position = [0, 0, 5] },
        ]
        script = [{ at = 0.5, do = 'assign', agent = 'wolf', target = 'dog' }]
        expect = [{ agent = 'wolf', target = 'sheep', at = [2, 3] }]",
    ));
}

#[test]
fn a_worlds_default_threat_tables_have_no_limit_until_one_is_set() {
    let tables_that_fit = |keys: &str, instance: &str, prepare: fn(&mut Ai)| {
        let agents: String = (0..70).map(|number| format!("{{ name = 'e{number}' }},")).collect();
        let mut simulation = start(&scene(&format!("agent = [{agents}]\nthreat = {{ {keys} }}")));
        simulation.step();
        let mut ai = simulation.ai().clone();
        prepare(&mut ai);
        let agents = ai.roster().ids().to_vec();
        let mut fitting = 0;
        for &enemy in &agents {
            ai.load(&ai.save().unwrap()).unwrap();
            let command = ThreatCommand::engage(enemy, agents[0]);
            let foreseen = ai.handlers().threat().get(instance).unwrap().preview(&command);
            assert_eq!(ai.threat_in(instance, command), foreseen);
            assert!(matches!(foreseen, Ok(_) | Err(ThreatRefusal::Capacity)));
            fitting += usize::from(foreseen.is_ok());
        }
        fitting
    };
    assert_eq!(tables_that_fit("preset = 'raid', presets.raid.max_actors = 5", "default", |_| {}), 70);
    assert_eq!(tables_that_fit("max_enemies = 64", "default", |_| {}), 64);
    assert_eq!(tables_that_fit("preset = 'few', presets.few.max_enemies = 3", "default", |_| {}), 3);
    let configure = |ai: &mut Ai| {
        ai.edit_threat(|book, _| book.configure("default", ThreatSettings::new().split_heal(true))).unwrap()
    };
    assert_eq!(tables_that_fit("", "default", configure), 70);
    let create =
        |ai: &mut Ai| ai.edit_threat(|book, events| book.create("raid", ThreatSettings::new(), events)).unwrap();
    assert_eq!(tables_that_fit("", "raid", create), 64);
}
