//! One light at its place, and what it gives to a point.

use rapier3d::math::{Pose, Vec3};

use crate::cone::HalfAngle;
use crate::geometry::{Bounds, FAR, TOUCH, VACANT, Want, length};
use crate::settings::Light;
use crate::world::{Probe, Stops, World};

/// How far towards a sun something can be that casts a shadow.
const SUN_DISTANCE: f32 = 1e5;

#[derive(Clone, Debug)]
pub(super) struct Lamp {
    pub settings: Light,
    /// The pose of its carrier, while that is somewhere.
    pub carrier: Option<Pose>,
    /// Where it is, and its axis. `None` while its carrier is nowhere.
    place: Option<(Vec3, Vec3)>,
    spot: Option<HalfAngle>,
}

impl Lamp {
    pub(super) fn new(settings: Light, carrier: Option<Pose>) -> Self {
        let spot = (settings.fov_degrees < 360.0).then(|| HalfAngle::of(settings.fov_degrees));
        let mut lamp = Self { settings, carrier: None, place: None, spot };
        lamp.follow(carrier);
        lamp
    }

    pub(super) fn follow(&mut self, carrier: Option<Pose>) {
        let is_somewhere = carrier.is_some() == self.settings.carried_by.is_some();
        (self.carrier, self.place) = (carrier, is_somewhere.then(|| self.settings.placed(carrier.as_ref())));
    }

    /// A box round all that it can light.
    pub(super) fn bounds(&self) -> Bounds {
        let reach = if self.settings.direction.is_some() { FAR } else { self.settings.range.min(FAR) };
        Bounds::around(self.place.map_or(Vec3::ZERO, |(position, _)| position), Vec3::splat(reach)).padded()
    }

    /// The light that it gives to a point, which the agent in `slot` does not shade.
    pub(super) fn shine(&self, world: &World, point: Vec3, slot: u32) -> f32 {
        let Light { intensity, range, direction, carried_by, .. } = self.settings;
        let Some((origin, axis)) = self.place.filter(|_| intensity > 0.0) else { return 0.0 };
        let through = [slot, carried_by.map_or(VACANT, |carrier| carrier.slot() as u32)];
        if let Some(direction) = direction {
            let to_sun = -direction.normalize();
            let (from, way) = (point + to_sun * TOUCH, to_sun * SUN_DISTANCE);
            let probe = Probe { from, way, stopped_by: Stops::SIGHT, through };
            return if world.colliders.blockers.cast(&probe, Want::Any(None)).is_some() { 0.0 } else { intensity };
        }
        let distance = length(point - origin);
        let is_dark = distance >= range
            || self.spot.is_some_and(|spot| !spot.holds(axis, point - origin))
            || world.shades_lamp(&Probe::between(origin, point, Stops::SIGHT, through));
        if is_dark { 0.0 } else { intensity * (1.0 - distance / range) }
    }
}
