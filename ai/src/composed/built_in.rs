//! The words that every vocabulary starts with.

use std::time::Duration;

use hulldown_core::{AwarenessState, Event, Placement, Vec3, math};
use hulldown_handler::{Meter, StareReading, Target};
use hulldown_utility::Status;

use super::situation::{Act, Situation};
use super::vocabulary::Vocabulary;
use super::word::{Arguments, Word};
use super::{blackboard, perception, sensors};
use crate::brain::BrainContext;

const HEALTH: &str = "health";

impl<M: 'static> Vocabulary<M> {
    /// The built-in words: all that the handler knows, and plain orders.
    pub fn new() -> Self {
        let mut words = Self::empty();
        about_the_target(&mut words);
        about_what_it_notices(&mut words);
        about_itself(&mut words);
        actions(&mut words);
        about_a_candidate(&mut words);
        perception::add_words(&mut words);
        sensors::add_words(&mut words);
        blackboard::add_words(&mut words);
        words
    }
}

impl<M: 'static> Default for Vocabulary<M> {
    fn default() -> Self {
        Self::new()
    }
}

fn word(name: &str, meaning: &str) -> Word {
    Word::new(name).about(meaning)
}

fn about_the_target<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_condition(word("has_target", "It has a target.").event_driven(), |it| it.context.target().is_some());
    words.add_condition(word("is_target", "The contact being scored is its target.").event_driven(), |it| {
        it.target().is_some()
    });
    words.add_condition(word("target_sensed", "It senses its target.").event_driven(), |it| {
        it.target().is_some_and(Target::is_sensed)
    });
    words.add_condition(word("in_fire_range", "Its target is sensed and within `fire_range`.").event_driven(), |it| {
        is_in_fire_range(it.context, it.contact().map(|contact| contact.distance))
    });
    words.add_condition(
        word("has_last_known", "Its target is hidden, and it knows where that last was.").event_driven(),
        |it| it.target().and_then(Target::last_known).is_some(),
    );
    words.add_condition(
        word("target_reported", "The latest news of its hidden target is a signal or a hit.").event_driven(),
        |it| it.target().is_some_and(Target::is_reported),
    );
    words.add_condition(word("target_held", "It holds its target."), |it| it.target().is_some_and(Target::is_held));
    words.add_condition(word("has_role", "It has a role on its target.").event_driven(), |it| {
        it.context.role().is_some()
    });
    words.add_condition(word("role", "It has that role.").event_driven().text("name"), |it| {
        it.context.role().is_some_and(|role| role.name().eq_ignore_ascii_case(it.arguments.text(0)))
    });

    words.add_input(word("distance", "Metres to its target, or to where that was last known to be."), |it| {
        located(it).map(Target::distance).or_else(|| it.contact().map(|contact| contact.distance))
    });
    words.add_input(word("angle", "Degrees between its facing and the way to its target."), |it| {
        let position = located(it).map(Target::position).or_else(|| it.contact().map(|contact| contact.position))?;
        angle(&it.context.placement(), position)
    });
    words.add_input(word("exposure", "The share of its target that shows, from 0 to 1."), |it| {
        it.target().map(Target::exposure).or_else(|| it.contact().map(|contact| contact.exposure))
    });
    words.add_input(word("last_known_distance", "Metres to its hidden target's last-known position."), |it| {
        Some(it.target()?.last_known()?.distance(it.context.position()))
    });
    words.add_input(word("time_hidden", "Seconds since it last had news of its target."), |it| {
        located(it).map(|target| target.news_age().as_secs_f32())
    });
    words.add_input(word("time_left", "Seconds left on the lose timer, while that runs."), |it| {
        it.target()?.lose_in().map(|left| left.as_secs_f32())
    });
}

fn about_what_it_notices<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_condition(awareness("It knows of somebody at least that well."), |it| {
        it.context.awareness() >= least_awareness(it.arguments)
    });
    words.add_condition(word("can_investigate", "It has a place to investigate."), |it| {
        it.context.investigate().is_some()
    });
    words.add_condition(word("heard_noise", "It heard a noise on this tick.").event_driven(), |it| {
        it.context.events().any(|event| matches!(event, Event::Heard { .. }))
    });
    words.add_condition(word("was_hit", "It was hit on this tick.").event_driven(), |it| {
        it.context.events().any(|event| matches!(event, Event::Hit { .. }))
    });
    words.add_condition(word("stared_at", "Its target's aim is inside the stare cone."), |it| {
        it.context.stare().is_some_and(StareReading::is_in_cone)
    });
    words.add_condition(word("stare_completed", "A stare was completed on this tick.").event_driven(), |it| {
        it.context.events().any(|event| matches!(event, Event::StareCompleted { .. }))
    });

    words.add_input(word("contacts", "How many agents it senses.").event_driven(), |it| {
        Some(it.context.contacts().count() as f32)
    });
    words.add_input(word("awareness_level", "Its fullest awareness meter, from 0 to 1."), |it| {
        Some(it.context.meters().iter().map(Meter::level).fold(0.0, f32::max))
    });
    words.add_input(word("investigate_distance", "Metres to the place to investigate."), |it| {
        Some(it.context.investigate()?.distance(it.context.position()))
    });
    words.add_input(word("stare_level", "How directly its target aims at it, from 0 to 1."), |it| {
        Some(it.context.stare().map_or(0.0, StareReading::level))
    });
    words.add_input(word("stare_time", "Seconds on the stare timer."), |it| {
        Some(it.context.stare().map_or(0.0, |stare| stare.held_for().as_secs_f32()))
    });
}

fn about_itself<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_condition(word("done", "The state's plan has succeeded.").event_driven(), |it| {
        it.outcome == Some(Status::Success)
    });
    words.add_condition(word("failed", "The state's plan has failed.").event_driven(), |it| {
        it.outcome == Some(Status::Failure)
    });
    words.add_condition(word("tagged", "It has that tag.").event_driven().text("tag"), |it| {
        it.context.profile().has_tag(it.arguments.text(0))
    });
    words.add_input(word("time_in_state", "Seconds in its state."), |it| Some(it.time_in_state.as_secs_f32()));
    words
        .add_input(word("speed", "Its speed in metres a second."), |it| Some(it.context.placement().velocity.length()));
    words.add_input(word(HEALTH, "Its health, if the game supplies that.").event_driven(), |it| {
        it.context.value(HEALTH)
    });
    words.add_input(
        word("value", "The value of that name, if the game supplies it.").event_driven().text("name"),
        |it| it.context.value(it.arguments.text(0)),
    );
}

fn actions<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_action(word("idle", "Does nothing, and never ends.").event_driven(), |_| Status::Running);
    words.add_action(
        word("wait", "Does nothing for a time, and succeeds.").event_driven().number("seconds", 0.0..=1e6),
        |it| {
            let time = Duration::from_secs_f32(it.arguments.number(0));
            it.context.rest = it.context.rest.min(time.saturating_sub(it.step.map_or(time, |step| step.elapsed())));
            if it.has_run_for(time) { Status::Success } else { Status::Running }
        },
    );
    words.add_action(word("succeed", "Succeeds at once."), |_| Status::Success);
    words.add_action(word("fail", "Fails at once."), |it| it.fail("it always does"));
    let finish = word("finish", "Ends the brain that it is in, if that runs within another's plan.");
    words.add_action(finish.one_of("outcome", &["success", "failure"]), |it| {
        *it.finished = Some(if it.arguments.text(0) == "success" { Status::Success } else { Status::Failure });
        Status::Success
    });
    words.add_action(word("hold_target", "Stops the lose timer, and succeeds."), |it| {
        it.context.hold_target();
        Status::Success
    });
    words.add_action(word("release_target", "Ends a hold, and succeeds."), |it| {
        it.context.release_target();
        Status::Success
    });
    words.add_action(word("take_target", "Takes the contact that it was picked for as its target."), |it| {
        let Some(contact) = it.candidate else { return it.fail("it is in no choice with `for_each_target`") };
        if it.context.target().map(Target::agent) != Some(contact) {
            it.context.switch_target(contact);
        }
        Status::Success
    });
    words.add_action_with_cleanup(
        word(
            "aim",
            "Aims straight at its target, or where that last was, or else at the place to investigate. It never ends.",
        ),
        |it| {
            let known = || it.context.target().filter(|target| target.is_located()).map(Target::position);
            let point = it.contact().map(|contact| contact.point).or_else(known).or_else(|| it.context.investigate());
            let eye = it.context.eye().map_or(it.context.position(), |eye| eye.translation);
            it.context.orders_mut().aim = point.and_then(|point| (point - eye).try_normalize());
            Status::Running
        },
        |it| it.context.orders_mut().aim = None,
    );
    words.add_action_with_cleanup(
        word("fire", "Orders fire whenever its target is in fire range, wherever the gun points. It never ends.")
            .event_driven(),
        |it| {
            it.context.orders_mut().fire = is_in_fire_range(it.context, it.contact().map(|contact| contact.distance));
            Status::Running
        },
        |it| it.context.orders_mut().fire = false,
    );
    let drive = word(
        "drive",
        "Holds the throttle and the steering, each from -1 to 1; above 0 is ahead and left. It never ends.",
    )
    .event_driven();
    words.add_action_with_cleanup(
        drive.number("throttle", -1.0..=1.0).number("steer", -1.0..=1.0),
        |it| {
            set_controls(it, it.arguments.number(0), it.arguments.number(1));
            Status::Running
        },
        |it| set_controls(it, 0.0, 0.0),
    );
}

fn about_a_candidate<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_selector_condition(word("is_target", "It is the chooser's target."), |it| it.candidate.is_current());
    words.add_selector_condition(word("sensed", "The chooser senses it."), |it| it.candidate.contact().is_some());
    words.add_selector_condition(word("player", "It is a player."), |it| it.candidate.member().profile().player);
    words.add_selector_condition(word("tagged", "It has that tag.").text("tag"), |it| {
        it.candidate.member().profile().has_tag(it.arguments.text(0))
    });
    words.add_selector_condition(awareness("The chooser has `awareness`, and knows it at least that well."), |it| {
        it.candidate.awareness() >= Some(least_awareness(it.arguments))
    });
    words.add_selector_input(word("distance", "Metres to it."), |it| Some(it.candidate.distance()));
    words.add_selector_input(word("angle", "Degrees between the chooser's facing and it, while it is sensed."), |it| {
        angle(it.agent.placement()?, it.candidate.contact()?.position)
    });
    words.add_selector_input(word("exposure", "The share of it that shows, from 0 to 1."), |it| {
        Some(it.candidate.contact().map_or(0.0, |contact| contact.exposure))
    });
    words.add_selector_input(word("load", "How many other agents are on it."), |it| Some(it.candidate.load() as f32));
    words.add_selector_input(word("threat", "Its amount on the chooser's threat table."), |it| {
        Some(it.candidate.threat().unwrap_or(0.0) as f32)
    });
    words.add_selector_input(word(HEALTH, "Its health, if the game supplies that."), |it| {
        it.candidate.member().value(HEALTH)
    });
    words.add_selector_input(word("value", "Its value of that name, if the game supplies it.").text("name"), |it| {
        it.candidate.member().value(it.arguments.text(0))
    });
}

fn located<'a, M>(situation: &Situation<'a, M>) -> Option<&'a Target> {
    situation.target().filter(|target| target.is_located())
}

/// Whether one who is sensed at `distance` can be fired at.
fn is_in_fire_range(context: &BrainContext<'_>, distance: Option<f32>) -> bool {
    let range = context.targeting().and_then(|targeting| targeting.fire_range);
    distance.is_some_and(|distance| range.is_none_or(|range| distance <= range))
}

fn angle(from: &Placement, to: Vec3) -> Option<f32> {
    Some(math::angle_between(from.facing, (to - from.position).try_normalize()?).to_degrees())
}

fn set_controls<M>(act: &mut Act<'_, '_, M>, throttle: f32, steer: f32) {
    let orders = act.context.orders_mut();
    (orders.throttle, orders.steer) = (throttle, steer);
}

const KNOWN: [AwarenessState; 3] = [AwarenessState::Suspicious, AwarenessState::Lost, AwarenessState::Detected];

fn awareness(meaning: &str) -> Word {
    word("aware", meaning).one_of("state", &KNOWN.map(AwarenessState::as_str))
}

fn least_awareness(arguments: &Arguments) -> AwarenessState {
    KNOWN.into_iter().find(|state| state.as_str() == arguments.text(0)).unwrap_or_default()
}
