//! The sizes beyond which input is refused. The manual's page on limits lists the same.

pub(crate) use hulldown_files::limits::{METRES, MIB};
pub(crate) use hulldown_levels::limits::{PATTERNS, TRIANGLES, VERTICES};
pub(crate) use hulldown_profiles::limits::{COPIED_VALUES, NESTING, SCENE_BYTES, SECONDS};

/// Bytes in a save.
pub(crate) const SAVE_BYTES: u64 = 512 * MIB;
/// Agents in a scene; also obstacles, commands and expectations, each.
pub(crate) const ENTRIES: usize = 250_000;
/// Ticks in a run.
pub(crate) const TICKS: u64 = 1_000_000_000;
/// Threat presets in a scene; also hooks.
pub(crate) const RULES: usize = 256;
/// Areas in a scene, and links.
pub(crate) const AREAS: usize = 4096;
/// Squares of floor in an audit.
pub(crate) const AUDIT_SQUARES: usize = 2_000_000;
/// Tiles of navmesh in an audit.
pub(crate) const AUDIT_TILES: usize = 65_536;
/// Squares times samples in an audit. Beyond it the samples are further apart.
pub(crate) const AUDIT_SAMPLES: usize = 200_000_000;
