//! What the program reads.

use std::fs;
use std::path::{Path, PathBuf};

use hulldown_scenes::{BuiltIn, Scene};

use crate::failure::Failure;
use crate::terminal;

/// Loads a file or a built-in scene, or else the default one, and shows its warnings.
pub(crate) fn load_scene(path: Option<&Path>) -> Result<Scene, Failure> {
    let scene = path.map_or_else(|| BuiltIn::default().scene(), Scene::load)?;
    show_warnings(&scene);
    Ok(scene)
}

pub(crate) fn show_warnings(scene: &Scene) {
    scene.warnings().for_each(|warning| terminal::tell(format!("warning: {}", terminal::quote(&warning))));
}

/// Replaces each folder by the `.toml` files in and below it, in order of name.
pub(crate) fn scenes_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut scenes = Vec::new();
    for path in paths {
        let before = scenes.len();
        if path.is_dir() {
            walk(path, &mut Vec::new(), &mut scenes)?;
        } else {
            scenes.push(path.clone());
        }
        if scenes.len() == before {
            return Err(Failure::new(format!("{}: this folder holds no .toml scenes", path.display())));
        }
    }
    Ok(scenes)
}

fn walk(folder: &Path, visited: &mut Vec<PathBuf>, scenes: &mut Vec<PathBuf>) -> Result<(), Failure> {
    let unreadable = |error| Failure::new(format!("{}: cannot be read: {error}", folder.display()));
    // A link may lead back up.
    let identity = folder.canonicalize().map_err(unreadable)?;
    if visited.contains(&identity) {
        return Ok(());
    }
    visited.push(identity);
    let entries = fs::read_dir(folder).map_err(unreadable)?.map(|entry| entry.map(|entry| entry.path()));
    let mut paths = entries.collect::<Result<Vec<_>, _>>().map_err(unreadable)?;
    paths.retain(|path| !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
    paths.sort();
    for path in paths {
        if path.is_dir() {
            walk(&path, visited, scenes)?;
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            scenes.push(path);
        }
    }
    Ok(())
}
