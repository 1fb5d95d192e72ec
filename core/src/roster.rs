use std::sync::Arc;

use glam::Vec3;

use crate::changes::Changes;
use crate::custom_filter::CustomFilter;
use crate::error::Error;
use crate::id::{AgentId, AgentMap, MAX_AGENTS};
use crate::member::{Member, MemberExt};
use crate::memory::fetch;
use crate::plugins::Plugins;
use crate::profile::{Placement, Profile};
use crate::random::Random;
use crate::teams::{DamageMode, Regard, Relation};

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
#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub(crate) seed: u64,
    pub(crate) created: u64,
    pub(crate) members: AgentMap<Member>,
    pub(crate) order: Vec<AgentId>,
    pub(crate) free_slots: Vec<u32>,
    pub(crate) default_filter: Option<Arc<str>>,
    pub(crate) filters: Plugins<dyn CustomFilter>,
    pub(crate) changes: Changes,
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

    /// What [`insert`](Self::insert) would refuse.
    pub fn check(&self, profile: &Profile) -> Result<(), Error> {
        profile.custom_filter.as_ref().map(|name| self.filters.require("filter", name)).transpose()?;
        profile.check()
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
        self.changes.note(id);
        Ok(id)
    }

    /// Takes an agent out for good.
    pub fn remove(&mut self, agent: AgentId) -> Option<Member> {
        let member = self.members.remove(agent)?;
        if let Ok(place) = self.order.binary_search(&agent) {
            self.order.remove(place);
        }
        self.free_slots.push(agent.slot() as u32);
        self.changes.note(agent);
        Some(member)
    }

    /// The agent, if it exists.
    #[inline]
    pub fn get(&self, agent: AgentId) -> Option<&Member> {
        self.members.get(agent)
    }

    /// The agent, or the error that it does not exist.
    #[inline]
    pub fn require(&self, agent: AgentId) -> Result<&Member, Error> {
        self.get(agent).ok_or(Error::UnknownAgent(agent))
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
        let own = &mut self.require_mut(agent)?.profile;
        let is_alike = own.filters_like(&profile);
        let is_as_visible = own.visibility == profile.visibility;
        *own = profile;
        if !is_as_visible {
            self.changes.note_visibility();
        }
        if !is_alike {
            self.changes.note(agent);
        }
        Ok(())
    }

    /// Changes an agent's [`visibility`](Profile#structfield.visibility) alone.
    #[inline]
    pub fn set_visibility(&mut self, agent: AgentId, visibility: f32) -> Result<(), Error> {
        Error::check_range("visibility", visibility, 0.0..=f32::MAX)?;
        self.require_mut(agent)?.profile.visibility = visibility;
        self.changes.note_visibility();
        Ok(())
    }

    /// Says where an agent is. One that does not exist is passed over.
    #[inline]
    pub fn set_placement(&mut self, agent: AgentId, placement: Option<Placement>) {
        if let Some(member) = self.members.get_mut(agent) {
            member.set_placement(placement);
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
        if let Some((_, own)) = self.require_mut(agent)?.values.iter_mut().find(|(own, _)| **own == *name) {
            *own = value;
            return Ok(());
        }
        // Agents who follow each other share one copy of a name, which then stays in the processor's cache.
        let before =
            self.ids()[..self.ids().partition_point(|&other| other < agent)].last().and_then(|&other| self.get(other));
        let shared = before.and_then(|member| member.values.iter().find(|(own, _)| **own == *name));
        let name = shared.map_or_else(|| name.into(), |(own, _)| own.clone());
        self.require_mut(agent)?.values.push((name, value));
        Ok(())
    }

    /// The agent's own random stream.
    pub fn random(&mut self, agent: AgentId) -> Option<&mut Random> {
        self.members.get_mut(agent).map(|member| &mut member.random)
    }

    /// How `agent` regards `other`, and by which rule.
    pub fn regard(&self, agent: AgentId, other: AgentId) -> Option<Regard> {
        let member = self.get(agent)?;
        Some(member.profile.rules.regard(member.filter_key(), self.get(other)?.filter_key()))
    }

    /// How `agent` regards `other`. It need not be mutual.
    pub fn relation(&self, agent: AgentId, other: AgentId) -> Option<Relation> {
        self.regard(agent, other).map(|regard| regard.relation)
    }

    /// Whether a weapon of `agent` with that mode hurts `other`. This is apart from whom it targets.
    pub fn can_damage(&self, agent: AgentId, other: AgentId, mode: DamageMode) -> bool {
        self.relation(agent, other).is_some_and(|relation| mode.hurts(relation))
    }

    /// Registers a game's own filter under a name that profiles can use, in place of any of that name.
    pub fn add_filter(&mut self, name: &str, filter: impl CustomFilter) {
        self.filters.insert(name, Arc::new(filter));
    }

    /// Names the custom filter of every agent that has none of its own.
    pub fn set_default_filter(&mut self, name: Option<&str>) -> Result<(), Error> {
        name.map(|name| self.filters.require("filter", name)).transpose()?;
        self.default_filter = name.map(Arc::from);
        self.changes.note_everyone();
        Ok(())
    }

    /// Takes over the custom filters of `other`, as is needed after deserializing. Fails if one in use is not there.
    pub fn attach_from(&mut self, other: &Self) -> Result<(), Error> {
        let in_use = self.iter().filter_map(|member| member.profile.custom_filter.as_ref());
        for name in in_use.chain(&self.default_filter) {
            other.filters.require("filter", name)?;
        }
        self.filters = other.filters.clone();
        self.changes.note_everyone();
        Ok(())
    }

    fn require_mut(&mut self, agent: AgentId) -> Result<&mut Member, Error> {
        self.members.get_mut(agent).ok_or(Error::UnknownAgent(agent))
    }
}

/// The members in a run of slots, so that threads can say side by side where agents are.
#[derive(Debug, Default)]
pub struct Placements<'a> {
    first_slot: usize,
    members: &'a mut [Option<(AgentId, Member)>],
}

impl<'a> Placements<'a> {
    /// Splits a roster into runs of so many slots. Beyond its last slot they are empty, and they never end.
    pub fn in_runs(roster: &'a mut Roster, slots: usize) -> impl Iterator<Item = Self> {
        let runs = roster.members.by_slot_mut().chunks_mut(slots).enumerate();
        let runs = runs.map(move |(run, members)| Self { first_slot: run * slots, members });
        runs.chain(std::iter::repeat_with(Self::default))
    }

    /// Asks for the memory that [`set`](Self::set) will soon write.
    #[inline]
    pub fn fetch(&self, slot: usize) {
        if let Some(member) = self.members.get(slot.wrapping_sub(self.first_slot)) {
            fetch(member);
        }
    }

    /// [`Roster::set_placement`], for an agent whose slot is in this run and whose centre is its position.
    #[inline]
    pub fn set(&mut self, agent: AgentId, [position, facing, velocity]: [Vec3; 3]) {
        if let Some(Some((owner, member))) = self.members.get_mut(agent.slot().wrapping_sub(self.first_slot))
            && *owner == agent
        {
            member.set_placement(Some(Placement { position, centre: position, facing, velocity }));
        }
    }
}

/// How far agents are from each other, for choices among those who need not be sensed.
///
/// The sensor manager measures from the eye to the other's surface. A [`Roster`] measures from centre to centre, which
/// serves a game with other physics.
pub trait Distances {
    /// The distance from `agent` to `other`, if both are somewhere.
    fn distance(&self, agent: AgentId, other: AgentId) -> Option<f32>;

    /// The gap between the surfaces of the two. Where their sizes are not known, it is the distance.
    fn gap(&self, agent: AgentId, other: AgentId) -> Option<f32> {
        self.distance(agent, other)
    }
}

impl Distances for Roster {
    fn distance(&self, agent: AgentId, other: AgentId) -> Option<f32> {
        Some(self.get(agent)?.placement?.centre.distance(self.get(other)?.placement?.centre))
    }
}
