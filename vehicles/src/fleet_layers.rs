//! What a fleet adds to frames.

use hulldown::internal::search_layer;
use hulldown::rapier3d::prelude::{Pose, Vec3};
use hulldown::{Layer, Tint};
use hulldown_nav::{DoorState, Level, Volume};

use crate::fleet::Fleet;
use crate::navigation::NavMesh;

/// A shell's trail shows this many seconds of its flight.
const TRAIL: f32 = 0.1;

impl Fleet {
    /// Shells in flight, where they have just struck, the navmeshes, and areas, doors and obstacles, to add to a frame.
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
        let navigation = self.headquarters().navigation();
        let mut meshes = Layer::new("navmesh").hidden();
        for mesh in navigation.meshes.iter().map(NavMesh::tiles) {
            mesh.shapes().for_each(|shape| _ = meshes.shape(shape, Pose::IDENTITY, Tint::Info));
            mesh.overfull_tiles().for_each(|tile| _ = meshes.label(tile.center(), "too many storeys for a navmesh"));
        }
        let searches = self.headquarters().searches().iter().map(|(_, it, _)| search_layer(it.places(), it.spacing()));
        [shells, meshes].into_iter().chain(level_layers(navigation.level())).chain(searches).collect()
    }
}

/// One layer for areas, doors and links and one for temporary obstacles, where there are any.
fn level_layers(level: &Level) -> impl Iterator<Item = Layer> {
    let (mut features, mut obstacles) =
        (Layer::new("areas, doors and links"), Layer::new("temporary obstacles").hidden());
    for (_, area) in level.areas() {
        outline(&mut features, &area.volume, if &*area.kind == "forbidden" { Tint::Danger } else { Tint::Warning });
        features.label(area.volume.bounds().center(), &*area.kind);
    }
    for (name, door) in level.doors() {
        let (state, tint) = match door.state {
            DoorState::Open => ("open", Tint::Good),
            DoorState::Shut => ("shut", Tint::Warning),
            _ => ("locked", Tint::Danger),
        };
        outline(&mut features, &door.volume, tint);
        features.label(door.volume.bounds().center().with_y(door.volume.top), format!("{name}: {state}"));
    }
    for (_, link) in level.links() {
        features.line(link.from, link.to, Tint::Info).ring(link.from, 0.4, Tint::Info).point(link.to, Tint::Info);
        features.label(link.from.midpoint(link.to), link.kind.name());
        if link.both_ways {
            features.ring(link.to, 0.4, Tint::Info);
        }
    }
    level.obstacles().for_each(|(_, volume)| outline(&mut obstacles, volume, Tint::Danger));
    [features, obstacles].into_iter().filter(|layer| !layer.marks.is_empty())
}

fn outline(layer: &mut Layer, volume: &Volume, tint: Tint) {
    for y in [volume.bottom, volume.top] {
        layer.path(volume.outline.iter().chain(volume.outline.first()).map(|&[x, z]| Vec3::new(x, y, z)), tint);
    }
    for &[x, z] in volume.outline.iter().step_by(volume.outline.len().div_ceil(8)) {
        layer.line(Vec3::new(x, volume.bottom, z), Vec3::new(x, volume.top, z), tint);
    }
}
