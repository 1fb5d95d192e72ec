//! The sensor manager: what a game tells it, and the two calls that make a tick.

use hulldown_core::internal::{ListWriterExt, Measurement, NewEvent, empty_list, renumber_sensors};
use hulldown_core::{AgentId, Clock, Distances, Error, Event, Publisher, Roster, Subscription, TargetLists};
use rapier3d::dynamics::{RigidBodyHandle, RigidBodySet};
use rapier3d::geometry::{Aabb, ColliderHandle, ColliderSet, Group};
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::BoundingVolume;

use crate::clarity::{Scales, Surroundings};
use crate::collider::{ColliderState, is_ignored};
use crate::geometry::is_usable;
use crate::light::Lights;
use crate::noise::{Heard, Noise};
use crate::notice::{Noticed, Noticing};
use crate::obstacles::Obstacles;
use crate::pass::{Input, Pass};
use crate::records::{ObstacleRecords, Records, Schedule, SharedSenses};
use crate::settings::{Obstacle, Senses};
use crate::spread::Spreading;
use crate::suite::{Suites, Views, run_probes, run_receivers};
use crate::threads::Threads;
use crate::world::{Walls, World};

/// Senses for all agents at once. On each tick, call [`read_world`](Self::read_world) and then [`sense`](Self::sense).
///
/// A clone, or a restored copy once it has read the world, goes on identically. Neither has subscribers, unless it
/// [takes over](Self::take_over_from).
///
/// ```
/// use hulldown_core::{Clock, Profile, Roster};
/// use hulldown_sensors::{Senses, SensorManager, Sight};
/// use rapier3d::prelude::*;
///
/// let (mut physics, mut roster, mut sensors) = (PhysicsWorld::new(), Roster::new(), SensorManager::new());
/// let (guard, fox) = (roster.insert(Profile::new().team(1))?, roster.insert(Profile::new().team(2))?);
/// for (agent, z) in [(guard, 0.0), (fox, -10.0)] {
///     let body = RigidBodyBuilder::fixed().translation(Vec3::new(0.0, 0.0, z));
///     let (body, _) = physics.insert(body, ColliderBuilder::ball(0.5));
///     sensors.insert(agent, body, Senses::new().sight(Sight::new().fov_degrees(90.0)))?;
/// }
///
/// sensors.read_world(&mut roster, &physics.bodies, &physics.colliders);
/// sensors.sense(&roster, &Clock::new(), &mut Vec::new());
/// assert_eq!(sensors.lists().of(guard).get(fox).map(|contact| contact.distance), Some(9.5));
/// assert!(sensors.lists().of(fox).is_empty(), "the fox faces away");
/// # Ok::<(), hulldown_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct SensorManager {
    pub(crate) records: Records,
    pub(crate) obstacles: ObstacleRecords,
    pub(crate) ray_budget: Option<u32>,
    pub(crate) pending_noises: Vec<Noise>,
    pub(crate) noises: Vec<Noise>,
    /// Those that had to wait, oldest first, and for how many ticks.
    pub(crate) late_noises: Vec<(Noise, u8)>,
    pub(crate) lists: TargetLists,
    pub(crate) rays_cast: u64,
    pub(crate) lights: Lights,
    pub(crate) noticing: Noticing,
    pub(crate) scales: Scales,
    pub(crate) suites: Suites,
    // The rest is not saved.
    pub(crate) noticed: Vec<Noticed>,
    pub(crate) world: World,
    pub(crate) heard: Vec<Heard>,
    pub(crate) walls: Walls,
    /// The count of the changes to the records when the longest range of hearing was found, and that range.
    pub(crate) longest_hearing: (Option<u64>, Option<f32>),
    pub(crate) spreading: Spreading,
    pass: Pass,
    /// Memory that receivers and probes work in.
    bearings: Vec<Measurement>,
    keys: Vec<u32>,
    publisher: Publisher,
    threads: Threads,
}

/// Agents and settings.
impl SensorManager {
    /// A manager with no agents.
    pub fn new() -> Self {
        Self::default()
    }

    /// What [`insert`](Self::insert) would refuse for that agent, or with `None` for a new one.
    pub fn check(&self, agent: Option<AgentId>, body: RigidBodyHandle, senses: &Senses) -> Result<(), Error> {
        self.check_scale(senses)?;
        self.records.check(agent, body, senses)
    }

    /// Refuses settings that name a scale which has not been [added](Self::add_scale).
    pub fn check_scale(&self, senses: &Senses) -> Result<(), Error> {
        let mut sights = senses.sight.iter().chain(senses.sensors.iter().map(|sensor| &sensor.sight));
        sights.try_for_each(|sight| self.scales.check(sight.custom_scale.as_deref()))
    }

    /// Adds an agent of the roster, or changes its settings, in which case it keeps what it senses.
    ///
    /// Refuses a setting that is out of range, and a body that belongs to another agent.
    pub fn insert(&mut self, agent: AgentId, body: RigidBodyHandle, senses: Senses) -> Result<(), Error> {
        self.check_scale(&senses)?;
        self.world.note_new_settings(agent.slot());
        let before = self.records.agents.get(agent).map(|record| record.settings.clone());
        self.records.insert(agent, body, senses)?;
        self.fit_suite(agent);
        if let Some(before) = before {
            self.follow_sensors(agent, &before);
        }
        Ok(())
    }

    /// Lets each sensor that keeps its name keep its contacts, wherever it now stands among the agent's sensors.
    fn follow_sensors(&mut self, agent: AgentId, before: &SharedSenses) {
        let Some(names) = self.records.agents.get(agent).map(|record| record.settings.names()) else { return };
        if before.names().eq(names.clone()) {
            return;
        }
        renumber_sensors(&mut self.publisher, &mut self.lists, agent, |sensors| {
            let had = before.names().enumerate().filter(|(number, _)| sensors >> number & 1 != 0);
            had.filter_map(|(_, old)| names.clone().position(|new| new == old)).fold(0, |set, number| set | 1 << number)
        });
    }

    /// Makes the state of an agent's mounts, sensors and probes match its settings.
    pub(crate) fn fit_suite(&mut self, agent: AgentId) {
        match self.records.equipment(agent) {
            Some(equipment) => self.suites.states.get_or_insert_with(agent, Default::default).fit(equipment),
            None => drop(self.suites.states.remove(agent)),
        }
    }

    /// Takes an agent out, and gives its own `unseen`s at once. Others lose it on the next pass.
    ///
    /// Colliders that it leaves in the world become obstacles.
    pub fn remove(&mut self, agent: AgentId, events: &mut Vec<Event>) {
        self.blind(agent, events);
        let centre = self.world.geometry(agent).map(|geometry| geometry.outline.centre);
        for noise in self.pending_noises.iter_mut().filter(|noise| noise.maker == Some(agent)) {
            noise.position = noise.position.or(centre);
        }
        self.records.remove(agent);
        self.suites.states.remove(agent);
        self.world.remove(agent);
        self.lights.remove_agent(agent);
    }

    /// Empties an agent's list, as its death does, and gives the `unseen`s at once. If it can see, it starts afresh.
    pub fn blind(&mut self, agent: AgentId, events: &mut Vec<Event>) {
        events.extend(self.lists.of(agent).agents().map(|other| Event::unseen(agent, other)));
        empty_list(&mut self.publisher, &mut self.lists, agent);
        self.noticing.memory.clear(agent);
        if let Some(suite) = self.suites.states.get_mut(agent) {
            suite.stop();
        }
        if let Some(record) = self.records.agents.get_mut(agent) {
            record.schedule = Schedule::default();
            self.records.changes += 1;
        }
    }

    /// The agent's settings.
    pub fn senses(&self, agent: AgentId) -> Option<&Senses> {
        self.records.agents.get(agent).map(|record| &record.settings.senses)
    }

    /// The agent's main body.
    pub fn body(&self, agent: AgentId) -> Option<RigidBodyHandle> {
        self.records.agents.get(agent).map(|record| record.body)
    }

    /// Says whom an agent checks on every tick, also between scans and beyond the ray budget: its current target.
    #[inline]
    pub fn track(&mut self, agent: AgentId, target: Option<AgentId>) {
        self.records.track(agent, target, self.world.agents.len());
    }

    /// Names a collider, or says what it does to sight and sound. That is forgotten when the collider is removed.
    ///
    /// A density that [`Obstacle::check`] would refuse dims nothing, and is warned of.
    pub fn set_obstacle(&mut self, collider: ColliderHandle, obstacle: Obstacle) {
        self.world.note_new_obstacle(collider);
        self.obstacles.set(collider, obstacle);
    }

    /// What was set for a collider.
    pub fn obstacle(&self, collider: ColliderHandle) -> Option<&Obstacle> {
        self.obstacles.get(collider)
    }

    /// A collider as the next reading of the world would find it, with its [`Obstacle`], its agent's `blocks_sight` and
    /// the ignored groups applied. `None` if it is not in the set.
    pub fn collider(
        &self,
        handle: ColliderHandle,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
    ) -> Option<ColliderState> {
        let collider = colliders.get(handle)?;
        let owner = collider.parent().and_then(|body| self.records.of_body(body));
        Some(ColliderState::read(collider, bodies).with_settings(
            self.obstacle(handle).and_then(Obstacle::blocking),
            owner.is_none_or(|owner| owner.settings.senses.blocks_sight),
            is_ignored(collider, self.ignored_groups()),
        ))
    }

    /// Rules out collision groups, such as debris and shells: a collider that is a member of these alone blocks nothing.
    pub fn set_ignored_groups(&mut self, groups: Group) {
        self.obstacles.set_ignored_groups(groups);
        self.world.colliders.wake_all();
    }

    /// The groups that are ruled out. Default: none.
    pub(crate) fn ignored_groups(&self) -> Group {
        self.obstacles.ignored_groups()
    }

    /// Promises that the game [reports](Self::report_collider) each change to a fixed collider, so that a tick need not look at
    /// them. Default: false, and every collider is compared on every tick. It is not saved.
    ///
    /// A collider is fixed if it is part of no agent, and has either no body or a fixed one.
    pub fn set_fixed_colliders_reported(&mut self, reported: bool) {
        self.world.colliders.set_reported(reported);
    }

    /// Says that a collider has been added, moved, edited, switched or removed, or that its body has. The next reading of the
    /// world looks at it. That is needed only after [`set_fixed_colliders_reported`](Self::set_fixed_colliders_reported).
    pub fn report_collider(&mut self, collider: ColliderHandle) {
        self.world.colliders.report(collider);
    }

    /// Limits the rays that scans cast on one tick. Default: no limit.
    ///
    /// Scans that do not fit wait, longest-waiting first, and their last list stands. One scan always runs, and each
    /// agent's current target is checked on top of the budget.
    pub fn set_ray_budget(&mut self, rays: Option<u32>) {
        self.ray_budget = rays;
    }

    /// The limit on the rays of one tick.
    pub fn ray_budget(&self) -> Option<u32> {
        self.ray_budget
    }

    /// Senses on so many threads (1 to 256; others are clamped), with the same results. Default: 1.
    ///
    /// It needs the feature `parallel`, and is not saved. A few hundred agents are always sensed on the caller's thread.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads.set_count(threads);
    }

    /// The number of threads that it may use.
    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    /// Opens a channel that gets the lists of each pass. See [`Publisher::subscribe`].
    pub fn subscribe(&mut self, capacity: usize) -> Subscription {
        self.publisher.subscribe(capacity)
    }

    /// Takes the subscriptions and threads of the manager that this one replaces, as after a rollback or a load.
    ///
    /// It also takes its working memory and the meshes that it has prepared, so that the next tick costs no more than any.
    pub fn take_over_from(&mut self, replaced: &mut Self) {
        self.publisher = std::mem::take(&mut replaced.publisher);
        self.threads = std::mem::take(&mut replaced.threads);
        self.pass = std::mem::take(&mut replaced.pass);
        self.pass.forget_last_pass();
        self.world.colliders.set_reported(replaced.world.colliders.are_reported());
        // The game may have reported to the other what this one has not heard of.
        self.world.colliders.wake_all();
        self.world.colliders.shapes.inherit(&replaced.world.colliders.shapes);
        self.spreading.inherit(&mut replaced.spreading, &replaced.world);
    }
}

/// The tick.
impl SensorManager {
    /// Makes a noise, which is heard on the next pass.
    pub fn noise(&mut self, noise: Noise) -> Result<(), Error> {
        if let Some(maker) = noise.maker.filter(|&maker| !self.records.agents.contains(maker)) {
            return Err(Error::UnknownAgent(maker));
        }
        noise.check()?;
        self.pending_noises.push(noise);
        Ok(())
    }

    /// Reads every pose and shape, and writes each agent's placement to the roster. It may be called at any time, and
    /// every question about geometry is answered from the last call.
    pub fn read_world(&mut self, roster: &mut Roster, bodies: &RigidBodySet, colliders: &ColliderSet) {
        // A noise sounds where its maker was when it was made.
        self.pending_noises.iter_mut().for_each(|noise| noise.place(roster));
        self.world.read((&self.records, &mut self.obstacles), roster, (bodies, colliders), &self.threads);
        self.suites.read(&self.records, bodies);
        self.spreading.follow(&self.world);
        self.lights
            .place(|carrier| Some(*bodies.get(self.records.agents.get(carrier)?.body)?.position()).filter(is_usable));
    }

    /// Hears the noises, turns the mounts, senses, and publishes the lists. Adds each `heard`, then each `illuminated`, then
    /// for each agent in turn its `unseen`s and `seen`s, and last each `noticed`, to `events`.
    pub fn sense(&mut self, roster: &Roster, clock: &Clock, events: &mut Vec<Event>) {
        self.noticed.clear();
        self.hear(roster, events);
        self.prepare_spreading();

        self.lights.commit();
        self.suites.turn(&self.records, roster, clock);
        run_receivers(&mut self.suites, (&self.world, roster, &self.records), clock, (&mut self.bearings, events));
        run_probes(&mut self.suites, (&self.world, roster, &self.records), clock, &mut self.keys);
        let (lights, scales) = (&self.lights, &self.scales);
        let (world, last_lists, threads) = (&self.world, &self.lists, &self.threads);
        let input = Input { world, roster, clock, last_lists, ray_budget: self.ray_budget, threads, lights, scales };
        let lists = self.publisher.publish(clock, |lists| {
            self.rays_cast = self.pass.run(input, (&mut self.records, &mut self.suites), lists, events);
            self.bearings.drain(..).for_each(|bearing| lists.measurement(bearing));
        });
        self.lists = lists;

        let surroundings = Surroundings { world, roster, lights, scales };
        let views = Views { world, roster, records: &self.records, suites: &self.suites };
        self.noticing.run(&surroundings, (views, &self.pass), clock, &mut self.noticed);
        events.extend(self.noticed.iter().map(|noticed| noticed.event(&self.noticing.clues)));
    }

    /// What everyone sensed on the last pass.
    #[inline]
    pub fn lists(&self) -> &TargetLists {
        &self.lists
    }

    /// The noises of the last pass, heard or not, each with its position.
    pub fn noises(&self) -> &[Noise] {
        &self.noises
    }

    /// Who heard what on the last pass, in the order of the `heard` events. It is not saved.
    pub fn heard(&self) -> &[Heard] {
        &self.heard
    }

    /// How many rays the last pass cast at sight points.
    pub fn rays_cast(&self) -> u64 {
        self.rays_cast
    }
}

/// The world as it was last read.
impl SensorManager {
    /// The agents whose main body was gone, in agent order.
    pub fn vanished(&self) -> &[AgentId] {
        &self.world.vanished
    }

    /// The agent of which a collider is a part.
    pub fn agent_of(&self, collider: ColliderHandle) -> Option<AgentId> {
        self.world.agent_of(collider)
    }

    /// The box round the agent's solid colliders, if it has any.
    pub fn bounds(&self, agent: AgentId) -> Option<Aabb> {
        self.world
            .parts_of(&self.world.geometry(agent)?.outline)
            .map(|(copy, pose)| copy.aabb(&pose))
            .reduce(|a, b| a.merged(&b))
    }

    /// Where the agent looks and listens from. It looks along the pose's −Z.
    pub fn eye(&self, agent: AgentId) -> Option<Pose> {
        self.world.geometry(agent).map(|geometry| Pose::from_parts(geometry.eye, geometry.eye_rotation))
    }

    pub(crate) fn views<'a>(&'a self, roster: &'a Roster) -> Views<'a> {
        Views { world: &self.world, roster, records: &self.records, suites: &self.suites }
    }

    pub(crate) fn surroundings<'a>(&'a self, roster: &'a Roster) -> Surroundings<'a> {
        Surroundings { world: &self.world, roster, lights: &self.lights, scales: &self.scales }
    }

    /// Rays on the level, for brains.
    #[inline]
    pub fn obstacles(&self) -> Obstacles<'_> {
        Obstacles(&self.world)
    }
}

impl Distances for SensorManager {
    /// From the agent's eye to the other's nearest surface, or to its origin if it has no solid collider.
    fn distance(&self, agent: AgentId, other: AgentId) -> Option<f32> {
        Some(self.world.distance(self.world.geometry(agent)?.eye, &self.world.geometry(other)?.outline))
    }

    fn gap(&self, agent: AgentId, other: AgentId) -> Option<f32> {
        Some(self.world.gap(&self.world.geometry(agent)?.outline, &self.world.geometry(other)?.outline))
    }
}

impl std::fmt::Debug for SensorManager {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SensorManager")
            .field("agents", &self.records.agents.iter().count())
            .field("contacts", &self.lists.contact_count())
            .field("rays_cast", &self.rays_cast)
            .finish_non_exhaustive()
    }
}

/// Runs `work` on each of the manager's threads that is worth waking for so many agents, so that later stages need no others.
pub fn on_each_thread(sensors: &SensorManager, agents: usize, work: &(dyn Fn() + Sync)) {
    sensors.threads.for_each(agents, || {}, 0..sensors.threads.count(), |_| work());
}

/// The colliders that have been reported since the last call. `None` if any may have changed.
pub fn take_reports(sensors: &mut SensorManager) -> Option<Vec<ColliderHandle>> {
    sensors.world.colliders.take_reports_for_bodies()
}
