//! A tile with the openings that lead out of each of its polygons.

use std::sync::Arc;

use rapier3d::math::Vec2;

use crate::body::TILE;
use crate::plane::edges;
use crate::tile::{NONE, Tile};

/// As a way: to a polygon of the same tile. The others are the four directions.
pub(crate) const WITHIN: usize = 4;
/// A search looks at so many portals at once.
pub(crate) const LANES: usize = 8;
/// Two tiles can round one floor to levels that differ by this much.
const ROUNDING: i32 = 2;

/// An opening, as seen by one who leaves through it. Its ends are in cells from the tile's corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    pub(crate) right: Vec2,
    pub(crate) left: Vec2,
    pub(crate) polygon: u32,
    pub(crate) way: u8,
}

/// Two parts that touch. Each pair is listed once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Touch {
    pub(crate) part: u32,
    pub(crate) way: u8,
    pub(crate) other: u32,
    /// Whether they have the same marks.
    pub(crate) is_alike: bool,
}

#[derive(Debug)]
pub(crate) struct JoinedTile {
    pub(crate) tile: Arc<Tile>,
    portals: Vec<Portal>,
    /// Where each polygon's portals start.
    starts: Vec<u32>,
    /// The portals' ends again, a coordinate at a time: all of `right.x`, of `right.y`, of `left.x` and of `left.y`.
    ends: Vec<f32>,
    pub(crate) touches: Vec<Touch>,
    /// Each part that goes on in a direction in which no tile is built.
    pub(crate) loose_ends: Vec<(u32, usize)>,
}

impl JoinedTile {
    pub(crate) fn new(tile: Arc<Tile>, beside: [Option<&Tile>; 4]) -> Self {
        let (mut all, mut loose_ends) = (Vec::new(), Vec::new());
        let part = |tile: &Tile, polygon: u32| tile.polygons[polygon as usize].part;
        for owner in 0..tile.polygons.len() as u32 {
            let inner = edges(tile.ring(owner)).filter(|(a, _)| a.beyond != NONE);
            all.extend(
                inner.map(|(a, b)| (owner, Portal { right: a.at, left: b.at, polygon: a.beyond, way: WITHIN as u8 })),
            );
        }
        for (way, other) in beside.into_iter().enumerate() {
            match other {
                Some(other) => all.extend(across(&tile, other, way)),
                None => loose_ends.extend(tile.seams[way].iter().map(|seam| (part(&tile, seam.polygon), way))),
            }
        }
        all.sort_by_key(|(owner, _)| *owner);
        let starts = (0..=tile.polygons.len() as u32).map(|it| all.partition_point(|(owner, _)| *owner < it) as u32);

        let touch = |&(owner, Portal { polygon, way, .. }): &(u32, Portal)| {
            let next = if usize::from(way) == WITHIN { &tile } else { beside[usize::from(way)]? };
            let (part, other) = (part(&tile, owner), part(next, polygon));
            let is_first = if usize::from(way) == WITHIN { part < other } else { way == 1 || way == 2 };
            is_first.then(|| Touch { part, way, other, is_alike: tile.marks(owner) == next.marks(polygon) })
        };
        let mut touches: Vec<_> = all.iter().filter_map(touch).collect();
        touches.sort_unstable();
        touches.dedup();
        loose_ends.sort_unstable();
        loose_ends.dedup();
        let portals: Vec<_> = all.iter().map(|(_, it)| *it).collect();
        let mut ends = vec![0.0; 4 * portals.len() + LANES];
        for (index, Portal { right, left, .. }) in portals.iter().enumerate() {
            for (row, number) in [right.x, right.y, left.x, left.y].into_iter().enumerate() {
                ends[row * portals.len() + index] = number;
            }
        }
        Self { starts: starts.collect(), portals, ends, touches, loose_ends, tile }
    }

    /// Each coordinate of the ends of a polygon's portals, from the one with that `number` on. Lanes beyond them hold anything.
    #[inline(always)]
    pub(crate) fn ends(&self, polygon: u32, number: usize) -> [&[f32]; 4] {
        let (first, count) = (self.starts[polygon as usize] as usize + number, self.portals.len());
        let row = |row: usize| &self.ends[row * count + first..][..LANES];
        [row(0), row(1), row(2), row(3)]
    }

    #[inline]
    pub(crate) fn portals(&self, polygon: u32) -> &[Portal] {
        &self.portals[self.starts[polygon as usize] as usize..self.starts[polygon as usize + 1] as usize]
    }
}

/// The portals to the next tile, each with the polygon that it leads out of.
fn across(tile: &Tile, other: &Tile, way: usize) -> impl Iterator<Item = (u32, Portal)> {
    let mut stretches = Vec::new();
    for own in &tile.seams[way] {
        let facing = other.seams[way ^ 2].iter().filter(|it| it.from < own.to && own.from < it.to);
        let level = facing.filter(|it| (it.level - own.level).abs() <= ROUNDING);
        stretches.extend(level.map(|it| ([own.polygon, it.polygon], own.from.max(it.from), own.to.min(it.to))));
    }
    stretches.sort_unstable();
    stretches.dedup_by(|next, last| {
        let goes_on = next.0 == last.0 && next.1 <= last.2;
        if goes_on {
            last.2 = last.2.max(next.2);
        }
        goes_on
    });
    stretches.into_iter().map(move |([owner, polygon], from, to)| {
        let ends = [[[0, to], [0, from]], [[to, TILE], [from, TILE]], [[TILE, from], [TILE, to]], [[from, 0], [to, 0]]];
        let [right, left] = ends[way].map(|[x, z]| Vec2::new(x as f32, z as f32));
        (owner, Portal { right, left, polygon, way: way as u8 })
    })
}
