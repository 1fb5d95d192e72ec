//! Places on the floor at an even spacing, and routes over them in space and time.

mod crossings;
mod drops;
mod floor;
mod reach;
mod timed;

pub use floor::{FloorGrid, Footing};
pub use reach::Passable;
pub use timed::{BARRED, Gait, Hazard, Journey, Stop, Stranded};
