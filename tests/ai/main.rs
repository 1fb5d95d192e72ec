//! Tests of `Ai` on a rapier world, through the public API.
#![allow(clippy::unwrap_used)]

mod brains;
mod chaos;
mod composed;
mod cursors;
mod lifecycle;
mod released_save;
mod saves;
mod world;
