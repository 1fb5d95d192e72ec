//! Behaviour trees in files, and brains within each other.

use hulldown::FrameCapture;

use crate::saves::assert_breaks_change_nothing;
use crate::{assert_holds, refusal, scene, start};

const NESTED: &str = r#"
duration = 12
agent = [{ name = "guard", team = 1, sight = {}, brain = "root" }, { name = "fox", team = 2, position = [0, 0, -9], spawn_at = 2 }]
expect = [
  { agent = "guard", state = "dozing", at = [0, 1.9] },
  { event = "state_changed", to = "drill", at = [2, 2.1], count = 1 },
  { event = "state_changed", from = "drill", to = "rest", at = [5, 5.3], count = 1 },
  { agent = "guard", state = "weary", at = [7.5, 12] },
]

[[brain]]
name = "root"
tree = { reactive_fallback = [
  { if = "noted(drilled) and number(rounds) == 3 and time_since(drilled) > 2", name = "weary", do = "idle" },
  { while = "has_target", sequence = [{ brain = "drill", repeat = 3 }, "note_time(drilled)", { brain = "rest" }], name = "duty" },
  { name = "dozing", do = "idle" },
] }

[[brain]]
name = "drill"
state = [
  { name = "aim", do = "aim", transitions = [{ to = "count", after = 1 }] },
  { name = "count", do = { sequence = ["add(rounds, 1)", { brain = "moody" }, "finish(success)"] } },
]

[[brain]]
name = "moody"
choice = [{ name = "only", score = 1, do = "finish(success)" }]

[[brain]]
name = "rest"
tree = { best = [{ score = 0.2, do = "fail" }, { score = "has_target", do = "idle" }] }
"#;

#[test]
fn a_tree_runs_a_machine_that_runs_a_utility_brain_and_all_share_a_blackboard() {
    assert_holds(&scene(NESTED));
    assert_breaks_change_nothing(&scene(NESTED), 7);
}

#[test]
fn a_frame_holds_the_tree_with_the_condition_that_turned_it() {
    let mut simulation = start(&scene(NESTED));
    simulation.ai_mut().set_explaining(true);
    (0..150).for_each(|_| _ = simulation.step());
    let (guard, frame) = (simulation.agent("guard").unwrap(), simulation.frame(&mut FrameCapture::new()));
    let layer = frame.layers_about(guard).find(|layer| layer.name == "brain").unwrap();
    let turned: Vec<_> = layer.tree.iter().filter(|node| node.turned).map(|node| &node.label).collect();
    assert_eq!((turned, &layer.notes[..]), (vec![&"if has_target".to_owned()], &["drill is in aim".to_owned()][..]));
    assert_eq!(simulation.ai().brain(guard).unwrap().why.as_deref(), Some("has_target"));
}

#[test]
fn a_malformed_tree_is_refused_with_its_cause() {
    for (tree, cause) in [
        ("{ brain = 'b' }", "would run within itself"),
        ("{ brain = 'c' }", "`c`"),
        ("{ name = 'x' }", "give `if`, or one of"),
        ("{ sequence = ['idle'], fallback = ['idle'] }", "give only one of"),
        ("{ parallel = ['idle'], needed = 2 }", "`needed` is 2"),
        ("{ do = 'idle', weight = 2 }", "only a part of `random`"),
        ("{ best = ['idle'] }", "needs a `score`"),
        ("{ do = 'idle', repeat = 0 }", "must be at least 1"),
        ("{ if = 'has_targt' }", "has_target"),
    ] {
        let message = refusal(&format!("[[brain]]\nname = 'b'\ntree = {tree}"));
        assert!(message.contains(cause), "{tree}: {message}");
    }
    let doubling = (0..40)
        .map(|n| format!("[[brain]]\nname = 'b{}'\ntree = [{{ brain = 'b{n}' }}, {{ brain = 'b{n}' }}]\n", n + 1));
    assert!(
        refusal(&format!("[[brain]]\nname = 'b0'\ntree = 'idle'\n{}", doubling.collect::<String>()))
            .contains("nest at most 8")
    );
}
