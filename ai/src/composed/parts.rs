//! What phrases become: the parts of brains and selectors.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::Error;
use hulldown_utility::{Scorer, Status};

use super::memory::{ComposedMemory, Notebook};
use super::situation::{Act, Prospect, Situation};
use super::syntax::Phrase;
use super::word::{Arguments, Bound};
use crate::brain::BrainContext;

pub(super) type InputFn<M> = Arc<dyn Fn(&Situation<'_, M>) -> Option<f32> + Send + Sync>;
/// One tick's work, and what cleans up afterwards.
pub(super) type ActionFn<M> =
    (Arc<dyn Fn(&mut Act<'_, '_, M>) -> Status + Send + Sync>, Arc<dyn Fn(&mut Act<'_, '_, M>) + Send + Sync>);
pub(super) type SelectorFn = Arc<dyn Fn(&Prospect<'_>) -> Option<f32> + Send + Sync>;

/// What a phrase means, with its text, which labels it in charts and scores.
#[derive(Clone)]
pub(super) struct Labelled<T> {
    pub text: Arc<str>,
    pub meaning: T,
}

impl<T> Labelled<T> {
    pub(super) fn new(text: &str, meaning: T) -> Self {
        Self { text: text.trim().into(), meaning }
    }
}

impl<T> fmt::Debug for Labelled<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A guard for a [`Transition`](super::Transition), from [`Vocabulary::condition`](super::Vocabulary::condition).
pub struct Condition<M = ()>(pub(super) Labelled<Phrase<Bound<InputFn<M>>>>);

/// What a [`Scorer`](hulldown_utility::Scorer) reads, from [`Vocabulary::input`](super::Vocabulary::input).
pub struct Input<M = ()>(pub(super) Labelled<Phrase<Bound<InputFn<M>>>>);

/// What a [`Plan`](hulldown_utility::Plan) or a [`State`](super::State) does, from [`Vocabulary::action`](super::Vocabulary::action).
///
/// A tree's conditions and scores are of this type too: see [`test`](Self::test) and [`score`](Self::score).
pub struct Action<M = ()>(pub(super) Labelled<Leaf<M>>);

pub(super) enum Leaf<M> {
    Word(Bound<ActionFn<M>>),
    Test(Condition<M>),
    Score(Arc<Scorer<Input<M>>>),
    Brain(Arc<dyn InnerBrain<M>>),
}

/// What a brain lends to its words, and to a brain within it.
pub(super) struct Lent<'a, 'c, M> {
    pub context: &'a mut BrainContext<'c>,
    pub words: &'a mut M,
    pub notebook: &'a mut Notebook,
}

impl<'c, M> Lent<'_, 'c, M> {
    pub(super) fn again(&mut self) -> Lent<'_, 'c, M> {
        Lent { context: self.context, words: self.words, notebook: self.notebook }
    }
}

/// A brain that runs as one action of a plan.
pub(super) trait InnerBrain<M>: Send + Sync {
    fn run(&self, name: &str, memory: &mut ComposedMemory, lent: Lent<'_, '_, M>) -> Status;
    fn cancel(&self, memory: &mut ComposedMemory, lent: Lent<'_, '_, M>);
}

impl Condition {
    /// Asks it from outside a brain's tick.
    pub(crate) fn holds_for(
        &self,
        context: &BrainContext<'_>,
        memory: Option<&ComposedMemory>,
        time_in_state: Duration,
    ) -> bool {
        let blank = Notebook::default();
        let notebook = memory.map_or(&blank, |memory| &memory.notebook);
        let outcome = memory.and_then(|memory| memory.activities.iter().rev().find_map(|activity| activity.outcome));
        self.0.meaning.holds(&|Bound { code, arguments }| {
            code(&Situation { context, memory: &(), arguments, candidate: None, time_in_state, outcome, notebook })
        })
    }
}

impl<M> Input<M> {
    /// Each word that it reads, with its arguments.
    pub fn words(&self) -> impl Iterator<Item = &Arguments> {
        self.0.meaning.words().into_iter().map(|word| &word.arguments)
    }
}

impl<M> Action<M> {
    /// Its word, with the arguments. `None` for a test, a score or a brain.
    pub fn word(&self) -> Option<&Arguments> {
        if let Leaf::Word(word) = &self.0.meaning { Some(&word.arguments) } else { None }
    }

    /// A condition, for [`Plan::condition`](hulldown_utility::Plan::condition) and its like.
    pub fn test(condition: Condition<M>) -> Self {
        Self(Labelled { text: condition.0.text.clone(), meaning: Leaf::Test(condition) })
    }

    /// A score for [`Plan::best`](hulldown_utility::Plan::best), which the window shows as `name`.
    pub fn score(name: &str, scorer: Scorer<Input<M>>) -> Result<Self, Error> {
        scorer.check().map_err(|error| Error::invalid("score", error.to_string()))?;
        Ok(Self(Labelled::new(name, Leaf::Score(scorer.into()))))
    }
}

impl<M> Clone for Leaf<M> {
    fn clone(&self) -> Self {
        match self {
            Self::Word(word) => Self::Word(word.clone()),
            Self::Test(condition) => Self::Test(condition.clone()),
            Self::Score(scorer) => Self::Score(scorer.clone()),
            Self::Brain(brain) => Self::Brain(brain.clone()),
        }
    }
}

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

/// What the scorer of a [`UtilitySelector`](super::UtilitySelector) reads, from [`Vocabulary::selector_input`](super::Vocabulary::selector_input).
#[derive(Clone)]
pub struct SelectorInput(pub(super) Labelled<Phrase<Bound<SelectorFn>>>);

impl fmt::Debug for SelectorInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
