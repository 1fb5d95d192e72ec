//! Giving a task to one agent or several, by clicking.

use hulldown::{AgentId, TaskKind, Vec3};
use hulldown_scenes::editing::ThingId;

use crate::run::Run;

/// The tool that gives a task, and those who are to get it.
#[derive(Clone, PartialEq)]
pub(crate) struct Tasking {
    pub(crate) kind: TaskKind,
    pub(crate) group: Vec<ThingId>,
}

impl Tasking {
    /// A click on an agent adds it to the group or takes it out, and one on the floor gives the task there. For an escort, a click
    /// with Shift names the ward. True once the task is given.
    pub(super) fn click(
        &mut self,
        run: &mut Run,
        (agent, floor): (Option<AgentId>, Option<Vec3>),
        [shift, from_now]: [bool; 2],
    ) -> bool {
        let (thing, is_escort) = (agent.and_then(|agent| run.thing_of(agent)), self.kind == TaskKind::Escort);
        let goal = match (&thing, floor) {
            (Some(ward), _) if is_escort && shift => Some((Vec3::ZERO, ward.name.clone())),
            (Some(thing), _) if !thing.has_body => {
                run.notice = Some(format!("{} cannot take a task, since it is no vehicle and no person.", thing.name));
                return false;
            }
            (Some(thing), _) => {
                match self.group.iter().position(|&id| id == thing.id) {
                    Some(index) => _ = self.group.remove(index),
                    None => self.group.push(thing.id),
                }
                None
            }
            (None, floor) => floor.filter(|_| !is_escort).map(|floor| ((floor * 100.0).round() / 100.0, "".into())),
        };
        let edits = goal.zip(run.live()).map(|((floor, ward), live)| {
            let at = from_now.then(|| live.seconds(run.cursor.index()));
            let group = self.group.iter().filter_map(|&id| run.thing(id));
            group.filter_map(|it| it.with_task(live.draft.scene(), self.kind, (floor, &ward), at)).collect::<Vec<_>>()
        });
        match edits.filter(|edits| !edits.is_empty()) {
            Some(edits) => run.edit(&format!("Give the task {}", self.kind), edits),
            None => {
                run.notice = Some(self.hint(run));
                false
            }
        }
    }

    /// Who is in the group, and what to do next.
    pub(crate) fn hint(&self, run: &Run) -> String {
        let names: Vec<_> = self.group.iter().filter_map(|&id| Some(&*run.thing(id)?.name)).collect();
        let names = if names.is_empty() { "nobody yet".to_owned() } else { names.join(", ") };
        let last = if self.kind == TaskKind::Escort { "Shift-click whom to escort" } else { "click the place" };
        format!("The task {} is for {names}. Click agents to add them, and then {last}.", self.kind)
    }
}
