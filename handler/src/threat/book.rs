use std::sync::Arc;

use hulldown_core::internal::{Plugins, hook_refusal};
use hulldown_core::{Error, ThreatOp, ThreatRefusal, ThreatResult};
use serde::{Deserialize, Serialize};

use super::hook::Subject;
use super::{HookContext, ThreatCommand, ThreatHook, ThreatSettings, ThreatTable, ThreatTables};

/// The instance that exists from the start, and that a world feeds with its hits and heals.
pub const DEFAULT_THREAT_INSTANCE: &str = "default";

/// What happened in a [`ThreatBook`]. In a world these become [`Event`](hulldown_core::Event)s.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ThreatEvent<Id> {
    /// An instance was made.
    #[non_exhaustive]
    Created {
        /// Its name.
        instance: Arc<str>,
    },
    /// An instance was removed.
    #[non_exhaustive]
    Removed {
        /// Its name.
        instance: Arc<str>,
    },
    /// A command ran.
    #[non_exhaustive]
    Changed {
        /// The name of the instance.
        instance: Arc<str>,
        /// The kind of command.
        op: ThreatOp,
        /// Whose table, if it names one.
        enemy: Option<Id>,
        /// Whose row, if it names one.
        actor: Option<Id>,
        /// What it did.
        result: ThreatResult,
    },
    /// A command was refused.
    #[non_exhaustive]
    Refused {
        /// The name of the instance.
        instance: Arc<str>,
        /// The kind of command.
        op: ThreatOp,
        /// Whose table, if it names one.
        enemy: Option<Id>,
        /// Whose row, if it names one.
        actor: Option<Id>,
        /// Why.
        reason: ThreatRefusal,
    },
}

/// Named instances of [`ThreatTables`], with hooks and events. Commands append their events to a list of the caller's.
#[derive(Clone, Debug)]
pub struct ThreatBook<Id: 'static> {
    pub(crate) instances: Vec<(Arc<str>, ThreatTables<Id>)>,
    /// The ids of the hooks, in the order in which they run.
    pub(crate) hook_order: Vec<Arc<str>>,
    pub(crate) hooks: Plugins<dyn ThreatHook<Id>>,
    pub(crate) serves_world: bool,
}

impl<Id: Clone + PartialEq> Default for ThreatBook<Id> {
    fn default() -> Self {
        Self { instances: vec![(DEFAULT_THREAT_INSTANCE.into(), ThreatTables::new())], ..Self::empty() }
    }
}

impl<Id: Clone + PartialEq> ThreatBook<Id> {
    /// A book with the instance `default`, and no hooks.
    pub fn new() -> Self {
        Self::default()
    }

    /// The names of the instances, oldest first.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.instances.iter().map(|(name, _)| &**name)
    }

    /// An instance: to read its tables and settings, to preview a command, or to save it.
    pub fn get(&self, instance: &str) -> Option<&ThreatTables<Id>> {
        self.place_of(instance).map(|place| &self.instances[place].1)
    }

    /// Changes the settings of an instance.
    pub fn configure(&mut self, instance: &str, settings: ThreatSettings) -> Result<(), Error> {
        let place = self.place_of(instance).ok_or_else(|| Error::unknown_name("threat instance", instance))?;
        self.instances[place].1.set_settings(settings)
    }

    /// Adds a hook, which runs after the others, or replaces the one with that id.
    pub fn add_hook(&mut self, id: &str, hook: impl ThreatHook<Id>) {
        if !self.hook_order.iter().any(|other| **other == *id) {
            self.hook_order.push(id.into());
        }
        self.hooks.insert(id, Arc::new(hook));
    }

    /// Stops a hook from running, and says whether there was one with that id.
    pub fn remove_hook(&mut self, id: &str) -> bool {
        self.hook_order.extract_if(.., |other| **other == *id).count() > 0
    }

    /// Makes an instance. It is invalid if the name is taken or a setting is out of range.
    pub fn create(
        &mut self,
        instance: &str,
        mut settings: ThreatSettings,
        events: &mut Vec<ThreatEvent<Id>>,
    ) -> Result<(), ThreatRefusal> {
        let mut tables = ThreatTables::new();
        self.ask_hooks(instance, Subject::Creation(&mut settings))
            .and_then(|()| {
                tables
                    .set_settings(settings)
                    .ok()
                    .filter(|()| self.get(instance).is_none())
                    .ok_or(ThreatRefusal::Invalid)
            })
            .inspect_err(|reason| events.push(refusal(instance, ThreatOp::Create, reason)))?;
        self.instances.push((instance.into(), tables));
        self.mark_fed_instance();
        events.push(ThreatEvent::Created { instance: instance.into() });
        Ok(())
    }

    /// Removes an instance.
    pub fn remove(&mut self, instance: &str, events: &mut Vec<ThreatEvent<Id>>) -> Result<(), ThreatRefusal> {
        let place = self.admit(instance, Subject::Other(ThreatOp::Remove));
        let place = place.inspect_err(|reason| events.push(refusal(instance, ThreatOp::Remove, reason)))?;
        events.push(ThreatEvent::Removed { instance: self.instances.remove(place).0 });
        Ok(())
    }

    /// Puts saved tables, with their settings, in place of an instance's. Damaged ones are invalid.
    pub fn load(
        &mut self,
        instance: &str,
        saved: ThreatTables<Id>,
        events: &mut Vec<ThreatEvent<Id>>,
    ) -> Result<(), ThreatRefusal> {
        let place = self
            .admit(instance, Subject::Other(ThreatOp::Load))
            .and_then(|place| saved.is_sound().then_some(place).ok_or(ThreatRefusal::Invalid))
            .inspect_err(|reason| events.push(refusal(instance, ThreatOp::Load, reason)))?;
        let mut result = ThreatResult::default();
        result.tables = saved.tables().len() as u32;
        self.instances[place].1 = saved;
        self.mark_fed_instance();
        events.push(ThreatEvent::Changed {
            instance: instance.into(),
            op: ThreatOp::Load,
            enemy: None,
            actor: None,
            result,
        });
        Ok(())
    }

    /// Shows a command to the hooks, and runs it on an instance.
    pub fn apply(
        &mut self,
        instance: &str,
        mut command: ThreatCommand<Id>,
        events: &mut Vec<ThreatEvent<Id>>,
    ) -> Result<ThreatResult, ThreatRefusal> {
        let admitted = self.admit(instance, Subject::Command(&mut command));
        let outcome = admitted.and_then(|place| self.instances[place].1.apply(&command));
        let name = self.place_of(instance).map_or_else(|| instance.into(), |place| self.instances[place].0.clone());
        events.push(outcome_of(name, &command, outcome.clone()));
        outcome
    }

    /// Advances every instance by one step.
    pub fn step(&mut self) {
        self.instances_mut().for_each(|(_, tables)| tables.step());
    }

    /// Takes over the hooks of `other`, as is needed after deserializing. Fails if one is not there, or if the tables
    /// are damaged.
    pub fn attach_from(&mut self, other: &Self) -> Result<(), Error> {
        self.hook_order.iter().try_for_each(|id| other.hooks.require("threat hook", id).map(drop))?;
        if let Some((name, _)) = self.instances.iter().find(|(_, tables)| !tables.is_sound()) {
            return Err(Error::invalid("threat", format!("the tables of `{name}` are damaged")));
        }
        self.hooks = other.hooks.clone();
        Ok(())
    }

    pub(crate) fn empty() -> Self {
        Self { instances: Vec::new(), hook_order: Vec::new(), hooks: Plugins::default(), serves_world: false }
    }

    /// Makes it a world's book, whose instance `default` has room for every agent's table unless a limit is set.
    pub(crate) fn serve_world(&mut self) {
        if !std::mem::replace(&mut self.serves_world, true) {
            self.mark_fed_instance();
        }
    }

    fn mark_fed_instance(&mut self) {
        for (name, tables) in &mut self.instances {
            tables.is_fed_by_world = self.serves_world && &**name == DEFAULT_THREAT_INSTANCE;
        }
    }

    pub(crate) fn instances_mut(&mut self) -> impl Iterator<Item = (&str, &mut ThreatTables<Id>)> {
        self.instances.iter_mut().map(|(name, tables)| (&**name, tables))
    }

    pub(crate) fn all_tables(&self) -> impl Iterator<Item = &ThreatTable<Id>> {
        self.instances.iter().flat_map(|(_, tables)| tables.tables())
    }

    /// The `forget` and `evade` of a death, wherever they change something. Hooks see them, but have no say.
    pub(crate) fn remove_fallen(&mut self, id: &Id, forget: bool, events: &mut Vec<ThreatEvent<Id>>) {
        for place in 0..self.instances.len() {
            for command in [ThreatCommand::forget(id.clone()), ThreatCommand::evade(id.clone())] {
                let (name, tables) = &self.instances[place];
                let is_needed = if command.op() == ThreatOp::Forget {
                    forget && tables.has_actor(id)
                } else {
                    tables.table(id).is_some()
                };
                if is_needed {
                    self.ask_hooks(name, Subject::Command(&mut command.clone())).ok();
                    let (name, tables) = &mut self.instances[place];
                    events.push(outcome_of(name.clone(), &command, tables.apply(&command)));
                }
            }
        }
    }

    fn place_of(&self, instance: &str) -> Option<usize> {
        self.ids().position(|name| name == instance)
    }

    fn admit(&self, instance: &str, subject: Subject<'_, Id>) -> Result<usize, ThreatRefusal> {
        self.ask_hooks(instance, subject)?;
        self.place_of(instance).ok_or(ThreatRefusal::Invalid)
    }

    fn ask_hooks(&self, instance: &str, subject: Subject<'_, Id>) -> Result<(), ThreatRefusal> {
        let mut context = HookContext { instance, subject, cancelled: None };
        for (id, hook) in self.hook_order.iter().filter_map(|id| Some((id, self.hooks.get(id)?))) {
            hook.inspect(&mut context);
            if let Some(reason) = context.cancelled.take() {
                return Err(hook_refusal(id.clone(), reason));
            }
        }
        Ok(())
    }
}

fn refusal<Id>(instance: &str, op: ThreatOp, reason: &ThreatRefusal) -> ThreatEvent<Id> {
    ThreatEvent::Refused { instance: instance.into(), op, enemy: None, actor: None, reason: reason.clone() }
}

fn outcome_of<Id: Clone>(
    instance: Arc<str>,
    command: &ThreatCommand<Id>,
    outcome: Result<ThreatResult, ThreatRefusal>,
) -> ThreatEvent<Id> {
    let (op, enemy, actor) = (command.op(), command.enemy().cloned(), command.actor().cloned());
    match outcome {
        Ok(result) => ThreatEvent::Changed { instance, op, enemy, actor, result },
        Err(reason) => ThreatEvent::Refused { instance, op, enemy, actor, reason },
    }
}
