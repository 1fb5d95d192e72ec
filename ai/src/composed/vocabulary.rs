//! The words that brains are made of, and the parts that phrases become.

use std::fmt;
use std::sync::Arc;

use hulldown_core::Error;
use hulldown_utility::Status;

use super::selector::{Prospect, Rating, SelectorInput};
use super::syntax::Phrase;
use super::word::{Bound, Lexicon};
use super::{Act, Situation, Word, built_in};

pub(super) type Reading<M> = Arc<dyn Fn(&Situation<'_, M>) -> Option<f32> + Send + Sync>;
/// One tick's work, and what cleans up afterwards.
pub(super) type Deed<M> =
    (Arc<dyn Fn(&mut Act<'_, '_, M>) -> Status + Send + Sync>, Arc<dyn Fn(&mut Act<'_, '_, M>) + Send + Sync>);

/// Named conditions, inputs and actions. `M` is what they remember for each agent, if anything.
///
/// A phrase is words joined by `and`, `or`, `not` and brackets, where an input is compared with a number or another
/// input: `has_target and (distance < 10 or health <= 30)`. An input may have no reading, like the distance to no
/// target: then no comparison with it holds, and it scores 0. A word that is added again replaces the old one.
pub struct Vocabulary<M = ()> {
    readings: Lexicon<Reading<M>>,
    deeds: Lexicon<Deed<M>>,
    ratings: Lexicon<Rating>,
}

impl<M: 'static> Vocabulary<M> {
    /// The built-in words: all that the handler knows, and plain orders.
    pub fn new() -> Self {
        let mut words = Self { readings: Lexicon::new(), deeds: Lexicon::new(), ratings: Lexicon::new() };
        built_in::add_all(&mut words);
        words
    }

    /// Adds a yes or no, for guards. As an input it reads 1 or 0.
    pub fn add_condition(
        &mut self,
        word: impl Into<Word>,
        holds: impl Fn(&Situation<'_, M>) -> bool + Send + Sync + 'static,
    ) {
        self.readings.insert(word.into(), true, Arc::new(move |it| Some(holds(it).into())));
    }

    /// Adds a number, for scores and comparisons.
    pub fn add_input(
        &mut self,
        word: impl Into<Word>,
        read: impl Fn(&Situation<'_, M>) -> Option<f32> + Send + Sync + 'static,
    ) {
        self.readings.insert(word.into(), false, Arc::new(read));
    }

    /// Adds an action. `run` is called on each tick until it succeeds, fails or is abandoned.
    pub fn add_action(
        &mut self,
        word: impl Into<Word>,
        run: impl Fn(&mut Act<'_, '_, M>) -> Status + Send + Sync + 'static,
    ) {
        self.add_action_with_cleanup(word, run, |_| {});
    }

    /// Adds an action that has something to undo. `clean_up` is called exactly once for each start, however it ends.
    pub fn add_action_with_cleanup(
        &mut self,
        word: impl Into<Word>,
        run: impl Fn(&mut Act<'_, '_, M>) -> Status + Send + Sync + 'static,
        clean_up: impl Fn(&mut Act<'_, '_, M>) + Send + Sync + 'static,
    ) {
        self.deeds.insert(word.into(), false, (Arc::new(run), Arc::new(clean_up)));
    }

    /// Adds a yes or no about a candidate, for a [`UtilitySelector`](super::UtilitySelector).
    pub fn add_selector_condition(
        &mut self,
        word: impl Into<Word>,
        holds: impl Fn(&Prospect<'_>) -> bool + Send + Sync + 'static,
    ) {
        self.ratings.insert(word.into(), true, Arc::new(move |it| Some(holds(it).into())));
    }

    /// Adds a number about a candidate, for a [`UtilitySelector`](super::UtilitySelector).
    pub fn add_selector_input(
        &mut self,
        word: impl Into<Word>,
        read: impl Fn(&Prospect<'_>) -> Option<f32> + Send + Sync + 'static,
    ) {
        self.ratings.insert(word.into(), false, Arc::new(read));
    }

    /// Reads a phrase that is true or false.
    pub fn condition(&self, phrase: &str) -> Result<Condition<M>, Error> {
        self.readings.phrase("condition", phrase, true).map(|parts| Condition(Spoken::new(phrase, parts)))
    }

    /// Reads one input, or a phrase that counts as 1 or 0.
    pub fn input(&self, phrase: &str) -> Result<Input<M>, Error> {
        self.readings.phrase("input", phrase, false).map(|parts| Input(Spoken::new(phrase, parts)))
    }

    /// Reads one action, such as `wait(2)`.
    pub fn action(&self, word: &str) -> Result<Action<M>, Error> {
        self.deeds.single("action", word).map(|parts| Action(Spoken::new(word, parts)))
    }

    /// Like [`input`](Self::input), with the words about a selector's candidate.
    pub fn selector_input(&self, phrase: &str) -> Result<SelectorInput, Error> {
        self.ratings.phrase("selector input", phrase, false).map(|parts| SelectorInput(Spoken::new(phrase, parts)))
    }

    /// Every condition, in order of name.
    pub fn conditions(&self) -> impl Iterator<Item = &Word> {
        self.readings.words(true)
    }

    /// Every input, in order of name.
    pub fn inputs(&self) -> impl Iterator<Item = &Word> {
        self.readings.words(false)
    }

    /// Every action, in order of name.
    pub fn actions(&self) -> impl Iterator<Item = &Word> {
        self.deeds.words(false)
    }

    /// Every word about a selector's candidate: the conditions, then the inputs.
    pub fn selector_inputs(&self) -> impl Iterator<Item = &Word> {
        self.ratings.words(true).chain(self.ratings.words(false))
    }
}

impl<M: 'static> Default for Vocabulary<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M> Clone for Vocabulary<M> {
    fn clone(&self) -> Self {
        Self { readings: self.readings.clone(), deeds: self.deeds.clone(), ratings: self.ratings.clone() }
    }
}

impl<M> fmt::Debug for Vocabulary<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vocabulary").finish_non_exhaustive()
    }
}

/// What a phrase means, with its text, which labels it in charts and scores.
#[derive(Clone)]
pub(super) struct Spoken<T> {
    pub text: Arc<str>,
    pub meaning: T,
}

impl<T> Spoken<T> {
    fn new(text: &str, meaning: T) -> Self {
        Self { text: text.trim().into(), meaning }
    }
}

impl<T> fmt::Debug for Spoken<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A guard for a [`Transition`](super::Transition), from [`Vocabulary::condition`].
pub struct Condition<M = ()>(pub(super) Spoken<Phrase<Bound<Reading<M>>>>);

/// What a [`Scorer`](crate::utility::Scorer) reads, from [`Vocabulary::input`].
pub struct Input<M = ()>(pub(super) Spoken<Phrase<Bound<Reading<M>>>>);

/// What a [`Plan`](crate::utility::Plan) or a [`State`](super::State) does, from [`Vocabulary::action`].
pub struct Action<M = ()>(pub(super) Spoken<Bound<Deed<M>>>);

/// Deriving these would ask them of `M` too.
macro_rules! clone_and_debug {
    ($($part:ident),*) => {$(
        impl<M> Clone for $part<M> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }

        impl<M> fmt::Debug for $part<M> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

clone_and_debug!(Condition, Input, Action);
