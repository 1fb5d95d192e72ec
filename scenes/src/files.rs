//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

pub(crate) use hulldown_files::{decode, is_special, names_in, read, resolve, tidy};

use crate::SceneError;

/// A file that is being written is named `.hulldown-XXXXXX.part` until it is whole.
const PART_PREFIX: &str = ".hulldown-";
const PART_SUFFIX: &str = ".part";

/// Like [`replace_file`], with an error that names the file.
pub(crate) fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), SceneError> {
    let path = path.as_ref();
    replace_file(path, bytes).map_err(|error| SceneError::new(path, format!("cannot be written: {error}")))
}

/// Writes `bytes` so that `path` holds either what it held before or all of them, whatever happens meanwhile.
///
/// A link is followed, and a device or a pipe is written to directly.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    clear_leftovers(folder);
    // `File::create_new` gives the permissions of an ordinary file, where the default would be private ones.
    let mut builder = tempfile::Builder::new();
    let mut file = builder.prefix(PART_PREFIX).suffix(PART_SUFFIX).make_in(folder, |path| File::create_new(path))?;
    // Where files cannot be locked, none is cleared either.
    file.as_file().lock().ok();
    file.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Removes what killed runs have left. A writer locks its file before it fills it, and a lock ends with its process.
fn clear_leftovers(folder: &Path) {
    for name in names_in(folder).iter().filter(|name| name.starts_with(PART_PREFIX) && name.ends_with(PART_SUFFIX)) {
        let path = folder.join(name);
        let is_begun = |it: fs::Metadata| {
            it.is_file()
                && (it.len() > 0 || it.modified().is_ok_and(|at| at.elapsed().is_ok_and(|age| age.as_secs() > 60)))
        };
        if path.symlink_metadata().is_ok_and(is_begun) && File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
            fs::remove_file(path).ok();
        }
    }
}

/// A name by which `file` is found from `folder`, if `written` no longer leads to it.
pub(crate) fn name_from(folder: &Path, written: &str, file: &Path) -> Option<String> {
    let file = file.canonicalize().ok()?;
    if resolve(folder, written).is_ok_and(|found| found.canonicalize().is_ok_and(|found| found == file)) {
        return None;
    }
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let name: PathBuf = if shared > 1 { up.chain(file.components().skip(shared)).collect() } else { file };
    Some(name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
