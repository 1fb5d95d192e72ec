//! The built-in actions, conditions and inputs for mounts, sensors, jammers, signatures and probes.

use std::time::Duration;

use hulldown_core::math;
use hulldown_handler::Target;
use hulldown_sensors::{MountAim, SIGHT_NAME};
use hulldown_utility::Status;

use super::situation::Act;
use super::vocabulary::Vocabulary;
use super::word::Word;

pub(super) fn add_words<M: 'static>(words: &mut Vocabulary<M>) {
    readings(words);
    switches(words);
    pointing(words);
}

fn word(name: &str, meaning: &str) -> Word {
    Word::new(name).about(meaning)
}

fn readings<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_condition(word("illuminated", "One of its receivers picks up an active sensor or a jammer."), |it| {
        it.context.illuminations().next().is_some()
    });
    words.add_condition(word("jammed", "A jammer affects one of its sensors."), |it| it.context.is_jammed());
    words.add_condition(word("sensor_on", "It has a sensor of that name that is switched on.").text("name"), |it| {
        let name = it.arguments.text(0);
        it.context.senses().is_some_and(|senses| {
            senses.sensor(name).map_or(name == SIGHT_NAME && senses.sight.is_some(), |sensor| sensor.enabled)
        })
    });
    words.add_condition(word("sensed_by", "The sensor of that name senses its target.").text("sensor"), |it| {
        it.other().is_some_and(|other| it.context.senses_with(it.arguments.text(0), other))
    });
    let probe = word("probe", "The least distance along the rays of that probe, or its range if no ray hits.");
    words.add_input(probe.text("name"), |it| it.context.probe(it.arguments.text(0)).map(|it| it.distance()));
    words.add_input(word("uncertainty", "The uncertainty of its track of its target, in metres."), |it| {
        Some(it.context.track(it.other()?)?.uncertainty(&it.context.clock()))
    });
    let bearing = "Degrees from its facing to the first emitter that it picks up; above 0 is to the left.";
    words.add_input(word("emitter_bearing", bearing), |it| {
        let direction = it.context.illuminations().next()?.direction;
        Some(math::yaw_between(it.context.placement().facing, direction).to_degrees())
    });
}

fn switches<M: 'static>(words: &mut Vocabulary<M>) {
    let outcome = |is_done: bool| if is_done { Status::Success } else { Status::Failure };
    for (state, enabled) in [("on", true), ("off", false)] {
        let meaning = format!("Switches the sensor of that name {state}. It fails if there is none.");
        words.add_action(word(&format!("switch_{state}"), &meaning).text("name"), move |it| {
            outcome(it.context.set_sensor_enabled(it.arguments.text(0), enabled))
        });
        let meaning = format!("Switches its jammer {state}. It fails if it has none.");
        words.add_action(word(&format!("jammer_{state}"), &meaning), move |it| {
            outcome(it.context.set_jammer_enabled(enabled))
        });
    }
    let signature = word("set_signature", "Changes its signature in one band, and succeeds.");
    words.add_action(signature.text("band").number("factor", 0.0..=1e6), move |it| {
        outcome(it.context.set_signature(it.arguments.text(0), it.arguments.number(1)))
    });
}

fn pointing<M: 'static>(words: &mut Vocabulary<M>) {
    let meaning = "Points a mount at its target, or at where that last was, or else at the place to investigate.";
    add_pointing(words, word("point_mount", meaning).text("name"), |it| {
        let known = || it.context.target().filter(|target| target.is_located()).map(Target::position);
        it.contact()
            .map(|contact| contact.point)
            .or_else(known)
            .or_else(|| it.context.investigate())
            .map(MountAim::Point)
    });
    let meaning =
        "Scans with its commander's mount while another sensor has the target, and else points it at that or the next.";
    words.add_action(word("hand_over", meaning), |it| {
        if it.context.hand_over() { Status::Running } else { Status::Failure }
    });
    let meaning = "Points a mount so many degrees to the left of its own facing.";
    add_pointing(words, word("turn_mount", meaning).text("name").number("degrees", -180.0..=180.0), |it| {
        Some(MountAim::Direction(math::turned(it.context.placement().facing, it.arguments.number(1).to_radians())))
    });
    let meaning = "Points a mount at the first emitter that its receivers pick up.";
    add_pointing(words, word("point_at_emitter", meaning).text("name"), |it| {
        it.context.illuminations().next().map(|illumination| MountAim::Direction(illumination.direction))
    });
    let meaning = "Points a mount at the nearest agent besides its target that it has a track of.";
    add_pointing(words, word("point_at_next", meaning).text("name"), |it| {
        it.context.next_target(Duration::MAX).map(MountAim::Point)
    });
}

/// Adds an action whose first argument names a mount. The mount is free again while there is no aim, and once the action ends.
fn add_pointing<M: 'static>(
    words: &mut Vocabulary<M>,
    word: Word,
    aim: impl Fn(&Act<'_, '_, M>) -> Option<MountAim> + Send + Sync + 'static,
) {
    words.add_action_with_cleanup(
        word,
        move |it| {
            let aim = aim(it);
            if it.context.point_mount(it.arguments.text(0), aim) { Status::Running } else { Status::Failure }
        },
        |it| {
            it.context.point_mount(it.arguments.text(0), None);
        },
    );
}
