use crate::{Name, Rig, TICK, builder, choice};
use hulldown_utility::{Choice, Picker, Plan, Scorer, Status};
use std::time::Duration;

fn rig(plan: Plan<Name>) -> Rig {
    let plan = Choice::new("plan", Scorer::fixed(0.5), plan);
    Rig::new(builder(Picker::Highest).min_time(Duration::ZERO).choice(plan).choice(choice("rival")))
}

pub(crate) fn abc() -> [Plan<Name>; 3] {
    ["a", "b", "c"].map(Plan::action)
}

/// Ticks once with these actions ending so, and gives the calls made and how the plan stands.
pub(crate) fn step(rig: &mut Rig, outcomes: &[(Name, Status)]) -> String {
    rig.puppet.outcomes.extend(outcomes.iter().copied());
    let decision = rig.thinker.tick(&mut rig.state, &mut rig.puppet, TICK * rig.ticks);
    rig.ticks += 1;
    format!("{}: {:?}", rig.puppet.take_calls(), decision.status.expect("something ran"))
}

#[test]
fn a_sequence_goes_on_within_the_tick_and_stops_at_a_failure() {
    let mut rig = rig(Plan::sequence(abc()));
    assert_eq!(step(&mut rig, &[]), "start a, run a: Running");
    assert_eq!(step(&mut rig, &[("a", Status::Success)]), "end a, start b, run b: Running");
    assert_eq!(step(&mut rig.clone(), &[("b", Status::Failure)]), "end b: Failure");
    assert_eq!(step(&mut rig, &[("b", Status::Success), ("c", Status::Success)]), "end b, start c, end c: Success");
}

#[test]
fn a_join_waits_for_all_and_a_failure_cancels_the_rest() {
    let mut rig = rig(Plan::join(abc()));
    assert_eq!(step(&mut rig, &[("b", Status::Success)]), "start a, run a, start b, end b, start c, run c: Running");
    assert_eq!(step(&mut rig.clone(), &[("a", Status::Failure)]), "end a, cancel c: Failure");
    assert_eq!(step(&mut rig, &[("a", Status::Success), ("c", Status::Success)]), "end a, end c: Success");
}

#[test]
fn a_race_ends_with_its_first_success_or_its_last_failure() {
    let mut rig = rig(Plan::race(abc()));
    assert_eq!(step(&mut rig, &[("b", Status::Failure)]), "start a, run a, start b, end b, start c, run c: Running");
    assert_eq!(step(&mut rig.clone(), &[("c", Status::Success)]), "run a, end c, cancel a: Success");
    assert_eq!(step(&mut rig, &[("a", Status::Failure), ("c", Status::Failure)]), "end a, end c: Failure");
}

#[test]
fn a_wait_lasts_its_time_to_the_tick() {
    let mut rig = rig(Plan::race([Plan::action("a"), Plan::wait(Duration::from_secs(3))]));
    assert_eq!((0..200).position(|_| step(&mut rig, &[]) == "run a, cancel a: Success"), Some(90));
}

#[test]
fn an_abandoned_plan_is_cancelled_once_and_its_successor_runs_on_that_tick() {
    let mut rig = rig(Plan::sequence([Plan::join(abc()), Plan::action("later")]));
    step(&mut rig, &[("b", Status::Success)]);
    rig.puppet.set("rival", 1.0);
    assert_eq!(step(&mut rig, &[]), "cancel a, cancel c, start rival, run rival: Running");
    assert_eq!(step(&mut rig, &[]), "run rival: Running");
    assert_eq!(rig.thinker.running(&rig.state), Some("rival"));

    for _ in 0..2 {
        rig.thinker.stop(&mut rig.state, &mut rig.puppet, TICK * 3);
    }
    assert_eq!(rig.puppet.take_calls(), "cancel rival");
    assert_eq!(rig.thinker.running(&rig.state), None);
}

#[test]
fn a_state_from_another_thinker_starts_afresh() {
    let mut small = rig(Plan::action("a"));
    step(&mut small, &[]);
    let mut large = Rig { state: small.state, ..rig(Plan::sequence(abc())) };
    assert_eq!(step(&mut large, &[]), "start a, run a: Running");
}
