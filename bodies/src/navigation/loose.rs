//! Things that could move but stand still, such as crates and vehicles. Those on foot plan round them as temporary obstacles.
//!
//! A thing becomes one only when somebody walks up to it, so debris that nobody comes near has no tiles built again.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_ai::Ai;
use hulldown_core::{AgentMap, Vec3};
use hulldown_nav::Volume;
use hulldown_sensors::ColliderState;
use rapier3d::prelude::{Aabb, ColliderHandle, ColliderSet, RigidBody, RigidBodySet};

use super::Navigation;
use crate::briefs::Brief;
use crate::solids::{Solid, SolidTree};
use crate::traffic::stops_walkers;

/// How far ahead a walker looks for them, in metres, and how many seconds apart.
const LOOK: f32 = 6.0;
const INTERVAL: f32 = 0.25;
/// Slower than this, in metres or radians a second, is at rest.
const AT_REST: f32 = 0.1;
/// One that has moved this many metres is no longer where its obstacle is.
const MOVED: f32 = 0.2;

fn key(collider: ColliderHandle) -> u64 {
    3 << 62 | u64::from(collider.into_raw_parts().0)
}

pub(crate) fn is_loose_key(key: u64) -> bool {
    key >> 62 == 3
}

/// The key of a thing that vehicles plan round too. It is among the loose keys, so its obstacle is removed like theirs.
pub(crate) fn barrier_key(collider: ColliderHandle) -> u64 {
    key(collider) | 1 << 32
}

pub(crate) fn is_barrier_key(key: u64) -> bool {
    is_loose_key(key) && key & 1 << 32 != 0
}

pub(crate) fn is_at_rest(body: &RigidBody) -> bool {
    body.linvel().length().max(body.angvel().length()) < AT_REST
}

fn has_moved(old: &Volume, new: &Volume) -> bool {
    let corners = old.outline.iter().flatten().zip(new.outline.iter().flatten());
    corners.chain([(&old.bottom, &new.bottom), (&old.top, &new.top)]).any(|(old, new)| (old - new).abs() > MOVED)
}

impl Navigation {
    /// What to call each thing that is an obstacle, by its key.
    pub(crate) fn names_of_loose(&self, ai: &Ai, solids: &SolidTree) -> BTreeMap<u64, Arc<str>> {
        let keys = self.level.obstacles().map(|(key, _)| key).filter(|&key| is_loose_key(key));
        keys.filter_map(|key| Some((key, ai.sensors().obstacle(solids.at(key as u32)?.collider)?.name.clone()?)))
            .collect()
    }

    /// Makes at most one change, since each has tiles built again. `platforms` are stood on, not gone round.
    pub(crate) fn update_loose(
        &mut self,
        (ai, briefs): (&Ai, &AgentMap<Brief>),
        (bodies, colliders): (&RigidBodySet, &ColliderSet),
        solids: &SolidTree,
        is_platform: impl Fn(ColliderHandle) -> bool,
    ) {
        let is_outdated = |&(key, old): &(u64, &Volume)| {
            let now = colliders.get_unknown_gen(key as u32).map(|(it, _)| (it, ColliderState::read(it, bodies)));
            let now = now.filter(|(it, state)| state.is_solid && it.parent().is_some());
            now.is_none_or(|(collider, state)| has_moved(old, &Volume::around(collider.shape(), state.pose)))
        };
        let outdated = self.level.obstacles().filter(|&(key, _)| is_loose_key(key)).find(is_outdated).map(|it| it.0);
        if let Some(key) = outdated {
            self.level.remove_obstacle(key);
            return;
        }
        if !solids.has_loose() {
            return;
        }
        let is_new = |solid: &Solid| {
            let body = solid.body.filter(|_| !solid.is_fixed).and_then(|body| bodies.get(body));
            body.is_some_and(is_at_rest)
                && stops_walkers(solid, briefs)
                && !is_platform(solid.collider)
                && self.level.obstacle(key(solid.collider)).is_none()
        };
        let walkers =
            briefs.iter().filter(|(agent, brief)| brief.traits.hull.is_none() && ai.clock().is_due(*agent, INTERVAL));
        let ahead = walkers.filter_map(|(agent, brief)| {
            ai.orders(agent)?.destination?;
            let (feet, size) = (
                ai.roster().get(agent)?.placement()?.position - Vec3::Y * brief.traits.origin_height,
                brief.traits.size,
            );
            let around =
                Aabb::new(feet + Vec3::new(-LOOK, size.step, -LOOK), feet + Vec3::new(LOOK, size.height, LOOK));
            let is_in_way =
                |it: &&Solid| rapier3d::parry::bounding_volume::BoundingVolume::intersects(&it.tight_bounds(), &around);
            let distance = |it: &Solid| it.pose.translation.distance(feet);
            let near = solids.view_loose(&is_new).near(around).filter(is_in_way);
            let nearest =
                near.min_by(|a, b| distance(a).total_cmp(&distance(b)).then(key(a.collider).cmp(&key(b.collider))))?;
            Some((key(nearest.collider), Volume::around(&*nearest.shape.0, nearest.pose)))
        });
        if let Some((key, volume)) = { ahead }.next() {
            // This is refused only for a place far beyond any mesh.
            _ = self.level.set_obstacle(key, volume);
        }
    }
}
