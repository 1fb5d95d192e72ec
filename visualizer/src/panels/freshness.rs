//! Whether a result still speaks of the scene that is being edited.

use hulldown_scenes::Scene;

use crate::run::Run;

/// The scene that a result was worked out from.
pub(super) struct Basis {
    pub(super) scene: Scene,
    /// The text and the journal's revision that it was last compared with, and whether it differed.
    compared: Option<(String, u64, bool)>,
}

impl Basis {
    pub(super) fn new(scene: &Scene) -> Self {
        Self { scene: scene.clone(), compared: None }
    }

    /// A new expectation or title changes no result.
    pub(super) fn is_outdated(&mut self, run: &Run) -> bool {
        let (Some(now), revision) = (run.live().map(|live| live.draft.scene()), run.journal.revision) else {
            return true;
        };
        self.compared.take_if(|(text, at, _)| (&**text, *at) != (now.text(), revision));
        let differs = || !now.runs_like(&self.scene) || now.duration() != self.scene.duration();
        self.compared.get_or_insert_with(|| (now.text().to_owned(), revision, differs())).2
    }
}
