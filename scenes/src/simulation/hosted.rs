//! A scene in a game's own `AiWorld`, on the game's own physics engine.
//!
//! The scene's code is that of a [`Simulation`], which borrows the game's world and shapes for as long as it runs.

use std::mem::swap;
use std::time::Duration;

use hulldown::bodies::ShapePhysics;
use hulldown::rapier3d::prelude::ColliderHandle;
use hulldown::{AgentId, AiWorld};
use hulldown_core::message_pack;

use super::saved::State;
use super::{Outcome, Simulation};
use crate::{Record, Scene, SceneError};

/// The spawns, paths and script of a scene, for a host that steps the physics and the `AiWorld` itself.
///
/// On each tick, call [`before_physics`](Self::before_physics) before the world's own, and
/// [`after_physics`](Self::after_physics) between the physics step and the world's own. Both change the shapes directly, and make
/// no requests. The host then brings its engine in line with the scene's [`agents`](Self::agents) and
/// [`obstacles`](Self::obstacles).
#[derive(Clone, Debug)]
pub struct HostedScene {
    simulation: Simulation,
    elapsed: Duration,
}

impl HostedScene {
    /// [Resets](AiWorld::reset) the world, and gives it the scene's settings and brains. If the scene is refused, nothing changes.
    ///
    /// Nothing has spawned yet. A scene's first tick has a `dt` of zero.
    pub fn start(scene: &Scene, world: &mut AiWorld, physics: &mut ShapePhysics) -> Result<Self, SceneError> {
        let mut simulation = Simulation::new(scene)?;
        simulation.state = State::default();
        simulation.physics = Default::default();
        simulation.world = AiWorld::new();
        let mut hosted = Self { simulation, elapsed: Duration::ZERO };
        world.reset(physics, scene.seed());
        hosted.with_world(world, physics, Simulation::configure)?;
        Ok(hosted)
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.simulation.scene
    }

    /// Whether the scene's last tick has run. The game may go on beyond it.
    pub fn is_finished(&self) -> bool {
        self.simulation.is_finished()
    }

    /// Runs the spawns and commands that fall due by the end of a step of `dt`, which need not be as long as the scene's own.
    pub fn before_physics(&mut self, world: &mut AiWorld, physics: &mut ShapePhysics, dt: Duration) {
        self.elapsed = self.elapsed.saturating_add(dt);
        let now = self.elapsed.saturating_add(dt / 2);
        self.with_world(world, physics, |simulation| {
            while simulation.scene.time_of(simulation.state.ticks) <= now {
                // Every spawn has been tried on a copy.
                simulation.spawn_due().unwrap_or_else(|error| tracing::warn!("{error}"));
                simulation.world.end_dying(dt);
                simulation.run_script();
                let scene = &simulation.scene;
                simulation.move_platforms(Some(scene.time_of(simulation.state.ticks) - simulation.time()));
                simulation.state.ticks += 1;
            }
            if simulation.is_dynamic() {
                simulation.read_world();
            }
        });
    }

    /// Puts whatever follows a path where it belongs after the step, whose length is the `dt` of `physics`.
    pub fn after_physics(&mut self, world: &mut AiWorld, physics: &mut ShapePhysics) {
        let dt = physics.dt;
        let Some(tick) = self.simulation.tick() else { return };
        self.with_world(world, physics, |simulation| {
            simulation.state.ticks = tick;
            simulation.move_platforms(None);
            simulation.follow_paths();
            simulation.count_travel(dt);
            simulation.state.ticks = tick + 1;
            simulation.is_unread = false;
        });
    }

    /// Takes note of the first `win` of the scene that the last tick has met. Call it after the world's own `after_physics`.
    pub fn check_wins(&mut self, world: &mut AiWorld) {
        self.with_ai_world(world, Simulation::check_wins);
    }

    /// How the fight ended, once it has, by the rules of [`Simulation::outcome`]. The game's own agents count too.
    pub fn outcome(&mut self, world: &mut AiWorld) -> Option<Outcome> {
        self.with_ai_world(world, |simulation| simulation.outcome())
    }

    /// The scene's agents that have spawned and that its script has not removed, with their names.
    pub fn agents(&self) -> impl Iterator<Item = (&str, AgentId)> {
        let agents = self.scene().definition().agents.iter().zip(&self.simulation.state.actors);
        agents.filter(|(_, actor)| actor.body.is_some()).map(|(agent, actor)| (&*agent.name, actor.id))
    }

    /// The same for its obstacles.
    pub fn obstacles(&self) -> impl Iterator<Item = (&str, ColliderHandle)> {
        let obstacles = self.scene().definition().obstacles.iter().zip(&self.simulation.state.obstacles);
        obstacles.filter_map(|(obstacle, collider)| Some((&*obstacle.name, (*collider)?)))
    }

    /// The events of the last tick as `hulldown run` prints them, and then each agent's status if that is wanted.
    pub fn records(&mut self, world: &mut AiWorld, physics: &mut ShapePhysics, with_statuses: bool) -> Vec<Record> {
        self.with_world(world, physics, |simulation| {
            simulation.records().chain(simulation.statuses().take_while(|_| with_statuses)).collect()
        })
    }

    /// How far the scene has come, to keep beside a save of the world and its shapes.
    pub fn progress(&self) -> Result<Vec<u8>, SceneError> {
        let progress = (self.scene().name(), self.elapsed, &self.simulation.state);
        rmp_serde::to_vec_named(&progress).map_err(|error| self.scene().error(format!("cannot be saved: {error}")))
    }

    /// The same scene, as far on as it was when it gave that [`progress`](Self::progress).
    pub fn at_progress(&self, progress: &[u8]) -> Result<Self, SceneError> {
        let (name, elapsed, state): (String, Duration, State) = message_pack::read(progress)
            .map_err(|error| self.scene().error(format!("its saved progress is damaged: {error}")))?;
        if name != self.scene().name() || !state.fits(self.scene()) {
            return Err(self.scene().error(format!("this is not the scene `{name}` as it was saved")));
        }
        Ok(Self { simulation: Simulation { state, ..self.simulation.clone() }, elapsed })
    }

    fn with_ai_world<T>(&mut self, world: &mut AiWorld, run: impl FnOnce(&mut Simulation) -> T) -> T {
        swap(world, &mut self.simulation.world);
        let outcome = run(&mut self.simulation);
        swap(world, &mut self.simulation.world);
        outcome
    }

    fn with_world<T>(
        &mut self,
        world: &mut AiWorld,
        physics: &mut ShapePhysics,
        run: impl FnOnce(&mut Simulation) -> T,
    ) -> T {
        self.simulation.physics.gravity = physics.gravity;
        physics.edit_sets(|bodies, colliders| {
            let mut trade = |simulation: &mut Simulation| {
                swap(bodies, &mut simulation.physics.bodies);
                swap(colliders, &mut simulation.physics.colliders);
            };
            trade(&mut self.simulation);
            let outcome = self.with_ai_world(world, run);
            trade(&mut self.simulation);
            outcome
        })
    }
}
