//! Where a vehicle can drive, and the ways between places.

use std::sync::OnceLock;

use hulldown::math;
use hulldown::rapier3d::math::Vec2;
use hulldown::rapier3d::prelude::{SharedShape, Vec3};

use super::grid::Grid;
use super::stitch::{Polygon, Stitched, stitch};
use super::tile::{Ground, Size};
use crate::flat::{flat, share_along, span};

/// The ground that vehicles of one size can drive on. [`Navigation`](crate::Navigation) builds it.
#[derive(Debug)]
pub struct NavMesh {
    pub(super) grid: Grid,
    mesh: Stitched,
    drawn: OnceLock<Option<SharedShape>>,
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

/// A point of the mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) point: Vec3,
    polygon: usize,
}

impl NavMesh {
    pub(super) fn new(grid: Grid) -> Self {
        Self { mesh: stitch(&grid), grid, drawn: OnceLock::new() }
    }

    pub(super) fn size(&self) -> Size {
        self.grid.size
    }

    /// How far the mesh keeps from walls and drops.
    pub(crate) fn radius(&self) -> f32 {
        self.size().radius()
    }

    /// The nearest point that a vehicle can stand on, or `None` if the mesh is empty.
    pub fn nearest(&self, point: Vec3) -> Option<Vec3> {
        self.place(point, None).map(|place| place.point)
    }

    /// The shortest way from one point to another, or as near to it as there is a way.
    ///
    /// Of the storeys at `to` that can be reached, it leads to the nearest, so a rough height will do.
    /// `None` means that no part of the mesh is near `from`.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Path> {
        let start = self.start(from)?;
        let reached = self.place_near(to, start);
        let (end, complete) = (reached.or_else(|| self.place(to, Some(start)))?, reached.is_some());
        let mut points = vec![start.point];
        if start.polygon != end.polygon {
            let found = self.mesh.search.path(self.coordinates(start)?, self.coordinates(end)?)?;
            for corner in &found.path[..found.path.len().saturating_sub(1)] {
                let (last, corner) = (points[points.len() - 1], *corner + self.mesh.origin);
                points.extend(self.drape(last, Vec3::new(corner.x, 0.0, corner.y)).last());
            }
        }
        points.push(end.point);
        Some(Path { points, complete })
    }

    /// Where a vehicle at `from` joins the mesh.
    pub(crate) fn start(&self, from: Vec3) -> Option<Place> {
        self.place(from, None).filter(|start| span(start.point, from) <= self.radius() * 10.0)
    }

    /// The nearest point of the mesh, or of the part of it that is `connected` to a place.
    pub(crate) fn place(&self, point: Vec3, connected: Option<Place>) -> Option<Place> {
        // The first try nearly always settles it, and looks at few polygons.
        self.place_within(point, connected, self.radius()).or_else(|| self.place_within(point, connected, f32::MAX))
    }

    fn place_within(&self, point: Vec3, connected: Option<Place>, mut within: f32) -> Option<Place> {
        let island = connected.map(|place| self.mesh.polygons[place.polygon].island);
        let mut best = None;
        for (index, polygon) in self.mesh.polygons.iter().enumerate() {
            let limit = within + polygon.reach;
            if flat(polygon.middle - point).length_squared() < limit * limit
                && island.is_none_or(|i| i == polygon.island)
            {
                let on = self.nearest_in(polygon, point);
                // A vehicle's origin is above the ground, so a little height counts for nothing.
                let climb = ((on.y - point.y).abs() - self.size().height * 0.6).max(0.0) * 2.0;
                let distance = math::hypot(span(on, point), climb);
                if distance < within {
                    (best, within) = (Some(Place { point: on, polygon: index }), distance);
                }
            }
        }
        best
    }

    /// The ground under or over `point`, or a little way from it, on the nearest storey that is `connected` to a place.
    pub(crate) fn place_near(&self, point: Vec3, connected: Place) -> Option<Place> {
        let near = self.radius() * 1.5;
        let storeys = self.grid.storeys(self.grid.cell_of(point)).map(|ground| ground.height);
        // The foot of a wall and the brink of a drop have no ground of their own.
        let heights = storeys.chain(self.ground(point).is_none().then_some(point.y));
        let places = heights.filter_map(|y| self.place_within(point.with_y(y), Some(connected), near));
        places.min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)))
    }

    fn nearest_in(&self, polygon: &Polygon, point: Vec3) -> Vec3 {
        let (mut inside, mut nearest, mut gap) = (true, polygon.middle, f32::MAX);
        for (&a, &b) in polygon.corners.iter().zip(polygon.corners.iter().cycle().skip(1)) {
            inside &= (b - a).cross(point - a).y <= 0.0;
            let on_edge = a.lerp(b, share_along(flat(a), flat(b), flat(point)));
            if span(on_edge, point) < gap {
                (nearest, gap) = (on_edge, span(on_edge, point));
            }
        }
        let mut on = if inside { point.with_y(nearest.y) } else { nearest };
        if !inside || gap < 0.02 {
            // Off the edge, where rounding decides which polygon a point is in.
            on += flat(polygon.middle - on).clamp_length_max(0.05);
        }
        // A whole hill can lie within one polygon, so its corners say little about the height inside it.
        let own = self.grid.storeys(self.grid.cell_of(on)).find(|ground| ground.region == polygon.region);
        own.or_else(|| self.ground(on)).map_or(on, |ground| on.with_y(ground.height))
    }

    fn coordinates(&self, place: Place) -> Option<polyanya::Coords> {
        let point = Vec2::new(place.point.x, place.point.z) - self.mesh.origin;
        let storeys = self.mesh.search.get_closest_points_on_layers(point, Default::default());
        let own = storeys.iter().find(|coordinates| coordinates.polygon() as usize == place.polygon);
        own.copied().or_else(|| self.mesh.search.get_closest_point_at_height(point, place.point.y))
    }

    /// The drivable ground at a point, on the storey nearest to it.
    pub(crate) fn ground(&self, point: Vec3) -> Option<Ground> {
        self.grid.ground(point)
    }

    /// The points of the ground along a straight line, a cell apart, with the room that there is at each.
    pub(crate) fn walk(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = (Vec3, f32)> {
        let size = self.size();
        let steps = (span(from, to) / size.cell).ceil().clamp(1.0, 20_000.0);
        let mut height = self.ground(from).map_or(from.y, |ground| ground.height);
        let climb = size.climb() * 2.0;
        (1..=steps as u32).map(move |step| {
            let point = from.lerp(to, step as f32 / steps).with_y(height);
            let ground = self.ground(point).filter(|ground| (ground.height - height).abs() <= climb);
            height = ground.map_or(height, |ground| ground.height);
            (point.with_y(height), ground.map_or(0.0, |ground| ground.clearance))
        })
    }

    /// A straight line laid on the ground.
    pub(crate) fn drape(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = Vec3> {
        self.walk(from, to).map(|(point, _)| point)
    }

    /// The mesh as triangles that lie just above the ground, for drawing. `None` if it is empty.
    pub fn shape(&self) -> Option<&SharedShape> {
        let build = || {
            let mut vertices = Vec::new();
            for polygon in &self.mesh.polygons {
                for pair in polygon.corners[1..].windows(2) {
                    self.follow_ground([polygon.corners[0], pair[1], pair[0]], &mut vertices);
                }
            }
            let indices = (0..vertices.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
            SharedShape::trimesh(vertices, indices).ok()
        };
        self.drawn.get_or_init(build).as_ref()
    }

    /// Halves a triangle until it lies close to the ground.
    fn follow_ground(&self, corners: [Vec3; 3], out: &mut Vec<Vec3>) {
        let lay = |point: Vec3| self.ground(point).map_or(point, |ground| point.with_y(ground.height));
        let sides = [0, 1, 2].map(|i| [corners[i], corners[(i + 1) % 3], corners[(i + 2) % 3]]);
        let [a, b, c] =
            sides.into_iter().max_by(|p, q| span(p[0], p[1]).total_cmp(&span(q[0], q[1]))).unwrap_or(corners);
        let probes = [a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0];
        if span(a, b) > self.radius() && probes.iter().any(|&probe| (lay(probe).y - probe.y).abs() > 0.2) {
            let middle = lay(a.midpoint(b));
            self.follow_ground([a, middle, c], out);
            self.follow_ground([middle, b, c], out);
        } else {
            out.extend(corners.map(|corner| corner + Vec3::Y * 0.2));
        }
    }
}
