//! Getting out of a place that is too narrow for the mesh, but not for the vehicle.

use hulldown_nav::{NavMesh, PathRules};
use rapier3d::math::Vec3;

use super::view::View;
use hulldown_core::math::{distance_xz, turned};

/// How far it looks for the mouth of an alley, in its own lengths.
const LONGEST: f32 = 16.0;
const ANGLES: [f32; 9] = [0.0, 0.015, -0.015, 0.04, -0.04, 0.08, -0.08, 0.16, -0.16];

/// The nearest place from which a route leads to `goal`, straight ahead or behind, if no route leads there from here.
pub(super) fn way_out(view: &View<'_>, mesh: &NavMesh, rules: &PathRules<'_>, goal: Vec3) -> Option<Vec3> {
    let (feet, radius, width) = (view.feet(), mesh.body().radius, view.vehicle.width);
    let leads_there = |from: Vec3| {
        mesh.reachable(from, rules).is_some_and(|it| distance_xz(it.start(), from) < radius && it.near(goal).is_some())
    };
    let room = view.clearance(feet);
    if room > radius * 1.6 || room <= 0.0 || leads_there(feet) {
        return None;
    }
    let mouth = |way: Vec3| {
        let open = view.open_ground(way, view.vehicle.length * LONGEST, width * 0.45);
        let roomy = mesh.walk(feet, feet + way * open).filter(|ground| ground.clearance > radius * 1.6);
        roomy.step_by(4).take(3).map(|ground| ground.point).find(|&point| leads_there(point))
    };
    ANGLES.iter().find_map(|&angle| {
        let both = [1.0, -1.0].into_iter().filter_map(|gear| mouth(turned(view.forward * gear, angle)));
        both.min_by(|a, b| distance_xz(*a, feet).total_cmp(&distance_xz(*b, feet)))
    })
}
