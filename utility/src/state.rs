use crate::actor::Time;
use crate::phase::Phase;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::sync::Arc;
use std::time::Duration;

/// What one agent remembers of a [`Thinker`](crate::Thinker): the running choice, its cooldowns and its luck.
///
/// `T` is the [target type](crate::Inputs::Target). A clone, or a copy that was saved and loaded, goes on identically.
///
/// It knows its choices by name, so it goes on in a thinker that has gained, lost or reordered some. If the running one
/// is gone, the next tick picks afresh and [says so](crate::Decision::interrupted).
#[derive(Clone, Debug)]
pub struct ThinkerState<T = ()> {
    pub(crate) running: Option<Running<T>>,
    /// One for each part of the running plan. Kept outside `running`, so that the next plan reuses the memory.
    pub(crate) phases: Vec<Phase>,
    pub(crate) cooldowns: Vec<Cooldown<T>>,
    pub(crate) last_tick: Option<Duration>,
    pub(crate) random: Pcg32,
    /// What the choices' numbers stand for: the names of the thinker that it last ran in, or those that were stored.
    pub(crate) names: Option<Names>,
    pub(crate) turn: Option<Turn>,
}

/// A condition of the running plan, by its number, with the answer that led to another action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    pub(crate) part: usize,
    pub(crate) held: bool,
}

/// The name of each choice, by its number.
pub(crate) type Names = Arc<[Box<str>]>;

/// A choice, by its place in the thinker, aimed at a target. The fallback's place is after the last choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pick<T> {
    pub(crate) choice: usize,
    pub(crate) aim: Aim<T>,
}

/// What a pick is aimed at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim<T> {
    Nowhere,
    At(T),
}

impl<T> Aim<T> {
    pub(crate) fn target(self) -> Option<T> {
        match self {
            Self::Nowhere => None,
            Self::At(target) => Some(target),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Running<T> {
    pub(crate) pick: Pick<T>,
    pub(crate) since: Duration,
}

/// A time for which a choice cannot be picked. Aimed nowhere, it covers every target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cooldown<T> {
    pub(crate) pick: Pick<T>,
    pub(crate) since: Duration,
    pub(crate) length: Duration,
    /// If it is for one part of the choice's plan only: that part's number.
    pub(crate) part: Option<usize>,
}

impl<T> Default for ThinkerState<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> ThinkerState<T> {
    /// The state of an agent that has not thought yet, with the seed 0.
    pub fn new() -> Self {
        Self::with_seed(0)
    }

    /// Like [`new`](Self::new). Under [`Picker::WeightedRandom`](crate::Picker), give each agent a seed of its own.
    pub fn with_seed(seed: u64) -> Self {
        let random = Pcg32::seed_from_u64(seed);
        Self {
            running: None,
            phases: Vec::new(),
            cooldowns: Vec::new(),
            last_tick: None,
            random,
            names: None,
            turn: None,
        }
    }

    /// Says what choices the thinker had, with its fallback last, when Hulldown 0.1.0 stored this by number.
    ///
    /// Call it before the tick if the thinker has changed since. It does nothing to a state that knows its names.
    pub fn assume_names(&mut self, choices: &[&str]) {
        if self.names.is_none() {
            self.names = Some(choices.iter().map(|&name| name.into()).collect());
        }
    }

    #[inline]
    pub(crate) fn has_names(&self, names: &Names) -> bool {
        self.names.as_ref().is_some_and(|own| Arc::ptr_eq(own, names))
    }

    /// The number among `names` of what this state knows as `choice`.
    pub(crate) fn number_in(&self, names: &Names, choice: usize) -> Option<usize> {
        match self.names.as_ref().filter(|_| !self.has_names(names)) {
            Some(own) => own.get(choice).and_then(|own| names.iter().position(|name| name == own)),
            None => (choice < names.len()).then_some(choice),
        }
    }

    /// Numbers the choices as `names` does, and drops what it holds of those that are not among them.
    #[cold]
    pub(crate) fn renumber(&mut self, names: &Names) {
        let (mut running, mut cooldowns) = (self.running.take(), std::mem::take(&mut self.cooldowns));
        let keep = |pick: &mut Pick<T>| self.number_in(names, pick.choice).map(|now| pick.choice = now).is_some();
        running.take_if(|running| !keep(&mut running.pick));
        cooldowns.retain_mut(|cooldown| keep(&mut cooldown.pick));
        (self.running, self.cooldowns, self.names) = (running, cooldowns, Some(names.clone()));
    }

    /// A number from 0 up to, but not including, 1.
    pub(crate) fn draw(&mut self) -> f32 {
        (self.random.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub(crate) fn advance(&mut self, now: Duration) -> Time {
        let dt = self.last_tick.replace(now).map_or(Duration::ZERO, |last| now.saturating_sub(last));
        let time = Time { now, dt };
        self.cooldowns.retain(|cooldown| !time.has_passed(cooldown.since, cooldown.length));
        time
    }

    pub(crate) fn cool_down(&mut self, pick: Pick<T>, since: Duration, length: Duration) {
        if !length.is_zero() {
            self.cooldowns.push(Cooldown { pick, since, length, part: None });
        }
    }
}

impl<T: Copy + PartialEq> ThinkerState<T> {
    /// The target of the running choice.
    pub fn target(&self) -> Option<T> {
        self.running?.pick.aim.target()
    }

    pub(crate) fn is_cooling_down(&self, pick: Pick<T>) -> bool {
        self.cooldowns
            .iter()
            .filter(|cooldown| cooldown.part.is_none())
            .any(|cooldown| cooldown.pick == pick || cooldown.pick == Pick { aim: Aim::Nowhere, ..pick })
    }
}
