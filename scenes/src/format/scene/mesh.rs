//! From a level's nodes to rapier shapes: its walls, and the glass, foliage and doors that a scene picks out.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown::rapier3d::prelude::{Pose, SharedShape};
use hulldown::{Vec3, frame::TriangleGroup};
use wildmatch::WildMatch;

use crate::format::document::{Located, Problem, Span};
use crate::format::keys::obstacle::{NodeKeys, ShapeKeys, Up};
use crate::format::keys::words::Name;
use crate::{Level, limits, spelling};

/// Quake's units in a metre, as Godot's and Bevy's importers count them.
const MAP_UNITS: f32 = 32.0;
/// A flat leaf or door is made this thick, so that it has an inside.
const LEAST_THICKNESS: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Material {
    Omitted,
    Glass,
    Foliage,
    Door,
}

/// All that decides the shapes that are built from a level.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MeshOptions {
    scale: [u32; 3],
    up: Up,
    hints: bool,
    /// Each node that is no plain wall, with the node that a pattern matched: itself, or one above it.
    chosen: BTreeMap<u32, (u32, Material)>,
}

#[derive(Debug, Default)]
pub(crate) struct BuiltMesh {
    /// `None` if nothing is left.
    pub(super) walls: Option<SharedShape>,
    /// The nodes of the walls.
    pub(super) groups: Option<Arc<[TriangleGroup]>>,
    pub(super) parts: Vec<(Arc<str>, Material, SharedShape)>,
}

impl MeshOptions {
    pub(super) fn new(level: &Level, keys: &ShapeKeys, nodes: &NodeKeys) -> Result<Self, Problem> {
        let (scale, up) = if level.is_map() { (1.0 / MAP_UNITS, Up::Z) } else { (1.0, Up::Y) };
        Ok(Self {
            scale: keys.scale.map_or(Vec3::splat(scale), |scale| scale.factors()).to_array().map(f32::to_bits),
            up: keys.up.map_or(up, |up| up.value),
            hints: keys.hints.is_none_or(|hints| hints.value),
            chosen: choose(level, nodes)?,
        })
    }

    pub(super) fn build(&self, level: &Level, span: Span) -> Result<BuiltMesh, Problem> {
        let scale = Vec3::from(self.scale.map(f32::from_bits));
        if scale.cmpeq(Vec3::ZERO).any() {
            return Err(Problem::at(span, "`scale` cannot be 0"));
        }
        let upright = |v: Vec3| if self.up == Up::Z { Vec3::new(v.x, v.z, -v.y) } else { v };
        let vertices: Vec<Vec3> = level.vertices.iter().map(|&vertex| upright(vertex * scale)).collect();
        if vertices.iter().any(|vertex| f64::from(vertex.abs().max_element()) > limits::METRES) {
            return Err(Problem::at(
                span,
                format!("at this scale the mesh is beyond the limit of {} m", limits::METRES),
            ));
        }
        let mirrored = scale.signum().element_product() < 0.0;
        // A triangle without area blocks nothing, and has no normal for a wheel to stand on.
        let has_area = |triangle: &&[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| vertices[corner as usize]);
            (b - a).cross(c - a) != Vec3::ZERO
        };
        let wound = |&[a, b, c]: &[u32; 3]| if mirrored { [a, c, b] } else { [a, b, c] };
        let faces =
            |start: u32, end: u32| level.triangles[start as usize..end as usize].iter().filter(has_area).map(wound);
        if faces(0, level.triangles.len() as u32).next().is_none() {
            return Err(Problem::at(span, format!("no face of `{}` has any area", level.path().display())));
        }

        let (mut walls, mut groups, mut picked) = (Vec::new(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (node, index) in level.nodes.iter().zip(0..).filter(|(node, _)| node.is_present(self.hints)) {
            let (own, before) = (faces(node.triangles.start, node.triangles.end), walls.len());
            match self.chosen.get(&index) {
                Some((_, Material::Omitted)) => {}
                Some(&matched) => picked.entry(matched).or_default().extend(own),
                None => walls.extend(own),
            }
            groups.extend((walls.len() > before).then(|| TriangleGroup::new(node.name.clone(), walls.len() as u32)));
        }
        walls.extend(faces(level.nodes.last().map_or(0, |last| last.triangles.end), level.triangles.len() as u32));

        let (mut parts, mut pieces) = (Vec::new(), 0);
        for ((node, material), triangles) in picked.into_iter().filter(|(_, triangles)| !triangles.is_empty()) {
            let corners: Vec<[Vec3; 3]> =
                triangles.iter().map(|it| it.map(|corner| vertices[corner as usize])).collect();
            let shape = match material {
                Material::Foliage => foliage(&corners, &mut pieces).map_err(|cause| Problem::at(span, cause))?,
                Material::Door => hull(corners.as_flattened()),
                _ => {
                    let indices = (0..corners.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
                    SharedShape::trimesh(corners.into_flattened(), indices).ok()
                }
            };
            parts.extend(shape.map(|shape| (level.nodes[node as usize].name.clone(), material, shape)));
        }
        let groups = (groups.len() > 1).then(|| groups.into());
        Ok(BuiltMesh { walls: SharedShape::trimesh(vertices, walls).ok(), groups, parts })
    }
}

/// A pattern that matches nothing is an error, or a renamed node would turn into a wall unnoticed.
fn choose(level: &Level, keys: &NodeKeys) -> Result<BTreeMap<u32, (u32, Material)>, Problem> {
    let lists = [
        (&keys.omit, Material::Omitted),
        (&keys.doors, Material::Door),
        (&keys.glass, Material::Glass),
        (&keys.foliage, Material::Foliage),
    ];
    let patterns: Vec<(&Located<Name>, Material)> =
        lists.into_iter().flat_map(|(list, material)| list.iter().map(move |pattern| (pattern, material))).collect();
    if let Some((beyond, _)) = patterns.get(limits::PATTERNS) {
        return Err(Problem::at(beyond.span, format!("more patterns than the limit of {}", limits::PATTERNS)));
    }
    let mut chosen = BTreeMap::new();
    for (pattern, material) in patterns {
        let matcher = WildMatch::new_case_insensitive(pattern);
        let mut matched = level.nodes.iter().zip(0..).filter(|(node, _)| matcher.matches(&node.name)).peekable();
        matched
            .peek()
            .ok_or_else(|| Problem::at(pattern.span, spelling::unknown("node", pattern, level.node_names())))?;
        matched.for_each(|(_, index)| _ = chosen.entry(index).or_insert((index, material)));
    }
    for (node, index) in level.nodes.iter().zip(0..).filter(|_| !lists.iter().all(|(list, _)| list.is_empty())) {
        // The leaves of one door are one door, even if each has a name that matches.
        if let Some(&above) = node.parent.and_then(|parent| chosen.get(&parent))
            && chosen.get(&index).is_none_or(|own| own.1 == above.1)
        {
            chosen.insert(index, above);
        }
    }
    Ok(chosen)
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
