//! Changing the scene of a run. Whatever is changed, the same time is shown afterwards.

use hulldown::AgentId;
use hulldown_scenes::editing::{Draft, Edit, List, Thing, ThingId};
use hulldown_scenes::{Scene, SceneError};
use web_time::Instant;

use crate::cursor::Goal;
use crate::run::{Run, SEEK_BUDGET};
use crate::source::Source;

impl Run {
    /// Makes edits as one step that can be undone. False if they are refused, which changes nothing.
    pub(crate) fn edit(&mut self, label: &str, edits: Vec<Edit>) -> bool {
        self.change_draft(|draft| draft.apply(label, edits))
    }

    /// The same for one edit that is made from the draft's scene, if there is one to make.
    pub(crate) fn edit_with(&mut self, label: &str, edit: impl FnOnce(&Scene) -> Option<Edit>) -> bool {
        let edit = self.live().and_then(|live| edit(live.draft.scene()));
        edit.is_some_and(|edit| self.edit(label, vec![edit]))
    }

    /// Adds `[[script]]` entries to the tick under the cursor. One who drives goes on driving.
    pub(crate) fn script(&mut self, label: &str, entries: String) {
        let tick = self.cursor.index();
        let Some(live) = self.live_mut() else { return };
        // Tick 0 cannot be run again without starting afresh, which would lose what has been played.
        let at = live.seconds(tick.max(usize::from(live.driving.is_some())));
        let applied = live.draft.apply(label, vec![Edit::Script(entries, at)]);
        self.after_change(applied, None);
    }

    pub(crate) fn change_draft(&mut self, change: impl FnOnce(&mut Draft) -> Result<(), SceneError>) -> bool {
        self.let_go();
        let Some(live) = self.live_mut() else { return false };
        let changed = change(&mut live.draft);
        self.after_change(changed, None)
    }

    /// Shows another version of the scene from its start, without making it an edit.
    pub(crate) fn try_out(&mut self, name: &str, scene: Result<Scene, SceneError>) {
        self.let_go();
        if let Some(live) = self.live_mut().filter(|_| scene.is_ok()) {
            name.clone_into(&mut live.trial_name);
        }
        let (trial, outcome) = scene.map_or_else(|error| (None, Err(error)), |scene| (Some(scene), Ok(())));
        if self.after_change(outcome, trial) {
            self.cursor.seek(Goal::Frame(0));
            self.cursor.playing = true;
        }
    }

    pub(crate) fn undo(&mut self, is_redo: bool) {
        self.change_draft(|draft| {
            if is_redo {
                draft.redo()
            } else {
                draft.undo()
            };
            Ok(())
        });
    }

    pub(crate) fn reload(&mut self) {
        if self.change_draft(Draft::reload) {
            self.live_mut().into_iter().for_each(|live| live.watch_files());
        }
    }

    /// Saves with `save`, and says so. False if that failed.
    pub(crate) fn save(&mut self, save: impl FnOnce(&mut Draft) -> Result<String, SceneError>) -> bool {
        let mut message = None;
        self.change_draft(|draft| save(draft).map(|said| message = Some(said)));
        if let Some(live) = self.live_mut().filter(|_| message.is_some()) {
            live.watch_files();
        }
        self.notice = message;
        self.notice.is_some()
    }

    /// Gives the driven agent back to its brain. What was played becomes an edit.
    pub(crate) fn let_go(&mut self) {
        if let Source::Scene(live) = &mut self.source
            && let Err(error) = live.let_go(&self.journal)
        {
            self.error = Some(error.to_string());
        }
    }

    /// A thing as the scene has it now.
    pub(crate) fn thing(&self, id: ThingId) -> Option<&Thing> {
        self.live()?.draft.thing(id)
    }

    /// An agent as the scene has it.
    pub(crate) fn thing_of(&self, agent: AgentId) -> Option<Thing> {
        let name = self.journal.lanes.get(&agent).map(|lane| &lane.name)?;
        self.live()?.draft.things().iter().find(|it| it.list == List::Agent && it.name == *name).cloned()
    }

    /// The id that an agent of the scene has in this run, once the run has come as far as its spawn.
    pub(crate) fn agent_of(&self, thing: &Thing) -> Option<AgentId> {
        self.journal.lanes.iter().find(|(_, lane)| lane.name == thing.name).map(|(&agent, _)| agent)
    }

    fn after_change(&mut self, changed: Result<(), SceneError>, trial: Option<Scene>) -> bool {
        let Source::Scene(live) = &mut self.source else { return false };
        let goal = self.cursor.goal().unwrap_or(Goal::Time(self.journal.time(self.cursor.index()).unwrap_or_default()));
        let followed = changed.and_then(|()| {
            live.trial = trial;
            live.follow_draft(&mut self.journal)
        });
        (self.error, self.notice) = (followed.err().map(|error| error.to_string()), None);
        self.cursor.seek(goal);
        self.seek_until(Some(Instant::now() + SEEK_BUDGET));
        self.error.is_none()
    }
}
