//! The keys of an agent together with those of its body.

use hulldown::Agent;
use hulldown::internal::Value as Given;
use hulldown_profiles::format::kinds;
pub(crate) use hulldown_profiles::format::kinds::{Kinds, Known};
use hulldown_vehicles::Briefing;
use hulldown_vehicles::nav::{Body, PathRules};

use super::characters::{self, OnFoot};
use super::document::{Node, Problem};
use super::keys::agent::AgentKeys;
use super::settings::Settings;
use super::vehicles::{self, GivenVehicle};

/// Refuses a key that no agent has, unless it is among `others`.
pub(crate) fn check_keys(table: &Node, others: &[&str]) -> Result<(), Problem> {
    kinds::check_keys(table, &[&body_keys(), others])
}

pub(crate) fn body_keys() -> Vec<&'static str> {
    [&vehicles::KEYS[..], &["character"]].concat()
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
        let settings = known.take_settings(table)?;
        let character = characters::take(table)?;
        let (vehicle, keys) = (GivenVehicle::take(table, known.roles)?, known.take_keys(table)?);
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
    let agent = mobility.on_foot.as_ref().map_or_else(of_vehicle, OnFoot::outfit);
    kinds::with_keys(agent, keys, settings)
}
