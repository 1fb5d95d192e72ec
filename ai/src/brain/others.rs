//! What a brain may know of the bodies of others: friends, those whom it senses, and the wrecks and bystanders that it has
//! seen. A [`KnownAgent`] is the only way to such a body, and only this file and `downrange.rs`
//! make one.

use std::time::Duration;

use hulldown_core::{AgentId, Contact, Life, Member, Placement, Relation, Timer, Vec3};
use hulldown_sensors::{Senses, SensorManager};
use rapier3d::geometry::Aabb;
use serde::{Deserialize, Serialize};

use super::context::BrainContext;

/// An agent looks no further for wrecks and bystanders, in metres.
const FURTHEST_LOOK: f32 = 150.0;
/// Of more wrecks than this, the furthest are forgotten.
const MOST_SIGHTINGS: usize = 48;
/// A bystander counts as in view for this long after a look.
const BYSTANDER_TIME: Duration = Duration::from_secs(1);

/// A friend, or a wreck that is in view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Who it is.
    pub agent: AgentId,
    /// Where it is.
    pub placement: Placement,
    /// The full size of its bounds.
    pub size: Vec3,
}

/// Why an agent knows where another is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KnownAs {
    /// It is a friend who is not dead.
    Friend,
    /// It is neither a friend nor an enemy, and is in view.
    Bystander,
    /// It is dead, and has been seen.
    Wreck,
    /// It is sensed on this tick.
    Sensed,
}

/// The body of another agent, which the thinking agent is entitled to know about.
#[derive(Clone, Copy)]
pub struct KnownAgent<'a> {
    member: &'a Member,
    placement: Placement,
    /// From where it is to where it is estimated to be.
    shift: Vec3,
    sensors: &'a SensorManager,
    known_as: KnownAs,
}

impl<'a> KnownAgent<'a> {
    pub(super) fn of(member: &'a Member, sensors: &'a SensorManager, known_as: KnownAs) -> Option<Self> {
        Some(Self { member, placement: *member.placement()?, shift: Vec3::ZERO, sensors, known_as })
    }

    /// The same body, where a contact has it if that is an estimate.
    pub(super) fn estimated(mut self, contact: &Contact) -> Self {
        if contact.is_estimate {
            self.shift = contact.position - self.placement.position;
            self.placement.centre += self.shift;
            self.placement.position = contact.position;
            self.placement.velocity = contact.velocity;
        }
        self
    }

    /// Who it is.
    pub fn agent(&self) -> AgentId {
        self.member.id()
    }

    /// Why it is known.
    pub fn known_as(&self) -> KnownAs {
        self.known_as
    }

    /// Where it is, and how it moves.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// The direction that it aims in.
    pub fn aim(&self) -> Vec3 {
        self.member.aim().unwrap_or(self.placement.facing)
    }

    /// One of its values, such as `health`.
    pub fn value(&self, name: &str) -> Option<f32> {
        self.member.value(name)
    }

    /// The box round its colliders.
    pub fn bounds(&self) -> Aabb {
        let shifted = |bounds: Aabb| Aabb::new(bounds.mins + self.shift, bounds.maxs + self.shift);
        self.sensors
            .bounds(self.agent())
            .map(shifted)
            .unwrap_or(Aabb::new(self.placement.centre, self.placement.centre))
    }

    /// The distance from a point to its surface; 0 inside it.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        self.sensors.distance_to(self.agent(), point - self.shift).unwrap_or(f32::MAX)
    }
}

impl std::fmt::Debug for KnownAgent<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("KnownAgent").field("agent", &self.agent()).field("known_as", &self.known_as).finish()
    }
}

/// The wrecks, parked vehicles and bystanders that an agent has seen. Keep it in a brain's memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sightings {
    obstacles: Vec<AgentId>,
    bystanders: Vec<AgentId>,
    looked: Option<Timer>,
}

impl Sightings {
    /// Adds those that are in view, or within two of its own lengths. `is_parked` says who stays put although it lives.
    pub fn look_round(&mut self, context: &BrainContext<'_>, is_parked: impl Fn(AgentId) -> bool) {
        let (own, here) = (context.agent(), context.position());
        let (roster, sensors) = (&*context.world.roster, context.world.sensors);
        let stays = |agent| roster.get(agent).is_some_and(|it| it.profile().life == Life::Dead) || is_parked(agent);
        let touch = context.own_size().with_y(0.0).max_element() * 2.0;
        let distance = |agent| sensors.distance_to(agent, here).unwrap_or(f32::MAX);
        let is_in_view = |agent| distance(agent) < touch || context.has_in_view(agent);
        let sight = context.senses().and_then(Senses::greatest_range).unwrap_or(0.0);
        let range = sight.min(FURTHEST_LOOK).max(touch * 4.0);
        self.looked = Some(context.clock().timer(BYSTANDER_TIME));
        self.obstacles.retain(|&agent| stays(agent));
        self.bystanders.clear();
        for agent in sensors.agents_in(&Aabb::from_half_extents(here, Vec3::splat(range))) {
            let is_living = roster.get(agent).is_some_and(Member::is_living);
            let is_friend = is_living && roster.relation(own, agent) == Some(Relation::Friendly);
            if agent == own {
                continue;
            } else if stays(agent) {
                if let Err(place) = self.obstacles.binary_search(&agent)
                    && (is_friend || is_in_view(agent))
                {
                    self.obstacles.insert(place, agent);
                }
            } else if !is_friend
                && !roster.passes(own, agent)
                && self.bystanders.len() < MOST_SIGHTINGS
                && is_in_view(agent)
            {
                self.bystanders.push(agent);
            }
        }
        if self.obstacles.len() > MOST_SIGHTINGS {
            self.obstacles.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            self.obstacles.truncate(MOST_SIGHTINGS * 3 / 4);
            self.obstacles.sort_unstable();
        }
    }

    /// The wrecks and parked vehicles that it remembers, in agent order.
    pub fn obstacles(&self) -> &[AgentId] {
        &self.obstacles
    }

    /// The living who are neither friends nor enemies and were in view at the last look, in agent order.
    pub fn bystanders(&self) -> &[AgentId] {
        &self.bystanders
    }

    fn holds(&self, agent: AgentId) -> bool {
        [&self.obstacles, &self.bystanders].iter().any(|known| known.binary_search(&agent).is_ok())
    }
}

/// What it knows of the bodies of others.
impl<'a> BrainContext<'a> {
    /// The full size of its own bounds.
    pub fn own_size(&self) -> Vec3 {
        self.world.sensors.bounds(self.agent()).map_or(Vec3::ZERO, |bounds| bounds.extents())
    }

    /// How it regards another.
    pub fn relation(&self, other: AgentId) -> Option<Relation> {
        self.world.roster.relation(self.agent(), other)
    }

    /// What its sensors have of another on this tick. With awareness, that need not be detected yet.
    pub fn glimpse(&self, other: AgentId) -> Option<Contact> {
        self.world.handlers.lists().of(self.agent()).get(other)
    }

    /// The body of one that it senses on this tick. If the contact is an estimate, the body is where that has it.
    pub fn sensed(&self, other: AgentId) -> Option<KnownAgent<'a>> {
        self.downrange().sensed(&self.glimpse(other)?)
    }

    /// The body of a friend, or of a wreck or a bystander among its `sightings`.
    pub fn known(&self, other: AgentId, sightings: &Sightings) -> Option<KnownAgent<'a>> {
        let (own, roster) = (self.agent(), &*self.world.roster);
        let member = roster.get(other).filter(|_| other != own)?;
        let known_as = if member.profile().life == Life::Dead {
            sightings.holds(other).then_some(KnownAs::Wreck)?
        } else if roster.relation(own, other) == Some(Relation::Friendly) {
            KnownAs::Friend
        } else {
            let is_fresh = sightings.looked.is_some_and(|look| !look.has_ended(&self.clock()));
            (sightings.holds(other) && is_fresh && !roster.passes(own, other)).then_some(KnownAs::Bystander)?
        };
        self.known_agent(member, known_as)
    }

    /// All those [known](Self::known) whose centres are in a box, in agent order. It costs in step with those in the box.
    pub fn known_in(&self, region: &Aabb, sightings: &Sightings) -> impl Iterator<Item = KnownAgent<'a>> {
        self.world.sensors.agents_in(region).into_iter().filter_map(move |other| self.known(other, sightings))
    }

    /// Every other agent that it regards as friendly and that is not dead. This looks at the whole roster.
    pub fn friends(&self) -> impl Iterator<Item = Neighbour> + use<'a> {
        let (agent, roster) = (self.agent(), &*self.world.roster);
        self.neighbours(move |other| {
            other.profile().life != Life::Dead && roster.relation(agent, other.id()) == Some(Relation::Friendly)
        })
    }

    /// Every dead agent, of any team, that is in its view. This looks at the whole roster.
    pub fn wrecks(&self) -> impl Iterator<Item = Neighbour> {
        self.neighbours(|other| other.profile().life == Life::Dead && self.has_in_view(other.id()))
    }

    /// Whether its sight would sense the other if its filter let it.
    fn has_in_view(&self, other: AgentId) -> bool {
        self.world
            .sensors
            .explain(self.world.roster, self.agent(), other)
            .and_then(|it| it.terms)
            .is_some_and(|it| it.clarity >= it.needed)
    }

    fn known_agent(&self, member: &'a Member, known_as: KnownAs) -> Option<KnownAgent<'a>> {
        KnownAgent::of(member, self.world.sensors, known_as)
    }

    fn neighbours<F: Fn(&Member) -> bool>(&self, counts: F) -> impl Iterator<Item = Neighbour> + use<'a, F> {
        let (agent, world) = (self.agent(), self.world);
        world.roster.iter().filter(move |other| other.id() != agent && counts(other)).filter_map(move |other| {
            let size = world.sensors.bounds(other.id()).map_or(Vec3::ZERO, |bounds| bounds.extents());
            Some(Neighbour { agent: other.id(), placement: *other.placement()?, size })
        })
    }
}
