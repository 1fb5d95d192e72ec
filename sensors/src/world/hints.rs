//! What observers remember of their rays from tick to tick. It saves time, and changes no answer.

use hulldown_core::internal::{fetch, grow};

use super::snapshot::World;
use crate::geometry::{Guesses, LANES, RayMemory, VACANT};

/// Both stay empty in a world that has no use for them.
#[derive(Debug, Default)]
pub(crate) struct HintTables {
    /// By slot.
    pub guesses: Vec<Guesses>,
    /// By spatial index, so that each thread has a run of them to itself. Each comes with the slot of its agent.
    pub memories: Vec<(u32, RayMemory)>,
}

impl HintTables {
    /// `has_moved` says whether anyone may have another spatial index than on the last pass.
    pub(crate) fn prepare(&mut self, world: &World, has_moved: bool) {
        let (blockers, index) = (&world.colliders.blockers, &world.crowd.index);
        if blockers.has_meshes() {
            grow(&mut self.guesses, world.agents.len(), Guesses::default);
        }
        if blockers.still_meshes().is_none() || !(has_moved || self.memories.len() < index.leaves().len() * LANES) {
            return;
        }
        grow(&mut self.memories, index.leaves().len() * LANES, || (VACANT, RayMemory::default()));
        // Each swap brings one memory to where its agent now is.
        for place in 0..self.memories.len() {
            while let Some(&home) = index.spatial_indices().get(self.memories[place].0 as usize)
                && self.memories.get(home as usize).is_some_and(|there| there.0 != self.memories[place].0)
            {
                self.memories.swap(place, home as usize);
            }
        }
        let slots = index.leaves().iter().flat_map(|leaf| leaf.keys).chain(std::iter::repeat(VACANT));
        self.memories.iter_mut().zip(slots).for_each(|(memory, slot)| memory.0 = slot);
    }
}

/// The tables as one thread uses them. The default has no hints.
#[derive(Default)]
pub(crate) struct Hints<'a> {
    pub(super) guesses: &'a [Guesses],
    /// The spatial index of the first of `memories`.
    first: usize,
    memories: &'a mut [(u32, RayMemory)],
    pub(super) tick: u32,
}

impl<'a> Hints<'a> {
    pub(crate) fn new(
        guesses: &'a [Guesses],
        (first, memories): (usize, &'a mut [(u32, RayMemory)]),
        tick: u64,
    ) -> Self {
        Self { guesses, first, memories, tick: tick as u32 }
    }

    pub(crate) fn of_guesses(guesses: &'a [Guesses]) -> Self {
        Self { guesses, ..Self::default() }
    }

    /// Asks for the memory of an observer that will soon cast.
    #[inline(always)]
    pub(crate) fn fetch_memory(&self, spatial_index: usize) {
        if let Some(memory) = self.memories.get(spatial_index.wrapping_sub(self.first)) {
            fetch(memory);
        }
    }

    #[inline(always)]
    pub(super) fn fetch_guesses(&self, slot: u32) {
        if let Some(guesses) = self.guesses.get(slot as usize) {
            fetch(guesses);
        }
    }

    #[inline(always)]
    pub(super) fn has_memories(&self) -> bool {
        !self.memories.is_empty()
    }

    /// That of an observer in its run.
    #[inline(always)]
    pub(super) fn memory(&mut self, spatial_index: u32) -> &mut RayMemory {
        &mut self.memories[spatial_index as usize - self.first].1
    }
}
