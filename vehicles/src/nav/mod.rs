//! Navmeshes, paths and the search for good positions.

mod geometry;
mod grid;
mod mesh;
mod navigation;
mod positions;
mod stitch;
mod tile;

pub(crate) use geometry::fixed_colliders;
pub use mesh::{NavMesh, Path};
pub use navigation::Navigation;
pub use positions::{PositionSearch, Spot};
pub(crate) use tile::Size;
