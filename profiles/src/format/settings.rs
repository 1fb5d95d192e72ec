//! The keys of an agent that the `set` command can also change.

use std::sync::Arc;

use hulldown::declared::{Declared, Settable, Value};

use hulldown::declared::Recent;
use hulldown::{Agent, Life, Sight, Targeting};

use super::declared;
use super::document::{Node, OrFalse, Problem, keys_of};
use super::keys::agent::{SettingKeys, TargetKeys};
use super::keys::words::Reference;
use super::layering::RANGE_OF_ZONES;

/// An agent's senses and handling, as a file gives them.
#[derive(Debug)]
pub struct Settings {
    /// Those that `Agent` and its parts declare, each in a table of its own so that agents can share it.
    declared: Vec<Arc<Value>>,
    own: SettingKeys,
    target: Option<Box<TargetKeys>>,
    /// Only if `sight.zones` is given.
    range_of_zones: Option<RangeOfZones>,
}

/// The range that a sight's zones were given with. They stay within any shorter one.
#[derive(Clone, Copy, Debug)]
enum RangeOfZones {
    /// The one that the sight has with these keys.
    Own,
    /// The one that it had before them.
    Earlier,
    /// That of a kind, or of the defaults.
    Inherited(f32),
}

impl RangeOfZones {
    fn take(sight: &mut Node) -> Option<Self> {
        let noted = sight.take(RANGE_OF_ZONES).map(|entry| entry.node.read::<f64>());
        sight.get("zones").map(|_| match noted {
            None => Self::Own,
            Some(Ok(range)) => Self::Inherited((range as f32).min(f32::MAX)),
            Some(Err(_)) => Self::Earlier,
        })
    }
}

impl Settings {
    /// Refuses a key of `table` that is neither a setting nor among `others`.
    pub fn allow_only(table: &Node, others: &[&[&str]]) -> Result<(), Problem> {
        declared::allow_only(table, Agent::table(), &[others, &[keys_of::<SettingKeys>()]].concat())
    }

    /// Takes the settings out of a table.
    pub fn take(table: &mut Node) -> Result<Self, Problem> {
        let target = table.get_mut("target").filter(|target| target.is_table()).map(|target| {
            declared::allow_only(target, Targeting::table(), &[keys_of::<TargetKeys>()])?;
            target.take_keys()
        });
        Ok(Self {
            target: target.transpose()?,
            range_of_zones: table.get_mut("sight").and_then(RangeOfZones::take),
            own: table.take_keys()?,
            declared: match declared::take(table, Agent::table())? {
                Value::Table(entries) => entries.into_iter().map(|entry| Arc::new(Value::Table(vec![entry]))).collect(),
                other => vec![Arc::new(other)],
            },
        })
    }

    /// Lays these keys over an agent's settings. `life` and the keys that name agents are left to the caller.
    pub fn over(&self, mut agent: Agent) -> Agent {
        let earlier_range = agent.senses.sight.as_ref().map_or(Sight::new().range, |sight| sight.range);
        self.declared.iter().for_each(|key| agent.set_value(key));
        if let Some((sight, range)) = agent.senses.sight.as_mut().zip(self.range_of_zones) {
            sight.full_range = match range {
                RangeOfZones::Own => sight.range,
                RangeOfZones::Earlier => earlier_range,
                RangeOfZones::Inherited(range) => range,
            };
        }
        agent.profile.team = self.own.team.map_or(agent.profile.team, Into::into);
        let selector = self.target.as_ref().and_then(|target| target.selector.as_ref());
        if let Some((targeting, selector)) = agent.handling.target.as_mut().zip(selector) {
            targeting.selector = Some(selector.resolved());
        }
        agent
    }

    /// The value of a declared key, if it is given.
    pub fn given(&self, key: &str) -> Option<&Value> {
        self.declared.iter().find_map(|own| own.get(key))
    }

    /// Lets go of each value that a recent agent has too. `recent` is by the place of the key among an agent's.
    pub fn share(&mut self, recent: &mut Vec<Recent<Value>>) {
        recent.resize_with(recent.len().max(self.declared.len()), Recent::default);
        self.declared.iter_mut().zip(recent).for_each(|(own, recent)| *own = recent.share(own.clone()));
    }

    /// Its `life`, if that is given.
    pub fn life(&self) -> Option<Life> {
        self.own.life.map(Life::from)
    }

    /// Its `fight_only`, if that is given.
    pub fn fight_only(&self) -> Option<&OrFalse<Reference>> {
        self.own.fight_only.as_ref()
    }

    /// Its `target.initial_target`, if that is given.
    pub fn initial_target(&self) -> Option<&Reference> {
        self.target.as_ref()?.initial_target.as_ref()
    }

    /// The agents that these keys name.
    pub fn references(&mut self) -> impl Iterator<Item = &mut Reference> {
        let fight_only = self.own.fight_only.as_mut().and_then(|name| name.0.as_mut());
        fight_only.into_iter().chain(self.target.as_mut().and_then(|target| target.initial_target.0.as_mut()))
    }

    /// The name of a selector of the file's or the game's own, if it uses one.
    pub(crate) fn custom_selector(&mut self) -> Option<&mut Reference> {
        self.target.as_mut()?.selector.as_mut()?.custom.as_mut()
    }
}
