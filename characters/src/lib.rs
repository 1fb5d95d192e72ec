//! People on foot for Hulldown: how they walk and strike, and the brains of guards, packs and soldiers. Games use it as
//! `hulldown::characters`.
//!
//! A [`Character`] is a kind of body, for `AiWorld::spawn`.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod body;
pub mod brains;
mod character;
mod kind;
mod soldier;
mod words;

pub use body::{ALARM, CharacterState};
pub use character::Character;
pub use soldier::SoldierMemory;
