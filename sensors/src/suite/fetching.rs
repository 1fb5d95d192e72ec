//! Asks the processor for the mounts that are read next. In a crowd of people, each has one for its head.

use hulldown_core::AgentId;
use hulldown_core::internal::fetch;
use rapier3d::dynamics::RigidBodySet;

use super::state::Suites;
use crate::records::Records;

/// So many agents apart are the steps from one pointer to the next.
const APART: usize = 4;

/// Gives four agents that come after the first that has equipment, then four after the second, and so on.
pub(super) fn later(records: &Records) -> impl FnMut() -> [Option<AgentId>; 4] {
    let mut ahead = [1, 2, 3, 4].map(|step| records.equipped.iter().copied().skip(step * APART));
    move || ahead.each_mut().map(Iterator::next)
}

impl Suites {
    #[inline]
    pub(super) fn fetch_ahead(&self, records: &Records, bodies: &RigidBodySet, later: [Option<AgentId>; 4]) {
        let [Some(near), Some(middle), Some(far), Some(farthest)] = later else { return };
        if let Some(record) = records.agents.get(farthest) {
            fetch(&record.settings.equipment);
        }
        if let Some(equipment) = records.equipment(far) {
            fetch(equipment);
        }
        if let Some((equipment, state)) = records.equipment(middle).zip(self.states.get(middle)) {
            fetch(&equipment.mounts[..]);
            fetch(&state.mounts[..]);
        }
        let bound = records.equipment(near).into_iter().flat_map(|it| &it.mounts).filter_map(|mount| mount.body);
        for body in bound.chain(records.agents.get(near).map(|record| record.body)).filter_map(|it| bodies.get(it)) {
            fetch(body.position());
        }
    }
}
