//! Navigation, through the crate's public API.
#![allow(clippy::unwrap_used)]

mod avoidance;
mod bodies;
mod features;
mod flood_fill;
mod hatches;
mod positions;
mod routes;
mod searches;
mod sharing;
mod slicing;
mod storing;
mod world;
