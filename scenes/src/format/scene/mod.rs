//! A scene that has been read and checked.

mod agents;
pub(crate) mod audit_expectation;
mod built_in;
mod crowd;
mod definition;
mod expectation;
mod expectation_keys;
mod mesh;
pub(crate) mod motion;
mod navigation;
mod obstacles;
pub(crate) mod rig;
mod scenery;
mod script;
mod shapes;
mod threat;
mod timing;
pub(crate) mod waves;
pub(crate) mod wins;

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hulldown::Brain;
use hulldown::composed::{ComposedBrain, Vocabulary};
use hulldown_profiles::Extensions;

pub(crate) use self::agents::AgentDefinition;
pub use self::built_in::BuiltIn;
use self::definition::Definition;
pub(crate) use self::definition::{Strictness, essence};
pub(crate) use self::expectation::Expectation;
pub(crate) use self::obstacles::ObstacleDefinition;
pub(crate) use self::script::TimedCommand;
pub(crate) use self::shapes::Assets;
use crate::format::document::{Problem, Span};
use crate::format::includes::Includes;
use crate::{Field, Level, SceneError, files, limits, spelling};

/// A world, its agents, a script and expectations, ready for a [`Simulation`](crate::Simulation). Clones share it all.
///
/// ```
/// use hulldown_scenes::Scene;
///
/// let error = Scene::parse("[[agent]]\nname = 'guard'\nsight = { rnage = 40 }", "yard.toml").unwrap_err();
/// assert_eq!(error.to_string(), "yard.toml:3:11: unknown key `rnage`; did you mean `range`?");
/// ```
#[derive(Clone)]
pub struct Scene {
    source: Arc<SceneText>,
    definition: Arc<Definition>,
    seed: u64,
    duration: Duration,
}

/// A scene's text, and where it came from.
#[derive(Clone, Debug)]
pub(crate) struct SceneText {
    pub(crate) text: String,
    /// The file, or a built-in scene's name.
    pub(crate) path: PathBuf,
    pub(crate) is_file: bool,
}

impl SceneText {
    fn locate(&self, includes: &Includes, problem: &Problem) -> SceneError {
        // A bare level's text is made up, so its lines would mean nothing.
        if Level::is_level(&self.path) {
            SceneError::new(&self.path, problem)
        } else {
            includes.locate(&self.path, &self.text, problem)
        }
    }
}

impl Scene {
    /// Reads a scene file, a bare level (`.obj`, `.gltf`, `.glb`, `.map`), or the built-in scene of that name if no file has it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        Self::load_knowing(path.as_ref(), Extensions::new())
    }

    /// Like [`load`](Self::load), for a scene whose brains use a game's own words. Start those from
    /// [`hulldown::vocabulary`].
    pub fn load_with<M: 'static>(path: impl AsRef<Path>, words: &Vocabulary<M>) -> Result<Self, SceneError>
    where
        ComposedBrain<M>: Brain,
    {
        Self::load_knowing(path.as_ref(), Extensions::from(words))
    }

    /// Reads its file, its profiles and its levels again, with the same words. One that came from no file stays as it is.
    pub fn reload(&self) -> Result<Self, SceneError> {
        self.path()
            .map_or_else(|| Ok(self.clone()), |path| Self::load_knowing(path, self.definition.assets.words.clone()))
    }

    pub(crate) fn load_knowing(path: &Path, words: Extensions) -> Result<Self, SceneError> {
        let mut path = path.to_owned();
        let written = path.to_string_lossy().into_owned();
        if let Some(built_in) = BuiltIn::named(&written).filter(|_| !path.is_file()) {
            return built_in.scene();
        }
        if !path.exists() {
            path = files::resolve(Path::new(""), &written).map_err(|cause| not_found(&path, cause))?;
        }
        if Level::is_level(&path) {
            return Self::of_level(Level::load(&path)?);
        }
        let text = files::decode(&path, &files::read(&path, limits::SCENE_BYTES)?)?;
        Self::read(SceneText { text, path, is_file: true }, &Assets::new(words), Strictness::AsWritten)
    }

    /// Reads the text of a scene. Errors name `path`, and meshes are looked for beside it.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, SceneError> {
        Self::parse_with(text, path, &hulldown::vocabulary::<()>())
    }

    /// Like [`parse`](Self::parse), for a scene whose brains use a game's own words.
    pub fn parse_with<M: 'static>(text: &str, path: impl AsRef<Path>, words: &Vocabulary<M>) -> Result<Self, SceneError>
    where
        ComposedBrain<M>: Brain,
    {
        let source = SceneText { text: files::tidy(text.to_owned()), path: path.as_ref().to_owned(), is_file: true };
        Self::read(source, &Assets::new(Extensions::from(words)), Strictness::AsWritten)
    }

    /// Like [`parse`](Self::parse), for bytes in UTF-8, or in UTF-16 with a byte-order mark.
    pub fn from_bytes(bytes: Vec<u8>, path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref().to_owned();
        let source = SceneText { text: files::decode(&path, &bytes)?, path, is_file: true };
        Self::read(source, &Assets::default(), Strictness::AsWritten)
    }

    fn of_level(level: Level) -> Result<Self, SceneError> {
        let path = level.path().to_owned();
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let quoted = Field::from(file.as_str());
        let text = format!("format = 1\nname = {quoted}\n\n[[obstacle]]\nname = \"level\"\nmesh = {quoted}\n");
        let mut assets = Assets::default();
        assets.levels.insert(file, Arc::new(level));
        Self::read(SceneText { text, path, is_file: true }, &assets, Strictness::AsWritten)
    }

    pub(crate) fn read(source: SceneText, known: &Assets, strictness: Strictness) -> Result<Self, SceneError> {
        if source.text.len() as u64 > limits::SCENE_BYTES {
            let cause = format!("is larger than the limit of {} MiB", limits::SCENE_BYTES >> 20);
            return Err(SceneError::new(&source.path, cause));
        }
        let mut includes = Includes::default();
        let root = includes.parse(&source.path, &source.text, &known.includes);
        let definition = root.and_then(|root| definition::read(root, &source.path, known, strictness));
        let mut definition = definition.map_err(|problem| source.locate(&includes, &problem))?;
        definition.assets.includes = Arc::new(includes);
        let (seed, duration) = (definition.seed, definition.duration);
        Ok(Self { source: Arc::new(source), definition: Arc::new(definition), seed, duration })
    }

    /// Its title.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// Its text, with any edits.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The file that it was read from; `None` for a built-in scene.
    pub fn path(&self) -> Option<&Path> {
        self.source.is_file.then_some(&*self.source.path)
    }

    /// Every file that it was read from: its own, those that it includes, and those of its levels.
    pub fn files(&self) -> Vec<&Path> {
        let of_levels = self.levels().into_iter().flat_map(Level::files).map(PathBuf::as_path);
        let included = self.definition.assets.includes.0.iter().map(|file| &*file.path);
        self.path().into_iter().chain(included.chain(of_levels).filter(|&file| Some(file) != self.path())).collect()
    }

    /// The level files that it uses, each once.
    pub fn levels(&self) -> Vec<&Level> {
        let mut levels: Vec<&Level> = self.definition.assets.levels.values().map(|level| &**level).collect();
        levels.sort_by_key(|level| level.path());
        levels.dedup_by_key(|level| level.path());
        levels
    }

    /// What is allowed but probably not meant, such as a command after the last tick.
    pub fn warnings(&self) -> impl Iterator<Item = SceneError> {
        self.definition.warnings.iter().map(|warning| self.locate(warning))
    }

    /// The names of its agents, in agent order: by the tick of their spawn, then as in the file.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = &str> {
        self.definition.agents.iter().map(|agent| &*agent.name)
    }

    /// The name of the agent that `written` means, whatever its letter case. The error suggests the nearest.
    pub fn find_agent(&self, written: &str) -> Result<&str, SceneError> {
        self.definition.agent_names.find(written).map(|name| &**name).map_err(|cause| self.error(cause))
    }

    /// How many obstacles it has.
    pub fn obstacle_count(&self) -> usize {
        self.definition.obstacles.len()
    }

    /// How many commands its script has.
    pub fn command_count(&self) -> usize {
        // A command is repeated for the parts of a mesh that go with its obstacle.
        self.definition.script.chunk_by(|one, next| one.span == next.span).count()
    }

    /// How many expectations it has.
    pub fn expectation_count(&self) -> usize {
        self.definition.expectations.len() + self.definition.audits.len()
    }

    /// Ticks in a second.
    pub fn tick_rate(&self) -> f64 {
        self.definition.timing.rate
    }

    /// What decides all that is random.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How long it runs.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// How long its text says that it runs, whatever [`with_duration`](Self::with_duration) has set.
    pub fn written_duration(&self) -> Duration {
        self.definition.duration
    }

    /// Whether two scenes have the same keys and levels, apart from titles, durations and expectations.
    pub fn runs_like(&self, other: &Self) -> bool {
        let (own, others) = (&self.definition.assets.levels, &other.definition.assets.levels);
        let same_level = |(a, b): (&Arc<Level>, &Arc<Level>)| a.has_geometry_of(b);
        same_keys(self.text(), other.text())
            && self.has_includes_of(other)
            && own.values().zip(others.values()).all(same_level)
    }

    pub(crate) fn has_includes_of(&self, other: &Self) -> bool {
        let mut included = self.definition.assets.includes.0.iter().zip(&other.definition.assets.includes.0);
        included.all(|(own, others)| same_keys(&own.text, &others.text))
    }

    /// The last tick of a run.
    pub fn last_tick(&self) -> u64 {
        self.tick_at(self.duration)
    }

    /// The latest tick at or before `time`.
    pub fn tick_at(&self, time: Duration) -> u64 {
        self.definition.timing.last_tick_until(time)
    }

    /// When a tick happens, to the nanosecond.
    pub fn time_of(&self, tick: u64) -> Duration {
        self.definition.timing.time(tick)
    }

    /// The same scene with another seed. Its text stays as it is.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// The same scene with another duration, unless that is beyond the limit. Its text stays as it is.
    pub fn with_duration(&self, duration: Duration) -> Result<Self, SceneError> {
        definition::check_duration(self.definition.timing, duration).map_err(|cause| self.error(cause))?;
        Ok(Self { duration, ..self.clone() })
    }

    pub(crate) fn source(&self) -> &SceneText {
        &self.source
    }

    pub(crate) fn definition(&self) -> &Arc<Definition> {
        &self.definition
    }

    pub(crate) fn error(&self, cause: impl Display) -> SceneError {
        SceneError::new(&self.source.path, cause)
    }

    pub(crate) fn error_at(&self, span: Span, cause: impl Display) -> SceneError {
        self.locate(&Problem::at(span, cause))
    }

    fn locate(&self, problem: &Problem) -> SceneError {
        self.source.locate(&self.definition.assets.includes, problem)
    }
}

impl BuiltIn {
    /// Reads it.
    pub fn scene(&self) -> Result<Scene, SceneError> {
        let source = SceneText { text: files::tidy((self.text)().into()), path: self.name().into(), is_file: false };
        Scene::read(source, &Assets::default(), Strictness::AsWritten)
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("name", &self.name()).field("path", &self.source.path).finish_non_exhaustive()
    }
}

/// A bare word was probably meant for a built-in scene.
fn not_found(path: &Path, cause: String) -> SceneError {
    let word = path.to_string_lossy();
    let names = BuiltIn::all().iter().map(BuiltIn::name);
    if word.contains(['.', '/', '\\']) || (cause.ends_with('?') && spelling::hint(&word, names.clone()).is_empty()) {
        return SceneError::new(path, cause);
    }
    SceneError::new(
        path,
        format!("there is no such file, and it is an {}", spelling::unknown("built-in scene", &word, names)),
    )
}

fn same_keys(one: &str, other: &str) -> bool {
    one == other || essence(one) == essence(other)
}
