//! Reading files as people write them, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use crate::SceneError;

/// Reads a file of at most `limit` bytes. The limit also holds for a pipe, whose size is not known beforehand.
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
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Writes `bytes` so that `path` holds either what it held before or all of them, whatever happens meanwhile.
///
/// A link is followed, and a device or a pipe is written to directly.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), SceneError> {
    let path = path.as_ref();
    replace(path, bytes).map_err(|error| SceneError::new(path, format!("cannot be written: {error}")))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `File::create_new` gives the permissions of an ordinary file, where the default would be private ones.
    let mut file = tempfile::Builder::new().prefix(".hulldown").make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and makes every line end in `\n`.
pub(crate) fn decode(path: &Path, bytes: Vec<u8>) -> Result<String, SceneError> {
    match String::from_utf8(to_utf8(path, bytes)?) {
        Ok(text) => Ok(tidy(text)),
        Err(error) => {
            let at = error.utf8_error().valid_up_to();
            let text = String::from_utf8_lossy(&error.as_bytes()[..error.as_bytes().len().min(at + 80)]);
            Err(SceneError::at(path, &text, at..at + 3, "this is neither UTF-8 nor UTF-16: save the file as UTF-8"))
        }
    }
}

/// Turns UTF-16 into UTF-8 and drops a byte-order mark. Other bytes pass unchecked.
pub(crate) fn to_utf8(path: &Path, mut bytes: Vec<u8>) -> Result<Vec<u8>, SceneError> {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(SceneError::new(path, "is UTF-32: save it as UTF-8"));
        }
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        [0xef, 0xbb, 0xbf, ..] => {
            bytes.drain(..3);
            return Ok(bytes);
        }
        _ => return Ok(bytes),
    };
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let units = pairs.iter().copied().map(unit).skip_while(|&unit| unit == 0xfeff);
    match char::decode_utf16(units).collect::<Result<String, _>>() {
        Ok(text) if odd_byte.is_empty() => Ok(text.into_bytes()),
        _ => Err(SceneError::new(path, "is neither UTF-8 nor whole UTF-16 text")),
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
