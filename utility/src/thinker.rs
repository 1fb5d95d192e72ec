use crate::actor::{Actions, Status, Time};
use crate::breakdown::Breakdown;
use crate::choice::Choice;
use crate::phase::Phase;
use crate::picker::Picker;
use crate::plan::{Plan, Runner};
use crate::state::{Aim, Names, Pick, Running, ThinkerState};
use std::time::Duration;

/// A utility brain: choices over the game's input type `I` and action type `A`, and the rule for picking one.
///
/// It never changes once [built](Self::builder), so any number of agents share one, each with its own
/// [`ThinkerState`]. See the [crate's example](crate).
#[derive(Clone, Debug)]
pub struct Thinker<I, A> {
    pub(crate) picker: Picker,
    pub(crate) threshold: f32,
    pub(crate) edge: f32,
    pub(crate) min_time: Duration,
    pub(crate) choices: Vec<Choice<I, A>>,
    pub(crate) fallback: Option<Choice<I, A>>,
    pub(crate) names: Names,
}

/// What a thinker did on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision<'a, T = ()> {
    /// The name of the choice or fallback that ran, if any did.
    pub choice: Option<&'a str>,
    /// The target that it ran for.
    pub target: Option<T>,
    /// Its score, without the edge. The fallback has none.
    pub score: Option<f32>,
    /// Whether it started on this tick.
    pub started: bool,
    /// How its plan stands. After success or failure, the next tick picks afresh.
    pub status: Option<Status>,
    /// Whether the choice that the state had running was dropped uncancelled, because this thinker has none of its
    /// name, or one whose plan has another size.
    pub interrupted: bool,
}

impl<I, A> Thinker<I, A> {
    /// Scores the choices, cancels the running one if another is picked, and runs the pick for one tick.
    ///
    /// `now` is the game's time, counted from any fixed moment.
    pub fn tick<C>(&self, state: &mut ThinkerState<C::Target>, actor: &mut C, now: Duration) -> Decision<'_, C::Target>
    where
        C: Actions<Input = I, Action = A>,
    {
        self.think(state, actor, now, None)
    }

    /// Like [`tick`](Self::tick), with the same outcome, and replaces what `breakdown` holds by this tick's scores.
    pub fn tick_explained<C>(
        &self,
        state: &mut ThinkerState<C::Target>,
        actor: &mut C,
        now: Duration,
        breakdown: &mut Breakdown<C::Target>,
    ) -> Decision<'_, C::Target>
    where
        C: Actions<Input = I, Action = A>,
    {
        breakdown.candidates.clear();
        self.think(state, actor, now, Some(breakdown))
    }

    /// Cancels whatever runs, and starts its cooldown. Call it when the agent dies, or stops using this thinker.
    pub fn stop<C: Actions<Action = A>>(&self, state: &mut ThinkerState<C::Target>, actor: &mut C, now: Duration) {
        let (time, _) = self.begin(state, now);
        self.end(state, actor, time, false);
        state.last_tick = None;
    }

    /// The name of the choice or fallback that is under way.
    pub fn running<T>(&self, state: &ThinkerState<T>) -> Option<&str> {
        Some(&self.at(state.number_in(&self.names, state.running.as_ref()?.pick.choice)?)?.name)
    }

    /// The plan of the choice or fallback of that name.
    pub fn plan(&self, name: &str) -> Option<&Plan<A>> {
        self.choices.iter().chain(&self.fallback).find(|choice| choice.name == name).map(|choice| &choice.plan)
    }

    /// The names of the choices, in order, and then that of the fallback.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.choices.iter().chain(&self.fallback).map(|choice| choice.name.as_str())
    }

    /// Whether it has a fallback, so that something runs on every tick.
    pub fn has_fallback(&self) -> bool {
        self.fallback.is_some()
    }

    /// See [`internal::rest`](crate::internal::rest).
    pub(crate) fn rest<T>(&self, state: &ThinkerState<T>, time: Time) -> Duration {
        let cooling = state.cooldowns.iter();
        let cooling =
            cooling.map(|it| if it.since == time.now { Duration::ZERO } else { time.until(it.since, it.length) });
        let running = state.running.as_ref().and_then(|running| {
            let choice = self.at(running.pick.choice)?;
            let limits = [choice.min_time.unwrap_or(self.min_time)].into_iter().chain(choice.max_time);
            let limits = limits.map(|limit| time.until(running.since, limit));
            Some(limits.fold(choice.plan.rest(&state.phases, 0, time), Duration::min))
        });
        cooling.chain(running).min().unwrap_or(Duration::MAX)
    }

    fn at(&self, place: usize) -> Option<&Choice<I, A>> {
        self.choices.iter().chain(&self.fallback).nth(place)
    }

    /// The moment, and whether the running choice had to be dropped.
    fn begin<T: Copy>(&self, state: &mut ThinkerState<T>, now: Duration) -> (Time, bool) {
        let was_running = state.running.is_some();
        if !state.has_names(&self.names) {
            state.renumber(&self.names);
        }
        // A state that was saved under another thinker, or damaged, may not fit this one's plans.
        let parts = state.phases.len();
        state.running.take_if(|running| self.at(running.pick.choice).is_none_or(|choice| choice.plan.size() != parts));
        (state.advance(now), was_running && state.running.is_none())
    }

    fn think<C: Actions<Input = I, Action = A>>(
        &self,
        state: &mut ThinkerState<C::Target>,
        actor: &mut C,
        now: Duration,
        breakdown: Option<&mut Breakdown<C::Target>>,
    ) -> Decision<'_, C::Target> {
        let (time, interrupted) = self.begin(state, now);
        if state.running.is_some_and(|running| self.is_overdue(running, time)) {
            self.end(state, actor, time, true);
        }
        let fallback = Pick { choice: self.choices.len(), aim: Aim::Nowhere };
        let (pick, score) = self.pick(state, actor, time, breakdown).unzip();
        let pick = pick.unwrap_or(fallback);
        let started = state.running.is_none_or(|running| running.pick != pick);
        if started {
            self.end(state, actor, time, false);
        }
        let Some(choice) = self.at(pick.choice) else {
            return Decision { choice: None, target: None, score: None, started: false, status: None, interrupted };
        };
        if started {
            state.running = Some(Running { pick, since: now });
            state.turn = None;
            state.phases.clear();
            state.phases.resize(choice.plan.size(), Phase::Waiting);
        }
        let target = pick.aim.target();
        let status = Runner::new(actor, state, pick, time).run(&choice.plan, 0);
        if status != Status::Running {
            self.end(state, actor, time, status == Status::Failure);
        }
        Decision { choice: Some(&choice.name), target, score, started, status: Some(status), interrupted }
    }

    fn is_overdue<T>(&self, running: Running<T>, time: Time) -> bool {
        let limit = self.at(running.pick.choice).and_then(|choice| choice.max_time);
        limit.is_some_and(|limit| time.has_passed(running.since, limit))
    }

    /// The one way out of a running choice: cancels what is left of its plan, and starts its cooldowns.
    fn end<C: Actions<Action = A>>(
        &self,
        state: &mut ThinkerState<C::Target>,
        actor: &mut C,
        time: Time,
        failed: bool,
    ) {
        let Some(Running { pick, .. }) = state.running.take() else { return };
        let Some(choice) = self.at(pick.choice) else { return };
        Runner::new(actor, state, pick, time).cancel(&choice.plan, 0);
        state.cool_down(Pick { aim: Aim::Nowhere, ..pick }, time.now, choice.cooldown);
        if failed {
            state.cool_down(pick, time.now, choice.retry_after);
        }
    }
}
