//! The assault tank: it goes to the enemy.

use hulldown::StateMachine;

use super::parts::{BrainDefinition, MIN_STATE_TIME, combat, state, to};
use crate::skills::Tank;

pub(super) fn definition() -> BrainDefinition {
    let sensed = || to("close_in", "it senses its target", |tank| tank.senses_target());
    let hidden = || to("pursue", "its target is hidden", |tank| tank.seconds_hidden() > 0.7);

    let patrol = state("patrol").on_update(|tank, _| tank.patrol()).transition(to(
        "investigate",
        "it heard or glimpsed something",
        |tank| tank.can_drive() && tank.noise().is_some(),
    ));
    let investigate = state("investigate")
        .on_update(|tank, _| _ = tank.investigate())
        .transition(to("patrol", "nothing is there", |tank| tank.noise().is_none()).after(MIN_STATE_TIME));
    let calm = state("calm")
        .on_update(|tank, _| tank.look_about())
        .transition(sensed())
        .transition(to("pursue", "it has news of an enemy", |tank| tank.has_target()))
        .child(patrol)
        .child(investigate);

    let close_in = state("close_in")
        .on_enter(|tank, _| tank.drop_firing_position())
        .on_update(|tank, _| close_in(tank))
        .transition(hidden())
        .transition(to("fight", "it is near, and has a shot", |tank| {
            tank.has_shot() && (tank.target_distance() < tank.kept_distance() * 1.2 || tank.can_get_no_nearer())
        }));
    let fight = state("fight")
        .on_update(|tank, _| tank.keep_station())
        .transition(hidden())
        .transition(to("close_in", "it has no shot", |tank| tank.seconds_without_shot() > 2.0))
        .transition(
            to("close_in", "its target is far", |tank| {
                tank.target_distance() > tank.kept_distance() * 1.6 && !tank.can_get_no_nearer()
            })
            .after(MIN_STATE_TIME * 2),
        );
    let pursue =
        state("pursue").on_update(|tank, _| _ = tank.pursue()).transition(sensed().after(MIN_STATE_TIME)).transition(
            to("search", "it has been to the last-known position", |tank| tank.has_been_there()).after(MIN_STATE_TIME),
        );
    let search = state("search")
        .on_update(|tank, _| tank.search_round())
        .transition(sensed())
        .transition(to("pursue", "it has news of its target", |tank| !tank.can_get_no_nearer()).after(MIN_STATE_TIME));
    let combat =
        combat().on_update(|tank, _| tank.aim_and_fire()).child(close_in).child(fight).child(pursue).child(search);

    BrainDefinition { machine: StateMachine::new([calm, combat], []).expect("its states are all named"), thinker: None }
}

fn close_in(tank: &mut Tank<'_>) {
    if tank.seconds_without_shot() > 1.0
        && (tank.target_distance() < tank.kept_distance() * 1.5 || tank.has_been_there())
    {
        tank.find_shot(false);
    } else {
        tank.pursue();
    }
}
