//! A commander, who scans with a separate sensor while the gunner is busy, and hands the next target over.

use std::time::Duration;

use hulldown_core::Vec3;
use hulldown_handler::Target;
use hulldown_sensors::{Mount, MountAim, SIGHT_NAME, Sensor};

use super::context::BrainContext;
use super::request::SensorOrder;

/// The commander looks for an enemy where it should be for so long after the latest news of it, and then scans again.
const LONGEST_LOOK: Duration = Duration::from_secs(8);

/// It stays on a hidden target for so long.
const LONGEST_STAY: Duration = Duration::from_secs(3);

impl BrainContext<'_> {
    /// Works the commander's mount for one tick. That is the first mount with a `scan` that carries a sensor. Returns false if
    /// there is none.
    ///
    /// The mount scans while any other sensor senses the target. Otherwise it stays on the target until one does, and without a
    /// target it turns to the nearest enemy that the agent has lately had news of. Any other aim for that mount comes first.
    pub fn hand_over(&mut self) -> bool {
        let Some(senses) = self.senses() else { return false };
        let is_on = |sensor: &Sensor, mount: &Mount| sensor.mount.as_ref() == Some(&mount.name);
        let has_sensor =
            |mount: &&Mount| senses.sensors.iter().any(|it| is_on(it, mount) && it.enabled && !it.receiver);
        let Some(mount) = senses.mounts.iter().filter(|mount| mount.scan_degrees.is_some()).find(has_sensor) else {
            return false;
        };

        let others = senses.sensors.iter().filter(|sensor| !is_on(sensor, mount)).map(|sensor| &*sensor.name);
        let mut others = others.chain(senses.sight.as_ref().map(|_| SIGHT_NAME));
        let point = match self.target().filter(|target| target.is_located()) {
            Some(target) if others.any(|sensor| self.senses_with(sensor, target.agent())) => None,
            Some(target) => {
                (target.news_age() < LONGEST_STAY).then(|| target.aim_point().unwrap_or(target.predicted_position()))
            }
            None => self.next_target(LONGEST_LOOK),
        };
        if let Some(point) = point {
            let agent = self.agent();
            self.output.sensor_orders.push((agent, SensorOrder::Cue(mount.name.clone(), MountAim::Point(point))));
        }
        true
    }

    /// Where the nearest agent besides its target should be, of those of whom it has had news within `age`.
    pub(crate) fn next_target(&self, age: Duration) -> Option<Vec3> {
        let (target, clock, own) = (self.target().map(Target::agent), self.clock(), self.position());
        let others = self.tracks().iter().filter(|track| Some(track.agent()) != target && track.age(&clock) <= age);
        others.map(|track| track.predicted_position(&clock)).min_by(|a, b| a.distance(own).total_cmp(&b.distance(own)))
    }
}
