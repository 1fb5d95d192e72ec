//! `[[kind]]`: named keys of an agent, which can extend one another.

use std::sync::Arc;

use hulldown::bodies::{Combat, Health};
use hulldown::declared::{Declared, Settable, Value};
use hulldown::{Agent, Error, Life};

use super::agents::{Body, located};
use super::bodies::GivenBody;
use super::brains::Brains;
use super::declared;
use super::document::{Node, Problem};
use super::keys::agent::AgentKeys;
use super::keys::shape::ShapeKeys;
use super::keys::words::Reference;
use super::layering;
use super::names::Names;
use super::settings::Settings;
use crate::limits;

/// The kinds of a file, with those that it includes.
pub struct Kinds {
    /// Their names.
    pub names: Names,
    /// The keys of each, with those that it inherits.
    tables: Vec<Node>,
}

impl Kinds {
    /// Resolves `extends`, and checks the keys of each kind.
    pub(crate) fn read(
        mut own: Vec<Node>,
        check_keys: impl Fn(&Node) -> Result<(), Problem>,
        check_values: impl Fn(Node) -> Result<(), Problem>,
    ) -> Result<Self, Problem> {
        if let Some(beyond) = own.get(limits::KINDS) {
            return Err(Problem::at(beyond.span, format!("more kinds than the limit of {}", limits::KINDS)));
        }
        let (mut names, mut bases) = (Names::new("kind"), Vec::new());
        for table in &mut own {
            check_keys(table)?;
            if let Some(kind) = table.get("kind") {
                return Err(Problem::at(kind.span, "a kind has no `kind`: write `extends`"));
            }
            let name = table.take_value::<Reference>("name")?;
            let name = name.ok_or_else(|| Problem::at(table.span, "a kind needs a `name`"))?;
            if !names.add(name.0.clone()) {
                return Err(Problem::at(name.span, format!("another kind is already named `{}`", name.0)));
            }
            bases.push(table.take_value::<Reference>("extends")?);
        }
        let (mut tables, mut weight) = (Vec::with_capacity(own.len()), 0);
        for first in 0..own.len() {
            let chain = ancestry(first, &bases, &names)?;
            weight += chain.iter().map(|&index| own[index].weight()).sum::<usize>();
            if weight > limits::COPIED_VALUES {
                let cause = format!("kinds inherit more values than the limit of {}", limits::COPIED_VALUES);
                return Err(Problem::at(own[first].span, cause));
            }
            let inherit = |base: Node, &index: &usize| layering::extended(&base, own[index].clone());
            let table = chain.iter().rfold(Node::empty_table(), inherit);
            // A kind is checked even if no agent is of it.
            let mut checked = table.clone();
            layering::drop_removals(&mut checked);
            checked.take_keys::<ShapeKeys>()?;
            check_values(checked)?;
            tables.push(table);
        }
        Ok(Self { names, tables })
    }

    /// The name and the keys of each.
    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &Node)> {
        self.names.iter().zip(&self.tables)
    }

    /// The keys of the kind that `name` means.
    pub fn get(&self, name: &Reference) -> Result<&Node, Problem> {
        Ok(&self.tables[self.names.index_at(name)?])
    }
}

/// A kind, and then each that it extends.
fn ancestry(first: usize, bases: &[Option<Reference>], names: &Names) -> Result<Vec<usize>, Problem> {
    let mut chain = vec![first];
    while let Some(base) = chain.last().and_then(|&last| bases[last].as_ref()) {
        let next = names.index_at(base)?;
        if chain.contains(&next) {
            let circle = chain.iter().chain([&next]).filter_map(|&index| names.iter().nth(index));
            let circle = circle.map(|name| &**name).collect::<Vec<_>>().join(" → ");
            return Err(Problem::at(base.span, format!("kinds extend each other in a cycle: {circle}")));
        } else if chain.len() >= limits::NESTING {
            return Err(Problem::at(base.span, format!("kinds extend deeper than the limit of {}", limits::NESTING)));
        }
        chain.push(next);
    }
    Ok(chain)
}

/// What an agent's keys may name.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    /// The brains and selectors.
    pub brains: &'a Brains,
    /// The roles of the target pool.
    pub roles: &'a Names,
}

/// All the keys of an agent but its shape.
#[derive(Debug)]
pub struct AgentParts {
    /// Those that no struct of settings declares.
    pub keys: AgentKeys,
    /// Its senses and its target handler.
    pub settings: Settings,
    /// `None` for one that does not move by itself.
    pub body: Option<Box<Body>>,
    /// Its weapons, protection and skill, if any of them is given. A body has them too.
    pub combat: Option<Box<Combat>>,
}

impl AgentParts {
    /// Takes the keys out of an agent's table, and checks each by itself.
    pub(crate) fn take(table: &mut Node, known: Known<'_>) -> Result<(Settings, GivenBody, AgentKeys), Problem> {
        declared::take(table, Combat::table())?;
        let mut settings = Settings::take(table)?;
        known.brains.resolve_selector(&mut settings)?;
        let (body, mut keys) = (GivenBody::take(table, known.roles)?, table.take_keys::<AgentKeys>()?);
        keys.brain.0.as_mut().map_or(Ok(()), |brain| known.brains.names.resolve(brain))?;
        Ok((settings, body, keys))
    }

    /// Reads a whole agent, and checks its keys against each other.
    pub fn read(mut table: Node, known: Known<'_>) -> Result<Self, Problem> {
        let places = table.get("vehicle").or(table.get("character")).or(table.get("weapons")).map(|_| table.clone());
        let lists = ["mounts", "sensors", "probes"].map(|key| table.get(key).map(|list| (key, list.clone())));
        let mut combat = Combat::new();
        combat.set_value(&declared::take(&mut table, Combat::table())?);
        let (settings, body, mut keys) = Self::take(&mut table, known)?;
        let places = places.as_ref().unwrap_or(&table);
        let body = body.read(places, &mut keys, &settings, known.brains)?.map(Box::new);
        let mut parts = Self { keys, settings, body, combat: None };
        if lists.iter().any(Option::is_some)
            && let Err(fault) = parts.agent().senses.check_entries()
        {
            let list = lists.iter().flatten().find(|(key, _)| *key == fault.list);
            let entry = list.and_then(|(_, list)| list.expect_list().ok()?.get(fault.index));
            let key = fault.error.field().and_then(|field| field.rsplit('.').next()).unwrap_or_default();
            return Err(Problem::at(
                entry.map_or(table.span, |entry| entry.get(key).unwrap_or(entry).span),
                fault.error,
            ));
        }
        if combat != Combat::new() {
            parts.arm(combat).map_err(|error| located(places, &error))?;
        }
        Ok(parts)
    }

    fn arm(&mut self, combat: Combat) -> Result<(), Error> {
        combat.check_mounts(&self.agent().senses)?;
        if let Some(body) = &mut self.body {
            body.settings.combat = combat.clone();
            body.settings.check()?;
        } else {
            combat.check(None)?;
        }
        self.combat = Some(Box::new(combat));
        Ok(())
    }

    /// Every agent that its keys name.
    pub fn references(&mut self) -> impl Iterator<Item = &mut Reference> {
        let ward = self.body.as_mut().and_then(|body| body.escort.as_mut()?.ward_mut());
        self.settings.references().chain(ward)
    }

    /// Its keys over the senses that its body and brain bring. Those that name other agents are left to the caller.
    pub fn agent(&self) -> Agent {
        let mut agent = self.body.as_ref().map_or_else(Agent::new, |body| body.outfit.clone());
        let sensors = self.settings.given("sensors").map_or(&[][..], Value::items);
        if self.settings.given("sight").is_none()
            && sensors.iter().any(|it| it.get("receiver") != Some(&Value::Bool(true)))
        {
            agent.senses.sight = None;
        }
        agent.brain = self.keys.brain.as_ref().map(|brain| brain.0.clone());
        agent.profile.kind = self.keys.kind.as_ref().map(|kind| kind.0.clone());
        self.settings.over(agent.life(self.settings.life().unwrap_or(Life::Living))).registered(self.keys.registered)
    }

    /// Its greatest health and its dying time.
    pub fn health(&self) -> Health {
        let usual = self.body.as_ref().map_or_else(Health::new, |body| body.settings.health.clone());
        Health::new().greatest(self.keys.health.map_or(usual.greatest, f32::from)).dying_time(self.keys.dying_time.0)
    }
}
