//! What a game says about how well an agent sees.

use std::sync::Arc;

use hulldown_core::internal::{Key, Value};
use hulldown_core::settings;

use super::Sight;

/// The greatest gain or factor. It keeps their product finite.
pub(crate) const MAX_FACTOR: f32 = 1e6;
const MAX_ZONES: usize = 32;
const MAX_CURVE_POINTS: usize = 256;
const CURVE: Key = Key::plain().entries(0, MAX_CURVE_POINTS);

settings! {
    /// How well an agent's [`Sight`](crate::Sight) sees. In files these are keys of `sight`.
    ///
    /// A target's *clarity* is the mean over its sight points of gain × what passes the foliage and smoke on the way
    /// (0 where a point does not show), times falloff, motion, lighting and the target's `visibility`.
    ///
    /// ```
    /// # use hulldown_sensors::*;
    /// let corner_of_the_eye = Zone::new().fov_degrees(170.0).range(15.0).gain(0.4);
    /// let clarity = Clarity::new().zones([corner_of_the_eye]).falloff([(5.0, 2.0), (40.0, 0.25)]);
    /// let guard = Senses::new().sight(Sight::new().range(40.0).fov_degrees(40.0)).clarity(clarity);
    /// assert!(guard.check().is_ok());
    /// assert!(guard.clarity(Clarity::new().falloff([(5.0, 1.0), (5.0, 0.5)])).check().is_err());
    /// ```
    pub struct Clarity in "sight" {
        /// Further cones from the same eye, such as the corner of the eye. Default: none.
        ///
        /// A sight point shows if it is in any cone whose range the target is within, and gets the highest gain of
        /// those. The main cone's gain is 1.
        zones(each Zone): Vec<Zone> = Vec::new() => Key::plain().entries(0, MAX_ZONES),
        /// Pairs of a distance and a factor, with straight lines between them and flat beyond the ends. Default: none.
        falloff(each (f32, f32)): Vec<(f32, f32)> = Vec::new() => CURVE.also(|curve| refuse_curve("distances", curve)),
        /// Pairs of the target's speed and a factor, joined in the same way. Default: none.
        motion(each (f32, f32)): Vec<(f32, f32)> = Vec::new() => CURVE.also(|curve| refuse_curve("speeds", curve)),
        /// How well it sees a target on which no light falls, from 0 to 1, which is night vision. Default: 0.
        dark: f32 = 0.0 => Key::share(),
        /// Obstacles with one of these tags neither block nor dim this sight. Default: none.
        sees_through(each Arc<str>): Vec<Arc<str>> = Vec::new() => Key::plain(),
        /// The least clarity at which a target is sensed. One that is sensed stays so down to half of it. Default: 0.
        ///
        /// Higher lets others hide in thinner cover.
        min_clarity: f32 = 0.0 => Key::plain().slider_end(1.0),
        /// The name of a [`ClarityScale`](crate::ClarityScale) that multiplies it. Default: the world's, if any.
        custom_scale(some Arc<str>): Option<Arc<str>> = None,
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
    /// Its cone as a sight of its own, from the eye of `sight`.
    pub fn as_sight(&self, sight: &Sight) -> Sight {
        let cone = sight.fov_degrees(self.fov_degrees).vertical_fov_degrees(self.vertical_fov_degrees);
        cone.range(self.range.unwrap_or(sight.range)).lose_range(None).near(0.0)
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
