//! The state of each agent's mounts, sensors and probes. It is saved as it is, so a field keeps its name and its place, and a
//! new one goes last.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::Measurement;
use hulldown_core::{AgentId, AgentMap, Clock, Random, Roster, Timer, math};
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::geometry::ColliderHandle;
use rapier3d::math::{Pose, Vec3};
use serde::{Deserialize, Serialize};

use super::signatures::Signatures;
use crate::equipment::Equipment;
use crate::settings::{MountAim, Sensor};

#[derive(Clone, Debug, Default)]
pub(crate) struct Suites {
    /// Of each agent that has [`Equipment`].
    pub states: AgentMap<SuiteState>,
    pub signatures: Signatures,
    /// Counts the times that a suite has gained or lost the pose of its body.
    pub changes: u64,
    /// It is known that no mount has been told where to point. Every body asks that on every step.
    pub none_is_pointed: bool,
    /// What a reading needs of those who have equipment, and the count of the changes to the records when that was listed.
    pub(super) rigs: (Vec<Rig>, Option<u64>),
}

/// Its lists match those of the agent's [`Equipment`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SuiteState {
    pub mounts: Vec<MountState>,
    pub sensors: Vec<SensorState>,
    pub probes: Vec<ProbeState>,
    /// The pose of the main body at the last reading of the world. Without it, no pose in here is valid.
    #[serde(skip)]
    pub body: Option<Pose>,
    /// Where its target is, which it is told before each tick.
    #[serde(skip)]
    pub target: Option<Vec3>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MountState {
    pub name: Arc<str>,
    /// In radians from its rest direction.
    pub yaw: f32,
    pub pitch: f32,
    /// By the game or a brain.
    pub pointed: Option<MountAim>,
    pub weapon_aim: Option<Vec3>,
    pub is_scanning_right: bool,
    /// For how many seconds it has spun or scanned without a break.
    pub sweeping_for: Option<f32>,
    pub has_had_a_tick: bool,
    /// An aim for the next turn alone, which is given just before that.
    #[serde(skip)]
    pub cue: Option<MountAim>,
    #[serde(skip)]
    pub pose: Pose,
    /// The pose of what carries it, moved to its pivot.
    #[serde(skip)]
    pub base: Pose,
    /// The pose of the body that it is bound to.
    #[serde(skip)]
    pub bound: Option<Pose>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SensorState {
    pub name: Arc<str>,
    pub next_scan: NextScan,
    /// For how many ticks the ray budget has delayed its scan.
    pub waited: u32,
    /// Whether it scanned on the last tick.
    pub has_scanned: bool,
    /// The ends of the angle that it has swept since the scan before, in radians to the left of where it points.
    pub swept: [f32; 2],
    /// What a receiver picks up, in agent order.
    pub illuminations: Vec<Illumination>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ProbeState {
    pub name: Arc<str>,
    pub next_scan: NextScan,
    /// Where its rays started from. `None` while it has no measurement.
    pub pose: Option<Pose>,
    /// One for each ray, while it has a measurement.
    pub hits: Vec<Option<ProbeHit>>,
}

/// An emitter that a receiver picks up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Illumination {
    /// Who emits.
    pub emitter: AgentId,
    /// The name of the receiver.
    pub sensor: Arc<str>,
    /// The direction to the emitter as the receiver measured it, of length 1.
    pub direction: Vec3,
}

/// What one ray of a probe met.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProbeHit {
    /// How far along the ray, in metres.
    pub distance: f32,
    /// The collider.
    pub collider: ColliderHandle,
    /// The agent that the collider is a part of, or `None` for an obstacle.
    pub agent: Option<AgentId>,
}

/// Runs until the next scan. It is `None` before the first, and without an interval.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct NextScan(Option<Timer>);

impl NextScan {
    /// A scan is also due if the interval has been shortened to less than is left.
    pub(crate) fn is_due(self, interval: Duration, clock: &Clock) -> bool {
        self.0.is_none_or(|timer| timer.has_ended(clock) || timer.remaining(clock) > interval)
    }

    pub(crate) fn timer(self) -> Option<Timer> {
        self.0
    }

    /// The first wait is shorter by a share that differs from agent to agent, so that a crowd does not scan all at once.
    pub(crate) fn restart(&mut self, interval: Duration, agent: AgentId, clock: &Clock) {
        let shift = if self.0.is_some() { 0.0 } else { ((agent.serial() - 1) as f64 * 0.618_033_988_749_895).fract() };
        self.0 = (!interval.is_zero()).then(|| clock.timer(interval.saturating_sub(interval.mul_f64(shift))));
    }
}

impl SensorState {
    /// Forgets its schedule and what it picks up, as when it is switched off. It scans as soon as it can again.
    pub(crate) fn clear(&mut self) {
        self.illuminations.clear();
        self.next_scan = NextScan::default();
        self.waited = 0;
        self.has_scanned = false;
        self.swept = [0.0; 2];
    }

    /// Notes that it scans on this tick, and starts the wait for the next scan.
    pub(crate) fn note_scan(&mut self, interval: Duration, agent: AgentId, clock: &Clock) {
        self.has_scanned = true;
        self.next_scan.restart(interval, agent, clock);
        self.waited = 0;
    }
}

/// The noise of one scan. It is seeded from the agent's random stream, which it leaves to the brain as it is.
pub(crate) fn noise_of(roster: &Roster, (agent, number): (AgentId, usize), clock: &Clock) -> Random {
    let seed = roster.get(agent).map_or(0, |member| member.random().clone().bits());
    Random::new(seed, clock.tick() << u8::BITS | number as u64)
}

/// What a sensor at `from` makes of the position of another agent. `None` if that is at the eye, and so has no direction.
pub(crate) fn measure(
    (by, sensor, from): (AgentId, &Sensor, Vec3),
    (about, position): (AgentId, Vec3),
    noise: &mut Random,
) -> Option<Measurement> {
    let error = sensor.error.clone().unwrap_or_default();
    let (range_error, bearing_error) = (error.range, error.bearing_degrees.to_radians());
    // The Box–Muller transform, which gives two independent normal numbers.
    let radius = (-2.0 * math::ln(1.0 - noise.fraction())).sqrt();
    let (sin, cos) = math::sin_cos(noise.between(0.0, std::f32::consts::TAU));
    let direction = math::turned((position - from).try_normalize()?, radius * sin * bearing_error);
    let range = (!sensor.receiver).then(|| position.distance(from) + radius * cos * range_error);
    Some(Measurement { by, sensor: sensor.name.clone(), about, from, direction, range, range_error, bearing_error })
}

impl ProbeState {
    pub(crate) fn clear(&mut self) {
        self.next_scan = NextScan::default();
        self.pose = None;
        self.hits.clear();
    }
}

impl SuiteState {
    /// Makes its lists match `equipment`. What keeps its name keeps its state.
    pub(crate) fn fit(&mut self, equipment: &Equipment) {
        let mounts = equipment.mounts.iter().map(|mount| &mount.settings.name);
        let sensors = equipment.sensors.iter().map(|sensor| &sensor.settings.name);
        let probes = equipment.probes.iter().map(|probe| &probe.settings.name);
        let has_same_mounts = fit_list(&mut self.mounts, mounts, |state| &mut state.name);
        let has_same_sensors = fit_list(&mut self.sensors, sensors, |state| &mut state.name);
        fit_list(&mut self.probes, probes, |state| &mut state.name);
        if !(has_same_mounts && has_same_sensors) {
            self.body = None;
        }
        for (state, _) in self.sensors.iter_mut().zip(&equipment.sensors).filter(|(_, it)| !it.settings.receiver) {
            state.illuminations.clear();
        }
        for (state, probe) in self.probes.iter_mut().zip(&equipment.probes) {
            if state.hits.len() != probe.directions.len() {
                state.clear();
            }
        }
    }

    /// Whether [`fit`](Self::fit) would make the same from nothing, so that it need not be saved.
    pub(crate) fn is_blank(&self) -> bool {
        let is_blank =
            |mount: &MountState| !mount.has_had_a_tick && mount.pointed.is_none() && mount.weapon_aim.is_none();
        self.sensors.is_empty() && self.probes.is_empty() && self.mounts.iter().all(is_blank)
    }

    /// Whether it holds only what a tick could have left, as a damaged save may not.
    pub(crate) fn is_sound(&self) -> bool {
        let mount =
            |it: &MountState| (it.yaw + it.pitch).is_finite() && it.pointed.is_none_or(|aim| aim.check().is_ok());
        let sensor = |it: &SensorState| (it.swept[0] + it.swept[1]).is_finite();
        self.mounts.iter().all(mount) && self.sensors.iter().all(sensor)
    }

    /// Ends all that it does, as the agent's death does. The mounts stay as they stand.
    pub(crate) fn stop(&mut self) {
        self.sensors.iter_mut().for_each(SensorState::clear);
        self.probes.iter_mut().for_each(ProbeState::clear);
        for mount in &mut self.mounts {
            mount.pointed = None;
            mount.weapon_aim = None;
            mount.cue = None;
            mount.sweeping_for = None;
        }
    }

    /// The pose of a mount, or with `None` that of the main body.
    pub(crate) fn pose_of(&self, mount: Option<usize>) -> Option<Pose> {
        self.body.map(|body| mount.map_or(body, |mount| self.mounts[mount].pose))
    }
}

/// Returns whether no state had to be made.
fn fit_list<'a, T: Default>(
    states: &mut Vec<T>,
    names: impl Iterator<Item = &'a Arc<str>>,
    name_of: impl Fn(&mut T) -> &mut Arc<str>,
) -> bool {
    let (mut old, mut has_all) = (std::mem::take(states), true);
    for name in names {
        let place = old.iter_mut().position(|state| name_of(state) == name);
        has_all &= place.is_some();
        let mut state = place.map_or_else(T::default, |place| old.swap_remove(place));
        name_of(&mut state).clone_from(name);
        states.push(state);
    }
    has_all
}

/// An agent that has equipment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rig {
    pub agent: AgentId,
    pub body: RigidBodyHandle,
    /// The body and the pivot of its only mount, if that is bound, as the head of a person is. Its settings need then not be read.
    pub head: Option<(RigidBodyHandle, Vec3)>,
}
