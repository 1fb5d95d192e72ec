//! The clarity settings of a [`Sight`], worked out for many targets. Each factor of the product is decided here.

mod curve;

use std::sync::Arc;

use curve::Curve;

use crate::cone::Cone;
use crate::seen_through::SeenThrough;
use crate::settings::{DEFAULT_MIN_CLARITY, LIGHT_BAND, Sight};

/// The share by which a clarity may fall short, so that one that is exactly at the limit counts despite rounding.
const ROUNDING: f32 = 1e-5;

/// The factors of clarity besides exposure and visibility.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Factors {
    /// The mean of gain × passing over the sight points that show.
    pub of_points: f32,
    pub falloff: f32,
    pub motion: f32,
    pub lighting: f32,
    pub scale: f32,
}

impl Factors {
    /// Their product, which is a contact's `conditions`.
    #[inline(always)]
    pub(crate) fn conditions(&self) -> f32 {
        self.of_points * self.falloff * self.motion * self.lighting * self.scale
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Vision {
    /// Each with its gain.
    pub zones: Vec<(Cone, f32)>,
    falloff: Curve,
    motion: Curve,
    pub sees_through: Vec<Arc<str>>,
    pub custom_scale: Option<Arc<str>>,
    /// `None` for light.
    pub band: Option<Arc<str>>,
    /// See [`Sight::is_graded`].
    pub is_graded: bool,
    dark: f32,
    min_clarity: f32,
}

impl Vision {
    /// That of a sight whose clarity settings all have their defaults.
    pub(crate) fn plain() -> &'static Self {
        static PLAIN: Vision = Vision {
            zones: Vec::new(),
            falloff: Curve::NONE,
            motion: Curve::NONE,
            sees_through: Vec::new(),
            custom_scale: None,
            band: None,
            is_graded: false,
            dark: 0.0,
            min_clarity: DEFAULT_MIN_CLARITY,
        };
        &PLAIN
    }

    pub(crate) fn new(sight: &Sight, band: &str) -> Self {
        let band = (band != LIGHT_BAND).then(|| Arc::from(band));
        Self {
            zones: sight.zones.iter().map(|zone| (Cone::new(&zone.as_sight(sight)), zone.gain)).collect(),
            falloff: Curve::new(&sight.falloff),
            motion: Curve::new(&sight.motion),
            sees_through: sight.sees_through.clone(),
            custom_scale: sight.custom_scale.clone(),
            is_graded: sight.is_graded(),
            dark: if band.is_some() { 1.0 } else { sight.dark },
            min_clarity: sight.min_clarity,
            band,
        }
    }

    /// `None` if it would equal [`Self::plain`].
    pub(crate) fn unless_plain(sight: &Sight) -> Option<Self> {
        let plain = Self::plain();
        (sight.is_graded() || sight.dark != plain.dark || sight.min_clarity != plain.min_clarity)
            .then(|| Self::new(sight, LIGHT_BAND))
    }

    /// The main cone of its sight, which knows how far the zones reach.
    pub(crate) fn main_cone(&self, sight: &Sight) -> Cone {
        let mut cone = Cone::new(sight);
        cone.zone_range = self.zones.iter().map(|(zone, _)| zone.range).fold(cone.zone_range, f32::max);
        cone
    }

    #[inline(always)]
    pub(crate) fn seen_through(&self) -> SeenThrough<'_> {
        SeenThrough { tags: &self.sees_through, band: self.band.as_deref() }
    }

    /// What a target's `visibility` counts for.
    #[inline(always)]
    pub(crate) fn visibility(&self, visibility: f32) -> f32 {
        if self.band.is_some() { 1.0 } else { visibility }
    }

    /// The factors without a game's scale. `light` is asked only if it makes a difference.
    #[inline(always)]
    pub(crate) fn factors(&self, of_points: f32, distance: f32, speed: f32, light: impl FnOnce() -> f32) -> Factors {
        let light = if self.dark < 1.0 { light() } else { 1.0 };
        // In this form, full light gives exactly 1.
        let lighting = light + self.dark * (1.0 - light);
        Factors { of_points, falloff: self.falloff.at(distance), motion: self.motion.at(speed), lighting, scale: 1.0 }
    }

    /// The least clarity at which a target is sensed.
    pub(crate) fn threshold(&self, was_sensed: bool) -> f32 {
        if was_sensed { self.min_clarity / 2.0 } else { self.min_clarity }
    }

    /// Whether a target is sensed. `was_sensed` is asked only if that decides.
    #[inline(always)]
    pub(crate) fn is_enough(&self, clarity: f32, was_sensed: impl FnOnce() -> bool) -> bool {
        let reaches = |was_sensed| clarity >= self.threshold(was_sensed) * (1.0 - ROUNDING);
        clarity > 0.0 && (reaches(false) || (reaches(true) && was_sensed()))
    }

    /// Whether a body or a clue is noticed.
    pub(crate) fn is_enough_to_notice(&self, clarity: f32) -> bool {
        self.is_enough(clarity, || false)
    }
}
