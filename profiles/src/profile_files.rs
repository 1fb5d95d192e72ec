//! A profile and what it includes, for a game whose files come from an asset server.

use std::path::{Component, PathBuf};

use crate::format::includes::{Included, Includes};
use crate::{FileError, files};

/// The text of a profile and of all that it includes, for [`Profiles::from_files`](crate::Profiles::from_files).
///
/// ```
/// let mut files = hulldown_profiles::ProfileFiles::new("ai/guards.toml", b"include = 'base.toml'")?;
/// while let Some(name) = files.missing() {
///     files.add(&name, b"kind = [{ name = 'guard' }]")?;
/// }
/// # Ok::<(), hulldown_profiles::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ProfileFiles {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    pub(crate) included: Includes,
}

impl ProfileFiles {
    /// The first file, in UTF-8 or in UTF-16 with a byte-order mark. Errors name `path`.
    pub fn new(path: impl Into<PathBuf>, bytes: &[u8]) -> Result<Self, FileError> {
        let path = path.into();
        Ok(Self { text: files::decode(&path, bytes)?, path, included: Includes::default() })
    }

    /// A file that is included and has not been added, as from the folder of the first.
    pub fn missing(&self) -> Option<String> {
        self.included.first_missing(&self.path, &self.text)
    }

    /// Adds the file that [`missing`](Self::missing) named.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        // Two ways to one file must give one path, or it would count twice.
        let mut path = self.path.with_file_name("");
        for part in PathBuf::from(name.replace('\\', "/")).components().filter(|&part| part != Component::CurDir) {
            if !(part == Component::ParentDir && path.pop()) {
                path.push(part);
            }
        }
        let text = if path == self.path { String::new() } else { files::decode(&path, bytes)? };
        self.included.0.push(Included { names: vec![name.to_owned()], path, text: text.into() });
        Ok(())
    }
}
