//! A tick's events and statuses, by name.

use hulldown::{AgentId, Event};

use super::Simulation;
use crate::record::catalogue::STATUS;
use crate::{Field, Record};

impl Simulation {
    /// The events of the last tick, in the order in which they happened.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        self.ai.events().iter().map(|event| self.record(event))
    }

    /// The status of each agent that exists, in agent order.
    pub fn statuses(&self) -> impl Iterator<Item = Record> {
        self.state.actors.iter().filter_map(|actor| self.status(actor.id))
    }

    /// An agent's status at the end of the last tick.
    pub fn status(&self, agent: AgentId) -> Option<Record> {
        let actor = &self.state.actors[self.index(agent)?];
        let (body, member) = (self.physics.bodies.get(actor.body?)?, self.ai.roster().get(agent)?);
        let (target, handlers) = (self.ai.target(agent), self.ai.handlers());
        let sensed = self.ai.sensors().lists().of(agent).agents().map(|other| self.name_field(other));
        // Turning leaves noise in the last digits, which would print as 1.1920929e-7.
        let facing = (*body.rotation() * hulldown::Vec3::NEG_Z * 1e6).round() / 1e6;
        let values = vec![
            self.name_field(agent),
            body.translation().into(),
            facing.into(),
            member.profile().life.as_str().into(),
            actor.health.into(),
            Field::List(sensed.collect()),
            target.map(|target| self.name_field(target.agent())).into(),
            Field::Bool(target.is_some_and(|target| target.in_fire_range())),
            target.and_then(|target| target.last_known()).into(),
            target.and_then(|target| target.lose_in()).map(|time| Field::Number(time.as_secs_f64())).into(),
            self.ai.state(agent).into(),
            handlers.role(agent).map(|role| role.name()).into(),
            handlers.investigate(agent).into(),
            handlers.stare(agent).map(|stare| stare.level()).into(),
        ];
        let (tick, seconds) = self.stamp();
        Some(Record::from_values(STATUS, tick, seconds, values))
    }

    /// The last tick's records of one kind.
    pub(crate) fn records_of(&self, kind: &str) -> impl Iterator<Item = Record> {
        let events = self.ai.events().iter().filter(move |event| event.name() == kind);
        events.map(|event| self.record(event)).chain((kind == STATUS).then(|| self.statuses()).into_iter().flatten())
    }

    fn record(&self, event: &Event) -> Record {
        let (tick, seconds) = self.stamp();
        Record::with_names(event, tick, seconds, &|agent| self.name_field(agent))
    }

    fn stamp(&self) -> (u64, f64) {
        let tick = self.tick().unwrap_or(0);
        (tick, self.scene.definition().timing.seconds(tick))
    }

    fn name_field(&self, agent: AgentId) -> Field {
        self.index(agent).map_or(Field::Null, |index| Field::Text(self.scene.definition().agents[index].name.clone()))
    }
}
