//! The rigid bodies of a vehicle, and the forces on them.

mod chassis;
mod parts;
mod placing;
mod turret;

pub(crate) use chassis::{Controls, drive, next_pose};
pub(crate) use parts::{TURRET, parts, sight_points};
pub(crate) use placing::standing_pose;
pub(crate) use turret::Turret;
