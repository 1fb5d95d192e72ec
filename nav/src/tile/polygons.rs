//! A finished tile, and how it is put together.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use rapier3d::math::Vec2;
use rustc_hash::FxHashMap;

use super::convex::split;
use super::floors::Floors;
use super::input::{Input, Shape};
use super::outline::{Beyond, Vertex, outlines};
use super::regions::{Region, sweep};
use super::spans::TooManyStoreys;
use super::voxels::Field;
use crate::body::{Grid, TILE, cell_of};
use crate::features::Mark;
use crate::plane::{edges, nearest_on_segment, side};

/// No polygon.
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    /// In cells from the tile's corner.
    pub(crate) at: Vec2,
    /// The polygon of this tile beyond the edge that starts here.
    pub(crate) beyond: u32,
}

/// Convex, with its inside on the left of its edges.
#[derive(Clone, Debug)]
pub(crate) struct Polygon {
    pub(crate) corners: Range<u32>,
    pub(crate) region: u16,
    pub(crate) cover: u16,
    /// Polygons of one tile that are joined and have the same cover are one part.
    pub(crate) part: u32,
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
    /// The lowest and the highest level of its region.
    pub(crate) levels: [i32; 2],
}

/// A stretch of the tile's side where a polygon goes on into the next tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seam {
    pub(crate) from: i32,
    pub(crate) to: i32,
    pub(crate) polygon: u32,
    /// The higher of the floors on its two sides, on which both tiles agree.
    pub(crate) level: i32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tile {
    pub(crate) fingerprint: u64,
    pub(crate) corners: Vec<Corner>,
    /// In the order of their regions.
    pub(crate) polygons: Vec<Polygon>,
    pub(crate) seams: [Vec<Seam>; 4],
    pub(crate) floors: Floors,
    pub(crate) covers: Vec<Arc<[Mark]>>,
    /// The cover of each part.
    pub(crate) parts: Vec<u16>,
    /// It is empty because it has too many storeys.
    pub(crate) is_overfull: bool,
    /// Its [`Input::ground_print`], and the headrooms for which it would have come out the same. It is not baked.
    pub(crate) suits: Option<(u64, RangeInclusive<i32>)>,
}

impl Tile {
    pub(crate) fn build(grid: &Grid, input: &Input<'_>) -> Self {
        let tile = match &input.shape {
            Shape::Level(height) => Ok(Self::level((height / grid.level - 0.2).ceil() as i32)),
            Shape::Surfaces(surfaces) => Field::new(grid, &input.region, surfaces).and_then(|field| {
                let Some(mut field) = field else { return Ok(Self::default()) };
                input.marks.iter().for_each(|(mark, volume)| field.mark(grid, input.region.mins, mark, volume));
                let regions = sweep(&mut field)?;
                let suits = input.ground_print.map(|print| (print, field.headrooms.clone()));
                Ok(Self { suits, ..Self::from_regions(field, &regions) })
            }),
        };
        let mut tile = tile.unwrap_or_else(|TooManyStoreys| Self { is_overfull: true, ..Self::default() });
        tile.fingerprint = input.fingerprint;
        tile.find_parts();
        tile
    }

    /// What [`build`](Self::build) would give, if that is this tile of a body of another height.
    pub(crate) fn copy_for(&self, grid: &Grid, input: &Input<'_>) -> Option<Self> {
        let (print, headrooms) = self.suits.as_ref()?;
        let is_same = input.ground_print == Some(*print) && headrooms.contains(&grid.headroom().into());
        is_same.then(|| Self { fingerprint: input.fingerprint, ..self.clone() })
    }

    /// Open, level ground, which needs no voxels.
    fn level(level: i32) -> Self {
        let mut tile = Self { floors: Floors::level(level), covers: vec![Arc::new([])], ..Self::default() };
        let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        tile.push(square.map(|at| Corner { at: Vec2::from(at) * TILE as f32, beyond: NONE }), 1, 0, [level; 2]);
        tile.seams = [(); 4].map(|()| vec![Seam { from: 0, to: TILE, polygon: 0, level }]);
        tile
    }

    fn from_regions(field: Field, regions: &[Region]) -> Self {
        let (mut rings, mut owners) = (Vec::new(), Vec::new());
        for (index, outline) in outlines(&field, regions).into_iter().enumerate() {
            split(outline, Beyond::Region(index), &mut rings);
            owners.resize(rings.len(), index);
        }
        let mut by_edge = FxHashMap::default();
        for (polygon, (ring, &owner)) in rings.iter().zip(&owners).enumerate() {
            by_edge.extend(edges(ring).map(|((a, beyond), (b, _))| ((a, b, owner, beyond), polygon as u32)));
        }
        let levels = |region: &Region| {
            let spans = region.runs.iter().flat_map(|run| &run.spans).map(|&i| i32::from(field.spans[i as usize].y));
            spans.fold([i32::MAX, 0], |[low, high], y| [low.min(y), high.max(y)]).map(|y| field.base + y)
        };
        let levels: Vec<_> = regions.iter().map(levels).collect();

        let mut tile = Self { floors: Floors::new(&field), ..Self::default() };
        for (ring, &owner) in rings.iter().zip(&owners) {
            tile.add_seams(&field, &regions[owner], ring);
            let corners = edges(ring).map(|((a, beyond), (b, _))| {
                let twin = |other| by_edge.get(&(b, a, other, Beyond::Region(owner))).copied();
                let beyond = if let Beyond::Region(other) = beyond { twin(other) } else { None };
                Corner { at: Vec2::new(a[0] as f32, a[1] as f32), beyond: beyond.unwrap_or(NONE) }
            });
            tile.push(corners, owner as u16 + 1, regions[owner].cover, levels[owner]);
        }
        Self { covers: field.covers, ..tile }
    }

    /// Adds the seams of the polygon that comes next.
    fn add_seams(&mut self, field: &Field, region: &Region, ring: &[Vertex]) {
        let polygon = self.polygons.len() as u32;
        for ((a, beyond), (b, _)) in edges(ring) {
            let Beyond::Tile(direction) = beyond else { continue };
            let axis = 1 - direction % 2;
            for along in a[axis].min(b[axis])..a[axis].max(b[axis]) {
                let [x, z] = [[0, along], [along, TILE - 1], [TILE - 1, along], [along, 0]][direction];
                let span = &field.spans[region.span(x, z)];
                let y = span.next(direction).map_or(span.y, |next| field.spans[next].y.max(span.y));
                let level = field.base + i32::from(y);
                match self.seams[direction].last_mut() {
                    Some(last) if (last.to, last.polygon, last.level) == (along, polygon, level) => last.to += 1,
                    _ => self.seams[direction].push(Seam { from: along, to: along + 1, polygon, level }),
                }
            }
        }
    }

    pub(crate) fn push(
        &mut self,
        corners: impl IntoIterator<Item = Corner>,
        region: u16,
        cover: u16,
        levels: [i32; 2],
    ) {
        let first = self.corners.len();
        self.corners.extend(corners);
        let points = self.corners[first..].iter().map(|corner| corner.at);
        let (min, max) = points.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let corners = first as u32..self.corners.len() as u32;
        self.polygons.push(Polygon { corners, region, cover, part: NONE, min, max, levels });
    }

    pub(crate) fn find_parts(&mut self) {
        let mut open = Vec::new();
        for first in 0..self.polygons.len() {
            if self.polygons[first].part != NONE {
                continue;
            }
            let (part, cover) = (self.parts.len() as u32, self.polygons[first].cover);
            self.parts.push(cover);
            open.push(first as u32);
            while let Some(index) = open.pop() {
                if let Some(polygon) = self.polygons.get_mut(index as usize)
                    && polygon.part == NONE
                    && polygon.cover == cover
                {
                    polygon.part = part;
                    open.extend(self.ring(index).iter().map(|corner| corner.beyond));
                }
            }
        }
    }

    #[inline]
    pub(crate) fn ring(&self, polygon: u32) -> &[Corner] {
        let corners = &self.polygons[polygon as usize].corners;
        &self.corners[corners.start as usize..corners.end as usize]
    }

    #[inline]
    pub(crate) fn marks(&self, polygon: u32) -> &[Mark] {
        &self.covers[usize::from(self.polygons[polygon as usize].cover)]
    }

    /// The marks of a region, or none for ground that is in no region.
    #[inline]
    pub(crate) fn region_marks(&self, region: u16) -> &[Mark] {
        if self.covers.len() == 1 {
            return &[];
        }
        let first = self.polygons.binary_search_by_key(&region, |polygon| polygon.region);
        first.map_or(&[], |polygon| self.marks(polygon as u32))
    }

    pub(crate) fn middle(&self, polygon: u32) -> Vec2 {
        let ring = self.ring(polygon);
        ring.iter().map(|corner| corner.at).sum::<Vec2>() / ring.len() as f32
    }

    /// Whether a point is in a polygon, or on its edge.
    #[inline]
    pub(crate) fn holds(&self, polygon: u32, at: Vec2) -> bool {
        let ring = self.ring(polygon);
        let mut before = ring[ring.len() - 1].at;
        ring.iter().all(|corner| side(std::mem::replace(&mut before, corner.at), corner.at, at) >= 0.0)
    }

    /// The point of a polygon that is nearest to `at`.
    pub(crate) fn nearest_in(&self, polygon: u32, at: Vec2) -> Vec2 {
        let facing = edges(self.ring(polygon)).filter(|(a, b)| side(a.at, b.at, at) < 0.0);
        let points = facing.map(|(a, b)| nearest_on_segment(a.at, b.at, at));
        points.min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at))).unwrap_or(at)
    }

    /// The level of the ground at a point of a polygon.
    pub(crate) fn level_at(&self, polygon: u32, at: Vec2) -> i32 {
        let Polygon { levels: [low, high], region, .. } = self.polygons[polygon as usize];
        if low == high {
            return low;
        }
        // A simplified outline strays from its cells by less than one.
        let offsets = [[0, 0], [-1, 0], [0, -1], [-1, -1], [1, 0], [0, 1], [1, 1], [1, -1], [-1, 1]];
        let [x, z] = cell_of(at);
        let cells = offsets.iter().map(|[dx, dz]| [x + dx, z + dz].map(|along| along.clamp(0, TILE - 1)));
        let mut floors = cells.filter_map(|cell| self.floors.at(cell).find(|floor| floor.region == region));
        floors.next().map_or(low.midpoint(high), |floor| self.floors.level_of(floor))
    }
}
