//! Senses, targets, brains and bodies for game and vehicle AI.
//!
//! There are three levels of use. [`AiWorld`] runs tanks and people, with their routes, health and damage. [`Ai`] gives senses,
//! targets and brains to bodies that a game runs itself. Each stage of that also works alone: see [`SensorManager`], [`Handlers`],
//! [`ThreatTables`], [`StateMachine`], [`utility`] and [`nav`]. Start with the [`prelude`].
//!
//! Units are metres and seconds. Axes are right-handed with Y up, and a body's forward is −Z.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

#[cfg(all(feature = "vehicles", feature = "characters"))]
pub mod import;
#[doc(hidden)]
pub mod status;
mod world;

pub use hulldown_ai::{
    ACTIONS_LAYER, Agent, AgentEdit, AgentNames, Ai, Brain, BrainContext, BrainStatus, CONDITIONS_LAYER, CopyOnWrite,
    Downrange, Form, KnownAgent, KnownAs, Layer, LoadError, Mark, Marker, Movement, Neighbour, Orders, Place,
    REASONS_LAYER, ROUTE_LAYER, RadioStatus, SENTRY, SaveError, Score, Sightings, StageTimes, Strike, TargetSwitch,
    TeamContact, Tint, Wake, composed,
};
pub use hulldown_bodies as bodies;
#[cfg(feature = "characters")]
pub use hulldown_characters as characters;
pub use hulldown_core::settings;
pub use hulldown_core::{
    AgentId, AgentMap, AwarenessState, Chart, ChartEdge, ChartState, Clock, Contact, CustomFilter, DamageMode,
    Distances, Error, Event, Filter, FilterContext, GiveUpReason, Life, ListWriter, LossReason, MachineState, Member,
    Placement, Profile, Publisher, Random, Regard, Relation, Roster, RouteStatus, Sense, Source, State, StateChange,
    StateMachine, Subscription, TargetList, TargetLists, TaskKind, TeamRule, TeamRules, ThreatOp, ThreatRefusal,
    ThreatResult, Timer, TimerKind, Transition, Turn, Vec3, math, printable, printable_json,
};
pub use hulldown_handler::{
    Awareness, CAN_REACH, Candidate, Candidates, Considered, Contribution, Cursor, CustomSelector,
    DEFAULT_THREAT_INSTANCE, Decision, Dispatch, HandlerStatus, Handlers, Handling, Hit, HookContext, Memory, Meter,
    Observation, Pool, Radio, Role, RoleSlots, Selector, SelectorContext, Stare, StareReading, Target, TargetVerdict,
    Targeting, ThreatBook, ThreatCommand, ThreatEvent, ThreatHook, ThreatPreset, ThreatPresets, ThreatRow,
    ThreatSettings, ThreatTable, ThreatTables, Track, TrackSource,
};
pub use hulldown_inspect::frame::{Frame, FrameCapture};
#[cfg(feature = "record")]
pub use hulldown_inspect::record;
pub use hulldown_inspect::{
    Behaviour, Blocker, Change, Explainer, Explanation, Field, Flip, Record, SensorWhy, Stimulus, Why, WhyRay, frame,
    overlay,
};
pub use hulldown_nav as nav;
pub use hulldown_sensors::{
    ClarityContext, ClarityScale, ClarityTerms, Clue, ClueId, ColliderState, EntryFault, Figure, Glimpse, Heard,
    Hearing, Light, LightId, Noise, Notice, Noticed, Obstacle, ObstacleHit, Obstacles, Senses, SensorManager, ShapeAt,
    Shapes, Sight, SightRay, SightReport, SoundReport, SoundVerdict, StoredClarity, Survey, Verdict, Wall, Zone,
};
pub use hulldown_sensors::{
    GroundCell, GroundGrid, Illumination, Jammer, LIGHT_BAND, Mount, MountAim, Probe, ProbeHit, ProbeReading,
    Reception, SIGHT_NAME, Sensor, SensorError,
};
pub use hulldown_utility as utility;
#[cfg(feature = "vehicles")]
pub use hulldown_vehicles as vehicles;
pub use rapier3d;
pub use world::{AiWorld, vocabulary};

/// Descriptions of settings and of events, for tools that read, check or show them without knowing their types.
///
/// A struct that is declared with [`settings!`] implements [`Declared`](declared::Declared), which describes its keys, and
/// [`Settable`](declared::Settable), which reads and writes them. [`event_kinds`](declared::event_kinds) describes the events.
pub mod declared {
    pub use hulldown_core::declared::*;
    pub use hulldown_core::{EventKind, Holds, Sentence, event_kinds};
}

/// The names that most games need. None of them clashes with rapier's prelude.
pub mod prelude {
    pub use crate::bodies::{BodySettings, Combat, Health, Task, Weapon};
    #[cfg(feature = "characters")]
    pub use crate::characters::Character;
    #[cfg(feature = "vehicles")]
    pub use crate::vehicles::Vehicle;
    pub use crate::{
        Agent, AgentId, Ai, AiWorld, Awareness, AwarenessState, Brain, BrainContext, Candidates, Clue, DamageMode,
        Event, Filter, Hearing, Hit, Life, Light, LossReason, Memory, Noise, Notice, Obstacle, Orders, Pool, Radio,
        Relation, RoleSlots, Selector, Sight, Source, Stare, Target, Targeting, ThreatCommand, Vec3, Zone,
    };
    pub use crate::{Jammer, Mount, MountAim, Probe, Sensor, SensorError};
}

#[cfg(doctest)]
mod manual;
