//! Vehicles and people in files: their keys, and what those mean.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use hulldown::Movement;
use hulldown::bodies::{BodyKind, BodySettings, Task};
use hulldown::characters::Character;
use hulldown::declared::{Declared, Settable, Table, Value as Given};
use hulldown::nav::Costs;
use hulldown::vehicles::{Crew, Formation, Gun, Vehicle};

use super::agents::{self, Body, located};
use super::brains::{Brains, PEOPLE_BRAINS, TANK_BRAINS};
use super::document::{Entry, Located, Node, OrFalse, Problem, Value, keys_of};
use super::keys::agent::AgentKeys;
use super::keys::shape::ShapeKeys;
use super::keys::vehicle::{FormationWord, VehicleKeys, VehicleWord};
use super::keys::words::Name;
use super::names::Names;
use super::settings::Settings;
use super::{declared, layering};

/// The parts that a tank's brain brings, and that `false` takes away.
const PARTS: [&str; 8] = ["touch", "sight", "hearing", "awareness", "stare", "radio", "memory", "target"];
/// The keys of a vehicle that a character has too.
const SHARED_KEYS: [&str; 6] = ["patrol", "task", "leash", "movement", "costs", "forbidden"];

/// Every key that only a vehicle has.
pub static VEHICLE_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let declared = Crew::table().settings.iter().map(|setting| setting.name);
    keys_of::<VehicleKeys>().iter().copied().chain(["chassis", "gun", "movement"]).chain(declared).collect()
});

/// Refuses a key that neither an agent nor its body has, unless it is among `others`.
pub fn check_keys(table: &Node, others: &[&str]) -> Result<(), Problem> {
    agents::check_keys(table, &[&VEHICLE_KEYS[..], &["character"], others])
}

/// A body's keys, as they are given.
pub struct GivenBody {
    keys: VehicleKeys,
    kind: KindKeys,
    movement: Option<Given>,
    role_movements: Vec<(String, Given)>,
}

/// The keys that give the settings of a `Vehicle` or a `Character`.
pub struct KindKeys {
    chassis: Option<Given>,
    gun: Option<Given>,
    crew: Given,
    character: Option<Given>,
}

impl KindKeys {
    /// Takes them out of an agent's table.
    pub fn take(table: &mut Node) -> Result<Self, Problem> {
        Ok(Self {
            character: take_part(table, "character", Character::table(), &[])?.0,
            chassis: take_part(table, "chassis", Vehicle::table(), &[])?.0,
            gun: take_part(table, "gun", Gun::table(), &[])?.0,
            crew: declared::take(table, Crew::table())?,
        })
    }

    /// Whether none was given.
    pub fn is_empty(&self) -> bool {
        self.character.is_none() && !self.has_vehicle_keys()
    }

    /// A body with these keys set. `None` if they are those of another kind of body.
    pub fn over(&self, body: BodySettings) -> Option<BodySettings> {
        if self.has_vehicle_keys() {
            let vehicle = self.over_vehicle(body.kind::<Vehicle>()?.clone());
            Some(body.with_kind(vehicle))
        } else if let Some(given) = &self.character {
            let mut character = *body.kind::<Character>()?;
            character.set_value(given);
            Some(body.with_kind(character))
        } else {
            Some(body)
        }
    }

    fn has_vehicle_keys(&self) -> bool {
        self.chassis.is_some() || self.gun.is_some() || self.crew != Given::Table(Vec::new())
    }

    fn over_vehicle(&self, mut vehicle: Vehicle) -> Vehicle {
        if let Some(chassis) = &self.chassis {
            // A lower hull keeps its proportions, unless the step is given too.
            let height = chassis.get("height").and_then(Given::number);
            vehicle.max_step = vehicle.max_step.min(height.map_or(f32::MAX, |height| height as f32 * 0.5625));
            vehicle.set_value(chassis);
        }
        if let Some(gun) = &self.gun {
            vehicle.gun.set_value(gun);
        }
        vehicle.crew.set_value(&self.crew);
        vehicle
    }
}

/// The declared keys of one table within an agent's, and what is left of that table.
fn take_part(
    table: &mut Node,
    key: &str,
    declared: &Table,
    others: &[&str],
) -> Result<(Option<Given>, Option<Node>), Problem> {
    let node = table.take(key).map(|entry| entry.node).filter(|node| !node.is_false());
    let read = node.map(|mut node| Ok((declared::take_with(&mut node, declared, others)?, node)));
    read.transpose().map(Option::unzip).map_err(|problem: Problem| problem.under(key))
}

impl GivenBody {
    /// Takes a body's keys out of an agent's table.
    pub fn take(table: &mut Node, roles: &Names) -> Result<Self, Problem> {
        let kind = KindKeys::take(table)?;
        let (movement, rest) = take_part(table, "movement", Movement::table(), &["roles"])?;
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
        Ok(Self { keys: table.take_keys()?, kind, movement, role_movements })
    }

    /// The body, if the keys ask for one. One that is told how to move, but has no brain, gets that of an assault tank or a guard.
    pub(crate) fn read(
        &self,
        table: &Node,
        keys: &mut AgentKeys,
        settings: &Settings,
        brains: &Brains,
    ) -> Result<Option<Body>, Problem> {
        let vehicle = self.vehicle(keys);
        let usual_brain = vehicle.as_ref().map(|_| "assault").or(self.kind.character.as_ref().map(|_| "guard"));
        let wants_brain = (self.keys.patrol.is_some() || self.keys.task.is_some() || self.movement.is_some())
            && table.get("brain").is_none();
        if let Some(name) = usual_brain.filter(|_| wants_brain) {
            keys.brain = OrFalse(Some(Located { value: Name(name.into()), span: table.span }));
        }
        let brain = keys.brain.as_ref().map(|brain| &***brain);
        let is_own = brain.is_some_and(|name| PEOPLE_BRAINS.iter().any(|it| it.0 == name) && brains.replaces(name));
        if let Some((name, span)) = brain.zip(keys.brain.as_ref().map(|brain| brain.span)) {
            if vehicle.is_none() && TANK_BRAINS.iter().any(|it| it.0 == name) {
                return Err(Problem::at(
                    span,
                    format!("the brain `{name}` needs a `vehicle`, such as `vehicle = \"tank\"`"),
                ));
            } else if self.kind.character.is_none() && !is_own && PEOPLE_BRAINS.iter().any(|it| it.0 == name) {
                return Err(Problem::at(
                    span,
                    format!("the brain `{name}` needs a body on foot: add `character = {{}}`"),
                ));
            }
        }
        let is_vehicle = vehicle.is_some();
        let (body, usual_movement) = match (vehicle, &self.kind.character) {
            (Some(vehicle), _) => (BodySettings::new(vehicle), Vehicle::default_movement(brain.unwrap_or_default())),
            (None, Some(given)) => {
                let mut character =
                    if brain == Some("soldier") && !is_own { Character::soldier() } else { Character::new() };
                character.set_value(given);
                (BodySettings::new(character), Character::default_movement(brain.unwrap_or_default()))
            }
            (None, None) => return Ok(None),
        };
        let patrol = self.keys.patrol.iter().flatten().map(|point| point.0);
        let patrol = Task::patrol(patrol).leash(self.keys.leash.map(f32::from));
        let task = self.keys.task.as_ref().and_then(|task| task.task(None)).unwrap_or_default();
        let mut body = body.task(task.before(patrol)).costs(self.costs());
        body.health.greatest = keys.health.map_or(body.health.greatest, f32::from);
        body.health.dying_time = keys.dying_time.0;
        (body.movement, body.role_movements) = self.movements(usual_movement);
        body.check().map_err(|error| located(table, &error))?;
        // A brain of the file's own does not get the senses of a built-in one whose name it has taken.
        let mut outfit = body.agent(brain.map(|brain| if is_own { "" } else { brain }));
        if is_vehicle && settings.given("radio").is_some() {
            // A radio that the scene asks for sends as well as listens.
            outfit.handling.radio = None;
        }
        outfit.brain = brain.map(Into::into);
        Ok(Some(Body { settings: body, outfit, escort: self.keys.task.0.clone().filter(|task| task.ward().is_some()) }))
    }

    fn costs(&self) -> Costs {
        let mut costs = Costs::new();
        costs.factors = self.keys.costs.iter().flatten().map(|(kind, &cost)| (kind.to_lowercase(), cost)).collect();
        costs.forbidden = self.keys.forbidden.iter().flatten().map(|kind| kind.to_lowercase()).collect();
        costs
    }

    /// Its own movement and that of each role, laid over the `usual` one.
    fn movements(&self, usual: Movement) -> (Option<Movement>, BTreeMap<String, Movement>) {
        let over = |mut movement: Movement, given: &Given| {
            movement.set_value(given);
            movement
        };
        let Some(movement) = self.movement.as_ref().map(|given| over(usual, given)) else { return Default::default() };
        let by_role = self.role_movements.iter().map(|(role, given)| (role.clone(), over(movement.clone(), given)));
        (Some(movement.clone()), by_role.collect())
    }

    fn vehicle(&self, keys: &AgentKeys) -> Option<Vehicle> {
        let mut vehicle = self.kind.over_vehicle(match (*self.keys.vehicle)? {
            VehicleWord::Tank => Vehicle::tank(),
            VehicleWord::Car => Vehicle::car(),
        });
        vehicle.health = keys.health.map_or(vehicle.health, f32::from);
        vehicle.crew.formation = self.keys.formation.map(|word| match word {
            FormationWord::Line => Formation::Line,
            FormationWord::Column => Formation::Column,
            FormationWord::Alone => Formation::Alone,
        });
        Some(vehicle)
    }
}

/// Lays an agent's `own` keys over its `kind`, and those over the defaults with `merge`.
///
/// Refuses those of its own that do not go with having a vehicle, or none.
pub fn merged(own: Node, kind: Option<&Node>, merge: impl FnOnce(Node) -> Node) -> Result<Node, Problem> {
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
        } else if !has_vehicle && VEHICLE_KEYS.contains(&&**key) {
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
