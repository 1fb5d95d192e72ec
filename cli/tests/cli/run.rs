use serde_json::{Value, json};

use crate::{Desk, YARD};

#[test]
fn a_run_prints_a_timeline_and_a_summary() {
    let out = Desk::new().out("run yard.toml");
    assert!(out.starts_with("Yard\n\n    0.00 s  guard sees fox\n"), "{out}");
    assert!(out.contains("    6.00 s  guard loses fox (timeout)\n") && out.contains("Ran 81 ticks at 10 Hz, to 8 s"));
    assert!(out.ends_with("guard  1     living  100     idle   -\nfox    2     living  100     -      -\n"), "{out}");
}

#[test]
fn the_end_of_a_fight_is_told_once_and_in_the_summary() {
    let desk = Desk::new();
    desk.write(
        "yard.toml",
        &YARD.replace(r#""move", agent = "fox""#, r#""hit", agent = "fox", by = "guard", amount = 100"#),
    );
    let out = desk.out("run yard.toml");
    assert_eq!(out.matches("    1.00 s  team 1 has won\n").count(), 1, "{out}");
    assert!(out.contains("Won by team 1, at 1 s.\n"), "{out}");
}

#[test]
fn json_is_one_event_a_line_with_statuses_last_in_each_tick() {
    let desk = Desk::new();
    let records = desk.json("run yard.toml --json --status --duration 1");
    let kinds: Vec<_> = records.iter().take(6).map(|record| record["event"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["seen", "target_found", "state_changed", "status", "status", "status"]);
    let status = json!({
        "tick": 10, "time": 1.0, "event": "status", "agent": "guard", "position": [0.0, 0.0, 0.0],
        "facing": [1.0, 0.0, 0.0], "life": "living", "health": 100.0, "sensed": [], "target": "fox",
        "in_fire_range": false, "last_known": [5.0, 0.0, 0.0], "lose_in": 5.0, "state": "search", "role": null,
        "investigate": null, "stare_level": null, "clarity": [], "light": 1.0, "known": [],
    });
    assert_eq!(records[records.len() - 2], status);
    assert_eq!(desk.out("run yard.toml --quiet"), "");
}

#[test]
fn stats_count_ticks_contacts_and_rays_and_time_each_stage() {
    let desk = Desk::new();
    desk.out("run yard.toml --quiet --stats stats.json");
    let stats: Value = serde_json::from_str(&desk.read("stats.json")).unwrap();
    assert_eq!([&stats["ticks"], &stats["agents"], &stats["contacts"]], [81, 2, 10]);
    assert!(stats["rays"].as_u64() >= Some(81));
    for stage in ["physics", "sensors", "handler", "brains", "tick"] {
        let [median, p99, tick] = [&stats["median_ms"][stage], &stats["p99_ms"][stage], &stats["p99_ms"]["tick"]];
        assert!(median.is_f64() && median.as_f64() <= p99.as_f64() && p99.as_f64() <= tick.as_f64(), "{stats}");
    }
}

#[test]
fn saving_and_resuming_prints_what_an_unbroken_run_does() {
    let desk = Desk::new();
    let whole = desk.out("run yard.toml --json --status --threads 1");
    let first = desk.out("run yard.toml --json --status --duration 3 --save a.save --record a.mcap");
    assert_eq!(first.clone() + &desk.out("run yard.toml --json --status --resume a.save --threads 3"), whole);
    let second = desk.out("run --json --status --resume a.save --duration 5 --save b.save");
    assert_eq!(first + &second + &desk.out("run --json --status --resume b.save"), whole);
}

#[test]
fn a_save_goes_on_only_with_its_own_scene_and_seed() {
    let desk = Desk::new();
    desk.out("run yard.toml --duration 3 --seed 4 --save a.save");
    desk.assert_refused("run patrol --resume a.save", "a.save: was saved from another scene");
    desk.assert_refused("run --resume a.save --seed 5", "was saved with seed 4");
    desk.assert_refused("run --resume yard.toml", "yard.toml: is not a Hulldown save");
    desk.write("longer.toml", &YARD.replace("duration = 8", "duration = 9 # longer"));
    assert!(desk.out("run longer.toml --resume a.save").contains("Ran 60 ticks"));
}

#[test]
fn the_seed_decides_what_is_random() {
    let desk = Desk::new();
    let prey: String = (0..50).map(|n| format!("{{ name = 'prey {n}' }},")).collect();
    desk.write(
        "dice.toml",
        &format!("seed = 1\nagent = [{{ name = 'wolf', sight = {{}}, target.selector = 'random' }}, {prey}]"),
    );
    let run = |flags: &str| desk.out(&format!("run dice.toml --json --duration 0 {flags}"));
    assert_eq!(run(""), run("--seed 1"));
    assert_ne!(run(""), run("--seed 2"));
}

#[test]
fn bad_input_is_pointed_at_and_gives_status_2() {
    let desk = Desk::new();
    desk.write("typo.toml", "[[agent]]\nname = '守衛'\ntarget = { initial_target = '守衛', pined = true }\n");
    let marked = "error: typo.toml:3:35: unknown key `pined`; did you mean `pinned`?\n  |\n\
                  3 | target = { initial_target = '守衛', pined = true }\n  \
                  |                                     ^^^^^\n";
    for command in ["run typo.toml", "check typo.toml", "why typo.toml a b", "typo.toml"] {
        desk.assert_refused(command, marked);
    }
    desk.assert_refused("run yrad.toml", "did you mean `yard.toml`?");
    desk.assert_refused("run patorl", "did you mean `patrol`?");
    desk.assert_refused("rnu", "did you mean `run`?");
    desk.assert_refused("run yard.toml --duration -1", "expected a number of seconds");
    desk.assert_refused("run yard.toml --duration 1e12", "beyond the limit");
    desk.assert_refused("run yard.toml --threads 0", "--threads");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_bare_command_says_so_and_runs() {
    let desk = Desk::new();
    let ran = desk.run("yard.toml");
    assert_eq!((ran.status, ran.out), (Some(0), desk.out("run yard.toml")));
    assert!(ran.err.contains("no display") || ran.err.contains("no window"), "{}", ran.err);
}

#[test]
fn names_cannot_command_the_terminal() {
    let desk = Desk::new();
    let text = YARD
        .replace("fox", r"f\u001b[2J\u0007\u009b\u202eox")
        .replace("Yard", r"\u001b]0;x")
        .replace("at = 6", "at = 5");
    desk.write("yard.toml", &text);
    for command in ["run yard.toml --status", "test yard.toml", "why yard.toml guard nobody", "run yard.toml --json"] {
        let ran = desk.run(command);
        let printed = ran.out + &ran.err;
        assert!(
            printed.contains("[2J") && !printed.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']),
            "{command}\n{printed}"
        );
    }
    assert_eq!(desk.json("run yard.toml --json")[0]["target"], "f\u{1b}[2J\u{7}\u{9b}\u{202e}ox");
}
