//! Profile files, for a game that tunes its agents without a scene.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hulldown::bodies::{BodySettings, Combat, Health, Physics, ShapePhysics};
use hulldown::{Agent, AgentId, Ai, AiWorld, Error, Selector, Shapes};

use crate::carry::{body_carried_over, carried_over, combat_carried_over, health_carried_over};
use crate::extensions::AnySettings;
use crate::format::brains::Brains;
use crate::format::document::{Node, Problem};
use crate::format::includes::{Includes, check_profile_keys};
use crate::format::keys::DefinedKeys;
use crate::format::kinds::Known;
use crate::format::names::Names;
use crate::{Extensions, FileError, ProfileFiles, files, limits};

type KindsByName = BTreeMap<Arc<str>, Kind>;

/// What the keys of one kind come to.
#[derive(Clone)]
struct Kind {
    agent: Agent,
    body: Option<BodySettings>,
    health: Health,
    combat: Combat,
    tables: Vec<AnySettings>,
}

impl Kind {
    /// Gives an agent's body, health and weapons what has changed since `old`. False if nothing has.
    fn carry_over(
        &self,
        old: &Self,
        world: &mut AiWorld,
        physics: &mut dyn Physics,
        agent: AgentId,
    ) -> Result<bool, Error> {
        if let Some(((old, new), current)) = old.body.as_ref().zip(self.body.as_ref()).zip(world.body(agent)) {
            let body = body_carried_over(old, new, current.clone());
            let has_changed = body != *current;
            return if has_changed { world.replace_body(physics, agent, body).map(|()| true) } else { Ok(false) };
        }
        let Some(health) = world.health_settings(agent).cloned() else { return Ok(false) };
        if old.health != self.health {
            world.set_health_settings(agent, health_carried_over(&old.health, &self.health, health))?;
        }
        if old.combat != self.combat {
            let combat = world.combat(agent).cloned().unwrap_or_default();
            world.set_combat(agent, combat_carried_over(&old.combat, &self.combat, combat))?;
        }
        Ok(old.health != self.health || old.combat != self.combat)
    }
}

/// Named kinds of agent, with their brains and selectors, read from a file in the keys of scenes.
///
/// ```
/// use hulldown::prelude::*;
/// use hulldown_profiles::Profiles;
///
/// let mut ai = Ai::new();
/// let text = "kind = [{ name = 'guard', sight = { fov = 90 } }, { name = 'elite', extends = 'guard', team = 1 }]";
/// let profiles = Profiles::parse(text, "guards.toml", &mut ai)?;
/// assert_eq!(profiles.agent("elite")?.senses.sight, Some(Sight::new().fov_degrees(90.0)));
/// # Ok::<(), hulldown_profiles::FileError>(())
/// ```
#[derive(Clone)]
pub struct Profiles {
    path: PathBuf,
    included: Vec<PathBuf>,
    extensions: Extensions,
    names: Arc<Names>,
    /// Also the kinds that the file once had, since agents may still be of them.
    kinds: KindsByName,
}

impl Profiles {
    /// Reads a file, and adds its brains and selectors to `ai`. After an error, `ai` is as it was.
    ///
    /// Kinds may name the brains, selectors and roles that `ai` has by now.
    pub fn load(path: impl AsRef<Path>, ai: &mut Ai) -> Result<Self, FileError> {
        let mut profiles = Self::empty(path.as_ref(), Extensions::new());
        profiles.reload(ai).map(|_| profiles)
    }

    /// Like [`load`](Self::load), for a file that uses a game's own actions, conditions or settings.
    pub fn load_with(
        path: impl AsRef<Path>,
        extensions: impl Into<Extensions>,
        ai: &mut Ai,
    ) -> Result<Self, FileError> {
        let mut profiles = Self::empty(path.as_ref(), extensions.into());
        profiles.reload(ai).map(|_| profiles)
    }

    /// Like [`load`](Self::load), from text. Errors name `path`, and what it includes is looked for beside that.
    pub fn parse(text: &str, path: impl AsRef<Path>, ai: &mut Ai) -> Result<Self, FileError> {
        let mut profiles = Self::empty(path.as_ref(), Extensions::new());
        profiles.reload_text(text, ai).map(|_| profiles)
    }

    /// Like [`parse`](Self::parse), for a file that uses a game's own actions, conditions or settings.
    pub fn parse_with(
        text: &str,
        path: impl AsRef<Path>,
        extensions: impl Into<Extensions>,
        ai: &mut Ai,
    ) -> Result<Self, FileError> {
        let mut profiles = Self::empty(path.as_ref(), extensions.into());
        profiles.reload_text(text, ai).map(|_| profiles)
    }

    /// Like [`parse_with`](Self::parse_with), from files that the game has read itself.
    pub fn from_files(files: &ProfileFiles, extensions: impl Into<Extensions>, ai: &mut Ai) -> Result<Self, FileError> {
        let mut profiles = Self::empty(&files.path, extensions.into());
        profiles.replace(&files.text, &mut files.included.clone(), ai).map(|_| profiles)
    }

    /// Reads the file again, replaces its brains and selectors, and carries each key that has changed over to the agents
    /// of that kind. Gives those agents. After an error nothing has changed.
    ///
    /// Agents keep their targets, timers and states, and whatever the game has set that the edit leaves alone.
    /// With an `AiWorld`, call [`reload_world`](Self::reload_world), which reaches their bodies too.
    pub fn reload(&mut self, ai: &mut Ai) -> Result<Vec<AgentId>, FileError> {
        self.reload_text(&self.read_text()?, ai)
    }

    /// Like [`reload`](Self::reload), for a game that reads its files itself.
    pub fn reload_text(&mut self, text: &str, ai: &mut Ai) -> Result<Vec<AgentId>, FileError> {
        self.replace(text, &mut Includes::default(), ai)
    }

    /// Like [`reload`](Self::reload), and carries over the changes to bodies, weapons, tasks and greatest health as well.
    pub fn reload_world(&mut self, world: &mut AiWorld, physics: &mut dyn Physics) -> Result<Vec<AgentId>, FileError> {
        self.reload_world_text(&self.read_text()?, world, physics)
    }

    /// Like [`reload_world`](Self::reload_world), for a game that reads its files itself.
    pub fn reload_world_text(
        &mut self,
        text: &str,
        world: &mut AiWorld,
        physics: &mut dyn Physics,
    ) -> Result<Vec<AgentId>, FileError> {
        // A rehearsal on copies finds every refusal before anything has changed.
        let mut included = Includes::default();
        let (rehearsal, no_physics) = (&mut world.clone(), &mut ShapePhysics::new(Shapes::new()));
        self.clone().replace_in_world((text, &mut included), rehearsal, no_physics)?;
        self.replace_in_world((text, &mut included), world, physics)
    }

    fn replace_in_world(
        &mut self,
        (text, included): (&str, &mut Includes),
        world: &mut AiWorld,
        physics: &mut dyn Physics,
    ) -> Result<Vec<AgentId>, FileError> {
        let before = self.kinds.clone();
        let mut edited = self.replace(text, included, world.ai_mut())?;
        let members = world.ai().roster().iter().filter_map(|it| Some((it.id(), it.profile().kind.clone()?)));
        for (agent, name) in members.collect::<Vec<_>>() {
            let Some((old, new)) = before.get(&name).zip(self.kinds.get(&name)) else { continue };
            let has_changed =
                new.carry_over(old, world, physics, agent).map_err(|error| self.refusal(agent, &error))?;
            edited.extend(has_changed.then_some(agent));
        }
        edited.sort_unstable();
        edited.dedup();
        Ok(edited)
    }

    fn read_text(&self) -> Result<String, FileError> {
        files::decode(&self.path, &files::read(&self.path, limits::SCENE_BYTES)?)
    }

    fn refusal(&self, agent: AgentId, error: &Error) -> FileError {
        FileError::new(&self.path, format!("does not fit agent {agent}: {error}"))
    }

    /// It reads only those included files that are not `known`, and leaves all of them there.
    fn replace(&mut self, text: &str, known: &mut Includes, ai: &mut Ai) -> Result<Vec<AgentId>, FileError> {
        let (text, mut includes) = (files::tidy(text.to_owned()), Includes::default());
        let read = includes.parse(&self.path, &text, known).and_then(|root| self.read(root, ai));
        let (brains, names, kinds) = read.map_err(|problem| includes.locate(&self.path, &text, &problem))?;

        let mut edits = Vec::new();
        for member in ai.roster().iter() {
            let Some(name) = &member.profile().kind else { continue };
            let Some((old, new)) = self.kinds.get(name).zip(kinds.get(name)) else { continue };
            let Some(current) = (old.agent != new.agent).then(|| ai.agent(member.id())).flatten() else { continue };
            let edited = carried_over(&old.agent, &new.agent, current.clone());
            if edited == current {
                continue;
            }
            check_apart_from_names(ai, &edited).map_err(|error| self.refusal(member.id(), &error))?;
            edits.push((member.id(), edited));
        }

        brains.install(ai);
        let edited =
            edits.into_iter().filter_map(|(agent, settings)| ai.edit(agent, |_| settings.into()).ok().map(|()| agent));
        let edited = edited.collect();
        self.kinds.extend(kinds);
        self.names = Arc::new(names);
        self.included = includes.0.iter().map(|file| file.path.clone()).collect();
        *known = includes;
        Ok(edited)
    }

    /// The name of each kind, as in the file.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|name| &**name)
    }

    /// The settings of a kind, for [`Ai::spawn`]. The error suggests the nearest name.
    pub fn agent(&self, kind: &str) -> Result<Agent, FileError> {
        self.kind(kind).map(|kind| kind.agent.clone())
    }

    /// The body of a kind, for [`AiWorld::spawn`](hulldown::AiWorld::spawn). It is an error if the kind has none.
    pub fn body(&self, kind: &str) -> Result<BodySettings, FileError> {
        let lack = || FileError::new(&self.path, format!("the kind `{kind}` has no `vehicle` and no `character`"));
        self.kind(kind)?.body.clone().ok_or_else(lack)
    }

    /// The health of a kind, for [`AiWorld::add_agent`](hulldown::AiWorld::add_agent). A [`body`](Self::body) includes it.
    pub fn health(&self, kind: &str) -> Result<Health, FileError> {
        self.kind(kind).map(|kind| kind.health.clone())
    }

    /// The weapons, protection and skill of a kind, for [`AiWorld::set_combat`](hulldown::AiWorld::set_combat). A
    /// [`body`](Self::body) includes them.
    pub fn combat(&self, kind: &str) -> Result<Combat, FileError> {
        self.kind(kind).map(|kind| kind.combat.clone())
    }

    /// The settings of a kind's table that was added with [`Extensions::table`]. It is an error if the kind has none.
    pub fn settings<T: Clone + 'static>(&self, kind: &str) -> Result<T, FileError> {
        let name = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        let lack = || FileError::new(&self.path, format!("the kind `{kind}` has no keys that give a `{name}`"));
        self.kind(kind)?.tables.iter().find_map(|settings| settings.downcast_ref::<T>()).cloned().ok_or_else(lack)
    }

    /// The file, and each that it includes: those to watch for changes.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.path].into_iter().chain(&self.included).map(PathBuf::as_path)
    }

    fn empty(path: &Path, extensions: Extensions) -> Self {
        let names = Arc::new(Names::new("kind"));
        Self { path: path.to_owned(), included: Vec::new(), extensions, names, kinds: BTreeMap::new() }
    }

    fn kind(&self, name: &str) -> Result<&Kind, FileError> {
        self.names.find(name).map(|name| &self.kinds[name]).map_err(|cause| FileError::new(&self.path, cause))
    }

    fn read(&self, mut root: Node, ai: &Ai) -> Result<(Brains, Names, KindsByName), Problem> {
        check_profile_keys(&root)?;
        let (tables, defined, pool) = (root.take_tables("kind")?, root.read::<DefinedKeys>()?, ai.handlers().pool());
        let mut brains = self.extensions.read_brains(&defined, pool)?;
        brains.add_names_of(ai);
        let known = Known { brains: &brains, roles: &Names::of("role", pool.roles.iter().map(|role| &*role.name)) };
        let kinds = self.extensions.read_kinds(tables, known)?;
        let read = kinds.iter().map(|(name, table)| {
            let (mut parts, tables) = self.extensions.read_kind(table, known)?;
            if let Some(other) = parts.references().next() {
                return Err(Problem::at(other.span, "only a scene has agents to name: a game sets this as it spawns"));
            }
            let (agent, health) = (parts.agent(), parts.health());
            let combat = parts.combat.map_or_else(Combat::new, |combat| *combat);
            let mut kind = Kind { combat, agent, body: parts.body.map(|body| body.settings), health, tables };
            kind.agent.profile.kind = Some(name.clone());
            check_apart_from_names(ai, &kind.agent).map_err(|error| Problem::at(table.span, error))?;
            Ok((name.clone(), kind))
        });
        let read: KindsByName = read.collect::<Result<_, _>>()?;
        let runners = read.values().filter_map(|kind| Some((kind.agent.brain.as_deref()?, kind.agent.senses.clone())));
        brains.review.check_parts(runners, true)?;
        Ok((brains, kinds.names, read))
    }
}

/// What `ai` would refuse once it had the file's brains and selectors, whose names were checked in reading.
fn check_apart_from_names(ai: &Ai, agent: &Agent) -> Result<(), Error> {
    let mut agent = agent.clone();
    agent.brain = None;
    if let Some(mut selector) = agent.handling.target.as_mut().and_then(|targeting| targeting.selector.as_mut()) {
        while let Selector::Aware { then, .. } = selector {
            selector = then;
        }
        *selector = Selector::Closest;
    }
    ai.check(&agent)
}

impl fmt::Debug for Profiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Profiles").field("path", &self.path).field("kinds", &self.kinds.keys()).finish_non_exhaustive()
    }
}
