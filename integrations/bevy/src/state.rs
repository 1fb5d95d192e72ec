//! The one resource.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::time::Duration;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use hulldown::bodies::ShapePhysics;
use hulldown::rapier3d::prelude::{Pose, RigidBody};
use hulldown::{AgentId, AgentMap, AiWorld, Error, Frame, FrameCapture, Shapes, Why};

use crate::parts::Unbuilt;
use crate::poses::label;
use crate::scenery::Placed;

/// The [`AiWorld`] behind the components, for all that they do not cover: noises, hits, threat, explanations.
///
/// Give it commands, and ask it anything. Leave spawning and ticking to the plug-in, and save it with
/// [`SaveHulldown`](crate::SaveHulldown).
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct Hulldown {
    #[deref]
    pub(crate) world: AiWorld,
    /// Bodies and shapes, by the bits of their entities.
    pub(crate) physics: ShapePhysics,
    pub(crate) agents: EntityHashMap<AgentId>,
    entities: AgentMap<Entity>,
    /// Each who is gone, and the tick on which it went. Events may still name them.
    gone: BTreeMap<AgentId, (Entity, u64)>,
    /// The keys of the agents that Hulldown moves.
    pub(crate) moved: BTreeSet<u64>,
    /// What each entity has added to the level, by its key.
    pub(crate) scenery: BTreeMap<u64, Placed>,
    /// By the entity and by what was refused, so that each is logged once.
    problems: BTreeMap<(Entity, &'static str), String>,
    /// The length of this tick, or `None` while the physics is paused.
    pub(crate) step: Option<Duration>,
    pub(crate) unbuilt: Unbuilt,
    pub(crate) own_time: Duration,
    #[cfg_attr(not(any(feature = "link", feature = "record")), expect(dead_code))]
    pub(crate) schedule: Interned<dyn ScheduleLabel>,
}

impl Hulldown {
    pub(crate) fn new(seed: u64, schedule: Interned<dyn ScheduleLabel>) -> Self {
        let (agents, entities, gone, moved, scenery, problems, unbuilt, own_time) = Default::default();
        let (world, physics) = (AiWorld::with_seed(seed), ShapePhysics::new(Shapes::new()));
        Self {
            world,
            physics,
            agents,
            entities,
            gone,
            moved,
            scenery,
            problems,
            step: None,
            unbuilt,
            own_time,
            schedule,
        }
    }

    /// The agent of an entity, from the first tick after it was spawned.
    pub fn agent(&self, entity: Entity) -> Option<AgentId> {
        self.agents.get(&entity).copied()
    }

    /// The entity of an agent.
    pub fn entity(&self, agent: AgentId) -> Option<Entity> {
        self.entities.get(agent).or_else(|| self.gone.get(&agent).map(|(entity, _)| entity)).copied()
    }

    /// Why something about an entity is refused at present, as it was logged.
    pub fn problem(&self, entity: Entity) -> Option<&str> {
        self.problems.range((entity, "")..).next().filter(|((own, _), _)| *own == entity).map(|(_, it)| it.as_str())
    }

    /// Stands a tank or a person at rest on the ground nearest to a place in the world. That is its new post.
    pub fn place(&mut self, entity: Entity, at: Transform) -> Result<(), Error> {
        let agent = self.agent(entity).ok_or_else(|| Error::invalid("entity", format!("{entity} is no agent")))?;
        self.world.place(&mut self.physics, agent, Pose::from_parts(at.translation, at.rotation))
    }

    /// The world as the senses have it. Its keys are [`Entity::to_bits`], but for the parts and shapes of built-in bodies.
    pub fn shapes(&self) -> &Shapes {
        &self.physics.shapes
    }

    /// The last tick, for the visualizer or for overlays.
    pub fn frame(&self, capture: &mut FrameCapture) -> Frame {
        self.world.frame(&self.physics, capture)
    }

    /// Why one agent did or did not sense and target another on the last tick. It captures a whole frame.
    pub fn why(&self, agent: Entity, other: Entity) -> Option<Why> {
        Why::new(&self.frame(&mut FrameCapture::new()), self.agent(agent)?, self.agent(other)?)
    }

    /// A hash of the whole state, in which it does not matter which entity each agent is. Two machines whose hashes differ on a
    /// tick have fallen out of step.
    pub fn state_hash(&self) -> u64 {
        let mut world = self.world.clone();
        for (agent, _) in self.entities.iter() {
            // This fails only for one whom the game has despawned itself, and who is then no part of the hash.
            _ = world.ai_mut().edit(agent, |it| it.user_data(0));
        }
        world.state_hash()
    }

    /// How long the `AiWorld` took for the last tick, on the wall clock. The rest of [`HulldownSystems`](crate::HulldownSystems)
    /// is what the plug-in adds.
    pub fn own_time(&self) -> Duration {
        self.own_time
    }

    pub(crate) fn body_of(&self, entity: Entity) -> Option<&RigidBody> {
        self.shapes().sets().0.get(self.shapes().body(entity.to_bits())?)
    }

    /// Reads the table of entities straight through, which is far quicker than missing the cache on each later look into it.
    pub(crate) fn prefetch_entities(&self) {
        std::hint::black_box(self.entities.iter().fold(0, |all, (_, entity)| all ^ entity.to_bits()));
    }

    pub(crate) fn bind(&mut self, entity: Entity, agent: AgentId) {
        self.agents.insert(entity, agent);
        self.entities.insert(agent, entity);
        self.unbuilt.one(entity);
    }

    pub(crate) fn despawn(&mut self, entity: Entity) {
        let Some(agent) = self.agents.remove(&entity) else { return };
        // If the game has despawned it itself, another may have its slot by now.
        if self.entities.contains(agent) {
            self.entities.remove(agent);
        }
        self.moved.remove(&entity.to_bits());
        self.unbuilt.one(entity);
        self.gone.insert(agent, (entity, self.world.ai().clock().tick()));
        _ = self.world.despawn(&mut self.physics, agent);
    }

    pub(crate) fn forget_the_long_gone(&mut self) {
        let tick = self.world.ai().clock().tick();
        self.gone.retain(|_, &mut (_, went)| went + 2 >= tick);
    }

    /// Takes other shapes, and forgets what every entity was in the old ones.
    pub(crate) fn start_over(&mut self, shapes: Shapes) {
        self.physics = ShapePhysics::new(shapes);
        self.agents.clear();
        self.entities.clear();
        self.gone.clear();
        self.moved.clear();
        self.scenery.clear();
        self.unbuilt.all();
    }

    /// Logs a refusal of some part of an entity, unless it is the same as the last.
    pub(crate) fn report(
        &mut self,
        world: &World,
        entity: Entity,
        part: &'static str,
        outcome: Result<(), impl Display>,
    ) {
        let Err(error) = outcome else {
            self.problems.remove(&(entity, part));
            return;
        };
        let problem = format!("Hulldown refuses the {part} of {}: {error}", label(entity, world.get(entity)));
        if self.problems.get(&(entity, part)) != Some(&problem) {
            error!("{problem}");
            self.problems.insert((entity, part), problem);
        }
    }

    pub(crate) fn forget_problems_of_the_despawned(&mut self, world: &World) {
        self.problems.retain(|&(entity, _), _| world.get_entity(entity).is_ok());
    }
}

/// `None` for a part or a shape that Hulldown has added.
pub(crate) fn entity_of_key(key: u64) -> Option<Entity> {
    Entity::try_from_bits(key).filter(|_| !ShapePhysics::is_own_key(key))
}
