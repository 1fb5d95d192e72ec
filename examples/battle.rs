//! Tanks in a game's own rapier world: two sides fight round a barn, which the first blast brings down.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

fn main() -> Result<(), hulldown::Error> {
    let (mut physics, mut world) = (PhysicsWorld::new(), AiWorld::new());
    physics.insert_collider(ColliderBuilder::cuboid(90.0, 0.5, 90.0).translation(Vec3::Y * -0.5), None);
    let [barn, _, _] = [(0.0, 0.0), (-32.0, 14.0), (30.0, -16.0)].map(|(x, z)| {
        physics.insert_collider(ColliderBuilder::cuboid(4.0, 3.0, 7.0).translation(Vec3::new(x, 3.0, z)), None)
    });
    for (team, x) in [(1, -55.0), (2, 55.0)] {
        for (brain, z) in [("assault", -20.0), ("defensive", 20.0), ("tactical", 0.0)] {
            let pose = Pose::translation(x, 1.0, z);
            world.spawn(&mut physics, pose, Vehicle::tank(), Agent::new().team(team).brain(brain))?;
        }
    }

    let dt = Duration::from_secs_f32(physics.integration_parameters.dt);
    let has_survivors = |ai: &Ai, team| ai.roster().iter().any(|it| it.is_living() && it.profile().team == Some(team));
    while has_survivors(world.ai(), 1) && has_survivors(world.ai(), 2) {
        world.before_physics(&mut physics, dt);
        physics.step();
        world.after_physics(&physics, dt);

        let time = world.ai().clock().time();
        // Sight and the navmesh follow the level by themselves.
        if !world.impacts().is_empty() && physics.remove_collider(barn).is_some() {
            println!("{time:.1?}: the barn falls");
        }
        for event in world.events() {
            match event {
                Event::Hit { agent, by, .. } => println!("{time:.1?}: {by} hits {agent}"),
                Event::Died { agent, .. } => println!("{time:.1?}: {agent} is a wreck"),
                _ => {}
            }
        }
        assert!(time.as_secs() < 180, "the fight should be over by now");
    }
    Ok(())
}
