//! A vehicle's actions.

use std::time::Duration;

use hulldown_ai::composed::{Act, Vocabulary};
use hulldown_bodies::{Skills, with_mind};
use hulldown_utility::Status;

use super::word;
use crate::skills::{Tank, lend_tank};
use crate::vehicle::Vehicle;

/// It fails for an agent that is no vehicle.
fn run<M>(act: &mut Act<'_, '_, M>, skill: impl FnOnce(&mut Tank<'_>) -> Status) -> Status {
    match with_mind(act, |vehicle, mind, memory| lend_tank(vehicle, mind, memory, skill)) {
        Some(status) => hulldown_bodies::with_reason(act, status),
        None => act.fail("it is no vehicle"),
    }
}

fn run_for_ever<M>(act: &mut Act<'_, '_, M>, skill: impl FnOnce(&mut Tank<'_>)) -> Status {
    run(act, |tank| {
        skill(tank);
        Status::Running
    })
}

pub(super) fn add_driving<M: 'static>(words: &mut Vocabulary<M>) {
    let stop = |it: &mut Act<'_, '_, M>| _ = run_for_ever(it, |tank| tank.stop());
    let mut add = |name, meaning, skill: fn(&mut Tank<'_>) -> Status| {
        words.add_action_with_cleanup(word(name, meaning), move |it| run(it, skill), stop);
    };
    add("advance", "Like `pursue`, but lies in wait or covers its platoon where that pays.", |tank| tank.advance());
    add("come_out", "Comes out of cover until it has a shot.", |tank| tank.come_out());
    add("hull_down", "Drives to a hull-down spot, which it looks for only where there is no cover.", |tank| {
        tank.update_cover();
        tank.go_hull_down()
    });

    let mut add = |name, meaning: &str, skill: fn(&mut Tank<'_>)| {
        let word = word(name, &format!("{meaning} It never ends."));
        words.add_action_with_cleanup(word, move |it| run_for_ever(it, skill), stop);
    };
    add("travel", "Patrols, or keeps its place in its platoon's formation.", |tank| tank.travel());
    add("seek_shot", "Gets a shot by whatever way there is.", |tank| tank.seek_shot(false));
    add("outflank", "Gets a shot from well round to its target's side.", |tank| tank.outflank());
    add("stand_ground", "Stands beside its cover, or hull-down, or where it is.", |tank| tank.stand_ground());
    add("hide", "Backs into cover and waits there.", |tank| _ = tank.back_into_cover());
    add("fight_from_cover", "Hides while it reloads, and comes out to fire.", |tank| tank.fight_from_cover());
    add("back_away", "Drives away from the guns that it knows of.", |tank| tank.back_away());

    for (name, meaning, wide) in [
        ("find_shot", "Drives to the nearest firing position.", false),
        ("flank", "Drives to a firing position well round to its target's side.", true),
    ] {
        let drive = move |it: &mut Act<'_, '_, M>| run(it, |tank| tank.take_firing_position(wide));
        words.add_action_with_cleanup(word(name, meaning), drive, |it| {
            run_for_ever(it, |tank| {
                tank.drop_firing_position();
                tank.stop();
            });
        });
    }
}

pub(super) fn add_others<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_action_with_cleanup(
        word("shoot", "Leads its target, and fires when no wall or friend is in the way. It never ends."),
        |it| run_for_ever(it, |tank| tank.aim_and_fire()),
        |it| *it.context.orders_mut() = it.context.orders().fire(false).engage(false),
    );
    let scout = word("scout_cover", "Keeps a place of cover in mind, without driving. It never ends.");
    words.add_action(scout, |it| run_for_ever(it, |tank| tank.update_cover()));
    let choose = word("choose_target", "Takes the enemy that is most worth a shell. It never ends.");
    words.add_action(choose, |it| run_for_ever(it, |tank| tank.choose_target()));
    let assess =
        word("assess", "Talks with its platoon, and has its other actions allow for all known guns. It never ends.");
    words.add_action(assess, |it| {
        let noted =
            with_mind(it, |_: &Vehicle, mind, memory| memory.danger.assessed = Some(mind.context.clock().tick()));
        noted.map_or(Status::Failure, |()| Status::Running)
    });
    let wait =
        word("wait_alone", "Waits for that long, unless it has a patrol or a platoon.").number("seconds", 0.0..=1e6);
    words.add_action(wait, |it| {
        let is_over = it.has_run_for(Duration::from_secs_f32(it.arguments.number(0)));
        run(it, |tank| {
            tank.halt();
            let goes_on = is_over || tank.has_patrol() || (tank.is_due(0.25) && tank.has_company());
            if goes_on { Status::Success } else { Status::Running }
        })
    });
}
