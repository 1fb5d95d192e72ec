//! Profile files and scene files: from text to checked settings.

pub(crate) mod brains;
pub(crate) mod characters;
mod declared;
pub(crate) mod document;
pub(crate) mod includes;
pub(crate) mod keys;
pub(crate) mod kinds;
mod layering;
pub(crate) mod names;
mod profile_files;
mod profiles;
pub(crate) mod scene;
mod schema;
mod settings;
pub(crate) mod status;
pub(crate) mod vehicles;

pub use self::profile_files::ProfileFiles;
pub use brains::vocabulary;
pub use profiles::Profiles;
pub use scene::{BuiltIn, Scene};
pub use schema::{profile_schema, schema};
pub(crate) use settings::Settings;
