//! One tick.

use std::time::Duration;

use web_time::Instant;

use super::Simulation;

/// How long the parts of a tick took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TickTimes {
    /// Scripted motion, vehicles and rapier's step.
    pub physics: Duration,
    /// Of that, what goes into navmeshes and searches.
    pub navigation: Duration,
    /// All of sensing, from reading the world to the last list sent.
    pub sensors: Duration,
    /// Awareness, threat tables, handlers, roles and stares.
    pub handler: Duration,
    /// Brains.
    pub brains: Duration,
    /// The whole tick, with spawns and commands.
    pub tick: Duration,
}

impl Simulation {
    /// Runs the next tick, and returns its number. The first is tick 0.
    pub fn step(&mut self) -> u64 {
        let started = Instant::now();
        let tick = self.state.ticks;
        let dt = self.scene.time_of(tick) - self.time();
        // Every spawn has been tried on a copy.
        self.spawn_due().unwrap_or_else(|error| tracing::warn!("{error}"));
        self.world.end_dying(dt);
        self.run_script();

        let motion_started = Instant::now();
        self.move_platforms(Some(dt));
        self.run_physics(dt);
        self.move_platforms(None);
        self.follow_paths();
        self.count_travel(dt);
        let physics = motion_started.elapsed();

        self.world.after_physics(&*self.physics, dt);
        self.is_unread = false;
        self.state.ticks += 1;
        self.check_wins();
        let stages = self.world.ai().stage_times();
        let (sensors, handler, brains) = (stages.sensors, stages.handler, stages.brains);
        let navigation = self.world.navigation_time();
        self.times = TickTimes { physics, navigation, sensors, handler, brains, tick: started.elapsed() };
        tick
    }

    /// How long the last tick took.
    pub fn stage_times(&self) -> TickTimes {
        self.times
    }

    /// Whether anything in the scene needs rapier's solver.
    pub(super) fn is_dynamic(&self) -> bool {
        self.scene.definition().agents.iter().any(|agent| agent.body().is_some())
    }

    fn run_physics(&mut self, dt: Duration) {
        if !self.is_dynamic() {
            if self.scene.definition().agents.iter().any(|agent| agent.combat.is_some()) {
                self.read_world();
                self.world.before_physics(&mut *self.physics, dt);
            }
            // A step would empty this list.
            self.physics.colliders.take_removed();
            return;
        }
        self.read_world();
        self.world.before_physics(&mut *self.physics, dt);
        if !dt.is_zero() {
            self.physics.integration_parameters.dt = dt.as_secs_f32();
            self.physics.step();
        }
    }

    /// Lets the `Ai` see where things are now, before a command that needs to know.
    pub(super) fn read_world(&mut self) {
        if std::mem::take(&mut self.is_unread) {
            self.world.ai_mut().read_world(&self.physics.bodies, &self.physics.colliders);
        }
    }
}
