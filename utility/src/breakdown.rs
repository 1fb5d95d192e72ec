use serde::{Deserialize, Serialize};
use std::fmt;

/// Every score of one tick, written by the code that decided. Print it, or show it in a debugger.
///
/// [`Thinker::tick_explained`](crate::Thinker::tick_explained) fills it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Breakdown<T = ()> {
    /// Each choice in order, once for each target if it is scored so. The fallback is not among them.
    pub candidates: Vec<Candidate<T>>,
}

impl<T> Breakdown<T> {
    /// An empty breakdown, to be filled.
    pub fn new() -> Self {
        Self { candidates: Vec::new() }
    }

    /// The candidate that ran, unless the fallback or nothing did.
    pub fn picked(&self) -> Option<&Candidate<T>> {
        self.candidates.iter().find(|candidate| candidate.standing == Standing::Picked)
    }
}

impl<T> Default for Breakdown<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// How one choice fared, for one target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate<T = ()> {
    /// The name of the choice.
    pub choice: String,
    /// What it was scored for.
    pub target: Option<T>,
    /// Its score, without the edge.
    pub score: f32,
    /// What was added because it was running.
    pub edge: f32,
    /// Why it ran, or did not.
    pub standing: Standing,
    /// Its scorer and all within it, each before its parts.
    pub terms: Vec<Term>,
}

/// Why a candidate ran, or did not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// It ran.
    Picked,
    /// The picker preferred another.
    PassedOver,
    /// It scored 0, or less than the threshold.
    TooLow,
    /// Its cooldown, or its wait after a failure, is not over.
    CoolingDown,
    /// The running choice is within its least time, or was drawn at random and stands.
    HeldOff,
}

/// One scorer's share in a score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// The name of the scorer.
    pub name: String,
    /// How many scorers it lies within.
    pub depth: usize,
    /// For an input, what was read, if that was finite.
    pub reading: Option<f32>,
    /// Its score, after its curves and weight.
    pub score: f32,
}

impl fmt::Display for Standing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Picked => "picked",
            Self::PassedOver => "passed over",
            Self::TooLow => "too low",
            Self::CoolingDown => "cooling down",
            Self::HeldOff => "held off",
        })
    }
}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:indent$}{:.2} {}", "", self.score, self.name, indent = 2 * self.depth.min(32))?;
        self.reading.map_or(Ok(()), |reading| write!(out, " = {reading}"))
    }
}

impl<T: fmt::Debug> fmt::Display for Breakdown<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for candidate in &self.candidates {
            out.write_str(&candidate.choice)?;
            if let Some(target) = &candidate.target {
                write!(out, " {target:?}")?;
            }
            write!(out, ": {:.2}", candidate.score)?;
            if candidate.edge > 0.0 {
                write!(out, " + {:.2}", candidate.edge)?;
            }
            writeln!(out, ", {}", candidate.standing)?;
            candidate.terms.iter().try_for_each(|term| writeln!(out, "  {term}"))?;
        }
        Ok(())
    }
}
