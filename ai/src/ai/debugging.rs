use std::sync::Arc;
use std::time::Duration;

use hulldown_core::{AgentId, Error, Source};
use hulldown_handler::internal::HandlersExt;

use super::stamp::SettingsStamp;
use super::tick::Ai;
use crate::brain::{RequestKind, Stages, TargetSwitch};
use crate::composed::Condition;

/// What a debugger needs.
impl Ai {
    /// Makes an agent's brain enter a state on the next tick, whatever its guards say. They apply again from then on.
    ///
    /// It fails for an unknown state, and for a brain that is no state machine.
    pub fn force_state(&mut self, agent: AgentId, state: &str) -> Result<(), Error> {
        if !self.roster.require(agent)?.is_living() {
            return Err(Error::invalid("state", "only a living agent has one"));
        }
        self.brains.force_state(agent, state)
    }

    /// While [explaining](Self::set_explaining), lets only the brains of these agents note their reasons, which in a crowd
    /// saves most of the cost. Default: `None`, for all.
    pub fn explain_only(&mut self, agents: Option<Vec<AgentId>>) {
        if self.brains.explained != agents {
            self.brains.explained = agents;
            self.brains.alarms.wake_all();
        }
    }

    /// How an agent's brain came to choose its target, if it did so while the `Ai` was explaining.
    pub fn target_switch(&self, agent: AgentId) -> Option<&TargetSwitch> {
        self.brains.switches.get(agent)
    }

    /// Those of `among` for whom a condition holds after the last tick. It changes nothing.
    ///
    /// The agents need no brain. The blackboard and the memory of a body are empty unless an agent's brain is a
    /// `ComposedBrain<()>`, as the built-in ones and those of files are.
    pub fn agents_where(&mut self, condition: &Condition, among: &[AgentId]) -> Vec<AgentId> {
        let owned = self.events.iter().enumerate().filter_map(|(place, event)| Some((event.agent()?, place)));
        let mut index: Vec<_> = owned.collect();
        index.sort_unstable();
        let stages = Stages::new(&mut self.roster, &self.sensors, &self.handlers, self.clock);
        let holds = |&agent: &AgentId| {
            let time_in_state = self.brains.status(agent, &self.clock).map(|it| it.time_in_state).unwrap_or_default();
            let held = self.brains.peek(agent, &stages, (&self.events, &index), |context, memory| {
                condition.holds_for(context, memory.and_then(|memory| memory.downcast_ref()), time_in_state)
            });
            held == Some(true)
        };
        among.iter().copied().filter(holds).collect()
    }

    /// Runs before the brains' requests are applied, while their scores are still at hand.
    pub(super) fn note_switches(&mut self) {
        if !self.brains.explaining {
            return self.brains.switches.clear();
        }
        for request in &self.brains.requests {
            let current = self.handlers.target(request.agent).map(|target| target.agent());
            // Once the first switch of a tick is made, any other no longer applies.
            let tick = self.clock.tick() + 1;
            let is_first = self.brains.switches.get(request.agent).is_none_or(|noted| noted.tick != tick);
            if let RequestKind::Switch(to) = request.kind
                && current == request.target
                && current != Some(to)
                && is_first
            {
                let switch = TargetSwitch::new(request.agent, tick, current, to, self.brains.layers());
                self.brains.switches.insert(request.agent, switch);
            }
        }
    }

    pub(super) fn forget_ended_switches(&mut self) {
        let has_ended = |(agent, switch): &(AgentId, &TargetSwitch)| {
            !self.handlers.target(*agent).is_some_and(|it| it.agent() == switch.to && it.source() == Source::Assigned)
        };
        let ended: Vec<_> = self.brains.switches.iter().filter(has_ended).map(|(agent, _)| agent).collect();
        for agent in ended {
            self.brains.switches.remove(agent);
        }
    }
}

/// What a frame reads of an agent's brain, without a copy.
#[derive(Default)]
pub struct BrainView<'a> {
    /// The name of the brain.
    pub name: Option<&'a Arc<str>>,
    /// The state that it is in.
    pub state: Option<&'a Arc<str>>,
    /// The state before that, the guard that led from there, and when.
    pub entered: Option<(&'a Arc<str>, &'a Arc<str>, Duration)>,
    /// That of its agent.
    pub think_interval: Duration,
}

/// An agent's brain; an empty view if it has none.
#[inline]
pub fn brain_view(ai: &Ai, agent: AgentId) -> BrainView<'_> {
    let think_interval = ai.brains.think_interval(agent);
    let Some(entry) = ai.brains.agents.get(agent) else { return BrainView { think_interval, ..BrainView::default() } };
    let shown = &entry.shown;
    let time = ai.clock.time().saturating_sub(shown.since.map_or(Duration::ZERO, |since| since.elapsed(&ai.clock)));
    let entered = shown.previous.as_ref().zip(shown.why.as_ref()).map(|(from, why)| (from, why, time));
    BrainView { name: Some(&entry.brain), state: shown.state.as_ref(), entered, think_interval }
}

/// The stamp of its settings as they are.
pub fn settings_stamp(ai: &Ai) -> SettingsStamp {
    ai.stamp
}

/// Lets no handler or brain sleep, for tests to compare with. It is not saved.
pub fn keep_awake(ai: &mut Ai) {
    ai.handlers.keep_awake();
    ai.brains.never_sleep = true;
}
