//! The actions and conditions that only people have. The built-in brains are made of these and of the common ones.

use std::time::Duration;

use hulldown_ai::Orders;
use hulldown_ai::composed::{Act, Vocabulary, Word};
use hulldown_bodies::{BodyKind, OwnBody, Walker, with_mind};
use hulldown_utility::Status;

use crate::character::Character;

/// How long a turn on the spot takes.
const TURN: Duration = Duration::from_secs(3);
/// How long a shout takes.
const SHOUT: Duration = Duration::from_millis(600);

pub(crate) fn word(name: &str, meaning: &str) -> Word {
    Word::new(name).about(meaning).for_body(Character::NAME)
}

/// It fails for an agent that is no person.
fn run<M>(it: &mut Act<'_, '_, M>, skill: impl FnOnce(&mut Walker<'_, '_>)) -> Status {
    with_mind(it, |_: &Character, mind, _| skill(&mut Walker::new(mind)))
        .map_or_else(|| it.fail("it is no person"), |()| Status::Running)
}

pub(crate) fn add<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_condition(
        word("can_strike", "Its target is sensed, and within its `reach` or the range of a weapon that can harm it."),
        |it| {
            let Some((body, other)) = OwnBody::of(it.context).zip(it.other()) else { return false };
            let character = body.settings().kind::<Character>();
            it.context
                .gap_to(other)
                .zip(character)
                .is_some_and(|(gap, own)| gap <= own.reach.max(body.range_against_target(it.context)))
        },
    );

    let mut add = |name, meaning, run: fn(&mut Act<'_, '_, M>) -> Status, undo: fn(Orders) -> Orders| {
        words.add_action_with_cleanup(word(name, meaning), run, move |it| {
            *it.context.orders_mut() = undo(*it.context.orders())
        });
    };
    add(
        "attack",
        "Strikes its target when that is within reach, or shoots if it has a `range`. It never ends.",
        |it| run(it, |walker| walker.attack()),
        |orders| orders.aim(None).fire(false).engage(false),
    );
    add(
        "turn_round",
        "Turns once round on the spot.",
        |it| {
            if it.has_run_for(TURN) { Status::Success } else { run(it, |walker| walker.turn_round(TURN.as_secs_f32())) }
        },
        |orders| orders.face(None),
    );
    add(
        "crouch",
        "Crouches for as long as it runs. It never ends.",
        |it| {
            it.context.orders_mut().crouch = true;
            Status::Running
        },
        |orders| orders.crouch(false),
    );
    add(
        "raise_alarm",
        "Shouts, which is a loud noise with the tag `alarm`.",
        |it| {
            it.context.orders_mut().shout = true;
            if it.has_run_for(SHOUT) { Status::Success } else { Status::Running }
        },
        |orders| orders.shout(false),
    );
}
