use std::sync::Arc;
use std::time::Duration;

use smallvec::SmallVec;

use super::definition::{Edge, StateMachine, index_of};
use super::state::MachineState;
use crate::clock::{Clock, Timer};
use crate::error::Error;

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
    /// The innermost state before, or `(gone)` if the machine no longer has it.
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
        self.step_if(true, state, clock, context)
    }

    /// Like [`step`](Self::step), but unless `may_choose` it makes only a transition that was asked for.
    #[inline]
    pub fn step_if<C>(
        &self,
        may_choose: bool,
        state: &mut MachineState,
        clock: &Clock,
        context: &mut C,
    ) -> Option<StateChange<'_>>
    where
        G: Fn(&C) -> bool,
        A: Fn(&mut C, &mut Turn<'_>),
    {
        let resumed = if state.runs_in(&self.names) { None } else { self.resume(state, clock, context) };
        let may_change = may_choose || state.requested.is_some() || state.active.is_empty();
        let change = resumed.or_else(|| may_change.then(|| self.take_transition(state, clock, context))?);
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
        state.renumber(&self.names);
        self.exit_down_to(state, 0, clock, context);
        *state = MachineState::new();
    }

    /// Leaves those active states that `successor` does not have, innermost first, while their exit actions are at hand.
    ///
    /// Call it when `successor` takes this machine's place. Its next step goes on from the states that remain.
    pub fn hand_over<C>(&self, successor: &Self, state: &mut MachineState, clock: &Clock, context: &mut C)
    where
        A: Fn(&mut C, &mut Turn<'_>),
    {
        state.renumber(&self.names);
        let is_gone = |node: u16| !successor.names.contains(&self.names[usize::from(node)]);
        state.interrupted |= state.active.last().is_some_and(|&(node, _)| is_gone(node));
        self.exit_where(state, is_gone, clock, context);
    }

    /// Asks for a transition to the state of that name, which the next step makes whatever the guards say.
    pub fn go_to(&self, state: &mut MachineState, name: &str) -> Result<(), Error> {
        let goal = index_of(&self.names, name)?;
        state.renumber(&self.names);
        state.requested = Some(goal);
        state.is_forced = true;
        Ok(())
    }

    /// The innermost active state; `None` before the first step and after a stop.
    pub fn current(&self, state: &MachineState) -> Option<&str> {
        self.active(state).last()
    }

    /// The active states that this machine has, from the outermost in.
    pub fn active(&self, state: &MachineState) -> impl Iterator<Item = &str> {
        let nodes = state.active.iter().filter_map(|&(node, _)| state.number_in(&self.names, node));
        nodes.map(|node| &*self.names[usize::from(node)])
    }

    /// Only for a state that runs in this machine.
    fn innermost(&self, state: &MachineState) -> Option<&Arc<str>> {
        self.names.get(usize::from(state.active.last()?.0))
    }

    fn take_transition<C>(&self, state: &mut MachineState, clock: &Clock, context: &mut C) -> Option<StateChange<'_>>
    where
        G: Fn(&C) -> bool,
        A: Fn(&mut C, &mut Turn<'_>),
    {
        let requested = state.requested.take();
        if state.active.is_empty() {
            self.enter(state, 0, clock, context);
        }
        let label = if std::mem::take(&mut state.is_forced) { &self.labels.forced } else { &self.labels.requested };
        let chosen = requested.map(|to| (to, label)).or_else(|| self.choose(state, clock, context));
        chosen.and_then(|(to, why)| {
            let from = self.innermost(state)?;
            let is_above_goal = |active: u16| self.ancestors(to).skip(1).any(|ancestor| ancestor == active);
            let kept = state.active.iter().take_while(|(active, _)| is_above_goal(*active)).count();
            self.exit_down_to(state, kept, clock, context);
            self.enter(state, to, clock, context);
            Some(StateChange { from, to: self.innermost(state)?, why })
        })
    }

    /// Takes over a state that is new, was loaded, or ran in another machine. States may since have gone or moved.
    #[cold]
    fn resume<C>(&self, state: &mut MachineState, clock: &Clock, context: &mut C) -> Option<StateChange<'_>>
    where
        A: Fn(&mut C, &mut Turn<'_>),
    {
        state.renumber(&self.names);
        let interrupted = std::mem::take(&mut state.interrupted);
        let innermost = state.active.last().map(|&(node, _)| node);
        let goal = innermost.or(interrupted.then_some(0))?;
        let path: SmallVec<[u16; 8]> = self.ancestors(goal).collect();
        self.exit_where(state, |node| !path.contains(&node), clock, context);

        let kept = std::mem::take(&mut state.active);
        for node in path.into_iter().rev().chain(self.first_children(goal)) {
            match kept.iter().find(|(active, _)| *active == node) {
                Some(&active) => state.active.push(active),
                None => self.enter_one(state, node, clock, context),
            }
        }
        let from = if interrupted { &self.labels.gone } else { &self.names[usize::from(goal)] };
        let to = self.innermost(state)?;
        (interrupted || from != to).then_some(StateChange { from, to, why: &self.labels.changed })
    }

    /// The first state inside `node`, the first inside that, and so on.
    fn first_children(&self, node: u16) -> impl Iterator<Item = u16> {
        let first_child = |node: &u16| self.nodes[usize::from(*node)].first_child;
        std::iter::successors(first_child(&node), first_child)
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
        for node in way_up.into_iter().rev().chain(self.first_children(goal)) {
            self.enter_one(state, node, clock, context);
        }
    }

    fn enter_one<C>(&self, state: &mut MachineState, node: u16, clock: &Clock, context: &mut C)
    where
        A: Fn(&mut C, &mut Turn<'_>),
    {
        let since = clock.timer(Duration::ZERO);
        state.active.push((node, since));
        self.act(&self.nodes[usize::from(node)].actions.enter, state, since, clock, context);
    }

    fn exit_where<C>(&self, state: &mut MachineState, leaves: impl Fn(u16) -> bool, clock: &Clock, context: &mut C)
    where
        A: Fn(&mut C, &mut Turn<'_>),
    {
        while let Some(depth) = state.active.iter().rposition(|&(node, _)| leaves(node)) {
            let (node, since) = state.active.remove(depth);
            self.act(&self.nodes[usize::from(node)].actions.exit, state, since, clock, context);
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

/// Puts a state that was stored without names into the state of that name, and into those around it.
///
/// It says whether that is where its numbers had it.
pub fn resume_in<G, A>(machine: &StateMachine<G, A>, state: &mut MachineState, innermost: &str) -> bool {
    let Some(&(_, since)) = state.active.last().filter(|_| state.names.is_none()) else { return true };
    let goal = index_of(&machine.names, innermost).ok();
    let mut path: SmallVec<[u16; 8]> = goal.into_iter().flat_map(|goal| machine.ancestors(goal)).collect();
    path.reverse();
    if state.active.iter().map(|(node, _)| node).eq(&path) {
        return true;
    }
    let since_at = |depth: usize| state.active.get(depth).filter(|_| depth + 1 < path.len()).map_or(since, |it| it.1);
    let active = path.iter().enumerate().map(|(depth, &node)| (node, since_at(depth))).collect();
    *state = MachineState {
        active,
        requested: None,
        is_forced: false,
        names: Some(machine.names.clone()),
        interrupted: goal.is_none(),
    };
    false
}
