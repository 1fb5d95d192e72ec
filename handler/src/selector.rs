use std::fmt;
use std::sync::Arc;

use hulldown_core::internal::Plugins;
use hulldown_core::{AgentId, AwarenessState, Clock, Contact, Distances, Error, LossReason, Member, Random, Roster};
use serde::{Deserialize, Serialize};

use crate::Handlers;
use crate::handlers::Handler;

const MAX_WRAPPERS: usize = 16;

/// How a handler picks among its candidates. Every tie goes to the earlier agent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Selector {
    /// The nearest.
    #[default]
    Closest,
    /// The earliest registered; of sensed candidates, the earliest agent.
    First,
    /// The one that the fewest other agents are on. On a tie the current target wins.
    Balanced,
    /// One at random, from the agent's own stream.
    Random,
    /// The first with a tag. See [`Selector::fixed`].
    #[non_exhaustive]
    Fixed {
        /// The tag; an empty one picks nobody.
        tag: Arc<str>,
        /// Whether a target that loses the tag is kept.
        keep_untagged: bool,
    },
    /// Another selector, offered only those who are known well enough. See [`Selector::aware`].
    #[non_exhaustive]
    Aware {
        /// How well they must be known.
        at_least: AwarenessState,
        /// What picks among them.
        then: Box<Selector>,
    },
    /// The choice of the agent's threat table, followed on every tick.
    Threat,
    /// Nobody, not even from a report: targets come from orders alone.
    Manual,
    /// The [`CustomSelector`] that is registered under this name.
    Custom(Arc<str>),
}

impl Selector {
    /// Picks the first with `tag`, else nobody. A target that loses the tag is kept.
    pub fn fixed(tag: &str) -> Self {
        Self::Fixed { tag: tag.into(), keep_untagged: true }
    }

    /// Like [`fixed`](Self::fixed), but a target that loses the tag is lost.
    pub fn fixed_while_tagged(tag: &str) -> Self {
        Self::Fixed { tag: tag.into(), keep_untagged: false }
    }

    /// For pool agents: offers `then` only those known `at_least` that well. A target that falls below is forgotten.
    ///
    /// On an agent without awareness it offers everyone, with one warning.
    pub fn aware(at_least: AwarenessState, then: Self) -> Self {
        Self::Aware { at_least, then: Box::new(then) }
    }

    /// The [`CustomSelector`] that is registered under `name`.
    pub fn custom(name: &str) -> Self {
        Self::Custom(name.into())
    }

    /// This selector, then each that it wraps.
    fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |layer| if let Self::Aware { then, .. } = layer { Some(then) } else { None })
    }

    /// The selector inside all wrappers.
    #[inline]
    pub(crate) fn innermost(&self) -> &Self {
        self.layers().last().unwrap_or(self)
    }

    /// How well its wrappers ask that a candidate be known.
    pub(crate) fn awareness_needed(&self) -> AwarenessState {
        let asked = self
            .layers()
            .filter_map(|layer| if let Self::Aware { at_least, .. } = layer { Some(*at_least) } else { None });
        asked.max().unwrap_or_default()
    }

    /// Whether the wrappers let `other` through.
    #[inline]
    pub(crate) fn offers(&self, handler: &Handler, other: AgentId) -> bool {
        handler.settings.awareness.is_none() || handler.awareness_of(other) >= self.awareness_needed()
    }

    /// Why it would no longer have a target that it picked.
    #[inline]
    pub(crate) fn objection(&self, handler: &Handler, target: &Member) -> Option<LossReason> {
        match self.innermost() {
            Self::Fixed { tag, keep_untagged: false } if !target.profile().has_tag(tag) => Some(LossReason::Filtered),
            _ => (handler.uses_pool() && !self.offers(handler, target.id())).then_some(LossReason::Forgotten),
        }
    }

    pub(crate) fn check(&self, custom: &Plugins<dyn CustomSelector>) -> Result<(), Error> {
        if self.layers().nth(MAX_WRAPPERS + 1).is_some() {
            return Err(Error::invalid("target.selector", format!("wrappers nest at most {MAX_WRAPPERS} deep")));
        }
        match self.innermost() {
            Self::Custom(name) => custom.require("selector", name).map(drop),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Closest => f.write_str("closest"),
            Self::First => f.write_str("first"),
            Self::Balanced => f.write_str("balanced"),
            Self::Random => f.write_str("random"),
            Self::Fixed { tag, .. } => write!(f, "fixed on \"{tag}\""),
            Self::Aware { at_least, then } => write!(f, "{then} of those at least {at_least}"),
            Self::Threat => f.write_str("threat"),
            Self::Manual => f.write_str("manual"),
            Self::Custom(name) => f.write_str(name),
        }
    }
}

/// A game's own way to pick a target. Closures are selectors too.
pub trait CustomSelector: Send + Sync + 'static {
    /// Picks one of the candidates, or nobody. Any other answer counts as nobody.
    ///
    /// Picking nobody after a loss stands a pool agent down.
    fn select(&self, context: &mut SelectorContext<'_>) -> Option<AgentId>;
}

impl<F: Fn(&mut SelectorContext<'_>) -> Option<AgentId> + Send + Sync + 'static> CustomSelector for F {
    fn select(&self, context: &mut SelectorContext<'_>) -> Option<AgentId> {
        self(context)
    }
}

/// One agent's view of the world while it chooses.
#[derive(Clone, Copy)]
pub(crate) struct Chooser<'a> {
    pub handlers: &'a Handlers,
    pub handler: &'a Handler,
    pub member: &'a Member,
    pub roster: &'a Roster,
    pub distances: &'a dyn Distances,
}

impl<'a> Chooser<'a> {
    pub(crate) fn current(&self) -> Option<AgentId> {
        self.handler.target.as_ref().map(|target| target.agent)
    }

    pub(crate) fn candidate(self, other: AgentId) -> Option<Candidate<'a>> {
        Some(Candidate { chooser: self, member: self.roster.get(other)? })
    }
}

/// Somebody whom a selector may pick.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    chooser: Chooser<'a>,
    member: &'a Member,
}

impl<'a> Candidate<'a> {
    /// Who it is.
    pub fn agent(&self) -> AgentId {
        self.member.id()
    }

    /// Its team, tags, values and the like.
    pub fn member(&self) -> &'a Member {
        self.member
    }

    /// What the chooser senses of it. A pool agent also has candidates that it does not sense.
    pub fn contact(&self) -> Option<Contact> {
        self.chooser.handler.contact(&self.chooser.handlers.lists, self.chooser.member.id(), self.agent())
    }

    /// The distance to it; infinite if either of the two has no place.
    pub fn distance(&self) -> f32 {
        let sensed = (!self.chooser.handler.uses_pool()).then(|| self.contact()).flatten();
        let measured = || self.chooser.distances.distance(self.chooser.member.id(), self.agent());
        sensed.map(|contact| contact.distance).or_else(measured).unwrap_or(f32::INFINITY)
    }

    /// How many agents other than the chooser are on it.
    pub fn load(&self) -> u32 {
        self.chooser.handlers.load(self.agent()).saturating_sub(u32::from(self.is_current()))
    }

    /// Whether it is the chooser's target now.
    pub fn is_current(&self) -> bool {
        self.chooser.current() == Some(self.agent())
    }

    /// How well the chooser knows it; `None` without awareness.
    pub fn awareness(&self) -> Option<AwarenessState> {
        self.chooser.handlers.awareness(self.chooser.member.id(), self.agent())
    }

    /// Its amount on the chooser's threat table, if it has a row.
    pub fn threat(&self) -> Option<f64> {
        self.chooser.handlers.threat_table(self.chooser.member.id())?.row(&self.agent()).map(|row| row.amount)
    }
}

/// What a [`CustomSelector`] chooses from.
pub struct SelectorContext<'a> {
    pub(crate) chooser: Chooser<'a>,
    pub(crate) candidates: &'a [AgentId],
    pub(crate) random: Random,
    /// Kept only while explaining.
    pub(crate) scores: Option<Vec<(AgentId, f32)>>,
}

impl<'a> SelectorContext<'a> {
    /// Who chooses.
    pub fn agent(&self) -> &'a Member {
        self.chooser.member
    }

    /// Those who pass its filter: in agent order if sensed, else in the order of registration.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate<'a>> + use<'a> {
        let chooser = self.chooser;
        self.candidates.iter().filter_map(move |&other| chooser.candidate(other))
    }

    /// Its target now, which need not be a candidate.
    pub fn current(&self) -> Option<AgentId> {
        self.chooser.current()
    }

    /// Whether this is its first choice since it lost a target.
    pub fn is_after_loss(&self) -> bool {
        self.chooser.handler.bereft
    }

    /// The tick of the latest lists.
    pub fn clock(&self) -> &Clock {
        self.chooser.handlers.lists.clock()
    }

    /// The agent's own random stream.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Notes a candidate's score for the explanation of this choice, if one is being kept.
    pub fn note_score(&mut self, candidate: AgentId, score: f32) {
        if let Some(scores) = &mut self.scores {
            scores.push((candidate, score));
        }
    }
}
