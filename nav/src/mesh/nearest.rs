//! The point of a mesh that is nearest to some other.

use rapier3d::math::{Vec2, Vec3};

use super::navmesh::NavMesh;
use super::network::{Place, Poly};
use crate::body::{RADIUS, TILE, TileRange, tile_of};

/// How far a point is moved in from an edge, where rounding would decide which polygon it is in. In cells.
const INSET: f32 = 0.05;

struct Probe<'a, F> {
    mesh: &'a NavMesh,
    at: Vec2,
    height: f32,
    accepts: F,
    /// The square of the distance to beat, in cells.
    gap: f32,
    best: Option<Place>,
}

impl NavMesh {
    /// The nearest point that the body can stand on, or `None` if nothing is built.
    ///
    /// `point` may be the body's middle rather than its feet. Beyond that, height counts double.
    pub fn nearest(&self, point: Vec3) -> Option<Vec3> {
        self.place(point, f32::MAX, |_| true).map(|place| self.point(place))
    }

    /// The nearest point of the polygons that `accepts` takes, if one is within so many radii.
    pub(crate) fn place(&self, point: Vec3, radii: f32, accepts: impl Fn(Poly) -> bool) -> Option<Place> {
        let (at, within) = (self.grid.cells(point), (radii * RADIUS as f32).min(1e18));
        let mut probe = Probe { mesh: self, at, height: point.y, accepts, gap: within * within, best: None };
        point.is_finite().then_some(())?;
        let own = self.network.index(tile_of(at));
        if let Some(slot) = own {
            if let Some(place) = probe.underfoot(slot) {
                return Some(place);
            }
            probe.scan(slot);
        }
        let mut reach = 0.0;
        while probe.gap > reach * reach {
            reach = probe.gap.sqrt().min((reach * 3.0).max(TILE as f32)) + 0.01;
            let range = TileRange::around(at, reach);
            if range.count() > self.network.tile_count as u64 || reach > 1e9 {
                self.network.slots().for_each(|(slot, _)| probe.scan(slot));
                break;
            }
            range
                .keys()
                .filter_map(|key| self.network.index(key))
                .filter(|&it| Some(it) != own)
                .for_each(|it| probe.scan(it));
        }
        probe.best
    }
}

impl<F: Fn(Poly) -> bool> Probe<'_, F> {
    /// What ground between two levels adds to the square of a distance.
    #[inline]
    fn climb(&self, [low, high]: [i32; 2]) -> f32 {
        let grid = &self.mesh.grid;
        let below = self.height - grid.height(high) - grid.body.height * 0.6;
        let above = grid.height(low) - self.height - grid.body.height * 0.25;
        let cells = below.max(above).max(0.0) * 2.0 / grid.cell;
        cells * cells
    }

    /// The point itself, if it is on a polygon. Most are, and nothing need be measured for them.
    #[inline]
    fn underfoot(&self, slot: u32) -> Option<Place> {
        let own = self.mesh.network.at(slot);
        let (tile, at) = (own.tile(), self.at - own.origin);
        for (index, polygon) in tile.polygons.iter().enumerate() {
            let is_in_box =
                (at.x >= polygon.min.x) & (at.x <= polygon.max.x) & (at.y >= polygon.min.y) & (at.y <= polygon.max.y);
            let poly = Poly { slot, index: index as u32 };
            if is_in_box
                && self.climb(polygon.levels) == 0.0
                && tile.holds(poly.index, at)
                && self.climb([tile.level_at(poly.index, at); 2]) == 0.0
                && (self.accepts)(poly)
            {
                return Some(Place { poly, at: own.origin + at });
            }
        }
        None
    }

    fn scan(&mut self, slot: u32) {
        let own = self.mesh.network.at(slot);
        let at = self.at - own.origin;
        let outside = |min: Vec2, max: Vec2| (min - at).max(at - max).max(Vec2::ZERO).length_squared();
        if outside(Vec2::ZERO, Vec2::splat(TILE as f32)) >= self.gap {
            return;
        }
        let tile = own.tile();
        for (polygon, index) in tile.polygons.iter().zip(0..) {
            let (poly, least) = (Poly { slot, index }, outside(polygon.min, polygon.max));
            if least >= self.gap || least + self.climb(polygon.levels) >= self.gap || !(self.accepts)(poly) {
                continue;
            }
            let on = tile.nearest_in(index, at);
            let gap = on.distance_squared(at) + self.climb([tile.level_at(index, on); 2]);
            if gap < self.gap {
                let inset = if on == at { Vec2::ZERO } else { (tile.middle(index) - on).clamp_length_max(INSET) };
                (self.gap, self.best) = (gap, Some(Place { poly, at: own.origin + on + inset }));
            }
        }
    }
}
