//! What a game says about a probe.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::declared::Declared;
use hulldown_core::{Error, math, settings};
use rapier3d::math::Vec3;

use crate::geometry::FAR;

/// The most rays that one probe can have.
const MAX_RAYS: u32 = 4096;

settings! {
    /// A fan of rays that measure distances, as a car's parking sensors or a lidar do. A ray stops at the first solid
    /// obstacle or other agent. Glass stops it, and smoke does not.
    pub struct Probe in "probes" {
        /// What brains and the game call it. It must be given, and be unique within the agent.
        name(into): Arc<str> = "".into() => Key::plain(),
        /// The mount that it looks along. Default: none, so the agent's main body.
        mount(some Arc<str>): Option<Arc<str>> = None => Key::plain(),
        /// Where its rays start, in the frame of its mount. Default: the origin.
        eye(into): Vec3 = Vec3::ZERO => Key::metres().within(0.0, FAR as f64),
        /// The time between measurements. Default: zero, which is every tick.
        interval: Duration = Duration::ZERO => Key::seconds().slider_end(2.0),
        /// The length of each ray. Default: 10 m.
        range: f32 = 10.0 => Key::metres().within(0.0, FAR as f64).slider_end(100.0),
        /// The number of rays in a row. Default: 1, which goes straight ahead.
        count: u32 = 1 => Key::plain().within(1.0, MAX_RAYS as f64).slider_end(64.0),
        /// The angle over which a row is spread evenly, with a ray on each edge. Default: 0.
        fov_degrees as fov: f32 = 0.0 => Key::degrees(),
        /// The number of rows. Default: 1, which is level.
        rows: u32 = 1 => Key::plain().within(1.0, MAX_RAYS as f64).slider_end(16.0),
        /// The angle over which the rows are spread. Default: 0.
        vertical_fov_degrees as vertical_fov: f32 = 0.0 => Key::degrees().within(0.0, 180.0),
    }
}

impl Probe {
    /// One ray of 10 m, straight ahead.
    pub fn named(name: impl Into<Arc<str>>) -> Self {
        Self::new().name(name)
    }

    /// The direction of each ray in the frame of its mount: row by row from the bottom, and in each row from left to right.
    ///
    /// ```
    /// # use hulldown_sensors::Probe;
    /// # use rapier3d::math::Vec3;
    /// let rays: Vec<_> = Probe::named("front").count(3).fov_degrees(180.0).directions().collect();
    /// assert!(rays[0].abs_diff_eq(Vec3::NEG_X, 1e-6) && rays[1] == Vec3::NEG_Z);
    /// ```
    pub fn directions(&self) -> impl Iterator<Item = Vec3> + use<> {
        let spread = |count: u32, degrees: f32| {
            let share = move |index: u32| if count > 1 { index as f32 / (count - 1) as f32 - 0.5 } else { 0.0 };
            (0..count.min(MAX_RAYS)).map(move |index| math::sin_cos(share(index) * degrees.to_radians()))
        };
        let row = spread(self.count, self.fov_degrees);
        spread(self.rows, self.vertical_fov_degrees)
            .flat_map(move |(up, level)| {
                row.clone().map(move |(right, ahead)| Vec3::new(right * level, up, -ahead * level))
            })
            .take(MAX_RAYS as usize)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        match self.count * self.rows {
            0..=MAX_RAYS => Ok(()),
            rays => Err(Error::invalid("probes.rows", format!("that makes {rays} rays, and the limit is {MAX_RAYS}"))),
        }
    }
}
