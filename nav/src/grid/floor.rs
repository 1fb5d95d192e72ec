//! Where a body can stand, on every storey, and which of those places it can step between.

use std::sync::Arc;

use rapier3d::math::Vec3;
use rapier3d::prelude::Aabb;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::course::Course;
use crate::mesh::{Ground, NavMesh};
use crate::rules::PathRules;

/// Places are listed in blocks of so many squares a side, so that neighbours in the list are neighbours in the world.
const BLOCK: i32 = 8;
/// A step may pass this much nearer to a wall than a place may be, in radii, since both are on a coarse raster.
const BRUSH: f32 = 0.1;

/// What a body has under its feet at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// Floor with room to stand.
    Floor,
    /// Floor with room only to crouch.
    Low,
    /// Floor that is not always there.
    Temporary,
    /// The ladder, drop or jump with this number among the grid's [courses](FloorGrid::courses).
    Link(u32),
    /// Nothing, since it has walked over an edge.
    Air,
}

impl Footing {
    /// Whether the body is between two floors, where it cannot wait.
    pub fn is_crossing(self) -> bool {
        matches!(self, Self::Link(_) | Self::Air)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) to: u32,
    /// Only one who crouches can take it.
    pub(super) is_low: bool,
}

/// One place for each square and storey. It is the square's middle, unless a body has room only elsewhere in the square.
#[derive(Clone, Debug, Default)]
pub struct FloorGrid {
    pub(super) spacing: f32,
    pub(super) points: Vec<Vec3>,
    pub(super) footings: Vec<Footing>,
    pub(super) steps: Vec<SmallVec<[Step; 8]>>,
    /// By place: where its crossing ends, or else the place itself.
    pub(super) landings: Vec<u32>,
    pub(super) links: Vec<(Arc<str>, Course)>,
    by_square: FxHashMap<[i32; 2], SmallVec<[u32; 2]>>,
}

impl FloorGrid {
    /// No places yet. They will be so many metres apart.
    pub fn new(spacing: f32) -> Self {
        Self { spacing, ..Self::default() }
    }

    /// The blocks that cover `bounds`, for [`add_block`](Self::add_block).
    pub fn blocks(&self, bounds: &Aabb) -> Vec<[i32; 2]> {
        let [[west, north], [east, south]] =
            [bounds.mins, bounds.maxs].map(|it| self.square(it).map(|it| it.div_euclid(BLOCK)));
        (north..=south).flat_map(|z| (west..=east).map(move |x| [x, z])).collect()
    }

    /// Adds the places of one block that lie within the mesh's bounds, and that no earlier mesh has given.
    pub fn add_block(&mut self, mesh: &NavMesh, rules: &PathRules<'_>, [x, z]: [i32; 2], footing: Footing) {
        let (body, bounds, mut found, mut storeys) = (mesh.body(), mesh.bounds(), Vec::new(), Vec::new());
        for square in (0..BLOCK * BLOCK).map(|number| [x * BLOCK + number % BLOCK, z * BLOCK + number / BLOCK]) {
            let middle = Vec3::new(square[0] as f32 + 0.5, 0.0, square[1] as f32 + 0.5) * self.spacing;
            let offsets = (0..25).map(|number| Vec3::new((number % 5 - 2) as f32, 0.0, (number / 5 - 2) as f32) * 0.2);
            let fits = |it: &Ground<'_>| {
                it.clearance >= body.radius && mesh.cost(it, rules).is_some() && bounds.contains_local_point(it.point)
            };
            found.clear();
            found.extend(offsets.flat_map(|offset| mesh.storeys(middle + offset * self.spacing)).filter(fits));
            let off_centre = |it: &Ground<'_>| (it.point - middle).with_y(0.0).length_squared();
            // The middle, or else the roomiest spot, which in a doorway is the one that leads through.
            found.sort_by(|a, b| {
                (off_centre(a) > 0.0)
                    .cmp(&(off_centre(b) > 0.0))
                    .then(b.clearance.total_cmp(&a.clearance))
                    .then(off_centre(a).total_cmp(&off_centre(b)))
            });
            storeys.clear();
            for &Ground { point, .. } in &found {
                if storeys.iter().any(|own: &f32| (own - point.y).abs() <= body.height.max(self.spacing) * 0.9) {
                    continue;
                }
                storeys.push(point.y);
                let known = self.around(point, 0).find(|&it| (self.points[it].y - point.y).abs() <= mesh.grid.climb());
                match known {
                    Some(place) if footing == Footing::Low => self.join(place, mesh, rules, true),
                    Some(_) => {}
                    None => _ = self.add(mesh, rules, point, footing),
                }
            }
        }
    }

    /// Adds a place on the floor, and joins it to those round it.
    pub fn add(&mut self, mesh: &NavMesh, rules: &PathRules<'_>, point: Vec3, footing: Footing) -> usize {
        let place = self.push(point, footing);
        self.join(place, mesh, rules, footing == Footing::Low);
        place
    }

    pub(super) fn push(&mut self, point: Vec3, footing: Footing) -> usize {
        let place = self.points.len();
        self.by_square.entry(self.square(point)).or_default().push(place as u32);
        self.points.push(point);
        self.footings.push(footing);
        self.steps.push(SmallVec::new());
        self.landings.push(place as u32);
        place
    }

    /// Adds the steps between a place and its neighbours that the mesh has, and the grid lacks.
    fn join(&mut self, place: usize, mesh: &NavMesh, rules: &PathRules<'_>, is_low: bool) {
        let (point, body) = (self.points[place], mesh.body());
        // One who stands nearer to a wall than it should may still leave.
        let room = mesh.ground(point).map_or(0.0, |it| it.clearance).min(body.radius) * (1.0 - BRUSH);
        let is_open = |other: Vec3| {
            let mut way = mesh.walk(point, other);
            let end = way.try_fold(point, |_, it| {
                (it.clearance >= room.max(1e-3) && mesh.cost(&it, rules).is_some()).then_some(it.point)
            });
            end.is_some_and(|end| (end.y - other.y).abs() < body.height * 0.25)
        };
        let reach = body.height + self.spacing * 3.0;
        let is_candidate = |&other: &usize| {
            other != place
                && !self.footings[other].is_crossing()
                && (self.points[other].y - point.y).abs() <= reach
                && self.next(place).all(|next| next != other)
        };
        let joined: SmallVec<[usize; 8]> =
            self.around(point, 1).filter(is_candidate).filter(|&other| is_open(self.points[other])).collect();
        for other in joined {
            let is_low = is_low || self.footings[other] == Footing::Low;
            self.steps[place].push(Step { to: other as u32, is_low });
            self.steps[other].push(Step { to: place as u32, is_low });
        }
    }

    /// Metres between places.
    pub fn spacing(&self) -> f32 {
        self.spacing
    }

    /// Where the feet are at each place.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// What is underfoot at each place.
    pub fn footings(&self) -> &[Footing] {
        &self.footings
    }

    /// The places that one step leads to.
    pub fn next(&self, place: usize) -> impl Iterator<Item = usize> {
        self.steps[place].iter().map(|step| step.to as usize)
    }

    /// The square that a point is over.
    pub fn square(&self, point: Vec3) -> [i32; 2] {
        [point.x, point.z].map(|along| (along / self.spacing).floor().clamp(-1e8, 1e8) as i32)
    }

    pub(super) fn around(&self, point: Vec3, squares: i32) -> impl Iterator<Item = usize> {
        let [x, z] = self.square(point);
        let squares = (z - squares..=z + squares).flat_map(move |z| (x - squares..=x + squares).map(move |x| [x, z]));
        squares.filter_map(|square| self.by_square.get(&square)).flatten().map(|&place| place as usize)
    }

    /// The places on any storey that are within `radius` of a point on the map.
    pub fn within(&self, point: Vec3, radius: f32) -> Vec<usize> {
        let is_near = |&place: &usize| (self.points[place] - point).with_y(0.0).length() <= radius;
        match radius / self.spacing + 1.0 {
            squares if squares * squares * 4.0 < self.points.len() as f32 => {
                self.around(point, squares as i32).filter(is_near).collect()
            }
            _ => (0..self.points.len()).filter(is_near).collect(),
        }
    }

    /// Of those that are on a floor, the one that is nearest in space.
    pub fn nearest(&self, point: Vec3, radius: f32) -> Option<usize> {
        let distance = |&place: &usize| self.points[place].distance_squared(point);
        self.within(point, radius)
            .into_iter()
            .filter(|&place| !self.footings[place].is_crossing())
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Gives each place the greatest value of itself and its neighbours.
    pub fn widened(&self, values: &[u8]) -> Vec<u8> {
        let mut wide = values.to_vec();
        for (place, &value) in values.iter().enumerate().filter(|&(_, &value)| value > 0) {
            self.next(place).for_each(|next| wide[next] = wide[next].max(value));
        }
        wide
    }
}
