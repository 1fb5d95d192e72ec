//! Every kind of record, with its fields and what each holds. Expectations and the schema are checked against this.

use hulldown::{AwarenessState, Life, LossReason, Source, ThreatOp, TimerKind};

use crate::document::keys_of;

/// What a field holds, when it is not null.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Holds {
    Agent,
    Agents,
    Role,
    State,
    Instance,
    Hook,
    Refusal,
    /// One of a closed set of words.
    Word(fn() -> &'static [&'static str]),
    Text,
    Number,
    Point,
    Bool,
    /// What a threat command did.
    Result,
}

pub(crate) type Fields = &'static [(&'static str, Holds)];

const AGENT: (&str, Holds) = ("agent", Holds::Agent);
const TARGET: (&str, Holds) = ("target", Holds::Agent);
const INSTANCE: (&str, Holds) = ("instance", Holds::Instance);
const OP: (&str, Holds) = ("op", Holds::Word(keys_of::<ThreatOp>));
const ENEMY: (&str, Holds) = ("enemy", Holds::Agent);
const ACTOR: (&str, Holds) = ("actor", Holds::Agent);
const AWARENESS: Holds = Holds::Word(keys_of::<AwarenessState>);

pub(crate) const STATUS: &str = "status";

/// The fields that every record has, besides `event`.
pub(crate) const COMMON: Fields = &[("tick", Holds::Number), ("time", Holds::Number)];

pub(crate) const EVENTS: &[(&str, Fields)] = &[
    ("seen", &[AGENT, TARGET]),
    ("unseen", &[AGENT, TARGET]),
    ("target_found", &[AGENT, TARGET, ("source", Holds::Word(keys_of::<Source>))]),
    ("target_lost", &[AGENT, TARGET, ("reason", Holds::Word(keys_of::<LossReason>))]),
    (
        "lose_timer_started",
        &[
            AGENT,
            TARGET,
            ("kind", Holds::Word(keys_of::<TimerKind>)),
            ("seconds", Holds::Number),
            ("last_known", Holds::Point),
        ],
    ),
    ("target_regained", &[AGENT, TARGET]),
    ("state_changed", &[AGENT, ("from", Holds::State), ("to", Holds::State), ("why", Holds::Text)]),
    ("heard", &[AGENT, TARGET, ("position", Holds::Point)]),
    ("awareness_changed", &[AGENT, TARGET, ("from", AWARENESS), ("to", AWARENESS)]),
    ("registered", &[TARGET]),
    ("unregistered", &[TARGET]),
    ("orphaned", &[TARGET, ("agents", Holds::Agents)]),
    ("role_changed", &[AGENT, TARGET, ("role", Holds::Role)]),
    ("threat_created", &[INSTANCE]),
    ("threat_removed", &[INSTANCE]),
    ("threat_changed", &[INSTANCE, OP, ENEMY, ACTOR, ("result", Holds::Result)]),
    ("threat_refused", &[INSTANCE, OP, ENEMY, ACTOR, ("reason", Holds::Refusal), ("by", Holds::Hook)]),
    ("marked", &[AGENT, TARGET]),
    ("stare_level", &[AGENT, TARGET, ("level", Holds::Number)]),
    ("stare_completed", &[AGENT, TARGET, ("seconds", Holds::Number)]),
    ("fired", &[AGENT, TARGET]),
    ("hit", &[AGENT, ("by", Holds::Agent), ("amount", Holds::Number)]),
    ("died", &[AGENT]),
    (
        STATUS,
        &[
            AGENT,
            ("position", Holds::Point),
            ("facing", Holds::Point),
            ("life", Holds::Word(keys_of::<Life>)),
            ("health", Holds::Number),
            ("sensed", Holds::Agents),
            TARGET,
            ("in_fire_range", Holds::Bool),
            ("last_known", Holds::Point),
            ("lose_in", Holds::Number),
            ("state", Holds::State),
            ("role", Holds::Role),
            ("investigate", Holds::Point),
            ("stare_level", Holds::Number),
        ],
    ),
];

/// The fields of the event of that name, in the order in which they are written.
pub(crate) fn fields_of(event: &str) -> Fields {
    EVENTS.iter().find(|(name, _)| *name == event).map_or(&[], |(_, fields)| fields)
}
