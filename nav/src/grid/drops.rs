//! Where a body gets to by walking over an edge: off a ledge, into a hole, or down a slope that is too steep to climb.

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier3d::prelude::{Aabb, Cylinder, Pose, Vec3};

use super::floor::{FloorGrid, Footing};
use crate::body::Body;
use crate::mesh::NavMesh;
use crate::plane::distance_xz;
use crate::rules::PathRules;
use crate::solid::Solid;

const STRAIGHT: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const DIAGONAL: [[i32; 2]; 4] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];
/// The body is moved on by so many radii at a time, and at most so many times.
const STRIDE: f32 = 0.5;
const MOST_STRIDES: u32 = 128;
/// The body is a little slimmer here, since a place may be nearer to a wall than its radius by a rounding.
const SLIM: f32 = 0.9;
/// In metres. A deeper pit counts as having no bottom.
const DEEPEST: f32 = 250.0;

/// The part of a body that is above its step, among the solids near it.
struct Trunk<'a> {
    shape: Cylinder,
    /// From the feet to its underside.
    knee: f32,
    solids: Vec<&'a Solid>,
}

impl FloorGrid {
    /// Adds the drops that lead from a place. Each mesh is that of one stance, with whether it is a crouch, and a later one
    /// is tried only where the earlier ones find nothing.
    pub fn add_drops(&mut self, place: usize, stances: &[(&NavMesh, bool)], rules: &PathRules<'_>) {
        if self.footings[place].is_crossing() {
            return;
        }
        let (start, [x, z]) = (self.points[place], self.square(self.points[place]));
        let mut trunks: Vec<Option<Trunk<'_>>> = stances.iter().map(|_| None).collect();
        for directions in [STRAIGHT, DIAGONAL] {
            let before = self.points.len();
            for [east, south] in directions {
                let is_there = |next: usize| self.square(self.points[next]) == [x + east, z + south];
                // Floor that is not always there leaves an edge when it goes.
                let is_lasting = |next: usize| matches!(self.footings[next], Footing::Floor | Footing::Low);
                if self.next(place).any(|next| is_lasting(next) && is_there(next)) {
                    continue;
                }
                let way = Vec3::new(east as f32, 0.0, south as f32).normalize();
                for (&(mesh, is_low), trunk) in stances.iter().zip(&mut trunks) {
                    let trunk = trunk.get_or_insert_with(|| Trunk::new(mesh, start));
                    if (is_low || self.footings[place] != Footing::Low)
                        && let Some((corners, landing)) = self.walk_off(start, way, trunk, mesh, rules)
                    {
                        self.add_crossing([place, landing], &corners, (Footing::Air, is_low), mesh.body());
                        break;
                    }
                }
            }
            // The diagonals would only lead to where its neighbours' drops do.
            if self.points.len() > before {
                return;
            }
        }
    }

    /// The corners of the way down, and the place where it ends.
    fn walk_off(
        &self,
        start: Vec3,
        way: Vec3,
        trunk: &Trunk<'_>,
        mesh: &NavMesh,
        rules: &PathRules<'_>,
    ) -> Option<(Vec<Vec3>, usize)> {
        let body = mesh.body();
        let (stride, to_edge) = (body.radius * STRIDE, self.spacing * 1.5 + body.radius * 2.5);
        let (mut feet, mut last_descent, mut corners) = (start, start, Vec::new());
        for _ in 0..MOST_STRIDES {
            if distance_xz(last_descent, feet) > to_edge || trunk.cast(feet, way, stride).is_some() {
                return None;
            }
            feet += way * stride;
            let fall = trunk.cast(feet, Vec3::NEG_Y, DEEPEST)? - trunk.knee;
            if fall > trunk.knee {
                corners.push(feet);
            }
            if fall > stride / 2.0 {
                feet.y -= fall;
                last_descent = feet;
                corners.push(feet);
            }
            let ground = mesh.ground(feet).filter(|ground| (ground.point.y - feet.y).abs() <= trunk.knee);
            if ground.is_some_and(|ground| mesh.cost(&ground, rules).is_none()) {
                return None;
            }
            if start.y - feet.y > body.step
                && let Some(landing) = ground.and_then(|ground| self.place_beside(ground.point, mesh))
            {
                return (!is_walk(mesh, start, self.points[landing])).then_some((corners, landing));
            }
        }
        None
    }

    /// The nearest place that the floor leads straight to.
    fn place_beside(&self, point: Vec3, mesh: &NavMesh) -> Option<usize> {
        let near = self.around(point, 1).filter(|&place| !self.footings[place].is_crossing());
        let distance = |&place: &usize| self.points[place].distance_squared(point);
        near.filter(|&place| is_walk(mesh, point, self.points[place]))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

/// Whether there is floor all the way, with no step that is too high.
fn is_walk(mesh: &NavMesh, from: Vec3, to: Vec3) -> bool {
    let climb = mesh.grid.climb();
    let end = mesh.walk(from, to).try_fold(from, |last, ground| {
        (ground.clearance > 0.0 && (ground.point.y - last.y).abs() <= climb).then_some(ground.point)
    });
    end.is_some_and(|end| (end.y - to.y).abs() <= climb / 2.0)
}

impl<'a> Trunk<'a> {
    fn new(mesh: &'a NavMesh, start: Vec3) -> Self {
        let Body { radius, height, step, .. } = mesh.body();
        let (knee, far) = (step.clamp(height / 20.0, height / 2.0), radius * (STRIDE * MOST_STRIDES as f32 + 1.0));
        let region = Aabb::new(start - Vec3::new(far, f32::MAX, far), start + Vec3::new(far, height, far));
        let solids = mesh.level.solids.iter().map(|(_, solid)| solid).filter(|it| it.bounds.intersects(&region));
        Self { shape: Cylinder::new((height - knee) / 2.0 * SLIM, radius * SLIM), knee, solids: solids.collect() }
    }

    /// How far it gets in a direction, unless nothing stops it within `most`.
    fn cast(&self, feet: Vec3, way: Vec3, most: f32) -> Option<f32> {
        let pose = Pose::from_translation(feet + Vec3::Y * (self.knee + self.shape.half_height));
        let bounds = self.shape.aabb(&pose);
        let swept = bounds.merged(&Aabb::new(bounds.mins + way * most, bounds.maxs + way * most));
        let options = ShapeCastOptions::with_max_time_of_impact(most);
        let hits = self.solids.iter().filter(|solid| solid.bounds.intersects(&swept)).filter_map(|solid| {
            // parry can cast a cylinder against each of its own kinds of shape.
            cast_shapes(&pose, way, &self.shape, &solid.pose, Vec3::ZERO, &*solid.shape, options).ok().flatten()
        });
        hits.map(|hit| hit.time_of_impact).reduce(f32::min)
    }
}
