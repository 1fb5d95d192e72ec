//! Level geometry from OBJ, glTF and GLB files.

mod gltf;
mod gltf_accessor;
mod gltf_file;
mod obj;
mod polygon;

use std::path::{Path, PathBuf};

use hulldown::rapier3d::glamx::Vec3;

use crate::{SceneError, files, limits};

/// The triangles of a level file, in its own axes and units.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
    /// The file itself, then its buffers.
    pub(crate) files: Vec<PathBuf>,
    /// It draws points or lines, so a lack of faces is no sign of damage.
    has_lines: bool,
}

impl Level {
    /// Reads an `.obj`, `.gltf` or `.glb` file. Materials and textures are neither needed nor read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref();
        if !Self::is_level(path) {
            return Err(unknown_format(path));
        }
        Self::parse(files::read(path, limits::LEVEL_BYTES)?, path)
    }

    /// Reads the bytes of such a file. `path` gives the format, and the folder of a glTF file's buffers.
    pub fn parse(bytes: Vec<u8>, path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let mut level =
            Self { vertices: Vec::new(), triangles: Vec::new(), files: vec![path.to_owned()], has_lines: false };
        match files::extension(path).as_str() {
            "obj" => obj::read(path, &bytes, &mut level)?,
            "gltf" | "glb" => gltf::read(path, &bytes, &mut level)?,
            _ => return Err(unknown_format(path)),
        }
        if level.triangles.is_empty() && !level.has_lines {
            return Err(SceneError::new(path, "has no faces (0 triangles): it is empty, cut short, or no level"));
        }
        Ok(level)
    }

    /// The corners that the triangles share.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// Three indices into the vertices for each triangle. A polygon of n corners gives n − 2 triangles.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        self.files.first().map_or(Path::new(""), PathBuf::as_path)
    }

    /// `None` unless every vertex is finite and every corner is one of them.
    pub(crate) fn from_parts(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>, files: Vec<PathBuf>) -> Option<Self> {
        let fits = triangles.as_flattened().iter().all(|&corner| (corner as usize) < vertices.len());
        (fits && vertices.iter().all(|vertex| vertex.is_finite())).then_some(Self {
            vertices,
            triangles,
            files,
            has_lines: false,
        })
    }

    pub(crate) fn is_level(path: &Path) -> bool {
        matches!(files::extension(path).as_str(), "obj" | "gltf" | "glb")
    }

    fn add_vertex(&mut self, vertex: Vec3) -> Result<(), String> {
        if !vertex.is_finite() || f64::from(vertex.abs().max_element()) > limits::METRES {
            return Err(format!("the vertex {vertex} is not within the limit of {} m", limits::METRES));
        }
        if self.vertices.len() >= limits::VERTICES {
            return Err(format!("more vertices than the limit of {}", limits::VERTICES));
        }
        self.vertices.push(vertex);
        Ok(())
    }

    /// Checks that so many more triangles are within the limit.
    fn make_room(&self, triangles: usize) -> Result<(), String> {
        if self.triangles.len().saturating_add(triangles) > limits::TRIANGLES {
            return Err(format!("more triangles than the limit of {}", limits::TRIANGLES));
        }
        Ok(())
    }
}

fn unknown_format(path: &Path) -> SceneError {
    SceneError::new(path, "is not a level that can be read: export it as .obj, .gltf or .glb")
}
