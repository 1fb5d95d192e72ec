//! Scene files: from text to checked settings.

pub(crate) mod bodies;
pub(crate) mod brains;
pub(crate) mod keys;
pub(crate) mod kinds;
pub(crate) mod scene;
mod schema;
pub(crate) mod status;

pub use brains::extensions;
pub(crate) use hulldown_profiles::format::{declared, document, includes, layering, names, settings};
pub use scene::{BuiltIn, Scene};
pub use schema::{profile_schema, schema};
pub(crate) use settings::Settings;
