//! Frames: all that the visualizer can show of one tick, as plain data.

mod form;
mod geometry;
mod layer;

pub use form::Form;
pub use layer::{Layer, Mark, Score, Tint};
