//! Which agents are in a place, and how far their surfaces are, without a look at all of them.

use hulldown_core::AgentId;
use rapier3d::math::Vec3;
use rapier3d::prelude::Aabb;

use crate::geometry::{Bounds, FAR};
use crate::manager::SensorManager;

impl SensorManager {
    /// The agents whose centres are inside a box, in agent order.
    pub fn agents_in(&self, region: &Aabb) -> Vec<AgentId> {
        let [min, max] = [region.mins, region.maxs].map(|corner| corner.max(Vec3::splat(-FAR)).min(Vec3::splat(FAR)));
        let mut found = Vec::new();
        self.world.crowd.index.keys_in(&Bounds { min, max }, &mut |slot| {
            let geometry = &self.world.agents[slot as usize];
            found.extend(geometry.agent.filter(|_| region.contains_local_point(geometry.outline.centre)));
        });
        found.sort_unstable();
        found
    }

    /// From a point to the nearest point of an agent's solid colliders; 0 inside them.
    pub fn distance_to(&self, agent: AgentId, point: Vec3) -> Option<f32> {
        Some(self.world.distance(point, &self.world.geometry(agent).filter(|_| point.is_finite())?.outline))
    }
}
