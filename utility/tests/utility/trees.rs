use crate::plans::{abc, step};
use crate::{Name, Puppet, Rig, TICK};
use hulldown_utility::{Plan, Status, Thinker, ThinkerState};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::time::Duration;

use Status::{Failure, Running, Success};

fn rig(root: Plan<Name>) -> Rig {
    Rig { thinker: Thinker::tree(root).unwrap(), state: ThinkerState::new(), puppet: Puppet::default(), ticks: 0 }
}

fn guarded(action: Name, test: Name) -> Plan<Name> {
    Plan::action(action).only_while(test).named(action)
}

#[test]
fn a_fallback_tries_each_once_and_does_not_look_back() {
    let mut rig = rig(Plan::fallback(abc()));
    assert_eq!(step(&mut rig, &[("a", Failure)]), "start a, end a, start b, run b: Running");
    assert_eq!(step(&mut rig, &[("a", Running)]), "run b: Running");
    assert_eq!(step(&mut rig.clone(), &[("b", Success)]), "end b: Success");
    assert_eq!(step(&mut rig, &[("b", Failure), ("c", Failure)]), "end b, start c, end c: Failure");
}

#[test]
fn a_higher_priority_cancels_the_lower_and_names_the_condition() {
    let root = Plan::reactive_fallback([guarded("a", "x"), guarded("b", "y"), Plan::action("c").named("c")]);
    let mut rig = rig(root.clone());
    assert_eq!(step(&mut rig, &[]), "start c, run c: Running");
    rig.puppet.set("x", 1.0);
    assert_eq!(step(&mut rig, &[]), "start a, run a, cancel c, take over a: Running");
    assert_eq!((root.branch(&rig.state), root.turned_by(&rig.state)), (Some("a"), Some((&"x", true))));
    rig.puppet.set("x", 0.0);
    assert_eq!(step(&mut rig, &[]), "cancel a, start c, run c: Running");
    assert_eq!((root.branch(&rig.state), root.turned_by(&rig.state)), (Some("c"), Some((&"x", false))));
    let lines: Vec<_> = root.nodes(&rig.state).iter().map(ToString::to_string).collect();
    assert_eq!(lines[3..5], ["      if \"x\": failed (this turned it)", "      \"a\": cancelled"]);
}

#[test]
fn an_unguarded_priority_that_fails_leaves_the_running_part_alone() {
    let mut rig = rig(Plan::reactive_fallback(abc()));
    step(&mut rig, &[("a", Failure)]);
    assert_eq!(step(&mut rig, &[]), "start a, end a, run b: Running");
    assert_eq!(step(&mut rig, &[("a", Running)]), "start a, run a, cancel b, take over a: Running");
}

#[test]
fn a_guarded_priority_whose_action_fails_at_once_leaves_the_running_part_alone() {
    let hides = [
        guarded("a", "x"),
        Plan::sequence([Plan::condition("x"), Plan::action("c"), Plan::action("a")]),
        Plan::fallback([guarded("a", "x"), guarded("a", "x")]).cooldown(Duration::from_secs(9)),
        Plan::reactive_fallback([guarded("a", "x")]).timeout(Duration::from_secs(9)),
    ];
    for hide in hides {
        let root = Plan::reactive_fallback([hide, guarded("b", "y").cooldown(Duration::from_secs(9))]);
        let mut rig = rig(root.clone());
        rig.puppet.set("y", 1.0);
        assert_eq!(step(&mut rig, &[("a", Failure), ("c", Success)]), "start b, run b: Running");
        rig.puppet.set("x", 1.0);
        for _ in 0..3 {
            let calls = step(&mut rig, &[]);
            assert!(calls.ends_with("start a, end a, run b: Running") && !calls.contains("cancel"), "{calls}");
            assert_eq!(root.turned_by(&rig.state), Some((&"y", true)));
        }
        assert!(step(&mut rig, &[("a", Running)]).ends_with("run a, cancel b, take over a: Running"));
    }
}

#[test]
fn a_parallel_ends_as_soon_as_its_count_is_settled() {
    let mut rig = rig(Plan::parallel(2, abc()));
    step(&mut rig, &[("a", Success)]);
    assert_eq!(step(&mut rig.clone(), &[("b", Success)]), "end b, cancel c: Success");
    assert_eq!(step(&mut rig, &[("b", Failure)]), "end b, run c: Running");
    assert_eq!(step(&mut rig, &[("c", Failure)]), "end c: Failure");
}

#[test]
fn draws_follow_their_weights_and_a_shuffle_runs_each_once() {
    let mut drawing = rig(Plan::random([1.0, 3.0].into_iter().zip(abc())));
    let count = (0..2000).filter(|_| step(&mut drawing, &[("a", Success), ("b", Success)]).contains("end a")).count();
    assert!((440..560).contains(&count), "{count}");
    assert!((0..20).all(|_| step(&mut drawing, &[("b", Failure)]).ends_with("end a: Success")));

    let mut shuffling = rig(Plan::shuffle(abc()));
    let all = [("a", Success), ("b", Success), ("c", Success)];
    let orders: std::collections::BTreeSet<_> = (0..100).map(|_| step(&mut shuffling, &all)).collect();
    assert_eq!(orders.len(), 6);
    assert!(orders.iter().all(|order| order.matches("end").count() == 3));
}

#[test]
fn the_best_part_keeps_its_edge_and_a_failed_one_gives_way() {
    let mut rig = rig(Plan::best(0.2, ["a", "b", "c"].into_iter().zip(abc())));
    assert_eq!(step(&mut rig, &[]), ": Failure");
    rig.puppet.set("b", 0.5);
    step(&mut rig, &[]);
    rig.puppet.set("a", 0.65);
    assert_eq!(step(&mut rig, &[]), "run b: Running");
    rig.puppet.set("a", 0.75);
    assert_eq!(step(&mut rig, &[]), "cancel b, start a, run a: Running");
    assert_eq!(step(&mut rig, &[("a", Failure)]), "end a, start b, run b: Running");
}

#[test]
fn decorators_count_rounds_and_time() {
    let ends = |root, outcome| {
        let mut rig = rig(root);
        (1..200)
            .find_map(|tick| Some((tick, step(&mut rig, &[("a", outcome)]))).filter(|it| !it.1.ends_with("Running")))
    };
    let (a, ended) = (|| Plan::action("a"), |tick, calls: &str| Some((tick, calls.to_owned())));
    assert_eq!(ends(a().repeat(3), Success), ended(3, "start a, end a: Success"));
    assert_eq!(ends(a().repeat(3), Failure), ended(1, "start a, end a: Failure"));
    assert_eq!(ends(a().retry(4), Failure), ended(4, "start a, end a: Failure"));
    assert_eq!(ends(a().forever(), Success), None);
    assert_eq!(ends(a().inverted(), Success), ended(1, "start a, end a: Failure"));
    assert_eq!(ends(a().optional(), Failure), ended(1, "start a, end a: Success"));
    assert_eq!(ends(a().timeout(Duration::from_secs(3)), Running), ended(91, "cancel a: Failure"));
}

#[test]
fn a_cooldown_outlasts_the_run_of_the_tree_and_a_refusal_starts_none() {
    let mut rig = rig(guarded("a", "x").cooldown(Duration::from_secs(1)));
    assert_eq!(step(&mut rig, &[("a", Success)]), ": Failure");
    rig.puppet.set("x", 1.0);
    assert_eq!(step(&mut rig, &[]), "start a, end a: Success");
    assert_eq!((1..200).find(|_| step(&mut rig, &[]).contains("start a")), Some(30));
}

#[test]
fn impossible_numbers_are_refused() {
    let refusal = |plan: Plan<Name>| plan.check().unwrap_err().to_string();
    assert_eq!(refusal(Plan::parallel(4, abc())), "`needed` is 4, but must be from 1 to the number of parts");
    assert_eq!(refusal(Plan::action("a").retry(0)), "`retry` is 0, but must be at least 1");
    assert_eq!(refusal(Plan::reactive_fallback([])), "`reactive_fallback` is empty, but needs at least one entry");
    assert!(refusal(Plan::random([(f32::NAN, Plan::action("a"))])).contains("`weight` is NaN"));
}

const TESTS: [Name; 3] = ["x", "y", "z"];

/// Each action has a name of its own, from `names`.
fn random_tree(random: &mut Pcg32, depth: u32, names: &mut Vec<Name>) -> Plan<Name> {
    let (kind, test) = (random.next_u32() % if depth == 0 { 3 } else { 19 }, TESTS[random.next_u32() as usize % 3]);
    let (count, time) = (1 + random.next_u32() % 3, TICK * (random.next_u32() % 6));
    let mut part = || random_tree(random, depth.saturating_sub(1), names);
    match kind {
        0 => Plan::condition(test),
        1 | 2 => {
            names.push(format!("a{}", names.len()).leak());
            Plan::action(names[names.len() - 1])
        }
        3 => Plan::sequence([part(), part()]),
        4 => Plan::fallback([part(), part()]),
        5 => Plan::reactive_sequence([part(), part(), part()]),
        6 | 7 => Plan::reactive_fallback([part().only_while(test), part(), part()]),
        8 => Plan::parallel(count as usize, [part(), part(), part()]),
        9 => Plan::random([(1.0, part()), (2.0, part())]),
        10 => Plan::shuffle([part(), part()]),
        11 => Plan::best(0.1, TESTS.map(|score| (score, part()))),
        12 => part().inverted(),
        13 => part().repeat(count),
        14 => part().retry(count),
        15 => part().timeout(time),
        16 => part().cooldown(time),
        17 => part().optional(),
        _ => part().forever().named("branch"),
    }
}

#[test]
fn in_any_tree_each_start_has_exactly_one_end_and_a_loaded_state_goes_on_alike() {
    let mut cancels = 0;
    for seed in 0..300 {
        let (mut random, mut names, mut calls) = (Pcg32::seed_from_u64(seed), Vec::new(), Vec::new());
        let mut rig = rig(random_tree(&mut random, 4, &mut names));
        for _ in 0..40 {
            rig.puppet.set(TESTS[random.next_u32() as usize % 3], (random.next_u32() % 3) as f32 / 2.0);
            let outcome = |name: &Name| {
                (*name, [Success, Failure].get(random.next_u32() as usize % 8).copied().unwrap_or(Running))
            };
            let outcomes: Vec<_> = names.iter().map(outcome).collect();
            let state = serde_json::from_str(&serde_json::to_string(&rig.state).unwrap()).unwrap();
            let mut loaded = Rig { state, ..rig.clone() };
            let made = step(&mut rig, &outcomes);
            assert_eq!(made, step(&mut loaded, &outcomes), "seed {seed}");
            calls.extend(made.split(':').next().unwrap().split(", ").map(str::to_owned));
        }
        rig.thinker.stop(&mut rig.state, &mut rig.puppet, TICK * rig.ticks);
        calls.append(&mut rig.puppet.calls);
        let mut running = std::collections::BTreeSet::new();
        for (call, action) in calls.iter().filter_map(|call| call.split_once(' ')) {
            cancels += usize::from(call == "cancel");
            let is_sound = match call {
                "start" => running.insert(action),
                "run" => running.contains(action),
                "take" => running.contains(action.trim_start_matches("over ")),
                _ => running.remove(action),
            };
            assert!(is_sound, "seed {seed}: {call} {action}");
        }
        assert!(running.is_empty(), "seed {seed}: {running:?}");
    }
    assert!(cancels > 1000, "{cancels}");
}
