//! Level geometry from glTF, GLB, OBJ and Quake map files, as rapier shapes.
//!
//! [`Level`] reads a file, and [`Level::shapes`] sorts its triangles into walls and what is no plain wall.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod gltf;
mod import;
mod level;
pub mod limits;
mod map;
mod name_hint;
mod obj;
mod polygon;
mod reading;
pub mod saved;
mod selection;
mod shapes;

pub use hulldown_files::FileError;
pub use import::{Axes, Convention, Import, Material};
pub use level::Level;
pub use shapes::{Group, LevelShapes, Part};

#[cfg(doctest)]
#[doc = include_str!("../../docs/levels.md")]
struct Manual;
