//! The height and the room at each cell of a tile, packed as runs of equal cells.

use super::voxels::{Field, MOST_ROOM};
use crate::body::TILE;

/// Cells in a strip of a row. A look-up reads one strip.
const STRIP: i32 = 16;
const STRIPS: usize = (TILE * TILE / STRIP) as usize;

/// Cells of one strip that are alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Floor {
    pub(crate) from: u8,
    pub(crate) to: u8,
    /// The distance to the nearest cell at a wall or a drop, in half cells.
    pub(crate) room: u8,
    /// Its level, above the tile's base.
    pub(crate) y: u16,
    /// 0 if it is too near an edge to be part of the mesh.
    pub(crate) region: u16,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Floors {
    /// Where each strip starts in `runs`. Empty if all strips are alike.
    pub(crate) starts: Vec<u32>,
    pub(crate) runs: Vec<Floor>,
    pub(crate) base: i32,
}

impl Floors {
    pub(super) fn level(base: i32) -> Self {
        let floor = Floor { from: 0, to: TILE as u8, room: MOST_ROOM, y: 0, region: 1 };
        Self { starts: Vec::new(), runs: vec![floor], base }
    }

    pub(super) fn new(field: &Field) -> Self {
        let (mut starts, mut runs) = (Vec::with_capacity(STRIPS + 1), Vec::<Floor>::new());
        for strip in 0..STRIPS as i32 {
            let (first, west, z) = (runs.len(), strip * STRIP % TILE, strip * STRIP / TILE);
            starts.push(first as u32);
            for x in west..west + STRIP {
                for span in &field.spans[field.column(x, z)] {
                    if !span.is_floor {
                        continue;
                    }
                    let (from, room, y, region) = (x as u8, span.room, span.y, span.region);
                    let goes_on =
                        |run: &Floor| run.to == from && run.y == y && run.room == room && run.region == region;
                    match runs[first..].iter().rposition(goes_on) {
                        Some(run) => runs[first + run].to += 1,
                        None => runs.push(Floor { from, to: from + 1, room, y, region }),
                    }
                }
            }
        }
        starts.push(runs.len() as u32);
        runs.shrink_to_fit();
        Self { starts, runs, base: field.base }
    }

    /// The storeys of a cell of the tile, in no order.
    #[inline]
    pub(crate) fn at(&self, [x, z]: [i32; 2]) -> impl Iterator<Item = &Floor> {
        let strip = ((z * TILE + x) / STRIP) as usize;
        let runs = match self.starts.get(strip..strip + 2) {
            Some(ends) => &self.runs[ends[0] as usize..ends[1] as usize],
            None => &self.runs[..],
        };
        runs.iter().filter(move |run| (run.from..run.to).contains(&(x as u8)))
    }

    pub(crate) fn level_of(&self, floor: &Floor) -> i32 {
        self.base + i32::from(floor.y)
    }

    /// Whether floors that were read from a file can be looked up.
    pub(crate) fn is_sound(&self) -> bool {
        self.base.unsigned_abs() < 1 << 30
            && self.starts.is_sorted()
            && self.starts.last().is_none_or(|&end| end as usize <= self.runs.len())
    }
}
