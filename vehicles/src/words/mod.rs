//! The actions and conditions that only vehicles have. The built-in brains are made of these and of the common ones.

mod actions;
mod readings;

use hulldown_ai::composed::{Vocabulary, Word};
use hulldown_bodies::BodyKind;

use crate::vehicle::Vehicle;

pub(crate) fn add<M: 'static>(words: &mut Vocabulary<M>) {
    readings::add(words);
    actions::add_driving(words);
    actions::add_others(words);
}

fn word(name: &str, meaning: &str) -> Word {
    Word::new(name).about(meaning).for_body(Vehicle::NAME)
}
