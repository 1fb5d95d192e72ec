//! Which vehicles stand in the way for good, and so become temporary obstacles.

use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::Ai;
use hulldown_core::math::{distance_xz, yaw_between};
use hulldown_core::{AgentId, AgentMap, Vec3};
use hulldown_nav::Volume;

use super::Navigation;
use crate::briefs::Brief;

/// How long a wreck or a fixed gun must stand before it counts as parked.
const FIXED_TIME: Duration = Duration::from_millis(500);
/// The same for a vehicle that is going nowhere.
const IDLE_TIME: Duration = Duration::from_secs(4);
/// The same for one that is trying to move.
const STUCK_TIME: Duration = Duration::from_secs(20);
/// One that could still drive off counts only once another that is on its way comes within so many of its own lengths.
const APPROACH: f32 = 10.0;

/// The key of a vehicle's obstacle.
pub(crate) fn parked_key(agent: AgentId) -> u64 {
    1 << 63 | agent.serial()
}

pub(crate) fn is_parked_key(key: u64) -> bool {
    key >> 62 == 2
}

impl Navigation {
    /// Notes who stands still, and makes at most one change, since each has tiles built again.
    pub(super) fn update_parked(&mut self, ai: &Ai, briefs: &AgentMap<Brief>) {
        let clock = ai.clock();
        let place = |agent: AgentId| ai.roster().get(agent)?.placement();
        let is_going = |agent: AgentId| ai.orders(agent).is_some_and(|orders| orders.destination.is_some());
        let vehicles =
            || briefs.iter().filter_map(|(agent, it)| Some((agent, &it.traits, it.traits.hull?, place(agent)?)));
        if self.stops.keys().any(|&agent| !briefs.contains(agent)) {
            Arc::make_mut(&mut self.stops).retain(|&agent, _| briefs.contains(agent));
        }
        let has_left =
            |&(&agent, &at): &(&AgentId, &Vec3)| place(agent).is_none_or(|now| now.position.distance(at) > 1.0);
        let left = self.parked.iter().find(has_left).map(|(&agent, _)| agent);
        if let Some(agent) = left {
            self.level.remove_obstacle(parked_key(agent));
            Arc::make_mut(&mut self.parked).remove(&agent);
        }
        let mut has_changed = left.is_some();
        for (agent, traits, hull, now) in vehicles() {
            let stop = self.stops.get(&agent).filter(|(at, _)| at.distance(now.position) <= 0.5);
            let Some(&(_, since)) = stop else {
                Arc::make_mut(&mut self.stops).insert(agent, (now.position, clock.timer(Duration::ZERO)));
                continue;
            };
            if has_changed || !since.has_run_for(FIXED_TIME, clock) || self.parked.contains_key(&agent) {
                continue;
            }
            let is_fixed = traits.top_speed == 0.0 || ai.roster().get(agent).is_some_and(|member| !member.is_living());
            let is_due = (clock.tick() + agent.serial()).is_multiple_of(32)
                && since.has_run_for(if is_going(agent) { STUCK_TIME } else { IDLE_TIME }, clock);
            let is_approached = || {
                vehicles().any(|(other, _, its_hull, its)| {
                    other != agent && distance_xz(its.position, now.position) < its_hull.z * APPROACH && is_going(other)
                })
            };
            if is_fixed || (is_due && is_approached()) {
                let middle = now.position + Vec3::Y * (hull.y * 0.5 - traits.origin_height);
                // This is refused only for a place far beyond any mesh.
                _ = self.level.set_obstacle(
                    parked_key(agent),
                    Volume::cuboid(middle, hull, yaw_between(Vec3::NEG_Z, now.facing)),
                );
                Arc::make_mut(&mut self.parked).insert(agent, now.position);
                has_changed = true;
            }
        }
    }
}
