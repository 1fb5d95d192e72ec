//! Level geometry from OBJ, glTF, GLB and Quake map files.

mod gltf;
mod gltf_accessor;
mod gltf_draco;
mod gltf_file;
mod gltf_meshopt;
mod gltf_skin;
mod map;
mod node;
mod obj;
mod polygon;

use std::path::{Path, PathBuf};

use hulldown::rapier3d::glamx::Vec3;

pub(crate) use self::node::{LevelNode, Presence};
use crate::{SceneError, files, limits};

/// The triangles of a level file, in its own axes and units.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
    /// Triangles that no node has are always there.
    pub(crate) nodes: Vec<LevelNode>,
    /// The file itself, then its buffers.
    pub(crate) files: Vec<PathBuf>,
    /// It draws points or lines, so a lack of faces is no sign of damage.
    has_lines: bool,
}

impl Level {
    /// Reads an `.obj`, `.gltf`, `.glb` or `.map` file. Materials and textures are neither needed nor read.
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
        let (vertices, triangles, nodes) = Default::default();
        let mut level = Self { vertices, triangles, nodes, files: vec![path.to_owned()], has_lines: false };
        match files::extension(path).as_str() {
            "obj" => obj::read(path, &bytes, &mut level)?,
            "gltf" | "glb" => gltf::read(path, &bytes, &mut level)?,
            "map" => map::read(path, &bytes, &mut level)?,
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
        let added = self.nodes.iter().find(|node| node.presence == Presence::WithHints);
        &self.triangles[..added.map_or(self.triangles.len(), |node| node.triangles.start as usize)]
    }

    /// How many of those the file marks as no wall: by a name such as `sky-noimp`, as invisible, or as a trigger.
    pub fn hinted_away(&self) -> usize {
        self.nodes.iter().filter(|node| !node.is_present(true)).map(|node| node.triangles.len()).sum()
    }

    /// The names of its nodes, objects, groups, entities and brushes, by which a scene can choose them.
    pub fn node_names(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().map(|node| &*node.name).filter(|name| !name.is_empty())
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        self.files.first().map_or(Path::new(""), PathBuf::as_path)
    }

    /// `None` unless every vertex is finite and every corner is one of them.
    pub(crate) fn from_parts(
        vertices: Vec<Vec3>,
        triangles: Vec<[u32; 3]>,
        nodes: Vec<LevelNode>,
        files: Vec<PathBuf>,
    ) -> Option<Self> {
        let fits = triangles.as_flattened().iter().all(|&corner| (corner as usize) < vertices.len())
            && nodes.iter().zip(0..).all(|(node, index)| node.parent < Some(index))
            && nodes
                .iter()
                .flat_map(|it| [it.triangles.start, it.triangles.end])
                .chain([triangles.len() as u32])
                .is_sorted();
        let is_sound = fits && vertices.iter().all(|vertex| vertex.is_finite());
        is_sound.then_some(Self { vertices, triangles, nodes, files, has_lines: false })
    }

    pub(crate) fn is_level(path: &Path) -> bool {
        matches!(files::extension(path).as_str(), "obj" | "gltf" | "glb" | "map")
    }

    /// Whether it is in Quake's units and axes.
    pub(crate) fn is_map(&self) -> bool {
        files::extension(self.path()) == "map"
    }

    /// Adds a node that owns the triangles that have been added since the last, and gives its index.
    fn close_node(&mut self, name: &str, parent: Option<u32>, presence: Presence) -> u32 {
        let triangles = self.nodes.last().map_or(0, |last| last.triangles.end)..self.triangles.len() as u32;
        let name = name.chars().take(limits::NAME).collect::<String>().into();
        self.nodes.push(LevelNode { name, parent, triangles, presence });
        self.nodes.len() as u32 - 1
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
    SceneError::new(path, "is not a level that can be read: export it as .obj, .gltf, .glb or .map")
}
