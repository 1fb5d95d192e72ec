use hulldown::AgentId;
use hulldown_scenes::internal::{List, Thing};

use crate::run::Run;

/// Whom the user is asking about.
#[derive(Clone, Default)]
pub(crate) struct Selection {
    pub(crate) agent: Option<AgentId>,
    /// The other agent of the question, if one is pinned.
    pub(crate) other: Option<AgentId>,
    /// The agent under the pointer, in the picture or in a list.
    pub(crate) pointed: Option<AgentId>,
    /// The question is what the other makes of the selected one.
    pub(crate) is_reversed: bool,
    /// An entry of the journal.
    pub(crate) entry: Option<usize>,
    /// An obstacle, a lamp or a clue, by its place in the file.
    pub(crate) object: Option<(List, usize)>,
    /// A point of the agent's patrol or path.
    pub(crate) point: Option<usize>,
}

impl Selection {
    pub(crate) fn select(&mut self, agent: Option<AgentId>) {
        (self.object, self.point) = (None, None);
        if self.agent != agent {
            (self.agent, self.other) = (agent, None);
        }
    }

    /// What edits apply to.
    pub(crate) fn thing(&self, run: &Run) -> Option<Thing> {
        let object = || run.live()?.things.iter().find(|it| Some((it.list, it.entry)) == self.object).cloned();
        self.agent.map_or_else(object, |agent| run.thing_of(agent))
    }

    /// Selects the thing that was last added to a list.
    pub(crate) fn select_newest(&mut self, run: &Run, list: List) {
        let newest =
            run.live().and_then(|live| live.things.iter().filter(|it| it.list == list).max_by_key(|it| it.entry));
        self.select(newest.filter(|_| list == List::Agent).and_then(|it| run.live()?.simulation().agent(&it.name)));
        self.object = newest.filter(|_| list != List::Agent).map(|it| (list, it.entry));
    }

    /// The pair to explain.
    pub(crate) fn pair(&self) -> Option<(AgentId, AgentId)> {
        let agent = self.agent?;
        [self.pointed, self.other]
            .into_iter()
            .flatten()
            .find(|&other| other != agent)
            .map(|other| if self.is_reversed { (other, agent) } else { (agent, other) })
    }
}
