//! What a game says about an agent's senses and about obstacles.

mod light;
mod notice;
mod sight;

use std::sync::Arc;

use hulldown_core::declared::Declared;
use hulldown_core::{Error, settings};
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::math::Vec3;
use rapier3d::parry::shape::Shape;

pub use self::light::{Light, LightId};
pub use self::notice::{Clue, ClueId, Notice};
pub(crate) use self::sight::{DEFAULT_MIN_CLARITY, MAX_FACTOR};
pub use self::sight::{Sight, Zone};
use crate::geometry::{FAR, has_chords};

/// The most sight points that an agent can have.
const MAX_SIGHT_POINTS: usize = 255;

settings! {
    @stored(first 3, before range)
    /// How an agent hears noises.
    #[derive(Copy)]
    pub struct Hearing in "hearing" {
        /// How far from its eye it hears a noise of loudness 1. Default: 30 m.
        range: f32 = 30.0 => Key::metres(),
        /// What the range is multiplied by for each solid wall that stands between, from 0 to 1, unless the wall has a
        /// `muffle` of its own. Default: 0.5.
        muffle: f32 = 0.5 => Key::share(),
        /// Whether a noise also finds its way round walls. Default: false, so that it only passes through them.
        ///
        /// It costs a search of the ground for each noise behind a wall.
        spread: bool = false => Key::plain(),
    }
}

impl Hearing {
    /// How far a noise of that loudness carries to this listener in the open.
    pub fn reach(&self, loudness: f32) -> f32 {
        self.range * loudness
    }
}

settings! {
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
    }
}

impl Senses {
    /// Refuses a setting that is out of its range.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()
    }
}

pub(crate) fn check_point(field: &'static str, point: Vec3) -> Result<(), Error> {
    Error::check_finite(field, point)?;
    if point.abs().max_element() > FAR {
        return Err(Error::invalid(field, format!("{point} is further out than {FAR:e} m")));
    }
    Ok(())
}
