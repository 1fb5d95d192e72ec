//! What a game says about an agent's senses and about obstacles.

mod clarity;
mod light;
mod notice;

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::Declared;
use hulldown_core::{Error, settings};
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::math::Vec3;
use rapier3d::parry::shape::Shape;

pub(crate) use self::clarity::MAX_FACTOR;
pub use self::clarity::{Clarity, Zone};
pub use self::light::{Light, LightId};
pub use self::notice::{Clue, ClueId, Notice};
use crate::geometry::{FAR, has_chords};

/// The most sight points that an agent can have.
const MAX_SIGHT_POINTS: usize = 255;

settings! {
    /// How an agent sees. It senses those who pass its filter and are in range, if one of their sight points is both in
    /// its cone and in line of sight.
    #[derive(Copy)]
    pub struct Sight in "sight" {
        /// The greatest distance, from the eye to the nearest point of the other's solid colliders. Default: 30 m.
        ///
        /// The work grows with its square.
        range: f32 = 30.0 => Key::metres().label("Sight range"),
        /// If greater than `range`, replaces it for an agent that was sensed when last checked. Default: none.
        ///
        /// It keeps one who lingers at the edge of the range from flickering.
        lose_range(into): Option<f32> = None => Key::metres(),
        /// The full angle of a round cone about the eye's forward, from 0 to 360. Default: 360.
        fov_degrees as fov: f32 = 360.0 => Key::degrees().label("Field of view"),
        /// If set, the field of view limits bearing alone, and this is the full angle of elevation. Default: none.
        vertical_fov_degrees(into) as vertical_fov: Option<f32> = None => Key::degrees().label("Vertical field of view"),
        /// At a smaller distance the cone does not apply; line of sight still does. Default: 0 m.
        near: f32 = 0.0 => Key::metres().slider_end(20.0),
        /// Whether obstacles block it. Without that and without a cone, it is a pure range sensor. Default: true.
        line_of_sight: bool = true => Key::plain(),
        /// Where the eye is, in the frame of its body. It looks along that body's −Z. Default: the origin.
        ///
        /// An eye that has poked into or through an obstacle looks from the centre of the agent's main body instead.
        eye(into): Vec3 = Vec3::ZERO => Key::metres().within(0.0, FAR as f64),
        /// The body that carries the eye, such as a turret. Default: the agent's main body, also if this one is removed.
        ///
        /// Unless that body is one of the agent's parts, its colliders block the view like any others.
        mounted_on(into): Option<RigidBodyHandle> = None,
        /// The time between scans. The current target is still checked on every tick. Default: zero, which is every tick.
        ///
        /// Longer saves work, and makes the agent notice others later.
        interval: Duration = Duration::ZERO => Key::seconds().label("Scan interval").slider_end(2.0),
    }
}

settings! {
    /// How an agent hears noises.
    #[derive(Copy)]
    pub struct Hearing in "hearing" {
        /// How far from its eye it hears a noise of loudness 1. Default: 30 m.
        range: f32 = 30.0 => Key::metres(),
        /// What the range is multiplied by when a solid obstacle stands between, from 0 to 1. Default: 0.5.
        muffle: f32 = 0.5 => Key::share(),
        /// Whether each wall muffles by itself, and a noise also finds its way round them. Default: false, so that any
        /// number of walls muffle once.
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
        /// Labels, such as `smoke`, that a sight's [`sees_through`](Clarity::sees_through) can list. Default: none.
        tags(each Arc<str>): Vec<Arc<str>> = Vec::new(),
        /// What a listener's range is multiplied by behind this wall, from 0 to 1, if it has `spread`.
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
        /// How well its sight sees. Default: equally well wherever it sees at all.
        clarity: Clarity = Clarity::new() => Key::inside("sight"),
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
