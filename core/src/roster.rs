use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::id::MAX_AGENTS;
use crate::{
    AgentId, AgentMap, CustomFilter, DamageMode, Error, Gate, Life, Placement, Plugins, Profile, Random, Regard,
    Relation, Standing,
};

/// One agent on the [`Roster`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    id: AgentId,
    profile: Profile,
    placement: Option<Placement>,
    aim: Option<Vec3>,
    random: Random,
    values: Vec<(Arc<str>, f32)>,
    /// The assigned target, which passes whatever the filter says, as long as its life stays this.
    pub(crate) exception: Option<(AgentId, Life)>,
}

impl Member {
    /// Its id.
    #[inline]
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// Its team, life, filter and the like.
    #[inline]
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Whether it senses, chooses and acts.
    #[inline]
    pub fn is_living(&self) -> bool {
        self.profile.life == Life::Living
    }

    /// Where it is. `None` until the world is first read, and while its pose is not finite.
    #[inline]
    pub fn placement(&self) -> Option<&Placement> {
        self.placement.as_ref()
    }

    /// The direction that it aims in, of length 1: the one that the game set, or else its facing.
    pub fn aim(&self) -> Option<Vec3> {
        self.aim.or(self.placement.map(|placement| placement.facing))
    }

    /// The agent that passes its filter by order, whatever its flags and rules say.
    pub fn exception(&self) -> Option<AgentId> {
        self.exception.map(|(agent, _)| agent)
    }

    /// A value that the game supplied, such as `health`.
    pub fn value(&self, name: &str) -> Option<f32> {
        self.values().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Every value that the game supplied, in the order in which they were first set.
    pub fn values(&self) -> impl Iterator<Item = (&str, f32)> {
        self.values.iter().map(|(name, value)| (&**name, *value))
    }

    #[doc(hidden)]
    pub fn random(&self) -> &Random {
        &self.random
    }

    #[doc(hidden)]
    #[inline]
    pub fn standing(&self) -> Standing {
        Standing { agent: self.id, team: self.profile.team, life: self.profile.life, player: self.profile.player }
    }
}

/// Every agent: who it is, where it is, and whom it may fight. It gives out the ids.
///
/// ```
/// # use hulldown_core::*;
/// let mut roster = Roster::new();
/// let guard = roster.insert(Profile::new().team(1))?;
/// let fox = roster.insert(Profile::new().team(2))?;
/// assert_eq!(roster.relation(guard, fox), Some(Relation::Hostile));
/// roster.remove(fox);
/// assert!(!roster.passes(guard, fox));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Roster {
    seed: u64,
    created: u64,
    members: AgentMap<Member>,
    order: Vec<AgentId>,
    free_slots: Vec<u32>,
    default_filter: Option<Arc<str>>,
    #[serde(skip)]
    filters: Plugins<dyn CustomFilter>,
}

impl Roster {
    /// An empty roster with seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty roster whose agents' random streams come from `seed`.
    pub fn with_seed(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Adds an agent, last in agent order.
    pub fn insert(&mut self, profile: Profile) -> Result<AgentId, Error> {
        self.check(&profile)?;
        let end = self.members.slot_count();
        let slot = self.free_slots.last().map_or(end, |&slot| end.min(slot as usize));
        let id = AgentId::new(self.created.saturating_add(1), slot)
            .ok_or_else(|| Error::invalid("agent", format!("no id is left: at most {MAX_AGENTS} can exist at once")))?;
        self.free_slots.pop();
        self.created = id.serial();
        let random = Random::new(self.seed, profile.random_stream.unwrap_or(id.serial()));
        let member = Member { id, profile, placement: None, aim: None, random, values: Vec::new(), exception: None };
        self.members.insert(id, member);
        self.order.push(id);
        Ok(id)
    }

    /// Takes an agent out for good.
    pub fn remove(&mut self, agent: AgentId) -> Option<Member> {
        let member = self.members.remove(agent)?;
        if let Ok(place) = self.order.binary_search(&agent) {
            self.order.remove(place);
        }
        self.free_slots.push(agent.slot() as u32);
        Some(member)
    }

    /// The agent, if it exists.
    #[inline]
    pub fn get(&self, agent: AgentId) -> Option<&Member> {
        self.members.get(agent)
    }

    /// Every agent's id, in agent order.
    #[inline]
    pub fn ids(&self) -> &[AgentId] {
        &self.order
    }

    /// Every agent, in agent order.
    pub fn iter(&self) -> impl Iterator<Item = &Member> {
        self.order.iter().filter_map(|&agent| self.get(agent))
    }

    /// Changes an agent's team, life, rules or anything else of its profile.
    pub fn set_profile(&mut self, agent: AgentId, profile: Profile) -> Result<(), Error> {
        self.check(&profile)?;
        self.require_mut(agent)?.profile = profile;
        Ok(())
    }

    /// Says where an agent is. One that does not exist is passed over.
    #[inline]
    pub fn set_placement(&mut self, agent: AgentId, placement: Option<Placement>) {
        if let Some(member) = self.members.get_mut(agent) {
            member.placement = placement.filter(|at| at.position.is_finite() && at.centre.is_finite());
        }
    }

    /// Says where an agent's camera or gun points. With `None` it aims where it faces.
    pub fn set_aim(&mut self, agent: AgentId, aim: Option<Vec3>) -> Result<(), Error> {
        let unit =
            |aim: Vec3| aim.try_normalize().ok_or_else(|| Error::invalid("aim", format!("{aim} is no direction")));
        self.require_mut(agent)?.aim = aim.map(unit).transpose()?;
        Ok(())
    }

    /// Supplies a value for brains, filters and selectors to read, such as `health`.
    pub fn set_value(&mut self, agent: AgentId, name: &str, value: f32) -> Result<(), Error> {
        if !value.is_finite() {
            return Err(Error::invalid("value", format!("`{name}` is {value}, but must be finite")));
        }
        let values = &mut self.require_mut(agent)?.values;
        match values.iter_mut().find(|(own, _)| **own == *name) {
            Some((_, own)) => *own = value,
            None => values.push((name.into(), value)),
        }
        Ok(())
    }

    /// The agent's own random stream.
    pub fn random(&mut self, agent: AgentId) -> Option<&mut Random> {
        self.members.get_mut(agent).map(|member| &mut member.random)
    }

    /// How `agent` regards `other`, and by which rule.
    pub fn regard(&self, agent: AgentId, other: AgentId) -> Option<Regard> {
        let member = self.get(agent)?;
        Some(member.profile.rules.regard(member.standing(), self.get(other)?.standing()))
    }

    /// How `agent` regards `other`. It need not be mutual.
    pub fn relation(&self, agent: AgentId, other: AgentId) -> Option<Relation> {
        self.regard(agent, other).map(|regard| regard.relation)
    }

    /// Whether a weapon of `agent` with that mode hurts `other`. This is apart from whom it targets.
    pub fn can_damage(&self, agent: AgentId, other: AgentId, mode: DamageMode) -> bool {
        self.relation(agent, other).is_some_and(|relation| mode.hurts(relation))
    }

    /// Whether `other` passes the filter of `agent`.
    #[inline]
    pub fn passes(&self, agent: AgentId, other: AgentId) -> bool {
        self.gate(agent).is_some_and(|gate| gate.passes(other))
    }

    /// Registers a game's own filter under a name that profiles can use, in place of any of that name.
    pub fn add_filter(&mut self, name: &str, filter: impl CustomFilter) {
        self.filters.insert(name, Arc::new(filter));
    }

    /// Names the custom filter of every agent that has none of its own.
    pub fn set_default_filter(&mut self, name: Option<&str>) -> Result<(), Error> {
        name.map(|name| self.filters.require("filter", name)).transpose()?;
        self.default_filter = name.map(Arc::from);
        Ok(())
    }

    /// Takes over the custom filters of `other`, as is needed after deserializing. Fails if one in use is not there.
    pub fn attach_from(&mut self, other: &Self) -> Result<(), Error> {
        let in_use = self.iter().filter_map(|member| member.profile.custom_filter.as_ref());
        for name in in_use.chain(&self.default_filter) {
            other.filters.require("filter", name)?;
        }
        self.filters = other.filters.clone();
        Ok(())
    }

    fn require_mut(&mut self, agent: AgentId) -> Result<&mut Member, Error> {
        self.members.get_mut(agent).ok_or(Error::UnknownAgent(agent))
    }
}

// For the sensor and handler crates.
#[doc(hidden)]
impl Roster {
    /// What [`insert`](Self::insert) would refuse.
    pub fn check(&self, profile: &Profile) -> Result<(), Error> {
        profile.custom_filter.as_ref().map(|name| self.filters.require("filter", name)).transpose()?;
        profile.check()
    }

    #[inline]
    pub fn require(&self, agent: AgentId) -> Result<&Member, Error> {
        self.get(agent).ok_or(Error::UnknownAgent(agent))
    }

    #[inline]
    pub fn gate(&self, agent: AgentId) -> Option<Gate<'_>> {
        let member = self.get(agent)?;
        let name = member.profile.custom_filter.as_ref().or(self.default_filter.as_ref());
        let custom = name.and_then(|name| self.filters.get(name)).map(|filter| &**filter);
        Some(Gate { roster: self, member, custom })
    }

    /// Lets `other` pass the agent's filter until its life changes, in place of any earlier exception.
    pub fn set_exception(&mut self, agent: AgentId, other: Option<AgentId>) {
        let other = other.and_then(|other| Some((other, self.get(other)?.profile.life)));
        if let Some(member) = self.members.get_mut(agent) {
            member.exception = other;
        }
    }

    /// Whether the ids agree with each other, as they may not in a damaged save.
    pub fn is_consistent(&self) -> bool {
        let sound =
            |&agent: &AgentId| agent.serial() <= self.created && self.get(agent).is_some_and(|it| it.id == agent);
        self.order.is_sorted_by(|a, b| a < b)
            && self.order.iter().all(sound)
            && self.order.len() == self.members.iter().count()
            && self.iter().all(|member| member.profile.check().is_ok())
    }
}

/// How far agents are from each other, for choices among those who need not be sensed.
///
/// The sensor manager measures from the eye to the other's surface. A [`Roster`] measures from centre to centre, which
/// serves a game with other physics.
pub trait Distances {
    /// The distance from `agent` to `other`, if both are somewhere.
    fn distance(&self, agent: AgentId, other: AgentId) -> Option<f32>;
}

impl Distances for Roster {
    fn distance(&self, agent: AgentId, other: AgentId) -> Option<f32> {
        Some(self.get(agent)?.placement?.centre.distance(self.get(other)?.placement?.centre))
    }
}
