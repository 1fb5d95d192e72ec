//! The sample of each version of `Ai`'s save opens whole. A released sample never changes.

use std::time::Duration;

use hulldown::prelude::*;

use crate::world::{World, foe, guard};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/ai-1.save");

/// The fight that the sample was saved from, with something open in every stage.
fn fight() -> (World, [AgentId; 5]) {
    let mut world = World { ai: Ai::with_seed(7), ..World::default() };
    world.wall(20.0);
    let slow = Awareness::new().detect_time(Duration::from_secs(4));
    let pack = Targeting::new().candidates(Candidates::Pool).selector(Selector::Threat).roles(true).auto_engage(true);
    let agents = [
        world.spawn(0.0, guard().name("sentry").brain("sentry").radio(Radio::new()).stare(Stare::new())),
        world.spawn(2.0, guard().name("watchman").awareness(slow).hearing(Hearing::new())),
        world.spawn(4.0, guard().name("wolf").target(pack)),
        world.spawn(10.0, foe().name("thief").tags(["hooded"]).registered(true)),
        world.spawn(12.0, foe().name("healer")),
    ];
    let [sentry, _, wolf, thief, healer] = agents;
    world.ai.set_aim(thief, Vec3::NEG_X).unwrap();
    world.ai.set_value(wolf, "health", 70.0).unwrap();
    world.run(10);
    world.ai.hit(wolf, Hit::by(thief).amount(30.0)).unwrap();
    world.put(thief, 25.0);
    world.run(10);
    world.ai.open_cursor(sentry, 50.0, Filter::default()).unwrap();
    world.ai.noise(Noise::new(healer)).unwrap();
    (world, agents)
}

#[test]
fn version_1_holds_what_was_saved_and_goes_on_as_the_unbroken_fight() {
    let (mut unbroken, [sentry, watchman, wolf, thief, healer]) = fight();
    // Writes the sample of a version that has not been released.
    if std::env::var_os("UPDATE_SAMPLES").is_some() {
        std::fs::write(SAMPLE, unbroken.ai.save().unwrap()).unwrap();
    }
    let mut loaded = World { ai: Ai::new(), ..unbroken.clone() };
    loaded.ai.load(&std::fs::read(SAMPLE).unwrap()).unwrap();
    loaded.ai.read_world(&loaded.bodies, &loaded.colliders);

    let (ai, handlers) = (&loaded.ai, loaded.ai.handlers());
    let target = ai.target(sentry).unwrap();
    assert_eq!((target.agent(), target.last_known()), (thief, Some(Vec3::X * 10.0)));
    assert_eq!((target.lose_in(), ai.state(sentry)), (Some(Duration::from_millis(4100)), Some("search")));
    assert_eq!(handlers.stare(sentry).unwrap().held_for(), Duration::from_millis(1900));
    assert_eq!(ai.marked(sentry).unwrap().agent, healer);
    assert_eq!(handlers.awareness(watchman, healer), Some(AwarenessState::Suspicious));
    assert_eq!(handlers.role(wolf).unwrap().name(), "attacker");
    assert_eq!(handlers.threat_table(wolf).unwrap().row(&thief).unwrap().amount, 30.0);
    assert_eq!(ai.roster().get(wolf).unwrap().value("health"), Some(70.0));
    for agent in [sentry, watchman, wolf, thief, healer] {
        assert_eq!(ai.agent(agent), unbroken.ai.agent(agent));
    }

    let events = loaded.run(100);
    assert!(["marked", "heard", "stare_completed"].iter().all(|name| events.iter().any(|it| it.name() == *name)));
    assert_eq!(events, unbroken.run(100));
}
