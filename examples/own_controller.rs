//! The guard's brain on a body of the game's own: here one that simply glides. Its orders are all that the game reads.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

fn main() -> Result<(), hulldown::Error> {
    let (mut physics, mut world) = (PhysicsWorld::new(), AiWorld::new());
    physics.insert_collider(ColliderBuilder::cuboid(10.0, 0.5, 10.0).translation(Vec3::Y * -0.5), None);
    physics.insert_collider(ColliderBuilder::cuboid(0.2, 3.0, 4.0), None);

    let (start, post) = (Vec3::new(-4.0, 0.9, 0.0), Vec3::new(4.0, 0.9, 0.0));
    let body = RigidBodyBuilder::kinematic_position_based().translation(start);
    let (body, _) = physics.insert(body, ColliderBuilder::capsule_y(0.6, 0.3));
    let guard = world.attach(&mut physics, body, Character::new(), Agent::new().team(1).brain("guard"))?;
    world.set_task(guard, Task::patrol([post]))?;

    let (dt, mut clips) = (Duration::from_secs_f32(physics.integration_parameters.dt), Vec::new());
    for _ in 0..720 {
        let orders = world.orders(guard);
        let mut pose = *physics.bodies[body].position();
        pose.translation += orders.walk * dt.as_secs_f32();
        if let Some(way) = orders.face.unwrap_or(orders.walk).with_y(0.0).try_normalize() {
            pose.rotation = Rotation::from_rotation_y(f32::atan2(-way.x, -way.z));
        }
        physics.bodies[body].set_next_kinematic_position(pose);
        clips.push(if orders.fire {
            "strike"
        } else if orders.walk == Vec3::ZERO {
            "idle"
        } else {
            "walk"
        });

        world.before_physics(&mut physics, dt);
        physics.step();
        world.after_physics(&physics, dt);
    }
    clips.dedup();
    println!("It played {clips:?}, and stands at {:.1}", physics.bodies[body].translation());
    assert!(physics.bodies[body].translation().distance(post) < 0.5, "it has gone round the wall");
    Ok(())
}
