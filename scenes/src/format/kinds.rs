//! `[[kind]]`: named keys of an agent, which can extend one another.

use std::sync::Arc;

use hulldown::internal::Value as Given;
use hulldown::{Agent, Life};
use hulldown_vehicles::Briefing;
use hulldown_vehicles::nav::{Body, PathRules};

use super::brains::Brains;
use super::characters::{self, OnFoot};
use super::document::{Node, Problem, keys_of};
use super::keys::agent::AgentKeys;
use super::keys::obstacle::ShapeKeys;
use super::keys::words::Reference;
use super::layering;
use super::names::Names;
use super::settings::Settings;
use super::vehicles::{self, GivenVehicle};
use crate::limits;

pub(crate) struct Kinds {
    pub(crate) names: Names,
    /// The keys of each, with those that it inherits.
    tables: Vec<Node>,
}

impl Kinds {
    pub(crate) fn read(mut own: Vec<Node>, known: Known<'_>) -> Result<Self, Problem> {
        if let Some(beyond) = own.get(limits::KINDS) {
            return Err(Problem::at(beyond.span, format!("more kinds than the limit of {}", limits::KINDS)));
        }
        let (mut names, mut bases) = (Names::new("kind"), Vec::new());
        for table in &mut own {
            check_keys(table, &["extends"])?;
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
            AgentParts::take(&mut checked, known)?;
            tables.push(table);
        }
        Ok(Self { names, tables })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &Node)> {
        self.names.iter().zip(&self.tables)
    }

    /// The keys of the kind that `name` means.
    pub(crate) fn get(&self, name: &Reference) -> Result<&Node, Problem> {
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

/// Refuses a key that no agent has, unless it is among `others`.
pub(crate) fn check_keys(table: &Node, others: &[&str]) -> Result<(), Problem> {
    Settings::allow_only(
        table,
        &[keys_of::<AgentKeys>(), keys_of::<ShapeKeys>(), &vehicles::KEYS, &["character"], others],
    )
}

/// What an agent's keys may name.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub(crate) brains: &'a Brains,
    pub(crate) roles: &'a Names,
}

/// All the keys of an agent but its shape, each checked by itself.
pub(crate) struct AgentParts {
    pub(crate) keys: AgentKeys,
    pub(crate) settings: Settings,
    vehicle: GivenVehicle,
    character: Option<Given>,
}

/// What an agent's body is, if it moves by itself.
#[derive(Clone, Debug)]
pub(crate) struct Mobility {
    pub(crate) briefing: Option<Briefing>,
    pub(crate) on_foot: Option<OnFoot>,
}

impl Mobility {
    /// `None` for one that does not move by itself.
    pub(crate) fn patrol(&self) -> Option<&[hulldown::Vec3]> {
        let on_foot = self.on_foot.as_ref().map(|it| &it.assignment.patrol[..]);
        self.briefing.as_ref().map(|it| &it.patrol[..]).or(on_foot)
    }

    /// What navigation knows of its size.
    pub(crate) fn body(&self) -> Option<Body> {
        self.briefing
            .as_ref()
            .map(|it| it.vehicle.body())
            .or(self.on_foot.as_ref().map(|it| it.assignment.character.body()))
    }

    /// Where it may go.
    pub(crate) fn rules(&self) -> PathRules<'_> {
        let rules = PathRules::new().any_storey(true);
        match (&self.briefing, &self.on_foot) {
            (Some(briefing), _) => rules.costs(&briefing.costs).links(false),
            (_, Some(OnFoot { assignment, .. })) => {
                rules.costs(&assignment.costs).opens_doors(assignment.character.opens_doors)
            }
            _ => rules,
        }
    }
}

impl AgentParts {
    pub(crate) fn take(table: &mut Node, known: Known<'_>) -> Result<Self, Problem> {
        let mut settings = Settings::take(table)?;
        known.brains.resolve_selector(&mut settings)?;
        let character = characters::take(table)?;
        let (vehicle, mut keys) = (GivenVehicle::take(table, known.roles)?, table.take_keys::<AgentKeys>()?);
        keys.brain.0.as_mut().map_or(Ok(()), |brain| known.brains.names.resolve(brain))?;
        Ok(Self { keys, settings, vehicle, character })
    }

    /// Reads a whole agent, and checks its keys against each other.
    pub(crate) fn read(mut table: Node, known: Known<'_>) -> Result<(Self, Mobility), Problem> {
        let places = table.get("vehicle").or(table.get("character")).map(|_| table.clone());
        let mut parts = Self::take(&mut table, known)?;
        let table = places.as_ref().unwrap_or(&table);
        let briefing = vehicles::brief(table, &parts.vehicle, &mut parts.keys)?;
        let on_foot =
            characters::assign(table, (parts.character.as_ref(), &parts.vehicle), &mut parts.keys, known.brains)?;
        Ok((parts, Mobility { briefing, on_foot }))
    }
}

/// What the `Ai` is given for an agent with these keys. Those that name other agents are left to the caller.
pub(crate) fn agent_settings(keys: &AgentKeys, settings: &Settings, mobility: &Mobility) -> Agent {
    let of_vehicle =
        || vehicles::outfit(keys.brain.as_ref().map(|brain| &***brain), mobility.briefing.as_ref(), settings);
    let mut agent = mobility.on_foot.as_ref().map_or_else(of_vehicle, OnFoot::outfit);
    agent.brain = keys.brain.as_ref().map(|brain| brain.0.clone());
    agent.profile.kind = keys.kind.as_ref().map(|kind| kind.0.clone());
    settings.over(agent.life(settings.life().unwrap_or(Life::Living))).registered(keys.registered)
}
