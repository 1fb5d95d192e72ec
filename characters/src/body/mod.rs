//! A person's body: how it stands, moves and strikes.

mod attack;
mod jostling;
mod motion;
mod person;
mod placing;

pub(crate) use attack::Attack;
pub use attack::Blow;
pub(crate) use jostling::jostled;
pub(crate) use person::Crossing;
pub use person::Person;
pub(crate) use placing::standing_place;
