//! A person's skills as words, for brains that a scene or a game composes. The built-in brains are made of them too.

use std::time::Duration;

use hulldown::composed::{Act, Situation, Vocabulary, Word};
use hulldown::internal::{add_for, read_body_memory, with_body_memory};
use hulldown::utility::Status;
use hulldown::{BrainContext, Orders, Vec3};

use crate::character::Character;
use crate::skills::{Memory, Walker, task_of};

/// The same as for tanks, so that both share the word.
const FAR: f32 = 1e7;
/// Seconds that a turn on the spot takes, and a shout.
const TURN: f32 = 3.0;
const SHOUT: Duration = Duration::from_millis(600);

/// Adds the words of people to a vocabulary, whatever that remembers.
///
/// A word that it has already, such as a tank's `patrol`, keeps its meaning for every agent that is no person. One that
/// is added afterwards replaces both.
pub fn add_words<M: 'static>(words: &mut Vocabulary<M>) {
    add_for(
        words,
        |context| task_of(context).is_some(),
        |words| {
            add_readings(words);
            add_walking(words);
            add_doings(words);
        },
    );
}

fn word(name: &str, meaning: &str) -> Word {
    Word::new(name).about(meaning)
}

fn read<M, R>(it: &Situation<'_, M>, read: impl FnOnce(&Memory, &BrainContext<'_>) -> R) -> R {
    read_body_memory(it, |memory| read(memory, it.context))
}

/// An agent that is no person fails.
fn run<M>(it: &mut Act<'_, '_, M>, skill: impl FnOnce(&mut Walker<'_, '_>, Character) -> Status) -> Status {
    with_body_memory(it, |memory, context| {
        let character = task_of(context)?.assignment.character;
        Some(skill(&mut Walker::new(context, memory)?, character))
    })
    .unwrap_or(Status::Failure)
}

fn stop<M>(it: &mut Act<'_, '_, M>) {
    run(it, |walker, _| {
        walker.halt();
        walker.memory.errand = None;
        Status::Success
    });
    let orders = it.context.orders_mut();
    (orders.face, orders.search) = (None, false);
}

fn add_readings<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_condition(
        word("has_noise", "It has heard, glimpsed or noticed something that it has not looked into."),
        |it| read(it, |memory, context| memory.lead(context).is_some()),
    );
    words.add_condition(
        word("been_there", "It has come to where its target is known to be, or as near as it can."),
        |it| read(it, Memory::has_been_there),
    );
    words.add_condition(word("can_strike", "Its target is sensed, and within its own `reach` or `range`."), |it| {
        let Some((task, other)) = task_of(it.context).zip(it.other()) else { return false };
        let Character { reach, range, .. } = task.assignment.character;
        it.context.gap_to(other).is_some_and(|gap| gap <= reach.max(range))
    });
    let route = Word::new("route").one_of("status", &["complete", "partial", "off_mesh", "pending"]);
    words.add_condition(route.about("Its last search for a way came to that."), |it| {
        read(it, |memory, _| memory.trip.as_ref().is_some_and(|trip| trip.status.as_str() == it.arguments.text(0)))
    });
}

fn add_walking<M: 'static>(words: &mut Vocabulary<M>) {
    let mut add = |word, skill: fn(&mut Walker<'_, '_>, Character, &hulldown::composed::Arguments, bool) -> Status| {
        let run = move |it: &mut Act<'_, '_, M>| {
            let (arguments, is_first) = (it.arguments, it.is_first);
            run(it, |walker, character| skill(walker, character, arguments, is_first))
        };
        words.add_action_with_cleanup(word, run, stop);
    };
    add(
        word("patrol", "Walks round its `patrol`, or without one to random places. It never ends."),
        |walker, own, _, _| {
            walker.patrol(own.walk_speed);
            Status::Running
        },
    );
    let post =
        word("keep_post", "Like `patrol` at a multiple of its walk, but without one it stands where it was put.");
    add(post.number("pace", 0.0..=100.0), |walker, own, given, _| {
        walker.keep_post(own.walk_speed * given.number(0));
        Status::Running
    });
    add(word("investigate", "Walks over to what it has heard, glimpsed or noticed."), |walker, _, _, _| {
        walker.investigate()
    });
    add(word("pursue", "Runs to where its target is known to be."), |walker, _, _, _| walker.pursue());
    add(
        word("search", "Looks in the likeliest places where its hidden target could be. It never ends."),
        |walker, _, _, _| {
            walker.search();
            Status::Running
        },
    );
    add(word("close_in", "Gets to where it can attack its target from. It never ends."), |walker, _, _, _| {
        walker.close_in();
        Status::Running
    });
    add(
        word("keep_station", "Keeps its distance and circles, as its `movement` says. It never ends."),
        |walker, _, _, _| {
            walker.keep_station();
            Status::Running
        },
    );
    add(
        word("take_cover", "Runs into cover from its target, and crouches there until it walks on."),
        |walker, _, _, is_first| walker.take_cover(is_first),
    );
    let best = word("go_to_best", "Runs to the best point that this position query finds.").text("query");
    add(best, |walker, _, given, is_first| walker.go_to_best(given.text(0), is_first));
    let place = |word| ["x", "y", "z"].into_iter().fold(word, |word: Word, axis| word.number(axis, -FAR..=FAR));
    add(place(word("go_to", "Walks to that place.")), |walker, own, given, _| {
        walker.walk_to(Vec3::from([0, 1, 2].map(|axis| given.number(axis))), own.walk_speed, own.radius)
    });
    add(place(word("run_to", "Runs to that place.")), |walker, own, given, _| {
        walker.walk_to(Vec3::from([0, 1, 2].map(|axis| given.number(axis))), own.run_speed, own.radius)
    });
}

fn add_doings<M: 'static>(words: &mut Vocabulary<M>) {
    let mut add = |name, meaning, run: fn(&mut Act<'_, '_, M>) -> Status, undo: fn(&mut Orders)| {
        words.add_action_with_cleanup(word(name, meaning), run, move |it| undo(it.context.orders_mut()));
    };
    add(
        "look_about",
        "Turns its head to a noise, or sweeps it from side to side. It never ends.",
        |it| {
            run(it, |walker, _| {
                walker.look_about();
                Status::Running
            })
        },
        |orders| orders.aim = None,
    );
    add(
        "attack",
        "Strikes its target when that is within reach, or shoots if it has a `range`. It never ends.",
        |it| {
            run(it, |walker, _| {
                walker.attack();
                Status::Running
            })
        },
        |orders| (orders.aim, orders.fire) = (None, false),
    );
    add(
        "turn_round",
        "Turns once round on the spot.",
        |it| match it.has_run_for(Duration::from_secs_f32(TURN)) {
            true => Status::Success,
            false => run(it, |walker, _| {
                walker.turn_round(TURN);
                Status::Running
            }),
        },
        |orders| orders.face = None,
    );
    add(
        "crouch",
        "Crouches for as long as it runs. It never ends.",
        |it| {
            it.context.orders_mut().crouch = true;
            Status::Running
        },
        |orders| orders.crouch = false,
    );
    add(
        "raise_alarm",
        "Shouts, which is a loud noise with the tag `alarm`.",
        |it| {
            it.context.orders_mut().shout = true;
            if it.has_run_for(SHOUT) { Status::Success } else { Status::Running }
        },
        |orders| orders.shout = false,
    );
}
