//! Where a person first stands.

use std::f32::consts::FRAC_PI_4;

use hulldown_bodies::Solids;
use hulldown_core::math::turned;
use rapier3d::prelude::*;

use crate::character::Character;

/// How far below or above a place the ground is looked for, in heights.
const REACH: f32 = 10.0;

/// The ground nearest to `position` on which there is room to stand. Without any, it is just under `position`.
pub(crate) fn standing_place(character: &Character, position: Vec3, solids: &Solids<'_>) -> Vec3 {
    let Character { radius, height, .. } = *character;
    let lift = character.step_height();
    let trunk = Capsule::new_y(((height - lift) * 0.5 - radius).max(0.0), radius * 0.9);
    let is_free =
        |feet: &Vec3| !solids.intersect(&trunk, &Pose::from_translation(feet + Vec3::Y * (height + lift) * 0.5));
    let below = |point: Vec3| {
        // A ray that is exactly on a seam between triangles could slip through.
        let (_, share) = solids.cast_ray(point + Vec3::new(0.0013, 0.0, 0.0007), Vec3::NEG_Y * height * REACH)?;
        (share > 0.0).then(|| point - Vec3::Y * share * height * REACH)
    };
    let around = (1..=4).flat_map(|ring| (0..8).map(move |way| turned(Vec3::X, way as f32 * FRAC_PI_4) * ring as f32));
    let beside =
        [Vec3::ZERO].into_iter().chain(around).map(|way| position + way * radius * 2.0 + Vec3::Y * height * 0.25);
    // One who is placed in a wall stands beside it, and one under a hill comes out on top.
    let above = (1..=REACH as u32 * 2).map(|step| position + Vec3::Y * height * 0.5 * step as f32);
    beside.chain(above).filter_map(below).find(is_free).unwrap_or(position - Vec3::Y * height * 0.5)
}
