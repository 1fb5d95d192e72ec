use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::definition::{Edge, StateMachine, index_of};
use crate::{Clock, Error, Timer};

/// Where one agent is in a [`StateMachine`]. It counts states by their place in the definition, so a machine whose
/// states are saved should gain new ones at its end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MachineState {
    /// The active states from the outermost in, each with the time since it was entered.
    active: SmallVec<[(u16, Timer); 2]>,
    requested: Option<u16>,
}

impl MachineState {
    /// Not yet started.
    pub fn new() -> Self {
        Self::default()
    }

    /// How long the innermost state has been active.
    pub fn time_in_state(&self, clock: &Clock) -> Option<Duration> {
        self.active.last().map(|(_, since)| since.elapsed(clock))
    }

    fn is_active(&self, state: u16) -> bool {
        self.active.iter().any(|(active, _)| *active == state)
    }
}

/// What an action can read and ask of its machine.
#[derive(Debug)]
pub struct Turn<'a> {
    names: &'a [Arc<str>],
    requested: &'a mut Option<u16>,
    time_in_state: Duration,
}

impl Turn<'_> {
    /// How long the action's own state has been active.
    pub fn time_in_state(&self) -> Duration {
        self.time_in_state
    }

    /// Asks for a transition, which is made on the next tick. The last one asked for wins.
    pub fn go_to(&mut self, state: &str) -> Result<(), Error> {
        *self.requested = Some(index_of(self.names, state)?);
        Ok(())
    }
}

/// A transition that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateChange<'a> {
    /// The innermost state before.
    pub from: &'a Arc<str>,
    /// The innermost state now.
    pub to: &'a Arc<str>,
    /// The label of the transition.
    pub why: &'a Arc<str>,
}

impl<G, A> StateMachine<G, A> {
    /// Runs one tick: enters the first state if need be, makes at most one transition, then runs the update actions.
    pub fn step<C>(&self, state: &mut MachineState, clock: &Clock, context: &mut C) -> Option<StateChange<'_>>
    where
        G: Fn(&C) -> bool,
        A: Fn(&mut C, &mut Turn<'_>),
    {
        if !self.fits(state) {
            *state = MachineState::new();
        }
        let requested = state.requested.take();
        if state.active.is_empty() {
            self.enter(state, 0, clock, context);
        }
        let chosen = requested.map(|to| (to, &self.requested_label)).or_else(|| self.choose(state, clock, context));
        let change = chosen.and_then(|(to, why)| {
            let from = self.innermost(state)?;
            let is_above_goal = |active: u16| self.ancestors(to).skip(1).any(|ancestor| ancestor == active);
            let kept = state.active.iter().take_while(|(active, _)| is_above_goal(*active)).count();
            self.exit_down_to(state, kept, clock, context);
            self.enter(state, to, clock, context);
            Some(StateChange { from, to: self.innermost(state)?, why })
        });
        for depth in 0..state.active.len() {
            let (node, since) = state.active[depth];
            self.act(&self.nodes[usize::from(node)].actions.update, state, since, clock, context);
        }
        change
    }

    /// Leaves every active state, innermost first. The next step starts afresh.
    pub fn stop<C>(&self, state: &mut MachineState, clock: &Clock, context: &mut C)
    where
        A: Fn(&mut C, &mut Turn<'_>),
    {
        if self.fits(state) {
            self.exit_down_to(state, 0, clock, context);
        }
        *state = MachineState::new();
    }

    /// The innermost active state; `None` before the first step and after a stop.
    pub fn current(&self, state: &MachineState) -> Option<&str> {
        self.innermost(state).map(|name| &**name)
    }

    /// The active states, from the outermost in.
    pub fn active(&self, state: &MachineState) -> impl Iterator<Item = &str> {
        state.active.iter().filter_map(|&(node, _)| self.names.get(usize::from(node))).map(|name| &**name)
    }

    fn innermost(&self, state: &MachineState) -> Option<&Arc<str>> {
        self.names.get(usize::from(state.active.last()?.0))
    }

    /// False for the state of another machine.
    fn fits(&self, state: &MachineState) -> bool {
        state
            .active
            .iter()
            .map(|&(node, _)| node)
            .chain(state.requested)
            .all(|node| usize::from(node) < self.nodes.len())
    }

    /// The state itself, then those around it.
    fn ancestors(&self, node: u16) -> impl Iterator<Item = u16> {
        std::iter::successors(Some(node), |&node| self.nodes[usize::from(node)].parent)
    }

    fn choose<C>(&self, state: &MachineState, clock: &Clock, context: &C) -> Option<(u16, &Arc<str>)>
    where
        G: Fn(&C) -> bool,
    {
        let applies = |edge: &Edge<G>, since: &Timer| {
            since.has_run_for(edge.after, clock) && edge.guard.as_ref().is_none_or(|guard| guard(context))
        };
        let (_, innermost) = state.active.last()?;
        let from_any = self.from_any.iter().find(|edge| applies(edge, innermost));
        let edge = from_any.filter(|edge| !state.is_active(edge.to)).or_else(|| {
            let mut active = state.active.iter();
            active
                .find_map(|(node, since)| self.nodes[usize::from(*node)].edges.iter().find(|edge| applies(edge, since)))
        })?;
        Some((edge.to, &edge.label))
    }

    /// Enters whatever is not yet active on the way to `goal`, and then its first children.
    fn enter<C>(&self, state: &mut MachineState, goal: u16, clock: &Clock, context: &mut C)
    where
        A: Fn(&mut C, &mut Turn<'_>),
    {
        let way_up: SmallVec<[u16; 8]> = self.ancestors(goal).take_while(|&node| !state.is_active(node)).collect();
        let first_child = |node: &u16| self.nodes[usize::from(*node)].first_child;
        for node in way_up.into_iter().rev().chain(std::iter::successors(first_child(&goal), first_child)) {
            let since = clock.timer(Duration::ZERO);
            state.active.push((node, since));
            self.act(&self.nodes[usize::from(node)].actions.enter, state, since, clock, context);
        }
    }

    fn exit_down_to<C>(&self, state: &mut MachineState, kept: usize, clock: &Clock, context: &mut C)
    where
        A: Fn(&mut C, &mut Turn<'_>),
    {
        while state.active.len() > kept
            && let Some((node, since)) = state.active.pop()
        {
            self.act(&self.nodes[usize::from(node)].actions.exit, state, since, clock, context);
        }
    }

    fn act<C>(&self, actions: &[A], state: &mut MachineState, since: Timer, clock: &Clock, context: &mut C)
    where
        A: Fn(&mut C, &mut Turn<'_>),
    {
        for action in actions {
            let time_in_state = since.elapsed(clock);
            action(context, &mut Turn { names: &self.names, requested: &mut state.requested, time_in_state });
        }
    }
}
