//! One square of a navmesh. It depends only on what lies in and just round it, and not on where it is.
//!
//! The triangles become voxels, and those floors. The floors are cut into regions without holes, and each region's
//! outline into convex polygons. No step loses a connection: two cells are joined in the polygons exactly if they are in
//! the voxels.

mod columns;
mod convex;
mod floors;
mod input;
mod outline;
mod polygons;
mod regions;
mod spans;
mod voxels;

pub(crate) use floors::{Floor, Floors};
pub(crate) use input::{Input, Sources};
pub(crate) use polygons::{Corner, NONE, Seam, Tile};
