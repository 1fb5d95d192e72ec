//! Rasterizes a tile's triangles into a stack of solid slabs over each cell.
//!
//! Cells with the same history share one stack. Level ground therefore costs one comparison for each cell, here and in
//! every later step.

use std::ops::Range;

use rapier3d::math::{Vec2, Vec3};

use crate::body::{BORDER, TILE};

/// Cells along the side of a tile with its border.
pub(super) const SIDE: i32 = TILE + 2 * BORDER;
/// How many recent additions of a slab to a stack are remembered, as a power of two.
const RECENT_BITS: u32 = 9;
/// Stacks that no cell has any more are dropped once there are so many slabs.
const MOST_SLABS: usize = 1 << 18;

/// Solid from one level to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slab {
    pub(super) low: u16,
    pub(super) high: u16,
    /// Whether its top is not too steep to stand on.
    pub(super) is_gentle: bool,
}

pub(super) struct Columns {
    /// The stack of each cell, row by row.
    pub(super) cells: Vec<u32>,
    stacks: Vec<Range<u32>>,
    /// Those of one stack go from the lowest up, and do not touch.
    slabs: Vec<Slab>,
    /// A stack and a slab in one number, and the stack that they made.
    recent: Vec<(u64, u32)>,
    most_slabs: usize,
    /// In levels: the height of the tile, and the highest step.
    top: f32,
    climb: u16,
}

impl Columns {
    pub(super) fn new(top: u16, climb: u16) -> Self {
        Self {
            cells: vec![0; (SIDE * SIDE) as usize],
            stacks: Vec::from_iter(Some(0..0)),
            slabs: Vec::new(),
            recent: vec![(0, 0); 1 << RECENT_BITS],
            most_slabs: MOST_SLABS,
            top: top.into(),
            climb,
        }
    }

    pub(super) fn stack_count(&self) -> usize {
        self.stacks.len()
    }

    #[inline]
    pub(super) fn stack(&self, stack: u32) -> &[Slab] {
        let range = &self.stacks[stack as usize];
        &self.slabs[range.start as usize..range.end as usize]
    }

    /// Adds a triangle to every cell that it touches. Its corners are in cells along X and Z, and in levels along Y.
    pub(super) fn add_triangle(&mut self, [mut a, mut b, mut c]: [Vec3; 3], is_gentle: bool) {
        if self.slabs.len() > self.most_slabs {
            self.drop_unused();
        }
        let (low, high) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        let Some(whole) = self.slab(low, high, is_gentle) else { return };
        let level = (whole.high == whole.low + 1 && low >= 0.0 && high <= self.top).then_some(whole);
        if b.z < a.z {
            std::mem::swap(&mut a, &mut b);
        }
        if c.z < b.z {
            std::mem::swap(&mut b, &mut c);
        }
        if b.z < a.z {
            std::mem::swap(&mut a, &mut b);
        }
        // Within a row only X and the height matter.
        let side_view = |corner: Vec3| Vec2::new(corner.x, corner.y);
        let cut = |from: Vec3, to: Vec3, z: f32| {
            side_view(from) + (side_view(to) - side_view(from)) * ((z - from.z) / (to.z - from.z))
        };
        for row in cells_between(a.z, c.z) {
            let (near, far) = (a.z.max(row as f32), c.z.min(row as f32 + 1.0));
            if near == a.z && far == c.z {
                self.add_row(row, &[a, b, c].map(side_view), level, is_gentle);
                continue;
            }
            let first = if near < b.z { cut(a, b, near) } else { cut(b, c, near) };
            let last = if far <= b.z { cut(a, b, far) } else { cut(b, c, far) };
            let bend = if near < b.z && b.z < far { side_view(b) } else { last };
            self.add_row(row, &[cut(a, c, near), first, bend, last, cut(a, c, far)], level, is_gentle);
        }
    }

    /// Adds the piece of a triangle that lies in one row. `level` is the slab of all its cells, if they have the same.
    fn add_row(&mut self, row: usize, outline: &[Vec2], level: Option<Slab>, is_gentle: bool) {
        let (mut west, mut east) = (f32::MAX, f32::MIN);
        for corner in outline {
            west = west.min(corner.x);
            east = east.max(corner.x);
        }
        let (cells, first) = (cells_between(west, east), row * SIDE as usize);
        if cells.is_empty() {
            return;
        }
        if let Some(slab) = level {
            let mut at = first + cells.start;
            while at < first + cells.end {
                let (old, rest) = (self.cells[at], at..first + cells.end);
                let new = self.with(old, slab);
                for cell in &mut self.cells[rest] {
                    if *cell != old {
                        break;
                    }
                    *cell = new;
                    at += 1;
                }
            }
            return;
        }
        let mut heights = [[f32::MAX, f32::MIN]; SIDE as usize];
        let mut before = outline[outline.len() - 1];
        for &corner in outline {
            let (from, to) = if before.x <= corner.x { (before, corner) } else { (corner, before) };
            before = corner;
            let (along, slope) = (cells_between(from.x, to.x), (to.y - from.y) / (to.x - from.x).max(1e-20));
            for (x, [low, high]) in (along.start..cells.end).zip(&mut heights[along]) {
                let enters = if from.x >= x as f32 { from.y } else { from.y + (x as f32 - from.x) * slope };
                let leaves = if to.x <= x as f32 + 1.0 { to.y } else { from.y + (x as f32 + 1.0 - from.x) * slope };
                *low = low.min(enters).min(leaves);
                *high = high.max(enters).max(leaves);
            }
        }
        for (x, &[low, high]) in cells.clone().zip(&heights[cells]) {
            if let Some(slab) = self.slab(low, high, is_gentle) {
                self.cells[first + x] = self.with(self.cells[first + x], slab);
            }
        }
    }

    /// `None` if it lies over or under the tile.
    #[inline]
    fn slab(&self, low: f32, high: f32, is_gentle: bool) -> Option<Slab> {
        (high >= 0.0 && low <= self.top).then(|| {
            let (low, high) = (low.max(0.0) as u16, ceiling(high.min(self.top)) as u16);
            Slab { low, high: high.max(low + 1), is_gentle }
        })
    }

    /// The stack that results from adding a slab to another.
    #[inline]
    fn with(&mut self, stack: u32, slab: Slab) -> u32 {
        // No slab ends at level 0, so no key is that of an unused entry.
        let key =
            u64::from(stack) << 33 | u64::from(slab.is_gentle) << 32 | u64::from(slab.high) << 16 | u64::from(slab.low);
        let entry = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - RECENT_BITS)) as usize;
        if self.recent[entry].0 != key {
            self.recent[entry] = (key, self.merge(stack, slab));
        }
        self.recent[entry].1
    }

    fn merge(&mut self, stack: u32, mut new: Slab) -> u32 {
        let (old, start) = (self.stacks[stack as usize].clone(), self.slabs.len());
        let (mut next, end) = (old.start as usize, old.end as usize);
        while next < end && self.slabs[next].low <= new.high {
            let slab = self.slabs[next];
            if slab.high < new.low {
                self.slabs.push(slab);
            } else {
                new.low = new.low.min(slab.low);
                new.high = new.high.max(slab.high);
                new.is_gentle |= slab.is_gentle && new.high - slab.high <= self.climb;
            }
            next += 1;
        }
        self.slabs.push(new);
        self.slabs.extend_from_within(next..end);
        if self.slabs[start..] == self.slabs[old.start as usize..end] {
            self.slabs.truncate(start);
            return stack;
        }
        self.stacks.push(start as u32..self.slabs.len() as u32);
        self.stacks.len() as u32 - 1
    }

    fn drop_unused(&mut self) {
        let (stacks, slabs) = (std::mem::take(&mut self.stacks), std::mem::take(&mut self.slabs));
        let mut renamed = vec![None; stacks.len()];
        for cell in &mut self.cells {
            let old = &stacks[*cell as usize];
            *cell = *renamed[*cell as usize].get_or_insert_with(|| {
                let start = self.slabs.len() as u32;
                self.slabs.extend_from_slice(&slabs[old.start as usize..old.end as usize]);
                self.stacks.push(start..self.slabs.len() as u32);
                self.stacks.len() as u32 - 1
            });
        }
        self.recent.fill((0, 0));
        self.most_slabs = MOST_SLABS.max(self.slabs.len() * 2);
    }
}

/// The cells of the tile that a stretch lies in. One that only touches a cell with its end is not in that.
#[inline]
fn cells_between(from: f32, to: f32) -> Range<usize> {
    if from >= SIDE as f32 || to < 0.0 || (to == 0.0 && from < 0.0) {
        return 0..0;
    }
    let first = from.max(0.0) as u32;
    first as usize..ceiling(to.min(SIDE as f32)).max(first + 1) as usize
}

/// For a number that is not negative. A cast and a comparison are quicker than `ceil`.
#[inline]
fn ceiling(number: f32) -> u32 {
    let whole = number as u32;
    whole + u32::from((whole as f32) < number)
}
