//! Tanks and cars for Hulldown: how they drive and shoot, and their three brains. Games use it as `hulldown::vehicles`.
//!
//! A [`Vehicle`] is a kind of body, for `AiWorld::spawn`. [`PositionSearch`] and [`Ballistics`] also work alone.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod body;
pub mod brains;
mod crew;
mod driving;
mod knowledge;
mod physics;
mod positions;
mod riding;
mod saved;
mod skills;
mod vehicle;
mod words;

pub use body::VehicleState;
pub use crew::{Crew, Formation};
pub use hulldown_bodies::{AimSolution, Ballistics};
pub use positions::{PositionSearch, Spot};
pub use skills::CrewMemory;
pub use vehicle::{Drive, Gun, Vehicle};
