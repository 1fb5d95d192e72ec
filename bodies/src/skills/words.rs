//! The actions and conditions that mean the same for every kind of body.

use hulldown_ai::REASONS_LAYER;
use hulldown_ai::composed::{Act, Arguments, Situation, Vocabulary, Word};
use hulldown_core::Vec3;
use hulldown_handler::CAN_REACH;
use hulldown_nav::Queries;
use hulldown_utility::Status;

use super::failure::with_reason;
use super::{Errand, SharedMemory, Skills};
use crate::briefs::OwnBody;
use crate::health::HEALTH;

/// How far from the origin an action may name a place, in metres.
const FAR: f32 = 1e7;

/// Adds the actions and conditions that every kind of body has. For an agent without a body the actions fail.
pub fn add_common_words<M: 'static>(words: &mut Vocabulary<M>) {
    add_readings(words);
    add_moves(words);
    add_others(words);
    super::combat_words::add(words);
}

pub(super) fn word(name: &str, meaning: &str) -> Word {
    Word::new(name).about(meaning).for_body("any")
}

pub(super) fn read<M, R>(it: &Situation<'_, M>, read: impl Fn(&SharedMemory, OwnBody<'_>) -> Option<R>) -> Option<R> {
    let (body, mut result) = (OwnBody::of(it.context)?, None);
    body.settings().kind.read_shared(it.body_memory(), &mut |shared| result = read(shared, body));
    result
}

pub(super) fn run<M>(it: &mut Act<'_, '_, M>, skill: impl Fn(&mut dyn Skills) -> Status) -> Status {
    let ((context, memory), mut status) = (it.with_body_memory(), Status::Failure);
    if let Some(body) = OwnBody::of(context) {
        body.settings().kind.lend_skills(body, context, memory, false, &mut |skills| status = skill(skills));
    }
    with_reason(it, status)
}

/// Runs a tick of an action that never ends.
pub(super) fn endless(tick: impl FnOnce()) -> Status {
    tick();
    Status::Running
}

pub(super) fn stop<M>(it: &mut Act<'_, '_, M>) {
    run(it, |skills| endless(|| skills.stop()));
    it.context.orders_mut().search = false;
}

fn add_readings<M: 'static>(words: &mut Vocabulary<M>) {
    let has_noise = word("has_noise", "It has heard, glimpsed or noticed something that it has not looked into.");
    words.add_condition(has_noise, |it| read(it, |shared, _| shared.noise()).is_some());
    let been_there = word("been_there", "It has come to where its target is known to be, or as near as it can.");
    words.add_condition(been_there, |it| {
        read(it, |shared, body| Some(shared.has_been_there(it.context, body))) == Some(true)
    });
    let can_reach = word("can_reach", "It can get to where it could attack its target from, as far as it knows.");
    words.add_condition(can_reach, |it| it.context.target().is_some() && it.context.value(CAN_REACH) != Some(0.0));
    let route = word("route", "Its last search for a route came to that status.");
    words.add_condition(route.one_of("status", &["complete", "partial", "off_mesh", "pending"]), |it| {
        read(it, |shared, _| Some(shared.journey.log.route.as_ref()?.status.as_str())) == Some(it.arguments.text(0))
    });
    words.add_input(word("route_left", "Metres still to go, along its route."), |it| {
        read(it, |shared, _| Some(shared.journey.trip()?.left(it.context.position())))
    });
    words.add_input(word("route_gap", "Metres by which its last route ends short of its goal."), |it| {
        read(it, |shared, _| Some(shared.journey.log.route.as_ref()?.gap().unwrap_or(0.0)))
    });
    words.add_input(word("health_share", "Its health, from 0 to 1."), |it| {
        Some(it.context.value(HEALTH)? / OwnBody::of(it.context)?.settings().health.greatest)
    });
    words.add_input(word("time_since_hit", "Seconds since it was last hit; infinite if never."), |it| {
        read(it, |shared, _| {
            Some(shared.hit.map_or(f32::INFINITY, |hit| hit.elapsed(&it.context.clock()).as_secs_f32()))
        })
    });
}

fn add_moves<M: 'static>(words: &mut Vocabulary<M>) {
    let mut add = |word, skill: fn(&mut dyn Skills, &Arguments, bool) -> Status| {
        let run = move |it: &mut Act<'_, '_, M>| {
            let (arguments, is_first) = (it.arguments, it.is_first);
            run(it, |skills| skill(skills, arguments, is_first))
        };
        words.add_action_with_cleanup(word, run, stop);
    };
    let patrol =
        word("patrol", "Sees to its task, or goes round its patrol, or else from place to place. It never ends.");
    add(patrol, |it, _, _| endless(|| it.patrol(1.0)));
    let post = word(
        "keep_post",
        "Sees to its task, or patrols at a multiple of its pace, or else stands where it was put. It never ends.",
    );
    add(post.number("pace", 0.0..=100.0), |it, given, _| endless(|| it.keep_post(given.number(0))));
    add(
        word(
            "investigate",
            "Goes over to each thing that it has heard, glimpsed or noticed, the most important first.",
        ),
        |it, _, _| it.investigate(),
    );
    add(word("pursue", "Goes to where its target is known to be."), |it, _, _| it.pursue());
    add(word("close_in", "Gets to where it can attack its target from. It never ends."), |it, _, _| {
        endless(|| it.close_in())
    });
    let station = word("keep_station", "Keeps its distance and circles, as its `movement` says. It never ends.");
    add(station, |it, _, _| endless(|| it.keep_station()));
    let cover =
        word("take_cover", "Goes into cover from its target. A person crouches there until it moves or attacks.");
    add(cover, |it, _, is_first| it.take_cover(is_first));
    let place = |word| ["x", "y", "z"].into_iter().fold(word, |word: Word, axis| word.number(axis, -FAR..=FAR));
    add(place(word("go_to", "Goes to that place.")), |it, given, _| it.go(point(given), Errand::Walk));
    add(place(word("run_to", "Goes to that place as fast as it can.")), |it, given, _| {
        it.go(point(given), Errand::Run)
    });
}

fn point(given: &Arguments) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| given.number(axis)))
}

fn add_others<M: 'static>(words: &mut Vocabulary<M>) {
    let best = word("go_to_best", "Goes to the best free point that this position query finds.").text("query");
    let go_to_best = |it: &mut Act<'_, '_, M>| {
        let query = it.context.resource::<Queries>().and_then(|all| all.get(it.arguments.text(0)));
        let is_first = it.is_first;
        run(it, |skills| skills.go_to_best(query, is_first))
    };
    words.add_action_with_cleanup(best, go_to_best, stop);

    let search = |it: &mut Act<'_, '_, M>| {
        let goal = OwnBody::of(it.context).and_then(|body| body.search_goal());
        if let Some((layer, goal)) = it.context.layer(REASONS_LAYER).zip(goal) {
            layer.note(goal.to_string());
        }
        it.context.orders_mut().search = true;
        run(it, |skills| endless(|| skills.follow_sound().map_or_else(|| skills.search(goal), drop)))
    };
    let about = "Looks in the likeliest places where its hidden target could be. It never ends.";
    words.add_action_with_cleanup(word("search", about), search, stop);

    words.add_action_with_cleanup(
        word("look_about", "Turns its sight to a noise, or sweeps it from side to side. It never ends."),
        |it| run(it, |skills| endless(|| skills.look_about())),
        |it| {
            // A turret stays where it points, and a head turns back.
            if OwnBody::of(it.context).is_some_and(|body| body.traits().hull.is_none()) {
                it.context.orders_mut().aim = None;
            }
        },
    );
}
