//! Kinds of agent, with their brains and selectors, from TOML files that a game can reload while it runs.
//!
//! Start with [`Profiles`]. [`Extensions`] teaches it a game's own actions, conditions and settings.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod carry;
mod extensions;
#[doc(hidden)]
pub mod format;
#[doc(hidden)]
pub mod limits;
mod profile_files;
mod profiles;

#[doc(hidden)]
pub use carry::{body_carried_over, carried_over, carry_keys, combat_carried_over};
pub use extensions::Extensions;
pub use hulldown_files::FileError;
use hulldown_files::{self as files, spelling};
pub use profile_files::ProfileFiles;
pub use profiles::Profiles;

#[cfg(doctest)]
#[doc = include_str!("../../docs/profiles.md")]
struct Manual;

#[cfg(doctest)]
#[doc = concat!("```\n", include_str!("../examples/tune_guard.rs"), "```")]
struct Example;
