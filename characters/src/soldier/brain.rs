//! The soldier's brain.

use std::time::Duration;

use hulldown_ai::composed::{ComposedBrain, State, Vocabulary};
use hulldown_bodies::with_task_states;
use hulldown_core::Error;
use hulldown_utility::Plan;

/// It fights from cover, moves from cover to cover while a friend fires, and goes round an enemy that it cannot dislodge.
pub fn soldier(words: &Vocabulary) -> Result<ComposedBrain, Error> {
    let patrol = words.state("patrol", &["keep_post(1)"])?.transition(words.transition("investigate", "has_noise")?);
    let investigate =
        words.state("investigate", &["investigate"])?.transition(words.transition("patrol", "done or failed")?);
    let calm = words
        .state("calm", &["look_about"])?
        .transition(words.transition("in_the_open", "has_target")?)
        .child(patrol)
        .child(investigate);
    let open = words.state("in_the_open", &["fire_in_place"])?.transition(words.transition("in_cover", "has_cover")?);
    let covered =
        words.state("in_cover", &["fire_from_cover"])?.transition(words.transition("in_the_open", "not has_cover")?);
    let fight = words
        .state("fight", &[])?
        .transition(words.transition("search", "time_hidden > 10")?.after(Duration::from_secs(2)))
        .transition(words.transition("flank", "should_flank")?)
        .transition(words.transition("advance", "should_advance")?)
        .child(open)
        .child(covered);
    let advance = words.state("advance", &["move_up"])?.transition(words.transition("in_the_open", "done or failed")?);
    let flank = words.state("flank", &["move_round"])?.transition(words.transition("in_the_open", "done or failed")?);
    let search = State::new("search")
        .plan(Plan::sequence([Plan::action(words.action("pursue")?), Plan::action(words.action("search")?)]))
        .transition(words.transition("in_the_open", "time_hidden < 1 or failed")?);
    let combat = words
        .state("combat", &["size_up"])?
        .transition(words.transition("patrol", "not has_target")?)
        .child(fight)
        .child(advance)
        .child(flank)
        .child(search);
    with_task_states(words, [calm, combat], &["attack"])
}
