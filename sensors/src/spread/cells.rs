//! The points of one tile at which a sound has room to pass, on every storey.
//!
//! Tiles share the points along their sides. A point depends only on the solids round it, so both tiles find the same.

use std::collections::VecDeque;
use std::ops::Range;

use rapier3d::math::Vec3;

use crate::world::Solids;

/// The distance between columns, in metres.
pub(super) const CELL: f32 = 0.25;
/// The same across a corner. It has few bits, so that sums of steps are exact.
const DIAGONAL: f32 = 181.0 / 512.0;
/// Steps from one side of a tile to the other, and the columns along a side.
pub(super) const STEPS: i32 = 16;
const SIDE: i32 = STEPS + 1;
/// How far a point keeps from walls. An opening of `CELL` and twice this always has one in it. The discs of neighbours
/// overlap, so no wall can stand between them.
pub(super) const CLEARANCE: f32 = 0.22;
/// How far above the ground a point is, which is also the highest step that a way gets up.
pub(super) const HEIGHT: f32 = 0.5;
/// The most points over one spot, which keeps the indices of a tile within 16 bits.
const MOST_STOREYS: usize = 128;
pub(super) const NONE: u16 = u16::MAX;
/// The first four are straight.
pub(super) const WAYS: [[i32; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// A column of a tile, from 0 to [`STEPS`] along X and Z.
pub(super) type Spot = [i32; 2];

/// Where the cells of each column start.
#[derive(Debug, Default)]
pub(super) struct Columns(Vec<u16>);

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub spot: Spot,
    pub y: f32,
    /// It is just beyond an edge, and still at the height of the ground before that.
    pub hovers: bool,
    /// The cell that each of the [`WAYS`] leads to.
    pub next: [u16; 8],
    /// Cells that are joined within the tile have the same.
    pub part: u16,
}

pub(super) struct Cells {
    pub all: Vec<Cell>,
    pub columns: Columns,
}

/// The shortest ways over the cells from some of them.
pub(super) struct Tree {
    pub lengths: Vec<f32>,
    /// The cell before each, or [`NONE`].
    pub before: Vec<u16>,
}

impl Columns {
    /// It is empty for a spot outside the tile.
    #[inline]
    pub(super) fn at(&self, [x, z]: Spot) -> Range<usize> {
        if x < 0 || z < 0 || x >= SIDE || z >= SIDE || self.0.is_empty() {
            return 0..0;
        }
        let column = (z * SIDE + x) as usize;
        self.0[column].into()..self.0[column + 1].into()
    }

    pub(super) fn spot_of(&self, cell: u16) -> Spot {
        let column = self.0.partition_point(|&start| start <= cell) as i32 - 1;
        [column % SIDE, column / SIDE]
    }
}

/// A point in the frame of its tile, in which heights are those of the world.
#[inline]
pub(super) fn point([x, z]: Spot, y: f32) -> Vec3 {
    Vec3::new(x as f32 * CELL, y, z as f32 * CELL)
}

impl Cells {
    /// Open, level ground, with its points at `y`.
    pub(super) fn level(y: f32) -> Self {
        Self::joined(|_, found| found.push((y, false)))
    }

    pub(super) fn find(solids: &Solids<'_>, origin: Vec3) -> Self {
        let is_clear = |spot, y| solids.is_clear_around(origin + point(spot, y), CLEARANCE);
        // The height of each point over some ground, and whether it is clear. One more column is needed on each side.
        let (mut grounded, mut starts, mut heights) = (Vec::new(), vec![0], Vec::new());
        for spot in (-1..=SIDE).flat_map(|z| (-1..=SIDE).map(move |x| [x, z])) {
            solids.surfaces(origin + point(spot, 0.0), HEIGHT, &mut heights);
            grounded.extend(
                heights.iter().take(MOST_STOREYS).map(|ground| (ground + HEIGHT, is_clear(spot, ground + HEIGHT))),
            );
            starts.push(grounded.len());
        }
        let column = |[x, z]: Spot| {
            let index = ((z + 1) * (SIDE + 2) + x + 1) as usize;
            &grounded[starts[index]..starts[index + 1]]
        };
        Self::joined(|spot, found| {
            found.extend(column(spot).iter().filter(|(_, is_clear)| *is_clear).map(|&(y, _)| (y, false)));
            for [dx, dz] in &WAYS[..4] {
                for &(y, has_room) in column([spot[0] + dx, spot[1] + dz]) {
                    let is_level = |other: &(f32, bool)| (other.0 - y).abs() <= HEIGHT;
                    if has_room
                        && !column(spot).iter().any(is_level)
                        && !found.iter().any(is_level)
                        && is_clear(spot, y)
                    {
                        found.push((y, true));
                    }
                }
            }
        })
    }

    /// `list` gives the height of each point of a column, and whether it hovers.
    fn joined(mut list: impl FnMut(Spot, &mut Vec<(f32, bool)>)) -> Self {
        let (mut all, mut starts, mut found) = (Vec::new(), Vec::with_capacity((SIDE * SIDE + 1) as usize), Vec::new());
        starts.push(0);
        for spot in (0..SIDE).flat_map(|z| (0..SIDE).map(move |x| [x, z])) {
            list(spot, &mut found);
            let cell = |(y, hovers)| Cell { spot, y, hovers, next: [NONE; 8], part: NONE };
            all.extend(found.drain(..).take(MOST_STOREYS).map(cell));
            starts.push(all.len() as u16);
        }
        let columns = Columns(starts);
        for index in 0..all.len() {
            let Cell { spot: [x, z], y, .. } = all[index];
            for (way, [dx, dz]) in WAYS.into_iter().enumerate() {
                let next = columns.at([x + dx, z + dz]).find(|&other| (all[other].y - y).abs() <= HEIGHT);
                all[index].next[way] = next.map_or(NONE, |next| next as u16);
            }
        }
        let mut open = Vec::new();
        for first in 0..all.len() as u16 {
            if all[usize::from(first)].part == NONE {
                all[usize::from(first)].part = first;
                open.push(first);
            }
            while let Some(cell) = open.pop() {
                for next in all[usize::from(cell)].next {
                    if let Some(cell) = all.get_mut(usize::from(next)).filter(|cell| cell.part == NONE) {
                        cell.part = first;
                        open.push(next);
                    }
                }
            }
        }
        Self { all, columns }
    }

    #[inline]
    pub(super) fn point(&self, cell: u16) -> Vec3 {
        point(self.all[usize::from(cell)].spot, self.all[usize::from(cell)].y)
    }

    /// Whether a wall or a drop is beside a cell.
    pub(super) fn is_at_edge(&self, cell: u16) -> bool {
        let Cell { spot: [x, z], next, .. } = self.all[usize::from(cell)];
        let is_in_tile = |[dx, dz]: [i32; 2]| (0..SIDE).contains(&(x + dx)) && (0..SIDE).contains(&(z + dz));
        WAYS.into_iter().zip(next).any(|(way, next)| next == NONE && is_in_tile(way))
    }

    pub(super) fn tree(&self, roots: impl IntoIterator<Item = u16>) -> Tree {
        let (mut lengths, mut before) = (vec![f32::INFINITY; self.all.len()], vec![NONE; self.all.len()]);
        let mut open = VecDeque::from_iter(roots);
        open.iter().for_each(|&root| lengths[usize::from(root)] = 0.0);
        while let Some(cell) = open.pop_front() {
            let so_far = lengths[usize::from(cell)];
            for (way, &next) in self.all[usize::from(cell)].next.iter().enumerate() {
                let length = so_far + if way < 4 { CELL } else { DIAGONAL };
                if next != NONE && length < lengths[usize::from(next)] {
                    lengths[usize::from(next)] = length;
                    before[usize::from(next)] = cell;
                    open.push_back(next);
                }
            }
        }
        Tree { lengths, before }
    }
}
