//! The brains and selectors that a file defines.

mod built_in;
mod compose;
mod flow;
mod parts;
mod plans;
mod queries;
mod review;

use std::fmt;
use std::sync::Arc;

use hulldown::composed::{ComposedBrain, UtilitySelector, Vocabulary, Word};
use hulldown::{Ai, Brain, Pool, SENTRY};

use self::built_in::Charts;
pub use self::built_in::{PEOPLE_BRAINS, TANK_BRAINS};
use self::compose::Composer;
pub use self::review::Review;
use crate::format::document::Problem;
use crate::format::keys::DefinedKeys;
use crate::format::keys::words::Reference;
use crate::format::names::Names;
use crate::format::settings::Settings;
use crate::limits;

/// Adds one brain or selector to an `Ai`.
type Installer = Box<dyn Fn(&mut Ai) + Send + Sync>;

/// A scene knows its roles, so a misspelt one is an error rather than a condition that never holds.
fn with_roles<M: 'static>(words: &Vocabulary<M>, pool: &Pool) -> Vocabulary<M> {
    let (mut words, roles) = (words.clone(), pool.roles.iter().map(|role| &*role.name).collect::<Vec<_>>());
    words.add_condition(Word::new("role").one_of("name", &roles), |it| {
        it.context.role().map(|role| role.name()) == Some(it.arguments.text(0))
    });
    words
}

/// What a file's `[[brain]]` and `[[selector]]` come to.
pub struct Brains {
    /// Every brain that an agent can name, the built-in ones too.
    pub names: Names,
    /// Every state of the file's own brains.
    pub states: Vec<Arc<str>>,
    /// What is odd about the file's own brains.
    pub review: Review,
    /// The built-in brains whose names neither the file nor the game has taken, though they may.
    unreplaced: Charts,
    selectors: Names,
    installers: Vec<Installer>,
}

impl Brains {
    pub(crate) fn read<M: 'static>(words: &Vocabulary<M>, keys: &DefinedKeys, pool: &Pool) -> Result<Self, Problem>
    where
        ComposedBrain<M>: Brain,
    {
        let mut words = with_roles(words, pool);
        let reserved = TANK_BRAINS.iter().map(|brain| brain.0);
        let names = Names::of("brain", [SENTRY].into_iter().chain(reserved));
        let mut all = Self {
            names,
            states: Vec::new(),
            review: Review::default(),
            unreplaced: PEOPLE_BRAINS.clone(),
            selectors: Names::new("selector"),
            installers: Vec::new(),
        };
        let (DefinedKeys { brain: brains, selector: selectors, query: queries }, mut query_names) =
            (keys, Names::new("query"));
        for keys in queries {
            define(&mut query_names, &keys.name, "query")?;
            let (name, query) = (keys.name.0.clone(), queries::query(keys)?);
            // It has been checked.
            all.installers.push(Box::new(move |ai| _ = hulldown::bodies::add_query(ai, &name, query.clone())));
        }
        words.limit_argument("go_to_best", "query", &Vec::from_iter(query_names.iter().map(|name| &**name)));
        let words = &words;
        brains.iter().try_for_each(|keys| define(&mut all.names, &keys.name, "brain"))?;
        all.unreplaced.retain(|&(name, _)| all.names.add(name.into()));
        let composer = Composer::new(words, brains)?;
        for keys in brains {
            let (name, brain) = (keys.name.0.clone(), composer.brain(keys)?);
            all.states.extend(brain.chart().into_iter().flat_map(|chart| chart.states).map(|state| state.name));
            all.installers.push(Box::new(move |ai| ai.add_brain(&name, brain.clone())));
        }
        all.review = Review::new(words, brains);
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
    pub fn resolve_selector(&self, settings: &mut Settings) -> Result<(), Problem> {
        settings.custom_selector().map_or(Ok(()), |name| self.selectors.resolve(name))
    }

    /// Lets agents also name what a game has added to its `Ai`, unless the file has its own of that name.
    pub(crate) fn add_names_of(&mut self, ai: &Ai) {
        self.unreplaced.retain(|(name, chart)| {
            !ai.brain_names().any(|added| added == *name) || ai.chart(name).as_deref() == chart.as_ref()
        });
        ai.brain_names().for_each(|name| _ = self.names.add(name.into()));
        ai.handlers().selector_names().for_each(|name| _ = self.selectors.add(name.into()));
    }

    /// Whether the name of a replaceable brain stands for another brain.
    pub fn replaces(&self, name: &str) -> bool {
        !self.unreplaced.iter().any(|&(own, _)| own == name)
    }

    /// Adds the brains, selectors and queries to `ai`, in place of any of the same name.
    pub fn install(&self, ai: &mut Ai) {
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
