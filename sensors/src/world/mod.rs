//! The sensors' copy of the physics world. It is no state: one reading rebuilds it, and how it came to be (the shape of
//! its trees, what was cached) never changes an answer.

mod agent;
mod blockers;
mod bundle;
mod bundles;
mod colliders;
mod crowd;
mod dimming;
mod ground;
mod hints;
mod ranging;
mod read;
mod remembering;
mod shadows;
mod sight_points;
mod simple;
mod snapshot;
mod walls;

pub(crate) use agent::USUAL_SIGHT_POINTS;
pub(crate) use blockers::{Probe, SeenThrough, Stops};
pub(crate) use bundle::Bundle;
pub(crate) use bundles::Casting;
pub(crate) use crowd::{AgentRow, HAS_OWN_POINTS, HAS_PARTS, Spheres};
pub(crate) use dimming::{Dimming, add_depths, passing};
pub(crate) use ground::{SolidState, Solids};
pub(crate) use hints::{HintTables, Hints};
pub(crate) use snapshot::World;
pub use walls::Wall;
pub(crate) use walls::Walls;
