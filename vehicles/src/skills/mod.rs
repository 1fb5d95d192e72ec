//! What a tank can do. Brains are choices among these skills.
//!
//! A skill sees only a [`Situation`] and a tank's knowledge, which hold nothing that the agent does not know.

mod attack;
mod common;
mod cover;
mod danger;
mod evasion;
mod flanking;
mod gunnery;
mod layers;
mod lending;
pub(crate) mod memory;
mod platoon;
mod reasons;
mod roaming;
mod situation;
mod station;
mod tank;
mod targeting;

pub(crate) use lending::lend_tank;
pub use memory::CrewMemory;
pub(crate) use tank::Tank;
