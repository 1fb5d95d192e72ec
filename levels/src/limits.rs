//! The sizes beyond which a level is refused. The manual's page on limits lists the same.

pub(crate) use hulldown_files::limits::{METRES, MIB, NAME};

/// Triangles in a scene's meshes and heightfields. A mesh that is used many times at one scale counts once.
pub const TRIANGLES: usize = 4_000_000;
/// Vertices in a level file, and in all of a scene's together.
pub const VERTICES: usize = 3 * TRIANGLES;
/// Patterns in the `nodes` of one obstacle.
pub const PATTERNS: usize = 256;
/// Bytes in a level file, and in all the buffers of one glTF file together.
pub(crate) const LEVEL_BYTES: u64 = 256 * MIB;
/// Bytes of JSON in a glTF file, not counting embedded buffers and images.
pub(crate) const GLTF_JSON_BYTES: usize = 16 << 20;
/// Corners of one polygon.
pub(crate) const CORNERS: usize = 10_000;
/// Faces of one brush of a map.
pub(crate) const BRUSH_FACES: usize = 256;
/// Separate pieces in the foliage of one obstacle.
pub(crate) const FOLIAGE_PIECES: usize = 20_000;
/// Objects and groups of an OBJ file; also entities and brushes of a map.
pub(crate) const NODES: usize = 1_000_000;
/// Warnings that are kept about one file.
pub(crate) const WARNINGS: usize = 10;
