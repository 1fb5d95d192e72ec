//! Brains: shared, named definitions, with a small memory for each agent.

mod context;
mod memory;
mod minds;
mod resources;
mod sentry;

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::{Chart, Vec3, settings};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) use self::context::Surroundings;
pub use self::context::{BrainContext, Neighbour};
pub(crate) use self::minds::Minds;
pub use self::sentry::SENTRY;

/// Decides what an agent does. One brain serves many agents, each with a memory of its own.
///
/// ```
/// # use hulldown::prelude::*;
/// struct Turret;
///
/// impl Brain for Turret {
///     type Memory = ();
///
///     fn think(&self, _: &mut (), context: &mut BrainContext<'_>) {
///         let aim = context.target().and_then(Target::aim_point).map(|point| point - context.position());
///         *context.orders_mut() = Orders::new().aim(aim).fire(context.in_fire_range());
///     }
/// }
///
/// let mut ai = Ai::new();
/// ai.add_brain("turret", Turret);
/// assert!(ai.check(&Agent::new().brain("turret")).is_ok());
/// ```
pub trait Brain: Send + Sync + 'static {
    /// What each agent remembers between ticks. It is cloned and saved with the `Ai`.
    type Memory: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Runs once a tick for each living agent, in agent order, after the handlers.
    fn think(&self, memory: &mut Self::Memory, context: &mut BrainContext<'_>);

    /// Runs once when an agent that has thought stops living, is despawned, or gets another brain.
    ///
    /// A revived agent should start afresh, so by default this resets the memory. A brain that keeps settings there, or
    /// has exit actions to run, does that itself.
    fn stop(&self, memory: &mut Self::Memory, context: &mut BrainContext<'_>) {
        let _ = context;
        *memory = Self::Memory::default();
    }

    /// Its states and transitions, for the visualizer. It is asked once.
    fn chart(&self) -> Option<Chart> {
        None
    }
}

settings! {
    /// What a brain wants its body to do. Orders stand until the brain changes them, or stops.
    #[derive(Copy)]
    pub struct Orders {
        /// From −1, full reverse, to 1, full ahead.
        throttle: f32 = 0.0,
        /// From −1, hard right, to 1, hard left.
        steer: f32 = 0.0,
        /// The direction in the world for the gun; `None` leaves that to the body.
        aim(into): Option<Vec3> = None,
        /// Whether to fire.
        fire: bool = false,
    }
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
