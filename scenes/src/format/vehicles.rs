//! Vehicles in files: their keys, and what those mean.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use hulldown::internal::{Declared, Settable, Table, Value as Given};
use hulldown::{Agent, Error, Radio, Stare, Vec3};
use hulldown_vehicles::nav::Costs;
use hulldown_vehicles::{Briefing, Formation, Gun, Movement, Tactics, Vehicle};

use super::document::{Entry, Located, Node, OrFalse, Problem, Value, keys_of};
use super::keys::agent::AgentKeys;
use super::keys::obstacle::ShapeKeys;
use super::keys::vehicle::{FormationWord, VehicleKeys, VehicleWord};
use super::keys::words::Name;
use super::names::Names;
use super::settings::Settings;
use super::{declared, layering};

/// The parts that a tank's brain brings, and that `false` takes away.
const PARTS: [&str; 7] = ["sight", "hearing", "awareness", "stare", "radio", "memory", "target"];
/// The keys of a vehicle that a character has too.
const SHARED_KEYS: [&str; 4] = ["patrol", "movement", "costs", "forbidden"];

/// Every key that only a vehicle has.
pub(crate) static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let declared = Briefing::table().settings.iter().map(|setting| setting.name);
    keys_of::<VehicleKeys>().iter().copied().chain(["chassis", "gun", "movement"]).chain(declared).collect()
});

/// A vehicle's keys, as they are given.
pub(crate) struct GivenVehicle {
    keys: VehicleKeys,
    chassis: Option<Given>,
    gun: Option<Given>,
    movement: Option<Given>,
    role_movements: Vec<(String, Given)>,
    briefing: Given,
}

impl GivenVehicle {
    /// Takes a vehicle's keys out of an agent's table.
    pub(crate) fn take(table: &mut Node, roles: &Names) -> Result<Self, Problem> {
        let mut part = |key: &str, declared: &Table, others: &[&str]| {
            let node = table.take(key).map(|entry| entry.node).filter(|node| !node.is_false());
            let read = node.map(|mut node| Ok((declared::take_with(&mut node, declared, others)?, node)));
            read.transpose().map(Option::unzip).map_err(|problem: Problem| problem.under(key))
        };
        let (chassis, gun) = (part("chassis", Vehicle::table(), &[])?.0, part("gun", Gun::table(), &[])?.0);
        let (movement, rest) = part("movement", Movement::table(), &["roles"])?;
        let by_role = rest.and_then(|mut rest| rest.take("roles")).map_or_else(Node::empty_table, |entry| entry.node);
        by_role.expect_table().map_err(|problem| problem.under("roles"))?;
        let role_movements = by_role.entries().iter().map(|Entry { key, node, .. }| {
            let mut node = node.clone();
            let given = declared::take_with(&mut node, Movement::table(), &["roles"]).map_err(|it| it.under(key))?;
            if node.get("roles").is_some_and(|inner| !inner.entries().is_empty()) {
                return Err(Problem::at(node.span, "the movement of a role cannot have `roles` of its own"));
            }
            Ok((roles.find_at(key, node.span)?.to_string(), given))
        });
        let role_movements = role_movements.collect::<Result<_, _>>()?;
        let briefing = declared::take(table, Briefing::table())?;
        Ok(Self { keys: table.take_keys()?, chassis, gun, movement, role_movements, briefing })
    }

    /// Whether it has keys that only a brain acts on.
    pub(crate) fn wants_brain(&self) -> bool {
        self.keys.patrol.is_some() || self.movement.is_some()
    }

    pub(crate) fn patrol(&self) -> impl Iterator<Item = Vec3> {
        self.keys.patrol.iter().flatten().map(|point| point.0)
    }

    pub(crate) fn costs(&self) -> Costs {
        let mut costs = Costs::new();
        costs.factors = self.keys.costs.iter().flatten().map(|(kind, &cost)| (kind.to_lowercase(), cost)).collect();
        costs.forbidden = self.keys.forbidden.iter().flatten().map(|kind| kind.to_lowercase()).collect();
        costs
    }

    /// Its own movement and that of each role, laid over the `usual` one.
    pub(crate) fn movements(&self, usual: Movement) -> (Option<Movement>, BTreeMap<String, Movement>) {
        let over = |mut movement: Movement, given: &Given| {
            movement.set_value(given);
            movement
        };
        let Some(movement) = self.movement.as_ref().map(|given| over(usual, given)) else { return Default::default() };
        let by_role = self.role_movements.iter().map(|(role, given)| (role.clone(), over(movement.clone(), given)));
        (Some(movement.clone()), by_role.collect())
    }

    fn briefing(&self, tactics: Option<Tactics>) -> Option<Briefing> {
        let mut vehicle = match (*self.keys.vehicle)? {
            VehicleWord::Tank => Vehicle::tank(),
            VehicleWord::Car => Vehicle::car(),
        };
        if let Some(chassis) = &self.chassis {
            // A lower hull keeps its proportions, unless the step is given too.
            let height = chassis.get("height").and_then(Given::number);
            vehicle.max_step = vehicle.max_step.min(height.map_or(f32::MAX, |height| height as f32 * 0.5625));
            vehicle.set_value(chassis);
        }
        self.gun.iter().for_each(|gun| vehicle.gun.set_value(gun));
        let mut briefing = Briefing::new().vehicle(vehicle).patrol(self.patrol());
        briefing.set_value(&self.briefing);
        briefing.formation = self.keys.formation.map(|word| match word {
            FormationWord::Line => Formation::Line,
            FormationWord::Column => Formation::Column,
            FormationWord::Alone => Formation::Alone,
        });
        briefing.costs = self.costs();
        (briefing.movement, briefing.role_movements) =
            self.movements(tactics.map_or_else(Movement::new, Tactics::movement));
        Some(briefing)
    }
}

/// The tank brain of that name.
pub(crate) fn tactics(brain: &str) -> Option<Tactics> {
    Tactics::ALL.iter().copied().find(|tactics| tactics.name() == brain)
}

/// Lays an agent's `own` keys over its `kind`, and those over the defaults with `merge`.
///
/// Refuses those of its own that do not go with having a vehicle, or none.
pub(crate) fn merged(own: Node, kind: Option<&Node>, merge: impl FnOnce(Node) -> Node) -> Result<Node, Problem> {
    let given: Vec<Entry> = own.entries().to_vec();
    let own = kind.into_iter().fold(own, |own, kind| layering::extended(kind, own));
    let is_removed_part =
        |entry: &&Entry| entry.node.is_false() && (PARTS.contains(&&*entry.key) || &*entry.key == "notice");
    let removed_parts: Vec<Entry> = own.entries().iter().filter(is_removed_part).cloned().collect();
    let mut table = merge(own);
    layering::drop_removals(&mut table);
    let has_vehicle = table.get("vehicle").is_some_and(|vehicle| !vehicle.is_false());
    let character = table.get("character").filter(|character| !character.is_false()).map(|character| character.span);
    if let Some(span) = character.filter(|_| has_vehicle) {
        return Err(Problem::at(span, "an agent is a `character` or a `vehicle`: take the other away with `= false`"));
    }
    let is_scripted = |key: &str| ShapeKeys::KINDS.contains(&key) || matches!(key, "path" | "velocity");
    for Entry { key, span, .. } in given.iter().filter(|entry| !entry.node.is_false()) {
        if has_vehicle && is_scripted(key) {
            let cause = format!(
                "a `vehicle` has its own shape and drives itself, so it takes no `{key}`: see `chassis` and `patrol`"
            );
            return Err(Problem::at(*span, cause));
        } else if character.is_some() && is_scripted(key) {
            let cause =
                format!("a `character` has its own shape and walks by itself, so it takes no `{key}`: see `patrol`");
            return Err(Problem::at(*span, cause));
        } else if !has_vehicle && KEYS.contains(&&**key) {
            let other = match (SHARED_KEYS.contains(&&**key), character) {
                (true, Some(_)) => continue,
                (true, None) => ", or a `character`",
                (false, _) => "",
            };
            return Err(Problem::at(*span, format!("`{key}` needs a `vehicle`, such as `vehicle = \"tank\"`{other}")));
        }
    }
    if has_vehicle || character.is_some() {
        table.take("path");
        table.take("velocity");
        for removed in removed_parts {
            table.take(&removed.key);
            if let Value::Table(entries) = &mut table.value {
                entries.push(removed);
            }
        }
    }
    Ok(table)
}

/// The briefing of an agent with a vehicle. One that is told how to move, but has no brain, gets the assault brain.
pub(crate) fn brief(table: &Node, vehicle: &GivenVehicle, keys: &mut AgentKeys) -> Result<Option<Briefing>, Problem> {
    if vehicle.keys.vehicle.is_some() && vehicle.wants_brain() && table.get("brain").is_none() {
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

pub(crate) fn located(table: &Node, error: &Error) -> Problem {
    let path = error.field().unwrap_or_default().split('.');
    let deepest = path.scan(table, |node, key| {
        *node = node.get(key)?;
        Some(node.span)
    });
    Problem::at(deepest.last().unwrap_or(table.span), error)
}

/// The senses and handler that an agent has before its own `settings` are laid over them.
pub(crate) fn outfit(brain: Option<&str>, briefing: Option<&Briefing>, settings: &Settings) -> Agent {
    let Some(briefing) = briefing else { return Agent::new() };
    let mut agent = match brain {
        None | Some(hulldown::SENTRY) => Agent::new(),
        // A brain that the scene defines drives a tank too, and needs to see like one. Its radio only listens.
        Some(brain) => {
            tactics(brain).map_or_else(|| Tactics::Assault.agent().radio(Radio::new().range(0.0)), Tactics::agent)
        }
    };
    if settings.given("radio").is_some() {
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
