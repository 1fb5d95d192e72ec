//! The factors of clarity that come from outside a sight: density, light and a game's own scale.

mod scale;
mod surroundings;

pub(crate) use scale::Scales;
pub use scale::{ClarityContext, ClarityScale};
pub(crate) use surroundings::Surroundings;
