//! Sight, hearing and reach for Hulldown's agents, on a game's own rapier world. Games usually depend on the `hulldown`
//! crate, which runs the [`SensorManager`] for them.
//!
//! All agents are sensed in one batch. It reads the colliders as they are now, so it needs no earlier physics step.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod collider;
mod cone;
mod explain;
mod geometry;
mod hearing;
mod manager;
mod obstacles;
mod pass;
mod reach;
mod records;
mod saved;
mod settings;
mod world;

pub use collider::ColliderState;
pub use explain::{SightRay, SightReport, Verdict};
pub use hearing::{Heard, Noise};
pub use manager::SensorManager;
pub use obstacles::{ObstacleHit, Obstacles};
pub use settings::{Hearing, Obstacle, Senses, Sight};
