//! Changing a running game by the keys of scene files.

use hulldown::bodies::{Combat, HEALTH, Task};
use hulldown::declared::{Declared, Settable, Value};
use hulldown::{Agent, AgentId, AiWorld, Error, Field, Life, Light, Member};
use hulldown_files::spelling;
use hulldown_profiles::format::bodies::KindKeys;
use hulldown_profiles::format::declared;
use hulldown_profiles::format::document::{self, Node, Problem};
use hulldown_profiles::format::keys::numbers::Point;
use hulldown_profiles::format::settings::Settings;

use super::commands::{give_task, in_words, name_of};
use super::game::Game;

/// The keys of an agent that are no part of its senses and its handler.
const OWN_KEYS: [&str; 4] = ["brain", "registered", HEALTH, "patrol"];

/// Sets a key such as `agent.guard.sight.range`, and says what has changed.
pub(super) fn set(game: &mut dyn Game, key: &str, value: &str) -> Result<String, String> {
    let changed = match (game.set(key, value), key.split_once('.')) {
        (Some(own), _) => return own.map(|()| format!("{key} = {value}")),
        (_, Some(("defaults", rest))) => {
            let everyone = game.ai().roster().ids().to_vec();
            set_on(game, &everyone, rest, value)
        }
        (_, Some((list @ ("agent" | "kind"), rest))) => {
            let label = |member: &Member| match list {
                "agent" => Some(name_of(game.ai(), member.id())),
                _ => member.profile().kind.as_deref().map(str::to_owned),
            };
            let all = game.ai().roster().iter().filter_map(|member| Some((member.id(), label(member)?))).collect();
            pick(all, list, rest).and_then(|(agents, key)| set_on(game, &agents, key, value))
        }
        (_, Some(("light", rest))) => set_lights(game, rest, value),
        (_, None) if key == "ambient" => value
            .trim()
            .parse()
            .map_err(|_| "it must be a number".to_owned())
            .and_then(|ambient| game.ai_mut().set_ambient(ambient).map_err(|error| error.to_string())),
        _ => Err("a game has `ambient`, `defaults.KEY`, `agent.NAME.KEY`, `kind.NAME.KEY` and `light.NAME.KEY`".into()),
    };
    changed.map(|()| format!("{key} = {value}")).map_err(|cause| format!("cannot set {key}={value}: {cause}"))
}

/// Those whom `path` starts with, and the key that follows: by name, by `prefix*`, or by number from 1.
fn pick<'k, T: Copy>(all: Vec<(T, String)>, list: &str, path: &'k str) -> Result<(Vec<T>, &'k str), String> {
    let is_name = |who: &str| all.iter().any(|(_, name)| name == who);
    // A name may hold dots itself, so the longest one that fits is meant.
    let mut splits = path.rmatch_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
    let split = splits.find(|(who, _)| is_name(who)).or_else(|| path.split_once('.'));
    let (who, key) = split.ok_or_else(|| format!("write the key as `{list}.NAME.KEY`"))?;
    let is_exact = is_name(who);
    let is_meant = |place: usize, name: &str| match who.strip_suffix('*') {
        _ if is_exact => name == who,
        Some(prefix) => name.starts_with(prefix),
        None => list != "kind" && who.parse() == Ok(place + 1) || name.to_lowercase() == who.to_lowercase(),
    };
    let meant = all.iter().enumerate().filter(|(place, (_, name))| is_meant(*place, name));
    let picked: Vec<_> = meant.map(|(_, (id, _))| *id).collect();
    if picked.is_empty() {
        let names: std::collections::BTreeSet<_> = all.iter().map(|(_, name)| name.as_str()).collect();
        return Err(spelling::unknown(list, who, names));
    }
    Ok((picked, key))
}

/// A table with that one key. A value that is not TOML is taken as text.
fn table(key: &str, value: &str) -> Result<Node, Problem> {
    let quoted = || document::parse(&format!("{key} = {}", Field::from(value.trim())), 0);
    if value.contains('\n') { quoted() } else { document::parse(&format!("{key} = {value}"), 0).or_else(|_| quoted()) }
}

fn set_lights(game: &mut dyn Game, path: &str, value: &str) -> Result<(), String> {
    let lights = game.ai().sensors().lights();
    let all = lights.map(|(id, light)| (id, light.name.as_deref().unwrap_or_default().to_owned())).collect();
    let (lights, key) = pick(all, "light", path)?;
    let given = table(key, value).and_then(|mut table| declared::take_with(&mut table, Light::table(), &[]));
    let given = given.map_err(|problem| problem.to_string())?;
    let changed = lights.into_iter().filter_map(|id| {
        let mut light = game.ai().sensors().light(id)?.clone();
        light.set_value(&given);
        Some(light.check().map(|()| (id, light)))
    });
    let changed = changed.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
    changed.into_iter().try_for_each(|(id, light)| game.ai_mut().edit_light(id, |_| light)).map_err(|it| it.to_string())
}

/// What one key does to an agent.
struct Change {
    settings: Settings,
    brain: Option<Option<String>>,
    registered: Option<bool>,
    health: Option<f32>,
    patrol: Option<Task>,
    kind: KindKeys,
    combat: Value,
}

impl Change {
    fn read(key: &str, value: &str) -> Result<Self, Problem> {
        let mut table = table(key, value)?;
        if let Some(entry) = table.take("vehicle") {
            return Err(Problem::at(entry.span, "`vehicle` counts only at a spawn: set the keys of its `chassis`"));
        }
        let (kind, combat) = (KindKeys::take(&mut table)?, declared::take(&mut table, Combat::table())?);
        Settings::allow_only(&table, &[&OWN_KEYS])?;
        let points = table.take_value::<document::OrFalse<Vec<Point>>>("patrol")?;
        Ok(Self {
            brain: table.take_value::<document::OrFalse<String>>("brain")?.map(|brain| brain.0),
            registered: table.take_value("registered")?,
            health: table.take_value(HEALTH)?,
            patrol: points.map(|points| Task::patrol(points.0.into_iter().flatten().map(|point| point.0))),
            settings: Settings::take(&mut table)?,
            kind,
            combat,
        })
    }

    fn over(&self, agent: Agent) -> Agent {
        let mut agent = self.settings.over(agent);
        agent.registered = self.registered.unwrap_or(agent.registered);
        if let Some(brain) = &self.brain {
            agent.brain = brain.as_deref().map(Into::into);
        }
        agent
    }

    fn is_of_the_body(&self) -> bool {
        !self.kind.is_empty() || self.combat != Value::Table(Vec::new())
    }

    fn change_body(&self, world: &mut AiWorld, agent: AgentId) -> Result<(), Error> {
        if !self.kind.is_empty() {
            let body = world.body(agent).and_then(|body| self.kind.over(body.clone()));
            let body = body.ok_or(Error::lacks(agent, "body with that key"))?;
            return world.edit_body(agent, |_| body);
        }
        let mut combat = world.combat(agent).cloned().unwrap_or_default();
        combat.set_value(&self.combat);
        world.set_combat(agent, combat)
    }

    /// What would be refused once some agents had been changed already.
    fn check(&self, game: &dyn Game, agent: AgentId, settings: &Agent) -> Result<(), Error> {
        if self.patrol.is_some() {
            game.world()
                .and_then(|world| world.body(agent))
                .ok_or(Error::lacks(agent, "body that an `AiWorld` moves"))?;
        }
        if let Some(health) = self.health {
            let own = game.world().and_then(|world| world.health_settings(agent));
            Error::check_range(HEALTH, health, 0.0..=own.map_or(f32::MAX, |own| own.greatest))?;
        }
        game.ai().check(settings)
    }

    fn apply(&self, game: &mut dyn Game, agent: AgentId, settings: Agent) -> Result<(), Error> {
        game.ai_mut().edit(agent, |_| settings.into())?;
        self.patrol.clone().map_or(Ok(()), |task| give_task(game, agent, task))?;
        let life: Option<Life> = self.settings.life();
        match game.world_mut().filter(|world| world.health(agent).is_some()) {
            Some(world) => {
                self.health.map_or(Ok(()), |health| world.set_health(agent, health))?;
                life.map_or(Ok(()), |life| world.set_life(agent, life))
            }
            None => {
                self.health.map_or(Ok(()), |health| game.ai_mut().set_value(agent, HEALTH, health))?;
                life.map_or(Ok(()), |life| game.ai_mut().set_life(agent, life))
            }
        }
    }
}

/// Sets a key of an agent, such as `sight.range`, on all of them or on none.
pub(super) fn set_on(game: &mut dyn Game, agents: &[AgentId], key: &str, value: &str) -> Result<(), String> {
    let change = Change::read(key, value).map_err(|problem| problem.to_string())?;
    if change.settings.initial_target().is_some() {
        return Err("`initial_target` counts only at a spawn".to_owned());
    }
    if change.is_of_the_body() {
        let world = game.world_mut().ok_or("only an `AiWorld` has bodies and weapons")?;
        let change_all = |world: &mut AiWorld| agents.iter().try_for_each(|&agent| change.change_body(world, agent));
        // A rehearsal on a copy finds every refusal before anything has changed.
        let changed = change_all(&mut world.clone()).and_then(|()| change_all(world));
        return changed.map_err(|error| in_words(game.ai(), &error));
    }
    let find = |name: &str| {
        let mut all = game.ai().roster().ids().iter().copied();
        all.find(|&other| name_of(game.ai(), other) == name).ok_or_else(|| format!("there is no agent `{name}`"))
    };
    let foe = change.settings.fight_only().map(|foe| foe.0.as_ref().map(|name| find(name)).transpose()).transpose()?;
    let changed = agents.iter().map(|&agent| {
        let mut settings = change.over(game.ai().agent(agent).ok_or(Error::UnknownAgent(agent))?);
        settings.profile.rules.fight_only = foe.unwrap_or(settings.profile.rules.fight_only);
        change.check(game, agent, &settings).map(|()| (agent, settings))
    });
    let changed = changed.collect::<Result<Vec<_>, Error>>();
    let applied =
        changed.and_then(|all| all.into_iter().try_for_each(|(agent, settings)| change.apply(game, agent, settings)));
    applied.map_err(|error| in_words(game.ai(), &error))
}
