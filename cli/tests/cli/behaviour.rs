//! `why` for one agent, and the warnings of `check` about brains.

use crate::Desk;

const VAULT: &str = r#"
duration = 12
obstacle = [
  { name = "floor", box = [20, 1, 6], position = [0, -0.5, 0] },
  { name = "north wall", box = [0.3, 3, 2.2], position = [0, 1.5, -1.9] },
  { name = "south wall", box = [0.3, 3, 2.2], position = [0, 1.5, 1.9] },
  { name = "vault door", box = [0.1, 3, 1.6], position = [0, 1.5, 0], door = "locked" },
  { name = "safe", box = [1, 1.5, 1], position = [7.5, 0.75, 0] },
]
agent = [
  { name = "clerk", character = {}, position = [-7, 0.9, 0], health = 35, brain = "errand" },
  { name = "statue", position = [-9, 1, 2] },
]
[[brain]]
name = "errand"
tree = { reactive_fallback = [
  { if = "health < 20 or has_target", do = "idle" }, "pursue", { name = "fetch", do = "go_to(6, 0, 0)" }, "idle",
] }
"#;

#[test]
fn why_alone_says_where_an_agent_goes_what_holds_it_up_and_what_its_brain_has_read() {
    let desk = Desk::new();
    desk.write("vault.toml", VAULT);
    desk.out("run vault.toml --record vault.mcap");
    let ask = |question: &str| desk.out(&format!("why vault.toml {question}"));
    let walking = ask("clerk --at 1");
    let headline = walking.lines().next().expect("a headline");
    assert!(
        ["clerk is in fetch", "near safe", "the door `vault door` is"].iter().all(|it| headline.contains(it)),
        "{walking}"
    );
    for words in [
        "health < 20 or has_target: no (health = 35, has_target: no)",
        "pursue: failed, since it has no target whose place it knows",
        "go_to(6, 0, 0): running",
    ] {
        assert!(walking.contains(words), "{words}\n{walking}");
    }
    let stopped = ask("clerk --at 7");
    let failure = stopped.lines().find(|line| line.contains("go_to(6, 0, 0): failed"));
    assert!(failure.is_some_and(|it| it.contains("gave up") && it.contains("the door `vault door` is")), "{stopped}");
    assert_eq!(desk.out("why vault.mcap clerk --at 7"), stopped);
    assert_eq!(ask("statue"), "At 0 s (tick 0): statue has no brain\n");
    let answer = desk.json("why vault.toml clerk --at 1 --json").remove(0);
    assert!(answer["state"] == "fetch" && headline.ends_with(answer["headline"].as_str().expect("text")), "{answer}");
    desk.assert_refused("why vault.toml clrek", "did you mean `clerk`?");
}

fn warnings(body: &str, brain: &str) -> String {
    let desk = Desk::new();
    let agent = format!("agent = [{{ name = 'a', position = [0, 1, 0], brain = 'b'{body} }}]");
    desk.write("s.toml", &format!("obstacle = [{{ plane = true }}]\n{agent}\n[[brain]]\nname = 'b'\n{brain}"));
    let ran = desk.run("check s.toml");
    assert_eq!(ran.status, Some(0), "{brain}\n{}", ran.err);
    ran.err
}

#[test]
fn check_warns_of_a_word_that_does_not_suit_the_body() {
    let inner = "tree = { brain = 'inner' }\n[[brain]]\nname = 'inner'\ntree = 'hide'";
    for (body, brain, words) in [
        ("", "tree = 'patrol'", "`patrol` does nothing for `a`, who has no body"),
        (", character = {}", inner, "`hide` does nothing for `a`, who is a `character`: it needs a `vehicle`"),
        (", vehicle = 'tank'", "state = [{ name = 's', enter = ['crouch'] }]", "it needs a `character`"),
        ("", "tree = { if = 'route_left < 3' }", "`route_left` has no reading for `a`"),
    ] {
        assert!(warnings(body, brain).contains(words), "{words}\n{}", warnings(body, brain));
    }
    assert_eq!(warnings(", vehicle = 'tank'", inner), "");
}

#[test]
fn check_warns_of_what_is_never_reached_and_of_names_that_nothing_sets() {
    for (brain, words) in [
        ("tree = { sequence = ['idle', 'wait(1)'] }", "never reached, since `idle` before it never ends"),
        ("tree = { sequence = [['aim', 'wait(1)'], 'succeed'] }", "the step before it never ends"),
        ("tree = { sequence = [{ do = 'note_time(t)', forever = true }, 'idle'] }", "never succeeds"),
        ("tree = { fallback = [{ do = 'take_target', optional = true }, 'idle'] }", "never fails"),
        ("state = [{ name = 'a' }, { name = 'b', transitions = [{ to = 'a' }] }]", "the state `b` is never reached"),
        ("state = [{ name = 'a', transitions = [{ to = 'b' }, { to = 'a' }] }, { name = 'b' }]", "is never taken"),
        ("tree = { sequence = ['set(alarms, 1)', { if = 'number(alarm) > 0' }] }", "did you mean `alarms`?"),
        ("tree = { sequence = ['set(seen, 1)', { if = 'time_since(seen) > 3' }] }", "which no `note_time` writes"),
        ("choice = [{ name = 'c', score = 'value(morale)', do = 'idle' }]", "sets the value `morale`"),
    ] {
        assert!(warnings("", brain).contains(words), "{words}\n{}", warnings("", brain));
    }
    for sound in [
        "tree = { if = 'value(morale) > value(travelled)' }\n[[script]]\nat = 1\ndo = 'value'\nagent = 'a'\nname = 'morale'\nvalue = 1",
        "tree = { sequence = [{ race = ['idle', 'wait(1)'] }, 'idle'] }",
        "tree = { fallback = [{ do = 'idle', timeout = 1 }, { while = 'has_target', do = 'aim' }, 'idle'] }",
        "tree = { sequence = ['note_target(foe)', { if = 'noted(foe) and distance_to(foe) < value(health)' }] }",
        "state = [{ name = 'a', transitions = [{ to = 'c', after = 1 }] }, { name = 'b', state = [{ name = 'c' }] }]",
    ] {
        assert_eq!(warnings("", sound), "", "{sound}");
    }
}

#[test]
fn a_condition_that_is_used_as_a_step_gets_the_hint_to_use_if() {
    let desk = Desk::new();
    for step in ["has_target", "health < 20"] {
        desk.write("s.toml", &format!("[[brain]]\nname = 'b'\ntree = {{ sequence = ['{step}', 'idle'] }}"));
        desk.assert_refused("check s.toml", &format!("write `{{ if = \"{step}\" }}`"));
    }
}
