//! The three tank brains. `hulldown new mine.toml --from tank-brains` writes them out as a scene, to change.

use std::time::Duration;

use hulldown_ai::composed::{ComposedBrain, State, Vocabulary};
use hulldown_bodies::with_task_states;
use hulldown_core::Error;
use hulldown_utility::Plan;

/// What a tank does while its task comes first.
const ON_TASK: &[&str] = &["assess", "choose_target", "shoot"];
/// When an assault tank takes cover: only to reload, when it is about to be destroyed and cover is near.
const FALL_BACK: &str = "can_drive and aimed_at and time_to_die < 8 and time_to_cover < 2.1 and reload > 1.6";
/// When an assault tank is near enough to circle.
const IN_RANGE: &str = "has_shot and (distance_share < 1.2 or not can_get_nearer)";
/// When it comes out of cover again.
const READY: &str = "time_to_fire < 0.5 or time_since_aimed_at > 1.5";
/// When a defensive tank hides: while it is aimed at and cannot fire first, or while it reloads.
const HIDE: &str = "time_to_cover < 2.3 and ((aimed_at and time_to_fire > 0.7) or (reload > 0.9 and not needed))";
/// When it comes out again: once it can fire, unless it has just been badly hurt and can afford to wait.
const COME_OUT: &str = "(time_to_fire < 0.5 or time_in_state > 5) and (health_share > 0.5 or time_since_hit > 4 or distance_share < 0.7 or needed)";
/// When a tactical tank gives ground: to an enemy that comes near, or that aims at it while it reloads.
const WITHDRAW: &str =
    "can_drive and ((has_shot and distance_share < 0.4) or (aimed_at and reload > 1 and time_to_cover < 2))";

/// It patrols, looks into noises, closes in and circles, and hunts a target that hides.
pub fn assault(words: &Vocabulary) -> Result<ComposedBrain, Error> {
    let patrol =
        words.state("patrol", &["travel"])?.transition(words.transition("investigate", "can_drive and has_noise")?);
    let investigate = words
        .state("investigate", &["investigate"])?
        .transition(words.transition("patrol", "not has_noise")?.after(Duration::from_millis(500)));
    let calm = words
        .state("calm", &["assess", "look_about"])?
        .transition(words.transition("close_in", "target_sensed")?)
        .transition(words.transition("pursue", "has_target")?)
        .child(patrol)
        .child(investigate);
    let close_in = words
        .state("close_in", &["close_in"])?
        .transition(words.transition("fall_back", FALL_BACK)?.after(Duration::from_millis(300)))
        .transition(words.transition("pursue", "time_unseen > 0.7")?)
        .transition(words.transition("fight", IN_RANGE)?);
    let fight = words
        .state("fight", &["keep_station"])?
        .transition(words.transition("fall_back", FALL_BACK)?.after(Duration::from_millis(300)))
        .transition(words.transition("pursue", "time_unseen > 0.7")?)
        .transition(words.transition("close_in", "time_without_shot > 2")?)
        .transition(
            words.transition("close_in", "distance_share > 1.6 and can_get_nearer")?.after(Duration::from_millis(1000)),
        );
    let pursue = words
        .state("pursue", &["advance"])?
        .transition(words.transition("fall_back", FALL_BACK)?.after(Duration::from_millis(300)))
        .transition(words.transition("fight", IN_RANGE)?.after(Duration::from_millis(500)))
        .transition(words.transition("close_in", "target_sensed")?.after(Duration::from_millis(500)))
        .transition(words.transition("search", "been_there")?.after(Duration::from_millis(500)));
    let search = words
        .state("search", &["search"])?
        .transition(words.transition("close_in", "target_sensed")?)
        .transition(words.transition("pursue", "can_get_nearer")?.after(Duration::from_millis(500)));
    let fall_back = words
        .state("fall_back", &["fight_from_cover"])?
        .transition(words.transition("fight", &format!("({READY}) and {IN_RANGE}"))?.after(Duration::from_millis(500)))
        .transition(
            words.transition("pursue", &format!("({READY}) and time_unseen > 0.7"))?.after(Duration::from_millis(500)),
        )
        .transition(words.transition("close_in", READY)?.after(Duration::from_millis(500)))
        .transition(
            words
                .transition("pursue", "time_unseen > 8 or (time_unseen > 2 and was_hit)")?
                .after(Duration::from_millis(1000)),
        );
    let combat = words
        .state("combat", &["assess", "choose_target", "scout_cover", "shoot"])?
        .transition(words.transition("patrol", "not has_target")?)
        .child(close_in)
        .child(fight)
        .child(pursue)
        .child(search)
        .child(fall_back);
    with_task_states(words, [calm, combat], ON_TASK)
}

/// It fires, backs into cover while it reloads or is hurt, and comes out again.
pub fn defensive(words: &Vocabulary) -> Result<ComposedBrain, Error> {
    let patrol = State::new("patrol")
        .plan(Plan::sequence([Plan::action(words.action("wait_alone(8)")?), Plan::action(words.action("travel")?)]));
    let calm = words
        .state("calm", &["assess", "look_about"])?
        .transition(words.transition("fire", "has_target")?)
        .child(patrol);
    let fire = words.state("fire", &["stand_ground"])?.transition(words.transition("hide", HIDE)?).transition(
        words
            .transition("advance", "can_drive and (time_without_shot > 2 or target_armour > 0.8)")?
            .after(Duration::from_millis(1000)),
    );
    let hide = words
        .state("hide", &["hide"])?
        .transition(words.transition("fire", &format!("has_shot and {COME_OUT}"))?.after(Duration::from_millis(800)))
        .transition(words.transition("peek", COME_OUT)?.after(Duration::from_millis(800)));
    let peek = words
        .state("peek", &["come_out"])?
        .transition(words.transition("fire", "done or failed or time_in_state > 8")?);
    let covered = words
        .state("covered", &[])?
        .on_enter(words.action("hold_target")?)
        .on_exit(words.action("release_target")?)
        .child(hide)
        .child(peek);
    let advance = words.state("advance", &["seek_shot"])?.transition(words.transition("hide", HIDE)?).transition(
        words
            .transition("fire", "has_shot and (target_armour <= 0.8 or time_in_position < 2)")?
            .after(Duration::from_millis(500)),
    );
    let combat = words
        .state("combat", &["assess", "choose_target", "scout_cover", "shoot"])?
        .transition(words.transition("patrol", "not has_target")?)
        .child(fire)
        .child(covered)
        .child(advance);
    with_task_states(words, [calm, combat], ON_TASK)
}

/// It senses through walls, keeps its distance, flanks, and calls its friends in by radio.
pub fn tactical(words: &Vocabulary) -> Result<ComposedBrain, Error> {
    let patrol = words.state("patrol", &["travel"])?;
    let calm = words
        .state("calm", &["assess", "look_about"])?
        .transition(words.transition("flank", "target_sensed or (has_target and known_guns > 1)")?)
        .transition(words.transition("approach", "has_target")?)
        .child(patrol);
    let approach = State::new("approach")
        .plan(Plan::sequence([Plan::action(words.action("advance")?), Plan::action(words.action("search")?)]))
        .transition(
            words
                .transition("withdraw", "can_drive and aimed_at and reload > 1 and time_to_cover < 2")?
                .after(Duration::from_millis(500)),
        )
        .transition(words.transition("flank", "target_sensed or known_guns > 1")?.after(Duration::from_millis(300)));
    let flank = words
        .state("flank", &["outflank"])?
        .transition(words.transition("withdraw", WITHDRAW)?.after(Duration::from_millis(300)))
        .transition(
            words
                .transition(
                    "fire",
                    "not can_drive or (has_shot and (time_in_position < 2 or circles or target_aspect > 55))",
                )?
                .after(Duration::from_millis(500)),
        );
    let fire = words.state("fire", &["keep_station"])?.transition(words.transition("withdraw", WITHDRAW)?.after(Duration::from_millis(300))).transition(words.transition("flank", "can_drive and (time_without_shot > 1.5 or (target_armour > 0.5 and time_in_state > 4) or (not circles and (target_aspect < 45 or time_in_state > 14) and time_in_state > 1))")?.after(Duration::from_millis(500)));
    let withdraw = words.state("withdraw", &["fight_from_cover"])?.transition(
        words
            .transition("flank", "(distance_share > 0.5 or not has_shot) and (not aimed_at or time_to_fire < 0.5)")?
            .after(Duration::from_millis(300)),
    );
    let engaged = words
        .state("engaged", &[])?
        .transition(
            words
                .transition("approach", "time_unseen > 2 and time_since_aimed_at > 3 and known_guns < 2")?
                .after(Duration::from_millis(1000)),
        )
        .child(flank)
        .child(fire)
        .child(withdraw);
    let combat = words
        .state("combat", &["assess", "choose_target", "scout_cover", "shoot"])?
        .transition(words.transition("patrol", "not has_target")?)
        .child(approach)
        .child(engaged);
    with_task_states(words, [calm, combat], ON_TASK)
}
