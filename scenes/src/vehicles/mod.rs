//! Vehicles in scenes: their keys, and what those mean.

pub(crate) mod keys;

use hulldown::{Agent, Error, Stare};
use hulldown_vehicles::{Briefing, Navigation, Tactics};

use self::keys::VehicleKeys;
use crate::document::{Entry, Located, Node, OrFalse, Problem, Value};
use crate::keys::agent::{AgentKeys, SettingKeys};
use crate::keys::obstacle::ShapeKeys;
use crate::keys::words::Name;
use crate::read::{AgentDefinition, Names};

/// The parts that a tank's brain brings, and that `false` takes away.
const PARTS: [&str; 6] = ["sight", "hearing", "awareness", "stare", "radio", "target"];
const ONLY_WITH_VEHICLE: [&str; 6] = ["chassis", "gun", "patrol", "movement", "hiding", "reaction"];

/// The tank brain of that name.
pub(crate) fn tactics(brain: &str) -> Option<Tactics> {
    Tactics::ALL.iter().copied().find(|tactics| tactics.name() == brain)
}

/// Lays an agent's `own` keys over the defaults with `merge`, and refuses those that do not go with having a vehicle, or none.
pub(crate) fn merged(own: Node, merge: impl FnOnce(Node) -> Node) -> Result<Node, Problem> {
    let given: Vec<Entry> = own.entries().to_vec();
    let mut table = merge(own);
    let has_vehicle = table.get("vehicle").is_some_and(|vehicle| !vehicle.is_false());
    let is_scripted = |key: &str| ShapeKeys::KINDS.contains(&key) || matches!(key, "path" | "velocity");
    for Entry { key, span, .. } in given.iter().filter(|entry| !entry.node.is_false()) {
        if has_vehicle && is_scripted(key) {
            let cause = format!(
                "a `vehicle` has its own shape and drives itself, so it takes no `{key}`: see `chassis` and `patrol`"
            );
            return Err(Problem::at(*span, cause));
        } else if !has_vehicle && ONLY_WITH_VEHICLE.contains(&&**key) {
            return Err(Problem::at(*span, format!("`{key}` needs a `vehicle`, such as `vehicle = \"tank\"`")));
        }
    }
    if has_vehicle {
        table.take("path");
        table.take("velocity");
        for removed in given.into_iter().filter(|entry| entry.node.is_false() && PARTS.contains(&&*entry.key)) {
            table.take(&removed.key);
            if let Value::Table(entries) = &mut table.value {
                entries.push(removed);
            }
        }
    }
    Ok(table)
}

/// The briefing of an agent with a vehicle. One that is told how to move, but has no brain, gets the assault brain.
pub(crate) fn brief(table: &Node, vehicle: &VehicleKeys, keys: &mut AgentKeys) -> Result<Option<Briefing>, Problem> {
    if vehicle.wants_brain() && table.get("brain").is_none() {
        keys.brain = OrFalse(Some(Located { value: Name(Tactics::Assault.name().into()), span: table.span }));
    }
    let brain = keys.brain.as_ref().and_then(|brain| Some((tactics(brain)?, brain.span)));
    let Some(mut briefing) = vehicle.briefing(brain.map(|(tactics, _)| tactics)) else {
        return brain.map_or(Ok(None), |(tactics, span)| {
            Err(Problem::at(
                span,
                format!("the brain `{}` needs a `vehicle`, such as `vehicle = \"tank\"`", tactics.name()),
            ))
        });
    };
    briefing.vehicle.health = keys.health.map_or(briefing.vehicle.health, f32::from);
    briefing.check().map_err(|error| located(table, &error))?;
    Ok(Some(briefing))
}

fn located(table: &Node, error: &Error) -> Problem {
    let path = error.field().unwrap_or_default().split('.');
    let deepest = path.scan(table, |node, key| {
        *node = node.get(key)?;
        Some(node.span)
    });
    Problem::at(deepest.last().unwrap_or(table.span), error)
}

/// Refuses movements for roles that do not exist, and vehicles that are spread wider than a navmesh can cover.
pub(crate) fn check(agents: &[AgentDefinition], roles: &Names) -> Result<(), Problem> {
    for (role, keys) in agents.iter().filter_map(|agent| agent.vehicle.movement.as_ref()).flat_map(|keys| &keys.roles) {
        roles.find_at(role, keys.span)?;
        if !keys.roles.is_empty() {
            return Err(Problem::at(keys.span, "the movement of a role cannot have `roles` of its own"));
        }
    }
    let mut navigation = Navigation::new();
    for (agent, briefing) in agents.iter().filter_map(|agent| Some((agent, agent.briefing.as_ref()?))) {
        let places = briefing.patrol.iter().copied().chain([agent.keys.position.unwrap_or_default().0]);
        navigation.add(&briefing.vehicle, places).map_err(|error| Problem::at(agent.span, error))?;
    }
    Ok(())
}

/// The senses and handler that an agent has before its own `settings` are laid over them.
pub(crate) fn outfit(brain: Option<&str>, briefing: Option<&Briefing>, settings: &SettingKeys) -> Agent {
    let Some(briefing) = briefing else { return Agent::new() };
    let mut agent = match brain {
        None | Some(hulldown::SENTRY) => Agent::new(),
        // A brain that the scene defines drives a tank too, and needs to see like one.
        Some(brain) => tactics(brain).unwrap_or(Tactics::Assault).agent(),
    };
    if settings.radio.is_some() {
        // A radio that the scene asks for sends as well as listens.
        agent.handling.radio = None;
    }
    if let Some(targeting) = &mut agent.handling.target {
        targeting.roles = !briefing.role_movements.is_empty();
    }
    let mut movements = briefing.movement.iter().chain(briefing.role_movements.values());
    agent.handling.stare = movements.any(|movement| movement.swap_strafe || movement.back_off).then(Stare::new);
    agent
}
