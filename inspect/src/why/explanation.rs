//! The answer about a clue or a noise.

use std::fmt;

/// Why an agent does or does not notice a clue, or hear a noise. It displays as a few sentences.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether it does.
    pub is_perceived: bool,
    /// The verdict as a word for files: the name of a [`Verdict`](hulldown_sensors::Verdict) or a
    /// [`SoundVerdict`](hulldown_sensors::SoundVerdict), or `deaf`.
    pub verdict: &'static str,
    /// The verdict as a sentence.
    pub headline: String,
    /// The sentences behind it.
    pub reasons: Vec<String>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        self.reasons.iter().try_for_each(|line| write!(f, "\n  {line}"))
    }
}
