//! Reading `[defaults]` and every `[[agent]]`.

use std::collections::BTreeSet;
use std::sync::Arc;

use hulldown::Brain;
use hulldown::rapier3d::prelude::SharedShape;
use hulldown_vehicles::Briefing;

use super::shapes::{Form, Shapes};
use super::{Names, defaults};
use crate::brains::Brains;
use crate::document::{Node, Problem, Span, Value, keys_of};
use crate::keys::agent::{AgentKeys, SettingKeys};
use crate::keys::obstacle::ShapeKeys;
use crate::limits;
use crate::motion::Motion;
use crate::timing::Timing;
use crate::vehicles::{self, keys::VehicleKeys};

const DEFAULT_RADIUS: f32 = 0.5;
const DEFAULT_HEALTH: f32 = 100.0;

#[derive(Debug)]
pub(crate) struct AgentDefinition {
    pub(crate) name: Arc<str>,
    /// The place of its name.
    pub(crate) span: Span,
    pub(crate) spawn_tick: u64,
    pub(crate) shape: SharedShape,
    pub(crate) motion: Motion,
    pub(crate) keys: AgentKeys,
    pub(crate) settings: SettingKeys,
    pub(crate) vehicle: VehicleKeys,
    pub(crate) briefing: Option<Briefing>,
}

impl AgentDefinition {
    /// Its health at first, which is also the greatest.
    pub(crate) fn health(&self) -> f32 {
        let usual = self.briefing.as_ref().map_or(DEFAULT_HEALTH, |briefing| briefing.vehicle.health);
        self.keys.health.map_or(usual, f32::from)
    }
}

pub(super) fn read(
    tables: Vec<Node>,
    defaults: Option<Node>,
    timing: Timing,
    shapes: &mut Shapes<'_>,
    brains: &Brains,
) -> Result<(Vec<AgentDefinition>, Names), Problem> {
    let defaults = defaults.unwrap_or(Node { span: Span::default(), value: Value::Table(Vec::new()) });
    if defaults.weight().saturating_mul(tables.len()) > limits::COPIED_VALUES {
        let cause = format!("values in `defaults` times agents are beyond the limit of {}", limits::COPIED_VALUES);
        return Err(Problem::at(defaults.span, cause));
    }
    check_defaults(defaults.clone())?;
    let mut reader = Reader { timing, shapes, brains, ball: SharedShape::ball(DEFAULT_RADIUS) };
    let agents =
        tables.into_iter().map(|table| reader.read(vehicles::merged(table, |own| defaults::merged(&defaults, own))?));
    let mut agents = agents.collect::<Result<Vec<_>, _>>()?;
    agents.sort_by_key(|agent| agent.spawn_tick);

    let mut names = Names::new("agent");
    if let Some(twin) = agents.iter().find(|agent| !names.add(agent.name.clone())) {
        return Err(Problem::at(twin.span, format!("another agent is already named `{}`", twin.name)));
    }
    agents.iter_mut().flat_map(|agent| agent.settings.references()).try_for_each(|other| names.resolve(other))?;
    Ok((agents, names))
}

/// Every state that the agents can be in, if that is known.
pub(super) fn states(agents: &[AgentDefinition], own: &Brains) -> Option<Names> {
    let mut states = Names::of("state", ["idle", "search", "attack"]);
    let brains: BTreeSet<&str> =
        agents.iter().filter_map(|agent| agent.keys.brain.as_ref()).map(|brain| &***brain).collect();
    own.states.iter().for_each(|state| _ = states.add(state.clone()));
    for tactics in brains.into_iter().filter_map(vehicles::tactics) {
        tactics.chart()?.states.into_iter().for_each(|state| _ = states.add(state.name));
    }
    Some(states)
}

fn check_keys(table: &Node) -> Result<(), Problem> {
    table.allow_only(&[
        keys_of::<AgentKeys>(),
        keys_of::<SettingKeys>(),
        keys_of::<ShapeKeys>(),
        keys_of::<VehicleKeys>(),
    ])
}

/// A default is checked even if every agent overrides it.
fn check_defaults(mut defaults: Node) -> Result<(), Problem> {
    if !defaults.is_table() {
        return Err(Problem::at(defaults.span, "`defaults` is one table: start it with `[defaults]`"));
    }
    check_keys(&defaults)?;
    defaults.take_keys::<ShapeKeys>()?;
    defaults.take_keys::<SettingKeys>()?;
    defaults.take_keys::<VehicleKeys>()?;
    match defaults.read::<AgentKeys>()?.name {
        Some(name) => Err(Problem::at(name.span, "`name` cannot be a default, since each agent needs its own")),
        None => Ok(()),
    }
}

struct Reader<'a, 'b> {
    timing: Timing,
    shapes: &'a mut Shapes<'b>,
    brains: &'a Brains,
    ball: SharedShape,
}

impl Reader<'_, '_> {
    fn read(&mut self, mut table: Node) -> Result<AgentDefinition, Problem> {
        check_keys(&table)?;
        let shape_span = table.get("plane").or(table.get("mesh")).map_or(table.span, |shape| shape.span);
        let shape = match self.shapes.take(&mut table)? {
            Form::NotGiven => self.ball.clone(),
            Form::Shape(shape) if shape.as_halfspace().is_none() => shape,
            Form::Shape(_) => return Err(Problem::at(shape_span, "an agent cannot be a `plane`, which has no bounds")),
            Form::Faceless => return Err(Problem::at(shape_span, "an agent's mesh needs faces, and this has none")),
        };
        let mut settings: SettingKeys = table.take_keys()?;
        self.brains.resolve_selector(&mut settings)?;
        let places = table.get("vehicle").map(|_| table.clone());
        let vehicle: VehicleKeys = table.take_keys()?;
        let mut keys: AgentKeys = table.read()?;
        let name = keys.name.take().ok_or_else(|| Problem::at(table.span, "an agent needs a `name`"))?;
        keys.brain.0.as_mut().map_or(Ok(()), |brain| self.brains.names.resolve(brain))?;
        let briefing = vehicles::brief(places.as_ref().unwrap_or(&table), &vehicle, &mut keys)?;
        Ok(AgentDefinition {
            name: name.value.0,
            span: name.span,
            spawn_tick: self.timing.first_tick_from(keys.spawn_at.0),
            shape,
            motion: Motion::take(&mut keys)?,
            keys,
            settings,
            vehicle,
            briefing,
        })
    }
}
