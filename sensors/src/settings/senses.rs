//! All that a game says about how one agent senses and is sensed.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_core::declared::Declared;
use hulldown_core::{Error, settings};
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::math::Vec3;

use super::hearing::Hearing;
use super::mount::Mount;
use super::notice::Notice;
use super::probe::Probe;
use super::sensor::{Jammer, SIGHT_NAME, Sensor, with_ranges_of_receivers};
use super::sight::{MAX_FACTOR, Sight};
use crate::geometry::FAR;

/// The most sight points that an agent can have.
const MAX_SIGHT_POINTS: usize = 255;

/// The most mounts that an agent can list, and likewise the most probes and bands of its signature.
const MAX_LISTED: usize = 32;

/// The most sensors of an agent, its sight included. A set of them is a `u32`.
pub(crate) const MAX_SENSORS: usize = 32;

settings! {
    @without_serde
    /// How an agent senses, and how it is sensed.
    pub struct Senses {
        /// Its bodies besides the main one, such as a turret and a barrel. Default: none.
        parts(each RigidBodyHandle): Vec<RigidBodyHandle> = Vec::new(),
        /// Its eyes. Default: none, so it is blind.
        sight(into): Option<Sight> = None => Key::plain(),
        /// Its ears. Default: none, so it is deaf.
        hearing(into): Option<Hearing> = None => Key::plain(),
        /// The points that others look at, in the frame of its main body; 1 to 255 of them.
        ///
        /// Default: the centre of its bounds, one near its top, and one near each side as the observer sees it. Each
        /// costs a ray for every pair.
        sight_points(some Vec<Vec3>): Option<Vec<Vec3>> = None => Key::metres().within(0.0, FAR as f64).entries(1, MAX_SIGHT_POINTS),
        /// Whether it hides what is behind it, as a tank or its wreck does. Default: false.
        blocks_sight: bool = false => Key::plain(),
        /// What it notices without fighting it. Default: nothing but noises without a maker.
        notice(into): Option<Notice> = None => Key::plain(),
        /// Its parts that turn by themselves, at most 32. Default: none.
        mounts(each Mount): Vec<Mount> = Vec::new() => Key::plain().entries(0, MAX_LISTED),
        /// Its sensors besides `sight`, at most 31. Default: none.
        sensors(each Sensor): Vec<Sensor> = Vec::new() => Key::plain().entries(0, MAX_SENSORS - 1).completed_by(with_ranges_of_receivers),
        /// Its fans of rays that measure distances, at most 32. Default: none.
        probes(each Probe): Vec<Probe> = Vec::new() => Key::plain().entries(0, MAX_LISTED),
        /// What it jams. Default: nothing.
        jammer(into): Option<Jammer> = None => Key::plain(),
        /// By the name of a band, what the ranges of that band's sensors are multiplied by for sensing this agent. At 0 they
        /// never sense it. Default: 1 in every band.
        signature(by_hand): BTreeMap<Arc<str>, f32> = BTreeMap::new() => Key::plain().within(0.0, MAX_FACTOR as f64).entries(0, MAX_LISTED),
        /// The mounts that are bound to a body, which the game turns itself. Default: none.
        mount_bodies(by_hand): Vec<(Arc<str>, RigidBodyHandle)> = Vec::new(),
        /// Whether it senses whoever it is in contact with, whatever the light. Default: false, but true for a person.
        touch: bool = false => Key::plain(),
    }
}

impl Senses {
    /// Sets its signature in one band.
    #[must_use]
    pub fn signature(mut self, band: impl Into<Arc<str>>, factor: f32) -> Self {
        self.signature.insert(band.into(), factor);
        self
    }

    /// Binds a mount to a body that the game turns itself, so that Hulldown only reads its pose. The mount need not be
    /// listed in `mounts`. Unless the body is one of the agent's `parts`, its colliders block the view like any others.
    #[must_use]
    pub fn bind_mount(mut self, name: impl Into<Arc<str>>, body: RigidBodyHandle) -> Self {
        let name = name.into();
        self.mount_bodies.retain(|(other, _)| *other != name);
        self.mount_bodies.push((name, body));
        self
    }

    /// The listed mount of that name.
    pub fn mount(&self, name: &str) -> Option<&Mount> {
        self.mounts.iter().find(|mount| *mount.name == *name)
    }

    /// The body that a mount is bound to.
    pub fn body_of_mount(&self, name: &str) -> Option<RigidBodyHandle> {
        self.mount_bodies.iter().find(|(own, _)| **own == *name).map(|&(_, body)| body)
    }

    /// Whether it has a mount of that name, listed or bound.
    pub fn has_mount(&self, name: &str) -> bool {
        self.mount(name).is_some() || self.body_of_mount(name).is_some()
    }

    /// The listed sensor of that name.
    pub fn sensor(&self, name: &str) -> Option<&Sensor> {
        self.sensors.iter().find(|sensor| *sensor.name == *name)
    }

    /// Whether it has a sight or any other sensor.
    pub fn has_sensors(&self) -> bool {
        self.sight.is_some() || !self.sensors.is_empty()
    }

    /// Its `sight`, and then that of each sensor that is switched on and senses bodies.
    pub fn working_sights(&self) -> impl Iterator<Item = &Sight> {
        let working = self.sensors.iter().filter(|sensor| sensor.enabled && !sensor.receiver);
        self.sight.iter().chain(working.map(|sensor| &sensor.sight))
    }

    /// The greatest `range` among its [working sights](Self::working_sights), if it has any.
    pub fn greatest_range(&self) -> Option<f32> {
        self.working_sights().map(|sight| sight.range).reduce(f32::max)
    }

    /// Whether walls stop all of its [working sights](Self::working_sights).
    pub fn needs_line_of_sight(&self) -> bool {
        self.working_sights().all(|sight| sight.line_of_sight)
    }

    /// Refuses a setting that is out of its range, a name that is missing, taken or unknown, and mounts that carry each other.
    pub fn check(&self) -> Result<(), Error> {
        check_entries(self).map_err(|fault| fault.error)?;
        self.check_ranges()
    }
}

/// What is wrong with an entry of `mounts`, `sensors` or `probes`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryFault {
    /// The key of the list.
    pub list: &'static str,
    /// The place of the entry in it.
    pub index: usize,
    /// The cause, which names the entry.
    pub error: Error,
}

impl Senses {
    /// Finds the first faulty entry among the mounts, sensors and probes, so that a file or an editor can show its place.
    pub fn check_entries(&self) -> Result<(), EntryFault> {
        check_entries(self)
    }
}

fn check_entries(senses: &Senses) -> Result<(), EntryFault> {
    let known = |field, name: &Option<Arc<str>>| match name.as_deref().filter(|name| !senses.has_mount(name)) {
        Some(name) => Err(Error::invalid(field, unknown_mount(senses, name))),
        None => Ok(()),
    };
    check_list(
        ("mounts", "mounts.name"),
        &senses.mounts,
        |mount| &mount.name,
        |mount| {
            mount.check()?;
            known("mounts.on", &mount.on)?;
            check_carriers(senses, mount)?;
            let turns_by_itself = mount.spin_degrees.is_some() || mount.scan_degrees.is_some() || mount.follows_target;
            if turns_by_itself && senses.body_of_mount(&mount.name).is_some() {
                return Err(Error::invalid(
                    "mounts.name",
                    "a body turns this mount, so it cannot spin, scan or follow",
                ));
            }
            Ok(())
        },
    )?;
    check_list(
        ("sensors", "sensors.name"),
        &senses.sensors,
        |sensor| &sensor.name,
        |sensor| {
            if senses.sight.is_some() && *sensor.name == *SIGHT_NAME {
                return Err(Error::invalid("sensors.name", "the agent's `sight` already has this name"));
            }
            sensor.check().and(known("sensors.mount", &sensor.mount))
        },
    )?;
    check_list(
        ("probes", "probes.name"),
        &senses.probes,
        |probe| &probe.name,
        |probe| probe.check().and(known("probes.mount", &probe.mount)),
    )
}

fn check_list<T>(
    (list, name_field): (&'static str, &'static str),
    entries: &[T],
    name_of: impl Fn(&T) -> &Arc<str>,
    check: impl Fn(&T) -> Result<(), Error>,
) -> Result<(), EntryFault> {
    // A longer list is refused for its length.
    for (index, entry) in entries.iter().enumerate().take(MAX_LISTED) {
        let name = name_of(entry);
        let error = if name.is_empty() {
            Error::invalid(name_field, format!("entry {} needs a name", index + 1))
        } else if entries[..index].iter().any(|other| name_of(other) == name) {
            Error::invalid(name_field, format!("two are named `{name}`"))
        } else {
            match check(entry) {
                Ok(()) => continue,
                Err(Error::Invalid { field, cause, .. }) => Error::invalid(field, format!("in `{name}`, {cause}")),
                Err(error) => Error::invalid(list, format!("in `{name}`, {error}")),
            }
        };
        return Err(EntryFault { list, index, error });
    }
    Ok(())
}

/// Refuses a mount that carries itself, directly or by way of others.
fn check_carriers(senses: &Senses, mount: &Mount) -> Result<(), Error> {
    let carriers = std::iter::successors(Some(mount), |mount| senses.mount(mount.on.as_ref()?));
    let chain: Vec<&str> = carriers.take(MAX_LISTED + 1).map(|mount| &*mount.name).collect();
    match chain[1..].iter().position(|name| **name == *mount.name) {
        Some(place) => {
            let circle = chain[..place + 2].join(" → ");
            Err(Error::invalid("mounts.on", format!("mounts carry each other in a circle: {circle}")))
        }
        None => Ok(()),
    }
}

fn unknown_mount(senses: &Senses, name: &str) -> String {
    let names = senses.mounts.iter().map(|mount| &mount.name).chain(senses.mount_bodies.iter().map(|(name, _)| name));
    match names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => format!("there is no mount named `{name}`, and the agent has none"),
        names => format!("there is no mount named `{name}`; the agent has {names}"),
    }
}
