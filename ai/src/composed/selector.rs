//! A utility score as a target selector.

use hulldown_core::{AgentId, Error, Member};
use hulldown_handler::{Candidate, CustomSelector, SelectorContext};
use hulldown_utility::{Inputs, Scorer};

use super::parts::{SelectorFn, SelectorInput};
use super::situation::Prospect;
use super::word::Bound;

const DEFAULT_EDGE: f32 = 0.1;

/// Picks the candidate with the highest score, and nobody who scores 0.
///
/// Like any selector it runs when the agent has no target. With `retarget_every` it also runs in between.
///
/// ```
/// use hulldown::composed::{UtilitySelector, Vocabulary};
/// use hulldown::prelude::*;
/// use hulldown::utility::{Curve, Scorer};
///
/// let words = Vocabulary::<()>::new();
/// let weak = Scorer::input(words.selector_input("health")?).curve(Curve::linear(150.0, 0.0));
///
/// let mut ai = Ai::new();
/// ai.add_selector("weakest", UtilitySelector::new(weak)?);
/// assert!(ai.check(&Agent::new().target(Targeting::new().selector(Selector::custom("weakest")))).is_ok());
/// # Ok::<(), hulldown::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct UtilitySelector {
    scorer: Scorer<SelectorInput>,
    edge: f32,
}

impl UtilitySelector {
    /// A selector that gives the current target an edge of 0.1. It fails if the scorer's numbers are out of range.
    pub fn new(scorer: Scorer<SelectorInput>) -> Result<Self, Error> {
        Self::with_edge(scorer, DEFAULT_EDGE)
    }

    /// A rival must beat the current target's score by more than `edge`, from 0 to 1, so that the choice does not flicker.
    pub fn with_edge(scorer: Scorer<SelectorInput>, edge: f32) -> Result<Self, Error> {
        scorer.check().map_err(|error| Error::invalid("score", error.to_string()))?;
        Error::check_range("edge", edge, 0.0..=1.0).map(|()| Self { scorer, edge })
    }
}

impl CustomSelector for UtilitySelector {
    fn select(&self, context: &mut SelectorContext<'_>) -> Option<AgentId> {
        let (mut best, mut to_beat) = (None, 0.0);
        for candidate in context.candidates() {
            let mut score = self.scorer.score(&Pair(context.agent(), candidate), None);
            let is_kept = candidate.is_current() && score > 0.0;
            if is_kept {
                score += self.edge;
            }
            context.note_score(candidate.agent(), score);
            let wins_tie =
                is_kept || best.is_some_and(|best| Some(best) != context.current() && candidate.agent() < best);
            if score > to_beat || score == to_beat && wins_tie {
                (best, to_beat) = (Some(candidate.agent()), score);
            }
        }
        best
    }
}

/// The chooser and one candidate.
struct Pair<'a>(&'a Member, Candidate<'a>);

impl Inputs for Pair<'_> {
    type Input = SelectorInput;
    type Target = ();

    fn read(&self, input: &SelectorInput, _: Option<()>) -> f32 {
        let read = |word: &Bound<SelectorFn>| {
            (word.code)(&Prospect { agent: self.0, candidate: self.1, arguments: &word.arguments })
        };
        input.0.meaning.value(&read).unwrap_or(f32::NAN)
    }
}
