//! The soldier: a person with a rifle who fights from cover.

mod brain;
mod cover;
mod skills;
mod words;

pub use self::brain::soldier;
pub use self::skills::SoldierMemory;
pub(crate) use self::words::add_words;
