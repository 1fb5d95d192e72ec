//! What Hulldown's other crates need of this one. It is not for games, and may change with any release.

pub use crate::grid::{BARRED, FloorGrid, Footing, Gait, Hazard, Journey, Passable, Stop, Stranded};
