//! In a browser, the only files are those that the user has dropped on the page. They are known by their names alone.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::FileError;

thread_local! {
    static FILES: RefCell<BTreeMap<String, Vec<u8>>> = RefCell::default();
}

fn key(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase()
}

/// In a browser, makes a file available to the readers of scenes, levels and profiles, in place of any of that name.
pub fn give_file(name: &str, bytes: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(key(name), bytes));
}

/// The bytes of a file that was dropped on the page, if they are at most `limit`.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    match FILES.with_borrow(|files| files.get(&key(&path.to_string_lossy())).cloned()) {
        Some(bytes) if bytes.len() as u64 <= limit => Ok(bytes),
        Some(_) => Err(FileError::new(path, format!("is larger than the limit of {} MiB", limit >> 20))),
        None => Err(FileError::new(path, "has not been dropped on the page")),
    }
}

/// The path of a file that another names, if it too was dropped on the page.
pub fn resolve(_: &Path, written: &str) -> Result<PathBuf, String> {
    let is_given = FILES.with_borrow(|files| files.contains_key(&key(written)));
    if is_given { Ok(written.into()) } else { Err(format!("there is no file `{written}`: drop it on the page too")) }
}
