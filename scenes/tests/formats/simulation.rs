//! A simulation save with taunts, kept threat, slow scans, cooldowns, a dying agent and one that has yet to spawn.

use hulldown::Life;
use hulldown_scenes::Simulation;

use crate::compare::assert_same_events;
use crate::{json_lines, sample};

const SAVED_TICK: u64 = 20;

#[test]
fn the_state_is_the_saved_one() {
    let simulation = Simulation::read(sample("events-1.save")).unwrap();
    let (ai, id) = (simulation.ai(), |name| simulation.agent(name).unwrap());
    assert_eq!((simulation.tick(), simulation.agent("latecomer")), (Some(SAVED_TICK), None));
    assert_eq!(ai.handlers().threat_table(id("boss")).unwrap().taunt().map(|(by, _)| *by), Some(id("rogue")));
    assert_eq!(ai.roster().get(id("squire")).unwrap().profile().life, Life::Dying);
    assert_eq!((simulation.health(id("boss")), ai.state(id("dog"))), (Some(60.0), Some("rest")));
    assert!(simulation.obstacle("fence").is_none() && simulation.obstacle("barn").is_some());
}

#[test]
fn it_goes_on_with_the_events_that_the_release_gave() {
    let mut simulation = Simulation::read(sample("events-1.save")).unwrap();
    let mut records = Vec::new();
    while simulation.time().as_secs() < 5 {
        simulation.step();
        records.extend(simulation.records());
    }
    let mut released = json_lines("events-1.jsonl");
    released.retain(|event| event["tick"].as_u64() > Some(SAVED_TICK) && event["agent"] != "tank");
    records.retain(|record| record.text("agent") != Some("tank"));
    assert_same_events(&records, &released, "events-1");
}
