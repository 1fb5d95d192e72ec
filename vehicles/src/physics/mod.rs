//! Vehicles as rapier bodies.

mod bodies;
mod chassis;
mod placing;
mod shell;
mod turret;

pub use bodies::Parts;
pub(crate) use bodies::sight_points;
pub(crate) use chassis::{Controls, drive};
pub use hulldown::WorldMut;
pub(crate) use placing::standing_pose;
pub use shell::Shell;
pub(crate) use turret::Turret;
