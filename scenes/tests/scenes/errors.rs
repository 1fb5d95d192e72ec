use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{project, refusal, scene};

const GUARD: &str = "[[agent]]\nname = 'guard'\n";

/// Checks the line and some words of the error for each text, which follows the two lines of `GUARD`.
fn assert_refused(cases: &[(&str, usize, &str)]) {
    for (text, line, words) in cases {
        let error = refusal(&format!("{GUARD}{text}"));
        assert!(error.starts_with(&format!("scene.toml:{line}:")) && error.contains(words), "{text}\ngave {error}");
    }
}

#[test]
fn a_misspelt_key_gets_its_line_and_the_nearest_spelling() {
    assert_refused(&[
        ("postion = [0, 0, 0]", 3, "unknown key `postion`; did you mean `position`?"),
        ("Team = 1", 3, "did you mean `team`?"),
        ("[agent.target]\npinned = true\nlose_intenral = 3", 5, "did you mean `lose_internal`?"),
        ("target = { selector = { fixd = 'gate' } }", 3, "did you mean `fixed`?"),
        ("path = [\n{ at = 0, position = [0, 0, 0] },\n{ at = 1, positon = [0, 0, 0] },\n]", 5, "`position`?"),
        ("[[obstacles]]\nball = 1", 3, "did you mean `obstacle`?"),
        ("[[obstacle]]\nbal = 1", 4, "did you mean `ball`?"),
        ("sight = false\n[defaults]\nsight = { fvo = 3 }", 5, "did you mean `fov`?"),
        ("[pool]\nrounds = 3", 4, "did you mean `round`?"),
        ("[threat.presets.raid]\nmax_actor = 3", 4, "did you mean `max_actors`?"),
        ("[[script]]\ndo = 'hit'\nagent = 'guard'\nby = 'guard'\namuont = 3", 7, "did you mean `amount`?"),
        ("[[script]]\ndo = 'set'\nagent = 'guard'\ntaem = 3", 6, "did you mean `team`?"),
        ("[[script]]\ndo = 'balance'\nagent = 'guard'", 5, "unknown key `agent`"),
    ]);
}

#[test]
fn a_brain_may_name_only_parts_that_an_agent_who_runs_it_has() {
    let agent = "brain = 'b'\nmounts = [{ name = 'dish' }]\nsensors = [{ name = 'radar' }]\n[[brain]]\nname = 'b'\n";
    let inner = "tree = { brain = 'c' }\n[[brain]]\nname = 'c'\n";
    assert_refused(&[
        (&format!("{agent}tree = 'point_mount(dihs)'"), 8, "unknown mount `dihs`; did you mean `dish`?"),
        (&format!("{agent}tree = 'switch_on(dish)'"), 8, "unknown sensor `dish`"),
        (&format!("{agent}tree = {{ if = 'probe(front) < 3' }}"), 8, "unknown probe `front`"),
        (&format!("{agent}{inner}tree = {{ if = 'sensed_by(rader)' }}"), 11, "did you mean `radar`?"),
    ]);
    let given_later = "[[script]]\ndo = 'set'\nagent = 'guard'\nsensors = [{ name = 'sonar' }]";
    scene(&format!("{GUARD}{agent}tree = ['turn_mount(dish, 9)', 'switch_on(sonar)']\n{given_later}"));
}

#[test]
fn a_bad_value_of_perception_gets_its_line_and_its_cause() {
    let (bush, hill) =
        ("[[obstacle]]\nname = 'bush'\nball = 1\n", "[[obstacle]]\nname = 'hill'\nheightfield.size = [9, 9]\n");
    assert_refused(&[
        (&format!("{bush}density = -1"), 6, "-1 is out of range"),
        (&format!("{bush}muffle = 2"), 6, "must be from 0 to 1"),
        (&format!("{hill}density = 1"), 6, "a dense shape must be convex"),
        (&format!("{hill}[[script]]\ndo = 'set'\nobstacle = 'hill'\ndensity = 1"), 8, "a dense shape must be convex"),
        (&format!("{bush}[[script]]\ndo = 'set'\nobstacle = 'bush'"), 6, "needs `density`"),
        (&format!("{bush}[[script]]\ndo = 'set'\nobstacle = 'bush'\nteam = 1"), 9, "unknown key `team`"),
        ("[[script]]\ndo = 'set'\nagent = 'guard'\ndensity = 1", 3, "only an obstacle has a `density`"),
        ("[agent.sight]\nfalloff = [[5, 1], [5, 0.5]]", 4, "its distances must rise, but 5 follows 5"),
        ("[agent.sight]\nmotion = [[0, -1]]", 4, "-1 is out of range"),
        ("[agent.sight]\nzones = [{ fov = 90, gian = 1 }]", 4, "did you mean `gain`?"),
        ("[agent.sight]\ndark = 2", 4, "must be from 0 to 1"),
        ("[[light]]\ncarried_by = 'gaurd'", 4, "unknown agent `gaurd`; did you mean `guard`?"),
        ("[[light]]\ndirection = [0, -1, 0]\nrange = 5", 5, "is a sun"),
        ("[[light]]\ndirection = [0, -1, 0]\ncarried_by = 'guard'", 5, "is a sun"),
        ("[[light]]\nfacing = [0, 0, 0]", 4, "is no direction"),
        (
            "[[light]]\nname = 'lamp'\n[[script]]\ndo = 'light'\nlight = 'lmap'\nintensity = 0",
            7,
            "did you mean `lamp`?",
        ),
        ("[[clue]]\nname = 'stain'", 3, "a clue needs one"),
        (
            "[[clue]]\nname = 'stain'\ntag = 'a'\n[[expect]]\nevent = 'noticed'\nclue = 'stian'",
            8,
            "did you mean `stain`?",
        ),
        ("[[script]]\ndo = 'noise'", 3, "needs an `agent` or a `position`"),
    ]);
}

#[test]
fn an_unknown_name_or_word_gets_its_line_and_the_nearest_spelling() {
    assert_refused(&[
        ("brain = 'sentyr'", 3, "unknown brain `sentyr`; did you mean `sentry`?"),
        ("fight_only = 'gaurd'", 3, "unknown agent `gaurd`; did you mean `guard`?"),
        ("target = { initial_target = 'gard' }", 3, "did you mean `guard`?"),
        ("target = { selector = 'closets' }", 3, "did you mean `closest`?"),
        ("filter = [\n'living',\n'enemy',\n]", 5, "the choices are `living`, `dying`, `dead`, `opponent`"),
        ("[[script]]\ndo = 'mvoe'", 4, "unknown command `mvoe`; did you mean `move`?"),
        ("[[script]]\ndo = 'assign'\nagent = 'guard'\ntarget = 'fox'", 6, "unknown agent `fox`"),
        ("[[script]]\ndo = 'remove'\nobstacle = 'wall'", 5, "unknown obstacle `wall`"),
        ("[[script]]\ndo = 'threat'\nop = 'remove'\ninstance = 'defualt'", 6, "did you mean `default`?"),
        ("[threat]\npreset = 'rade'\npresets.raid = {}", 4, "did you mean `raid`?"),
        ("[[threat.hooks]]\nid = 'x'\nmatch = { actor = 'gurd' }", 5, "did you mean `guard`?"),
        ("mesh = 'nowhere.obj'", 3, "there is no file `nowhere.obj`"),
    ]);
}

#[test]
fn a_value_out_of_range_gets_its_line_its_key_and_its_range() {
    assert_refused(&[
        ("sight = { fov = 400 }", 3, "`fov`: 400 is out of range: it must be from 0 to 360 degrees"),
        ("sight = { range = -1 }", 3, "`range`: -1 is out of range: it must be at least 0 metres"),
        ("sight = { range = nan }", 3, "`range`: NaN is out of range"),
        ("team = 256", 3, "`team`: expected a whole number from 0 to 255, found 256"),
        ("hostile_teams = [255]", 3, "from 0 to 254"),
        ("vehicle = 'tank'\ngun = { spread = 31 }", 4, "`spread`: 31 is out of range: it must be from 0 to 30 degrees"),
        ("ball = 0", 3, "must be above 0"),
        ("position = [0, 1e300, 0]", 3, "`position`: 1e300 is out of range"),
        ("facing = [0, 0, 0]", 3, "no direction"),
        ("stare = { half_angle = 2 }", 3, "from 5 to 90"),
        ("target = { lose_internal = inf }", 3, "`lose_internal`: inf is out of range"),
        ("sight_points = []", 3, "from 1 to 255"),
        ("[[script]]\ndo = 'balance'\nat = -1", 5, "`at`: -1 is out of range"),
        ("[threat]\nmelee_threshold = 0.5", 4, "`melee_threshold`: 0.5 is out of range"),
    ]);
    assert!(refusal("\ntick_rate = 0").starts_with("scene.toml:2:13: `tick_rate`: 0 is out of range"));
}

#[test]
fn a_value_of_the_wrong_kind_is_described_in_the_file_s_own_terms() {
    assert_refused(&[
        ("position = [1, 2]", 3, "`position`: expected a list of 3 numbers, found 2"),
        ("health = '100'", 3, "`health`: expected a number, found the text \"100\""),
        ("sight = 30", 3, "`sight`: expected a table in { }, found 30"),
        ("sight = [30]", 3, "expected a table in { }, found a list"),
        ("loop = 'yes'", 3, "expected true or false"),
        ("team = 1.5", 3, "expected a whole number"),
        ("health = 1,5", 3, "write decimals with a point"),
        ("brain = “sentry”", 3, "write straight quotes"),
        ("mesh = \"levels\\dungeon.obj\"", 3, "write a path with /"),
        ("[obstacle]\nball = 1", 3, "start each one with `[[obstacle]]`"),
    ]);
}

#[test]
fn keys_that_contradict_each_other_are_refused() {
    assert_refused(&[
        (GUARD, 4, "another agent is already named `guard`"),
        ("[[agent]]\nteam = 1", 3, "an agent needs a `name`"),
        ("ball = 1\nbox = [1, 1, 1]", 4, "two shapes"),
        ("plane = true", 3, "cannot be a `plane`"),
        ("path = [{ position = [0, 0, 0] }]\nvelocity = [1, 0, 0]", 4, "not both"),
        ("path = [{ at = 2, position = [0, 0, 0] },\n{ at = 1, position = [0, 0, 0] }]", 4, "forward in time"),
        ("target = { selector = { fixed = 'a', aware = 'lost' } }", 3, "one of `fixed`"),
        ("[[obstacle]]\nname = 'wall'", 3, "needs a shape"),
        ("[[obstacle]]\nball = 1\nyaw = 1\nrotation = [0, 0, 0]", 6, "not both"),
        ("[[obstacle]]\nball = 1\nscale = 2", 5, "only a `mesh`"),
        ("[[obstacle]]\nheightfield = { size = [1, 1], heights = [[0, 0],\n[0]] }", 5, "this row has 1 heights"),
        ("[threat.presets.a]\nextend = 'b'\n[threat.presets.b]\nextend = 'a'", 3, "cycle"),
        ("[pool]\nroles = [{ name = 'a' }, { name = 'a' }]", 3, "two roles are named `a`"),
        ("[[script]]\ndo = 'turn'\nagent = 'guard'", 3, "needs `facing` or `aim`"),
        ("[[script]]\ndo = 'threat'\nop = 'evade'\nenemy = 'guard'\namount = 1", 7, "takes no `amount`"),
    ]);
}

#[test]
fn a_newer_format_is_refused_as_such_before_its_new_keys() {
    assert!(refusal("weather = 'rain'\nformat = 2").contains("format 2 is newer than this Hulldown"));
}

#[test]
fn obstacles_may_share_a_name_that_no_command_uses() {
    let walls = "obstacle = [{ name = 'wall', ball = 1 }, { name = 'wall', ball = 2 }, { name = 'door', ball = 3 }]\n";
    let remove = |name: &str| format!("{walls}script = [{{ do = 'remove', obstacle = '{name}' }}]");
    assert!(refusal(&remove("wall")).contains("`wall` is ambiguous"));
    let mut simulation = crate::start(&scene(&remove("door")));
    simulation.step();
    let radii = simulation.physics().colliders.iter().map(|(_, collider)| collider.shape().as_ball().unwrap().radius);
    assert_eq!(radii.collect::<Vec<_>>(), [1.0, 2.0]);
}

#[test]
fn an_agent_that_could_not_spawn_later_is_refused_before_the_first_tick() {
    let selector = format!("{}'first'{}", "{ aware = 'lost', then = ".repeat(20), " }".repeat(20));
    let scene = scene(&format!("{GUARD}spawn_at = 5\ntarget.selector = {selector}"));
    assert_eq!(hulldown_scenes::Simulation::new(&scene).unwrap_err().line(), Some(2));
}

#[test]
fn an_empty_file_and_what_comes_after_the_last_tick_get_warnings() {
    let lines = |text: &str| scene(text).warnings().filter_map(|warning| warning.line()).collect::<Vec<_>>();
    assert_eq!(lines(&format!("[[script]]\nat = 11\ndo = 'balance'\n{GUARD}spawn_at = 11")), [1, 5]);
    assert_eq!(lines(""), [1]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_scene_with_any_number_replaced_is_refused_at_a_line_or_runs(
        place in any::<prop::sample::Index>(),
        value in prop::sample::select(&["0", "-1", "1e-9", "1e7", "1e15", "1e300", "inf", "nan", "false", "''", "[]", "{}"][..]),
    ) {
        let path = project("tests/formats/scene-1.toml");
        let text = std::fs::read_to_string(&path).unwrap();
        let is_number = |c: char| c.is_ascii_digit() || c == '.';
        let starts = text.match_indices([' ', '[']).map(|(at, _)| at + 1).filter(|&at| text[at..].starts_with(is_number));
        let start = *place.get(&starts.collect::<Vec<_>>());
        let changed = format!("{}{value}{}", &text[..start], text[start..].trim_start_matches(is_number));
        match hulldown_scenes::Scene::parse(&changed, &path) {
            Ok(scene) => {
                let mut simulation = crate::start(&scene);
                prop_assert_eq!((0..110).map(|_| simulation.step()).last(), Some(109));
            }
            Err(error) => prop_assert!(error.line().is_some(), "{error}"),
        }
    }
}
