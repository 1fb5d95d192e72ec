//! A tick's events and statuses, by name.

use hulldown::{AgentId, AwarenessState, Event};

use super::Simulation;
use crate::format::status::{Subject, status_kind};
use crate::{Field, Record};

impl Simulation {
    /// The events of the last tick, in the order in which they happened.
    pub fn records(&self) -> impl Iterator<Item = Record> {
        self.world.ai().events().iter().map(|event| self.record(event))
    }

    /// Who came to know of an opponent on the last tick, and of whom: by a full meter, or without awareness by sight.
    pub fn detections(&self) -> impl Iterator<Item = (AgentId, AgentId)> {
        let is_aware = |agent| self.world.ai().handlers().settings(agent).is_some_and(|it| it.awareness.is_some());
        let detections = self.world.ai().events().iter().filter_map(move |event| match *event {
            Event::AwarenessChanged { agent, target, to: AwarenessState::Detected, .. } => Some((agent, target)),
            Event::Seen { agent, target, .. } if !is_aware(agent) => Some((agent, target)),
            _ => None,
        });
        detections.filter(|&(agent, other)| self.is_opponent(agent, other))
    }

    pub(super) fn is_opponent(&self, agent: AgentId, other: AgentId) -> bool {
        self.world.ai().roster().regard(agent, other).is_some_and(|regard| regard.may_fight)
    }

    /// The status of each agent that exists, in agent order.
    pub fn statuses(&self) -> impl Iterator<Item = Record> {
        self.state.actors.iter().filter_map(|actor| self.status(actor.id))
    }

    /// An agent's status at the end of the last tick.
    pub fn status(&self, agent: AgentId) -> Option<Record> {
        let actor = &self.state.actors[self.index(agent)?];
        let (body, member) = (self.physics.bodies.get(actor.body?)?, self.world.ai().roster().get(agent)?);
        let subject = Subject {
            ai: self.world.ai(),
            member,
            body,
            health: Some(self.health(agent)?),
            name: &|it| self.name_field(it),
        };
        let (tick, seconds) = self.stamp();
        Some(Record::from_values(status_kind(), tick, seconds, subject.values()))
    }

    /// The last tick's records of one kind.
    pub(crate) fn records_of(&self, kind: &str) -> impl Iterator<Item = Record> {
        let events = self.world.ai().events().iter().filter(move |event| event.name() == kind);
        events
            .map(|event| self.record(event))
            .chain((kind == Record::STATUS).then(|| self.statuses()).into_iter().flatten())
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
