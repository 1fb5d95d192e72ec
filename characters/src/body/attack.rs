//! Blows and shots.

use std::time::Duration;

use hulldown::internal::flat::bearing;
use hulldown::rapier3d::prelude::*;
use hulldown::{AgentId, Ai, Filter, Orders, WorldMut};

use super::person::Person;

/// A blow lands within this of where the body faces: the cosine of 70°.
const FRONT: f32 = 0.34;

/// An attack that has landed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blow {
    /// Whom it hit.
    pub victim: AgentId,
    /// Who struck or shot.
    pub by: AgentId,
    /// What it takes.
    pub amount: f32,
    /// Where the attacker was.
    pub origin: Vec3,
}

/// What came of an attack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attack {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    pub(crate) is_shot: bool,
    pub(crate) victim: Option<AgentId>,
}

impl Person {
    /// Winds up or recovers. Gives the attack on the step that it lands on.
    pub(crate) fn attack(&mut self, orders: &Orders, world: &WorldMut<'_>, ai: &Ai, dt: Duration) -> Option<Attack> {
        let (wind_up, before) = (self.character.wind_up, self.attacking);
        let now = before.map(|time| time.saturating_add(dt)).or(orders.fire.then_some(Duration::ZERO))?;
        self.attacking = (now < wind_up.saturating_add(self.character.recovery)).then_some(now);
        (now >= wind_up && before.is_none_or(|before| before < wind_up)).then(|| self.land(orders, world, ai))
    }

    fn land(&self, orders: &Orders, world: &WorldMut<'_>, ai: &Ai) -> Attack {
        let (from, target) = (self.eye(), ai.target(self.agent).map(|target| target.agent()));
        let near = ai.in_reach(self.agent, self.character.reach, Filter::LIVING | Filter::OPPONENT).unwrap_or_default();
        let before_it = near.into_iter().filter_map(|(other, gap)| {
            let centre = ai.roster().get(other)?.placement()?.centre;
            let is_open = ai.sensors().obstacles().cast_ray(self.centre(), centre).is_none()
                || ai.sensors().obstacles().cast_ray(from, centre).is_none();
            (is_open && bearing(self.feet, centre).dot(self.facing) >= FRONT).then_some((other, gap, centre))
        });
        let rank = |(other, gap, _): &(AgentId, f32, Vec3)| if Some(*other) == target { -1.0 } else { *gap };
        if let Some((victim, _, to)) = before_it.min_by(|a, b| rank(a).total_cmp(&rank(b))) {
            return Attack { from, to, is_shot: false, victim: Some(victim) };
        }
        if self.character.range <= 0.0 {
            return Attack { from, to: from + self.facing * self.character.reach, is_shot: false, victim: None };
        }
        let ray = Ray::new(from, orders.aim.and_then(Vec3::try_normalize).unwrap_or(self.facing));
        let queries = world.queries(QueryFilter::new().exclude_sensors().exclude_rigid_body(self.body));
        let hit = queries.cast_ray(&ray, self.character.range + self.character.radius, true);
        let to = ray.point_at(hit.map_or(self.character.range, |(_, distance)| distance));
        Attack { from, to, is_shot: true, victim: hit.and_then(|(collider, _)| ai.agent_of(collider)) }
    }
}
