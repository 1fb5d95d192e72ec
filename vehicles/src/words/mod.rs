//! A tank's skills as words, for brains that a scene or a game composes. The built-in brains are made of them too.

mod basic;
mod crew;
mod tactics;

use hulldown::composed::Vocabulary;
use hulldown::internal::add_unless_taken;

use crate::crew::Crew;

impl Crew {
    /// The built-in words, and those of tanks.
    pub fn vocabulary() -> Vocabulary<Self> {
        let mut words = Vocabulary::new();
        Self::add_words(&mut words);
        words
    }

    /// Adds the words of tanks to a vocabulary whose memory holds a crew, beside what the game's own words remember.
    pub fn add_words<M: AsRef<Self> + AsMut<Self> + 'static>(words: &mut Vocabulary<M>) {
        basic::add_readings(words);
        basic::add_driving(words);
        basic::add_gunnery(words);
        add_unless_taken(words, |words| {
            basic::add_routing(words);
            tactics::add_readings(words);
            tactics::add_actions(words);
        });
    }
}

impl AsRef<Self> for Crew {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl AsMut<Self> for Crew {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
