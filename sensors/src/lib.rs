//! Sight, hearing and reach for Hulldown's agents, on a game's own rapier world. Games usually depend on the `hulldown`
//! crate, which runs the [`SensorManager`] for them.
//!
//! All agents are sensed in one batch. It reads the colliders as they are now, so it needs no earlier physics step.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod clarity;
mod collider;
mod cone;
mod equipment;
mod explain;
mod geometry;
mod ground;
mod hearing;
#[doc(hidden)]
pub mod internal;
mod light;
mod manager;
mod near;
mod noise;
mod notice;
mod obstacles;
mod pass;
mod reach;
mod records;
mod saved;
mod scenery;
mod seen_through;
mod settings;
mod shapes;
mod shared_senses;
mod spread;
mod suite;
mod suite_access;
mod survey;
mod sweep;
mod threads;
mod vision;
mod world;

pub use clarity::{ClarityContext, ClarityScale};
pub use collider::ColliderState;
pub use explain::{ClarityTerms, SightRay, SightReport, Verdict};
pub use ground::{GroundCell, GroundGrid};
pub use hearing::{SoundReport, SoundVerdict};
pub use manager::SensorManager;
pub use noise::{Heard, Noise};
pub use notice::Noticed;
pub use obstacles::{ObstacleHit, Obstacles};
pub use pass::{Figure, Glimpse, Survey};
pub use saved::StoredClarity;
pub use settings::{
    Clue, ClueId, EntryFault, Hearing, Jammer, LIGHT_BAND, Light, LightId, Mount, MountAim, Notice, Obstacle, Probe,
    SIGHT_NAME, Senses, Sensor, SensorError, Sight, Zone,
};
pub use shapes::{ShapeAt, Shapes};
pub use suite::{Illumination, ProbeHit, Reception};
pub use suite_access::ProbeReading;
pub use world::Wall;
