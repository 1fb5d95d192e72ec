//! The triangles and nodes of one level file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hulldown_files::{self as files, FileError};
use rapier3d::glamx::Vec3;

use crate::limits;
use crate::saved::{LevelNode, Presence};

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
    pub(crate) has_lines: bool,
    pub(crate) warnings: Vec<FileError>,
}

impl Level {
    /// The corners that the triangles share.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// Three indices into the vertices for each triangle of its faces. A polygon of n corners gives n − 2 triangles.
    pub fn triangles(&self) -> &[[u32; 3]] {
        let collider = self.nodes.iter().find(|node| node.presence == Presence::WithHints);
        &self.triangles[..collider.map_or(self.triangles.len(), |node| node.triangles.start as usize)]
    }

    /// Those, and then the triangles that have been made for its colliders.
    pub fn all_triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// How many triangles the file marks as no wall: by a name such as `sky-noimp`, as invisible, or as a trigger.
    pub fn hinted_away(&self) -> usize {
        self.nodes.iter().filter(|node| !node.is_present(true)).map(|node| node.triangles.len()).sum()
    }

    /// The names of its nodes, objects, groups, entities and brushes, by which [`Import::nodes`](crate::Import::nodes) chooses them.
    pub fn node_names(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().flat_map(LevelNode::names).map(|name| &**name).filter(|name| !name.is_empty())
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        self.files.first().map_or(Path::new(""), PathBuf::as_path)
    }

    /// The file itself, and then those that hold its buffers.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What had to be left out, such as a brush that does not close. Only the first ten are kept.
    pub fn warnings(&self) -> &[FileError] {
        &self.warnings
    }

    /// Whether two levels have the same triangles.
    pub fn has_geometry_of(&self, other: &Self) -> bool {
        self.vertices == other.vertices && self.triangles == other.triangles
    }

    /// What a save keeps besides the vertices, the triangles and the files.
    pub fn nodes(&self) -> &[LevelNode] {
        &self.nodes
    }

    /// A level from a save. `None` unless every vertex is finite and every index fits.
    pub fn from_parts(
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
        is_sound.then_some(Self { vertices, triangles, nodes, files, has_lines: false, warnings: Vec::new() })
    }

    /// Whether a path has the extension of a level file.
    pub fn is_level(path: &Path) -> bool {
        matches!(files::extension(path).as_str(), "obj" | "gltf" | "glb" | "map")
    }

    /// Whether it is in Quake's units and axes.
    pub fn is_map(&self) -> bool {
        files::extension(self.path()) == "map"
    }

    /// Adds a node that owns the triangles that have been added since the last, and gives its index.
    pub(crate) fn close_node(&mut self, name: &str, parent: Option<u32>, presence: Presence) -> u32 {
        let triangles = self.nodes.last().map_or(0, |last| last.triangles.end)..self.triangles.len() as u32;
        let name = node_name(name);
        self.nodes.push(LevelNode { name, parent, triangles, presence, other_names: Vec::new(), is_layer: false });
        self.nodes.len() as u32 - 1
    }

    pub(crate) fn add_vertex(&mut self, vertex: Vec3) -> Result<(), String> {
        if !vertex.is_finite() || f64::from(vertex.abs().max_element()) > limits::METRES {
            return Err(format!("the vertex {vertex} is not within the limit of {} m", limits::METRES));
        }
        if self.vertices.len() >= limits::VERTICES {
            return Err(format!("more vertices than the limit of {}", limits::VERTICES));
        }
        self.vertices.push(vertex);
        Ok(())
    }

    /// Adds a whole mesh, whose triangles count from its own first vertex.
    pub(crate) fn add_mesh(&mut self, vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<(), String> {
        self.make_room(triangles.len())?;
        let first = self.vertices.len() as u32;
        vertices.iter().try_for_each(|&vertex| self.add_vertex(vertex))?;
        self.triangles.extend(triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        Ok(())
    }

    /// Lets patterns find a node by these names too.
    pub(crate) fn add_names<'a>(&mut self, node: u32, names: impl IntoIterator<Item = &'a str>) {
        let node = &mut self.nodes[node as usize];
        for name in names {
            if !name.is_empty() && !node.names().any(|known| **known == *name) {
                node.other_names.push(node_name(name));
            }
        }
    }

    pub(crate) fn warn(&mut self, warning: impl FnOnce() -> FileError) {
        if self.warnings.len() < limits::WARNINGS {
            self.warnings.push(warning());
        }
    }

    /// Checks that so many more triangles are within the limit.
    pub(crate) fn make_room(&self, triangles: usize) -> Result<(), String> {
        if self.triangles.len().saturating_add(triangles) > limits::TRIANGLES {
            return Err(format!("more triangles than the limit of {}", limits::TRIANGLES));
        }
        Ok(())
    }
}

fn node_name(name: &str) -> Arc<str> {
    name.chars().take(limits::NAME).collect::<String>().into()
}
