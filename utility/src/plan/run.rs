//! One tick of a plan.

use super::{Plan, Work};
use crate::actor::{Actions, Status, Step, Time};
use crate::phase::Phase;
use crate::state::{Aim, Cooldown, Pick, ThinkerState, Turn};
use std::time::Duration;

/// Runs the plan of one pick. Its parts are numbered as their phases are.
pub(crate) struct Runner<'a, C: Actions> {
    actor: &'a mut C,
    state: &'a mut ThinkerState<C::Target>,
    pick: Pick<C::Target>,
    time: Time,
    /// The first condition of this tick that changed its answer.
    changed: Option<Turn>,
    /// The last condition of this tick.
    asked: Option<Turn>,
    /// A branch is being tried while a later one runs.
    is_trial: bool,
}

impl<'a, C: Actions> Runner<'a, C> {
    pub(crate) fn new(
        actor: &'a mut C,
        state: &'a mut ThinkerState<C::Target>,
        pick: Pick<C::Target>,
        time: Time,
    ) -> Self {
        Self { actor, state, pick, time, changed: None, asked: None, is_trial: false }
    }

    pub(crate) fn run(&mut self, plan: &Plan<C::Action>, at: usize) -> Status {
        let before = self.state.phases[at];
        match before {
            Phase::Ended(status) => return status,
            Phase::Cancelled => return Status::Failure,
            Phase::Waiting | Phase::Answered(_) => self.state.phases[at] = Phase::Started(self.time.now),
            Phase::Started(_) | Phase::Counting(..) => {}
        }
        let step = self.step(at, before.since().unwrap_or(self.time.now));
        let status = match &plan.work {
            Work::Action(action) => {
                if before.is_waiting() {
                    self.state.turn = self.changed.or(self.asked);
                    self.actor.start(action, &step);
                }
                self.actor.run(action, &step)
            }
            Work::Condition(test) => self.ask(test, at, before),
            Work::Wait(length) if step.has_run_for(*length) => Status::Success,
            Work::Wait(_) => Status::Running,
            Work::InTurn { fallback, reactive } => {
                self.in_turn(plan, at, if *fallback { Status::Failure } else { Status::Success }, *reactive)
            }
            Work::Join => self.at_once(plan, at, plan.parts.len()),
            Work::Race => self.at_once(plan, at, 1),
            Work::Parallel(needed) => self.at_once(plan, at, *needed),
            Work::Random(weights) => self.drawn(plan, at, Status::Failure, |place| weights[place]),
            Work::Shuffle => self.drawn(plan, at, Status::Success, |_| 1.0),
            Work::Best { scores, edge } => self.best(plan, at, scores, *edge),
            Work::Invert => match self.run(&plan.parts[0], at + 1) {
                Status::Running => Status::Running,
                ended => verdict(ended == Status::Failure),
            },
            Work::Optional => match self.run(&plan.parts[0], at + 1) {
                Status::Failure => Status::Success,
                status => status,
            },
            Work::Repeat(times) => self.again(plan, at, Status::Success, *times),
            Work::Retry(tries) => self.again(plan, at, Status::Failure, Some(*tries)),
            Work::Timeout(length) if step.has_run_for(*length) => Status::Failure,
            Work::Cooldown(_) if before.is_waiting() && self.is_cooling_down(at) => Status::Failure,
            Work::Timeout(_) | Work::Cooldown(_) | Work::Named(_) => self.run(&plan.parts[0], at + 1),
        };
        if status != Status::Running {
            self.cancel_parts(plan, at);
            self.state.phases[at] = Phase::Ended(status);
            if status == Status::Success || before.is_running() {
                self.cool_down(plan, at);
            }
        }
        status
    }

    /// Cancels each action that has started and not ended.
    pub(crate) fn cancel(&mut self, plan: &Plan<C::Action>, at: usize) {
        let Some(since) = self.state.phases[at].since() else { return };
        self.state.phases[at] = Phase::Cancelled;
        if let Work::Action(action) = &plan.work {
            self.actor.cancel(action, &self.step(at, since));
        }
        self.cancel_parts(plan, at);
        self.cool_down(plan, at);
    }

    fn cancel_parts(&mut self, plan: &Plan<C::Action>, at: usize) {
        plan.placed(at).for_each(|(at, part)| self.cancel(part, at));
    }

    fn step(&self, part: usize, since: Duration) -> Step<C::Target> {
        Step { target: self.pick.aim.target(), since, time: self.time, part, is_trial: self.is_trial }
    }

    fn value(&self, reading: &C::Action) -> f32 {
        self.actor.evaluate(reading, self.pick.aim.target())
    }

    fn ask(&mut self, test: &C::Action, part: usize, before: Phase) -> Status {
        let held = self.value(test) > 0.0;
        self.asked = Some(Turn { part, held });
        if before == Phase::Answered(!held) {
            self.changed = self.changed.or(self.asked);
        }
        verdict(held)
    }

    /// Lets a part that is not running start afresh.
    fn reset(&mut self, plan: &Plan<C::Action>, at: usize) {
        let phase = &mut self.state.phases[at];
        *phase = match (*phase, &plan.work) {
            (Phase::Ended(status), Work::Condition(_)) => Phase::Answered(status == Status::Success),
            (Phase::Ended(_) | Phase::Cancelled, _) => Phase::Waiting,
            _ => return,
        };
        plan.placed(at).for_each(|(at, part)| self.reset(part, at));
    }

    /// Goes from part to part for as long as they end as `goes_on`.
    fn in_turn(&mut self, plan: &Plan<C::Action>, at: usize, goes_on: Status, reactive: bool) -> Status {
        let running = plan.placed(at).find(|(at, _)| reactive && self.state.phases[*at].is_running());
        for (at, part) in plan.placed(at) {
            if reactive {
                self.reset(part, at);
            }
            let status = match running.filter(|(running, _)| *running > at) {
                Some(later) => self.run_ahead_of((part, at), later, goes_on),
                None => self.run(part, at),
            };
            if status != goes_on {
                return status;
            }
        }
        goes_on
    }

    /// Runs a part while a later one is under way. That one is cancelled unless this one ends at once as `goes_on`.
    fn run_ahead_of(
        &mut self,
        (part, at): (&Plan<C::Action>, usize),
        (running, later): (usize, &Plan<C::Action>),
        goes_on: Status,
    ) -> Status {
        let (turn, was_trial) = (self.state.turn, self.is_trial);
        self.is_trial |= goes_on == Status::Failure;
        let status = self.run(part, at);
        self.is_trial = was_trial;
        if status == goes_on {
            self.state.turn = turn;
        } else {
            self.cancel(later, running);
            self.take_over(part, at);
        }
        status
    }

    /// Tells each running action of a part that the one which it replaces is gone.
    fn take_over(&mut self, plan: &Plan<C::Action>, at: usize) {
        let Some(since) = self.state.phases[at].since() else { return };
        if let Work::Action(action) = &plan.work {
            self.actor.take_over(action, &self.step(at, since));
        }
        plan.placed(at).for_each(|(at, part)| self.take_over(part, at));
    }

    fn at_once(&mut self, plan: &Plan<C::Action>, at: usize, needed: usize) -> Status {
        let (mut successes, mut possible) = (0, plan.parts.len());
        for (at, part) in plan.placed(at) {
            match self.run(part, at) {
                Status::Success => successes += 1,
                Status::Failure => possible -= 1,
                Status::Running => {}
            }
            if successes >= needed || possible < needed {
                return verdict(successes >= needed);
            }
        }
        Status::Running
    }

    /// Like `in_turn`, but each next part is drawn from those that wait.
    fn drawn(&mut self, plan: &Plan<C::Action>, at: usize, goes_on: Status, weight: impl Fn(usize) -> f32) -> Status {
        loop {
            let mut next = plan.placed(at).find(|(at, _)| self.state.phases[*at].is_running());
            let mut total = 0.0;
            for (place, (at, part)) in plan.placed(at).enumerate().take(if next.is_some() { 0 } else { usize::MAX }) {
                if self.state.phases[at].is_waiting() {
                    total += weight(place);
                    if next.is_none() || self.state.draw() * total < weight(place) {
                        next = Some((at, part));
                    }
                }
            }
            match next.map(|(at, part)| self.run(part, at)) {
                Some(status) if status == goes_on => {}
                status => return status.unwrap_or(goes_on),
            }
        }
    }

    fn best(&mut self, plan: &Plan<C::Action>, at: usize, scores: &[C::Action], edge: f32) -> Status {
        loop {
            let mut best: Option<(f32, usize, &Plan<C::Action>)> = None;
            for ((at, part), score) in plan.placed(at).zip(scores) {
                let (phase, score) = (self.state.phases[at], self.value(score));
                let with_edge = if phase.is_running() { score + edge } else { score };
                let wins = best.is_none_or(|(top, ..)| with_edge > top || with_edge == top && phase.is_running());
                if wins && is_wanted(score) && !matches!(phase, Phase::Ended(_)) {
                    best = Some((with_edge, at, part));
                }
            }
            let Some((_, chosen, part)) = best else { return Status::Failure };
            plan.placed(at).filter(|(at, _)| *at != chosen).for_each(|(at, other)| self.cancel(other, at));
            self.reset(part, chosen);
            match self.run(part, chosen) {
                Status::Failure => {}
                status => return status,
            }
        }
    }

    /// Starts its part anew whenever that has ended as `goes_on`, until it has done so `limit` times.
    fn again(&mut self, plan: &Plan<C::Action>, at: usize, goes_on: Status, limit: Option<u32>) -> Status {
        self.reset(&plan.parts[0], at + 1);
        let status = self.run(&plan.parts[0], at + 1);
        if status != goes_on {
            return status;
        }
        let phase = self.state.phases[at];
        let rounds = if let Phase::Counting(_, rounds) = phase { rounds.saturating_add(1) } else { 1 };
        self.state.phases[at] = Phase::Counting(phase.since().unwrap_or(self.time.now), rounds);
        if limit.is_some_and(|limit| rounds >= limit) { status } else { Status::Running }
    }

    fn is_cooling_down(&self, part: usize) -> bool {
        self.state.cooldowns.iter().any(|it| it.part == Some(part) && it.pick.choice == self.pick.choice)
    }

    fn cool_down(&mut self, plan: &Plan<C::Action>, at: usize) {
        if let Work::Cooldown(length) = plan.work {
            let pick = Pick { aim: Aim::Nowhere, ..self.pick };
            self.state.cooldowns.push(Cooldown { pick, since: self.time.now, length, part: Some(at) });
        }
    }
}

fn is_wanted(score: f32) -> bool {
    score > 0.0
}

fn verdict(succeeded: bool) -> Status {
    if succeeded { Status::Success } else { Status::Failure }
}
