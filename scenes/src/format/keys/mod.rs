//! The keys that no struct of settings declares, as types. Their doc comments are the descriptions in the JSON Schema.

pub(crate) mod navigation;
pub(crate) mod obstacle;
pub(crate) mod rig;
pub(crate) mod scene;
pub(crate) mod scenery;
pub(crate) mod script;
pub(crate) mod threat;

pub(crate) use hulldown_profiles::format::keys::{agent, numbers, vehicle, words};
