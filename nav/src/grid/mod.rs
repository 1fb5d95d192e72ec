//! Places on the floor at an even spacing, and routes over them in space and time.

mod floor;
mod timed;

pub use floor::FloorGrid;
pub use timed::{BARRED, Hazard, Journey, Stop};
