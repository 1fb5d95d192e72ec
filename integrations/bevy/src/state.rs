//! The one resource.

use std::collections::BTreeMap;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use hulldown::{AgentId, Ai, Frame, FrameCapture, LightId, Shapes, Why};
use hulldown_characters::{Conduct, Directions};

/// The [`Ai`] behind the components, for all that they do not cover: noises, hits, clues, threat, explanations.
#[derive(Resource, Debug)]
pub struct Hulldown {
    /// Give it commands, and ask it anything. Leave spawning and updating to the plug-in.
    pub ai: Ai,
    /// Navigation for each [`Person`](crate::Person): add areas, doors and links to its level.
    pub directions: Directions,
    /// Bodies and shapes, by the bits of their entities.
    pub(crate) shapes: Shapes,
    pub(crate) agents: EntityHashMap<AgentId>,
    /// Also those who are gone, for as long as events may name them.
    pub(crate) entities: hulldown::AgentMap<Entity>,
    /// Each who is gone, and the tick on which it went.
    pub(crate) gone: BTreeMap<AgentId, (Entity, u64)>,
    pub(crate) lights: EntityHashMap<LightId>,
    /// The agents that were spawned or changed on this tick.
    pub(crate) configured: Vec<Entity>,
    /// The shapes that were added or changed on this tick.
    pub(crate) reshaped: Vec<Entity>,
    #[cfg_attr(not(any(feature = "gizmos", feature = "record")), expect(dead_code))]
    pub(crate) schedule: Interned<dyn ScheduleLabel>,
}

impl Hulldown {
    pub(crate) fn new(seed: u64, schedule: Interned<dyn ScheduleLabel>) -> Self {
        let (directions, shapes, agents, entities, gone, lights, configured, reshaped) = Default::default();
        let mut ai = Ai::with_seed(seed);
        Conduct::add_all(&mut ai);
        Self { ai, directions, shapes, agents, entities, gone, lights, configured, reshaped, schedule }
    }

    /// The agent of an entity, from the first tick after it was spawned.
    pub fn agent(&self, entity: Entity) -> Option<AgentId> {
        self.agents.get(&entity).copied()
    }

    /// The entity of an agent.
    pub fn entity(&self, agent: AgentId) -> Option<Entity> {
        self.entities.get(agent).or_else(|| self.gone.get(&agent).map(|(entity, _)| entity)).copied()
    }

    /// The world as the senses have it. Its keys are [`Entity::to_bits`].
    pub fn shapes(&self) -> &Shapes {
        &self.shapes
    }

    /// The last tick, for the visualizer or for overlays.
    pub fn frame(&self, capture: &mut FrameCapture) -> Frame {
        let (bodies, colliders) = self.shapes.sets();
        capture.capture(&self.ai, bodies, colliders)
    }

    /// Why one agent did or did not sense and target another on the last tick. It captures a whole frame.
    pub fn why(&self, agent: Entity, other: Entity) -> Option<Why> {
        Why::new(&self.frame(&mut FrameCapture::new()), self.agent(agent)?, self.agent(other)?)
    }

    pub(crate) fn despawn(&mut self, entity: Entity) {
        let Some(agent) = self.agents.remove(&entity) else { return };
        self.entities.remove(agent);
        self.gone.insert(agent, (entity, self.ai.clock().tick()));
        // The game may have despawned it itself.
        _ = self.ai.despawn(agent);
    }
}
