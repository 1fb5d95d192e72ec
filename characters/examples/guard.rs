//! A guard who patrols, sees a thief, hunts it down behind a wall, and goes back alert.
use hulldown::{prelude::*, rapier3d::prelude::*};
use hulldown_characters::{Assignment, Conduct, Crowd};

#[rustfmt::skip]
fn main() -> Result<(), hulldown::Error> {
    let (mut physics, mut ai, mut crowd) = (PhysicsWorld::new(), Ai::new(), Crowd::new());
    physics.insert_collider(ColliderBuilder::cuboid(15.0, 0.5, 15.0).translation(Vec3::Y * -0.5), None);
    physics.insert_collider(ColliderBuilder::cuboid(0.2, 3.0, 4.0), None);

    let beat = Assignment::new().patrol([Vec3::new(-6.0, 0.0, -8.0), Vec3::new(-6.0, 0.0, 8.0)]);
    let guard = crowd.spawn(&mut physics, &mut ai, Pose::translation(-6.0, 1.0, 8.0), Conduct::Guard.agent().team(1), beat)?;
    let thief = crowd.spawn(&mut physics, &mut ai, Pose::translation(-3.0, 1.0, -5.0), Agent::new().team(2), Assignment::new())?;

    let dt = std::time::Duration::from_secs_f32(physics.integration_parameters.dt);
    for tick in 0..900 {
        // The player's controls: it waits, runs round the wall, and crouches there.
        let run = match tick / 60 { 1 => Vec3::X * 4.0, 2 => Vec3::Z * 4.5, _ => Vec3::ZERO };
        crowd.take_over(thief, Some(Orders::new().walk(run).crouch(tick >= 180)))?;
        crowd.update(&mut physics, &mut ai, dt);
        physics.step();
        ai.update(&physics.bodies, &physics.colliders, dt);
        for event in ai.events() {
            if let Event::StateChanged { to, .. } = event { println!("{:.1} s: {to}", tick as f32 / 60.0) }
        }
    }
    assert!(crowd.person(thief).is_some_and(|it| it.health() < 100.0) && ai.state(guard) == Some("alert"));
    Ok(())
}
