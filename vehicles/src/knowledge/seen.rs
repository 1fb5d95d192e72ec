//! The wrecks, parked vehicles and bystanders that a tank has come to know of.

use hulldown::internal::{roster_of, sensors_of};
use hulldown::rapier3d::prelude::Aabb;
use hulldown::{AgentId, BrainContext, Life, Relation, Vec3};

use crate::headquarters::TankData;

/// It looks no further for them, in metres.
const FURTHEST: f32 = 150.0;
/// Of more, the furthest are forgotten.
const MOST: usize = 48;

/// Both are in agent order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Seen {
    /// Wrecks and parked vehicles, which it remembers.
    pub(crate) obstacles: Vec<AgentId>,
    /// The living who are neither friends nor enemies, while they are in view.
    pub(crate) bystanders: Vec<AgentId>,
}

impl Seen {
    /// What is within `touch` it notices without its sight.
    pub(crate) fn look_round(&mut self, context: &BrainContext<'_>, data: Option<&TankData>, touch: f32) {
        let (own, here, roster, sensors) =
            (context.agent(), context.position(), roster_of(context), sensors_of(context));
        let stays = |agent: AgentId| {
            roster.get(agent).is_some_and(|it| it.profile().life == Life::Dead)
                || data.is_some_and(|it| it.parked.contains_key(&agent))
        };
        let distance = |agent: AgentId| sensors.distance_to(agent, here).unwrap_or(f32::MAX);
        let is_in_view =
            |agent| distance(agent) < touch || sensors.explain(roster, own, agent).is_some_and(|it| it.terms.is_some());
        let range = context
            .senses()
            .and_then(|it| it.sight.as_ref())
            .map_or(0.0, |sight| sight.range)
            .clamp(touch * 4.0, FURTHEST.max(touch * 4.0));
        self.obstacles.retain(|&agent| stays(agent));
        self.bystanders.clear();
        for agent in sensors.agents_in(&Aabb::from_half_extents(here, Vec3::splat(range))) {
            let is_living = roster.get(agent).is_some_and(|it| it.is_living());
            let is_friend = is_living && roster.relation(own, agent) == Some(Relation::Friendly);
            if agent != own && stays(agent) {
                if let Err(place) = self.obstacles.binary_search(&agent)
                    && (is_friend || is_in_view(agent))
                {
                    self.obstacles.insert(place, agent);
                }
            } else if !is_friend && !roster.passes(own, agent) && self.bystanders.len() < MOST && is_in_view(agent) {
                self.bystanders.push(agent);
            }
        }
        if self.obstacles.len() > MOST {
            self.obstacles.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            self.obstacles.truncate(MOST * 3 / 4);
            self.obstacles.sort_unstable();
        }
    }

    pub(super) fn holds(&self, agent: AgentId) -> bool {
        [&self.obstacles, &self.bystanders].iter().any(|known| known.binary_search(&agent).is_ok())
    }
}
