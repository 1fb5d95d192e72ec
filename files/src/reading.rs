//! Reading files as people write and name them.

use std::fs;
use std::path::Path;
#[cfg(not(target_family = "wasm"))]
use std::{
    fs::File,
    io,
    path::{Component, PathBuf},
};

use crate::FileError;

/// Reads a file of at most `limit` bytes. The limit also holds for a pipe, whose size is not known beforehand.
#[cfg(not(target_family = "wasm"))]
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let unreadable = |error: io::Error| FileError::new(path, format!("cannot be read: {error}"));
    let too_large = || FileError::new(path, format!("is larger than the limit of {} MiB", limit >> 20));
    let file = File::open(path).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    if metadata.is_dir() {
        return Err(FileError::new(path, "is a folder, not a file"));
    }
    if metadata.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    io::Read::read_to_end(&mut io::Read::take(file, limit + 1), &mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Text in UTF-8, or in UTF-16 with a byte-order mark, with every line ending in `\n`.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String, FileError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = tidy(text.into_owned());
    match text.match_indices(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)).next() {
        // Text in any other encoding has no control characters either.
        Some(_) if bytes.iter().take(1024).any(|byte| matches!(byte, 1..=8 | 14..=26)) => Err(FileError::new(
            path,
            "is not a text file: scenes and profiles are .toml, levels are .obj, .gltf, .glb or .map, and recordings are .mcap",
        )),
        Some((at, fault)) => {
            let cause = "this is neither UTF-8 nor UTF-16 with a byte-order mark: save the file as UTF-8";
            Err(FileError::at(path, &text, at..at + fault.len(), cause))
        }
        None => Ok(text),
    }
}

/// Like [`decode`], for formats whose comments and names come in any encoding. What is not text becomes U+FFFD.
pub fn decode_lossy(bytes: &[u8]) -> String {
    tidy(encoding_rs::UTF_8.decode(bytes).0.into_owned())
}

/// Drops byte-order marks and the end-of-file mark of DOS, and makes every line end in `\n`.
pub fn tidy(mut text: String) -> String {
    text.truncate(text.trim_end_matches('\u{1a}').len());
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The file that `written` means when it stands in a file in `folder`.
///
/// As on Windows, either slash separates folders and letter case does not matter, unless that leaves a choice.
#[cfg(not(target_family = "wasm"))]
pub fn resolve(folder: &Path, written: &str) -> Result<PathBuf, String> {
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
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

/// Whether it is a folder, a pipe or a device, which a file must not name since reading one could never end.
pub fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| !it.is_file())
}

/// A path's extension in small letters; empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
