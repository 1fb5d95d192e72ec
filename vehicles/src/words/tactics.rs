//! The words for fighting several enemies, and as one of a platoon.

use std::time::Duration;

use hulldown::composed::{Act, Vocabulary, Word};
use hulldown::utility::Status;

use super::crew::{memory, run_skill, seconds_since, status, stop};
use crate::crew::Crew;
use crate::skills::Tank;
use crate::skills::memory::Memory;

pub(super) fn add_readings<M: AsRef<Crew> + 'static>(words: &mut Vocabulary<M>) {
    let mut condition = |name, meaning, holds: fn(&Memory) -> bool| {
        words.add_condition(Word::new(name).about(meaning), move |it| holds(memory(it)));
    };
    condition("can_drive", "It is no fixed gun.", |it| it.standing.can_drive);
    condition("been_there", "It has been to its target's last-known position, or has given that up.", |it| {
        it.standing.has_been_there
    });
    condition("can_get_nearer", "It has not just failed to get nearer to its target.", |it| it.standing.can_get_nearer);
    condition("circles", "Its `movement` has it circle its target.", |it| it.standing.circles);
    condition("weakest", "`assess` has heard of a mate in the fight with more health.", |it| it.danger.is_weakest);
    condition("needed", "`assess` has heard of a mate who is aimed at, badly hurt, and worse off than itself.", |it| {
        it.danger.is_needed
    });
    words.add_condition(
        Word::new("aimed_at").about("`assess` has just found a gun pointing at it, or it was hit."),
        |it| memory(it).danger.is_aimed_at(&it.context.clock()),
    );
    let mut input = |name, meaning, read: fn(&Memory) -> f32| {
        words.add_input(Word::new(name).about(meaning), move |it| Some(read(memory(it))));
    };
    input("guns_on_me", "How many known guns have a line to it, as `assess` has found.", |it| it.danger.guns as f32);
    input("known_guns", "How many armed enemies it knows to be near, as `assess` has found.", |it| {
        it.danger.known_guns as f32
    });
    input("time_to_fire", "Seconds until it could fire, for its reload and its gunner.", |it| it.standing.time_to_fire);
    input("target_armour", "The share of a hit that the plate towards it stops, beyond its target's weakest.", |it| {
        it.gunner.armour
    });
    input("odds", "The health of the enemies near it over that of its platoon, as `assess` has found.", |it| {
        it.danger.odds
    });
    input("health_share", "Its health, from 0 to 1.", |it| it.standing.health);
    input("distance_share", "The distance to its target, over the distance that it keeps.", |it| {
        it.standing.distance_share
    });
    words.add_input(Word::new("time_unseen").about("Seconds since it sensed its target itself."), |it| {
        Some(seconds_since(it, memory(it).hidden).unwrap_or(0.0))
    });
    words.add_input(
        Word::new("time_since_aimed_at").about("Seconds since `aimed_at` began to lapse; infinite if never."),
        |it| Some(seconds_since(it, memory(it).danger.aimed_at).unwrap_or(f32::INFINITY)),
    );
    words.add_input(Word::new("time_in_position").about("Seconds since it reached a firing position."), |it| {
        seconds_since(it, memory(it).flank.arrived)
    });
}

pub(super) fn add_actions<M: AsMut<Crew> + 'static>(words: &mut Vocabulary<M>) {
    let for_ever = |skill: fn(&mut Tank<'_>)| {
        move |it: &mut Act<'_, '_, M>| {
            run_skill(it, skill);
            Status::Running
        }
    };
    let assess = Word::new("assess").about("Keeps count of the guns on it, and talks with its platoon. It never ends.");
    words.add_action(assess, for_ever(|tank| tank.assess()));
    let choose = Word::new("choose_target").about("Takes the enemy that is most worth a shell. It never ends.");
    words.add_action(choose, for_ever(|tank| tank.choose_target()));

    let mut drive = |name, meaning: &str, skill| {
        words.add_action_with_cleanup(
            Word::new(name).about(&format!("{meaning} It never ends.")),
            for_ever(skill),
            |it| {
                run_skill(it, |tank| tank.memory.flank.spot = None);
                stop(it);
            },
        );
    };
    drive("travel", "Patrols, or keeps its place in its platoon's formation.", |tank| tank.travel());
    drive("close_in", "Gets nearer to its target, but gives up no shot for that.", |tank| tank.close_in());
    drive("seek_shot", "Gets a shot by whatever way there is.", |tank| tank.seek_shot(false));
    drive("outflank", "The same, from well round to its target's side.", |tank| tank.seek_shot(true));
    drive("stand_ground", "Stands beside its cover, or hull-down, or where it is.", |tank| tank.stand_ground());
    drive("hide", "Backs into cover and waits there.", |tank| _ = tank.take_cover());
    drive("fight_from_cover", "Hides while it reloads, and comes out to fire.", |tank| tank.fight_from_cover());
    drive("back_away", "Drives away from the guns that it knows of.", |tank| tank.back_away());

    let advance = Word::new("advance").about("Like `pursue`, but lies in wait or covers its platoon where that pays.");
    words.add_action_with_cleanup(advance, |it| status(run_skill(it, |tank| tank.advance())), stop);
    let wait =
        Word::new("wait_alone").number("seconds", 0.0..=1e6).about("Waits, unless it has a patrol or a platoon.");
    words.add_action(wait, |it| {
        let is_over = it.has_run_for(Duration::from_secs_f32(it.arguments.number(0)));
        let goes_on = run_skill(it, |tank| {
            tank.halt();
            is_over || !tank.briefing.patrol.is_empty() || (tank.is_due(0.25) && tank.has_company())
        });
        if goes_on { Status::Success } else { Status::Running }
    });
}
