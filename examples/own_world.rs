//! Hulldown in a game's own rapier world: a guard sees a fox run behind a barn, and gives up on it.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

fn main() -> Result<(), hulldown::Error> {
    let mut physics = PhysicsWorld::new();
    physics.insert_collider(ColliderBuilder::cuboid(30.0, 3.0, 1.0).translation(Vec3::new(30.0, 0.0, -9.0)), None);
    let (post, _) = physics.insert(RigidBodyBuilder::fixed(), ColliderBuilder::ball(0.5));
    let running = RigidBodyBuilder::kinematic_velocity_based().linvel(Vec3::X * 4.0);
    let (fox, _) = physics.insert(running.translation(Vec3::new(-8.0, 0.0, -15.0)), ColliderBuilder::ball(0.5));

    let mut ai = Ai::new();
    let guard = ai.spawn(post, Agent::new().team(1).sight(Sight::new().range(80.0).fov_degrees(90.0)))?;
    ai.spawn(fox, Agent::new().team(2))?;

    let dt = Duration::from_secs_f32(physics.integration_parameters.dt);
    for _ in 0..600 {
        physics.step();
        ai.update(&physics.bodies, &physics.colliders, dt);
        for event in ai.events() {
            println!("{:.2?}: {event:?}", ai.clock().time());
        }
        if let Some(target) = ai.target(guard).filter(|target| target.in_fire_range()) {
            assert!(target.position().x < 1.0, "it never fires through the barn");
        }
    }
    assert!(ai.target(guard).is_none(), "after five seconds without sight, it has given up");
    Ok(())
}
