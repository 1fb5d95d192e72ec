//! Keeping an old recording until the new one has something to show.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// A file that is written beside an old one, and takes its place later. If it is dropped before that, it is removed.
pub(super) struct Replacement {
    file: File,
    part: PathBuf,
    old: PathBuf,
}

/// Opens the file to record into. That is `path` itself, unless it has contents to lose.
pub(super) fn create(path: &Path) -> io::Result<(File, Option<Replacement>)> {
    let Some(metadata) = fs::metadata(path).ok().filter(|it| it.is_file() && it.len() > 0) else {
        return Ok((File::create(path)?, None));
    };
    // Renaming would also replace a file that is protected from writing.
    File::options().write(true).open(path)?;
    let old = path.canonicalize()?;
    // One name for each recording, so that a game that is killed again and again leaves no more than one such file.
    let number = crc32fast::hash(old.as_os_str().as_encoded_bytes());
    let part = old.with_file_name(format!(".hulldown-{number:08x}.part"));
    fs::remove_file(&part).ok();
    let replacement = Replacement { file: File::create_new(&part)?, part, old };
    // The lock tells other writers that this is no leftover. Where files cannot be locked, they clear none either.
    replacement.file.lock().ok();
    replacement.file.set_permissions(metadata.permissions())?;
    Ok((replacement.file.try_clone()?, Some(replacement)))
}

impl Replacement {
    /// Puts it in the old file's place. Writing can go on.
    pub(super) fn take_over(self) -> io::Result<()> {
        fs::rename(&self.part, &self.old)?;
        // On Windows a lock would keep a follower out.
        self.file.unlock().ok();
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        // Once it has taken over, there is nothing of that name.
        fs::remove_file(&self.part).ok();
    }
}
