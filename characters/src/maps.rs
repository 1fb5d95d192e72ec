//! A navmesh for each size of person, built where people are and go.

use hulldown::rapier3d::parry::bounding_volume::BoundingVolume;
use hulldown::rapier3d::prelude::{Aabb, ColliderSet, RigidBodySet, Vec3};
use hulldown_nav::{Body, Level, NavMesh, TileId};

/// How far the meshes reach beyond the places that people have been given. They also hold the whole of each solid that
/// ends within the second distance, so that a long wall can be walked round.
const MARGINS: [f32; 2] = [16.0, 150.0];
/// A mesh of up to this many tiles is built whole. For a person that is 150 m square.
const SMALL: usize = 1024;
/// The tiles that are built for each size on a tick, after the first.
const TILES_A_TICK: usize = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Maps {
    pub(crate) level: Level,
    pub(crate) sizes: Vec<Body>,
    /// The box round every place that people have been given, or have gone to.
    pub(crate) area: Option<[Vec3; 2]>,
    pub(crate) meshes: Vec<NavMesh>,
    /// The area at the last update.
    pub(crate) updated_for: Option<[Vec3; 2]>,
}

impl Maps {
    pub(crate) fn mesh(&self, body: Body) -> Option<&NavMesh> {
        self.meshes.iter().find(|mesh| mesh.body() == body)
    }

    pub(crate) fn include(&mut self, place: Vec3) {
        self.area = Some(self.area.map_or([place; 2], |[low, high]| [low.min(place), high.max(place)]));
    }

    /// Whether a place is well within the meshes.
    pub(crate) fn covers(&self, place: Vec3) -> bool {
        self.area.is_some_and(|[low, high]| (place.max(low).min(high) - place).with_y(0.0).length() < MARGINS[0] * 0.5)
    }

    pub(crate) fn is_current(&self, bodies: &RigidBodySet, colliders: &ColliderSet) -> bool {
        self.updated_for == self.area
            && self.meshes.len() == self.sizes.len()
            && self.meshes.iter().all(|mesh| mesh.is_mended(&self.level))
            && self.level.has_read(bodies, colliders)
    }

    pub(crate) fn mend(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet, has_started: bool) {
        let Some([low, high]) = self.area else { return };
        self.level.read(bodies, colliders);
        let [near, far] = MARGINS.map(|margin| Aabb::new(low.min(high), high.max(low)).loosened(margin));
        let ends = self.level.shape_bounds().filter(|bounds| bounds.intersects(&near) && far.contains(bounds));
        let (bounds, mut old) =
            (ends.fold(near, |all, it| all.merged(&it.loosened(2.0))), std::mem::take(&mut self.meshes));
        // A damaged save could hold any size and area.
        self.sizes.retain(|&body| {
            let kept = old.extract_if(.., |mesh| mesh.body() == body).next();
            let mesh =
                kept.map_or_else(|| NavMesh::new(body, bounds), |mut mesh| mesh.set_bounds(bounds).map(|()| mesh));
            let Ok(mut mesh) = mesh else { return false };
            mesh.mend(&self.level, budget(has_started));
            self.meshes.push(mesh);
            true
        });
        self.updated_for = self.area;
    }
}

pub(crate) fn budget(has_started: bool) -> usize {
    if has_started { TILES_A_TICK } else { usize::MAX }
}

/// All that a small mesh lacks, and nothing of a large one.
pub(crate) fn rest_if_small(mesh: &NavMesh) -> impl Iterator<Item = TileId> {
    let tiles = mesh.bounds().extents() / (mesh.body().radius * 16.0);
    (tiles.x * tiles.z <= SMALL as f32).then(|| mesh.missing()).into_iter().flatten()
}
