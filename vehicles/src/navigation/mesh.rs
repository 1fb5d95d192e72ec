//! Where a vehicle can drive, and the ways between places.

use std::sync::{Arc, OnceLock};

use hulldown::rapier3d::prelude::{SharedShape, Vec3};
use hulldown_nav::{PathRules, RouteStatus};

use hulldown::internal::flat::span;

/// The ground that vehicles of one size can drive on. [`Navigation`](crate::Navigation) builds it.
#[derive(Clone, Debug)]
pub struct NavMesh {
    tiles: hulldown_nav::NavMesh,
    drawn: Arc<OnceLock<Option<SharedShape>>>,
}

/// A way over a [`NavMesh`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// The corners to drive through, on the ground. The first is where the way joins the mesh, the last is its end.
    pub points: Vec<Vec3>,
    /// False if the goal cannot be reached, and the path only leads as near to it as a vehicle can get.
    pub complete: bool,
}

impl Path {
    /// Its length on the map, in metres.
    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|leg| span(leg[0], leg[1])).sum()
    }
}

/// How any vehicle sees a mesh: heights are rough, it takes no links, and it knows of no temporary obstacle.
pub(crate) fn vehicle_rules<'a>() -> PathRules<'a> {
    PathRules::new().any_storey(true).links(false).knows(&|_| false)
}

impl NavMesh {
    pub(crate) fn new(tiles: hulldown_nav::NavMesh) -> Self {
        Self { tiles, drawn: Arc::default() }
    }

    /// The mesh itself, for routes that say why they end short, costs, rays, distances and position queries.
    pub fn tiles(&self) -> &hulldown_nav::NavMesh {
        &self.tiles
    }

    pub(super) fn tiles_mut(&mut self) -> &mut hulldown_nav::NavMesh {
        self.drawn = Arc::default();
        &mut self.tiles
    }

    /// The nearest point that a vehicle can stand on, or `None` if the mesh is empty.
    pub fn nearest(&self, point: Vec3) -> Option<Vec3> {
        self.tiles.nearest(point)
    }

    /// The shortest way from one point to another, or as near to it as there is a way.
    ///
    /// Of the storeys at `to` that can be reached, it leads to the nearest, so a rough height will do.
    /// `None` means that no part of the mesh is near `from`.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Path> {
        let route = self.tiles.route(from, to, &vehicle_rules());
        (!route.points.is_empty())
            .then_some(Path { complete: route.status == RouteStatus::Complete, points: route.points })
    }

    /// The mesh as triangles that lie just above the ground, for drawing. `None` if it is empty.
    pub fn shape(&self) -> Option<&SharedShape> {
        let build = || {
            let patches = self.tiles.shapes().filter_map(|shape| shape.as_trimesh());
            let vertices: Vec<_> =
                patches.flat_map(|patch| patch.triangles().flat_map(|it| [it.a, it.b, it.c])).collect();
            let indices = (0..vertices.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
            SharedShape::trimesh(vertices, indices).ok()
        };
        self.drawn.get_or_init(build).as_ref()
    }
}
