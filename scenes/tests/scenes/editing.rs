use hulldown_scenes::Scene;

use crate::{assert_holds, project, run, run_on, scene, start, step};

const TABLES: &str = "# The yard.\ntick_rate = 30\nduration = 1 # short\n\n[[agent]]\nname = 'red.1'\nteam = 1\nsight = {}\n\n\
                      [[agent]]\nname = 'red 2' # the second\nteam = 2\n";
const INLINE: &str = "tick_rate = 30\nduration = 1\nagent = [{ name = 'red.1', team = 1, sight = {} }, { name = 'red 2' }]\n\
                      script = [\n  { at = 0.9, do = 'balance' }, # the second\n]\nexpect = [{ event = 'seen' }]\n";

#[test]
fn a_key_is_set_by_name_prefix_or_number_and_comments_stay() {
    let edited = scene(TABLES).with("duration", "2").unwrap().with("agent.red.1.sight.range", "7").unwrap();
    assert_eq!(edited.text(), TABLES.replace("1 # short", "2 # short").replace("{}", "{ range = 7 }"));
    assert_eq!(edited.last_tick(), 60);
    assert_eq!(edited.with("agent.red*.brain", "sentry").unwrap().text().matches("brain = \"sentry\"").count(), 2);
    assert!(edited.with("agent.2.team", "9").unwrap().text().ends_with("team = 9\n"));
}

#[test]
fn a_bad_setting_is_refused_with_its_cause() {
    let cause = |key, value| scene(TABLES).with(key, value).unwrap_err().cause().to_owned();
    assert!(cause("defaults.sight.rnage", "7").ends_with("did you mean `range`?"));
    assert!(cause("agent.rde 2.team", "7").ends_with("did you mean `red 2`?"));
    assert!(cause("duration.x", "7").ends_with("`duration` is not a table, so it has no keys"));
}

#[test]
fn an_edit_in_mid_run_exports_as_a_scene_that_runs_the_same() {
    for text in [TABLES, INLINE] {
        let mut simulation = start(&scene(text));
        let mut records: Vec<_> = (0..10).flat_map(|_| step(&mut simulation)).collect();
        let edit = "[[script]]\ndo = 'move'\nagent = 'red 2'\nposition = [20, 0, 0]\n\
                    [[script]]\ndo = 'set'\nagent = 'red.1'\n[script.sight]\nrange = 10";
        simulation.add_script(edit).unwrap();
        records.extend(run_on(&mut simulation));
        assert!(records.iter().any(|record| record.event() == "unseen" && record.tick() == 10));
        assert!(simulation.scene().text().contains("# the second\n"));
        assert_eq!(run(&scene(simulation.scene().text())), records);
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut simulation = start(&scene(TABLES));
    simulation.step();
    let good = "[[script]]\ndo = 'despawn'\nagent = 'red 2'\n";
    for bad in
        ["[[script]]\ndo = 'despawn'\nagent = 'blue'", "[[script]]\nat = 0\ndo = 'balance'", "[[agent]]\nname = 'x'"]
    {
        assert!(simulation.add_script(&format!("{good}{bad}")).is_err(), "{bad}");
        assert_eq!(simulation.scene().text(), TABLES);
    }
}

#[test]
fn every_record_turns_into_an_expectation_that_holds() {
    let sample = Scene::load(project("tests/formats/scene-1.toml")).unwrap();
    let mut records = run(&sample);
    records.sort_by_key(|record| (record.event(), std::cmp::Reverse(record.tick())));
    records.dedup_by_key(|record| record.event());
    assert!(records.len() > 15);
    let edited = records.iter().fold(sample.clone(), |scene, record| scene.with_expectation(record).unwrap());
    assert_eq!(edited.expectation_count(), sample.expectation_count() + records.len());
    assert_holds(&edited);

    let odd = scene(&TABLES.replace("'red 2'", r#""\"\u007f\u001b\\""#));
    assert_holds(&odd.with_expectation(&run(&odd)[0]).unwrap());
}

#[test]
fn a_scene_written_to_another_folder_still_finds_its_meshes() {
    let (sample, folder) = (Scene::load(project("tests/formats/scene-1.toml")).unwrap(), tempfile::tempdir().unwrap());
    sample.write(folder.path().join("copy.toml")).unwrap();
    assert_eq!(run(&Scene::load(folder.path().join("copy.toml")).unwrap()), run(&sample));
}
