use crate::choice::Choice;
use crate::error::{Error, require_unit};
use crate::picker::Picker;
use crate::plan::Plan;
use crate::scorer::Scorer;
use crate::thinker::Thinker;
use std::collections::BTreeSet;
use std::time::Duration;

/// Gathers the choices and settings of a [`Thinker`]. Start with [`Thinker::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ThinkerBuilder<I, A> {
    thinker: Thinker<I, A>,
}

impl<I, A> Thinker<I, A> {
    /// Starts a thinker that settles on a choice by `picker`.
    pub fn builder(picker: Picker) -> ThinkerBuilder<I, A> {
        let min_time = Duration::from_millis(500);
        let (choices, fallback, names) = Default::default();
        let thinker = Self { picker, threshold: 0.0, edge: 0.1, min_time, choices, fallback, names };
        ThinkerBuilder { thinker }
    }

    /// A behaviour tree: a thinker that always runs `root`, under the name `tree`, and starts it anew once it ends.
    ///
    /// ```
    /// use hulldown_utility::{Actions, Inputs, Plan, Status, Step, Thinker, ThinkerState};
    /// use std::time::Duration;
    ///
    /// struct Dog { smells_food: bool }
    ///
    /// impl Inputs for Dog {
    ///     type Input = ();
    ///     type Target = ();
    ///     fn read(&self, _: &(), _: Option<()>) -> f32 { 0.0 }
    /// }
    ///
    /// impl Actions for Dog {
    ///     type Action = &'static str;
    ///     fn run(&mut self, _: &&str, _: &Step<()>) -> Status { Status::Running }
    ///     fn evaluate(&self, test: &&str, _: Option<()>) -> f32 { (*test == "food" && self.smells_food).into() }
    /// }
    ///
    /// let beg = Plan::action("whine").only_while("food").named("begging");
    /// let root = Plan::reactive_fallback([beg, Plan::action("snore").named("asleep")]);
    /// let (tree, mut state) = (Thinker::tree(root.clone())?, ThinkerState::new());
    /// tree.tick(&mut state, &mut Dog { smells_food: false }, Duration::ZERO);
    /// assert_eq!(root.branch(&state), Some("asleep"));
    /// tree.tick(&mut state, &mut Dog { smells_food: true }, Duration::from_secs(1));
    /// assert_eq!((root.branch(&state), root.turned_by(&state)), (Some("begging"), Some((&"food", true))));
    /// # Ok::<(), hulldown_utility::Error>(())
    /// ```
    pub fn tree(root: Plan<A>) -> Result<Self, Error> {
        root.check()?;
        Self::builder(Picker::First).fallback("tree", root).build()
    }
}

impl<I, A> ThinkerBuilder<I, A> {
    /// Adds a choice, after those added so far.
    pub fn choice(mut self, choice: Choice<I, A>) -> Self {
        self.thinker.choices.push(choice);
        self
    }

    /// What to do while no choice can be picked. It gives way at once to any that can. Default: nothing.
    pub fn fallback(mut self, name: impl Into<String>, plan: Plan<A>) -> Self {
        self.thinker.fallback = Some(Choice::new(name, Scorer::fixed(0.0), plan).retry_after(Duration::ZERO));
        self
    }

    /// The score that a choice must reach to be picked, from 0 to 1. Default: 0. A score of 0 is never picked.
    pub fn threshold(mut self, threshold: f32) -> Self {
        self.thinker.threshold = threshold;
        self
    }

    /// What is added to the running choice's score, against its rivals and the threshold, from 0 to 1. Default: 0.1.
    ///
    /// More makes a steadier agent, which is slower to notice a better idea.
    pub fn edge(mut self, edge: f32) -> Self {
        self.thinker.edge = edge;
        self
    }

    /// How long a choice runs whatever the scores say. Default: 0.5 s.
    ///
    /// It ends sooner only if its plan ends, its target goes, or an [urgent](Choice::urgent) choice beats it.
    pub fn min_time(mut self, time: Duration) -> Self {
        self.thinker.min_time = time;
        self
    }

    /// Checks every setting, scorer and plan, and gives the thinker.
    pub fn build(self) -> Result<Thinker<I, A>, Error> {
        let mut thinker = self.thinker;
        thinker.names = thinker.names().map(Box::from).collect();
        require_unit("threshold", thinker.threshold)?;
        require_unit("edge", thinker.edge)?;
        let mut names = BTreeSet::new();
        for choice in thinker.choices.iter().chain(&thinker.fallback) {
            choice.check()?;
            if !names.insert(&choice.name) {
                return Err(Error::DuplicateChoice(choice.name.clone()));
            }
        }
        if names.is_empty() { Err(Error::Empty("choices")) } else { Ok(thinker) }
    }
}
