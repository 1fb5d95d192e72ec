use std::any::Any;
use std::sync::Arc;

use hulldown_core::{AgentId, Chart, CustomFilter, Error, Subscription};
use hulldown_handler::{CustomSelector, Selector};
use rapier3d::geometry::Group;

use super::tick::Ai;
use crate::brain::{Brain, Stages};

/// A game's own code. Each piece has a name, by which agents use it and saves refer to it.
impl Ai {
    /// Registers a filter for [`Agent::custom_filter`](crate::Agent::custom_filter), in place of any of that name.
    pub fn add_filter(&mut self, name: &str, filter: impl CustomFilter) {
        self.roster.add_filter(name, filter);
    }

    /// Registers a selector for [`Selector::custom`], in place of any of that name.
    ///
    /// Agents that already use that name keep their targets, and ask the new one when they next choose.
    pub fn add_selector(&mut self, name: &str, selector: impl CustomSelector) {
        self.handlers.add_selector(name, selector);
    }

    /// Registers a brain for [`Agent::brain`](crate::Agent::brain), in place of any of that name.
    ///
    /// Agents that already run that name keep their memory, and go on in the state or choice of the same name. If that is
    /// gone, a `state_changed` says so on the next tick. If the memory does not fit, the old brain is
    /// [stopped](Brain::stop), and they start afresh with a warning.
    pub fn add_brain(&mut self, name: &str, brain: impl Brain) {
        self.note_new_settings();
        let stages = Stages::new(&mut self.roster, &self.sensors, &self.handlers, self.clock);
        self.brains.add(name, brain, stages, &mut self.pending);
    }

    /// The name of every brain, sorted.
    pub fn brain_names(&self) -> impl Iterator<Item = &str> {
        self.brains.names()
    }

    /// The states and transitions of the brain of that name, if it offers them.
    pub fn chart(&self, brain: &str) -> Option<Arc<Chart>> {
        self.brains.chart(brain)
    }

    /// The memory of an agent's brain, if it is an `M`.
    pub fn memory<M: Any>(&self, agent: AgentId) -> Option<&M> {
        self.brains.memory(agent)?.downcast_ref()
    }

    /// The memory of an agent's brain, if it is an `M`, to give it settings of its own such as a patrol route.
    pub fn memory_mut<M: Any>(&mut self, agent: AgentId) -> Option<&mut M> {
        self.brains.memory_mut(agent)?.downcast_mut()
    }

    /// Offers every brain something to read, such as a navmesh, in place of any earlier one of that type.
    ///
    /// Clones share it. Saves do not hold it.
    pub fn provide<T: Any + Send + Sync>(&mut self, resource: Arc<T>) {
        self.brains.resources.insert(resource);
    }

    /// What was last [provided](Self::provide) of that type.
    pub fn resource<T: Any>(&self) -> Option<&T> {
        self.brains.resources.get()
    }
}

/// Settings of the whole world.
impl Ai {
    /// Rules out colliders in these collision groups, such as debris and shells, so that they block nothing.
    pub fn set_ignored_groups(&mut self, groups: Group) {
        self.sensors.set_ignored_groups(groups);
    }

    /// Limits the rays of one tick by delaying scans, longest-waiting first. Default: no limit.
    pub fn set_ray_budget(&mut self, rays: Option<u32>) {
        self.sensors.set_ray_budget(rays);
    }

    /// Shares each update among so many threads, with the feature `parallel`. Events are the same on any number.
    pub fn set_threads(&mut self, threads: usize) {
        self.sensors.set_threads(threads);
    }

    /// Sets the selector of every agent that has none of its own. Default: the closest.
    pub fn set_default_selector(&mut self, selector: Selector) -> Result<(), Error> {
        self.note_new_settings();
        self.handlers.set_default_selector(selector)
    }

    /// Names the custom filter of every agent that has none of its own. Default: none.
    pub fn set_default_filter(&mut self, name: Option<&str>) -> Result<(), Error> {
        self.note_new_settings();
        self.roster.set_default_filter(name)
    }

    /// Has selectors and brains note their reasons, for frames. It costs time, and changes no decision. Default: off.
    pub fn set_explaining(&mut self, explaining: bool) {
        self.handlers.set_explaining(explaining);
        if std::mem::replace(&mut self.brains.explaining, explaining) != explaining {
            self.brains.alarms.wake_all();
        }
    }

    /// Whether reasons are being noted.
    pub fn is_explaining(&self) -> bool {
        self.brains.explaining
    }

    /// Opens a channel on which every tick's target lists arrive. When it holds `capacity`, the oldest is evicted.
    pub fn subscribe(&mut self, capacity: usize) -> Subscription {
        self.sensors.subscribe(capacity)
    }
}
