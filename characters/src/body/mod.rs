//! A person's body: how it stands, moves and strikes.

mod attack;
mod doors;
mod gliding;
mod jostling;
mod links;
mod motion;
mod placing;
mod state;
mod step;
mod walking;

pub(crate) use placing::standing_place;
pub use state::CharacterState;
pub(crate) use state::{HEAD, Person};
pub use step::ALARM;
