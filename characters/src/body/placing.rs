//! Where a person first stands.

use std::f32::consts::FRAC_PI_4;

use hulldown::internal::flat::turned;
use hulldown::rapier3d::parry::query::intersection_test;
use hulldown::rapier3d::prelude::*;
use hulldown_nav::fixed_colliders;

use crate::character::Character;

/// How far below or above a place the ground is looked for, in heights.
const REACH: f32 = 10.0;

/// The ground nearest to `position` on which there is room to stand. Without any, it is just under `position`.
pub(crate) fn standing_place(
    character: &Character,
    position: Vec3,
    bodies: &RigidBodySet,
    colliders: &ColliderSet,
) -> Vec3 {
    let Character { radius, height, .. } = *character;
    let near = Aabb::from_half_extents(position, Vec3::new(radius * 10.0, height * (REACH + 2.0), radius * 10.0));
    let is_near = |shape: &SharedShape, pose: &Pose| {
        let bounds = shape.compute_aabb(pose);
        shape.as_halfspace().is_some() || bounds.mins.cmple(near.maxs).all() && bounds.maxs.cmpge(near.mins).all()
    };
    let solids: Vec<_> = fixed_colliders(bodies, colliders).filter(|(_, pose, shape)| is_near(shape, pose)).collect();
    let lift = character.step_height();
    let trunk = Capsule::new_y(((height - lift) * 0.5 - radius).max(0.0), radius * 0.9);
    let is_free = |feet: &Vec3| {
        let pose = Pose::from_translation(feet + Vec3::Y * (height + lift) * 0.5);
        !solids
            .iter()
            .any(|(_, at, shape)| intersection_test(&pose, &trunk, at, &*shape.0).is_ok_and(|it| it.intersecting))
    };
    let below = |point: Vec3| {
        // A ray that is exactly on a seam between triangles could slip through.
        let ray = Ray::new(point + Vec3::new(0.0013, 0.0, 0.0007), Vec3::NEG_Y);
        let hits = solids.iter().filter_map(|(_, pose, shape)| shape.cast_ray(pose, &ray, height * REACH, true));
        hits.reduce(f32::min).filter(|&drop| drop > 0.0).map(|drop| point - Vec3::Y * drop)
    };
    let around = (1..=4).flat_map(|ring| (0..8).map(move |way| turned(Vec3::X, way as f32 * FRAC_PI_4) * ring as f32));
    let beside =
        [Vec3::ZERO].into_iter().chain(around).map(|way| position + way * radius * 2.0 + Vec3::Y * height * 0.25);
    // One who is placed in a wall stands beside it, and one under a hill comes out on top.
    let above = (1..=REACH as u32 * 2).map(|step| position + Vec3::Y * height * 0.5 * step as f32);
    beside.chain(above).filter_map(below).find(is_free).unwrap_or(position - Vec3::Y * height * 0.5)
}
