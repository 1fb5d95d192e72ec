use serde::{Deserialize, Serialize};

/// How a thinker settles on one of the choices that reach its threshold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Picker {
    /// The earliest, for its best target: the choices are a list of priorities.
    First,
    /// The one with the highest score.
    #[default]
    Highest,
    /// One at random, with odds in proportion to the scores.
    ///
    /// A draw stands until its plan ends or it falls below the threshold, so give a plan that never ends a
    /// [`max_time`](crate::Choice::max_time).
    WeightedRandom,
}
