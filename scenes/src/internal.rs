//! What Hulldown's other crates need of this one. It is not for games, and may change with any release.

pub use crate::files::{replace_file, write_atomically};
