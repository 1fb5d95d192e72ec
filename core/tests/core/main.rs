//! Tests of the core crate through its public API.
#![allow(clippy::unwrap_used)]

mod channel;
mod machine;
mod roster;
mod time;
