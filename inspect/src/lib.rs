//! Frames of a running `Ai`, and what is made of them: explanations, overlays and recordings. Games depend on the
//! `hulldown` crate, which re-exports these.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

pub mod frame;
#[allow(clippy::disallowed_methods, reason = "drawing decides nothing")]
pub mod overlay;
#[cfg(feature = "record")]
pub mod record;
#[cfg(feature = "record")]
mod sharing;
mod why;
mod wording;

pub use why::{Behaviour, Blocker, Change, Explainer, Explanation, Flip, SensorWhy, Stimulus, Why, WhyRay};
pub use wording::{Field, Record};
