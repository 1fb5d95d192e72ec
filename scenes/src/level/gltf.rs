//! The triangles of a glTF file's default scene, each where its node puts it.

use std::collections::BTreeSet;
use std::path::Path;

use hulldown::rapier3d::glamx::{DMat4, DQuat, DVec3, DVec4, Vec3, Vec4};

use super::Level;
use super::gltf_accessor::{Accessors, compressed};
use super::gltf_file::{self, Buffers, Document, Instancing, Node, Primitive, item};
use crate::{SceneError, limits};

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

pub(super) fn read(path: &Path, bytes: &[u8], level: &mut Level) -> Result<(), SceneError> {
    let text = (!bytes.starts_with(b"glTF")).then(|| encoding_rs::UTF_8.decode(bytes).0);
    add_file(path, text.as_ref().map_or(bytes, |text| text.as_bytes()), level)
        .map_err(|cause| SceneError::new(path, cause))
}

fn add_file(path: &Path, bytes: &[u8], level: &mut Level) -> Result<(), String> {
    let (json, binary) = if bytes.starts_with(b"glTF") { gltf_file::split_glb(bytes)? } else { (bytes, None) };
    let document = gltf_file::parse(json)?;
    let is_compression = |name: &&String| name.contains("mesh") && name.ends_with("_compression");
    if let Some(name) = document.extensions_required.iter().find(is_compression) {
        return Err(compressed(name));
    }
    let accessors = Accessors { document: &document, buffers: Buffers::new(&document, path, binary) };
    let mut importer = Importer { accessors, level, work: 0 };
    importer.add_scene()?;
    importer.level.files.append(&mut importer.accessors.buffers.files);
    Ok(())
}

struct Importer<'a> {
    accessors: Accessors<'a>,
    level: &'a mut Level,
    /// Elements read so far. Instancing multiplies them, even where they give no triangles.
    work: usize,
}

impl Importer<'_> {
    fn add_scene(&mut self) -> Result<(), String> {
        let document = self.accessors.document;
        if document.nodes.is_empty() {
            return (0..document.meshes.len()).try_for_each(|mesh| self.add_mesh(mesh, DMat4::IDENTITY));
        }
        let mut visited = vec![false; document.nodes.len()];
        let mut waiting: Vec<_> = roots(document)?.into_iter().rev().map(|root| (root, DMat4::IDENTITY)).collect();
        while let Some((index, parent)) = waiting.pop() {
            let node = item(&document.nodes, index, "node")?;
            if std::mem::replace(&mut visited[index], true) {
                return Err(format!("is damaged: node {index} has two parents, or is its own ancestor"));
            }
            let placed = parent * transform(node);
            waiting.extend(node.children.iter().rev().map(|&child| (child, placed)));
            let Some(mesh) = node.mesh else { continue };
            match node.extensions.as_ref().and_then(|extensions| extensions.instancing.as_ref()) {
                Some(instancing) => self.add_instances(mesh, placed, instancing)?,
                // A skinned mesh is taken in its bind pose, which its node does not move.
                None => self.add_mesh(mesh, if node.skin.is_some() { DMat4::IDENTITY } else { placed })?,
            }
        }
        Ok(())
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
        let primitives = &item(&self.accessors.document.meshes, index, "mesh")?.primitives;
        self.count_work(1 + primitives.len())?;
        primitives.iter().try_for_each(|primitive| self.add_primitive(primitive, placed))
    }

    fn add_primitive(&mut self, primitive: &Primitive, placed: DMat4) -> Result<(), String> {
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        self.level.has_lines |= mode < TRIANGLES;
        let (Some(positions), TRIANGLES | STRIP | FAN) = (primitive.attributes.position, mode) else { return Ok(()) };
        let compression = primitive.extensions.keys().find(|name| name.ends_with("_compression"));
        let name_compression = |cause| compression.map_or(cause, |name| compressed(name));
        let positions = self.accessors.vectors::<3>(positions).map_err(name_compression)?;
        let corners = match primitive.indices {
            Some(indices) => self.accessors.indices(indices).map_err(name_compression)?,
            None => (0..positions.len() as u32).collect(),
        };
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
