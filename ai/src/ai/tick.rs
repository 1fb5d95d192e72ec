use std::time::Duration;

use hulldown_core::{AgentId, AgentMap, Clock, Event, Roster};
use hulldown_handler::internal::{HandlersExt, update_with_helpers};
use hulldown_handler::{Dispatch, Handlers, Observation, Target};
use hulldown_sensors::SensorManager;
use hulldown_sensors::internal::on_each_thread;
use rapier3d::dynamics::RigidBodySet;
use rapier3d::geometry::ColliderSet;

use super::stamp::SettingsStamp;
use super::times::{StageTimes, Stopwatch};
use crate::brain::{BrainStatus, Brains, Orders, Stages};
use crate::cursor::OpenCursor;
use crate::layer::Layer;

/// The senses, target handlers and brains of every agent in one rapier world.
///
/// Call [`update`](Self::update) once a tick, after the physics step. Commands between two updates act at once, and
/// their events come first among those of the next. A clone goes on exactly as the original does, which is all that
/// rollback needs; [`save`](Self::save) gives the same as bytes.
///
/// ```
/// use hulldown::prelude::*;
/// use hulldown::rapier3d::prelude::*;
/// # use std::time::Duration;
///
/// let mut physics = PhysicsWorld::new();
/// let (post, _) = physics.insert(RigidBodyBuilder::fixed(), ColliderBuilder::ball(0.5));
/// let (den, _) = physics.insert(RigidBodyBuilder::fixed().translation(Vec3::X * 9.0), ColliderBuilder::ball(0.5));
///
/// let mut ai = Ai::new();
/// let guard = ai.spawn(post, Agent::new().team(1).sight(Sight::new()))?;
/// let fox = ai.spawn(den, Agent::new().team(2))?;
/// ai.update(&physics.bodies, &physics.colliders, Duration::from_millis(20));
/// assert_eq!(ai.target(guard).map(Target::agent), Some(fox));
/// # Ok::<(), hulldown::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Ai {
    pub(crate) clock: Clock,
    pub(crate) roster: Roster,
    pub(crate) sensors: SensorManager,
    pub(crate) handlers: Handlers,
    pub(crate) brains: Brains,
    pub(crate) cursors: AgentMap<OpenCursor>,
    pub(crate) events: Vec<Event>,
    /// The events of commands, which belong to the next tick.
    pub(crate) pending: Vec<Event>,
    /// The health that hits and heals have taken and given, if an `AiWorld` has yet to book that.
    pub(crate) health_changes: Option<Vec<(AgentId, f32)>>,
    pub(crate) times: StageTimes,
    pub(crate) attachment: Attachment,
    pub(crate) stamp: SettingsStamp,
}

impl Ai {
    /// No agents, and seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// No agents. Every agent's random stream will come from `seed`.
    pub fn with_seed(seed: u64) -> Self {
        Self { roster: Roster::with_seed(seed), ..Self::default() }
    }

    /// Runs one tick, `dt` after the last: sensors, awareness, threat, handlers, roles, stares, brains.
    ///
    /// The first is tick 0 at time 0, whatever its `dt`, and already senses. `dt` may vary.
    ///
    /// An `Ai` that was deserialized and lacks some of the game's code logs an error and runs no tick, since it would go
    /// on differently from the one that was saved. [`attach`](Self::attach) returns that error.
    pub fn update(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet, dt: Duration) {
        if !self.is_ready() {
            return;
        }
        let mut stopwatch = Stopwatch::start();
        self.apply_requests();
        self.apply_sensor_orders();
        self.read_world(bodies, colliders);
        self.begin_events();
        self.clock.advance(dt);

        self.track_changed_targets();
        let located = |agent| self.handlers.target(agent).filter(|target| target.is_located());
        self.sensors.follow_targets(|agent| located(agent).map(|it| it.aim_point().unwrap_or(it.position())));
        self.handlers.release_lists();
        self.sensors.sense(&self.roster, &self.clock, &mut self.events);
        self.times.sensors = stopwatch.lap();

        self.run_handlers();
        self.track_changed_targets();
        self.forget_ended_switches();
        self.times.handler = stopwatch.lap();

        let stages = Stages::new(&mut self.roster, &self.sensors, &self.handlers, self.clock);
        self.brains.think(stages, &mut self.events);
        self.times.brains = stopwatch.lap();
    }

    /// Reads where everyone is, without running a tick. An agent whose body is gone is despawned.
    ///
    /// [`update`](Self::update) does this itself. Call it before a command or query that should see a spawn or a jump
    /// since the last update, and after a load.
    pub fn read_world(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet) {
        self.sensors.read_world(&mut self.roster, bodies, colliders);
        let mut vanished = self.sensors.vanished().to_vec();
        vanished.sort_unstable();
        for agent in vanished {
            self.despawn(agent).ok();
        }
    }

    /// What happened on the last tick, in order. They last until the next update.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What an agent knows of its target, if it has one.
    #[inline]
    pub fn target(&self, agent: AgentId) -> Option<&Target> {
        self.handlers.target(agent)
    }

    /// The state that an agent's brain is in. `None` without a brain, before its first tick, and while it does not live.
    #[inline]
    pub fn state(&self, agent: AgentId) -> Option<&str> {
        self.brains.state(agent)
    }

    /// What an agent's brain wants its body to do on the next tick.
    #[inline]
    pub fn orders(&self, agent: AgentId) -> Option<&Orders> {
        self.brains.orders(agent)
    }

    /// Whether an agent's brain has slept through the last tick, and nothing has disturbed it since. Its state and its orders
    /// are then those of the tick before, so a game that copies them for thousands of agents can pass it over.
    #[inline]
    pub fn has_brain_slept(&self, agent: AgentId) -> bool {
        self.brains.alarms.stands(agent, &self.clock)
    }

    /// A hint for a loop that reads the targets of thousands of agents in their order. Call it for each, and the processor
    /// fetches those of the agents who come next meanwhile.
    #[inline]
    pub fn read_ahead(&self, agent: AgentId) {
        hulldown_handler::internal::fetch_handler_after(&self.handlers, agent);
    }

    /// An agent's brain, its state, and why it is in that state.
    pub fn brain(&self, agent: AgentId) -> Option<BrainStatus> {
        self.brains.status(agent, &self.clock)
    }

    /// What the brains drew and scored on the last tick, while [explaining](Self::set_explaining).
    pub fn layers(&self) -> &[Layer] {
        self.brains.layers()
    }

    /// The number and time of the last tick.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// Every agent: teams, life, places, relations, `can_damage`.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The sensors: target lists, explanations of sight, rays on the level.
    pub fn sensors(&self) -> &SensorManager {
        &self.sensors
    }

    /// The handlers: who is on whom, the pool, roles, awareness, threat tables, stares.
    pub fn handlers(&self) -> &Handlers {
        &self.handlers
    }

    /// How long each stage of the last update took.
    pub fn stage_times(&self) -> StageTimes {
        self.times
    }

    pub(super) fn dispatch(&mut self) -> Dispatch<'_> {
        self.handlers.dispatch(&mut self.roster, &mut self.pending).measuring_by(&self.sensors)
    }

    pub(super) fn note_new_settings(&mut self) {
        self.stamp = SettingsStamp::default();
    }

    fn begin_events(&mut self) {
        hulldown_core::internal::recycle(&mut self.events, self.roster.ids().len());
        self.events.append(&mut self.pending);
    }

    /// The sensors check each current target on every tick, so they must know of every change.
    fn track_changed_targets(&mut self) {
        self.handlers.take_changed_targets(|agent, target| self.sensors.track(agent, target));
    }

    fn run_handlers(&mut self) {
        let mut dispatch = self.handlers.dispatch(&mut self.roster, &mut self.pending);
        for heard in self.sensors.heard() {
            dispatch.hear(heard.agent, heard.maker, heard.position, heard.strength).ok();
        }
        for it in self.sensors.noticed() {
            let observation = Observation::at(it.position).other(it.target).tag(it.tag.clone()).strength(it.strength);
            dispatch.notice(it.agent, observation).ok();
        }
        let dispatch = self.handlers.dispatch(&mut self.roster, &mut self.events).measuring_by(&self.sensors);
        update_with_helpers(dispatch, self.sensors.lists(), &|agents, work| {
            on_each_thread(&self.sensors, agents, work)
        });
    }

    fn apply_requests(&mut self) {
        self.note_switches();
        for request in self.brains.requests.drain(..) {
            // A command of the game's may have changed the target since, and outranks the brain.
            if self.handlers.target(request.agent).map(Target::agent) == request.target {
                request
                    .apply(&mut self.handlers.dispatch(&mut self.roster, &mut self.pending).measuring_by(&self.sensors))
                    .ok();
            }
        }
    }
}

/// Whether an `Ai` is known to have all the code that its state names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Attachment {
    #[default]
    Whole,
    /// It has just been deserialized.
    Unchecked,
    /// An update has found something missing, and said so.
    Lacking,
}
