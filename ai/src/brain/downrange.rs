//! What an agent knows of the ground that its shots pass over.

use hulldown_core::{AgentId, Contact, Distances, Life, Relation, Roster, Vec3};
use hulldown_sensors::{Obstacles, SensorManager};
use rapier3d::geometry::Aabb;

use super::context::BrainContext;
use super::others::{KnownAgent, KnownAs};

/// The level, an agent's own body, and those whom its shots should not meet. It tells nothing of a hidden enemy.
#[derive(Clone, Copy)]
pub struct Downrange<'a> {
    roster: &'a Roster,
    sensors: &'a SensorManager,
    agent: AgentId,
}

impl<'a> Downrange<'a> {
    pub(crate) fn new(roster: &'a Roster, sensors: &'a SensorManager, agent: AgentId) -> Self {
        Self { roster, sensors, agent }
    }
}

impl<'a> BrainContext<'a> {
    /// What it needs to know to judge a line of fire.
    pub fn downrange(&self) -> Downrange<'a> {
        Downrange { roster: self.world.roster, sensors: self.world.sensors, agent: self.agent() }
    }

    /// How far its target's senses reach, which it can tell from the target's kind.
    pub fn target_sense_range(&self) -> Option<f32> {
        self.world.sensors.senses(self.target()?.agent())?.greatest_range()
    }

    /// Whether its rules let it fight another.
    pub fn may_fight(&self, other: AgentId) -> bool {
        self.world.roster.regard(self.agent(), other).is_some_and(|regard| regard.may_fight)
    }
}

impl<'a> Downrange<'a> {
    /// Rays on the level.
    pub fn obstacles(&self) -> Obstacles<'a> {
        self.sensors.obstacles()
    }

    /// Its own body.
    pub fn own(&self) -> Option<KnownAgent<'a>> {
        KnownAgent::of(self.roster.get(self.agent)?, self.sensors, KnownAs::Friend)
    }

    /// The body of one of its contacts. If the contact is an estimate, the body is where that has it.
    pub fn sensed(&self, contact: &Contact) -> Option<KnownAgent<'a>> {
        let is_estimate = self.sensors.lists().of(self.agent).get(contact.agent)?.is_estimate;
        let known = KnownAgent::of(self.roster.get(contact.agent)?, self.sensors, KnownAs::Sensed)?;
        (is_estimate == contact.is_estimate).then(|| known.estimated(contact))
    }

    /// The gap between its surface and that of one whom it senses.
    pub fn gap_to(&self, other: AgentId) -> Option<f32> {
        self.sensors.lists().of(self.agent).get(other).and_then(|_| self.sensors.gap(self.agent, other))
    }

    /// Whether its mount of that name can point along a direction in the world.
    pub fn can_point(&self, mount: &str, direction: Vec3) -> bool {
        self.sensors.mount_can_point(self.agent, mount, direction)
    }

    /// What `judge` says of each friend, bystander and wreck whose centre is in a box. What it says of a bystander or a wreck is
    /// left out if the level hides that one from the agent.
    pub fn judge_others<T>(
        &self,
        region: &Aabb,
        judge: impl Fn(&KnownAgent<'a>) -> Option<T>,
    ) -> impl Iterator<Item = T> {
        let Self { roster, sensors, agent } = *self;
        let eye = sensors.eye(agent).map(|eye| eye.translation).or(self.own().map(|own| own.placement().centre));
        sensors.agents_in(region).into_iter().filter(move |&other| other != agent).filter_map(move |other| {
            let (member, regard) = (roster.get(other)?, roster.regard(agent, other)?);
            let known_as = match (member.profile().life, regard.relation) {
                (Life::Dead, _) => KnownAs::Wreck,
                (_, Relation::Friendly) => KnownAs::Friend,
                (Life::Dying, _) if regard.may_fight => KnownAs::Wreck,
                _ if regard.may_fight && roster.passes(agent, other) => return None,
                _ => KnownAs::Bystander,
            };
            let known = KnownAgent::of(member, sensors, known_as)?;
            let verdict = judge(&known)?;
            let (bounds, eye) = (known.bounds(), eye?);
            let side = (bounds.center() - eye).cross(Vec3::Y).normalize_or_zero() * bounds.half_extents().x * 0.9;
            // A wreck that blocks sight stops the ray itself.
            let shows = |offset: Vec3| {
                let hit = sensors.obstacles().cast_ray(eye, bounds.center() + offset);
                hit.is_none_or(|hit| sensors.agent_of(hit.collider) == Some(other))
            };
            let points = [Vec3::ZERO, Vec3::Y * bounds.half_extents().y * 0.95, side, -side];
            (known_as == KnownAs::Friend || points.into_iter().any(shows)).then_some(verdict)
        })
    }
}

impl std::fmt::Debug for Downrange<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Downrange").field("agent", &self.agent).finish_non_exhaustive()
    }
}
