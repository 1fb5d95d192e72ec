use std::sync::Arc;
use std::time::Duration;

use hulldown_core::Timer;
use serde::{Deserialize, Serialize};

use super::orders::Orders;

/// What a brain shows of itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shown {
    pub state: Option<Arc<str>>,
    pub previous: Option<Arc<str>>,
    pub why: Option<Arc<str>>,
    pub since: Option<Timer>,
    pub orders: Orders,
}

/// An agent's brain, as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BrainStatus {
    /// The name of the brain.
    pub name: Arc<str>,
    /// The state that it is in.
    pub state: Option<Arc<str>>,
    /// The state before that.
    pub previous: Option<Arc<str>>,
    /// The guard that led from the one to the other.
    pub why: Option<Arc<str>>,
    /// How long ago that was.
    pub time_in_state: Duration,
}
