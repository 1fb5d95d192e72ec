//! A scene that is being edited: undo and redo, edits that outlive a reload, and saving without losing anybody's work.

use std::path::{Path, PathBuf};

use super::Simulation;
use crate::edit::Edit;
use crate::{Level, Scene, SceneError, files, limits};

#[derive(Clone, Debug)]
struct Step {
    label: String,
    edits: Vec<Edit>,
    after: Scene,
}

/// A scene, and the edits that have been made to it.
#[derive(Clone, Debug)]
pub struct Draft {
    /// As it was read.
    base: Scene,
    steps: Vec<Step>,
    undone: Vec<Step>,
    /// The text that the file has, as far as is known.
    on_disk: String,
    /// How many of the steps lead to that; `None` if it has since been undone.
    saved_steps: Option<usize>,
    /// Steps that do not fit the file any more, each with the cause. They are tried again on each reload.
    stranded: Vec<(Step, String)>,
    /// The file has changed under unsaved edits, which may override some of that.
    was_merged: bool,
}

/// What a save has written.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    /// Where the edited scene is now.
    pub path: PathBuf,
    /// Says so, and where any other version has been kept.
    pub message: String,
}

impl Draft {
    /// No edits yet.
    pub fn new(scene: &Scene) -> Self {
        let (steps, undone, stranded) = Default::default();
        let on_disk = scene.text().to_owned();
        Self { base: scene.clone(), steps, undone, on_disk, saved_steps: Some(0), stranded, was_merged: false }
    }

    /// The scene with its edits.
    pub fn scene(&self) -> &Scene {
        self.steps.last().map_or(&self.base, |step| &step.after)
    }

    /// The scene before its last edit.
    pub fn before_last(&self) -> Option<&Scene> {
        self.steps.split_last().map(|(_, earlier)| earlier.last().map_or(&self.base, |step| &step.after))
    }

    /// The scene file that [`save`](Self::save) writes to. A built-in scene and a bare level have none.
    pub fn file(&self) -> Option<&Path> {
        self.base.path().filter(|path| !Level::is_level(path))
    }

    /// Whether anything would be lost with it.
    pub fn is_unsaved(&self) -> bool {
        self.scene().text() != self.on_disk || !self.stranded.is_empty()
    }

    /// What [`undo`](Self::undo) and [`redo`](Self::redo) would do.
    pub fn labels(&self) -> [Option<&str>; 2] {
        [&self.steps, &self.undone].map(|steps| steps.last().map(|step| &*step.label))
    }

    /// The label of each edit that does not fit the file as it is now, and why.
    pub fn stranded(&self) -> impl Iterator<Item = (&str, &str)> {
        self.stranded.iter().map(|(step, cause)| (&*step.label, &**cause))
    }

    /// Makes some edits as one step, all or none.
    pub fn apply(&mut self, label: impl Into<String>, edits: Vec<Edit>) -> Result<(), SceneError> {
        let after = self.scene().edited(&edits)?;
        Simulation::new(&after)?;
        if after.text() != self.scene().text() {
            self.saved_steps = self.saved_steps.filter(|&saved| saved <= self.steps.len());
            self.steps.push(Step { label: label.into(), edits, after });
            self.undone.clear();
        }
        Ok(())
    }

    /// Takes the last step back.
    pub fn undo(&mut self) {
        self.undone.extend(self.steps.pop());
    }

    /// Makes the step again that was last taken back.
    pub fn redo(&mut self) {
        self.steps.extend(self.undone.pop());
    }

    /// Goes back to what the file has. That is a step, which can be undone.
    pub fn discard(&mut self) -> Result<(), SceneError> {
        self.apply("Discard the edits", vec![self.text_edit(self.on_disk.clone())]).map(|()| self.stranded.clear())
    }

    /// The edit that replaces the whole text.
    pub fn text_edit(&self, text: String) -> Edit {
        Edit::Text(self.scene().text().to_owned(), text)
    }

    /// Reads the files again, and makes the unsaved edits on what they hold now. After an error nothing has changed.
    pub fn reload(&mut self) -> Result<(), SceneError> {
        let base = self.base.reload()?;
        let pending = match self.saved_steps.and_then(|saved| self.steps.get(saved..)) {
            Some(steps) => steps.to_vec(),
            None => {
                let (edits, after) =
                    (vec![Edit::Text(self.on_disk.clone(), self.scene().text().to_owned())], self.scene().clone());
                vec![Step { label: "Edits from before the last save".to_owned(), edits, after }]
            }
        };
        let was_merged = self.was_merged || self.is_unsaved() && base.text() != self.on_disk;
        let old = std::mem::replace(self, Self { was_merged, ..Self::new(&base) });
        for step in old.stranded.into_iter().map(|(step, _)| step).chain(pending) {
            if let Err(error) = self.apply(step.label.clone(), step.edits.clone()) {
                self.stranded.push((step, error.cause().to_owned()));
            }
        }
        Ok(())
    }

    /// Writes the scene to its file. If that has changed meanwhile, the edits are made on the new version, and each
    /// version that would be lost is kept beside it.
    pub fn save(&mut self) -> Result<Saved, SceneError> {
        let path = self
            .file()
            .ok_or_else(|| self.base.error("has no scene file of its own: save it under a name"))?
            .to_owned();
        let old = path.exists().then(|| files::read(&path, limits::SCENE_BYTES)).transpose()?;
        let mut notes = String::new();
        if let Some(old) = &old {
            let is_other = files::decode(&path, old).ok().is_none_or(|text| text != self.on_disk);
            if is_other && self.reload().is_err() || self.was_merged {
                let theirs = keep_beside(&path, "theirs", old)?;
                notes += &format!(" It had changed meanwhile: that version is kept as {}.", theirs.display());
            }
        }
        if let Some((step, _)) = self.stranded.last() {
            let mine = keep_beside(&path, "mine", step.after.text().as_bytes())?;
            notes += &format!(" The edits that no longer fit it are kept in {}.", mine.display());
        }
        let text = self.scene().text().to_owned();
        let has_returns = old.is_some_and(|old| old.contains(&b'\r'));
        files::write_atomically(&path, if has_returns { text.replace('\n', "\r\n") } else { text.clone() }.as_bytes())?;
        self.mark_saved();
        Ok(Saved { message: format!("Saved to {}.{notes}", path.display()), path })
    }

    /// Takes the scene as it is now for saved.
    pub fn mark_saved(&mut self) {
        (self.on_disk, self.saved_steps, self.was_merged) =
            (self.scene().text().to_owned(), Some(self.steps.len()), false);
        self.stranded.clear();
    }

    /// Writes the scene to another file, which is its own from then on.
    pub fn save_as(&mut self, path: &Path) -> Result<Saved, SceneError> {
        self.scene().write(path)?;
        let base = Scene::load_knowing(path, self.base.definition().assets.words.clone())?;
        *self = Self { stranded: std::mem::take(&mut self.stranded), ..Self::new(&base) };
        Ok(Saved { message: format!("Saved to {}.", path.display()), path: path.to_owned() })
    }
}

/// Writes `yard.toml.theirs`, or `yard.toml.theirs-2` if that exists. No search for scenes takes it for one.
fn keep_beside(path: &Path, suffix: &str, bytes: &[u8]) -> Result<PathBuf, SceneError> {
    let mut free = path.with_added_extension(suffix);
    for number in 2.. {
        if !free.exists() {
            break;
        }
        free = path.with_added_extension(format!("{suffix}-{number}"));
    }
    files::write_atomically(&free, bytes).map(|()| free)
}
