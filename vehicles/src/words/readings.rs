//! A vehicle's conditions and inputs.

use hulldown_ai::BrainContext;
use hulldown_ai::composed::{Situation, Vocabulary};
use hulldown_bodies::{HEALTH, OwnBody, RELOAD, read_memory};
use hulldown_core::Timer;
use hulldown_core::math::yaw_between;

use super::word;
use crate::skills::CrewMemory;
use crate::vehicle::Vehicle;
use hulldown_bodies::Shot;

fn read<M, R>(it: &Situation<'_, M>, read: fn(&CrewMemory, &BrainContext<'_>) -> R) -> Option<R> {
    read_memory(it, |_: &Vehicle, memory| read(memory, it.context))
}

fn seconds(since: Option<Timer>, context: &BrainContext<'_>) -> Option<f32> {
    Some(since?.elapsed(&context.clock()).as_secs_f32())
}

pub(super) fn add<M: 'static>(words: &mut Vocabulary<M>) {
    let reload = |it: &Situation<'_, M>| it.context.value(RELOAD).unwrap_or(0.0);
    words.add_condition(word("loaded", "Its gun is loaded."), move |it| reload(it) <= 0.0);
    words.add_input(word("reload", "Seconds until its gun is loaded."), move |it| Some(reload(it)));

    let to_die = word("time_to_die", "Seconds in which the enemies near it could destroy it; infinite if they cannot.");
    words.add_input(to_die, |it| {
        let health = it.context.value(HEALTH)? / OwnBody::of(it.context)?.settings().health.greatest.max(1e-6);
        read(it, |memory, _| memory.danger.harm).map(|harm| if harm > 0.0 { health / harm } else { f32::INFINITY })
    });
    words.add_input(word("time_to_cover", "Seconds of driving to the cover that `scout_cover` has found."), |it| {
        read_memory(it, |vehicle: &Vehicle, memory| {
            Some(memory.cover.distance_from(it.context.position())? / vehicle.speed.max(1e-3))
        })?
    });

    let mut condition = |name, meaning, holds: fn(&CrewMemory, &BrainContext<'_>) -> bool| {
        words.add_condition(word(name, meaning), move |it| read(it, holds) == Some(true));
    };
    condition("has_shot", "It has a clear line of fire to its target.", |it, _| it.gunner.shot == Shot::Clear);
    condition("can_drive", "It is no fixed gun.", |it, _| it.standing.can_drive);
    condition("can_get_nearer", "It has not just failed to get nearer to its target.", |it, _| {
        it.standing.can_get_nearer
    });
    condition("circles", "Its `movement` has it circle its target.", |it, _| it.standing.circles);
    condition("weakest", "A friend in the fight has told it of more health than its own.", |it, _| {
        it.danger.is_weakest
    });
    condition("needed", "A friend who has less health than itself is aimed at.", |it, _| it.danger.is_needed);
    condition("aimed_at", "A gun points at it, or it was just hit.", |it, context| {
        it.danger.is_aimed_at(&context.clock())
    });

    let mut input = |name, meaning, reading: fn(&CrewMemory, &BrainContext<'_>) -> Option<f32>| {
        words.add_input(word(name, meaning), move |it| read(it, reading)?);
    };
    input("guns_on_me", "How many known guns have a line to it.", |it, _| Some(it.danger.guns as f32));
    input("known_guns", "How many enemies it knows to be near that are a danger to it.", |it, _| {
        Some(it.danger.known_guns as f32)
    });
    input(
        "odds",
        "The strength of the enemies near it over that of its platoon, by health and by what their weapons can do.",
        |it, _| Some(it.danger.odds),
    );
    input("time_to_fire", "Seconds until its gun and its gunner are ready.", |it, _| Some(it.standing.time_to_fire));
    input("target_armour", "The share of a hit that its target's near plate stops, beyond its weakest.", |it, _| {
        Some(it.gunner.armour)
    });
    input(
        "target_aspect",
        "Degrees round from its target's nose at which it stands, while it senses that.",
        |_, context| {
            let target = *context.sensed(context.target()?.agent())?.placement();
            Some(yaw_between(target.facing, context.position() - target.position).abs().to_degrees())
        },
    );
    input("distance_share", "The distance to its target, over the distance that it keeps.", |it, _| {
        Some(it.standing.distance_share)
    });
    input("cover_distance", "Metres to the cover that `scout_cover` has found.", |it, context| {
        it.cover.distance_from(context.position())
    });
    input("time_without_shot", "Seconds for which it has had no line of fire.", |it, context| {
        seconds(it.gunner.blocked, context).or(Some(0.0))
    });
    input("time_unseen", "Seconds since it sensed its target itself.", |it, context| {
        seconds(it.hidden, context).or(Some(0.0))
    });
    input("time_since_aimed_at", "Seconds since a gun last pointed at it; infinite if never.", |it, context| {
        seconds(it.danger.aimed_at, context).or(Some(f32::INFINITY))
    });
    input("time_in_position", "Seconds since it reached a firing position.", |it, context| {
        seconds(it.flank.arrived, context)
    });
}
