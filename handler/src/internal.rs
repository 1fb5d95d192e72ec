//! What Hulldown's other crates need of this one. It is not for games, and may change with any release.

pub use crate::handlers::fetch_handler_after;
use std::borrow::Cow;
use std::sync::Arc;

use hulldown_core::internal::Helpers;
use hulldown_core::{AgentId, TargetLists};

pub use crate::target_numbers::{TargetNumbers, target_numbers, target_with_numbers, target_without_numbers};
use crate::{Decision, Dispatch, Handlers, Handling, Meter, Role, Selector, StareReading, Target};

/// What a frame reads of a handler on every tick. See [`HandlerStatus`](crate::HandlerStatus), which is a copy.
#[derive(Default)]
#[allow(missing_docs)]
pub struct HandlerView<'a> {
    pub target: Option<&'a Target>,
    pub role: Option<&'a Role>,
    pub meters: &'a [Meter],
    pub stare: Option<&'a StareReading>,
    pub decision: Option<&'a Arc<Decision>>,
    pub stood_down: bool,
}

/// Runs a tick, and shares the sleepers among threads.
pub fn update_with_helpers<'a>(dispatch: Dispatch<'a>, lists: &TargetLists, helpers: Helpers<'a>) {
    Dispatch { helpers: Some(helpers), ..dispatch }.update(lists);
}

/// What Hulldown's other crates do with [`Handlers`].
pub trait HandlersExt {
    /// Gives each agent whose target has changed since this was last asked, or since the last tick began, and its target.
    fn take_changed_targets(&mut self, take: impl FnMut(AgentId, Option<AgentId>));

    /// Counts the targets of these agents as changed. A save does not say whose have.
    fn mark_targets_changed(&mut self, agents: &[AgentId]);

    /// Lets go of the last lists, so that their maker can write the next in place. Only a tick may follow.
    fn release_lists(&mut self);

    /// Those who did not sleep through the last tick, in agent order. The target of any other is sensed, reported and in fire
    /// range as it was before, unless an event says otherwise.
    fn awake(&self) -> &[AgentId];

    /// Has every step done in full on every tick, for tests to compare with.
    fn keep_awake(&mut self);

    /// An agent's handler; an empty one if it has none.
    fn view(&self, agent: AgentId) -> HandlerView<'_>;

    /// An agent's settings, and its selector or else the world's; the defaults if it has no handler.
    fn settings_and_selector(&self, agent: AgentId) -> (Cow<'_, Handling>, Cow<'_, Selector>);
}

impl HandlersExt for Handlers {
    fn take_changed_targets(&mut self, mut take: impl FnMut(AgentId, Option<AgentId>)) {
        for agent in self.changed_targets.drain(..) {
            take(agent, self.agents.get(agent).and_then(|handler| Some(handler.target.as_ref()?.agent)));
        }
    }

    fn mark_targets_changed(&mut self, agents: &[AgentId]) {
        self.changed_targets.extend(agents);
    }

    fn release_lists(&mut self) {
        self.scratch.released_at = Some(*self.lists.clock());
        self.lists = self.scratch.no_lists.clone();
    }

    fn awake(&self) -> &[AgentId] {
        &self.scratch.awake
    }

    fn keep_awake(&mut self) {
        self.scratch.never_sleeps = true;
    }

    #[inline]
    fn view(&self, agent: AgentId) -> HandlerView<'_> {
        self.agents.get(agent).map_or_else(HandlerView::default, |handler| HandlerView {
            target: handler.target.as_ref(),
            role: handler.role.as_ref(),
            meters: &handler.meters,
            stare: handler.stare.as_deref(),
            decision: self.decisions.as_ref().and_then(|decisions| decisions.get(agent)),
            stood_down: handler.stood_down,
        })
    }

    fn settings_and_selector(&self, agent: AgentId) -> (Cow<'_, Handling>, Cow<'_, Selector>) {
        let handler = self.agents.get(agent);
        handler.map(|it| (Cow::Borrowed(&*it.settings), Cow::Borrowed(self.selector_of(it)))).unwrap_or_default()
    }
}
