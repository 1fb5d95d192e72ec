//! Senses for game and vehicle AI, on the game's own rapier world.
//!
//! [`Ai`] runs every stage in one call: sensors, target handlers, brains. Start there, with the [`prelude`]. Each stage
//! also works alone: see [`SensorManager`], [`Handlers`], [`ThreatTables`], [`StateMachine`] and [`utility`].
//!
//! Units are metres and seconds. Axes are right-handed with Y up, and a body's forward is −Z.

pub use hulldown_ai::{
    Agent, AgentEdit, AgentNames, Ai, Brain, BrainContext, BrainStatus, CopyOnWrite, Form, Layer, LoadError, Mark,
    Marker, Movement, Neighbour, Orders, Place, SENTRY, SaveError, Score, StageTimes, Tint, WorldMut, composed,
};
pub use hulldown_core::{
    AgentId, AgentMap, AwarenessState, Chart, ChartEdge, ChartState, Clock, Contact, CustomFilter, DamageMode,
    Distances, Error, Event, Filter, FilterContext, GiveUpReason, Life, ListWriter, LossReason, MachineState, Member,
    Placement, Profile, Publisher, Random, Regard, Relation, Roster, RouteStatus, Sense, Source, State, StateChange,
    StateMachine, Subscription, TargetList, TargetLists, TeamRule, TeamRules, ThreatOp, ThreatRefusal, ThreatResult,
    Timer, TimerKind, Transition, Turn, Vec3, math,
};
pub use hulldown_handler::{
    Awareness, Candidate, Candidates, Considered, Cursor, CustomSelector, DEFAULT_THREAT_INSTANCE, Decision, Dispatch,
    HandlerStatus, Handlers, Handling, Hit, HookContext, Memory, Meter, Observation, Pool, Radio, Role, RoleSlots,
    Selector, SelectorContext, Stare, StareReading, Target, TargetVerdict, Targeting, ThreatBook, ThreatCommand,
    ThreatEvent, ThreatHook, ThreatPreset, ThreatPresets, ThreatRow, ThreatSettings, ThreatTable, ThreatTables, Track,
    TrackSource,
};
pub use hulldown_inspect::frame::{Frame, FrameCapture};
#[cfg(feature = "record")]
pub use hulldown_inspect::record;
pub use hulldown_inspect::{
    Blocker, Change, Explainer, Explanation, Field, Flip, Record, Stimulus, Why, WhyRay, frame, overlay, printable,
    printable_json,
};
pub use hulldown_sensors::{
    ClarityContext, ClarityScale, ClarityTerms, Clue, ClueId, ColliderState, Figure, Glimpse, Heard, Hearing, Light,
    LightId, Noise, Notice, Noticed, Obstacle, ObstacleHit, Obstacles, Senses, SensorManager, ShapeAt, Shapes, Sight,
    SightRay, SightReport, SoundReport, SoundVerdict, StoredClarity, Survey, Verdict, Wall, Zone,
};
pub use hulldown_utility as utility;
pub use rapier3d;

/// What Hulldown's other crates need of those behind this one. It is not for games, and may change with any release.
#[doc(hidden)]
pub mod internal {
    pub use hulldown_ai::internal::*;
    pub use hulldown_core::internal::*;
    pub use hulldown_core::settings;
    pub use hulldown_handler::internal::*;
    pub use hulldown_inspect::internal::*;
}

/// The names that most games need. None of them clashes with rapier's prelude.
///
/// It gains no names, since a new one could clash with another glob import of a game. [`Light`] and the rest are in the root.
pub mod prelude {
    pub use crate::{
        Agent, AgentId, Ai, Awareness, AwarenessState, Brain, BrainContext, Candidates, DamageMode, Event, Filter,
        Hearing, Hit, Life, LossReason, Noise, Obstacle, Orders, Pool, Radio, Relation, RoleSlots, Selector, Sight,
        Source, Stare, Target, Targeting, ThreatCommand, Vec3,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/any-physics.md")]
#[doc = include_str!("../docs/brains.md")]
#[doc = include_str!("../docs/multiplayer.md")]
#[doc = include_str!("../docs/perception.md")]
struct Manual;
