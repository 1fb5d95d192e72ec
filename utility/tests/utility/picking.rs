use crate::{Rig, TICK, builder, choice};
use hulldown_utility::{Breakdown, Picker, Status, Thinker, ThinkerState};
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);

fn pair(picker: Picker) -> hulldown_utility::ThinkerBuilder<&'static str, &'static str> {
    builder(picker).min_time(Duration::ZERO).choice(choice("a")).choice(choice("b"))
}

#[test]
fn first_takes_the_earliest_that_suffices_and_highest_the_best() {
    let pick = |picker, a, b| Rig::new(pair(picker).threshold(0.5)).tick(&[("a", a), ("b", b)]);
    assert_eq!(pick(Picker::First, 0.5, 0.9), "a");
    assert_eq!(pick(Picker::First, 0.4, 0.9), "b");
    assert_eq!(pick(Picker::Highest, 0.5, 0.9), "b");
    assert_eq!(pick(Picker::Highest, 0.9, 0.9), "a");
    assert_eq!(pick(Picker::Highest, 0.4, 0.4), "idle");
}

#[test]
fn without_a_fallback_a_score_of_zero_runs_nothing() {
    let mut rig = Rig::new(Thinker::builder(Picker::Highest).min_time(Duration::ZERO).choice(choice("a")));
    assert_eq!([rig.tick(&[("a", 1.0)]), rig.tick(&[("a", 0.0)])], ["a", "nothing"]);
    assert_eq!(rig.puppet.take_calls(), "start a, run a, cancel a");
}

#[test]
fn random_picks_come_in_proportion_to_their_scores() {
    let mut rig = Rig::new(pair(Picker::WeightedRandom).choice(choice("c")).choice(choice("never")));
    rig.puppet.outcomes = ["a", "b", "c"].map(|name| (name, Status::Success)).into();
    let picks: Vec<_> = (0..5000).map(|_| rig.tick(&[("a", 0.1), ("b", 0.6), ("c", 0.3)])).collect();
    for (name, odds) in [("a", 0.1), ("b", 0.6), ("c", 0.3)] {
        let share = picks.iter().filter(|pick| *pick == name).count() as f32 / 5000.0;
        assert!((share - odds).abs() < 0.02, "{name}: {share}");
    }
    assert!(picks.iter().all(|pick| pick != "never"));
}

#[test]
fn agents_with_different_seeds_draw_differently() {
    let first_pick = |seed| {
        let mut rig = Rig { state: ThinkerState::with_seed(seed), ..Rig::new(pair(Picker::WeightedRandom)) };
        rig.tick(&[("a", 0.5), ("b", 0.5)])
    };
    assert!((30..70).contains(&(0..100).filter(|&seed| first_pick(seed) == "a").count()));
}

#[test]
fn near_equal_scores_do_not_thrash_under_any_picker() {
    let switches = |builder| {
        let mut rig = Rig::new(builder);
        let wobble = |tick: u32| if tick.is_multiple_of(2) { 0.04 } else { -0.04 };
        let mut picks: Vec<_> = (0..100).map(|t| rig.tick(&[("a", 0.5 + wobble(t)), ("b", 0.5 - wobble(t))])).collect();
        picks.dedup();
        picks.len() - 1
    };
    for picker in [Picker::First, Picker::Highest, Picker::WeightedRandom] {
        assert_eq!(switches(pair(picker)), 0);
        assert_eq!(switches(pair(picker).threshold(0.5)), 0);
        assert_eq!(switches(pair(picker).threshold(0.5).edge(0.0)), 99, "it is the edge that steadies it");
    }
}

#[test]
fn a_rival_must_exceed_the_running_choice_by_its_edge() {
    let mut rig = Rig::new(pair(Picker::Highest).edge(0.25));
    assert_eq!(rig.tick(&[("b", 0.5)]), "b");
    assert_eq!(rig.tick(&[("a", 0.75)]), "b");
    assert_eq!(rig.tick(&[("a", 0.76)]), "a");
}

#[test]
fn a_choice_runs_for_its_least_time_to_the_tick_whatever_the_scores() {
    for picker in [Picker::First, Picker::Highest, Picker::WeightedRandom] {
        let mut rig = Rig::new(pair(picker).min_time(3 * SECOND));
        assert_eq!(rig.tick(&[("b", 1.0)]), "b");
        assert_eq!(rig.tick(&[("a", 1.0), ("b", 0.0)]), "b");
        assert_eq!(rig.ticks_until("a"), Some(88));
    }
}

#[test]
fn only_a_better_urgent_choice_cuts_a_least_time_short() {
    let urgent = |name| choice(name).urgent(true);
    let mut rig = Rig::new(pair(Picker::Highest).min_time(SECOND).choice(urgent("dodge")).choice(urgent("duck")));
    assert_eq!(rig.tick(&[("a", 0.5)]), "a");
    assert_eq!(rig.tick(&[("b", 1.0), ("dodge", 0.4)]), "a");
    assert_eq!(rig.tick(&[("dodge", 0.7)]), "dodge");
    assert_eq!(rig.tick(&[("duck", 1.0)]), "dodge");
}

#[test]
fn the_fallback_gives_way_at_once() {
    let mut rig = Rig::new(pair(Picker::Highest).min_time(SECOND));
    assert_eq!([rig.tick(&[]), rig.tick(&[("a", 0.01)])], ["idle", "a"]);
}

fn hunter(picker: Picker) -> Rig {
    let mut rig = Rig::new(builder(picker).choice(choice("hunt").for_each_target(true)));
    rig.puppet.targets = vec![1, 2, 3];
    rig.puppet.readings = [(1, 0.3), (2, 0.6), (3, 0.5)].map(|(target, score)| (("hunt", Some(target)), score)).into();
    rig
}

#[test]
fn each_target_competes_and_one_that_goes_is_dropped_at_once() {
    for picker in [Picker::First, Picker::Highest] {
        let mut rig = hunter(picker);
        assert_eq!(rig.tick(&[]), "hunt 2");
        rig.puppet.targets = vec![1, 3];
        assert_eq!(rig.tick(&[]), "hunt 3");
        assert_eq!(rig.puppet.take_calls(), "start hunt, run hunt, cancel hunt, start hunt, run hunt");
        rig.puppet.targets = vec![1, 2, 3];
        rig.puppet.readings.insert(("hunt", Some(2)), 0.55);
        assert_eq!(rig.ticks_until("hunt 2"), None, "the edge belongs to the running target");
        assert_eq!(rig.state.target(), Some(3));
    }
}

#[test]
fn a_favourite_that_keeps_failing_leaves_turns_to_the_others() {
    let mut rig = hunter(Picker::Highest);
    rig.puppet.outcomes.insert("hunt", Status::Failure);
    assert_eq!([(); 4].map(|()| rig.tick(&[])), ["hunt 2", "hunt 3", "hunt 1", "idle"]);
    assert_eq!(rig.ticks_until("hunt 2"), Some(26));
}

#[test]
fn a_cooldown_counts_from_the_end_however_that_came() {
    let rig = || Rig::new(builder(Picker::Highest).min_time(Duration::ZERO).choice(choice("a").cooldown(2 * SECOND)));
    for outcome in [Status::Success, Status::Failure] {
        let mut rig = rig();
        rig.puppet.outcomes.insert("a", outcome);
        rig.tick(&[("a", 1.0)]);
        assert_eq!(rig.ticks_until("a"), Some(59));
    }
    let mut rig = rig();
    rig.tick(&[("a", 1.0)]);
    rig.tick(&[("a", 0.0)]);
    rig.puppet.set("a", 1.0);
    assert_eq!(rig.ticks_until("a"), Some(59));
}

#[test]
fn an_action_that_never_ends_is_given_up_at_its_greatest_time() {
    let mut rig = Rig::new(builder(Picker::Highest).choice(choice("a").max_time(SECOND)));
    rig.puppet.set("a", 1.0);
    assert_eq!(rig.ticks_until("idle"), Some(30));
    assert!(rig.puppet.take_calls().ends_with("run a, cancel a, start idle, run idle"));
    assert_eq!(rig.ticks_until("a"), Some(29));
}

#[test]
fn a_breakdown_says_why_each_candidate_lost() {
    let others = [choice("low"), choice("dodge").urgent(true), choice("tired")];
    let mut rig = Rig::new(others.into_iter().fold(pair(Picker::Highest).min_time(SECOND), |all, one| all.choice(one)));
    rig.puppet.outcomes.insert("tired", Status::Failure);
    rig.tick(&[("tired", 1.0), ("a", 0.5)]);
    rig.tick(&[("dodge", 0.25)]);
    rig.puppet.set("b", 1.0);
    let mut breakdown = Breakdown::new();
    rig.thinker.tick_explained(&mut rig.state, &mut rig.puppet, TICK * 2, &mut breakdown);
    let text = breakdown.to_string();
    let headings: Vec<_> = text.lines().filter(|line| !line.starts_with(' ')).collect();
    let expected = "a: 0.50 + 0.10, picked; b: 1.00, held off; low: 0.00, too low; dodge: 0.25, passed over; \
                    tired: 1.00, cooling down";
    assert_eq!(headings.join("; "), expected);
}
