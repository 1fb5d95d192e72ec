//! How a noise travels to each listener: straight, through walls, or round them.

mod explain;
mod lattice;
mod listening;
mod round;
mod travel;

pub use explain::{SoundReport, SoundVerdict};
