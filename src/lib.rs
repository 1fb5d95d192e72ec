//! Senses for game and vehicle AI.

pub mod frame;

pub use frame::{Layer, Score, Tint};
pub use rapier3d;
