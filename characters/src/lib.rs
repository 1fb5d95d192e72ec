//! People on foot for Hulldown: a body on rapier's character controller, and the brains of guards and packs.
//!
//! A [`Crowd`] puts people into a game's rapier world and carries out their brains' orders. The example `guard` is
//! a whole game with one in 30 lines.
//!
//! A game with its own controller and animation uses the brains ([`Conduct`]) with [`Directions`], and reads their `Orders`.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod body;
mod brains;
mod character;
mod crowd;
mod directions;
mod layers;
mod maps;
mod neighbours;
mod saved;
mod skills;
mod words;

pub use body::{Blow, Person};
pub use brains::Conduct;
pub use character::{Assignment, Character};
pub use crowd::{ALARM, Crowd};
pub use directions::Directions;
pub use hulldown::{Movement, WorldMut};
pub use hulldown_nav as nav;
pub use words::add_words;

#[cfg(doctest)]
#[doc = concat!("```\n", include_str!("../examples/guard.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/own_controller.rs"), "```")]
struct Examples;
