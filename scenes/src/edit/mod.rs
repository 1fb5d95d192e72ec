//! Changing a scene, and writing it.

mod command;
mod controls;
mod identity;
mod list;
pub(crate) mod merge;
mod names;
mod setting;
mod text;
mod things;

use std::path::Path;

pub use self::command::{Edit, Item};
pub use self::controls::{Control, Input};
pub(crate) use self::identity::Things;
pub use self::list::List;
pub use self::setting::{file_with, write_setting};
pub(crate) use self::things::things;
pub use self::things::{Placeable, Thing, ThingId, point_toml};
use crate::format::scene::{SceneText, Strictness};
use crate::{Level, Record, Scene, SceneError, files};

impl Scene {
    /// The same scene with one key changed in its text. `value` is TOML, or else plain text.
    ///
    /// Keys are dotted: `seed`, `defaults.sight.range`, `agent.guard.target.lose_internal`. An agent, an obstacle, a
    /// light or a clue is picked by its name, by a prefix and `*`, or by its number from 1.
    pub fn with(&self, key: &str, value: &str) -> Result<Self, SceneError> {
        let refusal = |cause: &str| self.error(format!("cannot set {key}={value}: {cause}"));
        let text = text::set(self.text(), key, value).map_err(|cause| refusal(&cause))?;
        self.with_text(text).map_err(|error| refusal(error.cause()))
    }

    /// The same scene after some edits, all or none.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Result<Self, SceneError> {
        let text = edits.iter().try_fold(self.text().to_owned(), |text, edit| edit.apply(&text));
        self.with_text(text.map_err(|cause| self.error(cause))?)
    }

    /// The same scene with an `[[expect]]` added that `record` meets.
    pub fn with_expectation(&self, record: &Record) -> Result<Self, SceneError> {
        self.with_more("expect", &record.expectation(), None)
    }

    /// Writes its text to a file, whole or not at all. Meshes and profiles are named so that they are found from there.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), SceneError> {
        let path = path.as_ref();
        if Level::is_level(path) {
            return Err(SceneError::new(path, "would be taken for a level: give a scene the extension .toml"));
        }
        let assets = &self.definition().assets;
        let levels = assets.levels.iter().map(|(written, level)| (written, level.path()));
        let included =
            assets.includes.0.iter().flat_map(|file| file.names.iter().map(|written| (written, &*file.path)));
        let moved = levels
            .chain(included)
            .filter_map(|(written, file)| Some((written.as_str(), files::name_from(path.parent()?, written, file)?)));
        let text = text::rename_files(self.text(), &moved.collect::<Vec<_>>()).map_err(|cause| self.error(cause))?;
        files::write_atomically(path, text.as_bytes())
    }

    pub(crate) fn with_more(&self, list: &str, entries: &str, at: Option<f64>) -> Result<Self, SceneError> {
        self.with_text(text::append(self.text(), list, entries, at).map_err(|cause| self.error(cause))?)
    }

    /// Reads edited text. A seed or a duration that was set apart from the text stays, unless the edit changes it.
    pub(crate) fn with_text(&self, text: String) -> Result<Self, SceneError> {
        let written = self.definition();
        let mut edited = Self::read(SceneText { text, ..self.source().clone() }, &written.assets, Strictness::Edited)?;
        if edited.seed() == written.seed {
            edited = edited.with_seed(self.seed());
        }
        if edited.duration() == written.duration { edited.with_duration(self.duration()) } else { Ok(edited) }
    }
}
