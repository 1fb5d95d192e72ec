//! Scoring the choices, and settling on one.

use crate::actor::{Inputs, Time};
use crate::breakdown::{Breakdown, Candidate, Standing};
use crate::choice::Choice;
use crate::picker::Picker;
use crate::state::{Aim, Pick, ThinkerState};
use crate::thinker::Thinker;

/// The running choice, as long as its target is on offer.
#[derive(Clone, Copy)]
struct Incumbent<T> {
    pick: Pick<T>,
    edge: f32,
    /// Within its least time, so that it stays however low it scores.
    committed: bool,
    /// Only an urgent choice may replace it.
    protected: bool,
    urgent: bool,
}

/// A candidate that may be picked.
#[derive(Clone, Copy)]
struct Entry<T> {
    pick: Pick<T>,
    score: f32,
    with_edge: f32,
    is_running: bool,
    /// Its place in the breakdown.
    row: usize,
}

impl<I, A> Thinker<I, A> {
    /// Scores every candidate, and gives the one to run, with its score.
    pub(crate) fn pick<C: Inputs<Input = I>>(
        &self,
        state: &mut ThinkerState<C::Target>,
        inputs: &C,
        time: Time,
        mut breakdown: Option<&mut Breakdown<C::Target>>,
    ) -> Option<(Pick<C::Target>, f32)> {
        let incumbent = self.incumbent(state, inputs, time);
        let draws = self.picker == Picker::WeightedRandom && !incumbent.is_some_and(|it| it.protected);
        let (mut best, mut kept, mut total) = (None, None, 0.0);
        for (row, (pick, choice)) in self.candidates(inputs).enumerate() {
            let (target, mut terms) = (pick.aim.target(), Vec::new());
            let score = choice.scorer.evaluate(inputs, target, 0, breakdown.is_some().then_some(&mut terms));
            let running = incumbent.filter(|it| it.pick == pick);
            let edge = running.filter(|_| score > 0.0).map_or(0.0, |it| it.edge);
            let entry = Entry { pick, score, with_edge: score + edge, is_running: running.is_some(), row };
            if running.is_some_and(|it| it.committed) {
                kept = Some(entry);
            }
            let standing = if !entry.is_running && state.is_cooling_down(pick) {
                Standing::CoolingDown
            } else if !self.suffices(score, edge) {
                Standing::TooLow
            } else if !entry.is_running && incumbent.is_some_and(|it| it.protected && (it.urgent || !choice.urgent)) {
                Standing::HeldOff
            } else {
                // Replacing the best so far by this share of the total gives each its fair odds, in one pass.
                total += entry.with_edge;
                let wins =
                    |best| if draws { state.draw() * total < entry.with_edge } else { self.prefers(entry, best) };
                if best.is_none_or(wins) {
                    best = Some(entry);
                }
                Standing::PassedOver
            };
            if let Some(breakdown) = breakdown.as_deref_mut() {
                breakdown.candidates.push(Candidate {
                    choice: choice.name.clone(),
                    target,
                    score,
                    edge,
                    standing,
                    terms,
                });
            }
        }
        let winner = best.or(kept)?;
        if let Some(breakdown) = breakdown {
            breakdown.candidates[winner.row].standing = Standing::Picked;
        }
        Some((winner.pick, winner.score))
    }

    fn candidates<C: Inputs>(&self, inputs: &C) -> impl Iterator<Item = (Pick<C::Target>, &Choice<I, A>)> {
        self.choices.iter().enumerate().flat_map(move |(place, choice)| {
            let aimed = choice.for_each_target.then(|| inputs.targets().map(Aim::At));
            let aims = aimed.into_iter().flatten().chain((!choice.for_each_target).then_some(Aim::Nowhere));
            aims.map(move |aim| (Pick { choice: place, aim }, choice))
        })
    }

    fn incumbent<C: Inputs<Input = I>>(
        &self,
        state: &ThinkerState<C::Target>,
        inputs: &C,
        time: Time,
    ) -> Option<Incumbent<C::Target>> {
        let running = state.running?;
        let choice = self.choices.get(running.pick.choice)?;
        let target = running.pick.aim.target();
        if target.is_some_and(|target| inputs.targets().all(|offered| offered != target)) {
            return None;
        }
        let edge = choice.edge.unwrap_or(self.edge);
        let committed = !time.has_passed(running.since, choice.min_time.unwrap_or(self.min_time));
        let draw_stands =
            self.picker == Picker::WeightedRandom && self.suffices(choice.scorer.score(inputs, target), edge);
        Some(Incumbent {
            pick: running.pick,
            edge,
            committed,
            protected: committed || draw_stands,
            urgent: choice.urgent,
        })
    }

    fn suffices(&self, score: f32, edge: f32) -> bool {
        score > 0.0 && score + edge >= self.threshold
    }

    /// Whether `later` beats `best`, which came before it.
    fn prefers<T>(&self, later: Entry<T>, best: Entry<T>) -> bool {
        let may_compete = self.picker != Picker::First || later.pick.choice == best.pick.choice;
        may_compete && (later.with_edge > best.with_edge || later.with_edge == best.with_edge && later.is_running)
    }
}
