//! What phrases become: the parts of brains and selectors.

use std::fmt;
use std::sync::Arc;

use hulldown_utility::Status;

use super::situation::{Act, Prospect, Situation};
use super::syntax::Phrase;
use super::word::Bound;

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

/// What a [`Scorer`](crate::utility::Scorer) reads, from [`Vocabulary::input`](super::Vocabulary::input).
pub struct Input<M = ()>(pub(super) Labelled<Phrase<Bound<InputFn<M>>>>);

/// What a [`Plan`](crate::utility::Plan) or a [`State`](super::State) does, from [`Vocabulary::action`](super::Vocabulary::action).
pub struct Action<M = ()>(pub(super) Labelled<Bound<ActionFn<M>>>);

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
