//! Plans, which are also behaviour trees: how they are put together, run and shown.

mod rest;
mod run;
mod view;

pub(crate) use run::Runner;
pub use view::{Node, NodeState};

use crate::error::{Error, require, require_unit};
use std::time::Duration;

/// What a choice does: one action of the game's type `A`, or several in turn or at once. Plans nest.
///
/// With conditions, fallbacks and decorators a plan is a behaviour tree: see [`Thinker::tree`](crate::Thinker::tree).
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
    parts: Vec<Self>,
    /// How many plans this one consists of, itself included. Each has a `Phase`, parents before their parts.
    size: usize,
    is_tree: bool,
}

#[derive(Clone, Debug)]
enum Work<A> {
    Action(A),
    Condition(A),
    Wait(Duration),
    /// One part at a time, until one ends as a `fallback` or a sequence needs it to.
    InTurn {
        fallback: bool,
        reactive: bool,
    },
    Join,
    Race,
    /// How many must succeed.
    Parallel(usize),
    /// The weight of each part.
    Random(Vec<f32>),
    Shuffle,
    Best {
        scores: Vec<A>,
        edge: f32,
    },
    Invert,
    Optional,
    Repeat(Option<u32>),
    Retry(u32),
    Timeout(Duration),
    Cooldown(Duration),
    Named(Box<str>),
}

impl<A> Plan<A> {
    fn new(work: Work<A>, parts: impl IntoIterator<Item = Self>) -> Self {
        let parts: Vec<Self> = parts.into_iter().collect();
        let is_plain = matches!(
            work,
            Work::Action(_)
                | Work::Wait(_)
                | Work::Join
                | Work::Race
                | Work::InTurn { fallback: false, reactive: false }
        );
        let is_tree = !is_plain || parts.iter().any(|part| part.is_tree);
        Self { size: 1 + parts.iter().map(|part| part.size).sum::<usize>(), work, parts, is_tree }
    }

    /// One action.
    pub fn action(action: A) -> Self {
        Self::new(Work::Action(action), [])
    }

    /// Succeeds at once if `test` [evaluates](crate::Actions::evaluate) to more than 0, and fails otherwise.
    pub fn condition(test: A) -> Self {
        Self::new(Work::Condition(test), [])
    }

    /// Does nothing for a time, and succeeds.
    pub fn wait(time: Duration) -> Self {
        Self::new(Work::Wait(time), [])
    }

    /// One after another, each starting on the tick that the last succeeded. It fails as soon as one fails.
    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Work::InTurn { fallback: false, reactive: false }, parts)
    }

    /// One after another, each starting on the tick that the last failed. It succeeds as soon as one succeeds.
    pub fn fallback(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Work::InTurn { fallback: true, reactive: false }, parts)
    }

    /// A sequence that goes through its earlier parts again on each tick, so that a condition guards what follows it.
    ///
    /// The running part is cancelled unless they all succeed again at once.
    pub fn reactive_sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Work::InTurn { fallback: false, reactive: true }, parts)
    }

    /// A fallback that tries its earlier parts again on each tick: a list of priorities.
    ///
    /// An earlier part that fails at once, by a condition or by an action, leaves the running part alone. Any other takes
    /// over, and the running part is cancelled after it has run.
    pub fn reactive_fallback(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Work::InTurn { fallback: true, reactive: true }, parts)
    }

    /// All at once, until all have succeeded. As soon as one fails, the others are cancelled and it fails.
    pub fn join(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Work::Join, parts)
    }

    /// All at once, until one succeeds; the others are then cancelled. It fails once all have failed.
    pub fn race(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Work::Race, parts)
    }

    /// All at once, until `needed` have succeeded, or so many have failed that they cannot. The rest are cancelled.
    pub fn parallel(needed: usize, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Work::Parallel(needed), parts)
    }

    /// One part, drawn with odds in proportion to its weight. If that fails, another is drawn from the rest.
    pub fn random(parts: impl IntoIterator<Item = (f32, Self)>) -> Self {
        let (weights, parts): (_, Vec<_>) = parts.into_iter().unzip();
        Self::new(Work::Random(weights), parts)
    }

    /// A sequence in a random order.
    pub fn shuffle(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Work::Shuffle, parts)
    }

    /// The part whose score [evaluates](crate::Actions::evaluate) highest, looked at again on each tick.
    ///
    /// `edge` is added to the running part's score. A part that scores 0 or has failed is left out, and when none is
    /// left it fails.
    pub fn best(edge: f32, parts: impl IntoIterator<Item = (A, Self)>) -> Self {
        let (scores, parts): (_, Vec<_>) = parts.into_iter().unzip();
        Self::new(Work::Best { scores, edge }, parts)
    }

    /// Runs only while `test` holds: it is cancelled and fails as soon as that does not.
    #[must_use]
    pub fn only_while(self, test: A) -> Self {
        Self::reactive_sequence([Self::condition(test), self])
    }

    /// Turns success into failure, and failure into success.
    #[must_use]
    pub fn inverted(self) -> Self {
        Self::new(Work::Invert, [self])
    }

    /// Succeeds however it ends.
    #[must_use]
    pub fn optional(self) -> Self {
        Self::new(Work::Optional, [self])
    }

    /// Runs until it has succeeded that many times, or fails once. Each round starts on the tick after the last ended.
    #[must_use]
    pub fn repeat(self, times: u32) -> Self {
        Self::new(Work::Repeat(Some(times)), [self])
    }

    /// Like [`repeat`](Self::repeat), until it fails.
    #[must_use]
    pub fn forever(self) -> Self {
        Self::new(Work::Repeat(None), [self])
    }

    /// Runs until it succeeds, or has failed that many times. Each try starts on the tick after the last ended.
    #[must_use]
    pub fn retry(self, tries: u32) -> Self {
        Self::new(Work::Retry(tries), [self])
    }

    /// Is cancelled and fails once it has run for `time`.
    #[must_use]
    pub fn timeout(self, time: Duration) -> Self {
        Self::new(Work::Timeout(time), [self])
    }

    /// Fails without starting for `time` after it succeeded, or ran for longer than a tick, however that ended.
    #[must_use]
    pub fn cooldown(self, time: Duration) -> Self {
        Self::new(Work::Cooldown(time), [self])
    }

    /// Gives it a name, as a subtree or a [branch](Self::branch).
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self::new(Work::Named(name.into()), [self])
    }

    /// Refuses a plan that has an empty group or an impossible number in it. Building a thinker checks all of its plans.
    pub fn check(&self) -> Result<(), Error> {
        let count = self.parts.len();
        match &self.work {
            Work::Action(_) | Work::Condition(_) | Work::Wait(_) => {}
            work if count == 0 => return Err(Error::Empty(work.name())),
            Work::Parallel(needed) => {
                require((1..=count).contains(needed), "needed", *needed as f32, "from 1 to the number of parts")?;
            }
            Work::Random(weights) => {
                weights.iter().try_for_each(|&it| require(it > 0.0 && it <= 1e9, "weight", it, "above 0, to 1e9"))?;
            }
            Work::Best { edge, .. } => require_unit("edge", *edge)?,
            Work::Repeat(Some(times)) | Work::Retry(times) => require(*times > 0, self.work.name(), 0.0, "at least 1")?,
            _ => {}
        }
        self.parts.iter().try_for_each(Self::check)
    }

    /// Whether it has more in it than actions, waits, sequences, joins and races.
    pub fn is_tree(&self) -> bool {
        self.is_tree
    }

    /// How many plans it consists of, itself included.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Each part with its number, if this plan's is `at`.
    fn placed(&self, at: usize) -> impl Iterator<Item = (usize, &Self)> + Clone {
        self.parts.iter().scan(at + 1, |next, part| Some((std::mem::replace(next, *next + part.size), part)))
    }
}

impl<A> Work<A> {
    fn name(&self) -> &'static str {
        match self {
            Self::Action(_) => "action",
            Self::Condition(_) => "if",
            Self::Wait(_) => "wait",
            Self::InTurn { fallback: false, reactive: false } => "sequence",
            Self::InTurn { fallback: false, reactive: true } => "reactive_sequence",
            Self::InTurn { fallback: true, reactive: false } => "fallback",
            Self::InTurn { fallback: true, reactive: true } => "reactive_fallback",
            Self::Join => "join",
            Self::Race => "race",
            Self::Parallel(_) => "parallel",
            Self::Random(_) => "random",
            Self::Shuffle => "shuffle",
            Self::Best { .. } => "best",
            Self::Invert => "invert",
            Self::Optional => "optional",
            Self::Repeat(_) => "repeat",
            Self::Retry(_) => "retry",
            Self::Timeout(_) => "timeout",
            Self::Cooldown(_) => "cooldown",
            Self::Named(_) => "named",
        }
    }
}
