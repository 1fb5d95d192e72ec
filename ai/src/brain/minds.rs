use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::{AgentId, AgentMap, Chart, Clock, Error, Event, Plugins, Timer, recycle};
use serde::{Deserialize, Serialize};

use super::context::{Output, Request};
use super::memory::{Definition, Memory, Registered, Running};
use super::resources::Resources;
use super::sentry::Sentry;
use super::{Brain, BrainContext, BrainStatus, Orders, SENTRY, Surroundings};
use crate::Layer;

/// What a brain shows of itself.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Outward {
    pub state: Option<Arc<str>>,
    pub previous: Option<Arc<str>>,
    pub why: Option<Arc<str>>,
    pub since: Option<Timer>,
    pub orders: Orders,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Mind {
    brain: Arc<str>,
    memory: Memory,
    outward: Outward,
    /// So that each start is matched by one stop.
    started: bool,
}

impl Mind {
    /// Attaches a memory that was deserialized without its brain, if that is there by now.
    fn running(&mut self, brains: &Plugins<dyn Definition>) -> Option<(&mut dyn Running, &mut Outward)> {
        if let Memory::Stored(_) = self.memory {
            self.attach_or_reset(brains.get(&self.brain)?);
        }
        if let Memory::Running(running) = &mut self.memory { Some((&mut **running, &mut self.outward)) } else { None }
    }

    fn attach_or_reset(&mut self, definition: &Arc<dyn Definition>) {
        if let Err(cause) = self.memory.attach(definition) {
            tracing::warn!("a memory does not fit the brain `{}`, which starts afresh: {cause}", self.brain);
            (self.memory, self.outward) = (Memory::Running(definition.clone().fresh()), Outward::default());
        }
    }
}

/// The registered brains, and every agent that runs one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Minds {
    minds: AgentMap<Mind>,
    /// What brains asked of their handlers, for the next tick.
    pub requests: Vec<Request>,
    #[serde(skip, default = "built_in")]
    brains: Plugins<dyn Definition>,
    #[serde(skip)]
    pub resources: Resources,
    #[serde(skip)]
    pub explaining: bool,
    #[serde(skip)]
    layers: Vec<Layer>,
    /// The tick's events by agent, as places in the list of events.
    #[serde(skip)]
    event_index: Vec<(AgentId, usize)>,
    #[serde(skip)]
    state_changes: Vec<Event>,
}

fn built_in() -> Plugins<dyn Definition> {
    let mut brains = Plugins::<dyn Definition>::default();
    if let Ok(sentry) = Sentry::new() {
        brains.insert(SENTRY, Arc::new(Registered::new(sentry)));
    }
    brains
}

impl Default for Minds {
    fn default() -> Self {
        Self {
            minds: AgentMap::new(),
            requests: Vec::new(),
            brains: built_in(),
            resources: Resources::default(),
            explaining: false,
            layers: Vec::new(),
            event_index: Vec::new(),
            state_changes: Vec::new(),
        }
    }
}

impl Minds {
    pub(crate) fn add(&mut self, name: &str, brain: impl Brain) {
        let definition: Arc<dyn Definition> = Arc::new(Registered::new(brain));
        for (_, mind) in self.minds.iter_mut().filter(|(_, mind)| *mind.brain == *name) {
            mind.attach_or_reset(&definition);
        }
        self.brains.insert(name, definition);
    }

    pub(crate) fn attach_from(&mut self, other: &Self) -> Result<(), Error> {
        for (agent, mind) in self.minds.iter_mut() {
            let unfit = |cause| {
                Error::invalid("brain", format!("the memory of agent {agent} does not fit `{}`: {cause}", mind.brain))
            };
            mind.memory.attach(other.brains.require("brain", &mind.brain)?).map_err(unfit)?;
        }
        (self.brains, self.resources) = (other.brains.clone(), other.resources.clone());
        Ok(())
    }

    pub(crate) fn check(&self, name: &str) -> Result<(), Error> {
        self.brains.require("brain", name).map(drop)
    }

    pub(crate) fn set_brain(&mut self, agent: AgentId, brain: Option<Arc<str>>) {
        self.minds.remove(agent);
        if let Some((definition, brain)) = brain.and_then(|name| Some((self.brains.get(&name)?, name))) {
            let memory = Memory::Running(definition.clone().fresh());
            self.minds.insert(agent, Mind { brain, memory, outward: Outward::default(), started: false });
        }
    }

    pub(crate) fn think(&mut self, mut surroundings: Surroundings<'_>, events: &mut Vec<Event>) {
        self.layers.clear();
        if self.minds.iter().next().is_none() {
            return;
        }
        let agents = surroundings.roster.ids().len();
        recycle(&mut self.event_index, agents);
        let is_news = |event: &Event| !matches!(event, Event::Seen { .. } | Event::Unseen { .. });
        let owned = events.iter().enumerate().filter(|(_, event)| is_news(event));
        self.event_index.extend(owned.filter_map(|(place, event)| Some((event.agent()?, place))));
        self.event_index.sort_unstable();

        for place in 0..agents {
            let agent = surroundings.roster.ids()[place];
            let Some(mind) = self.minds.get_mut(agent) else { continue };
            if surroundings.roster.get(agent).is_some_and(|member| member.is_living()) {
                mind.started = true;
                self.run(agent, &mut surroundings, events, |running, context| running.think(context));
            }
        }
        events.extend_from_slice(&self.state_changes);
        recycle(&mut self.state_changes, agents);
    }

    /// The state becomes none with no event, so whatever the brain shows or asks on its way out is dropped.
    pub(crate) fn stop(&mut self, agent: AgentId, mut surroundings: Surroundings<'_>) {
        if self.minds.get_mut(agent).is_some_and(|mind| std::mem::take(&mut mind.started)) {
            self.run(agent, &mut surroundings, &[], |running, context| running.stop(context));
            self.state_changes.clear();
            self.requests.retain(|request| request.agent != agent);
        }
        if let Some(mind) = self.minds.get_mut(agent) {
            mind.outward = Outward::default();
        }
    }

    #[inline]
    fn run(
        &mut self,
        agent: AgentId,
        surroundings: &mut Surroundings<'_>,
        events: &[Event],
        act: impl FnOnce(&mut dyn Running, &mut BrainContext<'_>),
    ) {
        let Some((running, outward)) = self.minds.get_mut(agent).and_then(|mind| mind.running(&self.brains)) else {
            return;
        };
        let layers = self.explaining.then_some(&mut self.layers);
        let output = Output { outward, events: &mut self.state_changes, requests: &mut self.requests, layers };
        let Some(mut context) = surroundings.context(agent, (events, &self.event_index), &self.resources, output)
        else {
            return;
        };
        act(running, &mut context);
        if let Some((drawn_from, stream)) = context.into_random().zip(surroundings.roster.random(agent)) {
            *stream = drawn_from;
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.brains.names()
    }

    pub(crate) fn chart(&self, brain: &str) -> Option<Arc<Chart>> {
        self.brains.get(brain)?.chart()
    }

    pub(crate) fn brain_name(&self, agent: AgentId) -> Option<&Arc<str>> {
        self.minds.get(agent).map(|mind| &mind.brain)
    }

    pub(crate) fn state(&self, agent: AgentId) -> Option<&str> {
        self.minds.get(agent)?.outward.state.as_deref()
    }

    pub(crate) fn orders(&self, agent: AgentId) -> Option<&Orders> {
        self.minds.get(agent).map(|mind| &mind.outward.orders)
    }

    pub(crate) fn status(&self, agent: AgentId, clock: &Clock) -> Option<BrainStatus> {
        let mind = self.minds.get(agent)?;
        let Outward { state, previous, why, since, .. } = mind.outward.clone();
        let time_in_state = since.map_or(Duration::ZERO, |since| since.elapsed(clock));
        Some(BrainStatus { name: mind.brain.clone(), state, previous, why, time_in_state })
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(crate) fn memory(&self, agent: AgentId) -> Option<&dyn Any> {
        if let Memory::Running(running) = &self.minds.get(agent)?.memory { Some(running.memory()) } else { None }
    }

    pub(crate) fn memory_mut(&mut self, agent: AgentId) -> Option<&mut dyn Any> {
        Some(self.minds.get_mut(agent)?.running(&self.brains)?.0.memory_mut())
    }
}
