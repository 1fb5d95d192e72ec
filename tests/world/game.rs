//! A small rapier game on level ground.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;

pub(crate) const DT: Duration = Duration::from_millis(20);

pub(crate) struct Game {
    pub(crate) physics: PhysicsWorld,
    pub(crate) world: AiWorld,
    pub(crate) events: Vec<Event>,
}

/// At that place on the map, facing the origin.
pub(crate) fn at(x: f32, z: f32) -> Pose {
    Pose::new(Vec3::new(x, 1.0, z), Vec3::Y * x.atan2(z))
}

pub(crate) fn team(team: u8) -> Agent {
    Agent::new().team(team)
}

impl Game {
    pub(crate) fn new() -> Self {
        let mut game = Self { physics: PhysicsWorld::new(), world: AiWorld::new(), events: Vec::new() };
        game.physics.integration_parameters.dt = DT.as_secs_f32();
        game.block([160.0, 1.0, 160.0], [0.0, -0.5, 0.0]);
        game
    }

    pub(crate) fn block(&mut self, [x, y, z]: [f32; 3], at: [f32; 3]) -> ColliderHandle {
        self.physics.insert_collider(ColliderBuilder::cuboid(x / 2.0, y / 2.0, z / 2.0).translation(at.into()), None)
    }

    pub(crate) fn spawn(&mut self, pose: Pose, body: impl Into<BodySettings>, agent: Agent) -> AgentId {
        self.world.spawn(&mut self.physics, pose, body, agent).unwrap()
    }

    /// A capsule of the game's own, which stands still.
    pub(crate) fn capsule(&mut self, pose: Pose) -> RigidBodyHandle {
        let body = RigidBodyBuilder::kinematic_position_based().pose(pose.append_translation(Vec3::Y * -0.1));
        self.physics.insert(body, ColliderBuilder::capsule_y(0.6, 0.3)).0
    }

    pub(crate) fn position(&self, agent: AgentId) -> Vec3 {
        self.physics.bodies[self.world.ai().sensors().body(agent).unwrap()].translation()
    }

    pub(crate) fn life(&self, agent: AgentId) -> Life {
        self.world.ai().roster().get(agent).unwrap().profile().life
    }

    pub(crate) fn step(&mut self) {
        self.world.before_physics(&mut self.physics, DT);
        self.physics.step();
        self.world.after_physics(&self.physics, DT);
        self.events.extend_from_slice(self.world.events());
    }

    pub(crate) fn run(&mut self, seconds: u32) {
        self.run_until(seconds, |_| false);
    }

    /// Whether `done` came true within so many seconds.
    pub(crate) fn run_until(&mut self, seconds: u32, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..seconds * 50).any(|_| {
            self.step();
            done(self)
        })
    }

    pub(crate) fn count(&self, event: &str, agent: AgentId) -> usize {
        self.events.iter().filter(|it| it.name() == event && it.agent() == Some(agent)).count()
    }
}
