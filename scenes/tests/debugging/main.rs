//! What is made of the frames of a run: explanations of its choices, and scenes that repeat it.
#![allow(clippy::unwrap_used)]

mod kept;
mod switches;
