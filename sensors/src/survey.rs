//! Whether an agent would see somebody who stood at a point.

use hulldown_core::{AgentId, Roster};
use rapier3d::math::Vec3;

use crate::clarity::Surroundings;
use crate::manager::SensorManager;
use crate::pass::{Examiner, Subject};

impl SensorManager {
    /// A test of whether `agent` would sense somebody who stood still at a point, with only the share `exposure` of
    /// them showing. Cones, walls, foliage and light count as they do in a scan.
    pub fn survey<'a>(&'a self, roster: &'a Roster, agent: AgentId, exposure: f32) -> impl FnMut(Vec3) -> bool + 'a {
        let surroundings = Surroundings { world: &self.world, roster, lights: &self.lights, scales: &self.scales };
        let is_living = roster.get(agent).is_some_and(|member| member.is_living());
        let settings = self.records.agents.get(agent).filter(|_| is_living).map(|record| &*record.settings);
        let mut examiner = Examiner::default();
        move |point| {
            settings.filter(|_| point.is_finite()).is_some_and(|settings| {
                let finding = examiner.examine(&surroundings, (agent, settings), Subject::Point(point));
                finding.is_some_and(|it| settings.vision().is_enough_to_notice(it.clarity() * exposure))
            })
        }
    }
}
