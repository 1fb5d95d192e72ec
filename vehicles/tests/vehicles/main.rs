//! Vehicles as a game uses them.
#![allow(clippy::unwrap_used, reason = "a test's helpers may panic like the test")]

mod arena;
mod ballistics;
mod brains;
mod company;
mod driving;
mod gunnery;
mod movement;
mod navigation;
mod odd;
mod world;
