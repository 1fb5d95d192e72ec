//! [`Ai`], which runs Hulldown's stages in order, with brains and the layers that they draw on. Games depend on the
//! `hulldown` crate, which re-exports these.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod agent;
mod ai;
mod brain;
pub mod composed;
mod cursor;
#[doc(hidden)]
pub mod internal;
mod layer;
mod saved;
mod saved_bodies;
mod version;

pub use agent::{Agent, AgentEdit, CopyOnWrite};
pub use ai::{Ai, LoadError, SaveError, StageTimes, TeamContact};
pub use brain::{
    Brain, BrainContext, BrainStatus, Downrange, KnownAgent, KnownAs, Movement, Neighbour, Orders, RadioStatus, SENTRY,
    Sightings, Strike, TargetSwitch, Wake,
};
pub use cursor::Marker;
pub use layer::{
    ACTIONS_LAYER, AgentNames, CONDITIONS_LAYER, Form, Layer, Mark, Place, REASONS_LAYER, ROUTE_LAYER, Score, Tint,
};
