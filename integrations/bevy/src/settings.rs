//! Hulldown's settings as components that Bevy can reflect. Their defaults and checks are Hulldown's own.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

use crate::AiAgent;

/// Declares a component with some fields of a Hulldown type, and the way to lay it over one.
macro_rules! mirror {
    ($($(#[$meta:meta])* $name:ident of $original:path { $($field:ident: $type:ty),+ $(,)? })+) => {$(
        #[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
        #[reflect(Component, Default)]
        $(#[$meta])*
        pub struct $name {$(
            #[doc = concat!("See [`", stringify!($field), "`](", stringify!($original), "#structfield.", stringify!($field), ").")]
            pub $field: $type,
        )+}

        impl Default for $name {
            fn default() -> Self {
                let original = <$original>::new();
                Self { $($field: original.$field),+ }
            }
        }

        impl $name {
            pub(crate) fn over(&self, original: Option<$original>) -> $original {
                let mut original = original.unwrap_or_default();
                $(original.$field = self.$field;)+
                original
            }
        }
    )+};
}

mirror! {
    /// An agent's eyes. With them it also picks a target.
    #[require(AiAgent)]
    Sight of hulldown::Sight {
        range: f32,
        lose_range: Option<f32>,
        fov_degrees: f32,
        vertical_fov_degrees: Option<f32>,
        near: f32,
        line_of_sight: bool,
        eye: Vec3,
        interval: Duration,
    }

    /// An agent's ears.
    #[require(AiAgent)]
    Hearing of hulldown::Hearing { range: f32, muffle: f32, spread: bool }

    /// Meters that must fill before an agent knows what it senses.
    #[require(AiAgent)]
    Awareness of hulldown::Awareness {
        detect_time: Duration,
        decay_time: Duration,
        forget_after: Duration,
        suspicious_at: f32,
        always_aware: bool,
        alert_gain: f32,
    }

    /// A radio, by which an agent tells its friends of its target.
    #[require(AiAgent)]
    Radio of hulldown::Radio { range: Option<f32>, every: Duration, share: bool }

    /// How long an agent keeps a target.
    #[require(AiAgent)]
    Targeting of hulldown::Targeting {
        lose_internal: Duration,
        lose_external: Duration,
        fire_range: Option<f32>,
        switch_when_hidden: bool,
        retarget_every: Option<Duration>,
        switch_margin: f32,
        pinned: bool,
        roles: bool,
        auto_engage: bool,
    }

    /// An agent who walks, with its origin at its centre. A navmesh is built for its size.
    #[require(AiAgent)]
    Person of hulldown_characters::Character {
        radius: f32,
        height: f32,
        step: f32,
        slope_degrees: f32,
        walk_speed: f32,
        run_speed: f32,
        crouch_speed: f32,
        reach: f32,
        range: f32,
    }

    /// A light that makes agents easier to see where the ambient light is low. A spot shines along its entity's −Z.
    #[require(Transform)]
    Lamp of hulldown::Light { intensity: f32, range: f32, fov_degrees: f32 }
}

/// What a collider does to sight and sound, on the collider's own entity. Without one it blocks sight if it is solid.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
pub struct Obstacle {
    /// False for glass, true for smoke.
    pub blocks_sight: Option<bool>,
    /// How much each metre of it dims sight, as foliage does.
    pub density: Option<f32>,
    /// What it leaves of the range of a listener behind it.
    pub muffle: Option<f32>,
    /// Labels that a sight can see through.
    pub tags: Vec<String>,
}

impl Obstacle {
    pub(crate) fn settings(&self) -> hulldown::Obstacle {
        let tags = self.tags.iter().map(|tag| Arc::from(tag.as_str()));
        hulldown::Obstacle::new().blocks_sight(self.blocks_sight).density(self.density).muffle(self.muffle).tags(tags)
    }
}

pub(crate) fn register(app: &mut App) {
    app.register_type::<(Sight, Hearing, Awareness, Radio, Targeting, Person, Lamp, Obstacle)>();
}
