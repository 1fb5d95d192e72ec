//! The defensive tank: it shows itself only to fire.

use std::time::Duration;

use hulldown::utility::{Choice, Curve, Picker, Plan, Scorer, Thinker};
use hulldown::{StateMachine, Turn};

use super::parts::{BrainDefinition, MIN_STATE_TIME, ScoreInput, combat, state, to};
use crate::driving::Progress;
use crate::skills::{Stance, Tank};

/// With no patrol, it waits this long for an enemy to come before it goes looking.
const WAIT_AT_START: Duration = Duration::from_secs(8);

pub(super) fn definition() -> BrainDefinition {
    let to_cover = || to("hide", "hiding scores highest", |tank| tank.stance == Some(Stance::Hide));

    let patrol = state("patrol").on_update(patrol).transition(to("fire", "it has a target", |tank| tank.has_target()));
    let fire = state("fire").on_update(|tank, _| stand(tank)).transition(to_cover()).transition(
        to("advance", "it has no shot", |tank| tank.can_drive() && tank.seconds_without_shot() > 2.0)
            .after(Duration::from_secs(2)),
    );
    let hide = state("hide")
        .on_update(|tank, _| {
            tank.intent.hold_target = Some(true);
            tank.take_cover();
        })
        .transition(to("peek", "firing scores highest", |tank| tank.stance != Some(Stance::Hide)));
    let peek = state("peek")
        .on_update(|tank, turn| {
            tank.memory.is_out = tank.come_out() != Progress::Moving || turn.time_in_state().as_secs() >= 8
        })
        .on_exit(|tank, _| tank.intent.hold_target = Some(false))
        .transition(to("fire", "it is out of cover", |tank| tank.memory.is_out));
    let advance = state("advance")
        .on_enter(|tank, _| tank.drop_firing_position())
        .on_update(|tank, _| tank.find_shot(false))
        .transition(to_cover())
        .transition(to("fire", "it has a shot", |tank| tank.has_shot()).after(MIN_STATE_TIME));
    let combat = combat().on_update(|tank, _| {
        tank.update_cover();
        tank.aim_and_fire();
    });
    let combat = combat.child(fire).child(hide).child(peek).child(advance);

    BrainDefinition {
        machine: StateMachine::new([patrol, combat], []).expect("its states are all named"),
        thinker: Some(thinker()),
    }
}

fn thinker() -> Thinker<ScoreInput, Stance> {
    // It starts out a little before it is loaded, so as to fire as the shot opens.
    let reloading = Scorer::input(ScoreInput::ReloadLeft).curve(Curve::linear(0.0, 1.0)).named("reloading");
    let wounded = Scorer::input(ScoreInput::Health).curve(Curve::linear(1.2, 0.4)).named("wounded");
    let shaken = Scorer::input(ScoreInput::SinceHit).curve(Curve::linear(8.0, 3.0)).named("just hit");
    // There is no resting with the enemy at the door.
    let far = Scorer::input(ScoreInput::Distance).curve(Curve::linear(0.5, 0.9)).named("enemy is far");
    let reason = Scorer::winning(0.0, [reloading, Scorer::product([wounded, shaken, far]).named("hurt")])
        .named("reason to hide");
    let near = Scorer::input(ScoreInput::CoverDistance).curve(Curve::linear(60.0, 15.0)).named("cover is near");
    Thinker::builder(Picker::Highest)
        .edge(0.05)
        .min_time(Duration::from_millis(300))
        .choice(Choice::new("hide", Scorer::product([reason, near]), Plan::action(Stance::Hide)).urgent(true))
        .choice(Choice::new("fire", Scorer::fixed(0.45), Plan::action(Stance::Fire)))
        .build()
        .expect("its settings are in range")
}

fn patrol(tank: &mut Tank<'_>, turn: &mut Turn<'_>) {
    tank.look_about();
    if tank.briefing.patrol.is_empty() && turn.time_in_state() < WAIT_AT_START { tank.halt() } else { tank.patrol() }
}

/// It fights from beside its cover, or else hull-down, or else where it is. A movement profile of its own comes first.
fn stand(tank: &mut Tank<'_>) {
    let Some(target) = tank.now.target else { return tank.halt() };
    let is_near_cover = tank.cover_distance().is_finite() && tank.vehicle.gun.traverse_degrees >= 180.0;
    if tank.has_own_movement() {
        tank.keep_station();
    } else if is_near_cover {
        tank.stand_by_cover();
    } else if tank.go_hull_down() != Progress::Moving {
        tank.face(target.position);
    }
}
