use crate::actor::Time;
use crate::plan::Phase;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What one agent remembers of a [`Thinker`](crate::Thinker): the running choice, its cooldowns and its luck.
///
/// `T` is the [target type](crate::Inputs::Target). A clone, or a copy that was saved and loaded, goes on identically.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThinkerState<T = ()> {
    pub(crate) running: Option<Running<T>>,
    /// One for each part of the running plan. Kept outside `running`, so that the next plan reuses the memory.
    pub(crate) phases: Vec<Phase>,
    pub(crate) rests: Vec<Rest<T>>,
    pub(crate) last_tick: Option<Duration>,
    random: Pcg32,
}

/// A choice, by its place in the thinker, aimed at a target. The fallback's place is after the last choice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pick<T> {
    pub(crate) choice: usize,
    pub(crate) aim: Aim<T>,
}

/// An `Option` that survives JSON, which writes `Some(())` and `None` alike.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Running<T> {
    pub(crate) pick: Pick<T>,
    pub(crate) since: Duration,
}

/// A time for which a choice cannot be picked. Aimed nowhere, it covers every target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rest<T> {
    pick: Pick<T>,
    since: Duration,
    length: Duration,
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
        Self { running: None, phases: Vec::new(), rests: Vec::new(), last_tick: None, random }
    }

    /// A number from 0 up to, but not including, 1.
    pub(crate) fn draw(&mut self) -> f32 {
        (self.random.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub(crate) fn advance(&mut self, now: Duration) -> Time {
        let dt = self.last_tick.replace(now).map_or(Duration::ZERO, |last| now.saturating_sub(last));
        let time = Time { now, dt };
        self.rests.retain(|rest| !time.has_passed(rest.since, rest.length));
        time
    }

    pub(crate) fn rest(&mut self, pick: Pick<T>, since: Duration, length: Duration) {
        if !length.is_zero() {
            self.rests.push(Rest { pick, since, length });
        }
    }
}

impl<T: Copy + PartialEq> ThinkerState<T> {
    /// The target of the running choice.
    pub fn target(&self) -> Option<T> {
        self.running?.pick.aim.target()
    }

    pub(crate) fn is_resting(&self, pick: Pick<T>) -> bool {
        self.rests.iter().any(|rest| rest.pick == pick || rest.pick == Pick { aim: Aim::Nowhere, ..pick })
    }
}
