//! A guard who patrols, sees a thief, hunts it down behind a wall, and goes back alert.

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

fn main() -> Result<(), hulldown::Error> {
    let (mut physics, mut world) = (PhysicsWorld::new(), AiWorld::new());
    physics.insert_collider(ColliderBuilder::cuboid(15.0, 0.5, 15.0).translation(Vec3::Y * -0.5), None);
    physics.insert_collider(ColliderBuilder::cuboid(0.2, 3.0, 4.0), None);

    let (post, corner) = (Pose::translation(-6.0, 1.0, 8.0), Pose::translation(-3.0, 1.0, -5.0));
    let guard = world.spawn(&mut physics, post, Character::new(), Agent::new().team(1).brain("guard"))?;
    let thief = world.spawn(&mut physics, corner, Character::new(), Agent::new().team(2))?;
    world.set_task(guard, Task::patrol([Vec3::new(-6.0, 0.0, -8.0), Vec3::new(-6.0, 0.0, 8.0)]))?;

    let dt = std::time::Duration::from_secs_f32(physics.integration_parameters.dt);
    for tick in 0..900 {
        // The player's controls: it waits, runs round the wall, and crouches there.
        let run = match tick / 60 {
            1 => Vec3::X * 4.0,
            2 => Vec3::Z * 4.5,
            _ => Vec3::ZERO,
        };
        world.take_over(thief, Orders::new().walk(run).crouch(tick >= 180))?;
        world.before_physics(&mut physics, dt);
        physics.step();
        world.after_physics(&physics, dt);
        for event in world.events() {
            if let Event::StateChanged { to, .. } = event {
                println!("{:.1?}: {to}", world.ai().clock().time());
            }
        }
    }
    assert!(world.health(thief) < Some(100.0) && world.ai().state(guard) == Some("alert"));
    Ok(())
}
