//! Who looks: the places that rays start from, and the sensors at each.

use rapier3d::math::{Mat3, Vec3};

use crate::cone::Cone;
use crate::suite::View;
use crate::vision::Vision;
use crate::world::SeenThrough;

/// One sensor.
#[derive(Clone, Debug)]
pub(crate) struct Eye<'a> {
    /// Its place among its agent's sensors.
    pub sensor: usize,
    pub axes: Mat3,
    pub cone: &'a Cone,
    pub vision: &'a Vision,
    /// It is there if the sensor sweeps, or if its ranges differ from agent to agent.
    pub view: Option<View<'a>>,
}

impl Default for Eye<'_> {
    fn default() -> Self {
        Self { sensor: 0, axes: Mat3::IDENTITY, cone: &Cone::BLIND, vision: Vision::plain(), view: None }
    }
}

impl<'a> Eye<'a> {
    pub(crate) fn of(view: &'a View<'a>) -> Self {
        let (sensor, axes) = (view.number, Mat3::from_quat(view.eye.rotation));
        Self { sensor, axes, cone: &view.cone, vision: view.vision, view: (!view.is_plain()).then(|| view.clone()) }
    }

    /// Its view, if its ranges differ from agent to agent.
    #[inline(always)]
    pub(crate) fn with_range_factors(&self) -> Option<&View<'a>> {
        self.view.as_ref().filter(|view| view.has_range_factors())
    }

    #[inline(always)]
    pub(crate) fn seen_through(&self) -> SeenThrough<'a> {
        self.vision.seen_through()
    }
}

/// A place from which some sensors of one agent look, and whose rays the same obstacles stop. They share those rays.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    pub slot: u32,
    /// That of its agent, where that has a place among the memories of rays.
    pub spatial_index: u32,
    pub position: Vec3,
    /// Where its eyes start and end among all.
    pub eyes: [u32; 2],
    /// The number of the first one's sensor.
    pub first_sensor: u32,
    /// None of its eyes senses anybody who is further away.
    pub reach: f32,
    /// Between these two distances, the distance makes no difference to any of its eyes.
    pub settled: Option<[f32; 2]>,
}

impl Origin {
    /// For one eye, which is asked about whoever is at any distance.
    pub(crate) fn of(view: &View<'_>) -> Self {
        Self {
            slot: view.slot(),
            spatial_index: 0,
            position: view.eye.translation,
            eyes: [0, 1],
            first_sensor: 0,
            reach: f32::INFINITY,
            settled: None,
        }
    }
}

/// Up to sixteen origins that look together.
#[derive(Clone, Copy)]
pub(crate) struct Lookers<'l, 'a> {
    pub origins: &'l [Origin],
    pub eyes: &'l [Eye<'a>],
}

impl<'l, 'a> Lookers<'l, 'a> {
    #[inline(always)]
    pub(crate) fn eyes_at(&self, origin: usize) -> &'l [Eye<'a>] {
        let [start, end] = self.origins[origin].eyes;
        &self.eyes[start as usize..end as usize]
    }
}
