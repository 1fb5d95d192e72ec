//! Reading `[defaults]` and every `[[agent]]`.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use hulldown::declared::{Declared, Value};

use hulldown::Agent;
use hulldown::bodies::{BodySettings, Combat, Navigation, Slicing};
use hulldown::characters::Character;
use hulldown::declared::Recent;
use hulldown::rapier3d::prelude::SharedShape;
use hulldown::vehicles::Vehicle;
use xxhash_rust::xxh3::xxh3_64;

use super::motion::{Motion, TRAVELLED};
use super::rig::{self, GivenRig, Rig};
use super::script::TimedCommand;
use super::shapes::Shapes;
use super::timing::Timing;
use crate::format::bodies::{self, GivenBody, check_keys};
use crate::format::brains::{Brains, PEOPLE_BRAINS, TANK_BRAINS};
use crate::format::document::{Node, OrFalse, Problem, Span};
use crate::format::keys::agent::AgentKeys;
use crate::format::keys::obstacle::ShapeKeys;
use crate::format::keys::script::Command;
use crate::format::keys::words::Reference;
use crate::format::kinds::{AgentParts, Kinds, Known};
use crate::format::names::Names;
use crate::format::{Settings, declared, layering};
use crate::limits;

const DEFAULT_RADIUS: f32 = 0.5;

#[derive(Debug)]
pub(crate) struct AgentDefinition {
    pub(crate) name: Arc<str>,
    /// The place of its name.
    pub(crate) span: Span,
    /// Its place among the file's agents; `None` for one of a wave.
    pub(crate) entry: Option<usize>,
    pub(crate) spawn_tick: u64,
    pub(crate) shape: SharedShape,
    /// False if its `parts` are all that it is made of.
    pub(crate) has_shape: bool,
    pub(crate) motion: Motion,
    pub(crate) rig: Option<Box<Rig>>,
    parts: AgentParts,
}

impl Deref for AgentDefinition {
    type Target = AgentParts;

    fn deref(&self) -> &AgentParts {
        &self.parts
    }
}

impl AgentDefinition {
    /// What the `Ai` is given for it. Its luck goes by its name, so that it stays when others are added before it.
    pub(crate) fn agent(&self) -> Agent {
        self.parts.agent().name(self.name.clone()).random_stream(xxh3_64(self.name.as_bytes()))
    }

    /// `None` for one that does not move by itself.
    pub(crate) fn body(&self) -> Option<&BodySettings> {
        self.body.as_ref().map(|body| &body.settings)
    }

    pub(crate) fn vehicle(&self) -> Option<&Vehicle> {
        self.body()?.kind()
    }

    pub(crate) fn character(&self) -> Option<&Character> {
        self.body()?.kind()
    }
}

pub(super) fn read(
    [listed, in_waves]: [Vec<Node>; 2],
    defaults: Option<Node>,
    timing: Timing,
    shapes: &mut Shapes<'_>,
    kinds: &Kinds,
    known: Known<'_>,
) -> Result<(Vec<AgentDefinition>, Names), Problem> {
    let defaults = defaults.unwrap_or_else(Node::empty_table);
    if defaults.weight().saturating_mul(listed.len() + in_waves.len()) > limits::COPIED_VALUES {
        let cause = format!("values in `defaults` times agents are beyond the limit of {}", limits::COPIED_VALUES);
        return Err(Problem::at(defaults.span, cause));
    }
    check_defaults(defaults.clone(), known)?;
    let mut reader = Reader {
        timing,
        shapes,
        kinds,
        known,
        defaults,
        inherited: 0,
        recent: Vec::new(),
        ball: SharedShape::ball(DEFAULT_RADIUS),
    };
    let entries = (0..listed.len()).map(Some).chain(std::iter::repeat(None));
    let agents = listed.into_iter().chain(in_waves).zip(entries).map(|(table, entry)| reader.read(table, entry));
    let mut agents = agents.collect::<Result<Vec<_>, _>>()?;
    agents.sort_by_key(|agent| agent.spawn_tick);

    let mut names = Names::new("agent");
    if let Some(twin) = agents.iter().find(|agent| !names.add(agent.name.clone())) {
        return Err(Problem::at(twin.span, format!("another agent is already named `{}`", twin.name)));
    }
    agents.iter_mut().flat_map(|agent| agent.parts.references()).try_for_each(|other| names.resolve(other))?;
    Ok((agents, names))
}

/// Every state that the agents can be in, if that is known.
pub(super) fn states(agents: &[AgentDefinition], own: &Brains) -> Option<Names> {
    let mut states = Names::of("state", ["idle", "search", "attack"]);
    let brains: BTreeSet<&str> =
        agents.iter().filter_map(|agent| agent.keys.brain.as_ref()).map(|brain| &***brain).collect();
    own.states.iter().for_each(|state| _ = states.add(state.clone()));
    let built_in = TANK_BRAINS.iter().chain(PEOPLE_BRAINS.iter().filter(|(name, _)| !own.replaces(name)));
    for (_, chart) in built_in.filter(|(name, _)| brains.contains(name)) {
        chart.as_ref()?.states.iter().for_each(|state| _ = states.add(state.name.clone()));
    }
    Some(states)
}

/// What is odd about the scene's own brains, by themselves and on the bodies of the agents that run them.
pub(super) fn odd_brains(agents: &[AgentDefinition], script: &[TimedCommand], own: &Brains) -> Vec<Problem> {
    // A file without agents is a profile, and its game may set any value.
    let mut values = vec![hulldown::bodies::HEALTH, hulldown::bodies::RELOAD, hulldown::CAN_REACH, TRAVELLED];
    values.extend(script.iter().filter_map(|timed| match &timed.command {
        Command::Value { name, .. } => Some(&***name),
        _ => None,
    }));
    let mut warnings = own.review.warnings((!agents.is_empty()).then_some(&values[..]));
    let mut seen = BTreeSet::new();
    for agent in agents {
        let Some(brain) = agent.keys.brain.as_ref().map(|brain| &***brain) else { continue };
        let body = agent.vehicle().map(|_| "vehicle").or(agent.character().map(|_| "character"));
        if seen.insert((brain, body)) {
            warnings.extend(own.review.misfits(brain, &agent.name, body));
        }
    }
    warnings
}

/// Refuses bodies that are spread or moved wider than a navmesh can cover.
pub(super) fn check_play_area(
    agents: &[AgentDefinition],
    (script, names): (&[TimedCommand], &Names),
    slicing: Option<Slicing>,
) -> Result<(), Problem> {
    let mut navigation = Navigation::new();
    // It has been checked, and there is no area yet that it could fail to cover.
    _ = navigation.set_slicing(slicing);
    for (agent, body) in agents.iter().filter_map(|agent| Some((agent, agent.body()?))) {
        let places = body.task.places().chain([agent.keys.position.unwrap_or_default().0]);
        navigation.add(&body.traits(), places).map_err(|error| Problem::at(agent.span, error))?;
    }
    for timed in script {
        if let Command::Move { agent: Some(name), position, .. } = &timed.command
            && let Some(body) = agents[names.index_at(name)?].body()
        {
            navigation.add(&body.traits(), [position.0]).map_err(|error| Problem::at(timed.span, error))?;
        }
    }
    Ok(())
}

/// A default is checked even if every agent overrides it.
fn check_defaults(mut defaults: Node, known: Known<'_>) -> Result<(), Problem> {
    if !defaults.is_table() {
        return Err(Problem::at(defaults.span, "`defaults` is one table: start it with `[defaults]`"));
    }
    check_keys(&defaults, &[])?;
    defaults.take_keys::<ShapeKeys>()?;
    declared::take(&mut defaults, Combat::table())?;
    Settings::take(&mut defaults)?;
    GivenBody::take(&mut defaults, known.roles)?;
    match defaults.read::<AgentKeys>()?.name {
        Some(name) => Err(Problem::at(name.span, "`name` cannot be a default, since each agent needs its own")),
        None => Ok(()),
    }
}

struct Reader<'a, 'b> {
    timing: Timing,
    shapes: &'a mut Shapes<'b>,
    kinds: &'a Kinds,
    known: Known<'a>,
    defaults: Node,
    /// How many values agents have had from their kinds.
    inherited: usize,
    recent: Vec<Recent<Value>>,
    ball: SharedShape,
}

impl Reader<'_, '_> {
    /// An agent's own keys over those of its kind, and those over the defaults.
    fn layered(&mut self, own: Node) -> Result<Node, Problem> {
        check_keys(&own, &rig::KEYS)?;
        let name = own.get("kind").or(self.defaults.get("kind")).map(Node::read::<OrFalse<Reference>>);
        let name = name.transpose().map_err(|problem| problem.under("kind"))?.and_then(|name| name.0);
        let Some(kind) = name.map(|name| self.kinds.get(&name)).transpose()? else {
            return bodies::merged(own, None, |own| layering::merged(&self.defaults, own));
        };
        self.inherited += kind.weight();
        if self.inherited > limits::COPIED_VALUES {
            let cause = format!("agents have more values from kinds than the limit of {}", limits::COPIED_VALUES);
            return Err(Problem::at(own.span, cause));
        }
        bodies::merged(own, Some(kind), |own| layering::merged(&self.defaults, own))
    }

    fn read(&mut self, own: Node, entry: Option<usize>) -> Result<AgentDefinition, Problem> {
        let mut table = self.layered(own)?;
        let shape = self.shapes.take_for_agent(&mut table)?;
        let rig = GivenRig::take(&mut table, self.shapes)?;
        let span = table.span;
        let mut parts = AgentParts::read(table, self.known)?;
        parts.settings.share(&mut self.recent);
        let keys = &mut parts.keys;
        let name = keys.name.take().ok_or_else(|| Problem::at(span, "an agent needs a `name`"))?;
        keys.kind.0.as_mut().map_or(Ok(()), |kind| self.kinds.names.resolve(kind))?;
        if entry.is_none() {
            keys.path
                .0
                .iter_mut()
                .flat_map(|path| &mut path.value)
                .for_each(|point| point.at.value.0 += keys.spawn_at.0);
        }
        let start = if entry.is_none() { keys.spawn_at.0 } else { Duration::ZERO };
        let rig = rig.map(|rig| rig.read(start, self.timing).map(Box::new)).transpose()?;
        Ok(AgentDefinition {
            name: name.value.0,
            span: name.span,
            entry,
            spawn_tick: self.timing.first_tick_from(keys.spawn_at.0),
            has_shape: shape.is_some() || rig.as_ref().is_none_or(|rig| rig.parts.is_empty()),
            shape: shape.unwrap_or_else(|| self.ball.clone()),
            rig,
            motion: Motion::take(keys)?,
            parts,
        })
    }
}

/// Refuses a brain that names a mount, a sensor or a probe which none of its agents starts with, and which no `set` gives.
pub(super) fn check_parts_in_brains(
    script: &[TimedCommand],
    agents: &[AgentDefinition],
    own: &Brains,
) -> Result<(), Problem> {
    fn brain_of(agent: &AgentDefinition) -> Option<&str> {
        agent.keys.brain.as_ref().map(|brain| &***brain)
    }
    let mut brains: BTreeSet<&str> = agents.iter().filter_map(brain_of).collect();
    brains.retain(|brain| own.review.names_parts(brain));
    let runners = agents.iter().filter_map(|it| Some((*brains.get(brain_of(it)?)?, it.agent().senses)));
    let sets = script.iter().filter_map(|timed| timed.settings.as_ref());
    let sets = sets.filter(|it| ["mounts", "sensors", "probes"].into_iter().any(|list| it.given(list).is_some()));
    let later = sets.flat_map(|set| brains.iter().map(move |&brain| (brain, set.over(Agent::new()).senses)));
    own.review.check_parts(runners.chain(later), false)
}

/// Refuses a command that names a sensor or a mount which its agent neither starts with nor is given by any `set`.
pub(super) fn check_parts(script: &[TimedCommand], agents: &[AgentDefinition], names: &Names) -> Result<(), Problem> {
    for timed in script {
        let (agent, name, kind, list) = match &timed.command {
            Command::Sensor { agent, sensor, .. } => (agent, sensor, "sensor", "sensors"),
            Command::Point { agent, mount, .. } => (agent, mount, "mount", "mounts"),
            _ => continue,
        };
        let first = agents[names.index_at(agent)?].agent();
        let is_own =
            |set: &&TimedCommand| matches!(&set.command, Command::Set { agent: Some(it), .. } if it.0 == agent.0);
        let changes =
            script.iter().filter(is_own).filter_map(|set| set.settings.as_ref()).filter(|it| it.given(list).is_some());
        let mut known = Vec::new();
        for senses in changes.map(|settings| settings.over(Agent::new()).senses).chain([first.senses]) {
            if kind == "sensor" {
                known.extend(senses.sensors.into_iter().map(|sensor| sensor.name));
            } else {
                known.extend(senses.mounts.into_iter().map(|mount| mount.name));
                known.extend(senses.mount_bodies.into_iter().map(|(name, _)| name));
            }
        }
        if !known.contains(&name.0) {
            return Err(Problem::unknown(name.span, kind, name, known.iter().map(|name| &**name)));
        }
    }
    Ok(())
}
