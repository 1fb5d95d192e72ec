use crate::actor::{Actions, Status, Step, Time};
use crate::error::Error;
use std::fmt;
use std::time::Duration;

/// What a choice does: one action of the game's type `A`, or several in turn or at once. Plans nest.
///
/// ```
/// # use hulldown_utility::Plan;
/// # use std::time::Duration;
/// // Back off while firing, for three seconds at most, and then reload.
/// let retreat = Plan::join([Plan::action("reverse"), Plan::action("fire")]);
/// let plan = Plan::sequence([Plan::race([retreat, Plan::wait(Duration::from_secs(3))]), Plan::action("reload")]);
/// assert!(plan.check().is_ok());
/// ```
#[derive(Clone, Debug)]
pub struct Plan<A> {
    work: Work<A>,
    /// How many plans this one consists of, itself included. Each has a `Phase`, parents before their parts.
    size: usize,
}

#[derive(Clone, Debug)]
enum Work<A> {
    Action(A),
    Wait(Duration),
    Group(Order, Vec<Plan<A>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    Sequence,
    Join,
    Race,
}

/// How far one part of a running plan has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Waiting,
    Started(Duration),
    Ended(Status),
}

impl<A> Plan<A> {
    /// One action.
    pub fn action(action: A) -> Self {
        Self { work: Work::Action(action), size: 1 }
    }

    /// Does nothing for a time, and succeeds.
    pub fn wait(time: Duration) -> Self {
        Self { work: Work::Wait(time), size: 1 }
    }

    /// One after another, each starting on the tick that the last succeeded. It fails as soon as one fails.
    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::group(Order::Sequence, parts)
    }

    /// All at once, until all have succeeded. As soon as one fails, the others are cancelled and it fails.
    pub fn join(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::group(Order::Join, parts)
    }

    /// All at once, until one succeeds; the others are then cancelled. It fails once all have failed.
    pub fn race(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::group(Order::Race, parts)
    }

    fn group(order: Order, parts: impl IntoIterator<Item = Self>) -> Self {
        let parts: Vec<Self> = parts.into_iter().collect();
        Self { size: 1 + parts.iter().map(|part| part.size).sum::<usize>(), work: Work::Group(order, parts) }
    }

    /// Refuses a plan that has an empty group in it. Building a thinker checks all of its plans.
    pub fn check(&self) -> Result<(), Error> {
        match &self.work {
            Work::Action(_) | Work::Wait(_) => Ok(()),
            Work::Group(order, parts) if parts.is_empty() => Err(Error::Empty(order.name())),
            Work::Group(_, parts) => parts.iter().try_for_each(Self::check),
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// Runs for one tick. `phases` starts with this plan's own, and holds at least `size`.
    pub(crate) fn run<C: Actions<Action = A>>(
        &self,
        phases: &mut [Phase],
        actor: &mut C,
        target: Option<C::Target>,
        time: Time,
    ) -> Status {
        let (since, is_new) = match phases[0] {
            Phase::Waiting => (time.now, true),
            Phase::Started(since) => (since, false),
            Phase::Ended(status) => return status,
        };
        phases[0] = Phase::Started(since);
        let step = Step { target, since, time };
        let status = match &self.work {
            Work::Action(action) => {
                if is_new {
                    actor.start(action, &step);
                }
                actor.run(action, &step)
            }
            Work::Wait(length) if step.has_run_for(*length) => Status::Success,
            Work::Wait(_) => Status::Running,
            Work::Group(order, parts) => {
                let status =
                    order.settle(placed(parts).map(|(at, part)| part.run(&mut phases[at..], actor, target, time)));
                if status != Status::Running {
                    self.cancel(phases, actor, target, time);
                }
                status
            }
        };
        if status != Status::Running {
            phases[0] = Phase::Ended(status);
        }
        status
    }

    /// Cancels each action that has started and not ended.
    pub(crate) fn cancel<C: Actions<Action = A>>(
        &self,
        phases: &mut [Phase],
        actor: &mut C,
        target: Option<C::Target>,
        time: Time,
    ) {
        let Phase::Started(since) = phases[0] else { return };
        phases[0] = Phase::Ended(Status::Failure);
        match &self.work {
            Work::Action(action) => actor.cancel(action, &Step { target, since, time }),
            Work::Wait(_) => {}
            Work::Group(_, parts) => {
                placed(parts).for_each(|(at, part)| part.cancel(&mut phases[at..], actor, target, time));
            }
        }
    }
}

/// As it would be written, such as `sequence(reverse, wait(3 s))`.
impl<A: fmt::Debug> fmt::Display for Plan<A> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.work {
            Work::Action(action) => write!(out, "{action:?}"),
            Work::Wait(time) => write!(out, "wait({} s)", time.as_secs_f64()),
            Work::Group(order, parts) => {
                let parts: Vec<_> = parts.iter().map(Self::to_string).collect();
                write!(out, "{}({})", order.name(), parts.join(", "))
            }
        }
    }
}

/// Each part, with the place of its phases after its parent's.
fn placed<A>(parts: &[Plan<A>]) -> impl Iterator<Item = (usize, &Plan<A>)> {
    parts.iter().scan(1, |next, part| Some((std::mem::replace(next, *next + part.size), part)))
}

impl Order {
    fn name(self) -> &'static str {
        match self {
            Self::Sequence => "sequence",
            Self::Join => "join",
            Self::Race => "race",
        }
    }

    /// Drawing a status runs that part, so this draws no more than the outcome needs.
    fn settle(self, parts: impl Iterator<Item = Status>) -> Status {
        let (decisive, mut otherwise) = match self {
            Self::Sequence | Self::Join => (Status::Failure, Status::Success),
            Self::Race => (Status::Success, Status::Failure),
        };
        for status in parts {
            match status {
                Status::Running if self == Self::Sequence => return status,
                Status::Running => otherwise = status,
                _ if status == decisive => return status,
                _ => {}
            }
        }
        otherwise
    }
}
