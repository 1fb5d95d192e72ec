//! The brains' stage of a tick: who is due, and in which order they think.

use std::time::Duration;

use hulldown_core::internal::{FETCHED_AT_ONCE, Helpers, chunks_mut, fetch, recycle, share_out};
use hulldown_core::{AgentId, Event, Member};
use hulldown_handler::internal::HandlersExt;
use hulldown_sensors::internal::on_each_thread;

use super::brains::Brains;
use super::context::{Output, Stages, Thought};
use super::memory::Memory;
use super::request::{Request, SensorOrder};
use super::wake::Wake;

/// With fewer brains due than this, waking a thread costs more than it saves.
const FEWEST_SHARED: usize = 4096;
/// So many agents are one thread's helping.
const AT_ONCE: usize = 512;

/// What the brains of one helping have done.
#[derive(Default)]
struct Helping {
    thoughts: Vec<(AgentId, Thought)>,
    events: Vec<Event>,
    /// The agent that has emitted each of those.
    emitters: Vec<AgentId>,
    requests: Vec<Request>,
    sensor_orders: Vec<(AgentId, SensorOrder)>,
}

impl Brains {
    pub(crate) fn think(&mut self, mut stages: Stages<'_>, events: &mut Vec<Event>) {
        if self.agents.iter().next().is_none() {
            return self.layers.clear();
        }
        let count = stages.roster.ids().len();
        self.take_in_news(&stages, events);
        let mut due = std::mem::take(&mut self.due);
        due.clear();
        due.reserve(count);
        let is_due = self.alarms.due(&stages.clock);
        due.extend(stages.roster.ids().iter().copied().filter(move |&agent| is_due(agent)));
        self.hold_back_paced(&mut due, &stages);
        let has_leftovers = !self.layers.is_empty() || !self.sensor_orders.is_empty();

        let is_shared = due.len() >= FEWEST_SHARED && stages.sensors.threads() > 1 && !self.explaining;
        let shared_events = if is_shared { self.think_on_threads(&mut due, &mut stages, events) } else { Vec::new() };
        let mut shared_events = shared_events.into_iter().peekable();
        for agents in due.chunks(FETCHED_AT_ONCE) {
            self.fetch(agents, &stages);
            for &agent in agents {
                while let Some((_, event)) = shared_events.next_if(|(emitter, _)| *emitter < agent) {
                    self.new_events.push(event);
                }
                self.think_one(agent, &mut stages, events);
            }
        }
        events.extend_from_slice(&self.new_events);
        events.extend(shared_events.map(|(_, event)| event));
        recycle(&mut self.new_events, count);
        self.due = due;

        if is_shared || has_leftovers {
            self.requests.sort_by_key(|request| request.agent);
            self.sensor_orders.sort_by_key(|(agent, _)| *agent);
            self.layers.sort_by_key(|layer| layer.agent);
        }
    }

    /// Indexes the tick's events by agent, and wakes those to whom something has happened.
    fn take_in_news(&mut self, stages: &Stages<'_>, events: &[Event]) {
        if self.never_sleep {
            self.alarms.wake_all();
        }
        recycle(&mut self.event_index, stages.roster.ids().len());
        for (place, event) in events.iter().enumerate() {
            if let Event::Seen { agent, .. } | Event::Unseen { agent, .. } = event {
                self.alarms.note_new_contacts(*agent);
            } else if let Some(agent) = event.agent() {
                self.alarms.wake(agent);
                self.event_index.push((agent, place));
            }
        }
        self.event_index.sort_unstable();
        for &agent in stages.handlers.awake() {
            self.alarms.wake(agent);
        }
    }

    /// Takes those out of `due` who have a `think_interval` and no cause to think. Their layers and cues stand meanwhile.
    fn hold_back_paced(&mut self, due: &mut Vec<AgentId>, stages: &Stages<'_>) {
        if self.paces.iter().next().is_none() {
            self.sensor_orders.retain(|(_, order)| !matches!(order, SensorOrder::Cue(..)));
            return self.layers.clear();
        }
        due.retain(|&agent| {
            let wait = self.paces.get(agent).and_then(|pace| pace.wait(agent, &stages.clock));
            let has_events = || self.event_index.binary_search_by_key(&agent, |&(owner, _)| owner).is_ok();
            let Some(wait) = wait.filter(|_| !has_events()) else { return true };
            self.alarms.set(agent, &Wake::new().after(wait), &stages.clock);
            false
        });
        let is_waiting = |agent| {
            self.paces.get(agent).is_some_and(|pace| pace.since_thought.is_some()) && due.binary_search(&agent).is_err()
        };
        self.layers.retain(|layer| self.explaining && layer.agent.is_some_and(is_waiting));
        self.sensor_orders.retain(|(agent, order)| !matches!(order, SensorOrder::Cue(..)) || is_waiting(*agent));
    }

    /// Touches what these brains will read. Those that are due lie far apart in memory.
    fn fetch(&self, agents: &[AgentId], stages: &Stages<'_>) {
        agents.iter().filter_map(|&agent| stages.roster.get(agent)).for_each(|member| fetch(member.profile()));
        for entry in agents.iter().filter_map(|&agent| self.agents.get(agent)) {
            fetch(&entry.shown);
            if let Memory::Running(running) = &entry.memory {
                running.fetch();
            }
        }
        for depth in 1..=2 {
            for entry in agents.iter().filter_map(|&agent| self.agents.get(agent)) {
                if let Memory::Running(running) = &entry.memory {
                    running.fetch_within(depth);
                }
                entry.shown.state.as_deref().filter(|_| depth == 1).into_iter().for_each(fetch);
            }
        }
    }

    fn think_one(&mut self, agent: AgentId, stages: &mut Stages<'_>, events: &[Event]) {
        let is_living = stages.roster.get(agent).is_some_and(Member::is_living);
        let Some(entry) = self.agents.get_mut(agent).filter(|_| is_living) else {
            return self.alarms.set(agent, &Wake::new(), &stages.clock);
        };
        entry.started = true;
        let (pace, layers) = (self.paces.get(agent).copied(), self.layers.len());
        let wake = self.run(agent, stages, events, |running, context| {
            if let Some(pace) = pace {
                context.clock = pace.clock(&context.clock);
            }
            running.think(context);
        });
        // Unlike sleep, a pace is saved, so what it leads to must not depend on sleep.
        let wake = match self.paces.get_mut(agent) {
            Some(pace) => {
                pace.since_thought = Some(stages.clock.timer(Duration::ZERO));
                Some(Wake::new().after(pace.wait(agent, &stages.clock)))
            }
            None => wake.filter(|_| self.layers.len() == layers),
        };
        self.alarms.follow(agent, wake, &stages.clock);
    }

    /// Runs the independent brains among those that are due, and takes them off that list. Gives their events, in agent order.
    fn think_on_threads(
        &mut self,
        due: &mut Vec<AgentId>,
        stages: &mut Stages<'_>,
        events: &[Event],
    ) -> Vec<(AgentId, Event)> {
        let (world, is_due) = (&*stages, self.alarms.due(&stages.clock));
        let helpers: Helpers<'_> = &|agents, work| on_each_thread(world.sensors, agents, work);
        let chunks = chunks_mut(&mut self.agents, AT_ONCE);
        let mut helpings = Vec::from_iter((0..chunks.len()).map(|_| Helping::default()));
        let (paces, calls, resources, index) = (&self.paces, &self.calls, &self.resources, &self.event_index);
        share_out(Some(helpers), due.len(), chunks.zip(&mut helpings), move |(entries, helping)| {
            for (agent, entry) in entries.filter(|(agent, _)| is_due(*agent) && !paces.contains(*agent)) {
                let Memory::Running(running) = &mut entry.memory else { continue };
                // Over a radio, brains hear what those before them have said on the same tick.
                let has_radio = || world.handlers.settings(agent).is_some_and(|it| it.radio.is_some());
                if !running.is_independent() || has_radio() || !world.roster.get(agent).is_some_and(Member::is_living) {
                    continue;
                }
                let Helping { thoughts, events: emitted, emitters, requests, sensor_orders } = helping;
                let (brain, shown) = (&*entry.brain, &mut entry.shown);
                let output = Output { brain, shown, events: emitted, requests, sensor_orders, calls, layers: None };
                let Some(mut context) = world.context(agent, (events, index), resources, output) else { continue };
                entry.started = true;
                running.think(&mut context);
                thoughts.push((agent, context.into_thought()));
                emitters.resize(emitted.len(), agent);
            }
        });

        let (mut done, mut emitted) = (Vec::with_capacity(due.len()), Vec::new());
        for helping in helpings {
            for (agent, thought) in helping.thoughts {
                let wake = self.keep(agent, thought, stages);
                self.alarms.follow(agent, wake, &stages.clock);
                done.push(agent);
            }
            emitted.extend(helping.emitters.into_iter().zip(helping.events));
            self.requests.extend(helping.requests);
            self.sensor_orders.extend(helping.sensor_orders);
        }
        done.sort_unstable();
        let mut done = done.into_iter().peekable();
        due.retain(|agent| done.next_if_eq(agent).is_none());
        emitted.sort_by_key(|(agent, _)| *agent);
        emitted
    }
}
