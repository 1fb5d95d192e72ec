//! Hides each brain's own type of memory, so that one `Ai` can run, clone and save them all.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use hulldown_core::message_pack;
use hulldown_core::{Chart, Error};

use super::context::BrainContext;
use super::definition::Brain;

/// A registered brain.
pub(crate) trait Definition: Any + Send + Sync {
    fn fresh(self: Arc<Self>) -> Box<dyn Running>;
    fn decode(self: Arc<Self>, bytes: &[u8]) -> Result<Box<dyn Running>, message_pack::Error>;
    fn chart(&self) -> Option<Arc<Chart>>;
}

/// A brain together with one agent's memory.
pub(crate) trait Running: Send + Sync {
    fn think(&mut self, context: &mut BrainContext<'_>);
    fn stop(&mut self, context: &mut BrainContext<'_>);
    fn hand_over(&mut self, successor: &dyn Definition, context: &mut BrainContext<'_>);
    fn force_state(&mut self, state: &str) -> Result<(), Error>;
    fn is_independent(&self) -> bool;
    /// Asks the processor for the memory, which will soon be used.
    fn fetch(&self);
    /// The same for what lies so many pointers deep in it.
    fn fetch_within(&self, depth: usize);
    fn memory(&self) -> &dyn Any;
    fn memory_mut(&mut self) -> &mut dyn Any;
    fn definition(&self) -> &dyn Definition;
    fn encode(&self) -> Result<Vec<u8>, rmp_serde::encode::Error>;
    fn duplicate(&self) -> Box<dyn Running>;
}

pub(super) struct Registered<B> {
    brain: B,
    chart: Option<Arc<Chart>>,
}

impl<B: Brain> Registered<B> {
    pub(super) fn new(brain: B) -> Self {
        Self { chart: brain.chart().map(Arc::new), brain }
    }
}

impl<B: Brain> Definition for Registered<B> {
    fn fresh(self: Arc<Self>) -> Box<dyn Running> {
        Box::new(WithMemory { registered: self, memory: B::Memory::default() })
    }

    fn decode(self: Arc<Self>, bytes: &[u8]) -> Result<Box<dyn Running>, message_pack::Error> {
        Ok(Box::new(WithMemory { registered: self, memory: message_pack::read(bytes)? }))
    }

    fn chart(&self) -> Option<Arc<Chart>> {
        self.chart.clone()
    }
}

struct WithMemory<B: Brain> {
    registered: Arc<Registered<B>>,
    memory: B::Memory,
}

impl<B: Brain> Running for WithMemory<B> {
    fn think(&mut self, context: &mut BrainContext<'_>) {
        self.registered.brain.think(&mut self.memory, context);
    }

    fn stop(&mut self, context: &mut BrainContext<'_>) {
        self.registered.brain.stop(&mut self.memory, context);
    }

    fn hand_over(&mut self, successor: &dyn Definition, context: &mut BrainContext<'_>) {
        if let Some(successor) = (successor as &dyn Any).downcast_ref::<Registered<B>>() {
            self.registered.brain.hand_over(&successor.brain, &mut self.memory, context);
        }
    }

    fn force_state(&mut self, state: &str) -> Result<(), Error> {
        self.registered.brain.force_state(&mut self.memory, state)
    }

    fn fetch(&self) {
        hulldown_core::internal::fetch(self);
    }

    fn is_independent(&self) -> bool {
        self.registered.brain.is_independent()
    }

    fn memory(&self) -> &dyn Any {
        &self.memory
    }

    fn fetch_within(&self, depth: usize) {
        self.registered.brain.fetch(&self.memory, depth);
    }

    fn memory_mut(&mut self) -> &mut dyn Any {
        &mut self.memory
    }

    fn definition(&self) -> &dyn Definition {
        &*self.registered
    }

    fn encode(&self) -> Result<Vec<u8>, rmp_serde::encode::Error> {
        rmp_serde::to_vec_named(&self.memory)
    }

    fn duplicate(&self) -> Box<dyn Running> {
        Box::new(Self { registered: self.registered.clone(), memory: self.memory.clone() })
    }
}

/// An agent's memory: in use, or still encoded because its brain has not been attached since a load.
pub(crate) enum Memory {
    Running(Box<dyn Running>),
    Stored(Vec<u8>),
}

impl Memory {
    /// Puts the memory under `definition`. If it does not fit, the cause is given and nothing changes.
    pub(super) fn attach(&mut self, definition: &Arc<dyn Definition>) -> Result<(), String> {
        let decoded = match self {
            Self::Running(running) if std::ptr::addr_eq(running.definition(), &**definition) => return Ok(()),
            Self::Running(running) => definition.clone().decode(&running.encode().map_err(|error| error.to_string())?),
            Self::Stored(bytes) => definition.clone().decode(bytes),
        };
        *self = Self::Running(decoded.map_err(|error| error.to_string())?);
        Ok(())
    }
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        match self {
            Self::Running(running) => Self::Running(running.duplicate()),
            Self::Stored(bytes) => Self::Stored(bytes.clone()),
        }
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if matches!(self, Self::Running(_)) { "Running" } else { "Stored" })
    }
}
