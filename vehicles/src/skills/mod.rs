//! What a tank can do. Brains are choices among these skills.
//!
//! A skill sees only a [`Situation`], which holds nothing that the agent does not know.

mod cover;
mod flanking;
mod gunnery;
pub(crate) mod memory;
mod roaming;
mod situation;
mod station;
mod tank;

pub(crate) use memory::Memory;
pub(crate) use situation::{Intent, KnownTarget, Situation, Stance};
pub(crate) use tank::Tank;
