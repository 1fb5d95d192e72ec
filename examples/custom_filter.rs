//! A game's own filter: guards overlook a spy in disguise, until the disguise comes off.

use std::time::Duration;

use hulldown::FilterContext;
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

fn main() -> Result<(), hulldown::Error> {
    let (mut physics, mut ai) = (PhysicsWorld::new(), Ai::new());
    let mut body_at =
        |x| physics.insert(RigidBodyBuilder::fixed().translation(Vec3::X * x), ColliderBuilder::ball(0.5)).0;

    // It narrows the flags, for everyone. The one answer serves sight, hearing, awareness, pools and selectors.
    ai.add_filter("fooled", |pair: &FilterContext<'_>| {
        let is_fooled = pair.other().profile().has_tag("disguised") && !pair.agent().profile().has_tag("dog");
        pair.passes_flags() && !is_fooled
    });
    ai.set_default_filter(Some("fooled"))?;

    let guard = ai.spawn(body_at(0.0), Agent::new().team(1).sight(Sight::new()))?;
    let dog = ai.spawn(body_at(2.0), Agent::new().team(1).sight(Sight::new()).tags(["dog"]))?;
    let spy = ai.spawn(body_at(9.0), Agent::new().team(0))?;

    for (tag, expected) in [("disguised", [false, true]), ("unmasked", [true, true])] {
        ai.edit(spy, |spy| spy.tags([tag]))?;
        ai.update(&physics.bodies, &physics.colliders, Duration::from_millis(20));
        let hunting = [guard, dog].map(|agent| ai.target(agent).is_some());
        println!("{tag}: the guard and the dog hunt the spy: {hunting:?}");
        assert_eq!(hunting, expected);
    }
    Ok(())
}
