/// Declares a settings struct: public fields, defaults, `new()`, and a chained setter named after each field.
///
/// A mark after a field says what its setter takes: `(into)` anything that converts, `(some T)` a `T` to wrap in `Some`,
/// and `(each T)` an iterator of `T`. The struct is `#[non_exhaustive]` and fields that a
/// file lacks take their defaults, so that a setting can be added without breaking programs or saves.
#[doc(hidden)]
#[macro_export]
macro_rules! settings {
    ($(#[$attribute:meta])* pub struct $name:ident $fields:tt) => {
        $crate::settings!(@without_eq $(#[$attribute])* #[derive(PartialEq)] pub struct $name $fields);
    };
    (
        @without_eq
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[doc = $doc:literal])* $field:ident $(($($mode:tt)+))?: $type:ty = $default:expr),* $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, ::serde::Serialize, ::serde::Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            /// The default settings.
            pub fn new() -> Self {
                Self::default()
            }

            $($crate::settings!(@setter $(#[doc = $doc])* $field $(($($mode)+))?: $type => $field);)*
        }
    };
    (@setter $(#[doc = $doc:literal])* $setter:ident: $type:ty => $($place:ident).+) => {
        $(#[doc = $doc])*
        #[must_use]
        pub fn $setter(mut self, $setter: $type) -> Self {
            self.$($place).+ = $setter;
            self
        }
    };
    (@setter $(#[doc = $doc:literal])* $setter:ident (into): $type:ty => $($place:ident).+) => {
        $(#[doc = $doc])*
        #[must_use]
        pub fn $setter(mut self, $setter: impl Into<$type>) -> Self {
            self.$($place).+ = $setter.into();
            self
        }
    };
    (@setter $(#[doc = $doc:literal])* $setter:ident (some $inner:ty): $type:ty => $($place:ident).+) => {
        $(#[doc = $doc])*
        #[must_use]
        pub fn $setter(mut self, $setter: impl Into<$inner>) -> Self {
            self.$($place).+ = Some($setter.into());
            self
        }
    };
    (@setter $(#[doc = $doc:literal])* $setter:ident (each $item:ty): $type:ty => $($place:ident).+) => {
        $(#[doc = $doc])*
        #[must_use]
        pub fn $setter(mut self, $setter: impl IntoIterator<Item = impl Into<$item>>) -> Self {
            self.$($place).+ = $setter.into_iter().map(Into::into).collect();
            self
        }
    };
}
