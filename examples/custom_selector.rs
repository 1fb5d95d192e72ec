//! A game's own selector: wolves go for the weakest, but no more than two at one.

use std::time::Duration;

use hulldown::SelectorContext;
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

fn weakest(context: &mut SelectorContext<'_>) -> Option<AgentId> {
    let free = context.candidates().filter(|candidate| candidate.load() < 2);
    let by_health = free.map(|candidate| (candidate.member().value("health").unwrap_or(100.0), candidate.agent()));
    by_health.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, agent)| agent)
}

fn main() -> Result<(), hulldown::Error> {
    let (mut physics, mut ai) = (PhysicsWorld::new(), Ai::new());
    let mut body_at =
        |x| physics.insert(RigidBodyBuilder::fixed().translation(Vec3::X * x), ColliderBuilder::ball(0.5)).0;

    ai.add_selector("weakest", weakest);
    let targeting = Targeting::new().candidates(Candidates::Pool).selector(Selector::custom("weakest"));
    for x in [0.0, 2.0, 4.0] {
        ai.spawn(body_at(x), Agent::new().team(1).target(targeting.clone()))?;
    }
    for (name, x, health) in [("ram", 10.0, 90.0), ("ewe", 20.0, 60.0), ("lamb", 30.0, 15.0)] {
        let sheep = ai.spawn(body_at(x), Agent::new().name(name).team(2).registered(true))?;
        ai.set_value(sheep, "health", health)?;
    }

    ai.update(&physics.bodies, &physics.colliders, Duration::ZERO);
    let loads: Vec<_> = ai.handlers().registered().iter().map(|&sheep| ai.handlers().load(sheep)).collect();
    println!("wolves on the ram, the ewe and the lamb: {loads:?}");
    assert_eq!(loads, [0, 1, 2]);
    Ok(())
}
