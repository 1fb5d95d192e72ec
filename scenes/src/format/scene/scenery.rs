//! Reading every `[[light]]` and `[[clue]]`, and checking the commands that change lights and densities.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown::declared::Declared;
use hulldown::{Clue, Error, Light};

use super::obstacles::{self, ObstacleDefinition};
use super::script::TimedCommand;
use super::timing::Timing;
use crate::format::declared;
use crate::format::document::{Node, Problem, keys_of};
use crate::format::keys::scenery::{ClueKeys, LightKeys};
use crate::format::keys::script::Command;
use crate::format::names::Names;

#[derive(Debug)]
pub(crate) struct Scenery {
    pub(crate) ambient: f32,
    /// Those that nobody carries.
    pub(crate) lights: Vec<Light>,
    /// The others, by the name of their carrier.
    pub(crate) carried: BTreeMap<Arc<str>, Vec<Light>>,
    light_names: Names,
    /// The place in the file of each of `lights`.
    pub(crate) light_entries: Vec<usize>,
    /// The clues as in the file.
    pub(crate) listed_clues: Vec<Clue>,
    /// Each with the tick of its spawn, and in that order.
    pub(crate) clues: Vec<(u64, Clue)>,
    pub(crate) clue_names: Names,
}

impl Scenery {
    pub(super) fn read(
        ambient: f32,
        [lights, clues]: [Vec<Node>; 2],
        timing: Timing,
        agents: &Names,
    ) -> Result<Self, Problem> {
        let (light_names, clue_names) = (Names::new("light"), Names::new("clue"));
        let mut scenery = Self {
            ambient,
            lights: Vec::new(),
            carried: BTreeMap::new(),
            light_names,
            light_entries: Vec::new(),
            listed_clues: Vec::new(),
            clues: Vec::new(),
            clue_names,
        };
        for (table, number) in lights.into_iter().zip(1..) {
            let (light, rest) = settings::<Light>(&table, keys_of::<LightKeys>())?;
            let keys: LightKeys = rest.read()?;
            let name = keys.name.map_or_else(|| Arc::from(format!("light {number}")), |name| name.0);
            light.check().map_err(|error| locate(&table, &error))?;
            scenery.light_names.add_shared(name.clone());
            let list = match keys.carried_by {
                Some(carrier) if light.direction.is_some() => {
                    return Err(Problem::at(carrier.span, "a light with a `direction` is a sun, which nobody carries"));
                }
                Some(carrier) => scenery.carried.entry(agents.find_at(&carrier, carrier.span)?.clone()).or_default(),
                None => {
                    scenery.light_entries.push(number - 1);
                    &mut scenery.lights
                }
            };
            list.push(light.name(name));
        }
        for table in clues {
            let (mut clue, rest) = settings::<Clue>(&table, keys_of::<ClueKeys>())?;
            let keys: ClueKeys = rest.read()?;
            clue.check().map_err(|error| locate(&table, &error))?;
            clue.name = keys.name.map(|name| name.0);
            clue.name.iter().for_each(|name| _ = scenery.clue_names.add(name.clone()));
            scenery.listed_clues.push(clue.clone());
            scenery.clues.push((timing.first_tick_from(keys.spawn_at.0), clue));
        }
        scenery.clues.sort_by_key(|&(tick, _)| tick);
        Ok(scenery)
    }

    /// Refuses a command for an unknown light, and a density for an obstacle that cannot have one.
    pub(super) fn check_script(
        &self,
        script: &mut [TimedCommand],
        obstacles: &[ObstacleDefinition],
        names: &Names,
    ) -> Result<(), Problem> {
        script.iter_mut().try_for_each(|timed| match &mut timed.command {
            Command::Light { light, .. } => self.light_names.resolve(light),
            Command::Set { obstacle: Some(name), .. } => {
                obstacles::check_density(obstacles[names.index_at(name)?].shape.as_ref(), name.span)
            }
            _ => Ok(()),
        })
    }
}

/// The declared settings of a table, and the table with only its `others`.
fn settings<T: Declared>(table: &Node, others: &[&str]) -> Result<(T, Node), Problem> {
    let (mut settings, mut rest) = (T::default(), table.clone());
    settings.set_value(&declared::take_with(&mut rest, T::table(), others)?);
    Ok((settings, rest))
}

/// At the key that the error names, if the table has it.
fn locate(table: &Node, error: &Error) -> Problem {
    let key = error.field().and_then(|field| table.get(field.rsplit('.').next()?));
    Problem::at(key.unwrap_or(table).span, error)
}
