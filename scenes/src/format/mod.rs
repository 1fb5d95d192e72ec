//! Scene files: from text to checked settings.

pub(crate) mod keys;
pub(crate) mod scene;
mod schema;

pub(crate) use hulldown::status;
pub(crate) use hulldown_profiles::format::{
    bodies, brains, declared, document, includes, kinds, layering, names, settings,
};
pub use scene::{BuiltIn, Scene};
pub use schema::{profile_schema, schema};
pub(crate) use settings::Settings;
