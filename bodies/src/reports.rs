//! Reading the colliders, and being told which of them have changed.

use hulldown_ai::Ai;
use hulldown_core::{AgentMap, Vec3};
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};

use crate::briefs::Brief;
use crate::physics::Physics;
use crate::solids::Owner;
use crate::units::Bodies;

impl Bodies {
    pub(crate) fn report_parts(ai: &mut Ai, physics: &dyn Physics, parts: &[RigidBodyHandle]) {
        for &collider in parts.iter().filter_map(|&part| physics.sets().0.get(part)).flat_map(|it| it.colliders()) {
            ai.report_collider(collider);
        }
    }

    /// With a `spawn`, only as far as it takes to stand a body at that place.
    pub(crate) fn read_solids(&mut self, ai: &mut Ai, physics: &dyn Physics, spawn: Option<Vec3>) {
        let reports = hulldown_ai::internal::take_reports(ai);
        let owner_of = |collider| owner_of(collider, ai, &self.briefs);
        match spawn {
            Some(place) => self.solids.read_for_spawn(physics.sets(), reports, &owner_of, place),
            None => self.solids.read(physics.sets(), reports, &owner_of),
        }
        self.is_level_read &= !self.solids.take_level_change();
    }
}

#[inline]
fn owner_of(collider: ColliderHandle, ai: &Ai, briefs: &AgentMap<Brief>) -> Option<Owner> {
    let agent = ai.agent_of(collider)?;
    Some(Owner { agent, is_walker: briefs.get(agent).is_some_and(|brief| brief.traits.hull.is_none()) })
}
