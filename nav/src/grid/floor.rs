//! Where a body can stand, on every storey, and which of those places it can step between.

use std::collections::VecDeque;

use rapier3d::math::Vec3;
use rapier3d::prelude::Aabb;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::mesh::{Ground, NavMesh};
use crate::rules::PathRules;

/// Places are listed in blocks of so many squares a side, so that neighbours in the list are neighbours in the world.
const BLOCK: i32 = 8;
/// A step may pass this much nearer to a wall than a place may be, in radii, since both are on a coarse raster.
const BRUSH: f32 = 0.1;

/// One place for each square and storey. It is the square's middle, unless a body has room only elsewhere in the square.
#[derive(Clone, Debug, Default)]
pub struct FloorGrid {
    spacing: f32,
    points: Vec<Vec3>,
    next: Vec<SmallVec<[u32; 8]>>,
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

    /// Adds the places of one block that lie within `bounds`.
    pub fn add_block(&mut self, mesh: &NavMesh, rules: &PathRules<'_>, bounds: &Aabb, [x, z]: [i32; 2]) {
        let (body, mut found) = (mesh.body(), Vec::new());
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
            let first = self.points.len();
            for ground in &found {
                if self.points[first..]
                    .iter()
                    .all(|own| (own.y - ground.point.y).abs() > body.height.max(self.spacing) * 0.9)
                {
                    self.add(mesh, rules, ground.point);
                }
            }
        }
    }

    /// Adds a place on the floor, and joins it to those round it.
    pub fn add(&mut self, mesh: &NavMesh, rules: &PathRules<'_>, point: Vec3) -> usize {
        let (index, body) = (self.points.len() as u32, mesh.body());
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
        let near = self.around(point, 1).filter(|&other| (self.points[other].y - point.y).abs() <= reach);
        let next: SmallVec<[u32; 8]> =
            near.filter(|&other| is_open(self.points[other])).map(|other| other as u32).collect();
        next.iter().for_each(|&other| self.next[other as usize].push(index));
        self.by_square.entry(self.square(point)).or_default().push(index);
        self.points.push(point);
        self.next.push(next);
        index as usize
    }

    /// Joins the ends of the ladders, drops and jumps that the body may take.
    pub fn add_links(&mut self, mesh: &NavMesh) {
        let reach = self.spacing + mesh.body().radius * 3.0;
        for (_, link) in mesh.level().links().filter(|(_, link)| mesh.body().radius <= link.max_radius) {
            if let [Some(from), Some(to)] = [link.from, link.to].map(|end| self.nearest(end, reach)) {
                self.next[from].push(to as u32);
                self.next[to].extend(link.both_ways.then_some(from as u32));
            }
        }
    }

    /// Metres between places.
    pub fn spacing(&self) -> f32 {
        self.spacing
    }

    /// Every place, on the floor.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The places that one step leads to.
    pub fn next(&self, place: usize) -> impl Iterator<Item = usize> {
        self.next[place].iter().map(|&next| next as usize)
    }

    /// The square that a point is over.
    pub fn square(&self, point: Vec3) -> [i32; 2] {
        [point.x, point.z].map(|along| (along / self.spacing).floor().clamp(-1e8, 1e8) as i32)
    }

    fn around(&self, point: Vec3, squares: i32) -> impl Iterator<Item = usize> {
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

    /// Of those, the one that is nearest in space.
    pub fn nearest(&self, point: Vec3, radius: f32) -> Option<usize> {
        let distance = |&place: &usize| self.points[place].distance_squared(point);
        self.within(point, radius).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// For each place, the fewest steps between it and `from`.
    pub fn steps_from(&self, from: usize) -> Vec<Option<u32>> {
        let (mut steps, mut waiting) = (vec![None; self.points.len()], VecDeque::from([(from, 0)]));
        steps[from] = Some(0);
        while let Some((place, count)) = waiting.pop_front() {
            for next in self.next(place) {
                if steps[next].is_none() {
                    steps[next] = Some(count + 1);
                    waiting.push_back((next, count + 1));
                }
            }
        }
        steps
    }

    /// The places that `counts` takes, in groups that hang together.
    pub fn regions(&self, counts: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let (mut is_left, mut regions) = (Vec::from_iter((0..self.points.len()).map(counts)), Vec::new());
        for first in 0..is_left.len() {
            let (mut region, mut done) = (Vec::from_iter(std::mem::take(&mut is_left[first]).then_some(first)), 0);
            while let Some(&place) = region.get(done) {
                region.extend(self.next(place).filter(|&next| std::mem::take(&mut is_left[next])));
                done += 1;
            }
            regions.extend((done > 0).then_some(region));
        }
        regions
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
