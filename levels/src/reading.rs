//! Hands a level file to the reader of its format.

use std::path::Path;

use hulldown_files::{self as files, FileError};

use crate::{Level, gltf, limits, map, obj};

impl Level {
    /// Reads an `.obj`, `.gltf`, `.glb` or `.map` file. Materials and textures are neither needed nor read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        if !Self::is_level(path) {
            return Err(unknown_format(path));
        }
        Self::parse(files::read(path, limits::LEVEL_BYTES)?, path)
    }

    /// Reads the bytes of such a file. `path` gives the format, and the folder of a glTF file's buffers.
    pub fn parse(bytes: Vec<u8>, path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let (vertices, triangles, nodes, warnings) = Default::default();
        let mut level = Self { vertices, triangles, nodes, files: vec![path.to_owned()], has_lines: false, warnings };
        match files::extension(path).as_str() {
            "obj" => obj::read(path, &bytes, &mut level)?,
            "gltf" | "glb" => gltf::read(path, &bytes, &mut level)?,
            "map" => map::read(path, &bytes, &mut level)?,
            _ => return Err(unknown_format(path)),
        }
        if level.triangles.is_empty() && !level.has_lines {
            let empty = || FileError::new(path, "has no faces (0 triangles): it is empty, cut short, or no level");
            return Err(level.warnings.into_iter().next().unwrap_or_else(empty));
        }
        Ok(level)
    }
}

fn unknown_format(path: &Path) -> FileError {
    FileError::new(path, "is not a level that can be read: export it as .obj, .gltf, .glb or .map")
}
