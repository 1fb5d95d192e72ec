//! OBJ, glTF, GLB and Quake levels, from the file to colliders, rays and a navmesh.

use std::fs;
use std::path::{Path, PathBuf};

use hulldown::Random;
use hulldown_scenes::{Scene, Simulation};
use rmpv::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::mutate::{self, Dictionary, FLOATS, INTEGERS, below, how_many, one_in, pick};
use crate::{Failure, Target, exercise, in_package, samples};

pub struct Meshes {
    objs: Vec<String>,
    maps: Vec<String>,
    /// The JSON, and for a GLB its binary chunk.
    gltfs: Vec<(Value, Option<Vec<u8>>)>,
    dictionary: Dictionary,
}

impl Meshes {
    pub fn new(folders: &[PathBuf]) -> Result<Self, Failure> {
        let folders = [folders, &[in_package("seeds"), in_package("../conformance/faults/levels")]].concat();
        let texts = |kind| {
            Ok::<_, Failure>(
                samples(&folders, &[kind])?.iter().filter_map(|file| fs::read_to_string(file).ok()).collect(),
            )
        };
        let (objs, maps) = (texts("obj")?, texts("map")?);
        let mut gltfs = Vec::new();
        for file in samples(&folders, &["gltf", "glb"])? {
            let bytes = fs::read(file)?;
            let (json, binary) =
                split_glb(&bytes).map_or((&bytes[..], None), |(json, binary)| (json, Some(binary.to_vec())));
            gltfs.push((serde_json::from_slice(json)?, binary));
        }
        Ok(Self { objs, maps, dictionary: Dictionary::of(gltfs.iter().map(|(json, _)| json)), gltfs })
    }

    fn lines(samples: &[String], random: &mut Random) -> Vec<u8> {
        let words = |line: &str| line.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        let mut lines: Vec<_> = pick(random, samples).lines().map(words).filter(|line| !line.is_empty()).collect();
        for _ in 0..how_many(random) * 2 {
            let (line, other) = (below(random, lines.len()), pick(random, &lines).clone());
            let place = below(random, lines[line].len());
            match below(random, 8) {
                0 => lines.insert(line, other),
                1 => lines[line].extend(other.into_iter().skip(1)),
                2 => lines[line].truncate(place + 1),
                3 => lines[line][place] = pick(random, &other).clone(),
                4 => lines[line][place] = pick(random, INTEGERS).to_string(),
                5 => lines[line][place] = (below(random, 17) as i32 - 8).to_string(),
                _ => lines[line][place] = format!("{:e}", pick(random, FLOATS)),
            }
        }
        lines.iter().flat_map(|line| (line.join(" ") + "\n").into_bytes()).collect()
    }

    fn gltf(&self, random: &mut Random) -> (Vec<u8>, &'static str) {
        let (mut json, mut binary) = pick(random, &self.gltfs).clone();
        for _ in 0..how_many(random) {
            match binary.as_mut().filter(|_| one_in(random, 3)) {
                Some(binary) => mutate::bytes(random, binary),
                None => self.dictionary.mutate(random, &mut json),
            }
        }
        let json = serde_json::to_vec(&json).unwrap_or_default();
        binary.map_or((json.clone(), "gltf"), |binary| (glb(json, binary), "glb"))
    }
}

impl Target for Meshes {
    fn generate(&self, random: &mut Random) -> (Vec<u8>, &'static str) {
        let (mut bytes, extension) = match below(random, 4) {
            0 => (Self::lines(&self.objs, random), "obj"),
            1 => (Self::lines(&self.maps, random), "map"),
            _ => self.gltf(random),
        };
        if one_in(random, 6) {
            mutate::bytes(random, &mut bytes);
        }
        (bytes, extension)
    }

    fn consume(&self, file: &Path) -> Result<(), Failure> {
        // The contents decide the setting, so that a finding can be replayed from its file alone.
        let random = &mut Random::new(0, xxh3_64(&fs::read(file)?));
        let scale = pick(random, &["1", "1", "10", "[-3, 2, 3]"]);
        let body = if one_in(random, 30) {
            "vehicle = 'tank', brain = 'assault'"
        } else {
            "sight = {}, velocity = [-9, -2, 0]"
        };
        let nodes = pick(random, &["", "", "", "omit = ['*1*']", "glass = ['*']", "foliage = ['*']", "doors = ['*']"]);
        let mesh = file.file_name().unwrap_or_default().display();
        let text = format!(
            "tick_rate = 20
            obstacle = [{{ mesh = '{mesh}', scale = {scale}, nodes = {{ {nodes} }} }}]
            agent = [
              {{ name = 'a', team = 1, position = [6, 1.5, 0.5], {body} }},
              {{ name = 'b', team = 2, position = [-6, -0.5, 0], mesh = '{mesh}', sight = {{}} }},
            ]"
        );
        exercise::run(&mut Simulation::new(&Scene::parse(&text, file.with_extension("toml"))?)?);
        Ok(())
    }
}

fn split_glb(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let length = u32::from_le_bytes(*bytes.strip_prefix(b"glTF")?.get(8..)?.first_chunk()?);
    let (json, rest) = bytes.get(20..)?.split_at_checked(length as usize)?;
    Some((json, rest.get(8..)?))
}

fn glb(json: Vec<u8>, binary: Vec<u8>) -> Vec<u8> {
    let chunk = |kind: &[u8], mut body: Vec<u8>, padding| {
        body.resize(body.len().next_multiple_of(4), padding);
        [&(body.len() as u32).to_le_bytes(), kind, &body].concat()
    };
    let chunks = [chunk(b"JSON", json, b' '), chunk(b"BIN\0", binary, 0)].concat();
    [&b"glTF\x02\0\0\0"[..], &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
}
