//! A scene that runs: a rapier world, an `AiWorld`, and a script.

mod audit;
mod bodies;
mod checker;
mod commands;
mod comparison;
mod doors;
mod draft;
mod frame;
mod hosted;
mod loading;
mod outcome;
mod physics;
mod placement;
mod platforms;
mod report;
mod rigs;
mod save;
mod saved;
mod scenery;
mod scripted;
mod snapshot;
mod spawn;
mod step;
mod threat;
mod tuning;

use std::fmt;
use std::time::Duration;

use hulldown::rapier3d::prelude::{ColliderHandle, PhysicsWorld};
use hulldown::{AgentId, Ai, AiWorld};

pub use self::draft::{Draft, Saved, TypedText};
pub use audit::{
    Audit, AuditOptions, AuditReport, Barrier, BlindSpot, Coverage, Spot, WayPast, Waypoint, heat, route_edits,
};
pub use checker::{Checker, Inquiry, Verdict};
pub use comparison::Comparison;
pub use hosted::HostedScene;
pub use outcome::{Outcome, Side};
pub use step::TickTimes;

use crate::{Scene, SceneError};
use physics::ClonablePhysics;
use saved::State;

/// A scene under way. A clone, or a save that is loaded, goes on exactly as the original does.
#[derive(Clone)]
pub struct Simulation {
    scene: Scene,
    world: AiWorld,
    physics: ClonablePhysics,
    state: State,
    times: TickTimes,
    /// Bodies have come, gone or jumped since the `Ai` last read the world.
    is_unread: bool,
}

impl Simulation {
    /// Sets a scene up, with all that is there from the start. No tick has run yet.
    pub fn new(scene: &Scene) -> Result<Self, SceneError> {
        let mut simulation = Self::empty(scene)?;
        simulation.spawn_due()?;
        simulation.check_later_spawns()?;
        Ok(simulation)
    }

    /// An `AiWorld` with the scene's world-wide settings and brains, and nothing in the world.
    fn empty(scene: &Scene) -> Result<Self, SceneError> {
        let (physics, state, times) = Default::default();
        let mut world = AiWorld::with_seed(scene.seed());
        world.set_fixed_colliders_reported(true);
        let mut simulation = Self { scene: scene.clone(), world, physics, state, times, is_unread: true };
        simulation.configure()?;
        Ok(simulation)
    }

    /// The scene, with all that [`add_script`](Self::add_script) has added to its text.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The bodies, health, shells and level, as a game would have them.
    pub fn world(&self) -> &AiWorld {
        &self.world
    }

    /// The same, to give a task or change health. As with [`ai_mut`](Self::ai_mut), that does not enter the scene's text.
    pub fn world_mut(&mut self) -> &mut AiWorld {
        &mut self.world
    }

    /// The senses, targets and brains.
    pub fn ai(&self) -> &Ai {
        self.world.ai()
    }

    /// The same, to change settings such as threads. What is commanded here does not enter the scene's text, and
    /// agents must come and go by the scene alone.
    pub fn ai_mut(&mut self) -> &mut Ai {
        self.world.ai_mut()
    }

    /// The rapier world. It is stepped only in scenes with vehicles or people, so take an agent's pose from its body.
    pub fn physics(&self) -> &PhysicsWorld {
        &self.physics
    }

    /// The tick that ran last.
    pub fn tick(&self) -> Option<u64> {
        self.state.ticks.checked_sub(1)
    }

    /// The time of that tick.
    pub fn time(&self) -> Duration {
        self.scene.time_of(self.tick().unwrap_or(0))
    }

    /// Whether the scene's last tick has run. Stepping on beyond it is allowed.
    pub fn is_finished(&self) -> bool {
        self.state.ticks > self.scene.last_tick()
    }

    /// Moves the last tick.
    pub fn set_duration(&mut self, duration: Duration) -> Result<(), SceneError> {
        self.scene = self.scene.with_duration(duration)?;
        Ok(())
    }

    /// The agent of that name, while it exists.
    pub fn agent(&self, name: &str) -> Option<AgentId> {
        self.state.index_of(&self.scene, name).map(|index| self.state.actors[index].id)
    }

    /// An agent's name, also after it has despawned.
    pub fn name(&self, agent: AgentId) -> Option<&str> {
        Some(&self.scene.definition().agents[self.index(agent)?].name)
    }

    /// The collider of the obstacle of that name, while it exists.
    pub fn obstacle(&self, name: &str) -> Option<ColliderHandle> {
        *self.state.obstacles.get(self.scene.definition().obstacle_names.index(name)?)?
    }

    /// Adds `[[script]]` entries to the running scene and to its text, all or none. Those without `at` run on the
    /// next tick. Running the new text from the start gives the same as going on from here.
    ///
    /// ```
    /// # use hulldown_scenes::{Scene, Simulation};
    /// let mut simulation = Simulation::new(&Scene::load("patrol")?)?;
    /// simulation.add_script("[[script]]\ndo = 'set'\nagent = 'gate guard'\nsight = { range = 90 }")?;
    /// assert!(simulation.scene().text().contains("range = 90"));
    /// # Ok::<(), hulldown_scenes::SceneError>(())
    /// ```
    pub fn add_script(&mut self, entries: &str) -> Result<(), SceneError> {
        let next = (self.scene.definition().timing.seconds(self.state.ticks) * 1e7).round() / 1e7;
        let edited = self.scene.with_more("script", entries, Some(next))?;
        let past = |scene: &Scene| scene.definition().script.partition_point(|timed| timed.tick < self.state.ticks);
        let spawned = |scene: &Scene| scene.definition().agents.partition_point(|it| it.spawn_tick < self.state.ticks);
        if past(&edited) != past(&self.scene) || (self.state.ticks > 0 && spawned(&edited) != spawned(&self.scene)) {
            return Err(self
                .scene
                .error(format!("a command cannot be added in the past: the next tick is at {next} s")));
        }
        self.scene = edited;
        Ok(())
    }

    fn index(&self, agent: AgentId) -> Option<usize> {
        self.state.actors.binary_search_by_key(&agent, |actor| actor.id).ok()
    }
}

impl State {
    /// Where an agent that exists stands among the scene's agents and the actors.
    fn index_of(&self, scene: &Scene, name: &str) -> Option<usize> {
        let index = scene.definition().agent_names.index(name)?;
        self.actors.get(index)?.body.map(|_| index)
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation").field("scene", &self.scene).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
