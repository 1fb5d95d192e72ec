//! Descriptions of events, from which their JSON, their expectations and their wording are made.

use std::sync::Arc;

use glam::Vec3;

use crate::declared::{Kind, Settable};
use crate::id::AgentId;
use crate::terms::{ThreatRefusal, ThreatResult};

/// One kind of event, or of record.
#[derive(Debug, PartialEq)]
pub struct EventKind {
    /// Its name in files.
    pub name: &'static str,
    /// Its fields in files, in order.
    pub fields: Vec<(&'static str, Holds)>,
    /// The first that fits is its wording.
    pub sentences: &'static [Sentence],
}

/// The wording of an event. `{field}` stands for a value, and what is in `[ ]` is left out if a field in it says nothing.
#[derive(Debug, PartialEq)]
pub struct Sentence {
    /// It fits only if this field says something.
    pub field: Option<&'static str>,
    /// And only if that is this word.
    pub word: Option<&'static str>,
    /// The words.
    pub text: &'static str,
}

/// What a field holds, when it is not null. An expectation is checked against that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    /// An agent's name.
    Agent,
    /// Agents' names.
    Agents,
    /// The name of a role.
    Role,
    /// The name of a clue.
    Clue,
    /// The name of a brain's state.
    State,
    /// The name of an instance of threat tables.
    Instance,
    /// The id of a threat hook.
    Hook,
    /// Why a threat command was refused.
    Refusal,
    /// One of these words.
    Word(&'static [&'static str]),
    /// Any text.
    Text,
    /// A number.
    Number,
    /// A list of numbers.
    Numbers,
    /// Three coordinates.
    Point,
    /// True or false.
    Bool,
    /// What a threat command did.
    Result,
    /// Files leave it out.
    Unlisted,
}

impl Holds {
    /// The words of an enum.
    pub fn word_of<T: Settable>() -> Self {
        if let Kind::Word(words) = T::kind() { Self::Word(words) } else { Self::Text }
    }
}

/// The value of a field.
#[derive(Clone, Debug)]
pub enum EventValue<'a> {
    /// There is none.
    Null,
    /// An agent.
    Agent(AgentId),
    /// Agents.
    Agents(&'a [AgentId]),
    /// A word or a name.
    Text(&'a str),
    /// A number in single precision, which is written with fewer digits.
    Single(f32),
    /// A number.
    Double(f64),
    /// A place.
    Point(Vec3),
    /// True or false.
    Bool(bool),
    /// What a threat command did.
    Result(ThreatResult),
}

/// A type that a field of an event can have.
pub(crate) trait EventField {
    fn holds() -> Holds;

    fn value(&self) -> EventValue<'_>;

    /// A second field that files make of it.
    const SECOND: Option<(&'static str, Holds)> = None;

    fn second_value(&self) -> EventValue<'_> {
        EventValue::Null
    }
}

macro_rules! event_fields {
    ($($type:ty: $holds:ident, |$it:ident| $value:expr;)*) => {$(
        impl EventField for $type {
            fn holds() -> Holds {
                Holds::$holds
            }

            fn value(&self) -> EventValue<'_> {
                let $it = self;
                $value
            }
        }
    )*};
}

event_fields! {
    AgentId: Agent, |it| EventValue::Agent(*it);
    Vec<AgentId>: Agents, |it| EventValue::Agents(it);
    Arc<str>: Text, |it| EventValue::Text(it);
    f32: Number, |it| EventValue::Single(*it);
    f64: Number, |it| EventValue::Double(*it);
    Vec3: Point, |it| EventValue::Point(*it);
    bool: Bool, |it| EventValue::Bool(*it);
    ThreatResult: Result, |it| EventValue::Result(*it);
}

macro_rules! word_fields {
    ($($type:ident),*) => {$(
        impl EventField for crate::terms::$type {
            fn holds() -> Holds {
                Holds::word_of::<Self>()
            }

            fn value(&self) -> EventValue<'_> {
                EventValue::Text(self.as_str())
            }
        }
    )*};
}

word_fields!(AwarenessState, GiveUpReason, LossReason, RouteStatus, Sense, Source, TaskKind, ThreatOp, TimerKind);

impl<T: EventField> EventField for Option<T> {
    fn holds() -> Holds {
        T::holds()
    }

    fn value(&self) -> EventValue<'_> {
        self.as_ref().map_or(EventValue::Null, T::value)
    }
}

impl EventField for ThreatRefusal {
    const SECOND: Option<(&'static str, Holds)> = Some(("by", Holds::Hook));

    fn holds() -> Holds {
        Holds::Refusal
    }

    fn value(&self) -> EventValue<'_> {
        EventValue::Text(self.reason())
    }

    fn second_value(&self) -> EventValue<'_> {
        self.by().map_or(EventValue::Null, EventValue::Text)
    }
}
