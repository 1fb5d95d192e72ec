//! Turns a tile's triangles into the floors that a body can stand on.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use hulldown_core::math;
use rapier3d::prelude::{Aabb, Vec2, Vec3};

use super::columns::{Columns, SIDE};
use super::spans::{NOWHERE, Needs, Span, TooManyStoreys, spans};
use crate::body::{BORDER, Grid, RADIUS, TILE};
use crate::features::Mark;
use crate::solid::{Solid, Surfaces};
use crate::volume::Volume;

/// The most levels in one tile. They are counted in 16 bits.
const LEVELS: i32 = 65_000;
/// In half cells, the most room that the border lets a tile measure.
pub(crate) const MOST_ROOM: u8 = 2 * (BORDER as u8 - 1);

/// The floors of every cell. Cells are counted from the tile's corner, so those of its border are negative or past it.
pub(super) struct Field {
    /// Where the spans of each cell start.
    starts: Vec<u32>,
    pub(super) spans: Vec<Span>,
    /// The level that the spans' heights are counted from.
    pub(super) base: i32,
    /// The sets of marks that occur. The first is empty.
    pub(super) covers: Vec<Arc<[Mark]>>,
    /// The headrooms, in levels, that would have given the very same floors.
    pub(super) headrooms: RangeInclusive<i32>,
}

impl Span {
    /// Whether the middle of a body can be here.
    pub(super) fn is_roomy(&self) -> bool {
        self.room >= 2 * RADIUS as u8
    }

    pub(super) fn next(&self, direction: usize) -> Option<usize> {
        (self.next[direction] != NOWHERE).then_some(self.next[direction] as usize)
    }
}

impl Field {
    pub(super) fn new(grid: &Grid, region: &Aabb, surfaces: &Surfaces) -> Result<Option<Self>, TooManyStoreys> {
        let heights = surfaces.triangles.iter().flatten().map(|corner| corner.y.clamp(region.mins.y, region.maxs.y));
        let (Some(lowest), Some(highest)) = (heights.clone().reduce(f32::min), heights.reduce(f32::max)) else {
            return Ok(None);
        };
        let top = (highest / grid.level).ceil() as i32 + 4;
        let base = ((lowest / grid.level).floor() as i32 - 4).max(top - LEVELS);
        let columns = rasterize(grid, [base, top], &surfaces.triangles);
        let climb = grid.levels(grid.climb());
        // The test for a ledge compares cells two apart, so it needs twice the rise of the steepest slope.
        let mut needs = Needs::new(grid.headroom(), climb, climb.max(grid.levels(2.0 * grid.slope_rise) + 1));
        let (spans, starts) = spans(&columns, &mut needs)?;
        let lowest_floor = grid.height(base + i32::from(spans.iter().map(|span| span.y).min().unwrap_or_default()));
        let mut field = Self { starts, spans, base, covers: vec![Arc::new([])], headrooms: needs.alike() };
        for solid in surfaces.filled.iter().filter(|it| it.bounds.maxs.y > lowest_floor + grid.probe_height()) {
            field.fill(grid, solid);
        }
        field.find_edges();
        field.measure_room();
        Ok(Some(field))
    }

    /// The spans of a cell, from the lowest up.
    #[inline]
    pub(super) fn column(&self, x: i32, z: i32) -> Range<usize> {
        let cell = ((z + BORDER) * SIDE + x + BORDER) as usize;
        self.starts[cell] as usize..self.starts[cell + 1] as usize
    }

    /// Takes away the floors inside a solid.
    fn fill(&mut self, grid: &Grid, solid: &Solid) {
        let (bounds, inverse, lift) = (&solid.bounds, solid.pose.inverse(), grid.probe_height());
        let half_box = solid.shape.as_cuboid().map(|cuboid| cuboid.half_extents);
        let contains = |point: Vec3| match half_box {
            Some(half) => point.abs().cmple(half).all(),
            None => solid.shape.contains_local_point(point),
        };
        let cells =
            |low: f32, high: f32| ((low / grid.cell) as i32).max(0)..((high / grid.cell) as i32).min(SIDE - 1) + 1;
        let (east, up) = (inverse.rotation * Vec3::X * grid.cell, inverse.rotation * Vec3::Y);
        for z in cells(bounds.mins.z, bounds.maxs.z) {
            let row = inverse * grid.point(Vec2::new(0.5, z as f32 + 0.5), 0.0);
            for x in cells(bounds.mins.x, bounds.maxs.x) {
                let column = self.column(x - BORDER, z - BORDER);
                for span in &mut self.spans[column] {
                    let y = grid.height(self.base + i32::from(span.y)) + lift;
                    if y > bounds.mins.y && y < bounds.maxs.y && contains(row + east * x as f32 + up * y) {
                        span.is_floor = false;
                    }
                }
            }
        }
    }

    /// Gives no room to the floors that do not go on in all four directions, and the most to all others.
    fn find_edges(&mut self) {
        self.spans.iter_mut().for_each(|span| span.room = if span.is_floor { MOST_ROOM } else { 0 });
        for z in 1 - BORDER..TILE + BORDER - 1 {
            for i in self.column(1 - BORDER, z).start..self.column(TILE + BORDER - 1, z).start {
                let (spans, next) = (&self.spans, self.spans[i].next);
                let is_joined = |way: usize| {
                    spans.get(next[way] as usize).is_some_and(|it| it.is_floor && it.next[way ^ 2] == i as u32)
                };
                if !(is_joined(0) && is_joined(1) && is_joined(2) && is_joined(3)) {
                    self.spans[i].room = 0;
                }
            }
        }
    }

    /// A chamfer distance, 2 along and 3 across, which gives both the mesh's edge and the clearance.
    fn measure_room(&mut self) {
        #[inline(always)]
        fn pass_on(spans: &mut [Span], from: usize, [back, across, on]: [usize; 3]) {
            if spans[from].room + 2 >= MOST_ROOM || !spans[from].is_floor {
                return;
            }
            let Span { next, room, .. } = spans[from];
            let beyond = |span: u32, way: usize| spans.get(span as usize).map_or(NOWHERE, |span| span.next[way]);
            let (ahead, behind) = (beyond(next[across], on), beyond(next[back], across));
            for (span, room) in [(next[on], room + 2), (next[across], room + 2), (ahead, room + 3), (behind, room + 3)]
            {
                if let Some(span) = spans.get_mut(span as usize) {
                    span.room = span.room.min(room);
                }
            }
        }
        for i in 0..self.spans.len() {
            pass_on(&mut self.spans, i, [0, 1, 2]);
        }
        for i in (0..self.spans.len()).rev() {
            pass_on(&mut self.spans, i, [2, 3, 0]);
        }
    }

    /// Adds a mark to the floors in a volume. `corner` is where the tile's border starts, in metres.
    pub(super) fn mark(&mut self, grid: &Grid, corner: Vec3, mark: &Mark, volume: &Volume) {
        let body = &grid.body;
        let (margin, heights) = match mark {
            Mark::Area(_) => (grid.cell * 0.5, volume.bottom - body.step - grid.level..=volume.top + grid.climb()),
            // These are solid, so a body's whole width and height keep out of them. The floor above stays free.
            Mark::Door(_) | Mark::Obstacle(_) => {
                (body.radius, volume.bottom - body.height..=volume.top.max(volume.bottom + 2.0 * grid.level))
            }
        };
        let (bounds, origin) = (volume.bounds(), Vec2::new(corner.x, corner.z) + (BORDER as f32 + 0.5) * grid.cell);
        let cells = |low: f32, high: f32| {
            (((low - margin) / grid.cell) as i32).max(0)..=(((high + margin) / grid.cell) as i32).min(TILE - 1)
        };
        // What each set of marks becomes with this one.
        let mut grown = vec![None; self.covers.len()];
        for z in cells(bounds.mins.z - origin.y, bounds.maxs.z - origin.y) {
            for x in cells(bounds.mins.x - origin.x, bounds.maxs.x - origin.x) {
                if !volume.covers(origin + Vec2::new(x as f32, z as f32) * grid.cell, margin) {
                    continue;
                }
                let column = self.column(x, z);
                for span in &mut self.spans[column] {
                    if span.is_roomy() && heights.contains(&grid.height(self.base + i32::from(span.y))) {
                        let old = usize::from(span.cover);
                        span.cover = *grown[old].get_or_insert_with(|| with_mark(&mut self.covers, old, mark));
                    }
                }
            }
        }
    }
}

/// The index of the set that is `covers[old]` with `mark` on top. Areas of one kind that overlap give the same set.
fn with_mark(covers: &mut Vec<Arc<[Mark]>>, old: usize, mark: &Mark) -> u16 {
    let marks: Arc<[Mark]> = covers[old].iter().filter(|other| *other != mark).chain([mark]).cloned().collect();
    let index = covers.iter().position(|cover| *cover == marks).unwrap_or_else(|| {
        covers.push(marks);
        covers.len() - 1
    });
    u16::try_from(index).unwrap_or(old as u16)
}

fn rasterize(grid: &Grid, [base, top]: [i32; 2], triangles: &[[Vec3; 3]]) -> Columns {
    let mut columns = Columns::new((top - base) as u16, grid.levels(grid.climb()));
    let (bottom, unit) = (Vec3::Y * grid.height(base), Vec3::new(grid.cell, grid.level, grid.cell));
    let steepest = math::cos((grid.body.slope_degrees + 0.1).to_radians());
    for &[a, b, c] in triangles {
        // Either side counts as the top: level files are not consistent in their winding.
        let normal = (b - a).cross(c - a);
        let is_gentle = normal.y != 0.0 && normal.y * normal.y >= steepest * steepest * normal.length_squared();
        columns.add_triangle([a, b, c].map(|corner| (corner - bottom) / unit), is_gentle);
    }
    columns
}
