//! The words for driving and gunnery.

use hulldown::Vec3;
use hulldown::composed::{Act, Vocabulary, Word};
use hulldown::internal::REASONS_LAYER;
use hulldown::utility::Status;

use super::crew::{memory, reload, run_skill, seconds_since, status, stop};
use crate::crew::Crew;
use crate::driving::{Goal, Progress};
use crate::headquarters::Leads;
use crate::line_of_fire::Shot;
use crate::skills::Tank;
use hulldown::internal::flat::span;

/// How far from the origin a word may name a place, in metres.
const FAR: f32 = 1e7;

pub(super) fn add_readings<M: AsRef<Crew> + 'static>(words: &mut Vocabulary<M>) {
    words.add_condition(Word::new("loaded").about("Its gun is loaded."), |it| reload(it) <= 0.0);
    words.add_condition(Word::new("has_shot").about("`shoot` has found a clear line of fire."), |it| {
        it.context.target().is_some() && memory(it).gunner.shot == Shot::Clear
    });
    words.add_condition(Word::new("has_noise").about("It has heard a noise that it has not looked into."), |it| {
        memory(it).roaming.noise.is_some()
    });
    words.add_input(Word::new("reload").about("Seconds until its gun is loaded."), |it| Some(reload(it)));
    words.add_input(Word::new("time_since_hit").about("Seconds since it was last hit; infinite if never."), |it| {
        Some(seconds_since(it, memory(it).hit).unwrap_or(f32::INFINITY))
    });
    words.add_input(Word::new("time_without_shot").about("Seconds for which `shoot` has had no line of fire."), |it| {
        Some(seconds_since(it, memory(it).gunner.blocked).unwrap_or(0.0))
    });
    words.add_input(Word::new("cover_distance").about("Metres to the cover that `scout_cover` has found."), |it| {
        Some(span(it.context.position(), memory(it).cover.cover_spot?.cover))
    });
}

pub(super) fn add_driving<M: AsMut<Crew> + 'static>(words: &mut Vocabulary<M>) {
    let mut add = |name, meaning, skill: fn(&mut Tank<'_>) -> Progress| {
        words.add_action_with_cleanup(Word::new(name).about(meaning), move |it| status(run_skill(it, skill)), stop);
    };
    add("patrol", "Drives round its `patrol`, or without one searches the play area. It never ends.", |tank| {
        tank.patrol();
        Progress::Moving
    });
    add("investigate", "Drives to where it heard a noise.", |tank| {
        tank.lead_on();
        tank.investigate()
    });
    add("pursue", "Drives to where its target is known to be.", |tank| tank.pursue());
    add("keep_station", "Keeps its distance and circles, as its `movement` says. It never ends.", |tank| {
        tank.keep_station();
        Progress::Moving
    });
    add("take_cover", "Backs into cover from its target.", |tank| tank.take_cover());
    add("come_out", "Comes out of cover until it has a shot.", |tank| tank.come_out());
    add("hull_down", "Drives to a hull-down spot, which it looks for only where there is no cover.", |tank| {
        tank.update_cover();
        tank.go_hull_down()
    });

    for (name, meaning, wide) in [
        ("find_shot", "Drives to the nearest firing position.", false),
        ("flank", "Drives to a firing position well round to its target's side.", true),
    ] {
        let run = move |it: &mut Act<'_, '_, M>| status(run_skill(it, |tank| tank.take_firing_position(wide)));
        words.add_action_with_cleanup(Word::new(name).about(meaning), run, |it| {
            run_skill(it, |tank| tank.drop_firing_position());
            stop(it);
        });
    }

    let search =
        Word::new("search").about("Looks in the likeliest places where its hidden target could be. It never ends.");
    let run = |it: &mut Act<'_, '_, M>| {
        let lead = it.context.resource::<Leads>().and_then(|leads| leads.0.get(&it.context.agent()));
        if let Some((layer, lead)) = it.context.layer(REASONS_LAYER).zip(lead) {
            layer.note(lead.to_string());
        }
        it.context.orders_mut().search = true;
        run_skill(it, |tank| tank.search_round(lead.map(|lead| lead.place)));
        Status::Running
    };
    words.add_action_with_cleanup(search, run, |it| {
        it.context.orders_mut().search = false;
        stop(it);
    });

    let go_to = Word::new("go_to").about("Drives to that place.");
    let go_to = ["x", "y", "z"].into_iter().fold(go_to, |word, axis| word.number(axis, -FAR..=FAR));
    let run = |it: &mut Act<'_, '_, M>| {
        let place = Vec3::from([0, 1, 2].map(|axis| it.arguments.number(axis)));
        status(run_skill(it, |tank| tank.drive(Goal::new(place))))
    };
    words.add_action_with_cleanup(go_to, run, stop);
}

pub(super) fn add_routing<M: AsRef<Crew> + AsMut<Crew> + 'static>(words: &mut Vocabulary<M>) {
    let route = Word::new("route").one_of("status", &["complete", "partial", "off_mesh", "pending"]);
    words.add_condition(route.about("Its last search for a way came to that."), |it| {
        memory(it).driver.log.route.as_ref().is_some_and(|route| route.status.as_str() == it.arguments.text(0))
    });
    words.add_input(Word::new("route_left").about("Metres still to drive, along its way."), |it| {
        memory(it).driver.left(it.context.position())
    });
    words.add_input(Word::new("route_gap").about("Metres by which its last route ends short of its goal."), |it| {
        memory(it).driver.log.route.as_ref().map(|route| route.gap().unwrap_or(0.0))
    });
    let best = Word::new("go_to_best").text("query").about("Drives to the best point that this position query finds.");
    let run = |it: &mut Act<'_, '_, M>| {
        let (query, sets_out) = (crate::queries::named(it.context, it.arguments.text(0)), it.is_first);
        query.map_or(Status::Failure, |query| status(run_skill(it, |tank| tank.go_to_best(query, sets_out))))
    };
    words.add_action_with_cleanup(best, run, stop);
}

pub(super) fn add_gunnery<M: AsMut<Crew> + 'static>(words: &mut Vocabulary<M>) {
    let mut add = |name, meaning, skill: fn(&mut Tank<'_>)| {
        let run = move |it: &mut Act<'_, '_, M>| {
            run_skill(it, skill);
            Status::Running
        };
        words.add_action_with_cleanup(Word::new(name).about(meaning), run, |it| it.context.orders_mut().fire = false);
    };
    add("shoot", "Leads its target, and fires when no wall or friend is in the way. It never ends.", |tank| {
        tank.aim_and_fire();
    });
    add("look_about", "Turns its sight to a noise, or sweeps it from side to side. It never ends.", |tank| {
        tank.look_about();
    });
    let scout = Word::new("scout_cover").about("Keeps a place of cover in mind, without driving. It never ends.");
    words.add_action(scout, |it| {
        run_skill(it, |tank| tank.update_cover());
        Status::Running
    });
}
