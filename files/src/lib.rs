//! What Hulldown's readers of levels, profiles and scenes share: finding and decoding files, matching misspelt words, and
//! errors that name the place. Games need only [`FileError`], which each of those crates re-exports.

mod error;
#[cfg(target_family = "wasm")]
mod given_files;
pub mod limits;
mod reading;
pub mod spelling;

pub use error::FileError;
#[cfg(target_family = "wasm")]
pub use given_files::{give_file, read, resolve};
pub use reading::{decode, decode_lossy, extension, is_special, names_in, tidy};
#[cfg(not(target_family = "wasm"))]
pub use reading::{read, resolve};
