//! Walking by the navmesh alone. On open, level ground that takes no ray or shape cast.

use hulldown_bodies::StepContext;
use rapier3d::prelude::*;

use super::state::{Footing, Person};

/// It needs this many radii of room on the mesh, which knows a wall's place only roughly.
const ROOM: f32 = 1.25;
/// The mesh misses a change of a few centimetres in the floor, so on one tick in so many it feels for the floor regardless.
const CHECK_EVERY: u64 = 32;
/// A floor whose height changes by less than this, in metres, is level.
const LEVEL: f32 = 1e-4;

impl Person<'_> {
    /// Goes by `way`, unless there may be something to bump into, to step on or to fall off.
    pub(super) fn glide(&mut self, way: Vec3, context: &StepContext<'_>) -> bool {
        let (feet, radius) = (self.state.feet, self.character.radius);
        let Some(footing) = self.state.footing.filter(|it| it.feet == feet.y && self.state.ride.is_none()) else {
            return false;
        };
        let is_due = context.ai().clock().tick().wrapping_add(context.agent().serial()).is_multiple_of(CHECK_EVERY);
        let around = Vec3::new(radius * 2.0, self.character.height * 0.6, radius * 2.0);
        let is_clear = !is_due
            && (way == Vec3::ZERO || footing.is_level && way.length_squared() < radius * radius)
            && self.open_floor(feet + way, context) == Some(footing.mesh)
            && !context
                .has_loose_wall_in(Aabb::from_half_extents(feet + Vec3::Y * self.character.height * 0.5, around));
        if is_clear {
            self.state.feet += way;
        }
        is_clear
    }

    /// What it has learnt of the fixed floor on which it has just walked from `before`, when it meant to go by `way`.
    pub(super) fn footing_after(&self, before: Vec3, way: Vec3, context: &StepContext<'_>) -> Option<Footing> {
        let (feet, miss) = (self.state.feet, self.state.feet - (before + way));
        let is_unhindered = miss.with_y(0.0).length() < self.character.radius * 0.01;
        let mesh = is_unhindered.then(|| self.open_floor(feet, context))??;
        // Too short a step says nothing of the slope.
        let is_level = miss.y.abs() < LEVEL
            && (way.length() > LEVEL * 50.0 || self.state.footing.is_some_and(|it| it.is_level && it.mesh == mesh));
        ((mesh - feet.y).abs() < self.character.radius * 0.5).then_some(Footing { feet: feet.y, mesh, is_level })
    }

    /// The height of the mesh at a point, if no edge, wall, door or barred ground is near.
    fn open_floor(&self, point: Vec3, context: &StepContext<'_>) -> Option<f32> {
        let mesh = context.mesh()?;
        let ground = mesh.ground(point).filter(|it| it.clearance >= self.character.radius * ROOM)?;
        let is_open = ground.doors().next().is_none() && mesh.cost(&ground, &context.ground_rules()).is_some();
        is_open.then_some(ground.point.y)
    }
}
