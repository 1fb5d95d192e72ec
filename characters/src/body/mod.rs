//! A person's body: how it stands, moves and strikes.

mod attack;
mod jostling;
mod motion;
mod placing;
mod state;
mod step;

pub(crate) use placing::standing_place;
pub use state::CharacterState;
pub(crate) use state::{HEAD, Person};
pub use step::ALARM;
