//! Whether an agent would see somebody who stood at a point.

use hulldown_core::{AgentId, Roster};
use rapier3d::math::Vec3;

use crate::clarity::Surroundings;
use crate::manager::SensorManager;
use crate::pass::{Examiner, Subject};
use crate::pass::{Figure, Glimpse, Survey};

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

impl Survey {
    /// Tells `found` the index of each of `centres` at which a part of the figure would show to `agent`, in the world as
    /// it was last read. It is quickest if neighbours in the list are neighbours in the world.
    pub fn look(
        &mut self,
        (sensors, roster): (&SensorManager, &Roster),
        agent: AgentId,
        (figure, centres): (Figure, &[Vec3]),
        found: &mut dyn FnMut(usize, &Glimpse<'_>),
    ) {
        let surroundings =
            Surroundings { world: &sensors.world, roster, lights: &sensors.lights, scales: &sensors.scales };
        if let Some(record) = sensors.records.agents.get(agent) {
            self.look_in(&surroundings, (agent, &record.settings), (figure, centres), found);
        }
    }
}
