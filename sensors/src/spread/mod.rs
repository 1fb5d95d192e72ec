//! The way that a sound takes round walls.
//!
//! The ground is divided into tiles. Each has a few waypoints, at its sides and at the corners of its walls, and straight
//! edges between them. A noise spreads over those once for all its listeners. Tiles are kept until a solid in them changes.
//! What is kept follows from the world alone, so it is not saved, and it never changes an answer.

mod cells;
mod graph;
mod queue;
mod tile;
mod wave;
mod way;

use std::sync::{Mutex, PoisonError};

use rapier3d::math::Vec3;
use rustc_hash::FxHashMap;

use self::graph::Graph;
use self::wave::{Approach, Origin, Wave, approaches};
pub(crate) use self::way::{NoWay, Way};
use crate::geometry::{FAR, VACANT};
use crate::world::World;

/// The graph, and what has been worked out on it since the world was last read.
#[derive(Debug, Default)]
pub(crate) struct Spreading(Mutex<Memory>);

#[derive(Debug, Default)]
struct Memory {
    graph: Graph,
    /// That of the noise that was last asked about.
    wave: Option<Wave>,
    /// By the bits of an ear's place, and its agent's slot.
    ears: FxHashMap<([u32; 3], u32), Vec<Approach>>,
}

impl Clone for Spreading {
    fn clone(&self) -> Self {
        let graph = self.0.lock().unwrap_or_else(PoisonError::into_inner).graph.clone();
        Self(Mutex::new(Memory { graph, ..Memory::default() }))
    }
}

impl Spreading {
    /// Call this after each reading of the world.
    pub(crate) fn follow(&mut self, world: &World) {
        let memory = self.memory();
        memory.graph.follow(world);
        memory.wave = None;
        memory.ears.clear();
    }

    /// Takes the tiles of another, which were made for `its_world`, unless this has some of its own.
    pub(crate) fn inherit(&mut self, other: &mut Self, its_world: &World) {
        self.memory().graph.inherit(&other.memory().graph, its_world);
    }

    /// The graph, if no noise has spread over it since the world was read, or if it has never been prepared.
    pub(crate) fn idle_graph(&mut self) -> Option<&mut Graph> {
        let memory = self.memory();
        (memory.wave.is_none() || !memory.graph.is_prepared()).then_some(&mut memory.graph)
    }

    /// The shortest way from an ear to a noise, neither of which is sunk, if it is no longer than `limit`.
    ///
    /// `through` is the slots of the listener and of the maker.
    pub(crate) fn way(
        &self,
        world: &World,
        [ear, source]: [Vec3; 2],
        through: [u32; 2],
        limit: f32,
    ) -> Result<Way, NoWay> {
        let Memory { graph, wave, ears } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let wave = wave_from(Origin { point: source, slot: through[1], is_backward: false }, wave, graph, world);
        let goals = ears
            .entry((ear.to_array().map(f32::to_bits), through[0]))
            .or_insert_with(|| approaches(graph, world, ear, [through[0], VACANT]));
        Way::find(wave, (graph, world), (ear, goals), through, [0.0, limit.min(FAR)])
    }

    /// Whether there is such a way. It spreads from the ear, and so is quick for one ear and many noises.
    pub(crate) fn has_way(&self, world: &World, [ear, source]: [Vec3; 2], through: [u32; 2], limit: f32) -> bool {
        let Memory { graph, wave, .. } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let wave = wave_from(Origin { point: ear, slot: through[0], is_backward: true }, wave, graph, world);
        let limit = limit.min(FAR);
        wave.spread_to(graph, world, Way::loosest(limit));
        wave.may_reach(source) && {
            let goals = approaches(graph, world, source, [VACANT, through[1]]);
            Way::find(wave, (graph, world), (source, &goals), through, [limit; 2]).is_ok()
        }
    }

    fn memory(&mut self) -> &mut Memory {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The wave that is kept, which is begun anew if it is from somewhere else.
fn wave_from<'a>(origin: Origin, kept: &'a mut Option<Wave>, graph: &mut Graph, world: &World) -> &'a mut Wave {
    kept.take_if(|wave| !wave.is_from(origin));
    kept.get_or_insert_with(|| Wave::new(graph, world, origin))
}
