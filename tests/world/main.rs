//! `AiWorld`, through its public API.
#![allow(clippy::unwrap_used)]

mod any_physics;
mod combat;
mod game;
mod health;
mod knowledge;
mod level;
mod manual;
mod mixed;
mod reference;
mod replacing;
mod saves;
mod setup;
