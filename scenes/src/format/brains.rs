//! What vehicles and people add to the format: their words, their brains and their keys.

use std::sync::LazyLock;

use hulldown::bodies::BodyKind;
use hulldown::characters::Character;
use hulldown::composed::{ComposedBrain, Vocabulary};
use hulldown::vehicles::Vehicle;
use hulldown::vocabulary;
use hulldown::{Brain, Chart};
use hulldown_profiles::Extensions;
use hulldown_profiles::format::bodies::{Bodies, Kind};
pub(crate) use hulldown_profiles::format::brains::Brains;

use super::bodies;
use super::document::{Node, Problem};
use super::kinds::{AgentParts, Known, agent_settings, body_keys};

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

type Charts = Vec<(&'static str, Option<Chart>)>;

pub(crate) static TANK_BRAINS: LazyLock<Charts> = LazyLock::new(charts::<Vehicle>);
pub(crate) static PEOPLE_BRAINS: LazyLock<Charts> = LazyLock::new(charts::<Character>);

fn charts<K: BodyKind>() -> Charts {
    K::brains(&vocabulary()).into_iter().flatten().map(|(name, brain)| (name, brain.chart())).collect()
}

/// What [`Profiles::load_with`](hulldown_profiles::Profiles::load_with) needs to read vehicles and people as scenes do.
pub fn extensions() -> Extensions {
    static USUAL: LazyLock<Extensions> =
        LazyLock::new(|| Extensions::new().words(&vocabulary::<()>()).bodies(BuiltInBodies));
    USUAL.clone()
}

struct BuiltInBodies;

impl Bodies for BuiltInBodies {
    fn keys(&self) -> Vec<&'static str> {
        body_keys()
    }

    fn reserved_brains(&self) -> Vec<&'static str> {
        TANK_BRAINS.iter().map(|brain| brain.0).collect()
    }

    fn replaceable_brains(&self) -> Vec<(&'static str, Option<Chart>)> {
        PEOPLE_BRAINS.clone()
    }

    fn check(&self, mut kind: Node, known: Known<'_>) -> Result<(), Problem> {
        AgentParts::take(&mut kind, known).map(drop)
    }

    fn read(&self, kind: &Node, known: Known<'_>) -> Result<Kind, Problem> {
        let own = Node { span: kind.span, ..Node::empty_table() };
        let (parts, body) = AgentParts::read(bodies::merged(own, Some(kind), |own| own)?, known)?;
        let kind = Kind::new(agent_settings(&parts.keys, &parts.settings, body.as_deref()));
        Ok(kind.with(body.map(|body| body.settings)))
    }
}
