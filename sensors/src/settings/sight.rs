//! What a game says about how an agent sees.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::declared::{Key, Value};
use hulldown_core::settings;
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::math::Vec3;

use crate::geometry::FAR;

/// The greatest gain or factor. It keeps their product finite.
pub(crate) const MAX_FACTOR: f32 = 1e6;
pub(crate) const DEFAULT_MIN_CLARITY: f32 = 0.05;
const MAX_ZONES: usize = 32;
const MAX_CURVE_POINTS: usize = 256;
const CURVE: Key = Key::plain().entries(0, MAX_CURVE_POINTS);

settings! {
    @stored(first 9, before range)
    /// How an agent sees. It senses those who pass its filter and are in range, if one of their sight points is both in
    /// its cone and in line of sight, and their clarity is at least `min_clarity`.
    ///
    /// A target's *clarity* is the mean over its sight points of gain × what passes the foliage and smoke on the way
    /// (0 where a point does not show), times falloff, motion, lighting and the target's `visibility`.
    ///
    /// ```
    /// # use hulldown_sensors::*;
    /// let corner_of_the_eye = Zone::new().fov_degrees(170.0).range(15.0).gain(0.4);
    /// let sight = Sight::new().range(40.0).fov_degrees(40.0).zones([corner_of_the_eye]);
    /// assert!(Senses::new().sight(sight.falloff([(5.0, 2.0), (40.0, 0.25)])).check().is_ok());
    /// assert!(Senses::new().sight(Sight::new().falloff([(5.0, 1.0), (5.0, 0.5)])).check().is_err());
    /// ```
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
        /// Further cones from the same eye, such as the corner of the eye. Default: none.
        ///
        /// A sight point shows if it is in any cone whose range the target is within, and gets the highest gain of
        /// those. The main cone's gain is 1.
        zones(by_hand): Vec<Zone> = Vec::new() => Key::plain().entries(0, MAX_ZONES),
        /// Pairs of a distance and a factor, with straight lines between them and flat beyond the ends. Default: none.
        falloff(each (f32, f32)): Vec<(f32, f32)> = Vec::new() => CURVE.also(|curve| refuse_curve("distances", curve)),
        /// Pairs of the target's speed and a factor, joined in the same way. Default: none.
        motion(each (f32, f32)): Vec<(f32, f32)> = Vec::new() => CURVE.also(|curve| refuse_curve("speeds", curve)),
        /// How well it sees a target on which no light falls, from 0 to 1, which is night vision. Default: 0.
        dark: f32 = 0.0 => Key::share(),
        /// Obstacles with one of these tags neither block nor dim this sight. Default: none.
        sees_through(each Arc<str>): Vec<Arc<str>> = Vec::new() => Key::plain(),
        /// The least clarity at which a target is sensed. One that is sensed stays so down to half of it. Default: 0.05.
        ///
        /// Higher lets others hide in thinner cover. Nobody is sensed at a clarity of 0, even if this is 0.
        min_clarity: f32 = DEFAULT_MIN_CLARITY => Key::plain().slider_end(1.0),
        /// The name of a [`ClarityScale`](crate::ClarityScale) that multiplies it. Default: the world's, if any.
        custom_scale(some Arc<str>): Option<Arc<str>> = None,
        /// The range that the sight had when it was given its zones. While `range` is shorter than this, no zone reaches
        /// beyond `range`. [`Sight::zones`] and files set it. Default: 0 m.
        full_range: f32 = 0.0,
    }
}

impl Sight {
    /// Gives it further cones from the same eye, such as the corner of the eye. Default: none.
    ///
    /// Set the range first. A zone may reach further than that, but no longer once the sight has been shortened.
    ///
    /// ```
    /// # use hulldown_sensors::*;
    /// let sight = Sight::new().range(25.0).zones([Zone::new().range(10.0)]);
    /// let reach = |sight: &Sight| sight.zones[0].range_in(sight);
    /// let short = sight.range(4.0);
    /// assert_eq!(reach(&short), 4.0);
    /// assert_eq!(reach(&short.range(25.0)), 10.0);
    /// ```
    #[must_use]
    pub fn zones(mut self, zones: impl IntoIterator<Item = impl Into<Zone>>) -> Self {
        self.zones = zones.into_iter().map(Into::into).collect();
        self.full_range = if self.zones.is_empty() { 0.0 } else { self.range };
        self
    }

    /// Whether more than exposure and visibility decides how well it sees in full light and clear air.
    pub fn is_graded(&self) -> bool {
        !(self.zones.is_empty() && self.falloff.is_empty() && self.motion.is_empty() && self.sees_through.is_empty())
            || self.custom_scale.is_some()
    }
}

settings! {
    /// A further cone of a sight. `near` and `lose_range` belong to the main cone alone.
    #[derive(Copy)]
    pub struct Zone in "sight.zones" {
        /// The full angle of a round cone about the eye's forward, from 0 to 360. Default: 360.
        fov_degrees as fov: f32 = 360.0 => Key::degrees(),
        /// If set, `fov` limits bearing alone, and this is the full angle of elevation. Default: none.
        vertical_fov_degrees(into) as vertical_fov: Option<f32> = None => Key::degrees(),
        /// The greatest distance at which it counts. Default: the sight's range.
        range(into): Option<f32> = None => Key::metres(),
        /// What a sight point in it is worth. Default: 1, as in the main cone.
        gain: f32 = 1.0 => Key::plain().within(0.0, MAX_FACTOR as f64),
    }
}

impl Zone {
    /// How far it reaches as a zone of `sight`.
    pub fn range_in(&self, sight: &Sight) -> f32 {
        let range = self.range.unwrap_or(sight.range);
        if sight.range < sight.full_range { range.min(sight.range) } else { range }
    }

    /// Its cone as a sight of its own, from the eye of `sight`.
    pub fn as_sight(&self, sight: &Sight) -> Sight {
        let cone = Sight::new().fov_degrees(self.fov_degrees).vertical_fov_degrees(self.vertical_fov_degrees);
        cone.range(self.range_in(sight)).line_of_sight(sight.line_of_sight).eye(sight.eye).mounted_on(sight.mounted_on)
    }
}

fn refuse_curve(inputs: &str, curve: &Value) -> Option<String> {
    let column =
        |index: usize| curve.items().iter().filter_map(move |pair| Some(pair.items().get(index)?.number()? as f32));
    if let Some((before, after)) = column(0).zip(column(0).skip(1)).find(|(before, after)| after <= before) {
        return Some(format!("its {inputs} must rise, but {after} follows {before}"));
    }
    let factor = column(1).find(|&factor| factor > MAX_FACTOR)?;
    Some(format!("a factor is {factor}, but must be at most {MAX_FACTOR}"))
}
