//! Showing a thinker's scores in the window.

use std::any::Any;

use hulldown_utility::{Breakdown, Standing, Term};

use crate::layer::{Layer, Score};

impl Layer {
    /// Adds every candidate of a utility brain's tick as a score, with its terms. Targets are shown if they are agents.
    pub fn breakdown<T: Any>(&mut self, breakdown: &Breakdown<T>) -> &mut Self {
        for candidate in &breakdown.candidates {
            let mut score =
                Score::new(&candidate.choice, candidate.score).chosen(candidate.standing == Standing::Picked);
            score.target = candidate.target.as_ref().and_then(|target| (target as &dyn Any).downcast_ref().copied());
            score.terms = nested(&candidate.terms);
            if candidate.edge > 0.0 {
                score.terms.push(Score::new("edge, since it is running", candidate.edge));
            }
            // Without this, a high score that lost would look like a fault.
            if matches!(candidate.standing, Standing::CoolingDown | Standing::HeldOff) {
                self.note(format!("{}: {}", candidate.choice, candidate.standing));
            }
            self.score(score);
        }
        self
    }
}

fn nested(terms: &[Term]) -> Vec<Score> {
    let families = terms.chunk_by(|_, next| next.depth > terms[0].depth);
    let score = |(term, parts): (&Term, &[Term])| Score { terms: nested(parts), ..Score::new(&term.name, term.score) };
    families.filter_map(<[Term]>::split_first).map(score).collect()
}
