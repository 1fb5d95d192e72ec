use hulldown_nav::Body;

use crate::vehicle::Vehicle;

/// What a navmesh needs to know of a vehicle. Vehicles of one size share a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size {
    /// A quarter of its radius.
    pub(crate) cell: f32,
    pub(crate) height: f32,
    pub(crate) step: f32,
    pub(crate) slope_degrees: f32,
}

impl Size {
    pub(crate) fn of(vehicle: &Vehicle) -> Self {
        // Rounded up to sixteenths, so that vehicles of nearly one width share a mesh.
        let cell = (vehicle.width * 0.675 / 4.0 * 16.0).ceil() / 16.0;
        Self { cell, height: vehicle.full_height(), step: vehicle.max_step, slope_degrees: vehicle.max_slope_degrees }
    }

    pub(super) fn body(&self) -> Body {
        Body::new().radius(self.cell * 4.0).height(self.height).step(self.step).slope_degrees(self.slope_degrees)
    }

    /// The side of a tile, in metres.
    pub(super) fn tile(&self) -> f32 {
        self.cell * 64.0
    }
}

impl Vehicle {
    /// What navigation needs to know of it. Vehicles of one such size share a mesh.
    pub fn body(&self) -> Body {
        Size::of(self).body()
    }
}
