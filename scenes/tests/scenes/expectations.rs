use hulldown_scenes::{Scene, Verdict};

use crate::{refusal, scene, scenes_in, verdicts};

const YARD: &str = r#"tick_rate = 10
duration = 2
agent = [{ name = "guard", team = 1, sight = {}, brain = "sentry" }, { name = "fox", team = 2, position = [5, 0, 0] }]
script = [{ at = 1, do = "move", agent = "fox", position = [50, 0, 0] }, { at = 1.5, do = "despawn", agent = "fox" }]
"#;

fn verdict(keys: &str) -> Verdict {
    verdicts(&scene(&format!("{YARD}expect = [{{ {keys} }}]"))).remove(0)
}

fn failure(keys: &str) -> String {
    verdict(keys).failure().expect(keys).to_string()
}

#[test]
fn an_expectation_that_could_never_match_is_an_error_and_no_pass() {
    let cases = [
        ("event = 'target_fonud', count = 0", "did you mean `target_found`?"),
        ("event = 'seen', agent = 'gaurd', count = 0", "did you mean `guard`?"),
        ("event = 'seen', reason = 'timeout', count = 0", "unknown seen field `reason`"),
        ("event = 'target_lost', reason = 'time_up', count = 0", "unknown value `time_up`"),
        ("event = 'state_changed', to = 'atack', count = 0", "did you mean `attack`?"),
        ("event = 'role_changed', role = 'atacker', count = 0", "did you mean `attacker`?"),
        ("event = 'threat_refused', reason = 'stail', count = 0", "did you mean `stale`?"),
        ("event = 'threat_changed', instance = 'arena', count = 0", "unknown threat instance `arena`"),
        ("event = 'heard', position = 3, count = 0", "`position`: expected a list of 3 numbers"),
        ("agent = 'guard', sensed = ['fix']", "did you mean `fox`?"),
        ("agent = 'guard', helth = 1", "did you mean `health`?"),
        ("agent = 'guard', count = 1", "needs an `event`"),
        ("target = 'fox'", "needs an `event` or an `agent`"),
        ("event = 'seen', count = 0, at = 2.1", "covers no tick: the last one is at 2 s"),
        ("event = 'seen', count = 0, at = [0.11, 0.19]", "covers no tick: it falls between 0.1 s"),
        ("event = 'seen', count = 0, at = [2, 1]", "covers no tick"),
    ];
    for (keys, words) in cases {
        let error = refusal(&format!("{YARD}expect = [{{ {keys} }}]"));
        assert!(error.starts_with("scene.toml:5:") && error.contains(words), "{keys}\ngave {error}");
    }
}

#[test]
fn ends_are_included_numbers_have_a_tolerance_and_false_matches_none() {
    let holding = [
        "event = 'unseen', at = [1, 1.4]",
        "event = 'unseen', at = [0.5, 1]",
        "event = 'unseen', tick = 10, time = 1, at = [0, inf]",
        "agent = 'fox', position = [5.009, 0, 0], at = [0, 0.9]",
        "agent = 'fox', position = [50.4, 0, 0], tolerance = 0.5, at = [1, 2]",
        "agent = 'guard', last_known = false, in_fire_range = true, at = 0.9",
    ];
    holding.into_iter().for_each(|keys| assert_eq!(verdict(keys).failure(), None, "{keys}"));
    assert!(failure("agent = 'fox', position = [5.011, 0, 0], at = 0").contains("`position` is [5, 0, 0], not [5.011"));
    assert!(failure("agent = 'fox', at = [1.5, 2]").contains("does not exist on any tick"));
}

#[test]
fn a_failure_says_what_happened_instead_and_what_to_ask() {
    assert!(failure("event = 'unseen', at = 0.5").ends_with("instead, at 1 s (tick 10): guard no longer sees fox"));
    assert!(failure("event = 'seen', count = 0").ends_with("one too many at 0 s (tick 0): guard sees fox"));
    assert!(failure("event = 'died'").ends_with("the whole run has no `died`"));
    let verdict = verdict("agent = 'guard', sensed = ['fox']");
    let inquiry = verdict.inquiry().unwrap();
    assert_eq!((verdict.line(), &*inquiry.agent, &*inquiry.target, inquiry.tick), (5, "guard", "fox", 10));
}

#[test]
fn each_expected_event_fails_when_it_is_forbidden() {
    let mut tried = 0;
    for scene in scenes_in("tests/conformance/targeting") {
        let before = verdicts(&scene);
        for (index, verdict) in
            before.iter().enumerate().filter(|(_, verdict)| verdict.expectation().starts_with("event"))
        {
            let count = if verdict.expectation().contains("count = 0") { "1" } else { "0" };
            let wrong: Scene = scene.with(&format!("expect.{}.count", index + 1), count).unwrap();
            let failed = verdicts(&wrong).iter().map(|verdict| verdict.failure().is_some()).collect::<Vec<_>>();
            assert_eq!(failed, (0..before.len()).map(|other| other == index).collect::<Vec<_>>());
            tried += 1;
        }
    }
    assert!(tried > 20);
}
