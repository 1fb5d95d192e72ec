//! What tank brains add to frames.

use hulldown::rapier3d::prelude::Vec3;
use hulldown::{BrainContext, Tint};

use crate::line_of_fire::Shot;
use crate::skills::Tank;

/// The layer with a tank's numbers, notes and scores.
pub(crate) const TANK: &str = "tank";
const PATHS: &str = "paths";
const POSITIONS: &str = "cover points";
/// Marks lie this far above the ground, so that it does not swallow them.
const LIFT: Vec3 = Vec3::new(0.0, 0.4, 0.0);

/// Draws where a tank is going and what it has considered, if the `Ai` is explaining.
pub(crate) fn explain(tank: &Tank<'_>, context: &mut BrainContext<'_>) {
    // A brain may work its tank several times in a tick, and the last time counts.
    let Some(layer) = context.layer(TANK) else { return };
    layer.notes.clear();
    if tank.has_target() {
        let is_loading = tank.memory.gunner.shot == Shot::Clear && tank.now.reload > 0.0;
        layer.note(if is_loading { "reloading" } else { tank.memory.gunner.shot.words() });
    }
    if let Some(layer) = context.layer(PATHS) {
        layer.marks.clear();
        let mut points = vec![tank.now.position - Vec3::Y * tank.vehicle.ride_height()];
        for corner in tank.memory.driver.corners() {
            let from = points[points.len() - 1];
            points.extend(tank.mesh.into_iter().flat_map(|mesh| mesh.drape(from, corner).skip(11).step_by(12)));
            points.push(corner);
        }
        if let [_, .., goal] = points[..] {
            layer.path(points.iter().map(|&point| point + LIFT), Tint::Team).ring(goal + LIFT, 1.0, Tint::Team);
        }
    }
    if let Some(layer) = context.layer(POSITIONS) {
        layer.marks.clear();
        for spot in tank.memory.considered.iter().take(8) {
            layer.point(spot.position + LIFT, Tint::Neutral);
        }
        let cover_spot = tank.memory.cover.cover_spot;
        let firing = cover_spot
            .and_then(|cover_spot| cover_spot.peek)
            .or(tank.memory.cover.hull_down)
            .or(tank.memory.flank.spot);
        for (spot, tint) in [(cover_spot.map(|cover_spot| cover_spot.cover), Tint::Good), (firing, Tint::Warning)] {
            spot.inspect(|&spot| _ = layer.ring(spot + LIFT, tank.vehicle.width * 0.5, tint));
        }
    }
}
