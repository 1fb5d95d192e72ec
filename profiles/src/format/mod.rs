//! The parts that profiles are read with, which scenes are read with too. They are not for games, and may change with any release.

pub mod agents;
#[cfg_attr(not(feature = "bodies"), path = "no_bodies.rs")]
pub mod bodies;
pub mod brains;
pub mod declared;
pub mod document;
pub mod includes;
pub mod keys;
pub mod kinds;
pub mod layering;
pub mod names;
pub mod settings;
