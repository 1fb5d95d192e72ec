//! Sight the plain rapier way, written with care: no allocation, collision groups to skip what cannot matter, and no
//! ray for a pair that a cheaper test has settled. It uses the tree that the physics step has already paid for.

use rapier3d::prelude::*;

use crate::workload::{Build, OBSTACLES, Workload, team_group};

/// Lists each walker's number with that of each enemy whose centre it sees.
pub(crate) fn sense(workload: &Workload, pairs: &mut Vec<(u32, u32)>) {
    pairs.clear();
    for observer in 0..workload.walkers.len() {
        look(workload, observer, Vec3::ZERO, |other| pairs.push((observer as u32, other)));
    }
}

/// Whether the answer for a pair changes when the ray moves by a few millimetres.
pub(crate) fn grazes(workload: &Workload, (observer, other): (u32, u32)) -> bool {
    let sees = |shift: Vec3| {
        let mut sees = false;
        look(workload, observer as usize, shift * 0.005, |seen| sees |= seen == other);
        sees
    };
    Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).any(|shift| sees(shift) != sees(Vec3::ZERO))
}

#[inline]
fn look(workload: &Workload, observer: usize, shift: Vec3, mut see: impl FnMut(u32)) {
    let (physics, walker) = (&workload.physics, &workload.walkers[observer]);
    let queries_on = |group| physics.query_pipeline_with_filter(InteractionGroups::all().with_filter(group).into());
    let (enemies, obstacles) = (queries_on(team_group(3 - walker.team)), queries_on(OBSTACLES));
    let pose = physics.bodies[walker.body].position();
    let (eye, forward) = (pose.translation + shift, pose.rotation * Vec3::NEG_Z);
    let (range, least_cos) = (Ball::new(walker.range), (walker.fov_degrees / 2.0).to_radians().cos());
    let is_hidden = |ray: Ray, enemy: &Collider| {
        if workload.build != Build::Tank {
            return obstacles.cast_ray(&ray, 1.0, true).is_some();
        }
        let is_third = |_, it: &Collider| ![observer as u128, enemy.user_data].contains(&it.user_data);
        obstacles.with_filter(obstacles.filter.predicate(&is_third)).cast_ray(&ray, 1.0, true).is_some()
    };
    for (_, enemy) in enemies.intersect_shape(Pose::from_translation(eye), &range) {
        let way = enemy.translation() - eye;
        if way.dot(forward) >= least_cos * way.length() && !is_hidden(Ray::new(eye, way + shift), enemy) {
            see(enemy.user_data as u32);
        }
    }
}
