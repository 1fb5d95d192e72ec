//! A scene that is being edited: undo and redo, edits that outlive a reload, and saving without losing anybody's work.

use std::path::{Path, PathBuf};

use super::Simulation;
use crate::edit::merge::{CONFLICT_MARK, merge};
use crate::edit::{Edit, Thing, ThingId, Things};
use crate::{Level, Scene, SceneError, files, limits};

#[derive(Clone, Debug)]
struct Step {
    label: String,
    edits: Vec<Edit>,
    after: Scene,
    /// The stranded steps that this one has discarded, which undoing it brings back.
    discarded: Option<Vec<Stranded>>,
}

/// A step that does not fit the file any more.
#[derive(Clone, Debug)]
struct Stranded {
    step: Step,
    cause: String,
    /// The number of the reload at which it first failed. Its text holds the earlier steps of that number, and no others.
    reload: usize,
}

/// A scene's text while somebody types in it. The scene may be edited in other ways meanwhile.
#[derive(Clone, Debug)]
pub struct TypedText {
    /// The text as it has been typed so far.
    pub text: String,
    /// The text in which the typing began.
    base: String,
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
    /// They are tried again on each reload.
    stranded: Vec<Stranded>,
    reloads: usize,
    things: Things,
    /// The file has changed under unsaved edits, which may override some of that.
    was_merged: bool,
}

/// What a save has written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Saved {
    /// Where the edited scene is now.
    pub path: PathBuf,
    /// Says so, and where any other version has been kept.
    pub message: String,
}

impl Draft {
    /// No edits yet.
    pub fn new(scene: &Scene) -> Self {
        Self {
            base: scene.clone(),
            steps: Vec::new(),
            undone: Vec::new(),
            on_disk: scene.text().to_owned(),
            saved_steps: Some(0),
            stranded: Vec::new(),
            reloads: 0,
            things: Things::new(scene),
            was_merged: false,
        }
    }

    /// The scene with its edits.
    pub fn scene(&self) -> &Scene {
        self.steps.last().map_or(&self.base, |step| &step.after)
    }

    /// What stands in the scene: everything but carried lights, suns, and the parts that were picked out of a mesh.
    pub fn things(&self) -> &[Thing] {
        &self.things.all
    }

    /// One of those things as it is now, unless it has been removed.
    pub fn thing(&self, id: ThingId) -> Option<&Thing> {
        self.things().iter().find(|thing| thing.id == id)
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
        self.stranded.iter().map(|it| (&*it.step.label, &*it.cause))
    }

    /// Makes some edits as one step, all or none.
    pub fn apply(&mut self, label: impl Into<String>, edits: Vec<Edit>) -> Result<(), SceneError> {
        self.add_step(label.into(), edits, None)?;
        self.follow_things();
        Ok(())
    }

    /// The scene's text, to type in and then to hand to [`apply_typed`](Self::apply_typed).
    pub fn begin_typing(&self) -> TypedText {
        TypedText { text: self.scene().text().to_owned(), base: self.scene().text().to_owned() }
    }

    /// Makes what was typed a step. Edits that were made since the typing began are kept.
    ///
    /// An error leaves the scene as it was, and its line is one of `typed.text`. If the fault only arises together with
    /// those edits, they are first written into `typed.text`, with both versions of any place that both have changed.
    pub fn apply_typed(&mut self, typed: &mut TypedText) -> Result<(), SceneError> {
        let current = self.scene().text().to_owned();
        let (text, error) = match merge(&typed.base, &typed.text, &current) {
            Ok(text) => match self.apply("Type in the text", vec![Edit::Text(current.clone(), text.clone())]) {
                Ok(()) => {
                    *typed = self.begin_typing();
                    return Ok(());
                }
                Err(error) => (text, error),
            },
            Err(text) => {
                let at = text.find(CONFLICT_MARK).unwrap_or_default();
                let cause = "this was also changed in another way: keep one version, and delete the three marks";
                let error = SceneError::at(&self.scene().source().path, &text, at..at + CONFLICT_MARK.len(), cause);
                (text, error)
            }
        };
        if typed.base != current {
            // The text is not changed under the hands of somebody who is still correcting it.
            self.scene().with_text(typed.text.clone())?;
            *typed = TypedText { text, base: current };
        }
        Err(error)
    }

    /// Takes the last step back.
    pub fn undo(&mut self) {
        if let Some(mut step) = self.steps.pop() {
            if let Some(discarded) = &mut step.discarded {
                self.stranded.append(discarded);
            }
            self.undone.push(step);
            self.follow_things();
        }
    }

    /// Makes the step again that was last taken back.
    pub fn redo(&mut self) {
        if let Some(mut step) = self.undone.pop() {
            if let Some(discarded) = &mut step.discarded {
                discarded.append(&mut self.stranded);
            }
            self.steps.push(step);
            self.follow_things();
        }
    }

    /// Goes back to what the file has. That is a step, which can be undone.
    pub fn discard(&mut self) -> Result<(), SceneError> {
        let edit = Edit::Text(self.scene().text().to_owned(), self.on_disk.clone());
        let stranded = (!self.stranded.is_empty()).then(|| self.stranded.clone());
        self.add_step("Discard the edits".to_owned(), vec![edit], stranded)?;
        self.stranded.clear();
        self.follow_things();
        Ok(())
    }

    /// Reads the files again, and makes the unsaved edits on what they hold now. After an error nothing has changed.
    pub fn reload(&mut self) -> Result<(), SceneError> {
        let base = self.base.reload()?;
        let pending = match self.saved_steps.and_then(|saved| self.steps.get(saved..)) {
            _ if self.scene().text() == self.on_disk => Vec::new(),
            Some(steps) => steps.to_vec(),
            None => vec![Step {
                label: "Edits from before the last save".to_owned(),
                edits: vec![Edit::Text(self.on_disk.clone(), self.scene().text().to_owned())],
                after: self.scene().clone(),
                discarded: None,
            }],
        };
        self.was_merged |= self.is_unsaved() && base.text() != self.on_disk;
        self.reloads += 1;
        self.start_from(base);
        let stranded = std::mem::take(&mut self.stranded).into_iter().map(|it| (it.step, it.reload));
        let reloads = self.reloads;
        for (step, reload) in stranded.chain(pending.into_iter().map(|step| (step, reloads))) {
            if let Err(error) = self.add_step(step.label.clone(), step.edits.clone(), None) {
                self.stranded.push(Stranded { step, cause: error.cause().to_owned(), reload });
            }
        }
        self.follow_things();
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
        let versions = self.stranded.chunk_by(|one, next| one.reload == next.reload).filter_map(<[_]>::last);
        let kept =
            versions.map(|it| Ok(keep_beside(&path, "mine", it.step.after.text().as_bytes())?.display().to_string()));
        let kept = kept.collect::<Result<Vec<_>, SceneError>>()?;
        if !kept.is_empty() {
            notes += &format!(" The edits that no longer fit it are kept in {}.", kept.join(" and "));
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
        self.start_from(base);
        self.was_merged = false;
        self.follow_things();
        Ok(Saved { message: format!("Saved to {}.", path.display()), path: path.to_owned() })
    }

    fn add_step(
        &mut self,
        label: String,
        edits: Vec<Edit>,
        discarded: Option<Vec<Stranded>>,
    ) -> Result<(), SceneError> {
        let after = self.scene().edited(&edits)?;
        Simulation::new(&after)?;
        if after.text() != self.scene().text() || discarded.is_some() {
            self.saved_steps = self.saved_steps.filter(|&saved| saved <= self.steps.len());
            self.steps.push(Step { label, edits, after, discarded });
            self.undone.clear();
        }
        Ok(())
    }

    /// Takes `base` for what the file holds, with no steps after it.
    fn start_from(&mut self, base: Scene) {
        self.on_disk = base.text().to_owned();
        self.base = base;
        self.steps.clear();
        self.undone.clear();
        self.saved_steps = Some(0);
    }

    fn follow_things(&mut self) {
        let scene = self.scene().clone();
        self.things.follow(&scene);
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
