//! What Hulldown's stages share: ids, time, random streams, the roster of agents, target lists, events and state
//! machines. Games usually depend on the `hulldown` crate, which re-exports these.
//!
//! Units are metres and seconds. Axes are right-handed with Y up, and a body's forward is −Z.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod changes;
mod channel;
mod clock;
mod contact;
mod custom_filter;
pub mod declared;
mod error;
mod event;
mod field_count;
mod filter;
mod gate;
mod helpers;
mod id;
#[doc(hidden)]
pub mod internal;
mod list_storage;
mod list_writer;
mod lists;
mod machine;
pub mod math;
mod member;
mod memory;
pub mod message_pack;
mod plugins;
mod printable;
mod profile;
mod random;
mod roster;
mod saved;
mod searcher;
mod sensing;
mod stored_lists;
mod tagged;
mod teams;
mod terms;

pub use channel::{Publisher, Subscription};
pub use clock::{Clock, Timer};
pub use contact::Contact;
pub use custom_filter::{CustomFilter, FilterContext};
pub use error::Error;
pub use event::{Event, EventKind, Holds, Sentence, event_kinds};
pub use filter::Filter;
pub use glam::Vec3;
pub use id::{AgentId, AgentMap};
pub use list_writer::ListWriter;
pub use lists::{TargetList, TargetLists};
pub use machine::{Chart, ChartEdge, ChartState, MachineState, State, StateChange, StateMachine, Transition, Turn};
pub use member::Member;
pub use printable::{printable, printable_json};
pub use profile::{Placement, Profile};
pub use random::Random;
pub use roster::{Distances, Roster};
pub use teams::{DamageMode, Regard, Relation, TeamRule, TeamRules};
pub use terms::{
    AwarenessState, GiveUpReason, Life, LossReason, RouteStatus, Sense, Source, TaskKind, ThreatOp, ThreatRefusal,
    ThreatResult, TimerKind,
};
