//! From a `[[brain]]` to a state machine, a utility brain or a tree.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use hulldown::composed::{Action, ComposedBrain, Input, State, Transition, Vocabulary};
use hulldown::utility::{Choice, Picker, Plan, Thinker};

use super::plans::PlanReader;
use super::{define, parts};
use crate::format::document::{Problem, Span};
use crate::format::keys::brain::{self as keys, BrainKeys, ChoiceKeys, StateKeys, TransitionKeys};
use crate::format::keys::words::Reference;
use crate::format::names::Names;
use crate::limits;

/// One `[[brain]]`, once it has been made.
struct Made<M> {
    brain: ComposedBrain<M>,
    thinker: Option<Arc<Thinker<Input<M>, Action<M>>>>,
    root: Option<Plan<Action<M>>>,
    uses: Uses,
}

/// The brains that run within one, at any depth.
#[derive(Clone, Copy, Default)]
struct Uses {
    count: usize,
    depth: usize,
}

/// Makes the brains of one scene, each when it is first needed, since they can run one another.
pub(super) struct Composer<'a, M> {
    words: &'a Vocabulary<M>,
    keys: &'a [BrainKeys],
    names: Names,
    /// The utility brains, which states can run.
    thinker_names: Names,
    made: Vec<OnceCell<Made<M>>>,
    /// The brains that are being made, outermost first.
    open: RefCell<Vec<(usize, Uses)>>,
}

impl<'a, M: 'static> Composer<'a, M> {
    /// The brains' names must be unique.
    pub(super) fn new(words: &'a Vocabulary<M>, keys: &'a [BrainKeys]) -> Result<Self, Problem> {
        let (mut names, mut thinker_names) = (Names::new("brain of this file"), Names::new("utility brain"));
        for keys in keys {
            check_kind(keys)?;
            names.add(keys.name.0.clone());
            if keys.state.is_empty() && keys.tree.is_none() {
                thinker_names.add(keys.name.0.clone());
            }
        }
        let made = keys.iter().map(|_| OnceCell::new()).collect();
        Ok(Self { words, keys, names, thinker_names, made, open: RefCell::default() })
    }

    pub(super) fn brain(&self, keys: &BrainKeys) -> Result<ComposedBrain<M>, Problem> {
        Ok(self.named(&keys.name)?.brain.clone())
    }

    fn named(&self, name: &Reference) -> Result<&Made<M>, Problem> {
        let index = self.names.index(self.names.find_at(name, name.span)?).unwrap_or_default();
        let too_deep = || Problem::at(name.span, format!("brains nest at most {} deep", limits::BRAIN_DEPTH));
        let made = match self.made[index].get() {
            Some(made) => made,
            None if self.open.borrow().iter().any(|(open, _)| *open == index) => {
                return Err(Problem::at(name.span, format!("the brain `{}` would run within itself", name.0)));
            }
            None if self.open.borrow().len() >= limits::BRAIN_DEPTH => return Err(too_deep()),
            None => {
                self.open.borrow_mut().push((index, Uses::default()));
                let made = self.make(&self.keys[index]);
                let uses = self.open.borrow_mut().pop().map(|(_, uses)| uses).unwrap_or_default();
                let made = Made { uses, ..made? };
                self.made[index].get_or_init(|| made)
            }
        };
        if let Some((_, outer)) = self.open.borrow_mut().last_mut() {
            *outer = Uses { count: outer.count + made.uses.count + 1, depth: outer.depth.max(made.uses.depth + 1) };
            if outer.depth >= limits::BRAIN_DEPTH {
                return Err(too_deep());
            } else if outer.count > limits::BRAIN_PARTS {
                return Err(Problem::at(name.span, format!("a brain runs at most {} others", limits::BRAIN_PARTS)));
            }
        }
        Ok(made)
    }

    fn make(&self, keys: &BrainKeys) -> Result<Made<M>, Problem> {
        let (mut thinker, mut root) = (None, None);
        let brain = if let Some(tree) = &keys.tree {
            ComposedBrain::tree(root.insert(self.plan(tree)?).clone())
        } else if keys.state.is_empty() {
            Ok(ComposedBrain::utility(Arc::clone(thinker.insert(Arc::new(self.thinker(keys)?)))))
        } else {
            let mut names = Names::new("state");
            name_states(&keys.state, &mut names)?;
            let states = keys.state.iter().map(|state| self.state(state, &names)).collect::<Result<Vec<_>, _>>()?;
            let from_any = keys.transitions.iter().flat_map(|all| &all.value).map(|one| self.transition(one, &names));
            let is_steady = keys.steady.is_some_and(|steady| steady.value);
            let machine = if is_steady { ComposedBrain::steady_machine } else { ComposedBrain::machine };
            machine(states, from_any.collect::<Result<Vec<_>, _>>()?)
        };
        Ok(Made {
            brain: brain.map_err(|error| Problem::at(keys.name.span, error))?,
            thinker,
            root,
            uses: Uses::default(),
        })
    }

    fn plan(&self, keys: &keys::Plan) -> Result<Plan<Action<M>>, Problem> {
        // A subtree becomes part of the tree, so that its branches are states too.
        let brain = |name: &Reference| {
            let Made { brain, root, .. } = self.named(name)?;
            Ok(root.clone().unwrap_or_else(|| Plan::action(Action::brain(name, brain.clone()))).named(name))
        };
        PlanReader { words: self.words, brain: &brain }.plan(keys)
    }

    fn state(&self, keys: &StateKeys, names: &Names) -> Result<State<M>, Problem> {
        let mut state = match (&keys.plan, &keys.utility) {
            (Some(_), Some(utility)) => {
                return Err(Problem::at(utility.span, "a state takes `do` or `utility`, not both"));
            }
            (Some(plan), None) => State::new(&keys.name).plan(self.plan(plan)?),
            (None, Some(utility)) => {
                self.thinker_names.find_at(utility, utility.span)?;
                self.named(utility)?.thinker.clone().into_iter().fold(State::new(&keys.name), State::thinker)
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
            builder = builder.fallback(&*fallback.name.0, self.plan(&fallback.plan)?);
        }
        builder.build().map_err(|error| Problem::at(keys.name.span, error))
    }

    fn choice(&self, keys: &ChoiceKeys) -> Result<Choice<Input<M>, Action<M>>, Problem> {
        let (scorer, plan) = (parts::scorer(self.words, &keys.score)?, self.plan(&keys.plan)?);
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
    if let Some(steady) = keys.steady.filter(|_| keys.state.is_empty()) {
        return Err(Problem::at(steady.span, "`steady` needs a `[[brain.state]]`"));
    }
    if let Some(tree) = &keys.tree {
        let is_alone = keys.state.is_empty() && keys.transitions.is_none() && of_utility.iter().all(Option::is_none);
        let cause =
            "a `tree` takes no states or choices: make those a `[[brain]]` of their own, and name it in `brain`";
        return if is_alone { Ok(()) } else { Err(Problem::at(tree.span, cause)) };
    }
    let (span, cause) = match (keys.state.is_empty(), of_utility.into_iter().flatten().next(), &keys.transitions) {
        (false, Some(span), _) => (
            span,
            "this belongs to a utility brain: make that a `[[brain]]` of its own, and name it in a state's `utility`",
        ),
        (true, _, Some(transitions)) => (transitions.span, "`transitions` need a `[[brain.state]]`"),
        (true, ..) if keys.choice.is_empty() && keys.fallback.is_none() => {
            (keys.name.span, "a brain needs a `[[brain.state]]` or a `[[brain.choice]]`, or a `tree`")
        }
        _ => return Ok(()),
    };
    Err(Problem::at(span, cause))
}
