//! A physics world with a sensor manager on it.

use std::time::Duration;

pub(crate) use hulldown_core::{AgentId, Clock, Event, Filter, Life, Profile, Roster};
pub(crate) use hulldown_sensors::*;
pub(crate) use rapier3d::math::{Pose, Rotation, Vec3};
pub(crate) use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, SharedShape,
};

pub(crate) const TICK: Duration = Duration::from_millis(100);

pub(crate) fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// So far ahead of one who stands at the origin.
pub(crate) fn ahead(distance: f32) -> Vec3 {
    Vec3::NEG_Z * distance
}

#[derive(Default)]
pub(crate) struct Field {
    pub physics: PhysicsWorld,
    pub roster: Roster,
    pub sensors: SensorManager,
    pub clock: Clock,
    pub events: Vec<Event>,
}

impl Field {
    /// A guard at the origin, and a fox.
    pub(crate) fn with_pair(sight: Sight, fox_at: Vec3) -> (Self, AgentId, AgentId) {
        let mut field = Self::default();
        let (guard, fox) = (field.guard(Vec3::ZERO, sight), field.fox(fox_at));
        (field, guard, fox)
    }

    pub(crate) fn agent(&mut self, team: u8, pose: Pose, shape: SharedShape, senses: Senses) -> AgentId {
        let (body, _) = self.physics.insert(RigidBodyBuilder::fixed().pose(pose), ColliderBuilder::new(shape));
        self.agent_on(team, body, senses)
    }

    pub(crate) fn agent_on(&mut self, team: u8, body: RigidBodyHandle, senses: Senses) -> AgentId {
        let agent = self.roster.insert(Profile::new().team(team)).unwrap();
        self.sensors.insert(agent, body, senses).unwrap();
        agent
    }

    pub(crate) fn ball(&mut self, team: u8, position: Vec3, senses: Senses) -> AgentId {
        self.agent(team, Pose::from_translation(position), SharedShape::ball(0.5), senses)
    }

    pub(crate) fn guard(&mut self, position: Vec3, sight: Sight) -> AgentId {
        self.ball(1, position, Senses::new().sight(sight))
    }

    pub(crate) fn fox(&mut self, position: Vec3) -> AgentId {
        self.ball(2, position, Senses::new())
    }

    pub(crate) fn obstacle(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        self.physics.colliders.insert(collider)
    }

    /// A wall across the way ahead.
    pub(crate) fn wall(&mut self, distance: f32) -> ColliderHandle {
        self.obstacle(ColliderBuilder::cuboid(5.0, 5.0, 0.25).translation(ahead(distance)))
    }

    pub(crate) fn body(&mut self, agent: AgentId) -> &mut rapier3d::prelude::RigidBody {
        &mut self.physics.bodies[self.sensors.body(agent).unwrap()]
    }

    pub(crate) fn put(&mut self, agent: AgentId, position: Vec3) {
        self.body(agent).set_translation(position, true);
    }

    pub(crate) fn edit(&mut self, agent: AgentId, edit: impl FnOnce(Senses) -> Senses) {
        let (body, senses) = (self.sensors.body(agent).unwrap(), self.sensors.senses(agent).unwrap().clone());
        self.sensors.insert(agent, body, edit(senses)).unwrap();
    }

    pub(crate) fn edit_profile(&mut self, agent: AgentId, edit: impl FnOnce(Profile) -> Profile) {
        let profile = self.roster.get(agent).unwrap().profile().clone();
        self.roster.set_profile(agent, edit(profile)).unwrap();
    }

    pub(crate) fn despawn(&mut self, agent: AgentId) -> Vec<Event> {
        let mut events = Vec::new();
        self.physics.remove_body(self.sensors.body(agent).unwrap());
        self.sensors.remove(agent, &mut events);
        self.roster.remove(agent);
        events
    }

    pub(crate) fn read(&mut self) {
        self.sensors.read_world(&mut self.roster, &self.physics.bodies, &self.physics.colliders);
    }

    /// Senses, without a physics step.
    pub(crate) fn tick(&mut self) -> &[Event] {
        self.events.clear();
        self.clock.advance(TICK);
        self.read();
        self.sensors.sense(&self.roster, &self.clock, &mut self.events);
        &self.events
    }

    pub(crate) fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.tick();
        }
    }

    pub(crate) fn sensed(&self, agent: AgentId) -> Vec<AgentId> {
        self.sensors.lists().of(agent).agents().collect()
    }

    /// Runs a tick, and says whether the agent then senses the other. The explanation must agree.
    #[track_caller]
    pub(crate) fn sees(&mut self, agent: AgentId, other: AgentId) -> bool {
        self.tick();
        let sees = self.sensed(agent).contains(&other);
        let report = self.sensors.explain(&self.roster, agent, other);
        assert_eq!(sees, report.as_ref().is_some_and(|report| report.verdict == Verdict::Sensed), "{report:?}");
        sees
    }

    pub(crate) fn report(&mut self, agent: AgentId, other: AgentId) -> SightReport {
        self.sees(agent, other);
        self.sensors.explain(&self.roster, agent, other).unwrap()
    }
}

/// Seeded chance.
pub(crate) struct Dice(hulldown_core::Random);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(hulldown_core::Random::new(seed, 0))
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.between(low, high)
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0.index(count).unwrap()
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// A point in a box about the origin.
    pub(crate) fn within(&mut self, half: Vec3) -> Vec3 {
        half * at(self.between(-1.0, 1.0), self.between(-1.0, 1.0), self.between(-1.0, 1.0))
    }

    pub(crate) fn rotation(&mut self) -> Rotation {
        Rotation::from_scaled_axis(self.within(Vec3::splat(3.0)))
    }
}
