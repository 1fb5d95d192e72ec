use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// How long each stage of an update took on the wall clock. All are zero on WebAssembly, which has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct StageTimes {
    /// From reading the physics world to the last list sent.
    pub sensors: Duration,
    /// Awareness, threat, handlers, roles and stares.
    pub handler: Duration,
    /// Every brain.
    pub brains: Duration,
}

pub(super) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self((!cfg!(target_family = "wasm")).then(Instant::now))
    }

    pub(super) fn lap(&mut self) -> Duration {
        let before = std::mem::replace(self, Self::start());
        self.0.zip(before.0).map_or(Duration::ZERO, |(now, before)| now - before)
    }
}
