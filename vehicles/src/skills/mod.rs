//! What a tank can do. Brains are choices among these skills.
//!
//! A skill sees only a [`Situation`] and a tank's knowledge, which hold nothing that the agent does not know.

mod attack;
mod cover;
mod danger;
mod flanking;
mod gunnery;
pub(crate) mod memory;
mod platoon;
mod roaming;
mod situation;
mod station;
mod tank;
mod targeting;

pub(crate) use memory::Memory;
pub(crate) use situation::{Intent, KnownTarget, Situation};
pub(crate) use tank::Tank;
pub(crate) use targeting::Merit;
