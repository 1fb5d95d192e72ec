//! Shorthands for the most used settings, as plain structs that Bevy can reflect field by field.
//!
//! Bevy's scene files hold them by their paths and fields, so those stay as they are. Every other setting is reached through
//! the components that hold Hulldown's own types.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use crate::AiAgent;

/// A component with some fields of a Hulldown type. A mask has one bit for each field.
pub(crate) trait Shorthand: Component<Mutability = Mutable> + Copy + Default {
    type Original: Default;

    fn of(original: &Self::Original) -> Self;
    fn differences(&self, other: &Self) -> u32;
    /// Whether a field still has the mark that `..default()` leaves.
    fn has_unset_field(&self) -> bool;
    fn lay_over(&self, mask: u32, original: &mut Self::Original);
}

/// A field's type, with a value that no game would give it.
trait Field: Copy + PartialEq {
    /// A switch has no spare value, so it counts as unset while it has Hulldown's default.
    const UNSET: Option<Self>;
}

impl Field for bool {
    const UNSET: Option<Self> = None;
}

impl Field for f32 {
    const UNSET: Option<Self> = Some(Self::MIN);
}

impl Field for Vec3 {
    const UNSET: Option<Self> = Some(Self::MIN);
}

impl Field for Duration {
    const UNSET: Option<Self> = Some(Self::new(u64::MAX, 1));
}

impl<T: Field> Field for Option<T> {
    const UNSET: Option<Self> = Some(T::UNSET);
}

macro_rules! mirror {
    ($($(#[doc = $doc:literal])* $name:ident of $original:path { $($field:ident: $type:ty),+ $(,)? })+) => {$(
        $(#[doc = $doc])*
        ///
        /// A field that is left to `..default()` keeps what the agent's kind or brain gives it. It has no usable value until
        /// the next tick fills that in.
        #[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
        #[reflect(Component, Default)]
        #[require(AiAgent)]
        pub struct $name {$(
            #[doc = concat!("See [`", stringify!($field), "`](", stringify!($original), "#structfield.", stringify!($field), ").")]
            pub $field: $type,
        )+}

        impl Default for $name {
            fn default() -> Self {
                let original = <$original>::new();
                Self { $($field: <$type>::UNSET.unwrap_or(original.$field)),+ }
            }
        }

        impl Shorthand for $name {
            type Original = $original;

            fn of(original: &$original) -> Self {
                Self { $($field: original.$field),+ }
            }

            fn differences(&self, other: &Self) -> u32 {
                [$(self.$field != other.$field),+].into_iter().rev().fold(0, |mask, differs| mask << 1 | u32::from(differs))
            }

            fn has_unset_field(&self) -> bool {
                $(Some(self.$field) == <$type>::UNSET)||+
            }

            fn lay_over(&self, mask: u32, original: &mut $original) {
                let mut bits = (0..).map(|place| mask >> place & 1 == 1);
                $(if bits.next() == Some(true) {
                    original.$field = self.$field;
                })+
            }
        }
    )+};
}

mirror! {
    /// An agent's eyes. With them it also picks a target.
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
    Hearing of hulldown::Hearing { range: f32, muffle: f32, spread: bool }

    /// Meters that must fill before an agent knows what it senses.
    Awareness of hulldown::Awareness {
        detect_time: Duration,
        decay_time: Duration,
        forget_after: Duration,
        suspicious_at: f32,
        always_aware: bool,
        alert_gain: f32,
    }

    /// A radio, by which an agent tells its friends of its target.
    Radio of hulldown::Radio { range: Option<f32>, every: Duration, share: bool }

    /// How long an agent keeps a target.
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

    /// An agent who walks, with its origin at its centre. Alone it only gives orders, and the game moves it.
    Person of hulldown::characters::Character {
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
}

/// A light that makes agents easier to see where the ambient light is low. A spot shines along its entity's −Z.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct Lamp {
    /// The light that it gives at no distance. 1 is full light.
    pub intensity: f32,
    /// The distance at which its light has faded to nothing.
    pub range: f32,
    /// The full angle of a spot. At 360 it shines all round.
    pub fov_degrees: f32,
}

impl Default for Lamp {
    fn default() -> Self {
        let hulldown::Light { intensity, range, fov_degrees, .. } = hulldown::Light::new();
        Self { intensity, range, fov_degrees }
    }
}

/// What a collider does to sight, sound and shots, on the collider's own entity. Without one it blocks sight if it is solid.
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
    /// The bands that its density dims, such as `heat`. Default: light alone.
    #[reflect(default)]
    pub dims: Option<Vec<String>>,
    /// False for a solid that shots pass through, such as a wire fence. Default: true.
    #[reflect(default)]
    pub stops_shots: Option<bool>,
}

impl Obstacle {
    pub(crate) fn over(&self, settings: hulldown::Obstacle) -> hulldown::Obstacle {
        let tags = self.tags.iter().map(|tag| Arc::from(tag.as_str()));
        let mut new = settings.blocks_sight(self.blocks_sight).density(self.density).muffle(self.muffle).tags(tags);
        let usual = hulldown::Obstacle::default();
        new.dims = self.dims.as_ref().map_or(usual.dims, |bands| bands.iter().map(|it| it.as_str().into()).collect());
        new.stops_shots = self.stops_shots.unwrap_or(usual.stops_shots);
        new
    }
}

pub(crate) fn register(app: &mut App) {
    app.register_type::<(Sight, Hearing, Awareness, Radio, Targeting, Person, Lamp, Obstacle)>();
}
