//! Tanks in a game's own rapier world: two sides fight round a barn, which the first blast brings down.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown_vehicles::{Briefing, Fleet, Tactics};

fn main() -> Result<(), hulldown::Error> {
    let (mut physics, mut ai, mut fleet) = (PhysicsWorld::new(), Ai::new(), Fleet::new());
    physics.insert_collider(ColliderBuilder::cuboid(90.0, 0.5, 90.0).translation(Vec3::Y * -0.5), None);
    let [barn, _, _] = [(0.0, 0.0), (-32.0, 14.0), (30.0, -16.0)].map(|(x, z)| {
        physics.insert_collider(ColliderBuilder::cuboid(4.0, 3.0, 7.0).translation(Vec3::new(x, 3.0, z)), None)
    });
    for (team, x) in [(1, -55.0), (2, 55.0)] {
        for (&tactics, z) in Tactics::ALL.iter().zip([-20.0, 20.0, 0.0]) {
            let pose = Pose::translation(x, 1.0, z);
            fleet.spawn(&mut physics, &mut ai, pose, tactics.agent().team(team), Briefing::new())?;
        }
    }

    let dt = Duration::from_secs_f32(physics.integration_parameters.dt);
    let has_survivors = |ai: &Ai, team| ai.roster().iter().any(|it| it.is_living() && it.profile().team == Some(team));
    while has_survivors(&ai, 1) && has_survivors(&ai, 2) {
        fleet.update(&mut physics, &mut ai, dt);
        physics.step();
        ai.update(&physics.bodies, &physics.colliders, dt);

        let time = ai.clock().time();
        // Sight and the navmesh follow the level by themselves.
        if !fleet.impacts().is_empty() && physics.remove_collider(barn).is_some() {
            println!("{time:.1?}: the barn falls");
        }
        for event in ai.events() {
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
