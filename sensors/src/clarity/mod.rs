//! Clarity: how well an observer sees, as one number.

mod curve;
mod scale;
mod surroundings;
mod vision;

pub(crate) use scale::Scales;
pub use scale::{ClarityContext, ClarityScale};
pub(crate) use surroundings::Surroundings;
pub(crate) use vision::{Factors, Vision};
