//! Tests of the handler crate alone: no physics, and lists made by hand.
#![allow(clippy::unwrap_used)]

mod awareness;
mod pools;
mod radios;
mod rig;
mod roles;
mod stares;
mod targets;
mod threat;
mod threat_in_world;
