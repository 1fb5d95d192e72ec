//! The tactical tank: it knows where the enemy is, and picks its ground.

use hulldown::StateMachine;
use hulldown::utility::{Choice, Curve, Picker, Plan, Scorer, Thinker};

use super::parts::{BrainDefinition, MIN_STATE_TIME, ScoreInput, combat, state, to};
use crate::driving::Progress;
use crate::skills::{Stance, Tank};

pub(super) fn definition() -> BrainDefinition {
    let to_flank =
        || to("flank", "flanking scores highest", |tank| tank.can_drive() && tank.stance == Some(Stance::Flank));
    let to_fire = || to("fire", "firing scores highest", |tank| !tank.can_drive() || tank.stance == Some(Stance::Fire));
    let to_withdraw = || {
        to("withdraw", "withdrawing scores highest", |tank| tank.can_drive() && tank.stance == Some(Stance::Withdraw))
    };
    let sensed = || to("flank", "it senses its target", |tank| tank.senses_target());

    let patrol = state("patrol")
        .on_update(|tank, _| {
            tank.patrol();
            tank.look_about();
        })
        .transition(sensed())
        .transition(to("approach", "it has news of an enemy", |tank| tank.has_target()));
    let approach = state("approach")
        .on_update(|tank, _| if tank.has_been_there() { tank.search_round() } else { _ = tank.pursue() })
        .transition(sensed());
    let flank = state("flank")
        .on_enter(|tank, _| tank.drop_firing_position())
        .on_update(|tank, _| flank(tank))
        .transition(to_withdraw())
        .transition(to_fire());
    let fire = state("fire").on_update(|tank, _| tank.keep_station()).transition(to_withdraw()).transition(to_flank());
    let withdraw =
        state("withdraw").on_update(|tank, _| tank.keep_station()).transition(to_fire()).transition(to_flank());
    let engaged =
        state("engaged").transition(to("approach", "its target is out of range", |tank| tank.seconds_hidden() > 2.0));
    let engaged = engaged.child(flank).child(fire).child(withdraw);
    let combat = combat().on_update(|tank, _| tank.aim_and_fire()).child(approach).child(engaged);

    BrainDefinition {
        machine: StateMachine::new([patrol, combat], []).expect("its states are all named"),
        thinker: Some(thinker()),
    }
}

fn thinker() -> Thinker<ScoreInput, Stance> {
    let has_shot = || Scorer::input(ScoreInput::WithoutShot).curve(Curve::linear(2.5, 0.5)).named("has a shot");
    let fresh = Scorer::input(ScoreInput::InPosition).curve(Curve::linear(20.0, 8.0)).named("position is fresh");
    let unhit =
        Scorer::input(ScoreInput::SinceHit).curve(Curve::piecewise([(0.5, 0.3), (2.0, 1.0)])).named("not just hit");
    let too_near = Scorer::input(ScoreInput::Distance).curve(Curve::linear(0.75, 0.45)).named("too near");
    Thinker::builder(Picker::Highest)
        .choice(Choice::new("withdraw", Scorer::product([too_near, has_shot()]), Plan::action(Stance::Withdraw)))
        .choice(Choice::new(
            "fire",
            Scorer::product([has_shot(), fresh, unhit]).weight(0.8),
            Plan::action(Stance::Fire),
        ))
        .choice(Choice::new("flank", Scorer::fixed(0.4), Plan::action(Stance::Flank)))
        .min_time(MIN_STATE_TIME)
        .build()
        .expect("its settings are in range")
}

fn flank(tank: &mut Tank<'_>) {
    if tank.seconds_in_position().is_some_and(|seconds| seconds < 0.5) {
        // The scores need a moment to see that it has arrived.
        tank.halt();
    } else if !tank.has_shot() {
        tank.find_shot(true);
    } else if tank.take_firing_position(true) == Progress::GaveUp {
        tank.keep_station();
    }
}
