//! A tank of three jointed bodies turns its turret after a target, and loses it when smoke goes up.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

const SMOKE_TICK: u32 = 120;

fn main() -> Result<(), hulldown::Error> {
    let mut physics = PhysicsWorld::new();
    physics.insert_collider(ColliderBuilder::cuboid(200.0, 0.5, 200.0).translation(Vec3::NEG_Y * 0.5), None);
    let mut part = |half: Vec3, at: Vec3| {
        let body = RigidBodyBuilder::dynamic().translation(at).can_sleep(false);
        physics.insert(body, ColliderBuilder::cuboid(half.x, half.y, half.z)).0
    };
    let hull = part(Vec3::new(1.6, 0.6, 3.0), Vec3::Y * 0.6);
    let turret = part(Vec3::new(1.0, 0.4, 1.2), Vec3::Y * 1.7);
    let barrel = part(Vec3::new(0.1, 0.1, 1.5), Vec3::new(0.0, 1.7, -2.8));
    let ring = RevoluteJointBuilder::new(Vec3::Y).local_anchor1(Vec3::Y * 1.1).motor_velocity(0.0, 1e3);
    let ring = physics.insert_impulse_joint(hull, turret, ring);
    physics.insert_impulse_joint(turret, barrel, FixedJointBuilder::new().local_anchor1(Vec3::Z * -2.8));

    let driving = RigidBodyBuilder::kinematic_velocity_based().linvel(Vec3::X * 3.0);
    let (lorry, _) = physics.insert(driving.translation(Vec3::new(-10.0, 1.0, -50.0)), ColliderBuilder::ball(1.0));

    // The sight looks along its own barrel, which blocks nothing because it is a part of the same agent.
    let mut ai = Ai::new();
    let optics = Sight::new().range(80.0).fov_degrees(40.0).mounted_on(turret);
    let tank = ai.spawn(hull, Agent::new().team(1).part(turret).part(barrel).sight(optics).brain("sentry"))?;
    let lorry = ai.spawn(lorry, Agent::new().team(0))?;

    let dt = Duration::from_secs_f32(physics.integration_parameters.dt);
    for tick in 0..480 {
        if tick == SMOKE_TICK {
            let cloud = ColliderBuilder::ball(12.0).sensor(true).translation(Vec3::Z * -30.0);
            let cloud = physics.insert_collider(cloud, None);
            ai.set_obstacle(&physics.colliders, cloud, Obstacle::new().name("smoke").blocks_sight(true))?;
        }
        physics.step();
        ai.update(&physics.bodies, &physics.colliders, dt);

        for event in ai.events() {
            let time = ai.clock().time();
            match event {
                Event::StateChanged { to, why, .. } => println!("{time:.2?}: {to}, because {why}"),
                Event::LoseTimerStarted { last_known, seconds, .. } => {
                    let report = ai.sensors().explain(ai.roster(), tank, lorry);
                    let blocker = report.and_then(|report| report.blocker_name).unwrap_or("something".into());
                    println!("{time:.2?}: hidden by {blocker} at {last_known:.1}; giving up in {seconds} s");
                }
                _ => {}
            }
        }

        // Hidden, the target's position is the last-known one, so the turret cannot cheat.
        let pose = physics.bodies[turret].position();
        let bearing = ai.target(tank).map(|target| pose.inverse_transform_point(target.position()));
        let turn = bearing.map_or(0.0, |to| 3.0 * f32::atan2(-to.x, -to.z));
        if let Some(joint) = physics.impulse_joints.get_mut(ring, true) {
            joint.data.set_motor_velocity(JointAxis::AngX, turn, 1e3);
        }
    }
    assert_eq!(ai.state(tank), Some("idle"));
    Ok(())
}
