use crate::{Desk, YARD};

#[test]
fn folders_are_searched_and_a_pass_gives_status_0() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("more/deeper")).unwrap();
    desk.assert_refused("test more", "holds no .toml scenes");
    desk.write("more/deeper/Yard.TOML", YARD);
    desk.write("more/notes.txt", "not a scene");
    assert!(desk.out("test . boss").ends_with("\n3 of 3 scenes hold\n"));
}

#[test]
fn a_failure_shows_its_line_what_happened_instead_and_why() {
    let desk = Desk::new();
    desk.write("yard.toml", &format!("{}{{ agent = 'guard', sensed = ['fox'] }}]", YARD.replace("6 }]", "5 },")));
    let ran = desk.run("test yard.toml");
    assert_eq!(ran.status, Some(1));
    let parts = [
        "yard.toml:10:11: expected at least 1 such `target_lost`, but there were 0",
        "instead, at 6 s (tick 60): guard loses fox (timeout)",
        "yard.toml:11:1: at 1 s (tick 10): `sensed` is [], not [\"fox\"]",
        "why, on tick 10:\n      guard does not sense fox",
        "wall",
        "0 of 1 scene hold",
    ];
    parts.into_iter().for_each(|part| assert!(ran.out.contains(part), "{part}\n{}", ran.out));
}

#[test]
fn a_scene_that_expects_nothing_fails_and_one_that_cannot_be_read_gives_status_2() {
    let desk = Desk::new();
    desk.write("idle.toml", "");
    assert_eq!(desk.run("test idle.toml").status, Some(1));
    desk.write("broken.toml", "seed = ");
    let ran = desk.run("test .");
    assert_eq!(ran.status, Some(2));
    assert!(ran.err.contains("broken.toml:1:") && ran.out.contains("1 of 3 scenes hold"));
}

#[test]
fn junit_counts_every_expectation_and_keeps_names_as_text() {
    let desk = Desk::new();
    desk.write("odd.toml", &YARD.replace("fox", r#"<b>&\"\u0001]]>"#).replace("at = 6", "at = 5"));
    desk.write("broken.toml", "seed = ");
    desk.run("test . --junit report.xml");
    let report = desk.read("report.xml");
    assert!(
        report.contains(r#"<testsuites tests="3" "#) && report.contains(r#" failures="1" errors="1">"#),
        "{report}"
    );
    assert!(report.contains("&lt;b&gt;&amp;") && report.contains("line=\"10\""), "{report}");
    assert!(!report.contains("<b>") && !report.contains("]]>") && !report.contains('\u{1}'), "{report}");
}

#[test]
fn a_name_with_a_newline_starts_no_line_of_any_output() {
    let desk = Desk::new();
    let forged = YARD.replace("fox", r"x\nok forged\u001b").replace("team = 2", "free_for_all = true");
    desk.write("odd.toml", &forged.replace("at = 6", "at = 5"));
    desk.write("typo.toml", &forged.replace(r#"agent = "guard""#, r#"agent = "nobody at all""#));
    let (failed, refused) = (desk.run("test odd.toml"), desk.run("test typo.toml"));
    desk.out("sweep odd.toml --seeds 1 --set name=a\u{1b}b --csv table.csv");
    for text in [failed.out, refused.err, desk.read("table.csv")] {
        assert!(text.contains(r"\u{1b}") && !text.contains('\u{1b}'), "{text}");
        assert!(!text.lines().any(|line| line.trim_start().starts_with("ok forged")), "{text}");
    }
}

#[test]
fn a_misspelt_command_is_suggested_whatever_follows_it() {
    Desk::new().assert_refused(
        "tset yard.toml --junit a.xml",
        "`tset` is no command, file or built-in scene; did you mean `test`?",
    );
}
