//! A tiny game for the examples: a fox runs round a barn, and a guard watches.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

pub(crate) const TICK: Duration = Duration::from_nanos(16_666_667);

pub(crate) struct Game {
    pub(crate) physics: PhysicsWorld,
    pub(crate) ai: Ai,
    fox: RigidBodyHandle,
}

impl Game {
    pub(crate) fn new() -> Result<Self, hulldown::Error> {
        let (mut physics, mut ai) = (PhysicsWorld::new(), Ai::new());
        ai.set_explaining(true);
        physics.colliders.insert(ColliderBuilder::cuboid(30.0, 0.5, 30.0).translation(Vec3::Y * -0.5));
        let barn = physics.colliders.insert(ColliderBuilder::cuboid(4.0, 2.5, 3.0).translation(Vec3::Y * 2.5));
        ai.set_obstacle(&physics.colliders, barn, Obstacle::new().name("barn"))?;

        let mut body = |at| {
            physics.insert(RigidBodyBuilder::kinematic_position_based().translation(at), ColliderBuilder::ball(0.6)).0
        };
        let (guard, fox) = (body(Vec3::new(0.0, 0.6, 16.0)), body(Vec3::new(9.0, 0.6, 0.0)));
        let sight = Sight::new().fov_degrees(100.0);
        ai.spawn(guard, Agent::new().name("guard").team(1).sight(sight).brain(hulldown::SENTRY))?;
        ai.spawn(fox, Agent::new().name("fox").team(2))?;
        Ok(Self { physics, ai, fox })
    }

    pub(crate) fn tick(&mut self) {
        let (sin, cos) = (self.ai.clock().time().as_secs_f32() * 0.5).sin_cos();
        self.physics.bodies[self.fox].set_next_kinematic_translation(Vec3::new(cos * 9.0, 0.6, sin * -9.0));
        self.physics.step();
        self.ai.update(&self.physics.bodies, &self.physics.colliders, TICK);
    }
}
