//! What Hulldown's other crates need of this one. It is not for games, and may change with any release.

pub use crate::edit::{Control, Edit, Item, List, Placeable, Thing, controls, point_toml, things, toml_of};
pub use crate::files::{replace_file, write_atomically};
#[cfg(feature = "simulation")]
pub use crate::simulation::{Comparison, Draft, Saved, first_difference, heat, replace_scene, route_edits};
#[cfg(target_family = "wasm")]
pub use hulldown_files::give_file;
