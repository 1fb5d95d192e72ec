//! What a game says about an agent's senses and about obstacles.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::Declared;
use hulldown_core::{Error, settings};
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::math::Vec3;

use crate::geometry::FAR;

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
    }
}

settings! {
    /// What a game says about one collider. One that it says nothing about blocks sight if it is solid.
    pub struct Obstacle {
        /// What explanations call it. Default: none.
        name(some Arc<str>): Option<Arc<str>> = None,
        /// False for glass, true for smoke. Default: whether it is solid; on an agent, whether that blocks sight.
        blocks_sight(into): Option<bool> = None,
    }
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
