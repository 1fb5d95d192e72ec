//! States and transitions made of words, and how they become a `StateMachine`.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::{Error, StateMachine, Turn};
use hulldown_utility::{Picker, Plan, Status, Thinker};

use super::memory::Activity;
use super::parts::{Action, Condition, Input};
use super::run::Run;
use super::slot::Slot;

/// A state of a [`ComposedBrain`](super::ComposedBrain). The rules are those of [`StateMachine`].
#[derive(Debug)]
pub struct State<M = ()> {
    name: String,
    enter: Vec<Action<M>>,
    exit: Vec<Action<M>>,
    work: Option<Work<M>>,
    transitions: Vec<Transition<M>>,
    children: Vec<Self>,
}

#[derive(Debug)]
enum Work<M> {
    Plan(Box<Plan<Action<M>>>),
    Thinker(Arc<Thinker<Input<M>, Action<M>>>),
}

impl<M> State<M> {
    /// A state that does nothing. Its name must be unique in the whole machine.
    pub fn new(name: &str) -> Self {
        let (enter, exit, work, transitions, children) = Default::default();
        Self { name: name.to_owned(), enter, exit, work, transitions, children }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Adds an action that gets one call on entering.
    #[must_use]
    pub fn on_enter(mut self, action: Action<M>) -> Self {
        self.enter.push(action);
        self
    }

    /// Adds an action that gets one call on leaving, also by death or despawn.
    #[must_use]
    pub fn on_exit(mut self, action: Action<M>) -> Self {
        self.exit.push(action);
        self
    }

    /// What it does while it is active, in place of any earlier plan or thinker.
    ///
    /// A plan that ends starts again on the next tick, unless a transition is taken, as one on `done` or `failed` is.
    /// Leaving the state cancels it.
    #[must_use]
    pub fn plan(self, plan: Plan<Action<M>>) -> Self {
        Self { work: Some(Work::Plan(Box::new(plan))), ..self }
    }

    /// Like [`plan`](Self::plan), but runs a utility brain. Its cooldowns go on while the state is not active.
    #[must_use]
    pub fn thinker(self, thinker: impl Into<Arc<Thinker<Input<M>, Action<M>>>>) -> Self {
        Self { work: Some(Work::Thinker(thinker.into())), ..self }
    }

    /// Adds a way out, at a lower priority than those before it.
    #[must_use]
    pub fn transition(mut self, transition: Transition<M>) -> Self {
        self.transitions.push(transition);
        self
    }

    /// Adds a state inside this one. Entering this one enters its first child.
    #[must_use]
    pub fn child(mut self, state: Self) -> Self {
        self.children.push(state);
        self
    }
}

/// A way into a [`State`]. Without a condition or a time it is taken at once.
#[derive(Debug)]
pub struct Transition<M = ()> {
    to: String,
    when: Option<Condition<M>>,
    after: Duration,
}

impl<M> Transition<M> {
    /// A transition to the state of that name, at any depth.
    pub fn to(state: &str) -> Self {
        Self { to: state.to_owned(), when: None, after: Duration::ZERO }
    }

    /// Takes it only while `condition` holds, whose text is the reason that events and the window give.
    #[must_use]
    pub fn when(self, condition: Condition<M>) -> Self {
        Self { when: Some(condition), ..self }
    }

    /// Takes it only after this long in the state that it leaves; from any state, in the innermost.
    #[must_use]
    pub fn after(self, time: Duration) -> Self {
        Self { after: time, ..self }
    }
}

/// What a machine's guards and actions get.
pub(super) struct MachineContext<'a, 'c, M> {
    pub run: Run<'a, 'c, M>,
    /// One for each state that has a plan or a thinker, parents before their children.
    pub activities: &'a mut [Activity],
}

impl<M> MachineContext<'_, '_, M> {
    /// That of the guard's own state if it has a plan, and else of the innermost whose plan has ended.
    fn outcome(&self, own: Option<usize>) -> Option<Status> {
        match own {
            Some(slot) => self.activities[slot].outcome,
            None => self.activities.iter().rev().find_map(|activity| activity.outcome),
        }
    }
}

type Guard<M> = Box<dyn Fn(&MachineContext<'_, '_, M>) -> bool + Send + Sync>;
type Effect<M> = Box<dyn Fn(&mut MachineContext<'_, '_, M>, &mut Turn<'_>) + Send + Sync>;
pub(super) type Machine<M> = StateMachine<Guard<M>, Effect<M>>;

/// Parents come before their children.
pub(super) type Slots<M> = Vec<Arc<Slot<M>>>;

pub(super) fn assemble<M: 'static>(
    states: impl IntoIterator<Item = State<M>>,
    from_any: impl IntoIterator<Item = Transition<M>>,
) -> Result<(Machine<M>, Slots<M>), Error> {
    let mut slots = Vec::new();
    let states = states.into_iter().map(|state| lower_state(state, &mut slots)).collect::<Result<Vec<_>, _>>()?;
    let from_any = from_any.into_iter().map(|transition| lower_transition(transition, None));
    Ok((StateMachine::new(states, from_any)?, slots))
}

fn lower_state<M: 'static>(
    state: State<M>,
    slots: &mut Slots<M>,
) -> Result<hulldown_core::State<Guard<M>, Effect<M>>, Error> {
    let once = |action: Action<M>| -> Effect<M> { Box::new(move |context, _| context.run.once(&action)) };
    let mut lowered = hulldown_core::State::<_, Effect<M>>::new(&state.name);
    let slot = state.work.is_some().then_some(slots.len());
    if let Some((work, slot)) = state.work.zip(slot) {
        let thinker = match work {
            Work::Thinker(thinker) => Ok(thinker),
            Work::Plan(plan) => Thinker::builder(Picker::First).fallback(&state.name, *plan).build().map(Arc::new),
        };
        let running = Slot::new(&state.name, thinker.map_err(|error| Error::invalid("plan", error.to_string()))?);
        slots.push(running.clone());
        let leaving = running.clone();
        lowered = lowered
            .on_update(Box::new(move |context, turn| {
                context.run.time_in_state = turn.time_in_state();
                context.run.think(&running, &mut context.activities[slot]);
            }))
            .on_exit(Box::new(move |context, _| context.run.stop(&leaving, &mut context.activities[slot])));
    }
    lowered = state.enter.into_iter().map(once).fold(lowered, hulldown_core::State::on_enter);
    lowered = state.exit.into_iter().map(once).fold(lowered, hulldown_core::State::on_exit);
    let transitions = state.transitions.into_iter().map(|transition| lower_transition(transition, slot));
    lowered = transitions.fold(lowered, hulldown_core::State::transition);
    state.children.into_iter().try_fold(lowered, |parent, child| Ok(parent.child(lower_state(child, slots)?)))
}

fn lower_transition<M: 'static>(transition: Transition<M>, slot: Option<usize>) -> hulldown_core::Transition<Guard<M>> {
    let lowered = hulldown_core::Transition::<Guard<M>>::to(&transition.to).after(transition.after);
    let Some(condition) = transition.when else { return lowered };
    lowered
        .when(&condition.0.text.clone(), Box::new(move |context| context.run.holds(&condition, context.outcome(slot))))
}
