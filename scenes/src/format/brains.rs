//! What vehicles and people add to the format: their words, their brains and their keys.

use std::sync::LazyLock;

use hulldown::composed::{ComposedBrain, Vocabulary};
use hulldown::{Ai, Brain, Chart};
use hulldown_characters::{Assignment, Conduct};
use hulldown_profiles::Extensions;
use hulldown_profiles::format::bodies::{Bodies, Kind};
pub(crate) use hulldown_profiles::format::brains::Brains;
use hulldown_vehicles::nav::PositionQuery;
use hulldown_vehicles::{Crew, Tactics};

use super::document::{Node, Problem};
use super::kinds::{AgentParts, Known, agent_settings, body_keys};
use super::vehicles;

/// The built-in bodies, with some vocabulary.
#[derive(Clone, Debug)]
pub(crate) struct Words(pub(crate) Extensions);

impl Words {
    pub(crate) fn new<M: 'static>(vocabulary: &Vocabulary<M>) -> Self
    where
        ComposedBrain<M>: Brain,
    {
        Self(extensions().words(vocabulary))
    }
}

impl Default for Words {
    fn default() -> Self {
        Self(extensions())
    }
}

/// The words that files have unless a game gives its own: the built-in ones, and those of tanks and of people.
pub fn vocabulary() -> Vocabulary<Crew> {
    let mut words = Crew::vocabulary();
    hulldown_characters::add_words(&mut words);
    words
}

/// What [`Profiles::load_with`](hulldown_profiles::Profiles::load_with) needs to read vehicles and people as scenes do.
pub fn extensions() -> Extensions {
    static USUAL: LazyLock<Extensions> = LazyLock::new(|| Extensions::new().words(&vocabulary()).bodies(BuiltInBodies));
    USUAL.clone()
}

struct BuiltInBodies;

impl Bodies for BuiltInBodies {
    fn keys(&self) -> Vec<&'static str> {
        body_keys()
    }

    fn reserved_brains(&self) -> Vec<&'static str> {
        Tactics::ALL.iter().map(|tactics| tactics.name()).collect()
    }

    fn replaceable_brains(&self) -> Vec<(&'static str, Option<Chart>)> {
        static CHARTS: LazyLock<Vec<(&str, Option<Chart>)>> =
            LazyLock::new(|| Conduct::ALL.iter().map(|conduct| (conduct.name(), conduct.chart())).collect());
        CHARTS.clone()
    }

    fn check(&self, mut kind: Node, known: Known<'_>) -> Result<(), Problem> {
        AgentParts::take(&mut kind, known).map(drop)
    }

    fn read(&self, kind: &Node, known: Known<'_>) -> Result<Kind, Problem> {
        let own = Node { span: kind.span, ..Node::empty_table() };
        let (parts, mobility) = AgentParts::read(vehicles::merged(own, Some(kind), |own| own)?, known)?;
        let kind = Kind::new(agent_settings(&parts.keys, &parts.settings, &mobility));
        Ok(kind.with(mobility.briefing).with(mobility.on_foot.map(|on_foot| on_foot.assignment)))
    }

    fn install(&self, ai: &mut Ai, kinds: &[&Kind]) {
        let is_tank = |kind: &&Kind| kind.agent().brain.as_deref().and_then(vehicles::tactics).is_some();
        if kinds.iter().any(is_tank) && !ai.brain_names().any(|name| name == Tactics::Assault.name()) {
            Tactics::add_all(ai);
        }
        if kinds.iter().any(|kind| kind.settings::<Assignment>().is_some()) {
            Conduct::add_all(ai);
        }
    }

    fn add_query(&self, ai: &mut Ai, name: &str, query: PositionQuery) {
        // It has been checked.
        _ = Crew::add_query(ai, name, query);
    }
}
