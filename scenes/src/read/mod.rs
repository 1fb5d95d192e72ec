//! From a scene's text to a checked definition.

mod agents;
mod defaults;
mod names;
mod obstacles;
mod script;
mod shapes;
mod threat;

use std::path::Path;
use std::time::Duration;

use hulldown::Pool;
use hulldown::rapier3d::prelude::SharedShape;

pub(crate) use agents::AgentDefinition;
pub(crate) use names::Names;
pub(crate) use obstacles::ObstacleDefinition;
pub(crate) use script::Cue;
pub(crate) use shapes::Assets;
pub(crate) use threat::Threat;

use crate::brains::Brains;
use crate::document::{self, Located, Node, Problem, keys_of};
use crate::expect::{Expectation, Vocabulary};
use crate::keys::scene::SceneKeys;
use crate::limits;
use crate::scene::Source;
use crate::timing::Timing;
use shapes::Shapes;

/// The version of the scene format that this reads.
pub(crate) const FORMAT: u64 = 1;
const DEFAULT_TICK_RATE: f64 = 60.0;
const DEFAULT_DURATION: Duration = Duration::from_secs(10);
const MAX_WARNINGS: usize = 20;

/// All that a scene says.
#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) timing: Timing,
    pub(crate) duration: Duration,
    pub(crate) seed: u64,
    pub(crate) ray_budget: Option<u32>,
    pub(crate) pool: Pool,
    pub(crate) threat: Threat,
    pub(crate) brains: Brains,
    /// By the tick of their spawn, then as in the file. So are the agents.
    pub(crate) obstacles: Vec<ObstacleDefinition>,
    pub(crate) obstacle_names: Names,
    pub(crate) agents: Vec<AgentDefinition>,
    pub(crate) agent_names: Names,
    /// By tick, then as in the file.
    pub(crate) script: Vec<Cue>,
    pub(crate) expectations: Vec<Expectation>,
    pub(crate) assets: Assets,
    /// Every mesh and heightfield, once.
    pub(crate) large_shapes: Vec<SharedShape>,
    pub(crate) warnings: Vec<Problem>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    AsWritten,
    /// A program changed the text, and may have left expectations beyond the last tick.
    Edited,
}

pub(crate) fn read(source: &Source, known: &Assets, strictness: Strictness) -> Result<Definition, Problem> {
    let mut root = document::parse(&source.text)?;
    check_format(&mut root)?;
    root.allow_only(&[keys_of::<SceneKeys>(), &["format", "defaults", "obstacle", "agent", "script", "expect"]])?;
    let defaults = root.take("defaults").map(|defaults| defaults.node);
    let [obstacles, agents, script, expectations] =
        ["obstacle", "agent", "script", "expect"].map(|key| list(&mut root, key));
    let (obstacles, agents, script, expectations) = (obstacles?, agents?, script?, expectations?);
    let keys: SceneKeys = root.read()?;

    let timing = Timing { rate: keys.tick_rate.map_or(DEFAULT_TICK_RATE, f64::from) };
    let duration = keys.duration.map_or(DEFAULT_DURATION, |duration| duration.0);
    check_duration(timing, duration).map_err(|cause| Problem::at(keys.duration.unwrap_or_default().span, cause))?;
    let last_tick = timing.last_tick_until(duration);

    let pool = keys.pool.map(|keys| Located { value: keys.pool(), span: keys.span }).unwrap_or_default();
    let brains = known.words.read(&keys.brain, &keys.selector, &pool)?;
    let mut shapes = Shapes::new(source.path.parent().unwrap_or(Path::new("")), known);
    let (obstacles, obstacle_names) = obstacles::read(obstacles, timing, &mut shapes)?;
    let (agents, agent_names) = agents::read(agents, defaults, timing, &mut shapes, &brains)?;
    let mut script = script::read(script, timing, &agent_names, &obstacle_names, &brains)?;
    let threat = Threat::read(keys.threat, &mut script, &agent_names)?;

    let mut roles = Names::new("role");
    if let Some(twin) = pool.roles.iter().find(|role| !roles.add(role.name.clone())) {
        return Err(Problem::at(pool.span, format!("two roles are named `{}`", twin.name)));
    }
    crate::vehicles::check(&agents, &roles)?;
    let vocabulary =
        Vocabulary { agents: &agent_names, roles, threat: &threat, states: agents::states(&agents, &brains) };
    let expectations = expectations.into_iter().map(|table| {
        let expectation = Expectation::read(table, timing, &vocabulary)?;
        match expectation.idleness(timing, last_tick).filter(|_| strictness == Strictness::AsWritten) {
            Some(cause) => Err(Problem::at(expectation.span, cause)),
            None => Ok(expectation),
        }
    });
    let expectations = expectations.collect::<Result<_, _>>()?;

    let mut warnings = shapes.warnings;
    let late = script.iter().filter(|cue| cue.tick > last_tick);
    warnings.extend(late.map(|cue| Problem::at(cue.span, "this command comes after the last tick")));
    let late = agents.iter().filter(|agent| agent.spawn_tick > last_tick);
    warnings.extend(late.map(|agent| Problem::at(agent.span, "this agent spawns after the last tick")));
    if agents.is_empty() && obstacles.is_empty() {
        warnings.push(Problem::at(root.span, "the scene is empty: it has no agents and no obstacles"));
    }
    warnings.truncate(MAX_WARNINGS);
    let file_name = || source.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let definition = Definition {
        name: keys.name.unwrap_or_else(file_name),
        timing,
        duration,
        seed: keys.seed,
        ray_budget: keys.ray_budget,
        pool: pool.value,
        threat,
        brains,
        obstacles,
        obstacle_names,
        agents,
        agent_names,
        script,
        expectations,
        assets: shapes.assets,
        large_shapes: shapes.large,
        warnings,
    };
    Ok(definition)
}

/// Comes first, since a newer format is the cause of any unknown key.
fn check_format(root: &mut Node) -> Result<(), Problem> {
    match root.take_value::<Located<u64>>("format")? {
        Some(Located { value, span }) if value > FORMAT => {
            Err(Problem::at(span, format!("format {value} is newer than this Hulldown, which reads format {FORMAT}")))
        }
        Some(Located { value: 0, span }) => Err(Problem::at(span, "there is no format 0: write `format = 1`")),
        _ => Ok(()),
    }
}

fn list(root: &mut Node, key: &str) -> Result<Vec<Node>, Problem> {
    let tables = root.take_tables(key)?;
    match tables.get(limits::ENTRIES) {
        Some(beyond) => {
            Err(Problem::at(beyond.span, format!("more `{key}` entries than the limit of {}", limits::ENTRIES)))
        }
        None => Ok(tables),
    }
}

pub(crate) fn check_duration(timing: Timing, duration: Duration) -> Result<(), String> {
    if timing.last_tick_until(duration) > limits::TICKS || duration.as_secs_f64() > limits::SECONDS {
        let (seconds, rate) = (duration.as_secs_f64(), timing.rate);
        return Err(format!("a `duration` of {seconds} s at {rate} Hz is beyond the limit of {} ticks", limits::TICKS));
    }
    Ok(())
}

/// The keys of a text that decide what happens on each tick.
pub(crate) fn essence(text: &str) -> Option<serde_json::Value> {
    let mut root = document::parse(text).ok()?;
    for key in ["format", "name", "duration", "expect"] {
        root.take(key);
    }
    root.read().ok()
}
