use hulldown_core::{Chart, Error};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::context::BrainContext;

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

    /// Runs once a tick for each living agent, in agent order, after the handlers. It runs less often for one that
    /// [sleeps](BrainContext::sleep) or has a [`think_interval`](crate::Agent::think_interval).
    fn think(&self, memory: &mut Self::Memory, context: &mut BrainContext<'_>);

    /// Runs once when an agent that has thought stops living, is despawned, or gets another brain.
    ///
    /// A revived agent should start afresh, so by default this resets the memory. A brain that keeps settings there, or
    /// has exit actions to run, does that itself.
    fn stop(&self, memory: &mut Self::Memory, context: &mut BrainContext<'_>) {
        let _ = context;
        *memory = Self::Memory::default();
    }

    /// Runs for each agent that has thought, when [`Ai::add_brain`](crate::Ai::add_brain) puts a brain of the same type
    /// in this one's place. The successor then gets the memory.
    ///
    /// It is the last chance to end what the successor will not know of, as by
    /// [`StateMachine::hand_over`](hulldown_core::StateMachine::hand_over). Default: nothing.
    fn hand_over(&self, successor: &Self, memory: &mut Self::Memory, context: &mut BrainContext<'_>)
    where
        Self: Sized,
    {
        let _ = (successor, memory, context);
    }

    /// Makes an agent enter a state on its next tick, for [`Ai::force_state`](crate::Ai::force_state). A brain with a
    /// machine calls [`StateMachine::go_to`](hulldown_core::StateMachine::go_to). Default: it refuses.
    fn force_state(&self, memory: &mut Self::Memory, state: &str) -> Result<(), Error> {
        let _ = (memory, state);
        Err(Error::invalid("state", "this brain does not implement `Brain::force_state`"))
    }

    /// Whether its agents may think in any order, and on [several threads](crate::Ai::set_threads) at once. That is so unless
    /// it changes something that they share, such as a resource behind a lock. Default: false.
    fn is_independent(&self) -> bool {
        false
    }

    /// Its states and transitions, for the visualizer. It is asked once.
    fn chart(&self) -> Option<Chart> {
        None
    }

    /// Asks the processor for what lies `depth` pointers deep in a memory, a little before it thinks.
    #[doc(hidden)]
    fn fetch(&self, memory: &Self::Memory, depth: usize) {
        let _ = (memory, depth);
    }
}
