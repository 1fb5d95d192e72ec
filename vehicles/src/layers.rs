//! What tanks add to frames.

use hulldown::rapier3d::prelude::{Pose, Vec3};
use hulldown::{BrainContext, Layer, Tint};

use crate::Fleet;
use crate::line_of_fire::Shot;
use crate::skills::Tank;

/// The layer with a tank's numbers, notes and scores.
pub(crate) const TANK: &str = "tank";
const PATHS: &str = "paths";
const POSITIONS: &str = "cover points";
/// Marks lie this far above the ground, so that it does not swallow them.
const LIFT: Vec3 = Vec3::new(0.0, 0.4, 0.0);
/// A shell's trail shows this many seconds of its flight.
const TRAIL: f32 = 0.1;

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
        let hideout = tank.memory.cover.hideout;
        let firing =
            hideout.and_then(|hideout| hideout.peek).or(tank.memory.cover.hull_down).or(tank.memory.flank.spot);
        for (spot, tint) in [(hideout.map(|hideout| hideout.cover), Tint::Good), (firing, Tint::Warning)] {
            spot.inspect(|&spot| _ = layer.ring(spot + LIFT, tank.vehicle.width * 0.5, tint));
        }
    }
}

impl Fleet {
    /// Shells in flight, where they have just struck, and the navmeshes, to add to a frame.
    ///
    /// Paths, cover points and scores come from the brains, among `Ai::layers`.
    pub fn layers(&self) -> Vec<Layer> {
        let mut shells = Layer::new("shells");
        for shell in self.shells() {
            let trail = (shell.velocity * TRAIL).clamp_length_max(shell.position.distance(shell.origin));
            shells.line(shell.position - trail, shell.position, Tint::Warning).point(shell.position, Tint::Warning);
        }
        for (impact, age) in self.bursts() {
            let tint = if impact.agent.is_some() { Tint::Danger } else { Tint::Warning };
            shells.point(impact.shell.position, tint).ring(impact.shell.position, 0.5 + 2.5 * age.sqrt(), tint);
        }
        let mut meshes = Layer::new("navmesh").hidden();
        for shape in self.headquarters().navigation().meshes().filter_map(|mesh| mesh.shape()) {
            meshes.shape(shape, Pose::IDENTITY, Tint::Info);
        }
        vec![shells, meshes]
    }
}
