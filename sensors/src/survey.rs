//! Whether an agent would see somebody who stood at a point.

use hulldown_core::{AgentId, Roster};
use rapier3d::math::Vec3;

use crate::manager::SensorManager;
use crate::pass::{Examiner, Subject};
use crate::pass::{Figure, Glimpse, Survey};
use crate::suite::View;

impl SensorManager {
    /// A test of whether `agent` would sense somebody who stood still at a point, with only the share `exposure` of
    /// them showing. Cones, walls, foliage and light count as they do in a scan.
    pub fn survey<'a>(&'a self, roster: &'a Roster, agent: AgentId, exposure: f32) -> impl FnMut(Vec3) -> bool + 'a {
        let (surroundings, views) = (self.surroundings(roster), Vec::from_iter(self.views(roster).working(agent)));
        let mut examiner = Examiner::default();
        // Most points are in no cone, which is far quicker to tell than what shows of them.
        let outer = |view: &View<'_>| match view.is_plain() {
            true => view.vision.zones.iter().map(|(zone, _)| *zone).chain([view.cone]).collect(),
            false => vec![view.enclosing_cone()],
        };
        let cones: Vec<_> = views.iter().map(|view| (view.eye.rotation * Vec3::NEG_Z, outer(view))).collect();
        move |point| {
            views.iter().zip(&cones).any(|(view, (forward, cones))| {
                let way = point - view.eye.translation;
                let may_show = cones.iter().any(|cone| cone.may_hold(*forward, way, 0.01)) && point.is_finite();
                let finding = may_show.then(|| examiner.examine(&surroundings, view, Subject::Point(point))).flatten();
                finding.is_some_and(|it| view.vision.is_enough_to_notice(it.clarity() * exposure))
            })
        }
    }

    /// The same as [`survey`](Self::survey), and quicker for many points. It gives the indices of those that pass.
    #[doc(hidden)]
    pub fn survey_many<'a>(
        &'a self,
        roster: &'a Roster,
        agent: AgentId,
        exposure: f32,
    ) -> impl FnMut(&[Vec3]) -> Vec<usize> + 'a {
        let mut survey = Survey::new();
        move |points| {
            let (figure, mut passed) = (Figure::Upright { radius: 0.0, height: 0.0 }, Vec::new());
            survey.look((self, roster), agent, (figure, points), &mut |index, glimpse| {
                passed.extend(glimpse.is_enough_at_rest(exposure).then_some(index));
            });
            passed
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
        self.look_in(&sensors.surroundings(roster), (agent, sensors.views(roster)), (figure, centres), found);
    }
}
