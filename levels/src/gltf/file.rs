//! The container of a glTF or GLB file: the part of its JSON that describes geometry, and its buffers.
//!
//! Everything else (materials, textures, animation and their extensions) is skipped unread, so it cannot stand in the
//! way. Each index is checked where it is used.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde::Deserialize;

use super::meshopt::Meshopt;
use super::physics_keys::{Body, DraftCollider, ShapeLists};
use crate::limits;
use hulldown_files::{self as files, spelling};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Document<'a> {
    pub(super) scene: Option<usize>,
    #[serde(default)]
    pub(super) extensions_required: Vec<String>,
    #[serde(default)]
    pub(super) scenes: Vec<Scene>,
    #[serde(default)]
    pub(super) nodes: Vec<Node>,
    #[serde(default)]
    pub(super) meshes: Vec<Mesh>,
    #[serde(default)]
    pub(super) skins: Vec<Skin>,
    #[serde(default)]
    pub(super) accessors: Vec<Accessor>,
    #[serde(default)]
    pub(super) buffer_views: Vec<View>,
    #[serde(default)]
    pub(super) extensions: ShapeLists,
    #[serde(default, borrow)]
    buffers: Vec<Buffer<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Scene {
    #[serde(default)]
    pub(super) nodes: Vec<usize>,
}

#[derive(Deserialize)]
pub(super) struct Node {
    pub(super) name: Option<String>,
    pub(super) mesh: Option<usize>,
    pub(super) skin: Option<usize>,
    pub(super) weights: Option<Vec<f32>>,
    #[serde(default)]
    pub(super) children: Vec<usize>,
    pub(super) matrix: Option<Box<[f64; 16]>>,
    pub(super) translation: Option<Box<[f64; 3]>>,
    pub(super) rotation: Option<Box<[f64; 4]>>,
    pub(super) scale: Option<Box<[f64; 3]>>,
    pub(super) extensions: Option<Box<NodeExtensions>>,
}

#[derive(Deserialize)]
pub(super) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub(super) instancing: Option<Instancing>,
    #[serde(rename = "KHR_node_visibility")]
    pub(super) visibility: Option<Visibility>,
    #[serde(rename = "KHR_physics_rigid_bodies")]
    pub(super) khr_body: Option<Body>,
    #[serde(rename = "OMI_physics_body")]
    pub(super) omi_body: Option<Body>,
    #[serde(rename = "OMI_physics_shape")]
    pub(super) omi_shape: Option<DraftCollider>,
    #[serde(rename = "OMI_collider")]
    pub(super) omi_collider: Option<DraftCollider>,
}

#[derive(Deserialize)]
pub(super) struct Visibility {
    pub(super) visible: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Skin {
    pub(super) joints: Vec<usize>,
    pub(super) inverse_bind_matrices: Option<usize>,
}

#[derive(Deserialize)]
pub(super) struct Instancing {
    pub(super) attributes: BTreeMap<String, usize>,
}

#[derive(Deserialize)]
pub(super) struct Mesh {
    pub(super) primitives: Vec<Primitive>,
    #[serde(default)]
    pub(super) weights: Vec<f32>,
}

#[derive(Deserialize)]
pub(super) struct Primitive {
    pub(super) attributes: BTreeMap<String, usize>,
    pub(super) indices: Option<usize>,
    pub(super) mode: Option<u32>,
    #[serde(default)]
    pub(super) targets: Vec<BTreeMap<String, usize>>,
    #[serde(default)]
    pub(super) extensions: PrimitiveExtensions,
}

#[derive(Default, Deserialize)]
pub(super) struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub(super) draco: Option<Draco>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Draco {
    pub(super) buffer_view: usize,
    /// Each attribute's id in the compressed data.
    pub(super) attributes: BTreeMap<String, u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    pub(super) buffer_view: Option<usize>,
    #[serde(default)]
    pub(super) byte_offset: usize,
    pub(super) component_type: u32,
    #[serde(default)]
    pub(super) normalized: bool,
    pub(super) count: usize,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) sparse: Option<Box<Sparse>>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub(super) count: usize,
    pub(super) indices: SparsePart,
    pub(super) values: SparsePart,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparsePart {
    pub(super) buffer_view: usize,
    #[serde(default)]
    pub(super) byte_offset: usize,
    #[serde(default)]
    pub(super) component_type: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    pub(super) buffer: usize,
    #[serde(default)]
    pub(super) byte_offset: usize,
    pub(super) byte_length: usize,
    pub(super) byte_stride: Option<usize>,
    #[serde(default)]
    pub(super) extensions: ViewExtensions,
}

#[derive(Default, Deserialize)]
pub(super) struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub(super) meshopt: Option<Box<Meshopt>>,
}

#[derive(Deserialize)]
struct Buffer<'a> {
    #[serde(default, borrow)]
    uri: Cow<'a, str>,
}

/// The item at `index`, or a message that says what is missing.
pub(super) fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T, String> {
    items.get(index).ok_or_else(|| format!("is damaged: it refers to {what} {index}, but has {}", items.len()))
}

/// Splits a GLB file into its JSON and its binary chunk.
pub(super) fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..word(at)?);
    let cut_short = || "is cut short".to_owned();
    match word(4).ok_or_else(cut_short)? {
        2 => {}
        version => return Err(format!("is GLB version {version}; only version 2 can be read")),
    }
    let json = chunk(12).ok_or_else(cut_short)?;
    let next = 20 + json.len();
    let has_binary = bytes.get(next + 4..next + 8) == Some(b"BIN\0");
    let binary = has_binary.then(|| chunk(next).ok_or_else(cut_short)).transpose()?;
    // Some exporters pad with zeros instead of spaces.
    Ok((&json[..json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)], binary))
}

pub(super) fn parse(json: &[u8]) -> Result<Document<'_>, String> {
    #[derive(Deserialize)]
    struct Head {
        asset: Asset,
    }
    #[derive(Deserialize)]
    struct Asset {
        version: String,
    }

    let outside_of_data = json.split(|&byte| byte == b'"').filter(|part| !part.starts_with(b"data:"));
    if outside_of_data.flatten().filter(|byte| !byte.is_ascii_whitespace()).count() > limits::GLTF_JSON_BYTES {
        return Err(format!("has more JSON than the limit of {} MiB", limits::GLTF_JSON_BYTES >> 20));
    }
    let invalid = |error: serde_json::Error| format!("is not valid glTF: {error}");
    let version = serde_json::from_slice::<Head>(json).map_err(invalid)?.asset.version;
    if version.split('.').next() != Some("2") {
        return Err(format!("is glTF version {}; only version 2 can be read", spelling::shortened(&version)));
    }
    serde_json::from_slice(json).map_err(invalid)
}

/// A file's buffers, each read when geometry first needs it.
pub(super) struct Buffers<'a> {
    sources: &'a [Buffer<'a>],
    folder: &'a Path,
    binary: Option<&'a [u8]>,
    loaded: BTreeMap<usize, Vec<u8>>,
    bytes_loaded: u64,
    pub(super) files: Vec<PathBuf>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(document: &'a Document<'a>, path: &'a Path, binary: Option<&'a [u8]>) -> Self {
        let folder = path.parent().unwrap_or(Path::new(""));
        Self { sources: &document.buffers, folder, binary, loaded: BTreeMap::new(), bytes_loaded: 0, files: Vec::new() }
    }

    pub(super) fn get(&mut self, index: usize) -> Result<&[u8], String> {
        let uri = &*item(self.sources, index, "buffer")?.uri;
        if uri.is_empty() {
            return self.binary.filter(|_| index == 0).ok_or_else(|| format!("has no data for buffer {index}"));
        }
        if !self.loaded.contains_key(&index) {
            let bytes = self.load(uri)?;
            self.bytes_loaded += bytes.len() as u64;
            if self.bytes_loaded > limits::LEVEL_BYTES {
                return Err(format!("has more in its buffers than the limit of {} MiB", limits::LEVEL_BYTES >> 20));
            }
            self.loaded.insert(index, bytes);
        }
        Ok(&self.loaded[&index])
    }

    fn load(&mut self, uri: &str) -> Result<Vec<u8>, String> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, encoded) = data.split_once(";base64,").ok_or("has an embedded buffer that is not base64")?;
            let decoded = STANDARD_NO_PAD.decode(encoded.trim_end_matches('='));
            return decoded.map_err(|error| format!("has a damaged embedded buffer: {error}"));
        }
        if uri.contains("://") {
            return Err(format!("keeps a buffer at `{}`; only files beside it are read", spelling::shortened(uri)));
        }
        let path = files::resolve(self.folder, &unescape(uri))
            .or_else(|cause| files::resolve(self.folder, uri).map_err(|_| cause))
            .map_err(|cause| format!("needs a buffer, but {cause}"))?;
        if files::is_special(&path) {
            return Err(format!("needs a buffer, but `{}` is not a file", path.display()));
        }
        let bytes = files::read(&path, limits::LEVEL_BYTES).map_err(|error| format!("needs a buffer: {error}"))?;
        self.files.push(path);
        Ok(bytes)
    }
}

/// Undoes the `%20` escapes of a URI.
fn unescape(uri: &str) -> String {
    let mut parts = uri.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part[2..].bytes())),
            None => bytes.extend([b'%'].into_iter().chain(part.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
