//! The sizes beyond which input is refused. The manual's page on limits lists the same.

const MIB: u64 = 1 << 20;

/// Bytes in a scene file.
pub(crate) const SCENE_BYTES: u64 = 64 * MIB;
/// Bytes in a level file, and in all the buffers of one glTF file together.
pub(crate) const LEVEL_BYTES: u64 = 256 * MIB;
/// Bytes of JSON in a glTF file, not counting embedded buffers and images.
pub(crate) const GLTF_JSON_BYTES: usize = 16 << 20;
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
/// Triangles in a scene's meshes and heightfields. A mesh that is used many times at one scale counts once.
pub(crate) const TRIANGLES: usize = 4_000_000;
/// Vertices in a level file, and in all of a scene's together.
pub(crate) const VERTICES: usize = 3 * TRIANGLES;
/// Corners of one polygon.
pub(crate) const CORNERS: usize = 10_000;
/// Ticks in a run.
pub(crate) const TICKS: u64 = 1_000_000_000;
/// Metres from the origin, and in any size.
pub(crate) const METRES: f64 = 1e7;
/// Seconds in any time.
pub(crate) const SECONDS: f64 = 1e9;
/// Characters in a name.
pub(crate) const NAME: usize = 1000;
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
/// Faces of one brush of a map.
pub(crate) const BRUSH_FACES: usize = 256;
/// Patterns in the `nodes` of one obstacle.
pub(crate) const PATTERNS: usize = 256;
/// Separate pieces in the foliage of one obstacle.
pub(crate) const FOLIAGE_PIECES: usize = 20_000;
/// Squares of floor in an audit.
pub(crate) const AUDIT_SQUARES: usize = 2_000_000;
/// Tiles of navmesh in an audit.
pub(crate) const AUDIT_TILES: usize = 65_536;
/// Squares times samples in an audit. Beyond it the samples are further apart.
pub(crate) const AUDIT_SAMPLES: usize = 200_000_000;
