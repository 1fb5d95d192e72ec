//! Saves: the whole simulation in one file that needs no other.
//!
//! After the mark and the version comes a checksum of the rest, and then three sections, each after its length: this
//! crate's own data, the `AiWorld`, and rapier's snapshot. The first two are MessagePack with named fields. Unknown fields and
//! further sections are passed over.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hulldown::Brain;
use hulldown::composed::{ComposedBrain, Vocabulary};
use hulldown_core::message_pack;
use hulldown_profiles::Extensions;
use xxhash_rust::xxh3::xxh3_64;

use super::Simulation;
use super::saved::{Contents, EarlyContents, State, StoredLevel, StoredProfile, StoredScene, VERSION};
use crate::format::includes::{Included, Includes};
use crate::format::scene::{Assets, SceneText, Strictness};
use crate::{Level, Scene, SceneError, files, limits, spelling};

const MARK: &[u8; 14] = b"Hulldown save\n";

impl Simulation {
    /// Everything, with the scene, its profiles and its levels, as bytes that [`load`](Self::load) takes.
    pub fn save(&self) -> Result<Vec<u8>, SceneError> {
        let unsavable = |cause: String| self.scene.error(format!("cannot be saved: {cause}"));
        let (snapshot, snapshot_bytes) =
            self.is_dynamic().then(|| self.snapshot()).transpose().map_err(unsavable)?.unzip();
        let SceneText { text, path, is_file } = self.scene.source().clone();
        let profiles = self.scene.definition().assets.includes.0.iter().map(|file| StoredProfile {
            names: file.names.clone(),
            path: file.path.to_string_lossy().into(),
            text: file.text.to_string(),
        });
        let contents = Contents {
            source: StoredScene { text, path: path.to_string_lossy().into(), is_file },
            profiles: profiles.collect(),
            seed: self.scene.seed(),
            duration: self.scene.duration(),
            levels: stored_levels(&self.scene),
            state: self.state.clone(),
            poses: self.poses(),
            snapshot,
        };
        let own = rmp_serde::to_vec_named(&contents).map_err(|error| unsavable(error.to_string()))?;
        let world = self.world.save().map_err(|error| self.scene.error(error))?;
        let bytes = pack([&own, &world, &snapshot_bytes.unwrap_or_default()]);
        if bytes.len() as u64 > limits::SAVE_BYTES {
            return Err(unsavable(format!("it would be larger than the limit of {} MiB", limits::SAVE_BYTES >> 20)));
        }
        Ok(bytes)
    }

    /// Goes on from a save. Errors name `path`.
    ///
    /// A scene with vehicles goes on bit for bit only under the rapier version that saved it. Under another it goes on
    /// from the same poses and velocities, with a warning.
    pub fn load(bytes: &[u8], path: impl AsRef<Path>) -> Result<Self, SceneError> {
        Self::load_with(bytes, path, &hulldown::vocabulary::<()>())
    }

    /// Like [`load`](Self::load), for a scene whose brains use a game's own words.
    pub fn load_with<M: 'static>(
        bytes: &[u8],
        path: impl AsRef<Path>,
        words: &Vocabulary<M>,
    ) -> Result<Self, SceneError>
    where
        ComposedBrain<M>: Brain,
    {
        Self::restore(bytes, Extensions::from(words)).map_err(|cause| SceneError::new(path.as_ref(), cause))
    }

    /// Saves to a file, which holds either its old contents or the whole save whatever happens meanwhile.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), SceneError> {
        files::write_atomically(path, &self.save()?)
    }

    /// Goes on from a file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        Self::load(&files::read(path.as_ref(), limits::SAVE_BYTES)?, path)
    }

    /// A number that two runs share for as long as they agree: compare it on each tick to find where they part.
    pub fn state_hash(&self) -> u64 {
        xxh3_64(&rmp_serde::to_vec(&(self.world.state_hash(), &self.state, self.poses())).unwrap_or_default())
    }

    fn restore(bytes: &[u8], words: Extensions) -> Result<Self, String> {
        let (version, [own, world, snapshot]) = unpack(bytes)?;
        let contents: Contents = message_pack::read(own).map_err(damaged)?;
        let StoredScene { text, path, is_file } = contents.source;
        let assets = assets(contents.levels, contents.profiles, words)?;
        let scene = Scene::read(SceneText { text, path: path.into(), is_file }, &assets, Strictness::Edited)
            .and_then(|scene| scene.with_seed(contents.seed).with_duration(contents.duration))
            .map_err(|error| format!("holds a scene that cannot be read: {error}"))?;
        if !contents.state.fits(&scene) {
            return Err(damaged("its state does not fit its scene"));
        }
        let mut simulation = Self::empty(&scene).map_err(damaged)?;
        match contents.snapshot.as_ref().map(|key| (key, key.open(snapshot))) {
            Some((key, Some(physics))) => simulation.restore_snapshot(key, physics).map_err(damaged)?,
            unread => {
                simulation.rebuild(&contents.state, &contents.poses).map_err(damaged)?;
                if let Some(version) = unread.map(|(key, _)| spelling::shortened(&key.rapier)) {
                    tracing::warn!(
                        "the save is from another build of rapier ({version}): vehicles go on from their poses, not \
                         bit for bit"
                    );
                }
            }
        }
        simulation.state = contents.state;
        simulation.install_hooks();
        if version >= 3 {
            simulation.world.load(world).map_err(|error| error.to_string())?;
        } else {
            let early: EarlyContents = message_pack::read(own).map_err(damaged)?;
            let mut ai = simulation.ai().clone();
            ai.load(world)
                .and_then(|()| simulation.world.import(early.import(ai, &scene)))
                .map_err(|error| error.to_string())?;
        }
        // A world that was rebuilt has every leaf as it began, and an early save does not name them.
        (0..simulation.state.obstacles.len()).for_each(|index| simulation.refit_door(index));
        simulation.is_unread = true;
        simulation.read_world();
        Ok(simulation)
    }
}

impl State {
    /// Whether every index is within the scene.
    pub(super) fn fits(&self, scene: &Scene) -> bool {
        let (definition, actors) = (scene.definition(), self.actors.len());
        self.ticks <= 2 * limits::TICKS
            && actors <= definition.agents.len()
            && self.obstacles.len() <= definition.obstacles.len()
            && self.actors.is_sorted_by(|a, b| a.id < b.id)
            && self.waiting.iter().all(|&(actor, _)| actor < actors)
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is a damaged save: {cause}")
}

fn pack(sections: [&[u8]; 3]) -> Vec<u8> {
    let mut bytes = [&MARK[..], &VERSION.to_le_bytes(), &[0; 8]].concat();
    let start = bytes.len();
    for section in sections {
        bytes.extend((section.len() as u64).to_le_bytes());
        bytes.extend(section);
    }
    let checksum = xxh3_64(&bytes[start..]);
    bytes[start - 8..start].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

fn unpack(bytes: &[u8]) -> Result<(u32, [&[u8]; 3]), String> {
    let cut_short = || damaged("it is cut short");
    let rest = bytes.strip_prefix(MARK).ok_or("is not a Hulldown save")?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let version = u32::from_le_bytes(*version);
    match version {
        1..=VERSION => {}
        0 => return Err(damaged("there is no version 0")),
        newer => {
            return Err(format!(
                "is a save of version {newer}, newer than this Hulldown, which reads up to version {VERSION}"
            ));
        }
    }
    let (checksum, body) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let mut rest = body;
    let mut section = || {
        let (length, after) = rest.split_first_chunk()?;
        let (section, after) = after.split_at_checked(usize::try_from(u64::from_le_bytes(*length)).ok()?)?;
        rest = after;
        Some(section)
    };
    let (Some(own), Some(world), Some(snapshot)) = (section(), section(), section()) else { return Err(cut_short()) };
    if u64::from_le_bytes(*checksum) != xxh3_64(body) {
        return Err(damaged("its checksum is wrong"));
    }
    Ok((version, [own, world, snapshot]))
}

fn stored_levels(scene: &Scene) -> Vec<StoredLevel> {
    let mut stored = BTreeMap::new();
    for (name, level) in &scene.definition().assets.levels {
        let new = || StoredLevel {
            names: Vec::new(),
            files: level.files().iter().map(|file| file.to_string_lossy().into_owned()).collect(),
            vertices: level.vertices().to_vec(),
            triangles: level.all_triangles().to_vec(),
            nodes: level.nodes().to_vec(),
        };
        stored.entry(level.path()).or_insert_with(new).names.push(name.clone());
    }
    stored.into_values().collect()
}

fn assets(levels: Vec<StoredLevel>, profiles: Vec<StoredProfile>, words: Extensions) -> Result<Assets, String> {
    let mut assets = Assets::new(words);
    let included = |StoredProfile { names, path, text }| Included { names, path: path.into(), text: text.into() };
    assets.includes = Arc::new(Includes(profiles.into_iter().map(included).collect()));
    for StoredLevel { names, files, vertices, triangles, nodes } in levels {
        let level = Level::from_parts(vertices, triangles, nodes, files.into_iter().map(PathBuf::from).collect());
        let level = Arc::new(level.ok_or_else(|| damaged("a level's triangles do not fit its vertices"))?);
        assets.levels.extend(names.into_iter().map(|name| (name, level.clone())));
    }
    Ok(assets)
}
