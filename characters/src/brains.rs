//! The brains for people. `hulldown new mine.toml --from people-brains` writes them out as a scene, to change.
//!
//! Nearly every way out of a state is open only after a moment, so that nobody dithers.

use std::time::Duration;

use hulldown_ai::composed::{ComposedBrain, State, Transition, Vocabulary};
use hulldown_bodies::with_task_states;
use hulldown_core::Error;
use hulldown_utility::Plan;

pub use crate::soldier::soldier;

/// When it is attacked by one that it cannot get at. A moment passes, in which it may turn on another instead.
const HELPLESS: &str = "not can_reach and time_since_hit > 0.2 and time_since_hit < 2";
/// When it has a reason to leave its cover: it can fight back, or the cover is none.
const EXPOSED: &str = "can_reach or (done or failed) and time_since_hit < 0.2";

/// It keeps its post or patrol, looks into what it notices, raises the alarm at a body, chases and searches.
pub fn guard(words: &Vocabulary) -> Result<ComposedBrain, Error> {
    let when = |to, condition, milliseconds| after(words, to, condition, milliseconds);
    let patrol = words.state("patrol", &["keep_post(1)", "look_about"])?.transition(when("pause", "has_noise", 0)?);
    let alert = words
        .state("alert", &["keep_post(1.4)", "look_about"])?
        .transition(when("pause", "has_noise", 800)?)
        .transition(when("patrol", "not has_noise", 30000)?);
    let pause = words
        .state("pause", &["look_about"])?
        .transition(when("answer", "investigating(alarm)", 600)?)
        .transition(when("investigate", "not has_target", 1200)?);
    let investigate = words.state("investigate", &["investigate", "look_about"])?.transition(when(
        "look_round",
        "not has_noise",
        500,
    )?);
    let look_round = words
        .state("look_round", &["turn_round"])?
        .transition(when("investigate", "has_noise", 500)?)
        .transition(when("alert", "done and time_since(alarm) < 120", 0)?)
        .transition(when("patrol", "done", 0)?);
    let answer = words.state("answer", &["look_about"])?.on_enter(words.action("note_time(alarm)")?).transition(when(
        "investigate",
        "not has_target",
        500,
    )?);
    let alarm = State::new("alarm")
        .plan(Plan::sequence([
            Plan::action(words.action("note_time(alarm)")?),
            Plan::action(words.action("raise_alarm")?),
        ]))
        .transition(when("investigate", "done", 0)?);
    let calm = words
        .state("calm", &[])?
        .transition(when("chase", "has_target", 0)?)
        .transition(when("alarm", "noticed_body", 0)?)
        .child(patrol)
        .child(alert)
        .child(pause)
        .child(investigate)
        .child(look_round)
        .child(answer)
        .child(alarm);
    let chase = words
        .state("chase", &["close_in", "attack"])?
        .transition(when("alert", "not has_target", 750)?)
        .transition(when("cover", HELPLESS, 300)?)
        .transition(when("fight", "can_strike", 500)?)
        .transition(when("search", "been_there and not target_sensed", 500)?);
    let fight = words
        .state("fight", &["close_in", "attack"])?
        .transition(when("alert", "not has_target", 750)?)
        .transition(when("cover", HELPLESS, 300)?)
        .transition(when("chase", "not can_strike", 1500)?);
    let search = words
        .state("search", &["search"])?
        .transition(when("alert", "not has_target", 750)?)
        .transition(when("cover", HELPLESS, 300)?)
        .transition(when(
            "chase",
            "target_sensed or has_target and not been_there or time_hidden < 0.1 and can_reach",
            300,
        )?);
    let cover = words
        .state("cover", &["take_cover", "look_about"])?
        .transition(when("alert", "not has_target", 750)?)
        .transition(when("chase", EXPOSED, 700)?);
    let hunt = words
        .state("hunt", &[])?
        .on_exit(words.action("note_time(alarm)")?)
        .child(chase)
        .child(fight)
        .child(search)
        .child(cover);
    with_task_states(words, [calm, hunt], &["attack"])
}

/// One of a pack. It closes in and strikes while it has the role `attacker` or none, and otherwise circles.
pub fn brawler(words: &Vocabulary) -> Result<ComposedBrain, Error> {
    let when = |to, condition, milliseconds| after(words, to, condition, milliseconds);
    let patrol = words.state("patrol", &["keep_post(1)"])?.transition(when("investigate", "has_noise", 500)?);
    let investigate = words.state("investigate", &["investigate"])?.transition(when("patrol", "done or failed", 500)?);
    let calm = words
        .state("calm", &["look_about"])?
        .transition(when("attack", "has_target", 0)?)
        .child(patrol)
        .child(investigate);
    let attack = words
        .state("attack", &["close_in", "attack"])?
        .transition(when("patrol", "not has_target", 750)?)
        .transition(when("cover", HELPLESS, 300)?)
        .transition(when("circle", "has_role and not role(attacker)", 300)?)
        .transition(when("search", "been_there and has_last_known", 500)?);
    let circle = words
        .state("circle", &["keep_station", "aim"])?
        .transition(when("patrol", "not has_target", 750)?)
        .transition(when("cover", HELPLESS, 300)?)
        .transition(when("attack", "has_target and (role(attacker) or not has_role)", 500)?)
        .transition(when("search", "time_hidden > 3", 500)?);
    let search = words
        .state("search", &["search"])?
        .transition(when("patrol", "not has_target", 750)?)
        .transition(when("cover", HELPLESS, 300)?)
        .transition(when("attack", "target_sensed or time_hidden < 0.1 and can_reach", 300)?);
    let cover = words
        .state("cover", &["take_cover", "look_about"])?
        .transition(when("patrol", "not has_target", 750)?)
        .transition(when("attack", EXPOSED, 700)?);
    let combat = words.state("combat", &[])?.child(attack).child(circle).child(search).child(cover);
    with_task_states(words, [calm, combat], &["attack"])
}

fn after(words: &Vocabulary, to: &str, condition: &str, milliseconds: u64) -> Result<Transition, Error> {
    Ok(words.transition(to, condition)?.after(Duration::from_millis(milliseconds)))
}
