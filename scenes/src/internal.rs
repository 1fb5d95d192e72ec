//! What Hulldown's other crates need of this one. It is not for games, and may change with any release.

pub use crate::edit::{Control, Edit, Item, List, Placeable, Thing, controls, point_toml, things, toml_of};
pub use crate::files::{replace_file, write_atomically};
#[cfg(target_family = "wasm")]
pub use crate::given_files::give_file;
#[cfg(feature = "simulation")]
pub use crate::simulation::{Comparison, Draft, Saved, first_difference, heat, replace_scene, route_edits};
