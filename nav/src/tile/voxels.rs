//! Turns a tile's triangles into the floors that a body can stand on.

use std::ops::Range;
use std::sync::Arc;

use hulldown_core::math;
use rapier3d::prelude::{Aabb, Vec2, Vec3};
use rerecast::{Aabb3d, AreaType, CompactCell, CompactHeightfield, HeightfieldBuilder};

use crate::body::{BORDER, Grid, RADIUS, TILE};
use crate::features::Mark;
use crate::solid::{Solid, Surfaces};
use crate::volume::Volume;

/// Cells along the side of a tile with its border.
const SIDE: i32 = TILE + 2 * BORDER;
/// The most levels in one tile. rerecast counts them in 16 bits.
const LEVELS: i32 = 65_000;
/// In half cells, the most room that the border lets a tile measure.
pub(crate) const MOST_ROOM: u8 = 2 * (BORDER as u8 - 1);
const NOWHERE: u32 = u32::MAX;

/// A tile has more storeys over one cell than rerecast can count.
pub(super) struct TooManyStoreys;

/// The floors of every cell. Cells are counted from the tile's corner, so those of its border are negative or past it.
pub(super) struct Field {
    cells: Vec<CompactCell>,
    pub(super) spans: Vec<Span>,
    /// The level that the spans' heights are counted from.
    pub(super) base: i32,
    /// The sets of marks that occur. The first is empty.
    pub(super) covers: Vec<Arc<[Mark]>>,
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    next: [u32; 4],
    pub(super) y: u16,
    /// The distance to the nearest cell at a wall or a drop, in half cells.
    pub(super) room: u8,
    pub(super) is_floor: bool,
    pub(super) cover: u16,
    /// 0 for none.
    pub(super) region: u16,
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
        let compact = voxelize(grid, [base, top], &surfaces.triangles).ok_or(TooManyStoreys)?;
        let mut field = Self::link(compact, base);
        surfaces.filled.iter().for_each(|solid| field.fill(grid, solid));
        field.measure_room();
        Ok(Some(field))
    }

    /// The spans of a cell, from the lowest up.
    pub(super) fn column(&self, x: i32, z: i32) -> Range<usize> {
        self.cells[((z + BORDER) * SIDE + x + BORDER) as usize].index_range()
    }

    fn link(compact: CompactHeightfield, base: i32) -> Self {
        let mut spans = Vec::with_capacity(compact.spans.len());
        for (column, cell) in compact.cells.iter().enumerate() {
            for span in &compact.spans[cell.index_range()] {
                let next = [(0, -1), (1, SIDE), (2, 1), (3, -SIDE)].map(|(direction, offset)| {
                    let first = || compact.cells[(column as i32 + offset) as usize].index();
                    span.con(direction).map_or(NOWHERE, |layer| first() + u32::from(layer))
                });
                spans.push(Span { next, y: span.y, room: 0, is_floor: true, cover: 0, region: 0 });
            }
        }
        Self { cells: compact.cells, spans, base, covers: vec![Arc::new([])] }
    }

    /// Takes away the floors inside a solid.
    fn fill(&mut self, grid: &Grid, solid: &Solid) {
        let (bounds, inverse) = (&solid.bounds, solid.pose.inverse());
        let cells = |low: f32, high: f32| ((low / grid.cell) as i32).max(0)..=((high / grid.cell) as i32).min(SIDE - 1);
        for z in cells(bounds.mins.z, bounds.maxs.z) {
            for x in cells(bounds.mins.x, bounds.maxs.x) {
                let column = self.column(x - BORDER, z - BORDER);
                for span in &mut self.spans[column] {
                    let y = grid.height(self.base + i32::from(span.y)) + grid.body.height * 0.5;
                    let middle = || inverse * grid.point(Vec2::new(x as f32, z as f32) + 0.5, y);
                    if y > bounds.mins.y && y < bounds.maxs.y && solid.shape.contains_local_point(middle()) {
                        span.is_floor = false;
                    }
                }
            }
        }
    }

    /// A chamfer distance, 2 along and 3 across, which gives both the mesh's edge and the clearance.
    fn measure_room(&mut self) {
        let (count, spans) = (self.spans.len(), &mut self.spans);
        for i in 0..count {
            let is_joined = |direction: usize| {
                let next = spans[i].next(direction).map(|next| &spans[next]);
                next.is_some_and(|next| next.is_floor && next.next[direction ^ 2] == i as u32)
            };
            spans[i].room = if spans[i].is_floor && (0..4).all(is_joined) { MOST_ROOM } else { 0 };
        }
        let mut relax = |i: usize, ways: [[usize; 2]; 2]| {
            let mut room = spans[i].room;
            if room > 0 {
                for [along, across] in ways {
                    let next = &spans[spans[i].next[along] as usize];
                    room = room.min(next.room + 2).min(next.next(across).map_or(room, |far| spans[far].room + 3));
                }
                spans[i].room = room;
            }
        };
        (0..count).for_each(|i| relax(i, [[0, 3], [3, 2]]));
        (0..count).rev().for_each(|i| relax(i, [[2, 1], [1, 0]]));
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

fn voxelize(grid: &Grid, [base, top]: [i32; 2], triangles: &[[Vec3; 3]]) -> Option<CompactHeightfield> {
    let aabb = Aabb3d { min: Vec3::Y * grid.height(base), max: grid.point(Vec2::splat(SIDE as f32), grid.height(top)) };
    let mut field = HeightfieldBuilder { aabb, cell_size: grid.cell, cell_height: grid.level }.build().ok()?;
    let headroom = grid.levels(grid.body.height) + 1;
    let climb = grid.levels(grid.climb());
    let steepest = math::cos((grid.body.slope_degrees + 0.1).to_radians());
    for &[a, b, c] in triangles {
        // Either side counts as the top: level files are not consistent in their winding.
        let is_gentle = (b - a).cross(c - a).normalize_or_zero().y.abs() >= steepest;
        let area = if is_gentle { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        field.rasterize_triangle([a.into(), b.into(), c.into()], area, climb).ok()?;
    }
    field.filter_low_hanging_walkable_obstacles(climb);
    // This filter compares cells two apart, so it needs twice the rise of the steepest slope.
    field.filter_ledge_spans(headroom, climb.max(grid.levels(2.0 * grid.slope_rise) + 1));
    field.filter_walkable_low_height_spans(headroom);
    field.into_compact(headroom, climb).ok()
}
