//! Profile files, through the crate's public API.
#![allow(clippy::unwrap_used)]

mod extensions;
mod reloading;
