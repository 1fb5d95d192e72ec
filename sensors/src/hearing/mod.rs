//! How a noise travels to each listener: straight, through walls, or round them.

mod explain;
mod listening;
mod pacing;
mod travel;

pub use explain::{SoundReport, SoundVerdict};
