use hulldown::{AgentId, Event, Vec3};
use hulldown_scenes::editing::{List, Thing, ThingId};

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
    /// An obstacle, a lamp or a clue.
    pub(crate) object: Option<ThingId>,
    /// A point of the agent's patrol or path.
    pub(crate) point: Option<usize>,
    /// The points among which that was chosen.
    route: Vec<Vec3>,
    /// Who `agent` and `other` are in the scene.
    anchors: [Option<Anchor>; 2],
}

/// An edit starts the run again and may give its agents other ids, so an agent is held by its thing.
#[derive(Clone, Copy)]
struct Anchor {
    thing: ThingId,
    /// Its id when last looked at. If another is selected now, the user has chosen that.
    agent: Option<AgentId>,
}

impl Selection {
    pub(crate) fn select(&mut self, agent: Option<AgentId>) {
        self.object = None;
        self.point = None;
        self.anchors[0] = None;
        if self.agent != agent {
            self.agent = agent;
            self.other = None;
            self.anchors[1] = None;
        }
    }

    /// Selects an entry of the journal, and asks about its two agents the way round that it has them.
    pub(crate) fn select_entry(&mut self, number: usize, event: &Event) {
        self.select(event.agent().or(self.agent));
        self.other = event.other();
        self.is_reversed = false;
        self.entry = Some(number);
    }

    pub(crate) fn select_point(&mut self, thing: &Thing, index: usize) {
        self.point = Some(index);
        self.route.clone_from(&thing.points);
    }

    /// What edits apply to.
    pub(crate) fn thing(&self, run: &Run) -> Option<Thing> {
        self.agent.map_or_else(|| run.thing(self.object?).cloned(), |agent| run.thing_of(agent))
    }

    /// Selects the thing that was last added to a list.
    pub(crate) fn select_newest(&mut self, run: &Run, list: List) {
        let things = run.live().map_or(&[][..], |live| live.draft.things());
        let newest = things.iter().filter(|it| it.list == list).max_by_key(|it| it.entry).map(|it| it.id);
        self.select(None);
        if list == List::Agent {
            self.anchors[0] = newest.map(|thing| Anchor { thing, agent: None });
            self.follow(run);
        } else {
            self.object = newest;
        }
    }

    /// Stays on the same things after the scene has changed, and lets go of those that are gone.
    pub(crate) fn follow(&mut self, run: &Run) {
        self.object = self.object.filter(|&id| run.thing(id).is_some());
        for (agent, anchor) in [&mut self.agent, &mut self.other].into_iter().zip(&mut self.anchors) {
            let Some(held) = anchor.filter(|anchor| anchor.agent == *agent) else {
                *anchor = agent.and_then(|id| run.thing_of(id)).map(|thing| Anchor { thing: thing.id, agent: *agent });
                continue;
            };
            let thing = run.thing(held.thing);
            *agent = thing.and_then(|thing| run.agent_of(thing));
            *anchor = thing.map(|thing| Anchor { thing: thing.id, agent: *agent });
        }
        if let Some(index) = self.point {
            let route = self.thing(run).map(|thing| thing.points).unwrap_or_default();
            self.point = if route.len() == self.route.len() {
                Some(index)
            } else {
                route.iter().position(|point| self.route.get(index) == Some(point))
            };
            self.route = route;
        }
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
