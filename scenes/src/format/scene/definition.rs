//! From a scene's text to a checked definition.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hulldown::Pool;
use hulldown::bodies::Slicing;
use hulldown::declared::{Declared, Settable};
use hulldown::nav;
use hulldown::rapier3d::prelude::SharedShape;

use super::agents::{self, AgentDefinition};
use super::audit_expectation::AuditExpectation;
use super::expectation::Expectation;
use super::expectation_keys::Nameable;
use super::navigation;
use super::obstacles::{self, ObstacleDefinition};
use super::scenery::Scenery;
use super::script::{self, TimedCommand};
use super::shapes::{Assets, Shapes};
use super::threat::Threat;
use super::timing::Timing;
use super::waves;
use super::wins::{self, Win};
use crate::format::brains::Brains;
use crate::format::declared;
use crate::format::document::{self, Node, Problem, keys_of};
use crate::format::keys::scene::{DefinedKeys, PoolKeys, SceneKeys};
use crate::format::kinds::Known;
use crate::format::names::Names;
use crate::limits;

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
    pub(crate) slicing: Option<Slicing>,
    /// Its areas and links.
    pub(crate) level: nav::Level,
    /// The links that are tied to a platform, and the place of each platform among the obstacles.
    pub(crate) platforms: Vec<(String, usize)>,
    /// The places of the obstacles that have a path.
    pub(crate) moving_obstacles: Vec<usize>,
    pub(crate) pool: Pool,
    pub(crate) threat: Threat,
    pub(crate) brains: Brains,
    /// By the tick of their spawn, then as in the file. So are the agents.
    pub(crate) obstacles: Vec<ObstacleDefinition>,
    pub(crate) obstacle_names: Names,
    pub(crate) agents: Vec<AgentDefinition>,
    pub(crate) agent_names: Names,
    pub(crate) kind_names: Vec<Arc<str>>,
    pub(crate) scenery: Scenery,
    /// By tick, then as in the file.
    pub(crate) script: Vec<TimedCommand>,
    pub(crate) wins: Vec<Win>,
    pub(crate) expectations: Vec<Expectation>,
    pub(crate) audits: Vec<AuditExpectation>,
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

pub(crate) fn read(mut root: Node, path: &Path, known: &Assets, strictness: Strictness) -> Result<Definition, Problem> {
    let tables = [
        "format",
        "include",
        "kind",
        "navigation",
        "pool",
        "threat",
        "defaults",
        "obstacle",
        "light",
        "clue",
        "agent",
        "script",
        "win",
        "expect",
    ];
    root.allow_only(&[keys_of::<SceneKeys>(), keys_of::<DefinedKeys>(), &tables])?;
    let [pool, threat, slicing] = ["pool", "threat", "navigation"].map(|key| root.take(key).map(|entry| entry.node));
    let lights_and_clues = [list(&mut root, "light")?, list(&mut root, "clue")?];
    let first_light = lights_and_clues[0].first().map(|light| light.span);
    let (kinds, defined) = (root.take_tables("kind")?, root.take_keys::<DefinedKeys>()?);
    let defaults = root.take("defaults").map(|defaults| defaults.node);
    let [obstacles, agents, script, expectations] =
        ["obstacle", "agent", "script", "expect"].map(|key| list(&mut root, key));
    let (obstacles, agents, mut script, expectations) = (obstacles?, agents?, script?, expectations?);
    let (waves, wins) = (waves::take(&mut script, agents.len())?, list(&mut root, "win")?);
    let keys: SceneKeys = root.read()?;

    let timing = Timing { rate: keys.tick_rate.map_or(DEFAULT_TICK_RATE, f64::from) };
    let duration = keys.duration.map_or(DEFAULT_DURATION, |duration| duration.0);
    check_duration(timing, duration).map_err(|cause| Problem::at(keys.duration.unwrap_or_default().span, cause))?;
    let last_tick = timing.last_tick_until(duration);

    let (pool, roles) = read_pool(pool.unwrap_or_else(Node::empty_table))?;
    let brains = known.words.read_brains(&defined, &pool)?;
    let mut shapes = Shapes::new(path.parent().unwrap_or(Path::new("")), known);
    let (obstacles, obstacle_names) = obstacles::read(obstacles, timing, &mut shapes)?;
    let platforms = navigation::platforms(&keys, &obstacles, &obstacle_names)?;
    let nameable = Known { brains: &brains, roles: &roles };
    let kinds = known.words.read_kinds(kinds, nameable)?;
    let (agents, agent_names) = agents::read([agents, waves], defaults, timing, &mut shapes, &kinds, nameable)?;
    let script = script::read(script, timing, &agent_names, &obstacle_names, &brains)?;
    agents::check_parts(&script, &agents, &agent_names)?;
    agents::check_parts_in_brains(&script, &agents, &brains)?;
    let mut script = obstacles::with_marked_parts(script, &obstacles, &obstacle_names)?;
    let scenery = Scenery::read(keys.ambient.map_or(1.0, f32::from), lights_and_clues, timing, &agent_names)?;
    scenery.check_script(&mut script, &obstacles, &obstacle_names)?;
    let threat = Threat::read(threat, &mut script, &agent_names)?;
    let (slicing, level) = (navigation::slicing(slicing)?, navigation::level(&keys, &obstacles, &obstacle_names)?);
    wins::check_tasks(&script, &agents, &agent_names)?;
    let wins = wins::read(&wins, &agents, &agent_names)?;
    navigation::check_doors(&obstacles, &obstacle_names, &script)?;

    let states = agents::states(&agents, &brains);
    let nameable = Nameable { agents: &agent_names, clues: &scenery.clue_names, roles, threat: &threat, states };
    let (audits, expectations): (Vec<_>, Vec<_>) = expectations.into_iter().partition(AuditExpectation::is_meant);
    let audits = audits.iter().map(|table| AuditExpectation::read(table, &agent_names)).collect::<Result<_, _>>()?;
    let expectations = expectations.into_iter().map(|table| {
        let expectation = Expectation::read(table, timing, &nameable)?;
        match expectation.idleness(timing, last_tick).filter(|_| strictness == Strictness::AsWritten) {
            Some(cause) => Err(Problem::at(expectation.span, cause)),
            None => Ok(expectation),
        }
    });
    let expectations = expectations.collect::<Result<_, _>>()?;

    agents::check_play_area(&agents, (&script, &agent_names), slicing)?;

    let mut warnings = shapes.warnings;
    warnings.extend(navigation::unknown_kinds(&agents, &level));
    warnings.extend(agents::odd_brains(&agents, &script, &brains));
    let late = script.iter().filter(|timed| timed.tick > last_tick);
    warnings.extend(late.map(|timed| Problem::at(timed.span, "this command comes after the last tick")));
    let late = agents.iter().filter(|agent| agent.spawn_tick > last_tick);
    warnings.extend(late.map(|agent| Problem::at(agent.span, "this agent spawns after the last tick")));
    if agents.is_empty() && obstacles.is_empty() && kinds.iter().next().is_none() {
        warnings.push(Problem::at(root.span, "the scene is empty: it has no agents and no obstacles"));
    }
    if let Some(span) = first_light.filter(|_| scenery.ambient >= 1.0) {
        warnings.push(Problem::at(span, "no light makes a difference while `ambient` is 1"));
    }
    warnings.truncate(MAX_WARNINGS);
    let file_name = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let definition = Definition {
        name: keys.name.unwrap_or_else(file_name),
        timing,
        duration,
        seed: keys.seed,
        ray_budget: keys.ray_budget,
        slicing,
        level,
        platforms,
        moving_obstacles: (0..obstacles.len()).filter(|&index| obstacles[index].motion.is_some()).collect(),
        pool,
        threat,
        brains,
        obstacles,
        obstacle_names,
        agents,
        agent_names,
        kind_names: kinds.names.iter().cloned().collect(),
        scenery,
        script,
        wins,
        expectations,
        audits,
        assets: shapes.assets,
        large_shapes: shapes.large,
        warnings,
    };
    Ok(definition)
}

fn read_pool(mut table: Node) -> Result<(Pool, Names), Problem> {
    let (mut pool, mut names) = (Pool::new(), Names::new("role"));
    pool.set_value(
        &declared::take_with(&mut table, Pool::table(), keys_of::<PoolKeys>()).map_err(|it| it.under("pool"))?,
    );
    pool.roles = table.read::<PoolKeys>()?.roles().unwrap_or(pool.roles);
    match pool.roles.iter().find(|role| !names.add(role.name.clone())) {
        Some(twin) => Err(Problem::at(table.span, format!("two roles are named `{}`", twin.name))),
        None => Ok((pool, names)),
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
    let mut root = document::parse(text, 0).ok()?;
    for key in ["format", "name", "duration", "expect"] {
        root.take(key);
    }
    root.read().ok()
}
