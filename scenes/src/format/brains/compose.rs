//! From a `[[brain]]` to a state machine or a utility brain.

use std::sync::Arc;

use hulldown::composed::{Action, ComposedBrain, Input, State, Transition, Vocabulary};
use hulldown::utility::{Choice, Picker, Thinker};

use super::{define, parts};
use crate::format::document::{Problem, Span};
use crate::format::keys::brain::{BrainKeys, ChoiceKeys, StateKeys, TransitionKeys};
use crate::format::names::Names;

/// Makes the brains of one scene.
pub(super) struct Composer<'a, M> {
    words: &'a Vocabulary<M>,
    /// The utility brains, which states can run.
    thinker_names: Names,
    thinkers: Vec<Arc<Thinker<Input<M>, Action<M>>>>,
}

impl<'a, M: 'static> Composer<'a, M> {
    pub(super) fn new(words: &'a Vocabulary<M>, brains: &[BrainKeys]) -> Result<Self, Problem> {
        let mut composer = Self { words, thinker_names: Names::new("utility brain"), thinkers: Vec::new() };
        for keys in brains {
            check_kind(keys)?;
            if keys.state.is_empty() {
                composer.thinker_names.add(keys.name.0.clone());
                composer.thinkers.push(composer.thinker(keys)?.into());
            }
        }
        Ok(composer)
    }

    pub(super) fn brain(&self, keys: &BrainKeys) -> Result<ComposedBrain<M>, Problem> {
        if let Some(index) = self.thinker_names.index(&keys.name) {
            return Ok(ComposedBrain::utility(self.thinkers[index].clone()));
        }
        let mut names = Names::new("state");
        name_states(&keys.state, &mut names)?;
        let states = keys.state.iter().map(|state| self.state(state, &names)).collect::<Result<Vec<_>, _>>()?;
        let from_any = keys.transitions.iter().flat_map(|all| &all.value).map(|one| self.transition(one, &names));
        let from_any = from_any.collect::<Result<Vec<_>, _>>()?;
        ComposedBrain::machine(states, from_any).map_err(|error| Problem::at(keys.name.span, error))
    }

    fn state(&self, keys: &StateKeys, names: &Names) -> Result<State<M>, Problem> {
        let mut state = match (&keys.plan, &keys.utility) {
            (Some(_), Some(utility)) => {
                return Err(Problem::at(utility.span, "a state takes `do` or `utility`, not both"));
            }
            (Some(plan), None) => State::new(&keys.name).plan(parts::plan(self.words, plan)?),
            (None, Some(utility)) => {
                let index = self.thinker_names.index(self.thinker_names.find_at(utility, utility.span)?);
                index
                    .into_iter()
                    .fold(State::new(&keys.name), |state, index| state.thinker(self.thinkers[index].clone()))
            }
            (None, None) => State::new(&keys.name),
        };
        for word in &keys.enter {
            state = state.on_enter(parts::action(self.words, word, word.span)?);
        }
        for word in &keys.exit {
            state = state.on_exit(parts::action(self.words, word, word.span)?);
        }
        for transition in &keys.transitions {
            state = state.transition(self.transition(transition, names)?);
        }
        keys.state.iter().try_fold(state, |state, child| Ok(state.child(self.state(child, names)?)))
    }

    fn transition(&self, keys: &TransitionKeys, states: &Names) -> Result<Transition<M>, Problem> {
        let transition = Transition::to(states.find_at(&keys.to, keys.to.span)?).after(keys.after.0);
        keys.when
            .iter()
            .try_fold(transition, |transition, when| Ok(transition.when(parts::condition(self.words, when)?)))
    }

    fn thinker(&self, keys: &BrainKeys) -> Result<Thinker<Input<M>, Action<M>>, Problem> {
        let mut names = Names::new("choice");
        let mut builder = Thinker::builder(keys.picker.map_or(Picker::Highest, |picker| picker.value.into()));
        builder = keys.threshold.iter().fold(builder, |builder, threshold| builder.threshold(threshold.0));
        builder = keys.edge.iter().fold(builder, |builder, edge| builder.edge(edge.0));
        builder = keys.min_time.iter().fold(builder, |builder, time| builder.min_time(time.0));
        for choice in &keys.choice {
            define(&mut names, &choice.name, "choice of this brain")?;
            builder = builder.choice(self.choice(choice)?);
        }
        if let Some(fallback) = &keys.fallback {
            define(&mut names, &fallback.name, "choice of this brain")?;
            builder = builder.fallback(&*fallback.name.0, parts::plan(self.words, &fallback.plan)?);
        }
        builder.build().map_err(|error| Problem::at(keys.name.span, error))
    }

    fn choice(&self, keys: &ChoiceKeys) -> Result<Choice<Input<M>, Action<M>>, Problem> {
        let (scorer, plan) = (parts::scorer(self.words, &keys.score)?, parts::plan(self.words, &keys.plan)?);
        let mut choice =
            Choice::new(&*keys.name.0, scorer, plan).for_each_target(keys.for_each_target).urgent(keys.urgent);
        choice = keys.edge.map(f32::from).into_iter().fold(choice, Choice::edge);
        let times = [keys.min_time, keys.max_time, keys.cooldown, keys.retry_after];
        for (time, set) in
            times.into_iter().zip([Choice::min_time, Choice::max_time, Choice::cooldown, Choice::retry_after])
        {
            choice = time.map(|time| time.0).into_iter().fold(choice, set);
        }
        Ok(choice)
    }
}

fn name_states(states: &[StateKeys], names: &mut Names) -> Result<(), Problem> {
    states.iter().try_for_each(|state| {
        define(names, &state.name, "state of this brain")?;
        name_states(&state.state, names)
    })
}

/// Refuses a brain that is both kinds or neither, rather than ignore some of its keys.
fn check_kind(keys: &BrainKeys) -> Result<(), Problem> {
    let of_utility: [Option<Span>; 6] = [
        keys.choice.first().map(|it| it.span),
        keys.picker.map(|it| it.span),
        keys.threshold.map(|it| it.span),
        keys.edge.map(|it| it.span),
        keys.min_time.map(|it| it.span),
        keys.fallback.as_ref().map(|it| it.span),
    ];
    let (span, cause) = match (keys.state.is_empty(), of_utility.into_iter().flatten().next(), &keys.transitions) {
        (false, Some(span), _) => (
            span,
            "this belongs to a utility brain: make that a `[[brain]]` of its own, and name it in a state's `utility`",
        ),
        (true, _, Some(transitions)) => (transitions.span, "`transitions` need a `[[brain.state]]`"),
        (true, ..) if keys.choice.is_empty() && keys.fallback.is_none() => {
            (keys.name.span, "a brain needs a `[[brain.state]]` or a `[[brain.choice]]`")
        }
        _ => return Ok(()),
    };
    Err(Problem::at(span, cause))
}
