//! Shells in flight. They are points that sweep their whole way, so nothing is too thin for them.

use hulldown::AgentId;
use hulldown::rapier3d::prelude::*;

use super::bodies::Parts;
use crate::ballistics::Trajectory;
use crate::vehicle::Gun;
use hulldown::WorldMut;

/// A shell that has hit nothing after this many seconds is dropped.
const LIFETIME: f32 = 30.0;

/// A shell in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shell {
    /// Who fired it.
    pub by: AgentId,
    /// Where it was fired from.
    pub origin: Vec3,
    /// Where it is.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The health that it takes.
    pub damage: f32,
    /// How far from where it strikes it still does damage.
    pub splash: f32,
    pub(crate) age: f32,
    pub(crate) shooter: Parts,
}

impl Shell {
    pub(crate) fn new(by: AgentId, shooter: Parts, origin: Vec3, velocity: Vec3, gun: &Gun) -> Self {
        Self { by, origin, position: origin, velocity, damage: gun.damage, splash: gun.splash, age: 0.0, shooter }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.age > LIFETIME || !self.position.is_finite()
    }

    /// Flies for one step, or up to the collider that it hits.
    pub(crate) fn fly(&mut self, world: &WorldMut<'_>, dt: f32) -> Option<ColliderHandle> {
        let own = self.shooter.all();
        let is_other = |_, collider: &Collider| !collider.parent().is_some_and(|body| own.contains(&body));
        let queries = world.queries(QueryFilter::new().exclude_sensors().predicate(&is_other));
        let curve = Trajectory { start: self.position, velocity: self.velocity, gravity: world.gravity };
        for (start, end) in curve.chords(0.0, dt) {
            let (from, way) = (curve.at(start), curve.at(end) - curve.at(start));
            // One ray can slip between two triangles. Three that are not in a plane cannot all do so.
            let (u, v) = way.normalize_or(Vec3::X).any_orthonormal_pair();
            let rays =
                [Vec3::ZERO, u * 0.011 + v * 0.004, v * 0.011 - u * 0.007].map(|offset| Ray::new(from + offset, way));
            // A little over, so that no wall fits between two steps' rays.
            let reach = 1.0 + 0.005 / way.length().max(0.005);
            let hits = rays.iter().filter_map(|ray| queries.cast_ray(ray, reach, true));
            if let Some((collider, share)) = hits.min_by(|a, b| a.1.total_cmp(&b.1)) {
                self.position = from + way * share;
                return Some(collider);
            }
        }
        self.position = curve.at(dt);
        self.velocity += world.gravity * dt;
        self.age += dt;
        None
    }
}
