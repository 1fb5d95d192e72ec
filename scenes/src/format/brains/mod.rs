//! The brains and selectors that a file defines.

mod compose;
mod parts;
mod plans;
mod queries;

use std::fmt;
use std::sync::{Arc, LazyLock};

use hulldown::composed::{ComposedBrain, UtilitySelector, Vocabulary, Word};
use hulldown::internal::{HandlersExt, limit_argument};
use hulldown::{Ai, Brain, Pool, SENTRY};
use hulldown_characters::Conduct;
use hulldown_vehicles::{Crew, Tactics};

use self::compose::Composer;
use crate::format::Settings;
use crate::format::document::Problem;
use crate::format::keys::scene::DefinedKeys;
use crate::format::keys::words::Reference;
use crate::format::names::Names;
use crate::limits;

/// Adds one brain or selector to an `Ai`.
type Installer = Box<dyn Fn(&mut Ai) + Send + Sync>;
type Translator = dyn Fn(&DefinedKeys, &Pool) -> Result<Brains, Problem> + Send + Sync;

/// A vocabulary, whatever its words remember.
#[derive(Clone)]
pub(crate) struct Words(Arc<Translator>);

impl Words {
    pub(crate) fn new<M: 'static>(vocabulary: &Vocabulary<M>) -> Self
    where
        ComposedBrain<M>: Brain,
    {
        let vocabulary = vocabulary.clone();
        Self(Arc::new(move |keys, pool| Brains::read(with_roles(&vocabulary, pool), keys)))
    }

    pub(crate) fn read(&self, keys: &DefinedKeys, pool: &Pool) -> Result<Brains, Problem> {
        self.0(keys, pool)
    }
}

/// A scene knows its roles, so a misspelt one is an error rather than a condition that never holds.
fn with_roles<M: 'static>(words: &Vocabulary<M>, pool: &Pool) -> Vocabulary<M> {
    let (mut words, roles) = (words.clone(), pool.roles.iter().map(|role| &*role.name).collect::<Vec<_>>());
    words.add_condition(Word::new("role").one_of("name", &roles), |it| {
        it.context.role().map(|role| role.name()) == Some(it.arguments.text(0))
    });
    words
}

impl Default for Words {
    fn default() -> Self {
        static USUAL: LazyLock<Words> = LazyLock::new(|| Words::new(&vocabulary()));
        USUAL.clone()
    }
}

/// The words that files have unless a game gives its own: the built-in ones, and those of tanks and of people.
pub fn vocabulary() -> Vocabulary<Crew> {
    let mut words = Crew::vocabulary();
    hulldown_characters::add_words(&mut words);
    words
}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Words")
    }
}

/// What a scene's `[[brain]]` and `[[selector]]` come to.
pub(crate) struct Brains {
    /// Every brain that an agent can name, the built-in ones too.
    pub(crate) names: Names,
    /// Every state of the scene's own brains.
    pub(crate) states: Vec<Arc<str>>,
    /// The brains for people whose names the file or the game has taken.
    replaced: Vec<Conduct>,
    selectors: Names,
    installers: Vec<Installer>,
}

impl Brains {
    fn read<M: 'static>(mut words: Vocabulary<M>, keys: &DefinedKeys) -> Result<Self, Problem>
    where
        ComposedBrain<M>: Brain,
    {
        let names = Names::of("brain", [SENTRY].into_iter().chain(Tactics::ALL.iter().map(|tactics| tactics.name())));
        let mut all = Self {
            names,
            states: Vec::new(),
            replaced: Vec::new(),
            selectors: Names::new("selector"),
            installers: Vec::new(),
        };
        let (DefinedKeys { brain: brains, selector: selectors, query: queries }, mut query_names) =
            (keys, Names::new("query"));
        for keys in queries {
            define(&mut query_names, &keys.name, "query")?;
            let (name, query) = (keys.name.0.clone(), queries::query(keys)?);
            // It has been checked.
            all.installers.push(Box::new(move |ai| _ = Crew::add_query(ai, &name, query.clone())));
        }
        limit_argument(&mut words, "go_to_best", "query", &Vec::from_iter(query_names.iter().map(|name| &**name)));
        let words = &words;
        brains.iter().try_for_each(|keys| define(&mut all.names, &keys.name, "brain"))?;
        all.replaced.extend(Conduct::ALL.iter().filter(|conduct| !all.names.add(conduct.name().into())));
        let composer = Composer::new(words, brains)?;
        for keys in brains {
            let (name, brain) = (keys.name.0.clone(), composer.brain(keys)?);
            all.states.extend(brain.chart().into_iter().flat_map(|chart| chart.states).map(|state| state.name));
            all.installers.push(Box::new(move |ai| ai.add_brain(&name, brain.clone())));
        }
        for keys in selectors {
            define(&mut all.selectors, &keys.name, "selector")?;
            let (name, scorer) = (keys.name.0.clone(), parts::selector_scorer(words, &keys.score)?);
            let selector = match keys.edge {
                Some(edge) => UtilitySelector::with_edge(scorer, edge.0),
                None => UtilitySelector::new(scorer),
            };
            let selector = selector.map_err(|error| Problem::at(keys.score.span, error))?;
            all.installers.push(Box::new(move |ai| ai.add_selector(&name, selector.clone())));
        }
        Ok(all)
    }

    /// Checks the name of the selector that these keys use, and spells it as it was defined.
    pub(crate) fn resolve_selector(&self, settings: &mut Settings) -> Result<(), Problem> {
        settings.custom_selector().map_or(Ok(()), |name| self.selectors.resolve(name))
    }

    /// Lets agents also name what a game has added to its `Ai`, unless the file has its own of that name.
    pub(crate) fn add_names_of(&mut self, ai: &Ai) {
        let is_games = |it: &&Conduct| {
            ai.brain_names().any(|name| name == it.name()) && ai.chart(it.name()).as_deref() != it.chart().as_ref()
        };
        self.replaced.extend(Conduct::ALL.iter().filter(is_games));
        ai.brain_names().for_each(|name| _ = self.names.add(name.into()));
        ai.handlers().selector_names().for_each(|name| _ = self.selectors.add(name.into()));
    }

    /// Whether a name that a built-in brain for people has stands for another brain.
    pub(crate) fn replaces(&self, name: &str) -> bool {
        self.replaced.iter().any(|conduct| conduct.name() == name)
    }

    pub(crate) fn install(&self, ai: &mut Ai) {
        self.installers.iter().for_each(|install| install(ai));
    }
}

impl fmt::Debug for Brains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Brains").field("names", &self.names).field("selectors", &self.selectors).finish_non_exhaustive()
    }
}

/// Adds a name, which must be new among its `kind`.
fn define(names: &mut Names, name: &Reference, kind: &str) -> Result<(), Problem> {
    if !names.add(name.0.clone()) {
        Err(Problem::at(name.span, format!("another {kind} is already named `{}`", name.0)))
    } else if names.index(name).is_some_and(|index| index >= limits::BRAIN_PARTS) {
        Err(Problem::at(name.span, format!("this {kind} is beyond the limit of {}", limits::BRAIN_PARTS)))
    } else {
        Ok(())
    }
}
