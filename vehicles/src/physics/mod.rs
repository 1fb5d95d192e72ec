//! Vehicles as rapier bodies.

mod bodies;
mod chassis;
mod shell;
mod turret;
mod world;

pub use bodies::Parts;
pub(crate) use bodies::{settle, sight_points};
pub(crate) use chassis::{Controls, drive};
pub use shell::Shell;
pub(crate) use turret::Turret;
pub use world::WorldMut;
