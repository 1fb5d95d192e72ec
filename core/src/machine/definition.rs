use std::sync::Arc;
use std::time::Duration;

use crate::error::Error;

/// Deeper nesting is refused, which keeps the recursion over states within any stack.
const MAX_DEPTH: usize = 32;
const MAX_STATES: usize = u16::MAX as usize;

/// A way into a state. Without a guard or a time it is taken at once.
#[derive(Clone, Debug)]
pub struct Transition<G> {
    to: Arc<str>,
    guard: Option<(Arc<str>, G)>,
    after: Duration,
}

impl<G> Transition<G> {
    /// A transition to the state of that name, at any depth.
    pub fn to(state: &str) -> Self {
        Self { to: state.into(), guard: None, after: Duration::ZERO }
    }

    /// Takes it only while `guard` holds. `label` is what events and the visualizer give as the reason.
    #[must_use]
    pub fn when(mut self, label: &str, guard: G) -> Self {
        self.guard = Some((label.into(), guard));
        self
    }

    /// Takes it only after this long in the state that it leaves; from any state, in the innermost.
    #[must_use]
    pub fn after(mut self, time: Duration) -> Self {
        self.after = time;
        self
    }
}

/// A state, with its actions, its transitions and the states inside it.
#[derive(Clone, Debug)]
pub struct State<G, A> {
    name: Arc<str>,
    actions: Actions<A>,
    transitions: Vec<Transition<G>>,
    children: Vec<Self>,
}

#[derive(Clone, Debug)]
pub(super) struct Actions<A> {
    pub enter: Vec<A>,
    pub update: Vec<A>,
    pub exit: Vec<A>,
}

impl<G, A> State<G, A> {
    /// A state that does nothing. Its name must be unique in the whole machine.
    pub fn new(name: &str) -> Self {
        let actions = Actions { enter: Vec::new(), update: Vec::new(), exit: Vec::new() };
        Self { name: name.into(), actions, transitions: Vec::new(), children: Vec::new() }
    }

    /// Adds an action that runs on entering.
    #[must_use]
    pub fn on_enter(mut self, action: A) -> Self {
        self.actions.enter.push(action);
        self
    }

    /// Adds an action that runs on each tick that ends in this state, the tick of entering too.
    #[must_use]
    pub fn on_update(mut self, action: A) -> Self {
        self.actions.update.push(action);
        self
    }

    /// Adds an action that runs on leaving, or when the machine is stopped.
    #[must_use]
    pub fn on_exit(mut self, action: A) -> Self {
        self.actions.exit.push(action);
        self
    }

    /// Adds a way out, at a lower priority than those before it.
    #[must_use]
    pub fn transition(mut self, transition: Transition<G>) -> Self {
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

#[derive(Clone, Debug)]
pub(super) struct Edge<G> {
    pub to: u16,
    pub label: Arc<str>,
    pub guard: Option<G>,
    pub after: Duration,
}

#[derive(Clone, Debug)]
pub(super) struct Node<G, A> {
    pub parent: Option<u16>,
    pub first_child: Option<u16>,
    pub actions: Actions<A>,
    pub edges: Vec<Edge<G>>,
}

/// The name of each state, by its number.
pub(super) type Names = Arc<[Arc<str>]>;

/// What a change is put down to when no transition made it.
#[derive(Clone, Debug)]
pub(super) struct Labels {
    pub requested: Arc<str>,
    pub forced: Arc<str>,
    pub changed: Arc<str>,
    /// Stands for the name of a state that this machine does not have.
    pub gone: Arc<str>,
}

/// A nested state machine, shared by all who run it. Each of them keeps a [`MachineState`](crate::MachineState).
///
/// `G` is the type of its guards, any `Fn(&C) -> bool`, and `A` that of its actions, any `Fn(&mut C, &mut Turn)`.
/// Function pointers serve for closures that capture nothing, and boxes for the rest. The context `C` may borrow.
///
/// It makes at most one transition a tick. The first that applies wins: one that an action asked for, then those from
/// any state, then those of the active states from the outermost in. A transition from any state whose goal is already
/// active is not taken, but still outranks the any-state transitions after it.
///
/// ```
/// # use hulldown_core::*;
/// # use std::time::Duration;
/// struct Guard { alarm: bool, shouts: u32 }
///
/// let machine = StateMachine::<fn(&Guard) -> bool, fn(&mut Guard, &mut Turn)>::new(
///     [
///         State::new("doze"),
///         State::<_, fn(&mut Guard, &mut Turn)>::new("alert")
///             .on_enter(|guard, _| guard.shouts += 1)
///             .transition(Transition::to("doze").after(Duration::from_secs(5))),
///     ],
///     [Transition::<fn(&Guard) -> bool>::to("alert").when("the alarm rings", |guard| guard.alarm)],
/// )?;
///
/// let (mut state, mut guard) = (MachineState::new(), Guard { alarm: true, shouts: 0 });
/// machine.step(&mut state, &Clock::new(), &mut guard);
/// assert_eq!((machine.current(&state), guard.shouts), (Some("alert"), 1));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StateMachine<G, A> {
    pub(super) names: Names,
    pub(super) nodes: Vec<Node<G, A>>,
    pub(super) from_any: Vec<Edge<G>>,
    pub(super) labels: Labels,
}

impl<G, A> StateMachine<G, A> {
    /// A machine that starts in the first of `states`, with the transitions that apply in any state.
    ///
    /// Fails if there is no state, a name stands twice or is unknown, or states nest more than 32 deep.
    pub fn new(
        states: impl IntoIterator<Item = State<G, A>>,
        from_any: impl IntoIterator<Item = Transition<G>>,
    ) -> Result<Self, Error> {
        let labels = Labels {
            requested: "asked for by an action".into(),
            forced: "forced from outside".into(),
            changed: "the machine has changed, and no longer has that state as it was".into(),
            gone: "(gone)".into(),
        };
        let mut machine = Self { names: Names::default(), nodes: Vec::new(), from_any: Vec::new(), labels };
        let (mut names, mut transitions) = (Vec::new(), Vec::new());
        for state in states {
            machine.add(state, None, 1, &mut names, &mut transitions)?;
        }
        machine.names = names.into();
        if machine.nodes.is_empty() {
            return Err(Error::invalid("states", "a machine needs at least one state"));
        }
        for (node, transitions) in transitions.into_iter().enumerate() {
            machine.nodes[node].edges = machine.resolve(transitions)?;
        }
        machine.from_any = machine.resolve(from_any)?;
        Ok(machine)
    }

    fn add(
        &mut self,
        state: State<G, A>,
        parent: Option<u16>,
        depth: usize,
        names: &mut Vec<Arc<str>>,
        transitions: &mut Vec<Vec<Transition<G>>>,
    ) -> Result<(), Error> {
        if names.contains(&state.name) {
            return Err(Error::invalid("states", format!("two states are named `{}`", state.name)));
        }
        if depth > MAX_DEPTH || self.nodes.len() >= MAX_STATES {
            let cause = format!("a machine has at most {MAX_STATES} states, nested at most {MAX_DEPTH} deep");
            return Err(Error::invalid("states", cause));
        }
        let index = self.nodes.len() as u16;
        let first_child = (!state.children.is_empty()).then_some(index + 1);
        names.push(state.name);
        self.nodes.push(Node { parent, first_child, actions: state.actions, edges: Vec::new() });
        transitions.push(state.transitions);
        state.children.into_iter().try_for_each(|child| self.add(child, Some(index), depth + 1, names, transitions))
    }

    fn resolve(&self, transitions: impl IntoIterator<Item = Transition<G>>) -> Result<Vec<Edge<G>>, Error> {
        let edge = |Transition { to, guard, after }: Transition<G>| {
            let wait = (!after.is_zero()).then(|| format!("after {} s", after.as_secs_f32()));
            let (label, guard) = guard.unzip();
            let label = match (label, wait) {
                (Some(label), Some(wait)) => format!("{label}, {wait}").into(),
                (Some(label), None) => label,
                (None, wait) => wait.as_deref().unwrap_or("at once").into(),
            };
            Ok(Edge { to: index_of(&self.names, &to)?, label, guard, after })
        };
        transitions.into_iter().map(edge).collect()
    }
}

pub(super) fn index_of(names: &[Arc<str>], state: &str) -> Result<u16, Error> {
    let index = names.iter().position(|name| **name == *state);
    index.map(|index| index as u16).ok_or_else(|| Error::unknown_name("state", state))
}
