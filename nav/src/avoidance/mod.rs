//! Keeping clear of others who move.

mod mover;
mod passage;
mod swerve;

pub use mover::Mover;
pub use passage::Passage;
pub use swerve::Swerve;
