use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::Plugins;
use hulldown_core::{AgentId, AgentMap, Chart, Clock, Error, Event};

use super::context::{BrainContext, Output, Stages, Thought};
use super::definition::Brain;
use super::memory::{Definition, Memory, Registered, Running};
use super::orders::Orders;
use super::pace::Pace;
use super::radio_status::RadioStatus;
use super::request::{Request, SensorOrder};
use super::resources::Resources;
use super::sentry::{SENTRY, Sentry};
use super::status::{BrainStatus, Shown};
use super::switch::TargetSwitch;
use super::wake::{Alarms, Wake};
use crate::layer::Layer;

/// The brain that one agent runs.
#[derive(Clone, Debug)]
pub(crate) struct AgentBrain {
    pub brain: Arc<str>,
    pub memory: Memory,
    pub shown: Shown,
    /// So that each start is matched by one stop.
    pub started: bool,
}

impl AgentBrain {
    /// Attaches a memory that was deserialized without its brain, if that is there by now.
    fn running(&mut self, definitions: &Plugins<dyn Definition>) -> Option<(&mut dyn Running, &mut Shown, &str)> {
        if let Memory::Stored(_) = self.memory {
            let definition = definitions.get(&self.brain)?;
            if let Err(cause) = self.memory.attach(definition) {
                self.reset(definition, &cause);
            }
        }
        let Memory::Running(running) = &mut self.memory else { return None };
        Some((&mut **running, &mut self.shown, &self.brain))
    }

    fn reset(&mut self, definition: &Arc<dyn Definition>, cause: &str) {
        tracing::warn!("a memory does not fit the brain `{}`, which starts afresh: {cause}", self.brain);
        (self.memory, self.shown) = (Memory::Running(definition.clone().fresh()), Shown::default());
    }
}

/// The registered brains, and every agent that runs one.
#[derive(Clone, Debug)]
pub(crate) struct Brains {
    pub agents: AgentMap<AgentBrain>,
    /// What brains asked of their handlers, for the next tick.
    pub requests: Vec<Request>,
    /// The same for their mounts and sensors.
    pub sensor_orders: Vec<(AgentId, SensorOrder)>,
    pub calls: AgentMap<RadioStatus>,
    definitions: Plugins<dyn Definition>,
    pub resources: Resources,
    pub explaining: bool,
    /// The only agents whose brains explain themselves, if not all.
    pub explained: Option<Vec<AgentId>>,
    /// The targets that brains have chosen and still have, while explaining.
    pub switches: AgentMap<TargetSwitch>,
    /// Of each agent that has a `think_interval`.
    pub paces: AgentMap<Pace>,
    pub alarms: Alarms,
    /// Has every brain think whenever it may, for tests to compare with.
    pub never_sleep: bool,
    pub(super) due: Vec<AgentId>,
    pub(super) layers: Vec<Layer>,
    /// The tick's events by agent, as places in the list of events.
    pub(super) event_index: Vec<(AgentId, usize)>,
    pub(super) new_events: Vec<Event>,
}

fn built_in() -> Plugins<dyn Definition> {
    let mut definitions = Plugins::<dyn Definition>::default();
    if let Ok(sentry) = Sentry::new() {
        definitions.insert(SENTRY, Arc::new(Registered::new(sentry)));
    }
    definitions
}

impl Default for Brains {
    fn default() -> Self {
        Self {
            agents: AgentMap::new(),
            requests: Vec::new(),
            sensor_orders: Vec::new(),
            calls: AgentMap::new(),
            definitions: built_in(),
            resources: Resources::default(),
            explaining: false,
            explained: None,
            switches: AgentMap::new(),
            paces: AgentMap::new(),
            alarms: Alarms::default(),
            never_sleep: false,
            due: Vec::new(),
            layers: Vec::new(),
            event_index: Vec::new(),
            new_events: Vec::new(),
        }
    }
}

impl Brains {
    /// As it was stored: with memories, but no brains beyond the built-in one.
    pub(crate) fn stored(
        agents: AgentMap<AgentBrain>,
        requests: Vec<Request>,
        calls: AgentMap<RadioStatus>,
        sensor_orders: Vec<(AgentId, SensorOrder)>,
        paces: AgentMap<Pace>,
    ) -> Self {
        Self { agents, requests, sensor_orders, calls, paces, ..Self::default() }
    }

    pub(crate) fn add(&mut self, name: &str, brain: impl Brain, mut stages: Stages<'_>, events: &mut Vec<Event>) {
        let definition: Arc<dyn Definition> = Arc::new(Registered::new(brain));
        for place in 0..stages.roster.ids().len() {
            let agent = stages.roster.ids()[place];
            if self.brain_name(agent).is_some_and(|own| **own == *name) {
                self.replace(agent, &definition, &mut stages, events);
                self.hurry(agent);
            }
        }
        self.definitions.insert(name, definition);
    }

    fn replace(
        &mut self,
        agent: AgentId,
        successor: &Arc<dyn Definition>,
        stages: &mut Stages<'_>,
        events: &mut Vec<Event>,
    ) {
        if self.agents.get(agent).is_some_and(|entry| entry.started && matches!(entry.memory, Memory::Running(_))) {
            self.run(agent, stages, &[], |running, context| running.hand_over(&**successor, context));
            events.append(&mut self.new_events);
        }
        let Some(Err(cause)) = self.agents.get_mut(agent).map(|entry| entry.memory.attach(successor)) else { return };
        self.stop(agent, stages);
        if let Some(entry) = self.agents.get_mut(agent) {
            entry.reset(successor, &cause);
        }
    }

    pub(crate) fn attach_from(&mut self, other: &Self) -> Result<(), Error> {
        for (agent, entry) in self.agents.iter_mut() {
            let unfit = |cause| {
                Error::invalid("brain", format!("the memory of agent {agent} does not fit `{}`: {cause}", entry.brain))
            };
            entry.memory.attach(other.definitions.require("brain", &entry.brain)?).map_err(unfit)?;
        }
        (self.definitions, self.resources) = (other.definitions.clone(), other.resources.clone());
        self.alarms.wake_all();
        Ok(())
    }

    pub(crate) fn check(&self, name: &str) -> Result<(), Error> {
        self.definitions.require("brain", name).map(drop)
    }

    pub(crate) fn set_brain(&mut self, agent: AgentId, brain: Option<Arc<str>>) {
        self.hurry(agent);
        self.agents.remove(agent);
        self.calls.remove(agent);
        if let Some((definition, brain)) = brain.and_then(|name| Some((self.definitions.get(&name)?, name))) {
            let memory = Memory::Running(definition.clone().fresh());
            self.agents.insert(agent, AgentBrain { brain, memory, shown: Shown::default(), started: false });
        }
    }

    pub(crate) fn think_interval(&self, agent: AgentId) -> Duration {
        self.paces.get(agent).map_or(Duration::ZERO, |pace| pace.interval)
    }

    pub(crate) fn set_think_interval(&mut self, agent: AgentId, interval: Duration) {
        self.alarms.wake(agent);
        if interval.is_zero() {
            self.paces.remove(agent);
        } else {
            self.paces.get_or_insert_with(agent, || Pace { interval, since_thought: None }).interval = interval;
        }
    }

    /// Has the agent think on the next tick, whether or not that is its turn.
    fn hurry(&mut self, agent: AgentId) {
        self.alarms.wake(agent);
        if let Some(pace) = self.paces.get_mut(agent) {
            pace.since_thought = None;
        }
    }

    /// The state becomes none with no event, so whatever the brain shows or asks on its way out is dropped.
    pub(crate) fn stop(&mut self, agent: AgentId, stages: &mut Stages<'_>) {
        self.hurry(agent);
        if self.agents.get_mut(agent).is_some_and(|entry| std::mem::take(&mut entry.started)) {
            self.run(agent, stages, &[], |running, context| running.stop(context));
            self.new_events.clear();
            self.requests.retain(|request| request.agent != agent);
            // Only the release of a mount outlasts the brain.
            self.sensor_orders.retain(|(own, order)| *own != agent || matches!(order, SensorOrder::Point(_, None)));
            self.calls.remove(agent);
        }
        if let Some(entry) = self.agents.get_mut(agent) {
            entry.shown = Shown::default();
        }
    }

    /// Gives what the brain waits for, if it has gone to sleep.
    #[inline]
    pub(super) fn run(
        &mut self,
        agent: AgentId,
        stages: &mut Stages<'_>,
        events: &[Event],
        act: impl FnOnce(&mut dyn Running, &mut BrainContext<'_>),
    ) -> Option<Wake> {
        let (running, shown, brain) = self.agents.get_mut(agent)?.running(&self.definitions)?;
        let explains = self.explaining && self.explained.as_ref().is_none_or(|only| only.contains(&agent));
        let layers = explains.then_some(&mut self.layers);
        let output = Output {
            brain,
            shown,
            events: &mut self.new_events,
            requests: &mut self.requests,
            sensor_orders: &mut self.sensor_orders,
            calls: &self.calls,
            layers,
        };
        let mut context = stages.context(agent, (events, &self.event_index), &self.resources, output)?;
        act(running, &mut context);
        let thought = context.into_thought();
        self.keep(agent, thought, stages)
    }

    #[inline]
    pub(super) fn keep(&mut self, agent: AgentId, thought: Thought, stages: &mut Stages<'_>) -> Option<Wake> {
        if let Some(drawn_from) = thought.random {
            *stages.roster.random(agent)? = drawn_from;
        }
        if let Some(status) = thought.status {
            self.calls.insert(agent, status);
        }
        thought.wake
    }

    pub(crate) fn force_state(&mut self, agent: AgentId, state: &str) -> Result<(), Error> {
        let running = self.agents.get_mut(agent).and_then(|entry| entry.running(&self.definitions));
        running.ok_or(Error::lacks(agent, "brain"))?.0.force_state(state)?;
        self.hurry(agent);
        Ok(())
    }

    /// Lets `read` see what an agent knows, and its brain's memory if it has one. Nothing that it does is kept.
    pub(crate) fn peek<R>(
        &self,
        agent: AgentId,
        stages: &Stages<'_>,
        events: (&[Event], &[(AgentId, usize)]),
        read: impl FnOnce(&BrainContext<'_>, Option<&dyn Any>) -> R,
    ) -> Option<R> {
        let entry = self.agents.get(agent);
        let output = Output {
            brain: entry.map_or("", |entry| &entry.brain),
            shown: &mut entry.map(|entry| entry.shown.clone()).unwrap_or_default(),
            events: &mut Vec::new(),
            requests: &mut Vec::new(),
            calls: &AgentMap::new(),
            sensor_orders: &mut Vec::new(),
            layers: None,
        };
        Some(read(&stages.context(agent, events, &self.resources, output)?, self.memory(agent)))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.definitions.names()
    }

    pub(crate) fn chart(&self, brain: &str) -> Option<Arc<Chart>> {
        self.definitions.get(brain)?.chart()
    }

    pub(crate) fn brain_name(&self, agent: AgentId) -> Option<&Arc<str>> {
        self.agents.get(agent).map(|entry| &entry.brain)
    }

    #[inline]
    pub(crate) fn state(&self, agent: AgentId) -> Option<&str> {
        self.agents.get(agent)?.shown.state.as_deref()
    }

    #[inline]
    pub(crate) fn orders(&self, agent: AgentId) -> Option<&Orders> {
        self.agents.get(agent).map(|entry| &entry.shown.orders)
    }

    pub(crate) fn status(&self, agent: AgentId, clock: &Clock) -> Option<BrainStatus> {
        let entry = self.agents.get(agent)?;
        let Shown { state, previous, why, since, .. } = entry.shown.clone();
        let time_in_state = since.map_or(Duration::ZERO, |since| since.elapsed(clock));
        Some(BrainStatus { name: entry.brain.clone(), state, previous, why, time_in_state })
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(crate) fn memory(&self, agent: AgentId) -> Option<&dyn Any> {
        if let Memory::Running(running) = &self.agents.get(agent)?.memory { Some(running.memory()) } else { None }
    }

    pub(crate) fn memory_mut(&mut self, agent: AgentId) -> Option<&mut dyn Any> {
        self.alarms.wake(agent);
        Some(self.agents.get_mut(agent)?.running(&self.definitions)?.0.memory_mut())
    }
}
