//! Finds the floors in a tile's stacks of slabs, and joins each to its neighbours. The rules are those of Recast's filters.

use std::ops::{Range, RangeInclusive};

use super::columns::{Columns, SIDE, Slab};

pub(super) const NOWHERE: u32 = u32::MAX;
/// The most floors over one cell.
const MOST_STOREYS: usize = 63;
/// The ceiling of a floor under the open sky.
const SKY: i32 = u16::MAX as i32;

/// A tile has more storeys over one cell than can be counted.
pub(super) struct TooManyStoreys;

/// One floor of one cell.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) next: [u32; 4],
    pub(super) y: u16,
    /// The distance to the nearest cell at a wall or a drop, in half cells.
    pub(super) room: u8,
    /// False on a ledge, and inside a solid.
    pub(super) is_floor: bool,
    pub(super) cover: u16,
    /// 0 for none.
    pub(super) region: u16,
}

/// What a body needs of the ground, in levels.
pub(super) struct Needs {
    headroom: i32,
    climb: i32,
    /// The most that the floors round a cell may differ by.
    ledge: i32,
    /// The least and the greatest headroom for which each test so far would have had the same result.
    alike: [i32; 2],
}

/// The air over a slab.
#[derive(Clone, Copy)]
struct Gap {
    floor: i32,
    ceiling: i32,
}

impl Needs {
    pub(super) fn new(headroom: u16, climb: u16, ledge: u16) -> Self {
        Self { headroom: headroom.into(), climb: climb.into(), ledge: ledge.into(), alike: [0, SKY] }
    }

    /// The headrooms that would have given the very same spans.
    pub(super) fn alike(&self) -> RangeInclusive<i32> {
        self.alike[0]..=self.alike[1]
    }

    #[inline]
    fn fits(&mut self, room: i32) -> bool {
        if room >= self.headroom {
            self.alike[1] = self.alike[1].min(room);
        } else {
            self.alike[0] = self.alike[0].max(room + 1);
        }
        room >= self.headroom
    }

    #[inline]
    fn fits_between(&mut self, one: Gap, other: Gap) -> bool {
        self.fits(one.ceiling.min(other.ceiling) - one.floor.max(other.floor))
    }

    /// Adds the gaps of a stack that a body can stand in. A steep slab will do if it is a step above a gentle one.
    fn add_floors(&mut self, stack: &[Slab], floors: &mut Vec<Gap>) {
        for (index, slab) in stack.iter().enumerate() {
            let is_step = |below: &Slab| below.is_gentle && i32::from(slab.high - below.high) <= self.climb;
            let gap = gap_over(stack, index);
            if (slab.is_gentle || stack[..index].last().is_some_and(is_step)) && self.fits(gap.ceiling - gap.floor) {
                floors.push(gap);
            }
        }
    }

    /// Whether a floor is at a drop, or on ground that is too uneven.
    fn is_ledge<'a>(&mut self, own: Gap, around: impl Iterator<Item = &'a [Slab]>) -> bool {
        let (mut lowest, mut highest) = (own.floor, own.floor);
        for stack in around {
            if self.fits(own.ceiling.min(stack.first().map_or(SKY, |slab| slab.low.into())) - own.floor) {
                return true;
            }
            for index in 0..stack.len() {
                let other = gap_over(stack, index);
                if other.floor - own.floor <= self.ledge && self.fits_between(own, other) {
                    lowest = lowest.min(other.floor);
                    highest = highest.max(other.floor);
                }
            }
        }
        highest - lowest > self.ledge
    }
}

#[inline]
fn gap_over(stack: &[Slab], index: usize) -> Gap {
    Gap { floor: stack[index].high.into(), ceiling: stack.get(index + 1).map_or(SKY, |above| above.low.into()) }
}

/// The spans of all cells, row by row and from the lowest up, and where those of each cell start.
pub(super) fn spans(columns: &Columns, needs: &mut Needs) -> Result<(Vec<Span>, Vec<u32>), TooManyStoreys> {
    let (cells, mut floors) = (&columns.cells, Vec::new());
    let mut of_stack: Vec<Option<Range<usize>>> = vec![None; columns.stack_count()];
    let (mut starts, mut count) = (Vec::with_capacity(cells.len() + 1), 0);
    for &stack in cells {
        let own = of_stack[stack as usize].get_or_insert_with(|| {
            let first = floors.len();
            needs.add_floors(columns.stack(stack), &mut floors);
            first..floors.len()
        });
        if own.end - own.start > MOST_STOREYS {
            return Err(TooManyStoreys);
        }
        starts.push(count);
        count += (own.end - own.start) as u32;
    }
    starts.push(count);

    let floors_of = |cell: usize| &floors[of_stack[cells[cell] as usize].clone().unwrap_or_default()];
    let (side, mut spans) = (SIDE as usize, Vec::with_capacity(count as usize));
    let span = |gap: &Gap, next, is_floor| Span { next, y: gap.floor as u16, room: 0, is_floor, cover: 0, region: 0 };
    for z in 0..side {
        for x in 0..side {
            let (cell, stack) = (z * side + x, cells[z * side + x]);
            let is_there = [x > 0, z + 1 < side, x + 1 < side, z > 0];
            let around = [cell.wrapping_sub(1), cell + side, cell + 1, cell.wrapping_sub(side)];
            let is_inner = is_there[0] && is_there[1] && is_there[2] && is_there[3];
            let is_alike = |way: usize| cells[around[way]] == stack;
            if is_inner && is_alike(0) && is_alike(1) && is_alike(2) && is_alike(3) {
                let mut next = [starts[around[0]], starts[around[1]], starts[around[2]], starts[around[3]]];
                for gap in floors_of(cell) {
                    spans.push(span(gap, next, true));
                    next = [next[0] + 1, next[1] + 1, next[2] + 1, next[3] + 1];
                }
                continue;
            }
            for (storey, gap) in floors_of(cell).iter().enumerate() {
                let mut next = [NOWHERE; 4];
                for way in (0..4).filter(|&way| is_there[way]) {
                    let joins = |other: &Gap| {
                        (other.floor - gap.floor).abs() <= needs.climb && needs.fits_between(*gap, *other)
                    };
                    let joined =
                        if is_alike(way) { Some(storey) } else { floors_of(around[way]).iter().position(joins) };
                    next[way] = joined.map_or(NOWHERE, |storey| starts[around[way]] + storey as u32);
                }
                // The rim of the border is too far from the tile to matter.
                let others = (0..4).filter(|&way| !is_alike(way)).map(|way| columns.stack(cells[around[way]]));
                spans.push(span(gap, next, !is_inner || !needs.is_ledge(*gap, others)));
            }
        }
    }
    Ok((spans, starts))
}
