//! The neighbours who look together, as origins and eyes. An agent's sensors that look from one place share an origin.

use hulldown_core::AgentId;
use rapier3d::math::{Mat3, Pose, Vec3};

use super::context::ScanContext;
use super::look::{Eye, Origin};
use super::observers::{Observer, sensors_in};
use super::rough::RoughCones;
use crate::cone::{Cone, larger};
use crate::geometry::VACANT;
use crate::records::SharedSenses;
use crate::settings::MAX_SENSORS;
use crate::suite::eye_of;

/// The most eyes of a group, and so the most origins.
const MOST_EYES: usize = 2 * MAX_SENSORS;

/// What an origin looks at.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Task {
    /// The spatial index of its agent.
    pub observer: usize,
    /// The spatial index of the one agent that it checks, or [`VACANT`] if it scans.
    pub target: u32,
    /// The classes that may pass its agent's filter.
    pub admits: u32,
    /// Where its rough cones start and end. It has none unless it scans.
    pub cones: [u32; 2],
}

pub(super) struct Group<'a> {
    origins: [Origin; MOST_EYES],
    /// In the same places as the origins.
    tasks: [Task; MOST_EYES],
    eyes: [Eye<'a>; MOST_EYES],
    origin_count: usize,
    eye_count: usize,
    /// Whether any eye sees in degrees.
    pub is_graded: bool,
    /// Those of the sensors of the agent that is being added.
    poses: [Pose; MAX_SENSORS],
}

impl<'a> Group<'a> {
    pub(super) fn new() -> Self {
        Self {
            origins: [Origin::default(); MOST_EYES],
            tasks: [Task::default(); MOST_EYES],
            eyes: std::array::from_fn(|_| Eye::default()),
            origin_count: 0,
            eye_count: 0,
            is_graded: false,
            poses: [Pose::IDENTITY; MAX_SENSORS],
        }
    }

    #[inline(always)]
    pub(super) fn restart(&mut self, cones: &mut RoughCones) {
        (self.origin_count, self.eye_count, self.is_graded) = (0, 0, false);
        cones.clear();
    }

    #[inline(always)]
    pub(super) fn origins(&self) -> &[Origin] {
        &self.origins[..self.origin_count]
    }

    #[inline(always)]
    pub(super) fn tasks(&self) -> &[Task] {
        &self.tasks[..self.origin_count]
    }

    #[inline(always)]
    pub(super) fn eyes(&self) -> &[Eye<'a>] {
        &self.eyes[..self.eye_count]
    }

    #[inline(always)]
    pub(super) fn has_room_for(&self, observer: &Observer) -> bool {
        self.eye_count + observer.looking().count_ones() as usize <= MOST_EYES
    }

    /// Adds the sensors of an observer that look on this tick.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        context: &ScanContext<'a>,
        (spatial_index, observer): (usize, &Observer),
        cones: &mut RoughCones,
    ) {
        let (mut left, world) = (observer.looking(), context.input.world);
        let Some(agent) = observer.agent.filter(|_| left != 0) else { return };
        let (settings, own) = (context.table.settings(observer), &world.crowd.eyes[spatial_index]);
        let (is_alike, may_vary) =
            (settings.has_one_eye(world.colliders.blockers.bands_matter()), context.views.may_vary(settings));
        if !is_alike {
            self.place(context, (agent, settings), left, own);
        }
        while left != 0 {
            let first = left.trailing_zeros() as usize;
            let scans = observer.scanning >> first & 1 != 0;
            let mut sharing = left & if scans { observer.scanning } else { !observer.scanning };
            if !is_alike {
                sharing = self.sharing_rays(context, settings, first, sharing);
            }
            left &= !sharing;

            let position = if is_alike { own } else { &self.poses[first] }.translation;
            let (origin, task) = (&mut self.origins[self.origin_count], &mut self.tasks[self.origin_count]);
            self.origin_count += 1;
            (origin.slot, origin.spatial_index) = (agent.slot() as u32, spatial_index as u32);
            (origin.position, origin.first_sensor) = (position, first as u32);
            (origin.eyes[0], task.cones[0]) = (self.eye_count as u32, cones.len() as u32);
            (task.observer, task.target) = (spatial_index, if scans { VACANT } else { observer.target });
            task.admits = observer.mask.admits;
            let (mut reach, mut near, mut range) = (0.0, 0.0, f32::INFINITY);
            for sensor in sensors_in(sharing) {
                let (eye, pose) = (&mut self.eyes[self.eye_count], if is_alike { own } else { &self.poses[sensor] });
                let ((cone, vision), axes) = (settings.optics(sensor), Mat3::from_quat(pose.rotation));
                self.eye_count += 1;
                self.is_graded |= vision.is_graded;
                (eye.sensor, eye.axes, eye.cone, eye.vision) = (sensor, axes, cone, vision);
                if may_vary || eye.view.is_some() {
                    set_view(eye, context, (agent, settings), pose);
                }
                near = larger(near, cone.near);
                range = -larger(-range, if eye.view.is_none() { -cone.range } else { 0.0 });
                if !scans {
                    continue;
                }
                let (forward, own_cones) = (-axes.z_axis, task.cones[0] as usize);
                match &eye.view {
                    Some(view) => add_cone(&view.enclosing_cone(), (position, forward), (cones, own_cones), &mut reach),
                    None => {
                        add_cone(cone, (position, forward), (cones, own_cones), &mut reach);
                        for (zone, _) in &vision.zones {
                            add_cone(zone, (position, forward), (cones, own_cones), &mut reach);
                        }
                    }
                }
            }
            (origin.eyes[1], task.cones[1]) = (self.eye_count as u32, cones.len() as u32);
            origin.settled = Some([near, range]);
            origin.reach = if scans { reach } else { f32::INFINITY };
        }
    }

    /// Finds the poses of some sensors. `own` is that of their agent's sight.
    #[inline(never)]
    fn place(
        &mut self,
        context: &ScanContext<'_>,
        (agent, settings): (AgentId, &SharedSenses),
        sensors: u32,
        own: &Pose,
    ) {
        let world = context.input.world;
        for sensor in sensors_in(sensors) {
            let twin = settings.twin_of(sensor, world.colliders.blockers.bands_matter());
            self.poses[sensor] = match twin.filter(|twin| sensors >> twin & 1 != 0) {
                Some(twin) => self.poses[twin],
                None => eye_of((world, context.views.suites), agent, settings, sensor).unwrap_or(*own),
            };
        }
    }

    /// Those of some sensors that look from where the `first` does, and that the same obstacles stop.
    fn sharing_rays(&self, context: &ScanContext<'_>, settings: &SharedSenses, first: usize, sensors: u32) -> u32 {
        let (blockers, own) = (&context.input.world.colliders.blockers, settings.optics(first).1.seen_through());
        let shares = |&sensor: &usize| {
            self.poses[sensor].translation == self.poses[first].translation
                && blockers.stop_alike(own, settings.optics(sensor).1.seen_through())
        };
        sensors_in(sensors).filter(shares).fold(1 << first, |set, sensor| set | 1 << sensor)
    }
}

#[inline(never)]
fn set_view<'a>(
    eye: &mut Eye<'a>,
    context: &ScanContext<'a>,
    (agent, settings): (AgentId, &'a SharedSenses),
    pose: &Pose,
) {
    eye.view = context.views.at(agent, settings, eye.sensor, *pose).filter(|view| !view.is_plain());
}

/// Adds a cone to an origin's, which start at `first`, and lengthens the origin's reach to fit.
#[inline(always)]
fn add_cone(cone: &Cone, (eye, forward): (Vec3, Vec3), (cones, first): (&mut RoughCones, usize), reach: &mut f32) {
    *reach = larger(*reach, cone.lose_range);
    cones.add(cone.rough(forward), eye, first);
}
