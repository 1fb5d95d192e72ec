//! What a fleet adds to frames.

use hulldown::rapier3d::prelude::Pose;
use hulldown::{Layer, Tint};

use crate::fleet::Fleet;

/// A shell's trail shows this many seconds of its flight.
const TRAIL: f32 = 0.1;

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
        for (impact, age) in self.recent_impacts() {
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
