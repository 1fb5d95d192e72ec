//! Places on the floor at an even spacing, and routes over them in space and time. Audits of a level are built on this.
//!
//! A [`FloorGrid`] samples a navmesh. A [`TimedSearch`] finds the earliest route over the grid that keeps out of a danger
//! which changes with time, such as the view of a patrolling guard.

mod crossings;
mod drops;
mod floor;
mod reach;
mod timed;

pub use floor::{FloorGrid, Footing};
pub use reach::Passable;
pub use timed::{BARRED, Gait, Hazard, Stop, Stranded, TimedSearch};
