use crate::{Name, Puppet, Rig, TICK, builder};
use hulldown_utility::{Breakdown, Choice, Curve, Picker, Plan, Scorer, Status};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeSet;

const CHOICES: [Name; 3] = ["x", "y", "z"];
const ACTIONS: [[Name; 4]; 3] = [["x1", "x2", "x3", "x4"], ["y1", "y2", "y3", "y4"], ["z1", "z2", "z3", "z4"]];

/// A thinker of three choices, with plans of any shape and any settings.
fn rig(picker: Picker, shapes: &[[u8; 8]; 3]) -> Rig {
    let group = |kind: u8, parts: [Plan<Name>; 2]| [Plan::sequence, Plan::join, Plan::race][kind as usize % 3](parts);
    let choices = (0..3).map(|index| {
        let [outer, left, right, aimed, urgent, least, most, cooldown] = shapes[index];
        let [a, b, c, d] = ACTIONS[index].map(Plan::action);
        let plan = group(outer, [group(left, [a, b]), group(right, [c, d])]);
        Choice::new(CHOICES[index], Scorer::input(CHOICES[index]), plan)
            .for_each_target(aimed % 2 == 0)
            .urgent(urgent % 2 == 0)
            .min_time(TICK * u32::from(least % 4))
            .max_time(TICK * u32::from(most % 16))
            .cooldown(TICK * u32::from(cooldown % 4))
            .retry_after(TICK * 2)
    });
    Rig::new(choices.fold(builder(picker).threshold(0.3), |all, one| all.choice(one)))
}

/// One change to what the agent knows or how its actions fare.
fn disturb(puppet: &mut Puppet, [kind, which, how]: [u8; 3]) {
    let (which, part) = (which as usize % 3, which as usize / 3 % 4);
    match kind % 4 {
        0 => puppet.targets = (0..3).filter(|target| how >> target & 1 == 1).collect(),
        1 => {
            let outcome = [Status::Running, Status::Running, Status::Success, Status::Failure][how as usize % 4];
            puppet.outcomes.insert(ACTIONS[which][part], outcome);
        }
        _ => {
            puppet.readings.insert((CHOICES[which], [None, None, Some(0), Some(1)][part]), f32::from(how) / 255.0);
        }
    }
}

fn picker() -> impl Strategy<Value = Picker> {
    prop::sample::select(vec![Picker::First, Picker::Highest, Picker::WeightedRandom])
}

fn changes() -> impl Strategy<Value = Vec<[u8; 3]>> {
    prop::collection::vec(any::<[u8; 3]>(), 100)
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_started_action_ends_exactly_once(picker in picker(), shapes: [[u8; 8]; 3], changes in changes()) {
        let mut rig = rig(picker, &shapes);
        for change in changes {
            disturb(&mut rig.puppet, change);
            let before = rig.puppet.calls.len();
            rig.tick(&[]);
            let acted = rig.puppet.calls[before..].iter().any(|call| call.starts_with("run") || call.starts_with("end"));
            prop_assert!(acted, "the agent stalled");
        }
        rig.thinker.stop(&mut rig.state, &mut rig.puppet, TICK * rig.ticks);
        let mut open = BTreeSet::new();
        for call in &rig.puppet.calls {
            let (verb, action) = call.split_once(' ').unwrap();
            let in_order = match verb {
                "start" => open.iter().all(|other: &&str| other[..1] == action[..1]) && open.insert(action),
                "run" => open.contains(action),
                _ => open.remove(action),
            };
            prop_assert!(in_order, "{call} with {open:?} open");
        }
        prop_assert!(open.is_empty());
    }

    #[test]
    fn neither_saving_nor_explaining_changes_what_happens(picker in picker(), shapes: [[u8; 8]; 3], changes in changes()) {
        let (mut plain, mut other) = (rig(picker, &shapes), rig(picker, &shapes));
        let mut breakdown = Breakdown::new();
        for (tick, change) in (0..).zip(changes) {
            disturb(&mut plain.puppet, change);
            disturb(&mut other.puppet, change);
            other.state = serde_json::from_str(&serde_json::to_string(&other.state).unwrap()).unwrap();
            let decision = other.thinker.tick_explained(&mut other.state, &mut other.puppet, TICK * tick, &mut breakdown);
            prop_assert_eq!(decision, plain.thinker.tick(&mut plain.state, &mut plain.puppet, TICK * tick));
            let picked = breakdown.picked().map_or(("idle", None), |picked| (picked.choice.as_str(), picked.target));
            prop_assert_eq!((Some(picked.0), picked.1), (decision.choice, decision.target));
        }
        prop_assert_eq!(plain.puppet, other.puppet);
    }

    #[test]
    fn any_numbers_give_a_score_from_zero_to_one(numbers in prop::array::uniform4(prop::num::f32::ANY)) {
        let [a, b, c, reading] = numbers;
        let mut puppet = Puppet::default();
        puppet.set("x", reading);
        for curve in [Curve::linear(a, b), Curve::power(a, b, c), Curve::sigmoid(a, b, c), Curve::piecewise([(a, c), (b, a)])] {
            let scorer = Scorer::compensated_product([Scorer::input("x").curve(curve).weight(c), Scorer::fixed(b)]);
            prop_assert!((0.0..=1.0).contains(&scorer.score(&puppet, None)));
        }
    }
}
