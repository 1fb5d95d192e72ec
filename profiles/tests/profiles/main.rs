//! Profile files, through the crate's public API.
#![allow(clippy::unwrap_used)]

mod bodies;
mod extensions;
mod reloading;
