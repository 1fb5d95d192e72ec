//! What a game says about an agent's senses and about obstacles.

mod hearing;
mod light;
mod mount;
mod notice;
mod probe;
mod senses;
mod sensor;
mod sight;

use std::sync::Arc;

use hulldown_core::{Error, settings};
use rapier3d::math::Vec3;
use rapier3d::parry::shape::Shape;

pub use self::hearing::Hearing;
pub use self::light::{Light, LightId};
pub use self::mount::{Mount, MountAim};
pub use self::notice::{Clue, ClueId, Notice};
pub use self::probe::Probe;
pub(crate) use self::senses::MAX_SENSORS;
pub use self::senses::{EntryFault, Senses};
pub use self::sensor::{Jammer, LIGHT_BAND, SIGHT_NAME, Sensor, SensorError};
pub(crate) use self::sight::{DEFAULT_MIN_CLARITY, MAX_FACTOR};
pub use self::sight::{Sight, Zone};
use crate::geometry::{FAR, has_chords};

settings! {
    @stored(first 5, before name)
    /// What a game says about one collider. One that it says nothing about blocks sight if it is solid.
    pub struct Obstacle {
        /// What explanations call it. Default: none.
        name(some Arc<str>): Option<Arc<str>> = None,
        /// False for glass, true for smoke. Default: whether it is solid and has no density; on an agent, whether that
        /// blocks sight.
        blocks_sight(into): Option<bool> = None,
        /// How much each metre of it dims sight: exp(−density × length) passes. Its shape must be convex, or a compound of
        /// convex parts. Default: none.
        density(into): Option<f32> = None,
        /// Labels, such as `smoke`, that a sight's [`sees_through`](Sight::sees_through) can list. Default: none.
        tags(each Arc<str>): Vec<Arc<str>> = Vec::new(),
        /// What a listener's range is multiplied by behind this wall, from 0 to 1.
        /// Default: the listener's `muffle`.
        muffle(into): Option<f32> = None,
        /// The bands that its density dims, and that it blocks if it is not solid. A solid obstacle that blocks sight blocks
        /// every band. Default: "light" alone.
        dims(each Arc<str>): Vec<Arc<str>> = vec![LIGHT_BAND.into()],
        /// False for a solid that shots pass through, such as a wire fence or an invisible wall. Default: true.
        stops_shots: bool = true,
    }
}

impl Obstacle {
    /// Refuses a setting that is out of its range, and a density for a shape that has no inside to measure.
    ///
    /// ```
    /// # use hulldown_sensors::Obstacle;
    /// # use rapier3d::prelude::*;
    /// let bush = Obstacle::new().density(0.5).tags(["leaves"]);
    /// assert!(bush.check(&Ball::new(1.0)).is_ok());
    /// assert!(bush.check(&Polyline::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], None)).is_err());
    /// ```
    pub fn check(&self, shape: &dyn Shape) -> Result<(), Error> {
        self.muffle.map_or(Ok(()), |muffle| Error::check_range("muffle", muffle, 0.0..=1.0))?;
        self.density.map_or(Ok(()), |density| check_density(density, shape))
    }

    /// Whether its `dims` are the default.
    pub fn dims_light_alone(&self) -> bool {
        matches!(&self.dims[..], [band] if **band == *LIGHT_BAND)
    }

    /// Whether it blocks sight, if the settings decide that.
    pub(crate) fn blocking(&self) -> Option<bool> {
        self.blocks_sight.or(self.density.map(|_| false))
    }
}

pub(crate) fn check_density(density: f32, shape: &dyn Shape) -> Result<(), Error> {
    Error::check_range("density", density, 0.0..=f32::MAX)?;
    if !has_chords(shape) {
        return Err(Error::invalid("density", "a dense shape must be convex, or a compound of convex parts"));
    }
    Ok(())
}

pub(crate) fn check_point(field: &'static str, point: Vec3) -> Result<(), Error> {
    Error::check_finite(field, point)?;
    if point.abs().max_element() > FAR {
        return Err(Error::invalid(field, format!("{point} is further out than {FAR:e} m")));
    }
    Ok(())
}
