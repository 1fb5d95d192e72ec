//! The tank brains on a game's own vehicles. These are hovercraft: kinematic bodies that glide.
//!
//! The game carries out the throttle and the steering. The world turns the guns, flies the shells and keeps health.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

const DT: f32 = 1.0 / 60.0;

fn main() -> Result<(), hulldown::Error> {
    let (mut physics, mut world) = (PhysicsWorld::new(), AiWorld::new());
    physics.insert_collider(ColliderBuilder::cuboid(80.0, 0.5, 80.0).translation(Vec3::Y * -0.5), None);
    physics.insert_collider(ColliderBuilder::cuboid(4.0, 3.0, 10.0).translation(Vec3::Y * 3.0), None);

    // The brains plan with these figures, so they should be near the truth.
    let model = Vehicle::tank().speed(12.0).turn_rate_degrees(120.0);
    let mut craft = Vec::new();
    for (team, x, brain) in [(1, -40.0, "assault"), (2, 40.0, "tactical")] {
        let body = RigidBodyBuilder::kinematic_velocity_based().translation(Vec3::new(x, model.ride_height(), 0.0));
        let (body, _) = physics.insert(body, ColliderBuilder::cuboid(model.width / 2.0, 0.9, model.length / 2.0));
        craft.push((world.attach(&mut physics, body, model.clone(), Agent::new().team(team).brain(brain))?, body));
    }

    let dt = Duration::from_secs_f32(DT);
    while craft.iter().all(|&(agent, _)| world.health(agent) > Some(0.0)) {
        for &(agent, body) in &craft {
            let (orders, body) = (world.orders(agent), &mut physics.bodies[body]);
            let speed = orders.throttle * if orders.throttle > 0.0 { model.speed } else { model.reverse_speed };
            let wanted = body.rotation() * Vec3::NEG_Z * speed;
            body.set_linvel(body.linvel().move_towards(wanted, 2.0 * model.acceleration * DT), true);
            body.set_angvel(Vec3::Y * orders.steer * model.turn_rate_degrees.to_radians(), true);
        }
        world.before_physics(&mut physics, dt);
        physics.step();
        world.after_physics(&physics, dt);

        let time = world.ai().clock().time();
        for damage in world.damage() {
            println!("{time:.1?}: {} is hit for {}", damage.victim, damage.amount);
        }
        assert!(time.as_secs() < 120, "the fight should be over by now");
    }
    Ok(())
}
