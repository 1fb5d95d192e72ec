//! The keys of a scene file, as types. Their doc comments are the descriptions in the JSON Schema.

pub(crate) mod agent;
pub(crate) mod numbers;
pub(crate) mod obstacle;
pub(crate) mod scene;
pub(crate) mod script;
pub(crate) mod senses;
pub(crate) mod target;
pub(crate) mod threat;
pub(crate) mod words;

/// Copies each key that was given onto the setting of the same name, or of the name after `=>`.
macro_rules! copy_given {
    ($keys:expr, $settings:expr, $($key:ident $(=> $setting:ident)?),+ $(,)?) => {$(
        if let Some(value) = $keys.$key.clone() {
            $crate::keys::copy_given!(@assign $settings, value, $($setting)? $key);
        }
    )+};
    (@assign $settings:expr, $value:ident, $setting:ident $($key:ident)?) => {
        $settings.$setting = $value.into()
    };
}
pub(crate) use copy_given;
