//! Tiles joined into a navmesh, and what can be looked up in it without a search.

mod baked;
mod chokes;
mod drawing;
mod ground;
mod navmesh;
mod nearest;
mod network;
mod patch;
mod portals;
mod update;
mod zones;

pub use ground::Ground;
pub use navmesh::NavMesh;
pub(crate) use network::{Network, Place, Poly};
pub(crate) use patch::SLOTS;
pub(crate) use portals::{LANES, Portal, WITHIN};
