//! The actions and conditions that a soldier's brain is made of. Any person can use them.

use hulldown_ai::RadioStatus;
use hulldown_ai::composed::{Act, Vocabulary};
use hulldown_bodies::{read_memory, with_mind};
use hulldown_utility::Status;

use super::skills::{Soldier, SoldierMemory};
use crate::character::Character;
use crate::words::word;

/// It fails for an agent that is no person.
fn run<M>(it: &mut Act<'_, '_, M>, skill: impl FnOnce(&mut Soldier<'_, '_>) -> Status) -> Status {
    let status = with_mind(it, |character: &Character, mut mind, memory| {
        skill(&mut Soldier { character, mind: mind.reborrow(), memory })
    });
    status.unwrap_or(Status::Failure)
}

fn run_for_ever<M>(it: &mut Act<'_, '_, M>, skill: impl FnOnce(&mut Soldier<'_, '_>)) -> Status {
    run(it, |soldier| {
        skill(soldier);
        Status::Running
    })
}

pub(crate) fn add_words<M: 'static>(words: &mut Vocabulary<M>) {
    let mut condition = |name, meaning, holds: fn(&SoldierMemory) -> bool| {
        words.add_condition(word(name, meaning), move |it| {
            read_memory(it, |_: &Character, memory| holds(memory)) == Some(true)
        });
    };
    condition("has_cover", "`size_up` has found cover that it can fire from.", |it| it.post.is_some());
    condition("should_advance", "`size_up` finds that it needs to get nearer, and that it is its turn.", |it| {
        it.should_advance
    });
    condition("should_flank", "`size_up` finds that it cannot dislodge its target, and that it is its turn.", |it| {
        it.should_flank
    });

    words.add_action_with_cleanup(
        word("size_up", "Picks its target, keeps cover in mind, and talks with its friends. It never ends."),
        |it| {
            let is_first = it.is_first;
            run_for_ever(it, |soldier| soldier.size_up(is_first))
        },
        |it| it.context.send_status(RadioStatus::default()),
    );
    let mut add = |name, meaning, skill: fn(&mut Soldier<'_, '_>, bool) -> Status| {
        let act = move |it: &mut Act<'_, '_, M>| {
            let is_first = it.is_first;
            run(it, |soldier| skill(soldier, is_first))
        };
        words.add_action_with_cleanup(word(name, meaning), act, |it| _ = run_for_ever(it, |soldier| soldier.stop()));
    };
    add("fire_in_place", "Crouches and fires where it is, or closes in until it can. It never ends.", |it, _| {
        it.fire_in_place();
        Status::Running
    });
    add("fire_from_cover", "Crouches in the cover that `size_up` has found, and rises for a shot or two.", |it, _| {
        it.fire_from_cover()
    });
    add("move_up", "Runs to the next cover towards its target, or towards the place to take.", |it, is_first| {
        it.move_on(false, is_first)
    });
    add("move_round", "Runs to cover that is further round its target's side.", |it, is_first| {
        it.move_on(true, is_first)
    });
}
