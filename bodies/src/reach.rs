//! Whether each body can get at its target. Its brain reads that, and roles are dealt by it.

use hulldown_ai::Ai;
use hulldown_core::math::distance_xz;
use hulldown_core::{AgentId, Event, Vec3};
use hulldown_handler::CAN_REACH;

use crate::briefs::Brief;
use crate::units::Bodies;

/// Seconds between looks at the mesh.
const INTERVAL: f32 = 0.5;

impl Bodies {
    /// Sets the value [`CAN_REACH`] of those who have a target.
    pub(crate) fn note_who_can_reach(&self, ai: &mut Ai) {
        let found = ai.events().iter().filter(|event| matches!(event, Event::TargetFound { .. }));
        let mut has_new_target: Vec<_> = found.filter_map(Event::agent).collect();
        has_new_target.sort_unstable();
        for (agent, brief) in self.briefs.iter() {
            if (ai.clock().is_due(agent, INTERVAL) || has_new_target.binary_search(&agent).is_ok())
                && let Some(can_reach) = self.can_reach(ai, agent, brief)
            {
                // It has a target, so it exists.
                _ = ai.set_value(agent, CAN_REACH, f32::from(can_reach));
            }
        }
    }

    /// It goes by where the target is known to be. Ground that is not built yet is taken to lead there.
    fn can_reach(&self, ai: &Ai, agent: AgentId, brief: &Brief) -> Option<bool> {
        let (target, traits) = (ai.target(agent)?, &brief.traits);
        let (here, there) = (ai.roster().get(agent)?.placement()?.position, target.position());
        let Some(mesh) = self.navigation.mesh(traits).filter(|_| target.is_located() && traits.range < f32::MAX) else {
            return Some(true);
        };
        let rules = brief.rules().knows(&|_| false).any_storey(false);
        let Some(reachable) = mesh.reachable(here - Vec3::Y * traits.origin_height, &rules) else { return Some(true) };
        let half = ai.sensors().bounds(target.agent()).map_or(Vec3::ZERO, |bounds| bounds.half_extents());
        let feet = there - Vec3::Y * half.y;
        let nearest = reachable.nearest(feet);
        let across = distance_xz(nearest, there) - traits.body_radius() - half.x.max(half.z);
        let above = (feet.y - nearest.y - traits.size.height).max(nearest.y - there.y - half.y);
        let gap = Vec3::new(across.max(0.0), above.max(0.0), 0.0).length();
        // One who stands on a ledge or behind a wall is out of reach, however near.
        let eye = nearest + Vec3::Y * traits.size.height * 0.9;
        let is_open = || {
            distance_xz(nearest, there) < traits.size.radius * 2.0 && above < 0.0
                || ai.sensors().obstacles().cast_ray(eye, there).is_none()
        };
        let protection = self.armoury.protection(target.agent());
        let range = self.armoury.arms(agent).map_or(0.0, |arms| arms.range_against(protection, 0.0)).max(traits.range);
        let can_shoot = gap <= range && range > 0.0 && target.is_sensed();
        Some(
            can_shoot
                || gap <= traits.reach.max(range) && is_open()
                || !mesh.missing_between(here, there, &rules).is_empty(),
        )
    }
}
