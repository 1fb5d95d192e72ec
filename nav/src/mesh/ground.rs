//! The floor under a point, also where it is too near an edge to be part of the mesh.

use rapier3d::math::Vec3;

use super::navmesh::NavMesh;
use crate::body::{TILE, cell_of};
use crate::features::Mark;
use crate::plane::distance_xz;
use crate::rules::PathRules;
use crate::tile::{Floor, Tile};

/// A piece of floor, a quarter of a radius wide.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground<'a> {
    /// The point that was asked about, on the floor.
    pub point: Vec3,
    /// How far the nearest wall or drop is, up to 1.7 radii. It is 0 where a [walk](NavMesh::walk) finds no floor.
    pub clearance: f32,
    marks: &'a [Mark],
}

impl Ground<'_> {
    /// The names of the doors that a body here would touch if they were shut.
    pub fn doors(&self) -> impl Iterator<Item = &str> {
        self.marks.iter().filter_map(|mark| if let Mark::Door(name) = mark { Some(&**name) } else { None })
    }
}

impl NavMesh {
    /// The floors over and under a point, in no order.
    pub fn storeys(&self, point: Vec3) -> impl Iterator<Item = Ground<'_>> {
        let floors = self.cell_at(point).map(|(tile, cell)| tile.floors.at(cell).map(move |floor| (tile, floor)));
        floors.into_iter().flatten().map(move |(tile, floor)| self.ground_on(tile, floor, point))
    }

    /// The floor over or under a point that is nearest to it.
    pub fn ground(&self, point: Vec3) -> Option<Ground<'_>> {
        let (tile, cell) = self.cell_at(point)?;
        let gap = |floor: &Floor| (self.grid.height(tile.floors.level_of(floor)) - point.y).abs();
        let mut nearest: Option<&Floor> = None;
        for floor in tile.floors.at(cell) {
            if nearest.is_none_or(|nearest| gap(floor) < gap(nearest)) {
                nearest = Some(floor);
            }
        }
        Some(self.ground_on(tile, nearest?, point))
    }

    /// The tile that a point is in, if that is built, and its cell there.
    #[inline(always)]
    fn cell_at(&self, point: Vec3) -> Option<(&Tile, [i32; 2])> {
        let [x, z] = cell_of(self.grid.cells(point));
        let slot = self.network.get([x.div_euclid(TILE), z.div_euclid(TILE)])?;
        Some((slot.tile(), [x.rem_euclid(TILE), z.rem_euclid(TILE)]))
    }

    #[inline(always)]
    fn ground_on<'a>(&self, tile: &'a Tile, floor: &Floor, point: Vec3) -> Ground<'a> {
        Ground {
            point: point.with_y(self.grid.height(tile.floors.level_of(floor))),
            clearance: (f32::from(floor.room) * 0.5 + 0.75) * self.grid.cell,
            marks: tile.region_marks(floor.region),
        }
    }

    /// The floor along a straight line, every quarter of a radius, keeping to the storey that it starts on.
    pub fn walk(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = Ground<'_>> {
        let steps = (distance_xz(from, to) / self.grid.cell).ceil().clamp(1.0, 20_000.0);
        let (mut height, climb) = (self.ground(from).map_or(from.y, |it| it.point.y), self.grid.climb() * 2.0);
        (1..=steps as u32).map(move |step| {
            let point = from.lerp(to, step as f32 / steps).with_y(height);
            let ground = self.ground(point).filter(|ground| (ground.point.y - height).abs() <= climb);
            height = ground.map_or(height, |ground| ground.point.y);
            ground.unwrap_or(Ground { point, clearance: 0.0, marks: &[] })
        })
    }

    /// The end of a [walk](Self::walk), unless there is a gap in the floor on the way. It skips what is clear of all edges.
    pub(crate) fn walk_end(&self, from: Vec3, to: Vec3) -> Option<Ground<'_>> {
        let steps = ((distance_xz(from, to) / self.grid.cell) as u32).min(20_000) + 1;
        let (mut here, mut step, climb) = (self.ground(from), 0, self.grid.climb() * 2.0);
        while step < steps {
            let height = here.map_or(from.y, |ground| ground.point.y);
            let at = |step: u32| {
                let ground = self.ground(from.lerp(to, step as f32 / steps as f32).with_y(height))?;
                ((ground.point.y - height).abs() <= climb).then_some((step, Some(ground)))
            };
            let clear = here.map_or(0, |ground| (ground.clearance / self.grid.cell - 1.5) as u32);
            let ahead = Some((step + clear).min(steps)).filter(|&ahead| ahead > step + 1);
            (step, here) = ahead.and_then(at).or_else(|| at(step + 1))?;
        }
        here
    }

    /// What a metre of some ground costs the asker, or `None` if it is barred to them.
    pub fn cost(&self, ground: &Ground<'_>, rules: &PathRules<'_>) -> Option<f32> {
        rules.allows(ground.marks, &self.level.features).then(|| rules.factor(ground.marks))
    }

    /// How far one can go straight on, up to `most`, before one is on barred ground or nearer than `room` to a wall or a
    /// drop. One who is that near already may go on as long as they get no nearer.
    pub fn open_ground(&self, from: Vec3, direction: Vec3, most: f32, room: f32, rules: &PathRules<'_>) -> f32 {
        let (here, features) = (self.ground(from), &self.level.features);
        let needed = room.min(here.map_or(0.0, |ground| ground.clearance));
        let is_barred = |ground: &Ground<'_>| !rules.allows(ground.marks, features);
        let is_inside = here.as_ref().is_some_and(is_barred);
        let (cell, way) = (self.grid.cell, direction.with_y(0.0).normalize_or_zero());
        let (mut gone, mut last) = (0.0, here);
        while gone < most.min(cell * 20_000.0) {
            // Where there is room to spare, the next cells cannot be too near an edge.
            let spare = last.map_or(0.0, |ground| ground.clearance - needed);
            gone = (gone + spare.clamp(cell, cell * if self.level.features.areas.is_empty() { 3.0 } else { 1.0 }))
                .min(most);
            let point = (from + way * gone).with_y(last.map_or(from.y, |ground| ground.point.y));
            last = self
                .ground(point)
                .filter(|ground| (ground.point.y - point.y).abs() <= self.grid.climb() * 3.0)
                .or(last.filter(|_| needed <= 0.0));
            if last.map_or(needed > 0.0, |ground| ground.clearance < needed || (!is_inside && is_barred(&ground))) {
                return (gone - cell).max(0.0);
            }
        }
        most
    }
}
