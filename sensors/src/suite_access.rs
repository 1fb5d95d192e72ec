//! What a game asks and tells the sensor manager about mounts, sensors and probes.

use hulldown_core::internal::detail_of;
use hulldown_core::{AgentId, Contact, Error, Roster};
use rapier3d::math::{Pose, Vec3};

use crate::equipment::Equipment;
use crate::manager::SensorManager;
use crate::records::SharedSenses;
use crate::settings::{MountAim, Probe};
use crate::suite::{Illumination, ProbeHit, SensorState, SuiteState, eye_of};

/// The latest measurement of a probe. See [`SensorManager::probe`].
#[derive(Clone, Copy, Debug)]
pub struct ProbeReading<'a> {
    settings: &'a Probe,
    pose: Pose,
    directions: &'a [Vec3],
    hits: &'a [Option<ProbeHit>],
}

impl<'a> ProbeReading<'a> {
    /// The least distance along any ray, or the probe's range if no ray hits.
    pub fn distance(&self) -> f32 {
        self.hits.iter().flatten().map(|hit| hit.distance).fold(self.settings.range, f32::min)
    }

    /// What each ray met, in the order of [`Probe::directions`].
    pub fn hits(&self) -> &'a [Option<ProbeHit>] {
        self.hits
    }

    /// Where the rays started, and which way the probe faced.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Where each ray ended in the world: at its hit, or else at the probe's range.
    pub fn points(&self) -> impl Iterator<Item = Vec3> + use<'a> {
        let (pose, range) = (self.pose, self.settings.range);
        let rays = self.directions.iter().zip(self.hits);
        rays.map(move |(&direction, hit)| pose * (direction * hit.map_or(range, |hit| hit.distance)))
    }
}

/// Mounts.
impl SensorManager {
    /// Where a mount is, as of the last pass or reading of the world. Its origin is the pivot, and its −Z is where it points.
    pub fn mount_pose(&self, agent: AgentId, mount: &str) -> Option<Pose> {
        let (equipment, suite) = self.suite(agent)?;
        suite.pose_of(Some(equipment.mount(mount)?))
    }

    /// Whether a direction in the world is within a mount's limits. A mount that is bound to a body has none.
    pub fn mount_can_point(&self, agent: AgentId, mount: &str, direction: Vec3) -> bool {
        let Some((equipment, suite)) = self.suite(agent).filter(|(_, suite)| suite.body.is_some()) else {
            return false;
        };
        equipment.mount(mount).zip(direction.try_normalize()).is_some_and(|(number, direction)| {
            let mount = &equipment.mounts[number];
            mount.body.is_some() || suite.mounts[number].can_point(mount, direction)
        })
    }

    /// Makes a mount turn towards `aim` from the next pass on, as far as its limits allow. That holds until it is given
    /// another aim or `None`, or its agent stops living. A mount that is bound to a body only notes its aim, for the game to read.
    pub fn point_mount(&mut self, agent: AgentId, mount: &str, aim: Option<MountAim>) -> Result<(), Error> {
        aim.map_or(Ok(()), MountAim::check)?;
        let (number, suite) = self.mount_mut(agent, mount)?;
        suite.mounts[number].pointed = aim;
        self.suites.none_is_pointed &= aim.is_none();
        Ok(())
    }

    /// Where a mount has been [told to point](Self::point_mount).
    pub fn mount_aim(&self, agent: AgentId, mount: &str) -> Option<MountAim> {
        (!self.suites.none_is_pointed).then_some(())?;
        self.suites.states.get(agent)?.mounts.iter().find_map(|it| it.pointed.filter(|_| *it.name == *mount))
    }

    /// Says, for the next pass, where the mounts that follow their agent's target point. `target_of` is asked about each
    /// agent that has one.
    pub fn follow_targets(&mut self, target_of: impl Fn(AgentId) -> Option<Vec3>) {
        for &agent in &self.records.working {
            if let Some((equipment, suite)) = self.records.equipment(agent).zip(self.suites.states.get_mut(agent))
                && equipment.mounts.iter().any(|mount| mount.settings.follows_target)
            {
                suite.target = target_of(agent).filter(|point| point.is_finite());
            }
        }
    }

    fn suite(&self, agent: AgentId) -> Option<(&Equipment, &SuiteState)> {
        self.records.equipment(agent).zip(self.suites.states.get(agent))
    }

    fn mount_mut(&mut self, agent: AgentId, mount: &str) -> Result<(usize, &mut SuiteState), Error> {
        self.senses(agent).ok_or(Error::UnknownAgent(agent))?;
        let number = self.records.equipment(agent).and_then(|equipment| equipment.mount(mount));
        number.zip(self.suites.states.get_mut(agent)).ok_or_else(|| Error::unknown_name("mount", mount))
    }
}

/// Sensors and probes.
impl SensorManager {
    /// Where a sensor looks from, as of the last pass or reading of the world. It looks along the pose's −Z.
    pub fn sensor_eye(&self, agent: AgentId, sensor: &str) -> Option<Pose> {
        let (settings, number) = self.sensor_number(agent, sensor)?;
        eye_of((&self.world, &self.suites), agent, settings, number)
    }

    /// Whom one sensor sensed on the last pass, in agent order. With an error, each is where that sensor measured it.
    pub fn sensor_contacts(&self, agent: AgentId, sensor: &str) -> impl Iterator<Item = Contact> + use<'_> {
        let (list, sensor) = (self.lists.of(agent), self.sensor_number(agent, sensor));
        list.agents().filter_map(move |other| sensor.and_then(|(it, number)| it.contact_of(list, number, other)))
    }

    /// What an agent's receivers picked up on their last scans, receiver by receiver.
    pub fn illuminations(&self, agent: AgentId) -> impl Iterator<Item = &Illumination> + use<'_> {
        self.suites.states.get(agent).into_iter().flat_map(|suite| &suite.sensors).flat_map(|it| &it.illuminations)
    }

    /// The agents whose jammers affect a sensor that is switched on, in agent order.
    pub fn jammers_of(&self, roster: &Roster, agent: AgentId, sensor: &str) -> Vec<AgentId> {
        let number = self.records.equipment(agent).and_then(|equipment| equipment.sensor(sensor));
        let views = self.views(roster);
        let view = number.and_then(|number| views.get(agent, number)).filter(|it| it.is_on() && views.is_living(agent));
        view.iter().flat_map(|view| &view.jams).map(|jam| jam.by).collect()
    }

    /// The latest measurement of a probe. `None` before its first, and while its agent does not live.
    pub fn probe(&self, agent: AgentId, probe: &str) -> Option<ProbeReading<'_>> {
        let (equipment, suite) = self.suite(agent)?;
        let (fitted, state) = equipment.probes.iter().zip(&suite.probes).find(|(_, state)| *state.name == *probe)?;
        Some(ProbeReading {
            settings: &fitted.settings,
            pose: state.pose?,
            directions: &fitted.directions,
            hits: &state.hits,
        })
    }

    fn sensor_state(&self, agent: AgentId, sensor: &str) -> Option<&SensorState> {
        self.suites.states.get(agent)?.sensors.iter().find(|state| *state.name == *sensor)
    }

    fn sensor_number(&self, agent: AgentId, sensor: &str) -> Option<(&SharedSenses, usize)> {
        let settings = &*self.records.agents.get(agent)?.settings;
        Some((settings, settings.names().position(|name| name == sensor)?))
    }
}

/// Makes a mount follow the aim of a weapon, unless it has been told to point elsewhere.
pub fn aim_weapon_mount(
    sensors: &mut SensorManager,
    agent: AgentId,
    mount: &str,
    direction: Option<Vec3>,
) -> Result<(), Error> {
    direction.map_or(Ok(()), |direction| MountAim::Direction(direction).check())?;
    let (number, suite) = sensors.mount_mut(agent, mount)?;
    suite.mounts[number].weapon_aim = direction;
    Ok(())
}

/// The ends of the angle that a sensor has swept since the scan before, in radians to the left of where it points.
pub fn swept_angle(sensors: &SensorManager, agent: AgentId, sensor: &str) -> [f32; 2] {
    sensors.sensor_state(agent, sensor).map_or([0.0; 2], |state| state.swept)
}

/// The yaw and the pitch of a mount from its rest direction, in radians.
pub fn mount_angles(sensors: &SensorManager, agent: AgentId, mount: &str) -> [f32; 2] {
    let state = sensors.suite(agent).and_then(|(equipment, suite)| suite.mounts.get(equipment.mount(mount)?));
    state.map_or([0.0; 2], |state| [state.yaw, state.pitch])
}

/// Whom `agent` senses by touch alone, in agent order.
pub fn felt_by(sensors: &SensorManager, agent: AgentId) -> impl Iterator<Item = AgentId> + use<'_> {
    let list = sensors.lists.of(agent);
    list.agents().filter(move |&other| detail_of(list, other).is_some_and(|detail| detail.is_felt))
}

/// Puts back what [`mount_angles`] and [`swept_angle`] gave, in a world that is rebuilt from a frame.
pub fn restore_angles(
    sensors: &mut SensorManager,
    agent: AgentId,
    angles: impl Fn(&str) -> Option<[f32; 2]>,
    swept: impl Fn(&str) -> Option<[f32; 2]>,
) {
    let Some(suite) = sensors.suites.states.get_mut(agent) else { return };
    let finite = |pair: Option<[f32; 2]>| pair.filter(|[a, b]| (a + b).is_finite()).unwrap_or_default();
    for mount in &mut suite.mounts {
        [mount.yaw, mount.pitch] = finite(angles(&mount.name));
    }
    for sensor in &mut suite.sensors {
        sensor.swept = finite(swept(&sensor.name));
    }
}

/// Makes a mount turn towards `aim` on the next pass alone, unless it has anything else to point at.
pub fn cue_mount(sensors: &mut SensorManager, agent: AgentId, mount: &str, aim: MountAim) -> Result<(), Error> {
    aim.check()?;
    let (number, suite) = sensors.mount_mut(agent, mount)?;
    suite.mounts[number].cue = Some(aim);
    Ok(())
}

/// What the game's own scale makes of a pair, for one listed sensor. `None` if no scale applies to that.
pub fn scale_of_sensor(
    sensors: &SensorManager,
    roster: &Roster,
    (agent, sensor): (AgentId, &str),
    other: AgentId,
) -> Option<f32> {
    let view = sensors.views(roster).get(agent, sensors.records.equipment(agent)?.sensor(sensor)?)?;
    sensors.scales.of(view.vision)?;
    let distance = sensors.world.distance(view.eye.translation, &sensors.world.geometry(other)?.outline);
    Some(sensors.surroundings(roster).scale(view.vision, distance, || Some((agent, other))))
}
