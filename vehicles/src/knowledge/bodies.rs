//! Friends, wrecks and bystanders: those who are in the way of a vehicle or a shell.

use hulldown::internal::{Call, call_of, roster_of, sensors_of};
use hulldown::rapier3d::prelude::Aabb;
use hulldown::{AgentId, Life, Placement, Relation, Vec3};
use hulldown_nav::Mover;

use super::Knowledge;
use crate::parking::obstacle_key;
use crate::vehicle::Vehicle;
use hulldown::internal::flat::{flat, span};

/// Friends further off than this are not of its platoon, in metres.
const PLATOON_RANGE: f32 = 120.0;
const MOST_MATES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Friend,
    Bystander,
    Wreck,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub(crate) agent: AgentId,
    pub(crate) kind: Kind,
    pub(crate) placement: Placement,
}

/// A friend whose radio it hears.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mate {
    pub(crate) agent: AgentId,
    pub(crate) placement: Placement,
    pub(crate) call: Call,
}

impl Knowledge<'_> {
    /// Those whose centres are in a box, and pass a cheap test.
    pub(crate) fn bodies_in(&self, region: &Aabb, is_wanted: impl Fn(Vec3) -> bool) -> Vec<Body> {
        let agents = sensors_of(self.context).agents_in(region).into_iter();
        agents.filter_map(|agent| self.body(agent, &is_wanted)).collect()
    }

    fn body(&self, agent: AgentId, is_wanted: impl Fn(Vec3) -> bool) -> Option<Body> {
        let (own, roster) = (self.context.agent(), roster_of(self.context));
        let member = roster.get(agent).filter(|_| agent != own)?;
        let placement = *member.placement().filter(|it| is_wanted(it.centre))?;
        let kind = if member.profile().life == Life::Dead {
            self.seen.holds(agent).then_some(Kind::Wreck)?
        } else if roster.relation(own, agent) == Some(Relation::Friendly) {
            Kind::Friend
        } else {
            (self.seen.holds(agent) && !roster.passes(own, agent)).then_some(Kind::Bystander)?
        };
        Some(Body { agent, kind, placement })
    }

    /// Where its friends are, in a box that reaches so far each way.
    pub(crate) fn friends_within(&self, range: f32) -> impl Iterator<Item = Vec3> {
        let bodies = self.bodies_in(&Aabb::from_half_extents(self.context.position(), Vec3::splat(range)), |_| true);
        bodies.into_iter().filter(|it| it.kind == Kind::Friend).map(|it| it.placement.position)
    }

    /// The height of the top of one that it senses.
    pub(crate) fn top(&self, agent: AgentId) -> Option<f32> {
        sensors_of(self.context).bounds(agent).map(|bounds| bounds.maxs.y)
    }

    /// The wrecks and bystanders that stop a shell, but not the rays on the level.
    pub(crate) fn screens(&self) -> Vec<Body> {
        let is_part_of_level = |body: &Body| {
            body.kind == Kind::Wreck && self.data.is_some_and(|it| it.briefings.contains_key(&body.agent))
        };
        let known =
            self.seen.obstacles.iter().chain(&self.seen.bystanders).filter_map(|&agent| self.body(agent, |_| true));
        known.filter(|body| body.kind != Kind::Friend && !is_part_of_level(body)).collect()
    }

    /// The full size of the bounds of one that it knows.
    pub(crate) fn size(&self, agent: AgentId) -> Vec3 {
        sensors_of(self.context).bounds(agent).map_or(Vec3::ZERO, |bounds| bounds.extents())
    }

    /// Of a sphere that holds its own body.
    pub(crate) fn own_radius(&self) -> f32 {
        self.size(self.context.agent()).length() * 0.5
    }

    /// From a point to the surface of one that it knows.
    pub(crate) fn gap(&self, agent: AgentId, point: Vec3) -> f32 {
        sensors_of(self.context).distance_to(agent, point).unwrap_or(f32::MAX)
    }

    /// How far along a line it first comes within `margin` of one that it knows, as a share.
    pub(crate) fn meets(&self, agent: AgentId, [from, to]: [Vec3; 2], margin: f32) -> Option<f32> {
        let (length, mut gone) = (from.distance(to).max(1e-6), 0.0);
        while gone <= length {
            let gap = self.gap(agent, from.lerp(to, gone / length));
            if gap <= margin {
                return Some(gone / length);
            }
            gone += (gap - margin).max(0.15).max(length * 0.002);
        }
        None
    }

    /// Those to keep clear of whose surfaces may be within `range`. Those who will never give way have no `facing`.
    pub(crate) fn movers(&self, range: f32) -> Vec<Mover> {
        let (here, mut movers) = (self.context.position(), Vec::new());
        let is_parked = |agent| self.data.is_some_and(|data| data.parked.contains_key(&agent));
        let vehicle = |agent| self.data.and_then(|data| data.briefings.get(&agent)).map(|briefing| &briefing.vehicle);
        let radius = |agent| vehicle(agent).map_or_else(|| flat(self.size(agent)).length() * 0.34, Vehicle::radius);
        let region = Aabb::from_half_extents(here, Vec3::splat(range + 8.0));
        for Body { agent, kind, placement } in self.bodies_in(&region, |centre| span(centre, here) < range + 8.0) {
            if kind == Kind::Friend || vehicle(agent).is_some() {
                let facing = if kind == Kind::Wreck || is_parked(agent) { Vec3::ZERO } else { placement.facing };
                movers.push(Mover::new(placement.position, placement.velocity, radius(agent)).facing(facing));
            } else {
                // A row of circles, since one round a bus would fill the street.
                let size = self.size(agent);
                let (short, along) =
                    (size.x.min(size.z).max(0.1), if size.x > size.z { Vec3::X * size.x } else { Vec3::Z * size.z });
                let count = (along.length() / short).round().clamp(1.0, 8.0);
                let places = (0..count as u32).map(|i| placement.centre + along * ((i as f32 + 0.5) / count - 0.5));
                movers.extend(places.map(|place| Mover::new(place, placement.velocity, short * 0.6)));
            }
        }
        let sensed = self.context.contacts().filter(|it| it.distance < range);
        movers
            .extend(sensed.map(|it| Mover::new(it.position, it.velocity, radius(it.agent)).facing(flat(it.velocity))));
        movers
    }

    /// Where the wreck or parked vehicle with the key of a temporary obstacle stands, if it knows of that.
    pub(crate) fn obstacle(&self, key: u64) -> Option<Vec3> {
        self.data?.parked.get(self.seen.obstacles.iter().find(|&&agent| obstacle_key(agent) == key)?).copied()
    }

    /// A hash of which those are; 0 for none.
    pub(crate) fn obstacles_hash(&self) -> u64 {
        self.seen.obstacles.iter().fold(0, |hash: u64, &agent| hash.rotate_left(7) ^ obstacle_key(agent))
    }

    /// The nearest friends whose radios it hears, in agent order.
    pub(crate) fn mates(&self) -> &[Mate] {
        self.mates.get_or_init(|| {
            let (own, here, roster) = (self.context.agent(), self.context.position(), roster_of(self.context));
            let mate = |agent| {
                Some(Mate { agent, call: call_of(self.context, agent)?, placement: *roster.get(agent)?.placement()? })
            };
            // A small box first, which in a crowd is enough.
            let mut mates = Vec::new();
            for range in [PLATOON_RANGE * 0.25, PLATOON_RANGE] {
                if mates.len() < MOST_MATES {
                    let near = sensors_of(self.context).agents_in(&Aabb::from_half_extents(here, Vec3::splat(range)));
                    mates = near.into_iter().filter(|&agent| agent != own).filter_map(mate).collect();
                }
            }
            mates.sort_by(|a, b| span(a.placement.position, here).total_cmp(&span(b.placement.position, here)));
            mates.truncate(MOST_MATES);
            mates.sort_by_key(|mate| mate.agent);
            mates
        })
    }
}
