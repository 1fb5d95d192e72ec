//! What a game says about a mount.

use std::sync::Arc;

use hulldown_core::declared::{Declared, Key};
use hulldown_core::{Error, settings};
use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::geometry::FAR;

/// The greatest rate of turn, in degrees a second.
const MAX_RATE: f64 = 1e5;
const PLACE: Key = Key::metres().within(0.0, FAR as f64);

settings! {
    /// A part of an agent that turns by itself, such as a turret, a cupola or a radar dish. Its frame has its origin at the
    /// pivot, and its −Z where it points.
    ///
    /// ```
    /// # use hulldown_sensors::*;
    /// let dish = Mount::named("dish").position([0.0, 4.0, 0.0]).spin_degrees(60.0);
    /// assert!(Senses::new().mounts([dish.clone()]).check().is_ok());
    /// assert!(Senses::new().mounts([dish.on("mast")]).check().is_err(), "there is no mast");
    /// ```
    pub struct Mount in "mounts" {
        /// What sensors, brains and other mounts call it. It must be given, and be unique within the agent.
        name(into): Arc<str> = "".into() => Key::plain(),
        /// The name of the mount that carries it. Default: none, so the agent's main body does.
        on(some Arc<str>): Option<Arc<str>> = None => Key::plain(),
        /// The pivot, in the frame of what carries it. Default: the origin.
        position(into): Vec3 = Vec3::ZERO => PLACE,
        /// The direction at rest, in the same frame. Default: forward, which is −Z.
        facing(into): Vec3 = Vec3::NEG_Z => PLACE,
        /// How far it turns to each side of its rest direction. Default: 180, which is all the way round.
        traverse_degrees as traverse: f32 = 180.0 => Key::degrees().within(0.0, 180.0),
        /// How far it tilts up from its rest direction. Default: 90.
        elevation_degrees as elevation: f32 = 90.0 => Key::degrees().within(0.0, 180.0),
        /// How far it tilts down from its rest direction. Default: 90.
        depression_degrees as depression: f32 = 90.0 => Key::degrees().within(0.0, 180.0),
        /// How fast it turns, tilts and scans, in degrees a second. Default: 100.
        traverse_rate_degrees as traverse_rate: f32 = 100.0 => Key::plain().within(0.0, MAX_RATE).slider_end(360.0),
        /// Makes it turn for ever at this many degrees a second, counter-clockwise as seen from above. Default: none.
        spin_degrees(into) as spin: Option<f32> = None => Key::plain().within(-MAX_RATE, MAX_RATE).slider_end(360.0),
        /// Makes it swing this far to each side, to the left first, while it has nothing to point at. Default: none.
        scan_degrees(into) as scan: Option<f32> = None => Key::degrees().within(0.0, 180.0),
        /// Whether it points at the agent's target, or at where that was last known to be. Default: false.
        follows_target: bool = false => Key::plain(),
    }
}

impl Mount {
    /// A mount at the origin of the main body, which looks ahead.
    pub fn named(name: impl Into<Arc<str>>) -> Self {
        Self::new().name(name)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        if self.facing.try_normalize().is_none() {
            Err(Error::invalid("mounts.facing", format!("{} is no direction", self.facing)))
        } else if self.spin_degrees.is_some() && self.scan_degrees.is_some() {
            Err(Error::invalid("mounts.scan", "a mount that spins cannot also scan"))
        } else if self.spin_degrees.is_some() && self.traverse_degrees < 180.0 {
            Err(Error::invalid("mounts.traverse", "a mount that spins goes all the way round, so it has no limit"))
        } else {
            Ok(())
        }
    }
}

/// Where a mount is told to point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MountAim {
    /// A direction in the world, which it holds while its agent moves and turns.
    Direction(Vec3),
    /// A point in the world.
    Point(Vec3),
}

impl MountAim {
    /// Refuses what is not finite, and a direction of no length.
    pub fn check(self) -> Result<(), Error> {
        match self {
            Self::Direction(way) if way.try_normalize().is_none() => {
                Err(Error::invalid("aim", format!("{way} is no direction")))
            }
            Self::Direction(point) | Self::Point(point) => Error::check_finite("aim", point),
        }
    }

    /// The way to point from a pivot. It need not be of length 1.
    pub fn way_from(self, pivot: Vec3) -> Vec3 {
        match self {
            Self::Direction(direction) => direction,
            Self::Point(point) => point - pivot,
        }
    }
}
