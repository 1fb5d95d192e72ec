//! Reading files as people write them, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use crate::SceneError;
#[cfg(target_family = "wasm")]
pub(crate) use crate::given_files::{read, resolve};

/// A file that is being written is named `.hulldown-XXXXXX.part` until it is whole.
const PART_PREFIX: &str = ".hulldown-";
const PART_SUFFIX: &str = ".part";

/// Reads a file of at most `limit` bytes. The limit also holds for a pipe, whose size is not known beforehand.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, SceneError> {
    let unreadable = |error: io::Error| SceneError::new(path, format!("cannot be read: {error}"));
    let too_large = || SceneError::new(path, format!("is larger than the limit of {} MiB", limit >> 20));
    let file = File::open(path).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    if metadata.is_dir() {
        return Err(SceneError::new(path, "is a folder, not a file"));
    }
    if metadata.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    io::Read::read_to_end(&mut io::Read::take(file, limit + 1), &mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Writes `bytes` so that `path` holds either what it held before or all of them, whatever happens meanwhile.
///
/// A link is followed, and a device or a pipe is written to directly.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), SceneError> {
    let path = path.as_ref();
    replace_file(path, bytes).map_err(|error| SceneError::new(path, format!("cannot be written: {error}")))
}

/// The same, with the system's own error.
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

/// Text in UTF-8, or in UTF-16 with a byte-order mark, with every line ending in `\n`.
pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<String, SceneError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = tidy(text.into_owned());
    match text.match_indices(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)).next() {
        Some((at, fault)) => {
            let cause = "this is neither UTF-8 nor UTF-16 with a byte-order mark: save the file as UTF-8";
            Err(SceneError::at(path, &text, at..at + fault.len(), cause))
        }
        None => Ok(text),
    }
}

/// Drops byte-order marks and the end-of-file mark of DOS, and makes every line end in `\n`.
pub(crate) fn tidy(mut text: String) -> String {
    text.truncate(text.trim_end_matches('\u{1a}').len());
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The file that `written` means when it stands in a file in `folder`.
///
/// As on Windows, either slash separates folders and letter case does not matter, unless that leaves a choice.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn resolve(folder: &Path, written: &str) -> Result<PathBuf, String> {
    let exact = folder.join(written);
    if exact.exists() {
        return Ok(exact);
    }
    let wanted = folder.join(written.replace('\\', "/"));
    let mut found = PathBuf::new();
    for part in wanted.components() {
        found.push(part);
        let Component::Normal(name) = part else { continue };
        if found.exists() {
            continue;
        }
        found.pop();
        let name = name.to_string_lossy();
        let siblings = names_in(&found);
        let mut alike = siblings.iter().filter(|sibling| sibling.to_lowercase() == name.to_lowercase());
        match (alike.next(), alike.next()) {
            (Some(only), None) => found.push(only),
            (Some(one), Some(other)) => return Err(format!("`{name}` could mean `{one}` or `{other}`")),
            (None, _) => {
                let hint = crate::spelling::hint(&name, siblings.iter().map(String::as_str));
                return Err(format!("there is no file `{}`{hint}", wanted.display()));
            }
        }
    }
    Ok(found)
}

/// The names in a folder, sorted; none if it cannot be read.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

/// Whether it is a folder, a pipe or a device, which a file must not name since reading one could never end.
pub(crate) fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| !it.is_file())
}

/// A path's extension in small letters; empty if it has none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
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
