//! The triangles of a glTF file's default scene, each where its node puts it.

mod accessor;
mod colliders;
mod draco;
mod file;
mod meshopt;
mod moments;
mod physics;
mod physics_keys;
mod skin;
mod solids;

use std::collections::BTreeSet;
use std::path::Path;

use hulldown_files::{FileError, spelling};
use rapier3d::glamx::{DMat4, DQuat, DVec3, DVec4, Vec3, Vec4};

use self::accessor::Accessors;
use self::colliders::Pending;
use self::draco::PrimitiveData;
use self::file::{Buffers, Document, Instancing, Node, Primitive, item};
use self::physics::Role;
use crate::name_hint::Hint;
use crate::saved::Presence;
use crate::{Level, limits};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;
const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

pub(super) fn read(path: &Path, bytes: &[u8], level: &mut Level) -> Result<(), FileError> {
    let text = (!bytes.starts_with(b"glTF")).then(|| hulldown_files::decode_lossy(bytes));
    add_file(path, text.as_ref().map_or(bytes, |text| text.as_bytes()), level)
        .map_err(|cause| FileError::new(path, cause))
}

fn add_file(path: &Path, bytes: &[u8], level: &mut Level) -> Result<(), String> {
    let (json, binary) = if bytes.starts_with(b"glTF") { file::split_glb(bytes)? } else { (bytes, None) };
    let document = file::parse(json)?;
    let is_unknown = |name: &&String| {
        name.contains("mesh") && name.ends_with("_compression") && !COMPRESSIONS.contains(&name.as_str())
    };
    if let Some(name) = document.extensions_required.iter().find(is_unknown) {
        return Err(format!(
            "is compressed with {name}, which cannot be read: export it with Draco, meshopt or neither"
        ));
    }
    let accessors = Accessors::new(&document, Buffers::new(&document, path, binary));
    let mut importer = Importer { accessors, level, work: 0, joints: None, weights: None, colliders: Vec::new() };
    importer.add_scene()?;
    importer.level.files.append(&mut importer.accessors.buffers.files);
    Ok(())
}

struct Importer<'a> {
    accessors: Accessors<'a>,
    level: &'a mut Level,
    /// Elements read so far. Instancing multiplies them, even where they give no triangles.
    work: usize,
    /// Those of the mesh that is being read, if it is skinned.
    joints: Option<Vec<DMat4>>,
    /// The weights of its morph targets, if its node has its own.
    weights: Option<Vec<f32>>,
    colliders: Vec<Pending>,
}

/// What a node has from those above it.
#[derive(Clone, Copy, Default)]
struct Inherited {
    parent: Option<u32>,
    is_skipped: bool,
    is_invisible: bool,
    is_trigger: bool,
}

impl Importer<'_> {
    fn add_scene(&mut self) -> Result<(), String> {
        let document = self.accessors.document;
        if document.nodes.is_empty() {
            return (0..document.meshes.len()).try_for_each(|mesh| self.add_mesh(mesh, DMat4::IDENTITY));
        }
        let (placed, mut visited) = (placements(document)?, vec![false; document.nodes.len()]);
        let mut waiting: Vec<_> = roots(document)?.into_iter().rev().map(|root| (root, Inherited::default())).collect();
        while let Some((index, mut inherited)) = waiting.pop() {
            let node = item(&document.nodes, index, "node")?;
            if std::mem::replace(&mut visited[index], true) {
                return Err(tangled(index));
            }
            inherited = self.add_scene_node(index, inherited, &placed)?;
            waiting.extend(node.children.iter().rev().map(|&child| (child, inherited)));
        }
        self.add_colliders(&placed)
    }

    /// Adds a node's mesh, notes its collider, and gives what its children have from it.
    fn add_scene_node(
        &mut self,
        index: usize,
        mut inherited: Inherited,
        placed: &[DMat4],
    ) -> Result<Inherited, String> {
        let document = self.accessors.document;
        let node = &document.nodes[index];
        let name = node.name.as_deref().unwrap_or_default();
        let hint = Hint::of(name);
        let role = physics::role(node, &document.extensions, inherited.is_trigger)?;
        inherited.is_skipped |= hint == Some(Hint::Skip);
        inherited.is_invisible |=
            node.extensions.as_ref().and_then(|it| it.visibility.as_ref()?.visible) == Some(false);
        if !matches!(role, Role::Unmarked) {
            inherited.is_trigger = matches!(role, Role::Trigger);
        }
        let is_drawn = !inherited.is_skipped && !inherited.is_invisible && hint.is_none();
        let is_wall = if hint == Some(Hint::Collider) { !inherited.is_skipped } else { is_drawn };
        let mut presence = if is_wall && !inherited.is_trigger { Presence::Always } else { Presence::WithoutHints };
        let mut collider = None;
        match role {
            _ if inherited.is_skipped => {}
            Role::Collider(own) => {
                // Bodies meet the collider, and what is drawn only hides what is behind it.
                presence = if is_drawn { Presence::Illusion } else { Presence::WithoutHints };
                collider = Some(own);
            }
            Role::Unknown(kind) => {
                let (kind, path) = (spelling::shortened(&kind), self.level.path().to_owned());
                let cause = format!("the collider of node {index} is of the unknown type `{kind}`, so it is left out");
                self.level.warn(|| FileError::new(&path, cause));
            }
            Role::Unmarked | Role::Body | Role::Trigger => {}
        }
        self.add_node(node, placed[index], placed)?;
        let node = self.level.close_node(name, inherited.parent, presence);
        inherited.parent = Some(node);
        self.colliders.extend(collider.map(|collider| Pending { collider, owner: index, node }));
        Ok(inherited)
    }

    fn add_node(&mut self, node: &Node, placed: DMat4, all_placed: &[DMat4]) -> Result<(), String> {
        let Some(mesh) = node.mesh else { return Ok(()) };
        let skin = node.skin.map(|skin| item(&self.accessors.document.skins, skin, "skin")).transpose()?;
        self.count_work(skin.map_or(0, |skin| skin.joints.len()))?;
        self.count_work(node.weights.as_ref().map_or(0, Vec::len))?;
        self.weights.clone_from(&node.weights);
        self.joints = skin.map(|skin| skin::joint_matrices(skin, all_placed, &mut self.accessors)).transpose()?;
        match node.extensions.as_ref().and_then(|extensions| extensions.instancing.as_ref()) {
            Some(instancing) => self.add_instances(mesh, placed, instancing),
            // Its joints alone place a skinned mesh.
            None => self.add_mesh(mesh, if skin.is_some() { DMat4::IDENTITY } else { placed }),
        }
    }

    fn add_instances(&mut self, mesh: usize, placed: DMat4, instancing: &Instancing) -> Result<(), String> {
        let accessor = |name: &str| instancing.attributes.get(name).copied();
        let mut vectors = |name| accessor(name).map_or(Ok(Vec::new()), |index| self.accessors.vectors::<3>(index));
        let (translations, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
        let rotations = accessor("ROTATION").map_or(Ok(Vec::new()), |index| self.accessors.vectors::<4>(index))?;
        for instance in 0..translations.len().max(scales.len()).max(rotations.len()) {
            let vector = |list: &[[f32; 3]]| list.get(instance).map(|&vector| Vec3::from(vector).as_dvec3());
            let rotation = rotations.get(instance).map(|&rotation| Vec4::from(rotation).as_dvec4());
            self.add_mesh(mesh, placed * compose(vector(&scales), rotation, vector(&translations)))?;
        }
        Ok(())
    }

    fn add_mesh(&mut self, index: usize, placed: DMat4) -> Result<(), String> {
        let mesh = item(&self.accessors.document.meshes, index, "mesh")?;
        let weights = self.weights.as_ref().unwrap_or(&mesh.weights).clone();
        self.count_work(1 + mesh.primitives.len() + weights.len())?;
        mesh.primitives.iter().try_for_each(|primitive| self.add_primitive(primitive, &weights, placed))
    }

    fn add_primitive(&mut self, primitive: &Primitive, weights: &[f32], placed: DMat4) -> Result<(), String> {
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        self.level.has_lines |= mode < TRIANGLES;
        if !matches!(mode, TRIANGLES | STRIP | FAN) {
            return Ok(());
        }
        let data = PrimitiveData::open(primitive, &mut self.accessors)?;
        let Some(mut positions) = data.attribute::<3>("POSITION", &mut self.accessors)? else { return Ok(()) };
        self.count_work(primitive.targets.len())?;
        for (target, &weight) in primitive.targets.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0) {
            let Some(&accessor) = target.get("POSITION") else { continue };
            let offsets = self.accessors.vectors::<3>(accessor)?;
            self.count_work(offsets.len())?;
            for (position, offset) in positions.iter_mut().zip(offsets) {
                *position = (Vec3::from(*position) + Vec3::from(offset) * weight).into();
            }
        }
        if let Some(joints) = &self.joints {
            skin::pose(&mut positions, joints, &data, &mut self.accessors)?;
        }
        let (corners, mode) =
            (data.corners(positions.len(), &mut self.accessors)?, if data.is_list() { TRIANGLES } else { mode });
        self.count_work(positions.len() + corners.len())?;
        let count = if mode == TRIANGLES { corners.len() / 3 } else { corners.len().saturating_sub(2) };
        self.level.make_room(count)?;

        // Primitives often share one list of positions, so only those in use are kept.
        let mut kept = vec![None; positions.len()];
        let mirrored = placed.determinant() < 0.0;
        for n in 0..count {
            let places = match mode {
                TRIANGLES => [3 * n, 3 * n + 1, 3 * n + 2],
                STRIP => [n, n + 1 + n % 2, n + 2 - n % 2],
                _ => [0, n + 1, n + 2],
            };
            let mut triangle = places.map(|place| corners[place]);
            for corner in &mut triangle {
                let position = Vec3::from(*item(&positions, *corner as usize, "vertex")?);
                let slot = &mut kept[*corner as usize];
                if slot.is_none() {
                    self.level.add_vertex((placed * position.as_dvec3().extend(1.0)).truncate().as_vec3())?;
                }
                *corner = *slot.get_or_insert(self.level.vertices.len() as u32 - 1);
            }
            if mirrored {
                triangle.swap(1, 2);
            }
            self.level.triangles.push(triangle);
        }
        Ok(())
    }

    fn count_work(&mut self, elements: usize) -> Result<(), String> {
        self.work += elements;
        if self.work > 16 * limits::VERTICES {
            return Err(format!("repeats its meshes beyond the limit of {} triangles", limits::TRIANGLES));
        }
        Ok(())
    }
}

/// The default scene's nodes; in a file without scenes, every node that has no parent.
fn roots(document: &Document<'_>) -> Result<Vec<usize>, String> {
    if !document.scenes.is_empty() {
        return Ok(item(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes.clone());
    }
    let children: BTreeSet<_> = document.nodes.iter().flat_map(|node| &node.children).collect();
    Ok((0..document.nodes.len()).filter(|index| !children.contains(index)).collect())
}

/// Every node's pose in the world. Joints need not be in the scene.
fn placements(document: &Document<'_>) -> Result<Vec<DMat4>, String> {
    let children: BTreeSet<_> = document.nodes.iter().flat_map(|node| &node.children).collect();
    let tops = (0..document.nodes.len()).filter(|index| !children.contains(index));
    let (mut placed, mut waiting) =
        (vec![None; document.nodes.len()], Vec::from_iter(tops.map(|top| (top, DMat4::IDENTITY))));
    while let Some((index, parent)) = waiting.pop() {
        let node = item(&document.nodes, index, "node")?;
        let pose = parent * transform(node);
        if placed[index].replace(pose).is_some() {
            return Err(tangled(index));
        }
        waiting.extend(node.children.iter().map(|&child| (child, pose)));
    }
    Ok(placed.into_iter().map(Option::unwrap_or_default).collect())
}

fn tangled(node: usize) -> String {
    format!("is damaged: node {node} has two parents, or is its own ancestor")
}

fn transform(node: &Node) -> DMat4 {
    let vector = |numbers: &Option<Box<[f64; 3]>>| numbers.as_deref().copied().map(DVec3::from);
    match &node.matrix {
        Some(matrix) => DMat4::from_cols_array(matrix),
        None => {
            compose(vector(&node.scale), node.rotation.as_deref().copied().map(DVec4::from), vector(&node.translation))
        }
    }
}

fn compose(scale: Option<DVec3>, rotation: Option<DVec4>, translation: Option<DVec3>) -> DMat4 {
    let rotation = rotation.and_then(DVec4::try_normalize).map_or(DQuat::IDENTITY, DQuat::from_vec4);
    DMat4::from_scale_rotation_translation(scale.unwrap_or(DVec3::ONE), rotation, translation.unwrap_or_default())
}
