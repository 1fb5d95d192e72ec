use std::time::Duration;

use hulldown_core::{Clock, MachineState, Random, State, StateMachine, Transition, Turn};

#[derive(Default)]
struct Log {
    flags: Vec<&'static str>,
    lines: Vec<String>,
}

type Guard = Box<dyn Fn(&Log) -> bool>;
type Action = Box<dyn Fn(&mut Log, &mut Turn<'_>)>;

fn logged(name: &'static str) -> State<Guard, Action> {
    let line = |sign: char| -> Action { Box::new(move |log, _| log.lines.push(format!("{sign}{name}"))) };
    State::new(name).on_enter(line('+')).on_exit(line('-'))
}

fn on(flag: &'static str, state: &str) -> Transition<Guard> {
    Transition::<Guard>::to(state).when(flag, Box::new(move |log| log.flags.contains(&flag)))
}

fn go_to(state: &'static str) -> Action {
    Box::new(move |_, turn| turn.go_to(state).unwrap())
}

struct Run {
    machine: StateMachine<Guard, Action>,
    state: MachineState,
    clock: Clock,
    log: Log,
}

impl Run {
    fn new(states: Vec<State<Guard, Action>>, from_any: Vec<Transition<Guard>>) -> Self {
        let machine = StateMachine::new(states, from_any).unwrap();
        Self { machine, state: MachineState::new(), clock: Clock::new(), log: Log::default() }
    }

    /// One second on, with these flags up. Gives the enters and exits.
    fn step(&mut self, flags: &[&'static str]) -> String {
        self.clock.advance(Duration::from_secs(1));
        self.log = Log { flags: flags.to_vec(), lines: Vec::new() };
        self.machine.step(&mut self.state, &self.clock, &mut self.log);
        self.log.lines.join(" ")
    }
}

fn soldier() -> Run {
    let fight = logged("fight")
        .transition(on("calm", "idle"))
        .child(logged("chase").transition(on("near", "strike")))
        .child(logged("strike").transition(Transition::to("chase").after(Duration::from_secs(2))));
    let idle = logged("idle").transition(on("near", "strike")).transition(on("enemy", "fight"));
    let flee = logged("flee").on_enter(go_to("idle")).on_exit(go_to("fight"));
    Run::new(vec![idle, fight, flee], vec![on("hurt", "flee")])
}

#[test]
fn nested_states_are_entered_from_outside_and_left_from_inside() {
    let mut run = soldier();
    assert_eq!(run.step(&["enemy"]), "+idle -idle +fight +chase");
    assert_eq!(run.step(&["near"]), "-chase +strike");
    assert_eq!(run.machine.active(&run.state).collect::<Vec<_>>(), ["fight", "strike"]);
    assert_eq!(run.step(&["calm"]), "-strike -fight +idle");
}

#[test]
fn any_state_outranks_outer_which_outranks_inner_and_earlier_outranks_later() {
    let mut run = soldier();
    assert_eq!(run.step(&["enemy", "near"]), "+idle -idle +fight +strike");
    assert_eq!([run.step(&[]), run.step(&[])], ["", "-strike +chase"]);
    assert_eq!(run.step(&["near", "calm"]), "-chase -fight +idle");
    assert_eq!(run.step(&["enemy", "hurt"]), "-idle +flee");
}

#[test]
fn a_transition_asked_for_during_enter_or_exit_waits_a_tick() {
    let mut run = soldier();
    assert_eq!(run.step(&["hurt"]), "+idle -idle +flee");
    assert_eq!(run.step(&[]), "-flee +idle");
    assert_eq!(run.step(&[]), "-idle +fight +chase");

    let mut run =
        Run::new(vec![logged("ping").on_enter(go_to("pong")), logged("pong").on_enter(go_to("ping"))], vec![]);
    assert_eq!([(); 3].map(|()| run.step(&[])), ["+ping", "-ping +pong", "-pong +ping"]);
}

#[test]
fn every_enter_is_matched_by_one_exit_whatever_the_guards_do() {
    for seed in 0..50 {
        let (mut run, mut random, mut lines) = (soldier(), Random::new(seed, 0), Vec::new());
        for _ in 0..40 {
            let flags: Vec<_> =
                ["enemy", "near", "calm", "hurt"].into_iter().filter(|_| random.fraction() < 0.3).collect();
            run.step(&flags);
            lines.append(&mut run.log.lines);
        }
        run.machine.stop(&mut run.state, &run.clock, &mut run.log);
        let mut open = Vec::new();
        for line in lines.iter().chain(&run.log.lines) {
            match line.split_at(1) {
                ("+", name) => open.push(name),
                (_, name) => assert_eq!(open.pop(), Some(name), "seed {seed}"),
            }
        }
        assert!(open.is_empty() && run.machine.current(&run.state).is_none());
    }
}

#[test]
fn a_bad_definition_is_refused_by_name() {
    let refusal = |states: Vec<State<Guard, Action>>| StateMachine::new(states, []).err().unwrap().to_string();
    assert_eq!(refusal(vec![logged("a").transition(on("x", "b"))]), "there is no state named `b`");
    assert_eq!(refusal(vec![logged("a").child(logged("a"))]), "`states`: two states are named `a`");
    assert!(refusal(vec![]).contains("at least one state"));
}

#[test]
fn the_state_of_another_machine_starts_afresh() {
    let mut big = soldier();
    big.step(&["hurt"]);
    let mut small = Run { state: big.state, ..Run::new(vec![logged("only")], vec![]) };
    assert_eq!(small.step(&[]), "+only");
}

#[test]
fn the_chart_shows_nesting_and_labels() {
    let chart = soldier().machine.chart();
    assert_eq!(chart.states[3].parent.as_deref(), Some("fight"));
    let labels: Vec<_> = chart.edges.iter().map(|edge| &*edge.label).collect();
    assert_eq!(labels, ["hurt", "near", "enemy", "calm", "near", "after 2 s"]);
}

/// `soldier` in `strike`, one second after it entered that and two after it entered `fight`.
fn striking() -> Run {
    let mut run = soldier();
    for flags in [&["enemy"][..], &["near"], &[]] {
        run.step(flags);
    }
    run
}

fn moved_to(run: Run, states: Vec<State<Guard, Action>>) -> Run {
    let state = serde_json::from_str(&serde_json::to_string(&run.state).unwrap()).unwrap();
    assert_eq!(state, run.state);
    Run { state, clock: run.clock, ..Run::new(states, vec![]) }
}

fn change_of(run: &mut Run) -> Option<(String, String)> {
    let change = run.machine.step(&mut run.state, &run.clock, &mut run.log);
    change.map(|change| (change.from.to_string(), change.to.to_string()))
}

#[test]
fn a_stored_state_goes_on_by_name_in_a_machine_that_gained_and_reordered_states() {
    let fight = logged("fight").child(logged("strike")).child(logged("feint")).child(logged("chase"));
    let mut run = moved_to(striking(), vec![logged("sleep"), logged("flee"), logged("idle"), fight]);
    assert_eq!(run.machine.current(&run.state), Some("strike"));
    assert_eq!(run.step(&[]), "");
    assert_eq!(run.machine.active(&run.state).collect::<Vec<_>>(), ["fight", "strike"]);
    assert_eq!(run.state.time_in_state(&run.clock), Some(Duration::from_secs(2)));
}

#[test]
fn a_state_that_is_gone_gives_way_to_the_one_around_it_and_the_step_says_so() {
    let mut run = moved_to(striking(), vec![logged("idle"), logged("fight").child(logged("circle"))]);
    assert_eq!(change_of(&mut run), Some(("(gone)".into(), "circle".into())));
    assert_eq!(run.log.lines, ["+circle"]);
    assert_eq!(change_of(&mut run), None);

    let mut run = moved_to(striking(), vec![logged("idle")]);
    assert_eq!(change_of(&mut run), Some(("(gone)".into(), "idle".into())));
}

#[test]
fn a_state_that_moved_stays_active_and_those_around_it_are_left_and_entered() {
    let mut run = moved_to(striking(), vec![logged("fight"), logged("duel").child(logged("strike"))]);
    assert_eq!(change_of(&mut run), None);
    assert_eq!(run.log.lines, ["-fight", "+duel"]);
    assert_eq!(run.state.time_in_state(&run.clock), Some(Duration::from_secs(1)));
}

#[test]
fn handing_over_leaves_what_the_successor_lacks_exactly_once() {
    let mut run = striking();
    let successor = Run::new(vec![logged("fight").child(logged("circle"))], vec![]).machine;
    for _ in 0..2 {
        run.machine.hand_over(&successor, &mut run.state, &run.clock, &mut run.log);
    }
    run.machine = successor;
    assert_eq!(change_of(&mut run), Some(("(gone)".into(), "circle".into())));
    assert_eq!(run.log.lines, ["-strike", "+circle"]);
}

#[test]
fn version_1_numbers_are_the_machines_own_unless_names_are_assumed() {
    let stored = r#"{"active":[[1,{"start":0,"length":0}],[3,{"start":0,"length":0}]],"requested":2}"#;
    let mut same = Run { state: serde_json::from_str(stored).unwrap(), ..soldier() };
    assert_eq!(same.machine.current(&same.state), Some("strike"));
    assert_eq!(same.step(&[]), "-strike +chase");

    let fight = logged("fight").child(logged("strike")).child(logged("chase"));
    let mut changed = Run { state: serde_json::from_str(stored).unwrap(), ..Run::new(vec![fight], vec![]) };
    changed.state.assume_names(&["idle", "fight", "chase", "strike", "flee"]);
    assert_eq!(changed.step(&[]), "-strike +chase");
}
