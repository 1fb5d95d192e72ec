//! A navmesh for each size of vehicle, and the search for good positions.

mod demand;
mod mesh;
mod meshes;
mod positions;
mod size;

pub(crate) use demand::Traveller;
pub(crate) use mesh::vehicle_rules;
pub use mesh::{NavMesh, Path};
pub use meshes::{Navigation, Slicing};
pub(crate) use positions::{Gunnery, Shown};
pub use positions::{PositionSearch, Spot};
pub(crate) use size::Size;
