//! The settings that a [`Weapon`](super::Weapon) and a vehicle's gun have in common.

/// Declares a struct as `settings!` does, with the settings that every weapon has among its own fields.
///
/// Its own come `first`, in the `middle` and `last`, since a released struct keeps the order of its fields. The method after
/// `copied by` gives a [`Weapon`](crate::Weapon) with the struct's values for the common settings.
#[doc(hidden)]
#[macro_export]
macro_rules! weapon_settings {
    (
        { $($head:tt)* }
        first { $($first:tt)* } middle { $($middle:tt)* } last { $($last:tt)* }
        $(copied by $name:ident::$method:ident)?
    ) => {
        $crate::weapon_settings!(
            @all [$($name $method)?] { $($head)* } { $($first)* }
            {
                /// How fast a shell leaves, in m/s. Default: 120. Slower shells arc more and are easier to dodge.
                muzzle_speed: f32 = 120.0 => Key::plain().within(1.0, 10_000.0),
                /// The time between shots. Default: 3.5 s.
                reload: Duration = Duration::from_millis(3500) => Key::seconds().within(0.01, 3600.0),
                /// The health that a hit takes. Default: 25.
                damage: f32 = 25.0 => Key::plain().within(0.0, 1e12),
                /// The most that a shot strays from where the weapon points. Default: 0.3°, which is 0.3 m at 60 m.
                spread_degrees as spread: f32 = 0.3 => Key::degrees().within(0.0, 30.0),
                /// The loudness of a shot. Default: 5, which the default hearing picks up at 150 m.
                loudness: f32 = 5.0 => Key::plain().within(0.0, 1000.0),
            }
            { $($middle)* }
            {
                /// How far from where a shell strikes it still does damage, less and less. Default: 0 m, for only what it strikes.
                splash: f32 = 0.0 => Key::metres().within(0.0, 1000.0),
                /// It does not fire at anything further away. Default: no limit.
                range(into): Option<f32> = None => Key::metres(),
                /// It does no damage to an agent whose `protection` is higher. Default: 3, which is the protection of a tank.
                penetration: f32 = 3.0 => Key::plain().within(0.0, 1e6),
                /// The number of shots that it has. Default: no limit.
                ammunition(into): Option<u32> = None => Key::plain(),
                /// Whether it picks its own target and fires by itself, with or without a brain. Default: false.
                independent: bool = false => Key::plain(),
                /// "low", "high", or "either", which takes the low arc if that is clear. Default: "low".
                arc: $crate::FiringArc = $crate::FiringArc::Low => Key::plain(),
                /// With "track" it also fires at a hidden enemy whose position is at most 3 s old. Default: "sensed".
                fires_on: $crate::FiresOn = $crate::FiresOn::Sensed => Key::plain(),
                /// The degrees a second by which a shot turns towards its target. A guided shot does not fall. Default: 0.
                guided_degrees as guided: f32 = 0.0 => Key::plain().within(0.0, 36_000.0),
                /// For this long after a shot, the shooter's visibility and signatures count as at least 1. Default: 0 s.
                reveals: Duration = Duration::ZERO => Key::seconds().within(0.0, 3600.0),
            }
            { $($last)* }
        );
    };
    (
        @all $copy:tt { $($head:tt)* }
        { $($first:tt)* } { $($early:tt)* } { $($middle:tt)* } { $($late:tt)* } { $($last:tt)* }
    ) => {
        ::hulldown_core::settings! { $($head)* { $($first)* $($early)* $($middle)* $($late)* $($last)* } }
        $crate::weapon_settings!(@copy $copy $($early)* $($late)*);
    };
    (@copy [] $($fields:tt)*) => {};
    (
        @copy [$name:ident $method:ident]
        $($(#[doc = $doc:literal])* $field:ident $(($mode:ident))? $(as $key:ident)?: $type:ty = $default:expr => $check:expr,)*
    ) => {
        impl $name {
            fn $method(&self) -> $crate::Weapon {
                $crate::Weapon::new()$(.$field(self.$field))*
            }
        }
    };
}
