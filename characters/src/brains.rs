//! The two brains for people. `hulldown new mine.toml --from people-brains` writes them out as a scene, to change.

use std::time::Duration;

use hulldown_ai::composed::{ComposedBrain, State, Vocabulary};
use hulldown_core::Error;
use hulldown_utility::Plan;

/// Whether it is its turn to attack.
const MAY_ATTACK: &str = "role(attacker) or not has_role";

/// It keeps its post or patrol, looks into what it notices, raises the alarm at a body, chases and searches.
pub fn guard(words: &Vocabulary) -> Result<ComposedBrain, Error> {
    let patrol =
        words.state("patrol", &["keep_post(1)", "look_about"])?.transition(words.transition("pause", "has_noise")?);
    let alert = words
        .state("alert", &["keep_post(1.4)", "look_about"])?
        .transition(words.transition("pause", "has_noise")?)
        .transition(words.transition("patrol", "not has_noise")?.after(Duration::from_millis(30000)));
    let pause = words
        .state("pause", &["look_about"])?
        .transition(words.transition("answer", "investigating(alarm)")?)
        .transition(words.transition("investigate", "not has_target")?.after(Duration::from_millis(1200)));
    let investigate = words
        .state("investigate", &["investigate", "look_about"])?
        .transition(words.transition("look_round", "not has_noise")?);
    let look_round = words
        .state("look_round", &["turn_round"])?
        .transition(words.transition("investigate", "has_noise")?.after(Duration::from_millis(500)))
        .transition(words.transition("alert", "done and time_since(alarm) < 120")?)
        .transition(words.transition("patrol", "done")?);
    let answer = words
        .state("answer", &["look_about"])?
        .on_enter(words.action("note_time(alarm)")?)
        .transition(words.transition("investigate", "not has_target")?.after(Duration::from_millis(300)));
    let alarm = State::new("alarm")
        .plan(Plan::sequence([
            Plan::action(words.action("note_time(alarm)")?),
            Plan::action(words.action("raise_alarm")?),
        ]))
        .transition(words.transition("investigate", "done")?);
    let calm = words
        .state("calm", &[])?
        .transition(words.transition("chase", "has_target")?)
        .transition(words.transition("alarm", "noticed_body")?)
        .child(patrol)
        .child(alert)
        .child(pause)
        .child(investigate)
        .child(look_round)
        .child(answer)
        .child(alarm);
    let chase = words
        .state("chase", &["close_in", "attack"])?
        .transition(words.transition("fight", "can_strike")?)
        .transition(words.transition("search", "been_there and not target_sensed")?);
    let fight = words
        .state("fight", &["close_in", "attack"])?
        .transition(words.transition("chase", "not can_strike")?.after(Duration::from_millis(500)));
    let search = words.state("search", &["search"])?.transition(
        words
            .transition("chase", "target_sensed or not been_there or time_hidden < 0.1")?
            .after(Duration::from_millis(200)),
    );
    let hunt = words
        .state("hunt", &[])?
        .on_exit(words.action("note_time(alarm)")?)
        .transition(words.transition("alert", "not has_target")?)
        .child(chase)
        .child(fight)
        .child(search);
    ComposedBrain::machine([calm, hunt], [])
}

/// One of a pack. It closes in and strikes while it has the role `attacker` or none, and otherwise circles.
pub fn brawler(words: &Vocabulary) -> Result<ComposedBrain, Error> {
    let patrol = words.state("patrol", &["keep_post(1)"])?.transition(words.transition("investigate", "has_noise")?);
    let investigate =
        words.state("investigate", &["investigate"])?.transition(words.transition("patrol", "done or failed")?);
    let calm = words
        .state("calm", &["look_about"])?
        .transition(words.transition("attack", "has_target")?)
        .child(patrol)
        .child(investigate);
    let attack = words
        .state("attack", &["close_in", "attack"])?
        .transition(words.transition("circle", "has_role and not role(attacker)")?)
        .transition(words.transition("search", "been_there and has_last_known")?.after(Duration::from_millis(500)));
    let circle = words
        .state("circle", &["keep_station", "aim"])?
        .transition(words.transition("attack", MAY_ATTACK)?)
        .transition(words.transition("search", "time_hidden > 3")?.after(Duration::from_millis(500)));
    let search = words.state("search", &["search"])?.transition(
        words.transition("attack", "target_sensed or time_hidden < 0.1")?.after(Duration::from_millis(200)),
    );
    let combat = words
        .state("combat", &[])?
        .transition(words.transition("patrol", "not has_target")?)
        .child(attack)
        .child(circle)
        .child(search);
    ComposedBrain::machine([calm, combat], [])
}
