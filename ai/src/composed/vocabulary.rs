//! The words that brains are made of.

use std::fmt;
use std::sync::Arc;

use hulldown_core::Error;
use hulldown_utility::{Plan, Status};

use super::machine::{State, Transition};
use super::parts::{Action, ActionFn, Condition, Input, InputFn, Labelled, Leaf, SelectorFn, SelectorInput};
use super::situation::{Act, Prospect, Situation};
use super::word::{Word, WordTable};

/// Named conditions, inputs and actions. `M` is what they remember for each agent, if anything.
///
/// A phrase is words joined by `and`, `or`, `not` and brackets, where an input is compared with a number or another
/// input: `has_target and (distance < 10 or health <= 30)`. An input may have no reading, like the distance to no
/// target: then no comparison with it holds, and it scores 0. A word that is added again replaces the old one.
pub struct Vocabulary<M = ()> {
    inputs: WordTable<InputFn<M>>,
    actions: WordTable<ActionFn<M>>,
    selector_inputs: WordTable<SelectorFn>,
}

impl<M: 'static> Vocabulary<M> {
    pub(super) fn empty() -> Self {
        Self { inputs: WordTable::new(), actions: WordTable::new(), selector_inputs: WordTable::new() }
    }

    /// Adds a yes or no, for guards. As an input it reads 1 or 0.
    pub fn add_condition(
        &mut self,
        word: impl Into<Word>,
        holds: impl Fn(&Situation<'_, M>) -> bool + Send + Sync + 'static,
    ) {
        self.inputs.insert(word.into(), true, Arc::new(move |it| Some(holds(it).into())));
    }

    /// Adds a number, for scores and comparisons.
    pub fn add_input(
        &mut self,
        word: impl Into<Word>,
        read: impl Fn(&Situation<'_, M>) -> Option<f32> + Send + Sync + 'static,
    ) {
        self.inputs.insert(word.into(), false, Arc::new(read));
    }

    /// Adds an action. `run` is called on each tick until it succeeds, fails or is abandoned.
    pub fn add_action(
        &mut self,
        word: impl Into<Word>,
        run: impl Fn(&mut Act<'_, '_, M>) -> Status + Send + Sync + 'static,
    ) {
        self.add_action_with_cleanup(word, run, |_| {});
    }

    /// Adds an action that has something to undo. `clean_up` is called exactly once for each start, however it ends.
    pub fn add_action_with_cleanup(
        &mut self,
        word: impl Into<Word>,
        run: impl Fn(&mut Act<'_, '_, M>) -> Status + Send + Sync + 'static,
        clean_up: impl Fn(&mut Act<'_, '_, M>) + Send + Sync + 'static,
    ) {
        self.actions.insert(word.into(), false, (Arc::new(run), Arc::new(clean_up)));
    }

    /// Adds a yes or no about a candidate, for a [`UtilitySelector`](super::UtilitySelector).
    pub fn add_selector_condition(
        &mut self,
        word: impl Into<Word>,
        holds: impl Fn(&Prospect<'_>) -> bool + Send + Sync + 'static,
    ) {
        self.selector_inputs.insert(word.into(), true, Arc::new(move |it| Some(holds(it).into())));
    }

    /// Adds a number about a candidate, for a [`UtilitySelector`](super::UtilitySelector).
    pub fn add_selector_input(
        &mut self,
        word: impl Into<Word>,
        read: impl Fn(&Prospect<'_>) -> Option<f32> + Send + Sync + 'static,
    ) {
        self.selector_inputs.insert(word.into(), false, Arc::new(read));
    }

    /// Reads a phrase that is true or false.
    pub fn condition(&self, phrase: &str) -> Result<Condition<M>, Error> {
        self.inputs.phrase("condition", phrase, true).map(|parts| Condition(Labelled::new(phrase, parts)))
    }

    /// Reads one input, or a phrase that counts as 1 or 0.
    pub fn input(&self, phrase: &str) -> Result<Input<M>, Error> {
        self.inputs.phrase("input", phrase, false).map(|parts| Input(Labelled::new(phrase, parts)))
    }

    /// Reads one action, such as `wait(2)`.
    pub fn action(&self, word: &str) -> Result<Action<M>, Error> {
        self.actions.single("action", word).map(|parts| Action(Labelled::new(word, Leaf::Word(parts))))
    }

    /// Like [`input`](Self::input), with the words about a selector's candidate.
    pub fn selector_input(&self, phrase: &str) -> Result<SelectorInput, Error> {
        self.selector_inputs
            .phrase("selector input", phrase, false)
            .map(|parts| SelectorInput(Labelled::new(phrase, parts)))
    }

    /// Every condition, in order of name.
    pub fn conditions(&self) -> impl Iterator<Item = &Word> {
        self.inputs.words(true)
    }

    /// Every input, in order of name.
    pub fn inputs(&self) -> impl Iterator<Item = &Word> {
        self.inputs.words(false)
    }

    /// Every action, in order of name.
    pub fn actions(&self) -> impl Iterator<Item = &Word> {
        self.actions.words(false)
    }

    /// Every word about a selector's candidate: the conditions, then the inputs.
    pub fn selector_inputs(&self) -> impl Iterator<Item = &Word> {
        self.selector_inputs.words(true).chain(self.selector_inputs.words(false))
    }

    /// A state that does all of `actions` at once.
    pub fn state(&self, name: &str, actions: &[&str]) -> Result<State<M>, Error> {
        let plans =
            actions.iter().map(|action| self.action(action).map(Plan::action)).collect::<Result<Vec<_>, _>>()?;
        Ok(if plans.is_empty() { State::new(name) } else { State::new(name).plan(Plan::join(plans)) })
    }

    /// A transition to a state, which is taken while the condition `when` holds.
    pub fn transition(&self, to: &str, when: &str) -> Result<Transition<M>, Error> {
        Ok(Transition::to(to).when(self.condition(when)?))
    }

    /// Lets an action's text argument be only one of `choices`, so that a misspelt name is an error.
    pub fn limit_argument(&mut self, action: &str, argument: &str, choices: &[&str]) {
        self.actions.limit(action, argument, choices);
    }
}

impl<M> Clone for Vocabulary<M> {
    fn clone(&self) -> Self {
        Self {
            inputs: self.inputs.clone(),
            actions: self.actions.clone(),
            selector_inputs: self.selector_inputs.clone(),
        }
    }
}

impl<M> fmt::Debug for Vocabulary<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vocabulary").finish_non_exhaustive()
    }
}
