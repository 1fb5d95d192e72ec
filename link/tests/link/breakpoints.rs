use hulldown::AgentId;
use hulldown_link::{Breakpoint, Client, Request, Trigger};

use crate::game::{Yard, run_to_stop};

fn break_on(yard: &Yard, trigger: Trigger, agent: Option<AgentId>) -> Client {
    let mut viewer = yard.watch();
    viewer.ask(Request::Breakpoints(vec![Breakpoint::new(trigger, agent)])).unwrap();
    viewer
}

#[test]
fn the_game_pauses_on_the_very_tick_of_an_event_a_state_or_a_part_of_a_tree() {
    for (trigger, words) in [
        (Trigger::Event("target_found".into()), "sentry targets fox"),
        (Trigger::Enter("attack".into()), "sentry goes from idle to attack"),
        (Trigger::Enter("aim".into()), "lookout reaches aim"),
        (Trigger::Condition("has_target".into()), "has_target holds for sentry"),
    ] {
        let yard = Yard::paused();
        let mut viewer = break_on(&yard, trigger, None);
        let stop = run_to_stop(&mut viewer);
        assert!(stop.tick == 51 && stop.words.starts_with(words), "{stop:?}");
        assert_eq!((yard.status()["tick"].as_u64(), yard.ticks()), (Some(51), 52));
        // It is set off by the change, and not again for as long as things stay so.
        assert_eq!(viewer.ask(Request::Step(20)).unwrap(), "paused at tick 71");
    }
}

#[test]
fn a_breakpoint_for_one_agent_passes_over_others_and_over_events_in_which_it_is_only_the_target() {
    let yard = Yard::paused();
    let mut viewer = yard.watch();
    let found = || Trigger::Event("target_found".into());
    let all = vec![Breakpoint::new(found(), yard.fox), Breakpoint::new(found(), yard.lookout)];
    viewer.ask(Request::Breakpoints(all)).unwrap();
    assert_eq!(run_to_stop(&mut viewer).agent, Some(yard.lookout));
}

#[test]
fn a_condition_needs_no_brain_and_cuts_a_step_short() {
    let yard = Yard::paused();
    let mut viewer = break_on(&yard, Trigger::Condition("health < 20".into()), Some(yard.fox));
    viewer.ask(Request::Step(3)).unwrap();
    yard.set("agent.fox.health", "15").unwrap();
    let cut = viewer.ask(Request::Step(10)).unwrap_err().to_string();
    assert!(cut.contains("at tick 4 (health < 20 holds for fox), with 9 of the ticks"), "{cut}");
}

#[test]
fn entering_a_state_counts_for_the_state_around_it() {
    let yard = Yard::paused();
    let mut viewer = break_on(&yard, Trigger::Enter("hunt".into()), Some(yard.guard));
    viewer.ask(Request::ForceState(yard.guard, "search".into())).unwrap();
    assert_eq!(run_to_stop(&mut viewer).words, "guard goes from patrol to search (forced from outside)");
}

#[test]
fn a_bad_breakpoint_is_refused_and_the_old_ones_stay() {
    let yard = Yard::paused();
    let mut viewer = break_on(&yard, Trigger::Enter("attack".into()), Some(yard.sentry));
    for (trigger, words) in [
        (Trigger::Event("target_fund".into()), "did you mean `target_found`?"),
        (Trigger::Condition("health <".into()), "expected a word"),
        (Trigger::Condition("mana < 3".into()), "mana"),
    ] {
        let refusal = viewer.ask(Request::Breakpoints(vec![Breakpoint::new(trigger, None)])).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!(run_to_stop(&mut viewer).tick, 51);
}
