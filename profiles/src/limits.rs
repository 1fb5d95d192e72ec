//! The sizes beyond which a profile or a scene is refused. The manual's page on limits lists the same.

pub(crate) use hulldown_files::limits::{METRES, MIB, NAME};

/// Bytes in a profile or a scene.
pub const SCENE_BYTES: u64 = 64 * MIB;
/// Values in `[defaults]` times the agents that each get a copy of them.
pub const COPIED_VALUES: usize = 16_000_000;
/// Seconds in any time.
pub const SECONDS: f64 = 1e9;
/// Keys and values in a scene file.
pub(crate) const VALUES: usize = 8_000_000;
/// Tables and arrays inside one another.
pub const NESTING: usize = 64;
/// Brains in a scene; also selectors, and the states or choices of one brain.
pub(crate) const BRAIN_PARTS: usize = 1000;
/// How many brains may lie one within another.
pub(crate) const BRAIN_DEPTH: usize = 8;
/// Profile files that one file includes, with those that they include. Together they are held to the size of one scene.
pub(crate) const INCLUDES: usize = 256;
/// Kinds in a scene or a profile, with those that it includes.
pub(crate) const KINDS: usize = 10_000;
