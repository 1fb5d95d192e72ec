//! A small game with vehicles in it.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::vehicles::Gun;

pub(crate) const DT: Duration = Duration::from_nanos(16_666_667);

pub(crate) const BRAINS: [&str; 3] = ["assault", "defensive", "tactical"];

/// An agent with a tank's brain and the senses that go with it.
pub(crate) fn crewed(brain: &str) -> Agent {
    BodySettings::new(Vehicle::tank()).agent(Some(brain))
}

pub(crate) fn patrolling(points: impl IntoIterator<Item = Vec3>) -> BodySettings {
    BodySettings::new(Vehicle::tank()).task(Task::patrol(points))
}

pub(crate) fn block(size: [f32; 3], at: [f32; 3]) -> ColliderBuilder {
    ColliderBuilder::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0).translation(at.into())
}

pub(crate) fn floor() -> ColliderBuilder {
    block([240.0, 1.0, 240.0], [0.0, -0.5, 0.0])
}

/// A tank that cannot move, and that no number of hits in a test destroys.
pub(crate) fn bunker() -> Vehicle {
    Vehicle::tank().speed(0.0).health(1e6)
}

/// A tank whose shells do no harm.
pub(crate) fn harmless() -> Vehicle {
    Vehicle::tank().gun(Gun::new().damage(0.0))
}

pub(crate) struct Arena {
    pub(crate) physics: PhysicsWorld,
    pub(crate) world: AiWorld,
    pub(crate) events: Vec<Event>,
}

impl Arena {
    pub(crate) fn new(level: impl IntoIterator<Item = ColliderBuilder>) -> Self {
        let mut physics = PhysicsWorld::new();
        for collider in level {
            physics.insert_collider(collider, None);
        }
        Self { physics, world: AiWorld::new(), events: Vec::new() }
    }

    /// Adds a vehicle that faces the origin, or +X if it is there.
    pub(crate) fn add(&mut self, [x, z]: [f32; 2], agent: Agent, body: impl Into<BodySettings>) -> AgentId {
        let yaw = if [x, z] == [0.0; 2] { -std::f32::consts::FRAC_PI_2 } else { x.atan2(z) };
        self.world.spawn(&mut self.physics, Pose::new(Vec3::new(x, 1.0, z), Vec3::Y * yaw), body, agent).unwrap()
    }

    /// Adds a tank of team 1.
    pub(crate) fn tank(&mut self, at: [f32; 2], brain: &str, body: impl Into<BodySettings>) -> AgentId {
        self.add(at, crewed(brain).team(1), body)
    }

    /// Adds a tank with no brain, that no number of hits in a test destroys.
    pub(crate) fn dummy(&mut self, at: [f32; 2], team: u8) -> AgentId {
        self.add(at, Agent::new().team(team), Vehicle::tank().health(1e6))
    }

    pub(crate) fn hull(&mut self, agent: AgentId) -> &mut RigidBody {
        &mut self.physics.bodies[self.world.parts(agent)[0]]
    }

    pub(crate) fn position(&self, agent: AgentId) -> Vec3 {
        self.physics.bodies[self.world.parts(agent)[0]].translation()
    }

    pub(crate) fn ai(&self) -> &Ai {
        self.world.ai()
    }

    pub(crate) fn health(&self, agent: AgentId) -> f32 {
        self.world.health(agent).unwrap()
    }

    /// Where a tank must aim to hit what is at `point` and moves at `velocity`.
    pub(crate) fn lead(&self, tank: AgentId, point: Vec3, velocity: Vec3) -> Vec3 {
        let vehicle: &Vehicle = self.world.body(tank).unwrap().kind().unwrap();
        let hull = &self.physics.bodies[self.world.parts(tank)[0]];
        vehicle.aim_at(hull, self.physics.gravity, point, velocity).unwrap().direction
    }

    pub(crate) fn step(&mut self) {
        self.step_by(DT);
    }

    pub(crate) fn step_by(&mut self, dt: Duration) {
        self.physics.integration_parameters.dt = dt.as_secs_f32();
        self.world.before_physics(&mut self.physics, dt);
        self.physics.step();
        self.world.after_physics(&self.physics, dt);
        self.events.extend_from_slice(self.world.events());
    }

    pub(crate) fn run(&mut self, seconds: f32) {
        self.run_until(seconds, |_| false);
    }

    /// Whether `done` came true within so many seconds. It is asked after every tick.
    pub(crate) fn run_until(&mut self, seconds: f32, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..(seconds * 60.0) as u32).any(|_| {
            self.step();
            done(self)
        })
    }

    pub(crate) fn shots(&self, by: AgentId) -> usize {
        self.events.iter().filter(|event| matches!(event, Event::Fired { agent, .. } if *agent == by)).count()
    }

    pub(crate) fn hits(&self, on: AgentId) -> usize {
        self.events.iter().filter(|event| matches!(event, Event::Hit { agent, .. } if *agent == on)).count()
    }

    /// The states that an agent has entered, in order.
    pub(crate) fn states(&self, of: AgentId) -> Vec<&str> {
        let entered = self.events.iter().filter_map(|event| match event {
            Event::StateChanged { agent, to, .. } if *agent == of => Some(&**to),
            _ => None,
        });
        entered.collect()
    }
}
