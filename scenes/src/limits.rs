//! The sizes beyond which input is refused. The manual's page on limits lists the same.

pub(crate) use hulldown_files::limits::{METRES, MIB, NAME};
pub(crate) use hulldown_levels::limits::{PATTERNS, TRIANGLES, VERTICES};

/// Bytes in a scene file.
pub(crate) const SCENE_BYTES: u64 = 64 * MIB;
/// Bytes in a save.
pub(crate) const SAVE_BYTES: u64 = 512 * MIB;
/// Keys and values in a scene file.
pub(crate) const VALUES: usize = 8_000_000;
/// Values in `[defaults]` times the agents that each get a copy of them.
pub(crate) const COPIED_VALUES: usize = 16_000_000;
/// Tables and arrays inside one another.
pub(crate) const NESTING: usize = 64;
/// Agents in a scene; also obstacles, commands and expectations, each.
pub(crate) const ENTRIES: usize = 250_000;
/// Ticks in a run.
pub(crate) const TICKS: u64 = 1_000_000_000;
/// Seconds in any time.
pub(crate) const SECONDS: f64 = 1e9;
/// Threat presets in a scene; also hooks.
pub(crate) const RULES: usize = 256;
/// Brains in a scene; also selectors, and the states or choices of one brain.
pub(crate) const BRAIN_PARTS: usize = 1000;
/// Profile files that one file includes, with those that they include. Together they are held to the size of one scene.
pub(crate) const INCLUDES: usize = 256;
/// Kinds in a scene or a profile, with those that it includes.
pub(crate) const KINDS: usize = 10_000;
/// Areas in a scene, and links.
pub(crate) const AREAS: usize = 4096;
/// How many brains may lie one within another.
pub(crate) const BRAIN_DEPTH: usize = 8;
/// Squares of floor in an audit.
pub(crate) const AUDIT_SQUARES: usize = 2_000_000;
/// Tiles of navmesh in an audit.
pub(crate) const AUDIT_TILES: usize = 65_536;
/// Squares times samples in an audit. Beyond it the samples are further apart.
pub(crate) const AUDIT_SAMPLES: usize = 200_000_000;
