//! The words that read and write an agent's blackboard, and how it is shown.

use hulldown_core::{AgentId, Vec3};
use hulldown_handler::Target;
use hulldown_utility::{Blackboard, Status};

use super::situation::Act;
use super::trace::LAYER;
use super::vocabulary::Vocabulary;
use super::word::Word;
use crate::brain::BrainContext;
use crate::layer::Tint;

fn word(name: &str, meaning: &str) -> Word {
    Word::new(name).about(meaning).text("name")
}

pub(super) fn add_words<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_condition(word("noted", "Something is noted under that name.").event_driven(), |it| {
        it.blackboard().has(it.arguments.text(0))
    });
    words.add_condition(word("target_is", "Its target is the one noted under that name.").event_driven(), |it| {
        it.other().is_some_and(|other| it.blackboard().targets.get(it.arguments.text(0)) == Some(other))
    });
    words.add_input(word("number", "The number noted under that name, or else 0.").event_driven(), |it| {
        Some(it.blackboard().numbers.get(it.arguments.text(0)).unwrap_or(0.0))
    });
    words.add_input(word("distance_to", "Metres to the place noted under that name."), |it| {
        Some(Vec3::from(it.blackboard().places.get(it.arguments.text(0))?).distance(it.context.position()))
    });
    words.add_input(word("time_since", "Seconds since the time noted under that name; infinite if none is."), |it| {
        let then = it.blackboard().times.get(it.arguments.text(0));
        Some(then.map_or(f32::INFINITY, |then| it.context.clock().time().saturating_sub(then).as_secs_f32()))
    });

    let mut add = |word: Word, write: fn(&mut Act<'_, '_, M>, &str) -> Option<()>| {
        words.add_action(word, move |it| match write(it, it.arguments.text(0)) {
            Some(()) => Status::Success,
            None => it.fail("it has no target"),
        });
    };
    add(word("set", "Notes a number.").number("number", -1e9..=1e9), |it, name| {
        let number = it.arguments.number(1);
        it.blackboard().numbers.set(name, number);
        Some(())
    });
    add(word("add", "Adds to a noted number, which starts at 0.").number("number", -1e9..=1e9), |it, name| {
        let sum = it.blackboard().numbers.get(name).unwrap_or(0.0) + it.arguments.number(1);
        it.blackboard().numbers.set(name, sum);
        Some(())
    });
    add(word("note_time", "Notes the time."), |it, name| {
        let now = it.context.clock().time();
        it.blackboard().times.set(name, now);
        Some(())
    });
    add(word("note_place", "Notes where it stands."), |it, name| {
        let here = it.context.position();
        it.blackboard().places.set(name, here.into());
        Some(())
    });
    add(
        word("note_target", "Notes who its target is, and where it knows that to be. It fails without one."),
        |it, name| {
            let (target, contact) = (it.context.target(), it.contact());
            let who = it.candidate.or(target.map(Target::agent))?;
            let known = target.filter(|target| target.agent() == who && target.is_located()).map(Target::position);
            let notes = it.blackboard();
            notes.targets.set(name, who);
            match contact.map(|contact| contact.position).or(known) {
                Some(place) => notes.places.set(name, place.into()),
                None => notes.places.forget(name),
            }
            Some(())
        },
    );
    add(word("forget", "Forgets all that is noted under that name."), |it, name| {
        it.blackboard().forget(name);
        Some(())
    });
}

pub(super) fn show(notes: &Blackboard<AgentId>, context: &mut BrainContext<'_>) {
    let now = context.clock().time();
    let Some(layer) = context.layer(LAYER) else { return };
    for (name, number) in notes.numbers.iter() {
        layer.number(name, number);
    }
    for (name, then) in notes.times.iter() {
        layer.number(format!("time since {name}"), now.saturating_sub(then).as_secs_f32());
    }
    for (name, place) in notes.places.iter() {
        layer.point(place.into(), Tint::Info).label(place.into(), name);
    }
    for (name, agent) in notes.targets.iter() {
        layer.note(format!("{name} is agent {agent}"));
    }
}
