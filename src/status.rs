//! The kinds of record that expectations can name: every event, and an agent's status.

use std::sync::LazyLock;

use crate::declared::{EventKind, Holds, Sentence, event_kinds};
use crate::rapier3d::prelude::RigidBody;
use crate::{AgentId, Ai, Field, Life, Member, Record, Target, Track, Vec3};

/// The fields that every record has, besides `event`.
pub const COMMON: [(&str, Holds); 2] = [("tick", Holds::Number), ("time", Holds::Number)];

/// What a status is made from.
pub struct Subject<'a> {
    pub ai: &'a Ai,
    pub member: &'a Member,
    pub body: &'a RigidBody,
    pub health: Option<f32>,
    pub name: &'a dyn Fn(AgentId) -> Field,
}

impl Subject<'_> {
    fn id(&self) -> AgentId {
        self.member.id()
    }

    fn target(&self) -> Option<&Target> {
        self.ai.target(self.id())
    }

    /// A value for each field of [`status_kind`].
    pub fn values(&self) -> Vec<Field> {
        FIELDS.iter().map(|(_, _, read)| read(self)).collect()
    }
}

type StatusField = (&'static str, Holds, fn(&Subject<'_>) -> Field);

static FIELDS: LazyLock<Vec<StatusField>> = LazyLock::new(|| {
    vec![
        ("agent", Holds::Agent, |it| (it.name)(it.id())),
        ("position", Holds::Point, |it| it.body.translation().into()),
        // Turning leaves noise in the last digits, which would print as 1.1920929e-7.
        ("facing", Holds::Point, |it| ((*it.body.rotation() * Vec3::NEG_Z * 1e6).round() / 1e6).into()),
        ("life", Holds::word_of::<Life>(), |it| it.member.profile().life.as_str().into()),
        ("health", Holds::Number, |it| it.health.into()),
        ("sensed", Holds::Agents, |it| {
            Field::List(it.ai.sensors().lists().of(it.id()).agents().map(it.name).collect())
        }),
        ("target", Holds::Agent, |it| it.target().map(Target::agent).map(it.name).into()),
        ("in_fire_range", Holds::Bool, |it| Field::Bool(it.target().is_some_and(Target::in_fire_range))),
        ("last_known", Holds::Point, |it| it.target().and_then(Target::last_known).into()),
        ("lose_in", Holds::Number, |it| {
            it.target().and_then(Target::lose_in).map(|time| Field::Number(time.as_secs_f64())).into()
        }),
        ("state", Holds::State, |it| it.ai.state(it.id()).into()),
        ("role", Holds::Role, |it| it.ai.handlers().role(it.id()).map(|role| role.name()).into()),
        ("investigate", Holds::Point, |it| it.ai.handlers().investigate(it.id()).into()),
        ("stare_level", Holds::Number, |it| it.ai.handlers().stare(it.id()).map(|stare| stare.level()).into()),
        ("clarity", Holds::Numbers, |it| {
            let sensed = it.ai.sensors().lists().of(it.id()).agents();
            Field::List(sensed.map(|other| it.ai.clarity(it.id(), other).into()).collect())
        }),
        ("light", Holds::Number, |it| it.ai.sensors().light_on(it.id()).into()),
        ("known", Holds::Agents, |it| {
            Field::List(it.ai.handlers().tracks(it.id()).iter().map(Track::agent).map(it.name).collect())
        }),
    ]
});

const SENTENCE: &str = "{agent} is at {position}, {life}, health {health}, senses {sensed}[, state {state}]\
    [, target {target}][, role {role}][, last known at {last_known}][, lost in {lose_in} s]\
    [, would look at {investigate}][, stare {stare_level}][, in fire range{in_fire_range}][, remembers {known}]";

pub fn status_kind() -> &'static EventKind {
    static KIND: LazyLock<EventKind> = LazyLock::new(|| EventKind {
        name: Record::STATUS,
        fields: FIELDS.iter().map(|&(name, holds, _)| (name, holds)).collect(),
        sentences: &[Sentence { field: None, word: None, text: SENTENCE }],
    });
    &KIND
}

pub fn record_kinds() -> impl Iterator<Item = &'static EventKind> + Clone {
    event_kinds().iter().chain([status_kind()])
}
