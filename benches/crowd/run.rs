//! Runs one case, and measures the library and the baseline on the same ticks.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use hulldown::prelude::*;
use hulldown::{Light, SENTRY, StageTimes, Zone};
use rapier3d::prelude::{ColliderBuilder, InteractionGroups};

use crate::baseline;
use crate::workload::{Build, Level, Walker, Workload};

const TICK: Duration = Duration::from_nanos(16_666_667);
/// Ticks before the measured ones, in which buffers find their size.
const WARM_UP: usize = 4;

/// Something done to a workload that might make the batch slow.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Twist {
    None,
    /// The default four sight points instead of the centre alone.
    FourPoints,
    Capsules,
    /// Boxes that hide what is behind them.
    Tanks,
    /// Ten agents see all round, across the whole map.
    FarSight,
    /// One agent is 100 km away.
    Stray,
    /// On each tick a hundredth of the agents despawn, and as many spawn.
    Churn,
    /// Fifty agents are registered targets, and the rest choose among them and take roles.
    Pool,
    /// Two zones and a falloff for everyone, in the dark, with a bush for every ten agents and a lamp for every fifty.
    Night,
    /// Everyone has a radio of this range, or of none.
    Radio(Option<f32>),
    /// Everyone follows a threat table, and engages whomever it senses.
    Threat,
    AlwaysAware,
    /// Four scans a second.
    SlowScans,
}

pub(crate) struct Case {
    pub workload: Workload,
    pub ai: Ai,
    ids: Vec<AgentId>,
    twist: Twist,
    /// Spawning everyone, and the first update.
    pub load: Duration,
    /// What the library has allocated and not freed.
    pub bytes_held: i64,
}

/// Medians over the measured ticks.
pub(crate) struct Figures {
    pub sensors: Duration,
    pub minds: Duration,
    pub update: Duration,
    /// Zero if it was not run.
    pub baseline: Duration,
    pub rays: u64,
    pub contacts: usize,
    /// The pairs on which the library and the baseline differ. Each was checked to graze an edge.
    pub grazing: usize,
    /// On the calling thread, in all measured ticks together.
    pub allocations: u64,
}

pub(crate) fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed(), result)
}

fn settings(walker: &Walker, twist: Twist) -> Agent {
    let sight = Sight::new().range(walker.range).fov_degrees(walker.fov_degrees);
    let agent = Agent::new().team(walker.team).sight(sight.clone()).brain(SENTRY).blocks_sight(twist == Twist::Tanks);
    let agent = if twist == Twist::FourPoints { agent } else { agent.sight_points([Vec3::ZERO]) };
    match (twist, walker.team) {
        (Twist::Pool, 1) => agent.target(Targeting::new().candidates(Candidates::Pool).roles(true)),
        (Twist::Pool, _) => agent.registered(true),
        (Twist::Radio(range), _) => agent.radio(Radio::new().range(range)),
        (Twist::Threat, _) => agent.target(Targeting::new().selector(Selector::Threat).auto_engage(true)),
        (Twist::AlwaysAware, _) => agent.awareness(Awareness::new().always_aware(true)),
        (Twist::SlowScans, _) => agent.sight(sight.interval(Duration::from_millis(250))),
        (Twist::Night, _) => {
            let zones = [Zone::new().fov_degrees(30.0).gain(2.0), Zone::new().fov_degrees(180.0).range(15.0).gain(0.4)];
            agent.sight(sight.zones(zones).falloff([(5.0, 2.0), (15.0, 1.0), (40.0, 0.25)]))
        }
        _ => agent,
    }
}

/// Bushes and lamps stand where walkers do, which is in the streets, and so in the way of most rays.
fn make_night(workload: &mut Workload, ai: &mut Ai) {
    let count = workload.walkers.len();
    let somewhere = |workload: &mut Workload| {
        let walker = workload.walkers[workload.random.index(count).unwrap_or_default()];
        workload.physics.bodies[walker.body].translation()
    };
    for _ in 0..count / 10 {
        let bush =
            ColliderBuilder::ball(workload.random.between(1.0, 2.0)).translation(somewhere(workload)).sensor(true);
        let bush = workload.physics.insert_collider(bush.collision_groups(InteractionGroups::none()), None);
        ai.set_obstacle(&workload.physics.colliders, bush, Obstacle::new().density(0.5)).expect("a ball is convex");
    }
    ai.set_ambient(0.2).expect("it is in range");
    for _ in 0..count / 50 {
        ai.add_light(Light::new().position(somewhere(workload).with_y(4.0)).range(20.0)).expect("the lamp is sound");
    }
}

impl Case {
    pub(crate) fn new(level: Level, agents: usize, twist: Twist) -> Self {
        let is_first_team = |number: usize| if twist == Twist::Pool { number >= 50 } else { number.is_multiple_of(2) };
        let build = match twist {
            Twist::Capsules => Build::Capsule,
            Twist::Tanks => Build::Tank,
            _ => Build::Ball,
        };
        let mut workload = Workload::new(level, agents, build, |number| if is_first_team(number) { 1 } else { 2 });
        if twist == Twist::FarSight {
            workload.walkers[..10].iter_mut().for_each(|walker| (walker.range, walker.fov_degrees) = (2000.0, 360.0));
        }
        if twist == Twist::Stray {
            workload.physics.bodies[workload.walkers[0].body].set_translation(Vec3::new(1e5, 1.0, 0.0), true);
        }
        let mut ai = Ai::new();
        if twist == Twist::Night {
            make_night(&mut workload, &mut ai);
        }
        workload.physics.step();
        let ids = Vec::with_capacity(agents);
        let mut case = Self { workload, ai, ids, twist, load: Duration::ZERO, bytes_held: 0 };
        let memory = allocation_counter::measure(|| {
            (case.load, ()) = timed(|| {
                for walker in &case.workload.walkers {
                    case.ids.push(case.ai.spawn(walker.body, settings(walker, twist)).expect("the settings are sound"));
                }
                case.ai.update(&case.workload.physics.bodies, &case.workload.physics.colliders, TICK);
            });
        });
        case.bytes_held = memory.bytes_current;
        case
    }

    /// Steps the physics and updates. Returns the stage times, the library's whole time, and its allocations.
    pub(crate) fn tick(&mut self) -> (StageTimes, Duration, u64) {
        let churning = if self.twist == Twist::Churn { self.churn() } else { Duration::ZERO };
        let physics = &mut self.workload.physics;
        physics.step();
        let mut time = Duration::ZERO;
        let memory = allocation_counter::measure(|| {
            (time, ()) = timed(|| self.ai.update(&physics.bodies, &physics.colliders, TICK));
        });
        self.bytes_held += memory.bytes_current;
        (self.ai.stage_times(), churning + time, memory.count_total)
    }

    /// Returns the time that the library took over it.
    fn churn(&mut self) -> Duration {
        let (workload, count) = (&mut self.workload, self.ids.len());
        let mut time = Duration::ZERO;
        for _ in 0..count / 100 {
            let [number, neighbour] = [(); 2].map(|()| workload.random.index(count).unwrap_or_default());
            let place = workload.physics.bodies[workload.walkers[neighbour].body].translation() + Vec3::X;
            workload.physics.remove_body(workload.walkers[number].body);
            workload.walkers[number].body = workload.add_body(number, workload.walkers[number].team, place);
            let walker = &workload.walkers[number];
            let (taken, spawned) = timed(|| {
                self.ai.despawn(self.ids[number])?;
                self.ai.spawn(walker.body, settings(walker, Twist::Churn))
            });
            self.ids[number] = spawned.expect("the old agent exists and the new one is sound");
            time += taken;
        }
        time
    }

    /// Runs so many ticks, and the baseline on `baseline_ticks` of them.
    pub(crate) fn measure(&mut self, ticks: usize, baseline_ticks: usize) -> Figures {
        for _ in 0..WARM_UP {
            self.tick();
        }
        let [mut sensors, mut minds, mut updates, mut baselines] = [(); 4].map(|()| Vec::new());
        let (mut pairs, mut grazing, mut allocations) = (Vec::new(), 0, 0);
        for tick in 1..=ticks {
            let (stages, update, allocated) = self.tick();
            sensors.push(stages.sensors);
            minds.push(stages.handler + stages.brains);
            updates.push(update);
            allocations += allocated;
            if baselines.len() < tick * baseline_ticks / ticks {
                pairs.reserve(2 * self.ai.sensors().lists().contact_count());
                baselines.push(timed(|| baseline::sense(&self.workload, &mut pairs)).0);
                grazing = self.count_differences(&pairs);
            }
        }
        let [sensors, minds, update, baseline] = [sensors, minds, updates, baselines].map(median);
        let (rays, contacts) = (self.ai.sensors().rays_cast(), self.ai.sensors().lists().contact_count());
        Figures { sensors, minds, update, baseline, rays, contacts, grazing, allocations }
    }

    /// Panics if the library and the baseline differ on a pair that is not on an edge.
    fn count_differences(&self, plain: &[(u32, u32)]) -> usize {
        let lists = self.ai.sensors().lists();
        let id_pairs = plain.iter().map(|&(observer, other)| (self.ids[observer as usize], self.ids[other as usize]));
        let plain: BTreeSet<_> = id_pairs.collect();
        let batch = self.ids.iter().flat_map(|&agent| lists.of(agent).agents().map(move |other| (agent, other)));
        let number = |agent| self.ids.iter().position(|&id| id == agent).expect("a sensed agent exists") as u32;
        let check = |&(agent, other): &(AgentId, AgentId)| {
            let report = self.ai.sensors().explain(self.ai.roster(), agent, other);
            assert!(baseline::grazes(&self.workload, (number(agent), number(other))), "rapier disagrees: {report:?}");
        };
        plain.symmetric_difference(&batch.collect()).map(check).count()
    }
}
