//! Tests of `Ai` on a rapier world, through the public API.
#![allow(clippy::unwrap_used)]

mod brains;
mod chaos;
mod composed;
mod cursors;
mod editing;
mod encodings;
mod estimates;
mod flips;
mod frames;
mod lifecycle;
mod overlays;
mod perception;
#[cfg(feature = "record")]
mod recordings;
mod released_save;
mod replacing;
mod saves;
mod shapes;
mod sleep;
mod suite_twin;
mod suites;
mod why;
mod world;
