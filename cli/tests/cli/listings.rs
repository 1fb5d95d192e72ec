use crate::Desk;

#[test]
fn the_starter_passes_its_own_test_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.out("new first.toml");
    assert!(desk.out("test first.toml").contains("(3 expectations)"));
    desk.assert_refused("new yard.toml", "already exists");
    assert_eq!(desk.read("yard.toml"), crate::YARD);
    desk.out("new mine.toml --from boss");
    assert_eq!(desk.out("run mine.toml"), desk.out("run boss"));
}

#[test]
fn every_listed_scene_passes_check() {
    let desk = Desk::new();
    let listing = desk.out("scenes");
    let names: Vec<_> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.len() >= 7);
    assert_eq!(desk.out(&format!("check {}", names.join(" "))).matches(": ok, ").count(), names.len());
}

#[test]
fn check_counts_triangles_and_goes_on_after_a_bad_file() {
    let desk = Desk::new();
    desk.write("SAIL.OBJ", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    desk.write("sea.toml", "obstacle = [{ mesh = 'SAIL.OBJ' }, { mesh = 'SAIL.OBJ' }]");
    let ran = desk.run("check SAIL.OBJ absent.toml sea.toml");
    assert_eq!(ran.status, Some(2));
    assert!(ran.out.starts_with("SAIL.OBJ: ok, 2 triangles\nsea.toml: ok, 0 agents, 2 obstacles"), "{}", ran.out);
    assert!(ran.out.ends_with("ticks\n  SAIL.OBJ: 2 triangles\n"), "{}", ran.out);
}

#[test]
fn the_schema_is_json_and_completions_know_the_flags() {
    let desk = Desk::new();
    let schema: serde_json::Value = serde_json::from_str(&desk.out("schema")).unwrap();
    assert_eq!(schema["properties"]["agent"]["items"]["required"][0], "name");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(desk.out(&format!("completions {shell}")).contains("resume"));
    }
}

#[test]
fn every_released_command_and_option_is_still_there() {
    assert_still_offers(include_str!("released-options.txt"));
}

fn assert_still_offers(released_help: &str) {
    let (desk, mut command, mut found) = (Desk::new(), "", 0);
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut help = desk.out("--help");
    for line in released_help.lines() {
        if let Some(usage) = line.strip_prefix("Usage: hulldown ") {
            command = usage.split(' ').next().filter(|word| !word.starts_with('[')).unwrap_or_default();
            help = desk.out(&format!("{command} -h"));
            // A required argument more would show as one more `<…>`.
            let now = help.lines().find(|line| line.starts_with("Usage:")).expect("each help has a usage");
            assert!(now.matches(" <").count() <= line.matches(" <").count(), "{now}");
        } else if line.trim_start().starts_with('-') {
            let option = line.trim_start().split("  ").next().expect("a split has a first part");
            assert!(
                help.lines().any(|now| format!("{} ", words(now)).contains(&format!("{option} "))),
                "{command} {option}"
            );
            found += 1;
        }
    }
    assert!(found > 30, "{found}");
}

#[test]
fn the_manual_names_every_command_and_flag() {
    let desk = Desk::new();
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let manual = ["command-line.md", "visualizer.md", "audit.md"]
        .map(|page| std::fs::read_to_string(docs.join(page)).unwrap_or_default())
        .concat();
    let help = desk.out("--help");
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    for command in listed.filter(|&command| command != "help") {
        assert!(manual.contains(&format!("hulldown {command}")), "{command}");
        let help = desk.out(&format!("{command} --help"));
        let flags = help.split(|c: char| !c.is_alphabetic() && c != '-').filter(|word| word.starts_with("--"));
        flags.filter(|&flag| flag != "--help").for_each(|flag| assert!(manual.contains(flag), "{command} {flag}"));
    }
}
