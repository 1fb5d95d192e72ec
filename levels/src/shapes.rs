//! From a level's nodes to rapier shapes: its walls, and the parts that are no plain wall.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use hulldown_files::FileError;
use rapier3d::glamx::Vec3;
use rapier3d::prelude::{Pose, SharedShape};

use crate::saved::Presence;
use crate::{Import, Level, Material, limits};

/// A flat leaf or door is made this thick, in metres, so that it has an inside.
const LEAST_THICKNESS: f32 = 0.02;

/// The shapes of a level, upright and in metres.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelShapes {
    /// One triangle mesh of all that is solid and blocks sight. `None` if nothing is.
    pub walls: Option<SharedShape>,
    /// The nodes that the triangles of `walls` come from.
    pub groups: Vec<Group>,
    /// All that is no plain wall.
    pub parts: Vec<Part>,
}

/// A piece of a level that is no plain wall.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// The node that a pattern chose. `None` for the one part that holds all that the file itself gives this material.
    pub name: Option<Arc<str>>,
    /// What it is.
    pub material: Material,
    /// Its shape, in the same space as the walls.
    pub shape: SharedShape,
    /// The nodes that its triangles come from, if it has no `name`.
    pub groups: Vec<Group>,
}

/// The triangles that a mesh has from one node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The node's name.
    pub name: Arc<str>,
    /// The index after its last triangle. It starts where the group before it ends.
    pub end: u32,
}

/// Triangles that are being gathered from several nodes.
#[derive(Default)]
struct Gathered {
    triangles: Vec<[u32; 3]>,
    groups: Vec<Group>,
}

impl Gathered {
    fn add(&mut self, name: &Arc<str>, triangles: impl Iterator<Item = [u32; 3]>) {
        let before = self.triangles.len();
        self.triangles.extend(triangles);
        if self.triangles.len() > before {
            self.groups.push(Group { name: name.clone(), end: self.triangles.len() as u32 });
        }
    }
}

impl Level {
    /// Builds its walls and its other parts.
    pub fn shapes(&self, import: &Import) -> Result<LevelShapes, FileError> {
        let refusal = |cause: String| FileError::new(self.path(), cause);
        let chosen = self.choose(&import.patterns)?;
        let (vertices, is_mirrored) = self.placed_vertices(import).map_err(refusal)?;
        // A triangle without area blocks nothing, and has no normal for a wheel to stand on.
        let has_area = |triangle: &&[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| vertices[corner as usize]);
            (b - a).cross(c - a) != Vec3::ZERO
        };
        let wound = |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
        let faces = |range: Range<u32>| {
            self.triangles[range.start as usize..range.end as usize].iter().filter(has_area).map(wound)
        };
        let count = self.triangles.len() as u32;
        if faces(0..count).next().is_none() {
            return Err(refusal(format!("no face of `{}` has any area", self.path().display())));
        }

        let mut walls = Gathered::default();
        let mut marked = BTreeMap::<_, Gathered>::new();
        let mut picked = BTreeMap::<_, Vec<_>>::new();
        for (node, index) in self.nodes.iter().zip(0..).filter(|(node, _)| node.is_present(!import.ignores_hints)) {
            let own = faces(node.triangles.clone());
            let marking = match node.presence {
                _ if import.ignores_hints || import.is_whole => None,
                Presence::Clip => Some(Material::Clip),
                Presence::Glass => Some(Material::Glass),
                Presence::Illusion => Some(Material::Illusion),
                Presence::Always | Presence::WithHints | Presence::WithoutHints => None,
            };
            // The clip brush round a tree stays when the tree is made foliage.
            let choice =
                chosen.get(&index).filter(|it| (it.material, marking) != (Material::Foliage, Some(Material::Clip)));
            match (choice, marking) {
                (Some(choice), _) if choice.material == Material::Omitted => {}
                (Some(choice), _) => picked.entry(choice).or_default().extend(own),
                (None, Some(material)) => marked.entry(material).or_default().add(&node.name, own),
                (None, None) => walls.add(&node.name, own),
            }
        }
        walls.triangles.extend(faces(self.nodes.last().map_or(0, |last| last.triangles.end)..count));

        let corners = |triangles: &[[u32; 3]]| -> Vec<[Vec3; 3]> {
            triangles.iter().map(|triangle| triangle.map(|corner| vertices[corner as usize])).collect()
        };
        let (mut parts, mut foliage_pieces) = (Vec::new(), 0);
        for (choice, triangles) in picked.into_iter().filter(|(_, triangles)| !triangles.is_empty()) {
            let (corners, material) = (corners(&triangles), choice.material);
            let shape = match material {
                Material::Foliage => foliage(&corners, &mut foliage_pieces).map_err(refusal)?,
                Material::Door => hull(corners.as_flattened()),
                _ => trimesh(corners),
            };
            parts.extend(shape.map(|shape| Part {
                name: Some(choice.name.clone()),
                material,
                shape,
                groups: Vec::new(),
            }));
        }
        for (material, Gathered { triangles, groups }) in marked {
            parts.extend(trimesh(corners(&triangles)).map(|shape| Part { name: None, material, shape, groups }));
        }
        Ok(LevelShapes { walls: SharedShape::trimesh(vertices, walls.triangles).ok(), groups: walls.groups, parts })
    }

    /// Its vertices in metres and upright, and whether that has mirrored them.
    fn placed_vertices(&self, import: &Import) -> Result<(Vec<Vec3>, bool), String> {
        let (scale, axes) = import.placement(self.is_map());
        if scale.cmpeq(Vec3::ZERO).any() {
            return Err("`scale` cannot be 0".to_owned());
        }
        let vertices: Vec<Vec3> = self.vertices.iter().map(|&vertex| axes.apply(vertex * scale)).collect();
        if vertices.iter().any(|vertex| !vertex.is_finite() || f64::from(vertex.abs().max_element()) > limits::METRES) {
            return Err(format!("at this scale the mesh is beyond the limit of {} m", limits::METRES));
        }
        Ok((vertices, scale.signum().element_product() < 0.0))
    }
}

fn trimesh(triangles: Vec<[Vec3; 3]>) -> Option<SharedShape> {
    let indices = (0..triangles.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
    SharedShape::trimesh(triangles.into_flattened(), indices).ok()
}

/// The hull of each connected piece, so that the air between two trees stays clear.
fn foliage(triangles: &[[Vec3; 3]], count: &mut usize) -> Result<Option<SharedShape>, String> {
    let (mut first_at, mut joined) = (BTreeMap::new(), Vec::from_iter(0..triangles.len()));
    let root = |joined: &mut [usize], mut index: usize| {
        while joined[index] != index {
            (joined[index], index) = (joined[joined[index]], joined[index]);
        }
        index
    };
    for (index, corner) in triangles.iter().enumerate().flat_map(|(index, corners)| corners.map(|it| (index, it))) {
        let other = *first_at.entry((corner + 0.0).to_array().map(f32::to_bits)).or_insert(index);
        let [one, two] = [index, other].map(|it| root(&mut joined, it));
        joined[one.max(two)] = one.min(two);
    }
    let mut pieces = BTreeMap::<usize, Vec<Vec3>>::new();
    for (index, corners) in triangles.iter().enumerate() {
        pieces.entry(root(&mut joined, index)).or_default().extend(corners);
    }
    *count += pieces.len();
    if *count > limits::FOLIAGE_PIECES {
        return Err(format!("the foliage has more pieces than the limit of {}", limits::FOLIAGE_PIECES));
    }
    let hulls: Vec<_> = pieces.values().filter_map(|points| Some((Pose::IDENTITY, hull(points)?))).collect();
    Ok((!hulls.is_empty()).then(|| SharedShape::compound(hulls)))
}

/// `corners` are those of triangles.
fn hull(corners: &[Vec3]) -> Option<SharedShape> {
    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize()?;
    if corners.iter().any(|corner| (corner - corners[0]).dot(normal).abs() > LEAST_THICKNESS) {
        return SharedShape::convex_hull(corners);
    }
    let sides = corners.iter().flat_map(|corner| [-0.5, 0.5].map(|side| corner + normal * side * LEAST_THICKNESS));
    SharedShape::convex_hull(&sides.collect::<Vec<_>>())
}
