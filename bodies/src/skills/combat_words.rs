//! The actions and conditions about tasks and weapons, and the two states that give any brain their use.

use std::time::Duration;

use hulldown_ai::composed::{Act, ComposedBrain, State, Vocabulary};
use hulldown_core::Error;
use hulldown_core::math::distance_xz;
use hulldown_utility::Status;

use super::words::{endless, read, run, stop, word};
use crate::briefs::OwnBody;
use crate::tasks::{avoid, carry_out};

/// It avoids an enemy for at least this long, so that it does not dither while its target comes and goes.
const LEAST_AVOIDING: Duration = Duration::from_millis(1100);

/// A [steady](ComposedBrain::steady_machine) state machine with two more states, as every built-in brain has them. It starts in the first of `states`, and returns there
/// from either.
///
/// In `on_task` it does what its task needs of it, and runs the actions `fights` meanwhile. In `avoid` it keeps out of the way of a
/// target that it cannot harm.
pub fn with_task_states<M: 'static>(
    words: &Vocabulary<M>,
    states: impl IntoIterator<Item = State<M>>,
    fights: &[&str],
) -> Result<ComposedBrain<M>, Error> {
    let mut states: Vec<_> = states.into_iter().collect();
    let first = states.first().map_or("", State::name).to_owned();
    let on_task = words.state("on_task", &[fights, &["do_task"]].concat())?;
    states.push(on_task.transition(words.transition(&first, "not task_first")?));
    let goes_on = words.transition(&first, "not cannot_harm")?.after(LEAST_AVOIDING);
    states.push(words.state("avoid", &["avoid"])?.transition(goes_on));
    ComposedBrain::steady_machine(
        states,
        [words.transition("on_task", "task_first")?, words.transition("avoid", "cannot_harm")?],
    )
}

pub(super) fn add<M: 'static>(words: &mut Vocabulary<M>) {
    let objective = |it: &hulldown_ai::BrainContext<'_>| OwnBody::of(it)?.settings().task.objective();
    words.add_condition(word("has_task", "It has a task that comes before its patrol."), move |it| {
        objective(it.context).is_some()
    });
    let task = word("task", "It has that task.").one_of("kind", &["move", "hold", "take", "escort", "ambush"]);
    words.add_condition(task, move |it| {
        objective(it.context).is_some_and(|own| own.kind.as_str() == it.arguments.text(0))
    });
    let first = word("task_first", "Its task needs it to move, or to lie in wait, whatever its enemies do.");
    words.add_condition(first, |it| read(it, |shared, _| Some(shared.task_comes_first())) == Some(true));
    words.add_input(word("task_distance", "Metres to the place of its task, or to the agent that it escorts."), |it| {
        let body = OwnBody::of(it.context)?;
        let ward = body.assignment()?.ward.map(|(ward, _)| ward.centre);
        Some(distance_xz(it.context.placement().centre, ward.unwrap_or(body.settings().task.objective()?.place)))
    });
    let harmless = word("cannot_harm", "It has a target that none of its weapons can harm, or it has no shot left.");
    words.add_condition(harmless, |it| {
        OwnBody::of(it.context).zip(it.other()).is_some_and(|(body, other)| !body.can_harm(it.context, other))
    });
    let shot_at =
        word("time_since_shot_at", "Seconds since an enemy's shot hit it or passed closely; infinite if never.");
    words.add_input(shot_at, |it| {
        read(it, |shared, _| {
            Some(shared.shot_at.map_or(f32::INFINITY, |at| at.elapsed(&it.context.clock()).as_secs_f32()))
        })
    });

    let do_task = |it: &mut Act<'_, '_, M>| {
        run(it, |skills| {
            let status = carry_out(skills);
            if status == Status::Failure {
                skills.halt();
            }
            status
        })
    };
    words.add_action_with_cleanup(
        word("do_task", "Goes where its task wants it. It fails without one."),
        do_task,
        stop,
    );
    let keep_away = |it: &mut Act<'_, '_, M>| {
        let (is_first, body) = (it.is_first, OwnBody::of(it.context));
        if let Some(other) = body.and_then(|body| body.better_target(it.context)) {
            it.context.switch_target(other);
        }
        let status = run(it, |skills| endless(|| avoid(skills, is_first)));
        if let Some(layer) = it.context.layer(hulldown_ai::REASONS_LAYER) {
            layer.note("cannot harm its target, and keeps out of its way");
        }
        status
    };
    let about = "Hides from its target or runs from it, and turns on an enemy that it can harm. It never ends.";
    words.add_action_with_cleanup(word("avoid", about), keep_away, stop);
}
