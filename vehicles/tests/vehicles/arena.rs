//! A small game with a fleet in it.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown_vehicles::{Briefing, Fleet, Gun, Tactics, Vehicle};

pub(crate) const DT: Duration = Duration::from_nanos(16_666_667);

pub(crate) fn block(size: [f32; 3], at: [f32; 3]) -> ColliderBuilder {
    ColliderBuilder::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0).translation(at.into())
}

pub(crate) fn floor() -> ColliderBuilder {
    block([240.0, 1.0, 240.0], [0.0, -0.5, 0.0])
}

/// A tank that cannot move, and that no number of hits in a test destroys.
pub(crate) fn bunker() -> Briefing {
    Briefing::new().vehicle(Vehicle::tank().speed(0.0).health(1e6))
}

/// A tank whose shells do no harm.
pub(crate) fn harmless() -> Briefing {
    Briefing::new().vehicle(Vehicle::tank().gun(Gun::new().damage(0.0)))
}

pub(crate) struct Arena {
    pub(crate) physics: PhysicsWorld,
    pub(crate) ai: Ai,
    pub(crate) fleet: Fleet,
    pub(crate) events: Vec<Event>,
}

impl Arena {
    pub(crate) fn new(level: impl IntoIterator<Item = ColliderBuilder>) -> Self {
        let mut physics = PhysicsWorld::new();
        for collider in level {
            physics.insert_collider(collider, None);
        }
        Self { physics, ai: Ai::new(), fleet: Fleet::new(), events: Vec::new() }
    }

    /// Adds a vehicle that faces the origin, or +X if it is there.
    pub(crate) fn add(&mut self, [x, z]: [f32; 2], agent: Agent, briefing: Briefing) -> AgentId {
        let yaw = if [x, z] == [0.0; 2] { -std::f32::consts::FRAC_PI_2 } else { x.atan2(z) };
        self.fleet
            .spawn(&mut self.physics, &mut self.ai, Pose::new(Vec3::new(x, 1.0, z), Vec3::Y * yaw), agent, briefing)
            .unwrap()
    }

    /// Adds a tank of team 1.
    pub(crate) fn tank(&mut self, at: [f32; 2], tactics: Tactics, briefing: Briefing) -> AgentId {
        self.add(at, tactics.agent().team(1), briefing)
    }

    /// Adds a tank with no brain, that no number of hits in a test destroys.
    pub(crate) fn dummy(&mut self, at: [f32; 2], team: u8) -> AgentId {
        self.add(at, Agent::new().team(team), Briefing::new().vehicle(Vehicle::tank().health(1e6)))
    }

    pub(crate) fn hull(&mut self, agent: AgentId) -> &mut RigidBody {
        &mut self.physics.bodies[self.fleet.unit(agent).unwrap().parts().hull]
    }

    pub(crate) fn position(&self, agent: AgentId) -> Vec3 {
        self.physics.bodies[self.fleet.unit(agent).unwrap().parts().hull].translation()
    }

    pub(crate) fn step(&mut self) {
        self.fleet.update(&mut self.physics, &mut self.ai, DT);
        self.physics.step();
        self.ai.update(&self.physics.bodies, &self.physics.colliders, DT);
        self.events.extend_from_slice(self.ai.events());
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
