//! What navigation knows of a body, and the grid that follows from it.

use hulldown_core::{Error, math};
use rapier3d::math::{Vec2, Vec3};
use rapier3d::prelude::Aabb;

hulldown_core::settings! {
    /// The size of whatever moves. The default is a person.
    #[derive(Copy)]
    pub struct Body {
        /// How far its middle keeps from walls and drops. Default: 0.3 m.
        ///
        /// The mesh's cells are a quarter of this, so half the radius takes four times as long to build.
        radius: f32 = 0.3,
        /// The headroom that it needs. Default: 1.8 m.
        height: f32 = 1.8,
        /// The highest step that it gets up. Default: 0.4 m.
        step: f32 = 0.4,
        /// The steepest ground that it gets up. Default: 45°.
        slope_degrees: f32 = 45.0,
    }
}

impl Body {
    /// Says which setting is out of range, if one is.
    pub fn check(&self) -> Result<(), Error> {
        Error::check_range("body.radius", self.radius, LEAST_RADIUS..=16.0)?;
        Error::check_range("body.height", self.height, 0.1..=25.0)?;
        Error::check_range("body.step", self.step, 0.0..=6.0)?;
        Error::check_range("body.slope_degrees", self.slope_degrees, 0.0..=70.0)
    }

    /// Whether both can use one mesh, because they differ by less than a mesh can tell. For a person, heights and steps are
    /// told apart to within 5 cm. Neither body then loses a way, or is sent along one that it cannot take.
    pub fn shares_mesh_with(&self, other: Self) -> bool {
        let in_levels = |body: Self| {
            let level = level_of(body);
            (body.radius, body.slope_degrees, level, levels(body.height, level), levels(body.step, level))
        };
        *self == other || in_levels(*self) == in_levels(other)
    }

    /// Whether `other` can use a mesh that was made for this body. It may also be up to a sixteenth wider, which is half a
    /// cell of the mesh. It may not be narrower, since it would then lose ways that it could take.
    pub fn mesh_suits(&self, other: Self) -> bool {
        (self.radius..=self.radius * WIDEST_SHARER).contains(&other.radius)
            && self.shares_mesh_with(other.radius(self.radius))
    }

    /// The narrowest body whose mesh [suits](Self::mesh_suits) this one.
    #[must_use]
    pub fn narrowest_sharer(&self) -> Self {
        // The factor makes up for rounding.
        self.radius((self.radius / WIDEST_SHARER * 1.000_001).max(LEAST_RADIUS))
    }
}

/// In metres.
const LEAST_RADIUS: f32 = 0.05;
/// A body may be so many times as wide as the one whose mesh it uses.
const WIDEST_SHARER: f32 = 1.0625;
/// Cells along a tile's side.
pub(crate) const TILE: i32 = 64;
/// Cells in a body's radius. With fewer, a doorway three radii wide would close at some angles to the grid.
pub(crate) const RADIUS: i32 = 4;
/// Cells round a tile that are looked at too, so that its edges agree with its neighbours'.
pub(crate) const BORDER: i32 = RADIUS + 3;
/// The steps to the next cell or tile: west, south, east and north.
pub(crate) const DIRECTIONS: [[i32; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

/// A tile's place in the grid, which is the same for the whole world.
pub(crate) type TileKey = [i32; 2];

pub(crate) fn beside([x, z]: TileKey, direction: usize) -> TileKey {
    [x + DIRECTIONS[direction][0], z + DIRECTIONS[direction][1]]
}

/// A square of a navmesh, 16 radii wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileId(pub(crate) TileKey);

/// A tile's first corner, in cells.
pub(crate) fn tile_origin([x, z]: TileKey) -> Vec2 {
    Vec2::new((x * TILE) as f32, (z * TILE) as f32)
}

/// The tile that a point in cells lies in.
pub(crate) fn tile_of(at: Vec2) -> TileKey {
    cell_of(at).map(|cell| cell.div_euclid(TILE))
}

#[inline]
pub(crate) fn cell_of(at: Vec2) -> [i32; 2] {
    // The limit leaves room to count on from any cell. A cast and a comparison are quicker than `floor`.
    let cell = |along: f32| {
        let along = along.clamp(-1e9, 1e9);
        along as i32 - i32::from(along < along as i32 as f32)
    };
    [cell(at.x), cell(at.y)]
}

/// A rectangle of tiles, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TileRange {
    pub(crate) first: TileKey,
    pub(crate) last: TileKey,
}

impl TileRange {
    pub(crate) fn of(key: TileKey) -> Self {
        Self { first: key, last: key }
    }

    pub(crate) fn around(at: Vec2, cells: f32) -> Self {
        Self { first: tile_of(at - cells), last: tile_of(at + cells) }
    }

    pub(crate) fn contains(&self, key: TileKey) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&key[axis]))
    }

    pub(crate) fn within(self, other: Self) -> Self {
        Self {
            first: [0, 1].map(|axis| self.first[axis].max(other.first[axis])),
            last: [0, 1].map(|axis| self.last[axis].min(other.last[axis])),
        }
    }

    pub(crate) fn count(&self) -> u64 {
        (0..2).map(|axis| (self.last[axis] - self.first[axis] + 1).max(0) as u64).product()
    }

    pub(crate) fn keys(self) -> impl Iterator<Item = TileKey> {
        (self.first[1]..=self.last[1]).flat_map(move |z| (self.first[0]..=self.last[0]).map(move |x| [x, z]))
    }
}

/// The grid for one body. Positions on the map are counted in cells, in which every vertex is a whole number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub(crate) body: Body,
    pub(crate) cell: f32,
    /// The height of a voxel. It divides a metre, so that all tiles share their levels.
    pub(crate) level: f32,
    /// How much the steepest ground rises in one cell.
    pub(crate) slope_rise: f32,
}

/// The height of a voxel: no more than its width, unless the body would then be over about 250 voxels tall.
fn level_of(body: Body) -> f32 {
    let is_fine_enough = |level: &f32| *level <= body.radius / RADIUS as f32 || body.height / level > 125.0;
    [0.1, 0.05, 0.025].into_iter().find(is_fine_enough).unwrap_or(0.0125)
}

fn levels(metres: f32, level: f32) -> u16 {
    (metres / level + 0.01) as u16
}

impl Grid {
    pub(crate) fn new(body: Body) -> Self {
        let cell = body.radius / RADIUS as f32;
        Self { body, cell, slope_rise: cell * math::tan(body.slope_degrees.to_radians()), level: level_of(body) }
    }

    /// The levels that a body needs over a floor.
    pub(crate) fn headroom(&self) -> u16 {
        self.levels(self.body.height) + 1
    }

    /// A floor is inside a solid if the point this far above it is. It is the same for all upright bodies of one radius.
    pub(crate) fn probe_height(&self) -> f32 {
        (self.body.height * 0.5).min(self.body.radius * 1.5)
    }

    /// The most that the ground may rise between neighbouring cells.
    pub(crate) fn climb(&self) -> f32 {
        self.body.step.max(self.slope_rise + self.level)
    }

    pub(crate) fn levels(&self, metres: f32) -> u16 {
        levels(metres, self.level)
    }

    /// Levels lie off the whole numbers, so that rounding cannot put one flat floor on two of them.
    pub(crate) fn height(&self, level: i32) -> f32 {
        (level as f32 + 0.2) * self.level
    }

    pub(crate) fn cells(&self, point: Vec3) -> Vec2 {
        Vec2::new(point.x, point.z) / self.cell
    }

    pub(crate) fn point(&self, at: Vec2, height: f32) -> Vec3 {
        Vec3::new(at.x * self.cell, height, at.y * self.cell)
    }

    /// The tiles under a box that is grown by so many cells.
    pub(crate) fn tiles_under(&self, bounds: &Aabb, cells: f32) -> TileRange {
        TileRange { first: tile_of(self.cells(bounds.mins) - cells), last: tile_of(self.cells(bounds.maxs) + cells) }
    }

    /// The box whose contents decide some tiles.
    pub(crate) fn region(&self, tiles: TileRange, [bottom, top]: [f32; 2]) -> Aabb {
        Aabb::new(
            self.point(tile_origin(tiles.first) - BORDER as f32, bottom),
            self.point(tile_origin(tiles.last) + (TILE + BORDER) as f32, top),
        )
    }
}
