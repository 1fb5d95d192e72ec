//! Writing one setting into a profile or a scene that is not open.

use std::path::{Path, PathBuf};

use super::text::{self, entries_of, word};
use crate::{SceneError, files, limits};

/// The first of `files` that defines the `kind` or the `agent` of that name. `list` is one of those two words.
pub fn file_with<'a>(files: &'a [PathBuf], list: &str, name: &str) -> Option<&'a Path> {
    let defines = |path: &&Path| {
        let document = read(path).ok().and_then(|(text, _)| text::parse(&text).ok());
        document
            .is_some_and(|mut it| entries_of(&mut it, list).iter().any(|entry| word(&**entry, "name") == Some(name)))
    };
    let is_toml = |path: &&Path| hulldown_files::extension(path) == "toml";
    files.iter().map(PathBuf::as_path).filter(is_toml).find(defines)
}

/// Sets a key such as `kind.guard.sight.range` in a file, whole or not at all. Comments and layout stay.
///
/// The value is not checked, since only the game knows every word that its profiles may use.
pub fn write_setting(path: &Path, key: &str, value: &str) -> Result<(), SceneError> {
    let (old, has_returns) = read(path)?;
    let new =
        text::set(&old, key, value).map_err(|cause| SceneError::new(path, format!("cannot set {key}: {cause}")))?;
    files::write_atomically(path, if has_returns { new.replace('\n', "\r\n") } else { new }.as_bytes())
}

fn read(path: &Path) -> Result<(String, bool), SceneError> {
    if files::is_special(path) {
        return Err(SceneError::new(path, "is no ordinary file"));
    }
    let bytes = files::read(path, limits::SCENE_BYTES)?;
    Ok((files::decode(path, &bytes)?, bytes.contains(&b'\r')))
}
