//! Things to notice: bodies, clues and tagged noises, which an agent would never fight.

mod clues;
mod memory;
mod noticed;
mod sight;

pub(crate) use clues::PlacedClue;
pub(crate) use memory::Seen;
pub use noticed::Noticed;
pub(crate) use sight::Noticing;
