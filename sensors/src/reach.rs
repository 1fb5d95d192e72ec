//! Who is within reach, from surface to surface.

use hulldown_core::{AgentId, Error, Filter, Roster};
use rapier3d::math::Vec3;

use crate::geometry::{Bounds, FAR};
use crate::manager::SensorManager;

/// By how much a gap may exceed the reach, since parry finds it by iteration.
const TOLERANCE: f32 = 1e-4;

impl SensorManager {
    /// Those who pass `filter` and whose solid colliders are within `reach` of the agent's, nearest first, each with
    /// the gap between the two. Walls play no part.
    ///
    /// With [`Filter::ALLY`] the agent itself is on the list. One that is not living reaches nobody.
    pub fn in_reach(
        &self,
        roster: &Roster,
        agent: AgentId,
        reach: f32,
        filter: Filter,
    ) -> Result<Vec<(AgentId, f32)>, Error> {
        Error::check_range("reach", reach, 0.0..=f32::MAX)?;
        let is_living = roster.require(agent)?.is_living();
        let (world, mut found) = (&self.world, Vec::new());
        let Some(own) = world.geometry(agent).filter(|_| is_living) else { return Ok(found) };
        let passes = |other| {
            roster.get(other).is_some_and(|other| filter.admits_life(other.profile().life))
                && roster.regard(agent, other).is_some_and(|regard| filter.admits_side(regard))
        };
        if filter.contains(Filter::ALLY) && passes(agent) {
            found.push((agent, 0.0));
        }
        let bounds = Bounds::around(own.outline.centre, Vec3::splat(own.radius + reach.min(FAR) + TOLERANCE)).padded();
        world.crowd.index.keys_in(&bounds, &mut |slot| {
            let geometry = &world.agents[slot as usize];
            if let Some(other) =
                geometry.agent.filter(|&other| other != agent && geometry.outline.can_be_sensed() && passes(other))
            {
                found.extend(
                    Some((other, world.gap(&own.outline, &geometry.outline)))
                        .filter(|&(_, gap)| gap <= reach + TOLERANCE),
                );
            }
        });
        // Gaps that differ only by parry's error are a tie, which goes to the earlier agent.
        found.sort_unstable_by_key(|&(other, gap)| ((gap / TOLERANCE).round() as u64, other));
        Ok(found)
    }
}
