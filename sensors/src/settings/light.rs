//! What a game says about a light.

use std::sync::Arc;

use hulldown_core::declared::{Declared, Key};
use hulldown_core::{AgentId, Error, settings};
use rapier3d::math::{Pose, Vec3};
use serde::{Deserialize, Serialize};

use crate::geometry::FAR;

const PLACE: Key = Key::metres().within(0.0, FAR as f64);

/// Names one light for ever. Ids compare in the order in which the lights were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LightId(pub(crate) u64);

settings! {
    /// A lamp, a spot, a torch that an agent carries, or a sun.
    ///
    /// A lamp adds `intensity` × (1 − distance ÷ `range`) to the ambient light on an agent, unless something that
    /// blocks sight is between them. A convex solid that contains the lamp, such as its own collider, casts no shadow from it.
    ///
    /// ```
    /// # use hulldown_sensors::Light;
    /// let spot = Light::new().position([0.0, 6.0, 0.0]).facing([0.0, -1.0, 0.0]).fov_degrees(70.0).range(12.0);
    /// assert!(spot.check().is_ok());
    /// assert!(spot.direction([0.0, -1.0, 0.0]).check().is_err(), "a sun has no place");
    /// ```
    pub struct Light in "light" {
        /// What explanations and commands call it. Default: none.
        name(some Arc<str>): Option<Arc<str>> = None,
        /// Where it is; in its carrier's frame if it has one. Default: the origin.
        position(into): Vec3 = Vec3::ZERO => PLACE,
        /// The light that it gives at no distance. Default: 1, which is full light. 0 puts it out.
        intensity: f32 = 1.0 => Key::plain().slider_end(2.0),
        /// The distance at which its light has faded to nothing. Default: 10 m.
        range: f32 = 10.0 => Key::metres(),
        /// The axis of a spot; in its carrier's frame if it has one. Default: forward, which is −Z.
        facing(into): Vec3 = Vec3::NEG_Z => PLACE,
        /// The full angle of a spot, from 0 to 360. Default: 360, so it shines all round.
        fov_degrees as fov: f32 = 360.0 => Key::degrees(),
        /// The agent whose main body carries it. That one casts no shadow from it, and takes it along when it despawns.
        /// Default: none.
        carried_by(into): Option<AgentId> = None,
        /// Makes it a sun, whose light travels this way, is everywhere as strong, and has no place. Default: none.
        direction(some Vec3): Option<Vec3> = None => PLACE,
    }
}

impl Light {
    /// Refuses a setting that is out of its range, and a sun with the settings of a lamp.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        for (field, way) in [("light.facing", Some(self.facing)), ("light.direction", self.direction)] {
            if let Some(way) = way.filter(|way| way.try_normalize().is_none()) {
                return Err(Error::invalid(field, format!("{way} is no direction")));
            }
        }
        let plain = Self::new();
        let of_lamps = [
            ("light.position", self.position != plain.position),
            ("light.range", self.range != plain.range),
            ("light.facing", self.facing != plain.facing),
            ("light.fov", self.fov_degrees != plain.fov_degrees),
            ("light.carried_by", self.carried_by.is_some()),
        ];
        match of_lamps.into_iter().find(|&(_, is_set)| is_set && self.direction.is_some()) {
            Some((field, _)) => Err(Error::invalid(field, "a light with a `direction` is a sun, which has none")),
            None => Ok(()),
        }
    }

    /// Where it is and which way it faces in the world, given the pose of its carrier's main body if it has a carrier.
    pub fn placed(&self, carrier: Option<&Pose>) -> (Vec3, Vec3) {
        let facing = self.facing.normalize_or(Vec3::NEG_Z);
        carrier.map_or((self.position, facing), |pose| (pose.transform_point(self.position), pose.rotation * facing))
    }
}
