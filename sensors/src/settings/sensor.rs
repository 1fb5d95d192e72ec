//! What a game says about a sensor and about a jammer.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::declared::{Declared, Value};
use hulldown_core::{Error, settings};
use rapier3d::math::Vec3;

use super::sight::Sight;

/// The band of eyes and cameras. Only this one depends on lamps, the ambient light and `visibility`.
pub const LIGHT_BAND: &str = "light";

/// The name that an agent's `sight` has among its sensors.
pub const SIGHT_NAME: &str = "sight";

/// The greatest standard deviation of a range, in metres.
const MAX_RANGE_ERROR: f64 = 1e6;

settings! {
    /// One of an agent's sensors: a sight with a name, a mount and a band.
    ///
    /// ```
    /// # use hulldown_sensors::*;
    /// let thermal = Sensor::named("thermal").band("heat").range(120.0).fov_degrees(30.0);
    /// let radar = Sensor::named("radar").band("radar").active(true).range(400.0).error(SensorError::new().range(5.0));
    /// let warner = Sensor::named("warner").band("radar").receiver(true);
    /// assert!(Senses::new().sensors([thermal, radar, warner]).check().is_ok());
    /// ```
    pub struct Sensor in "sensors" {
        /// What events, commands and brains call it. It must be given, and be unique within the agent.
        name(into): Arc<str> = "".into() => Key::plain(),
        /// The mount that it looks along. Its `eye` is in that mount's frame. Default: none, so the agent's main body.
        mount(some Arc<str>): Option<Arc<str>> = None => Key::plain(),
        /// Any word, such as "heat", "radar" or "sonar". Default: "light".
        band(into): Arc<str> = LIGHT_BAND.into() => Key::plain(),
        /// Whether it emits, so that receivers can find it and jammers can blind it. Default: false.
        active: bool = false => Key::plain(),
        /// Whether it senses emissions and not bodies. Its `range` then has no limit, unless one is given. Default: false.
        receiver(by_hand): bool = false => Key::plain(),
        /// Whether it is switched on. Default: true.
        enabled: bool = true => Key::plain(),
        /// How far its measurements stray. Default: none, so they are exact.
        error(into): Option<SensorError> = None => Key::plain(),
        /// Its range, its cone and every other setting that a sight has. Default: those of a sight.
        sight: Sight = Sight::new() => Key::flat(),
    }
}

impl Sensor {
    /// A sensor with the defaults of a sight.
    pub fn named(name: impl Into<Arc<str>>) -> Self {
        Self::new().name(name)
    }

    /// Whether it senses emissions and not bodies. A receiver whose range is still the default gets a range without a limit.
    #[must_use]
    pub fn receiver(mut self, receiver: bool) -> Self {
        if receiver && self.sight.range == Sight::new().range {
            self.sight.range = f32::MAX;
        }
        Self { receiver, ..self }
    }

    /// Sets the [`range`](Sight#structfield.range) of its sight.
    #[must_use]
    pub fn range(self, range: f32) -> Self {
        Self { sight: self.sight.range(range), ..self }
    }

    /// Sets the [`fov_degrees`](Sight#structfield.fov_degrees) of its sight.
    #[must_use]
    pub fn fov_degrees(self, fov_degrees: f32) -> Self {
        Self { sight: self.sight.fov_degrees(fov_degrees), ..self }
    }

    /// Sets the [`vertical_fov_degrees`](Sight#structfield.vertical_fov_degrees) of its sight.
    #[must_use]
    pub fn vertical_fov_degrees(self, degrees: impl Into<Option<f32>>) -> Self {
        Self { sight: self.sight.vertical_fov_degrees(degrees), ..self }
    }

    /// Sets the [`eye`](Sight#structfield.eye) of its sight.
    #[must_use]
    pub fn eye(self, eye: impl Into<Vec3>) -> Self {
        Self { sight: self.sight.eye(eye), ..self }
    }

    /// Sets the [`interval`](Sight#structfield.interval) of its sight.
    #[must_use]
    pub fn interval(self, interval: Duration) -> Self {
        Self { sight: self.sight.interval(interval), ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        if self.band.is_empty() {
            Err(Error::invalid("sensors.band", "a band needs a name, such as \"heat\""))
        } else if self.receiver && self.active {
            Err(Error::invalid("sensors.active", "a receiver only listens, so it cannot be active"))
        } else if self.sight.mounted_on.is_some() {
            Err(Error::invalid("sensors.mounted_on", "bind a mount to that body, and name it as the sensor's `mount`"))
        } else {
            Ok(())
        }
    }
}

/// Gives each receiver in a list of sensors, as a file has it, a range without a limit unless it has one.
pub(super) fn with_ranges_of_receivers(sensors: &Value) -> Value {
    let complete = |sensor: &Value| match sensor {
        Value::Table(keys) if sensor.get("receiver") == Some(&Value::Bool(true)) && sensor.get("range").is_none() => {
            Value::Table(keys.iter().cloned().chain([("range", Value::Number(f64::INFINITY))]).collect())
        }
        _ => sensor.clone(),
    };
    Value::List(sensors.items().iter().map(complete).collect())
}

settings! {
    /// How far a sensor's measurements stray. Each number is the standard deviation of a normal distribution.
    pub struct SensorError in "sensors.error" {
        /// Of the distance. Default: 0 m.
        range: f32 = 0.0 => Key::metres().within(0.0, MAX_RANGE_ERROR).slider_end(50.0),
        /// Of the direction, as seen from above. Default: 0.
        bearing_degrees as bearing: f32 = 0.0 => Key::degrees().within(0.0, 45.0).slider_end(10.0),
    }
}

settings! {
    /// Shortens the ranges of the active sensors of one band, in its own direction, for agents that are not friendly to it.
    /// Walls do not stop it. To receivers it is an active sensor that looks all round.
    pub struct Jammer in "jammer" {
        /// The band that it jams. Default: "radar".
        band(into): Arc<str> = "radar".into() => Key::plain(),
        /// How far away a sensor may be to be jammed. Default: 500 m.
        range: f32 = 500.0 => Key::metres(),
        /// What the ranges of such a sensor are multiplied by, from 0 to 1. Default: 0.25.
        factor: f32 = 0.25 => Key::share(),
        /// How far to each side of the direction to the jammer that holds. Default: 30.
        half_angle_degrees as half_angle: f32 = 30.0 => Key::degrees().within(0.0, 180.0),
        /// Whether it is switched on. Default: true.
        enabled: bool = true => Key::plain(),
    }
}
