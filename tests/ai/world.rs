use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

/// Balls on the X axis that the test moves by hand, at 10 Hz.
#[derive(Clone, Default)]
pub(crate) struct World {
    pub ai: Ai,
    pub bodies: RigidBodySet,
    pub colliders: ColliderSet,
}

impl World {
    pub(crate) fn body(&mut self, x: f32, collider: ColliderBuilder) -> RigidBodyHandle {
        let body = self.bodies.insert(RigidBodyBuilder::kinematic_position_based().translation(Vec3::X * x));
        self.colliders.insert_with_parent(collider, body, &mut self.bodies);
        body
    }

    pub(crate) fn spawn(&mut self, x: f32, agent: Agent) -> AgentId {
        let body = self.body(x, ColliderBuilder::ball(0.5));
        self.ai.spawn(body, agent).unwrap()
    }

    pub(crate) fn wall(&mut self, x: f32) {
        self.colliders.insert(ColliderBuilder::cuboid(0.5, 50.0, 50.0).translation(Vec3::X * x));
    }

    pub(crate) fn put(&mut self, agent: AgentId, x: f32) {
        self.bodies[self.ai.sensors().body(agent).unwrap()].set_translation(Vec3::X * x, true);
    }

    pub(crate) fn remove_body(&mut self, body: RigidBodyHandle) {
        let mut physics = PhysicsWorld::new();
        (physics.bodies, physics.colliders) = (std::mem::take(&mut self.bodies), std::mem::take(&mut self.colliders));
        physics.remove_body(body);
        (self.bodies, self.colliders) = (physics.bodies, physics.colliders);
    }

    /// Runs ticks, and gives their events.
    pub(crate) fn run(&mut self, ticks: u32) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..ticks {
            self.ai.update(&self.bodies, &self.colliders, Duration::from_millis(100));
            events.extend_from_slice(self.ai.events());
        }
        events
    }

    pub(crate) fn names(&mut self, ticks: u32) -> Vec<&'static str> {
        self.run(ticks).iter().map(Event::name).collect()
    }
}

pub(crate) fn guard() -> Agent {
    Agent::new().team(1).sight(Sight::new())
}

pub(crate) fn foe() -> Agent {
    Agent::new().team(2)
}
