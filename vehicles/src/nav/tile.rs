//! One square of a navmesh, built by rerecast. A change to the level rebuilds only the squares that it touches.

use hulldown::math;
use hulldown::rapier3d::prelude::{Aabb, Vec3};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, HeightfieldBuilder, PolygonNavmesh, RegionId,
    RegionVertexId,
};

use super::geometry::Solid;
use crate::vehicle::Vehicle;

/// Cells along a tile's side.
pub(super) const TILE: i32 = 64;
/// Cells that a vehicle keeps from every edge.
const RADIUS: u16 = 4;
/// Cells round a tile that are looked at too, so that its edges agree with its neighbours'.
const BORDER: i32 = RADIUS as i32 + 3;
const CELL_HEIGHT: f32 = 0.1;

/// What a navmesh needs to know of a vehicle. Vehicles of one size share a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size {
    pub(crate) cell: f32,
    pub(crate) height: f32,
    pub(crate) step: f32,
    pub(crate) slope_degrees: f32,
}

impl Size {
    pub(crate) fn of(vehicle: &Vehicle) -> Self {
        // Sixteenths are exact in binary, so vertices in a row stay in a row.
        let cell = (vehicle.width * 0.675 / f32::from(RADIUS) * 16.0).ceil() / 16.0;
        let (step, slope_degrees) = (vehicle.max_step, vehicle.max_slope_degrees);
        Self { cell, height: vehicle.full_height(), step, slope_degrees }
    }

    pub(super) fn is_sound(&self) -> bool {
        let ranges = [
            (self.cell, 0.0625..=4.0),
            (self.height, 0.1..=15.0),
            (self.step, 0.0..=6.0),
            (self.slope_degrees, 5.0..=50.0),
        ];
        ranges.iter().all(|(value, range)| range.contains(value))
    }

    pub(super) fn radius(&self) -> f32 {
        self.cell * f32::from(RADIUS)
    }

    /// The most that the ground may rise between neighbouring cells.
    pub(super) fn climb(&self) -> f32 {
        self.step.max(self.cell * math::tan(self.slope_degrees.to_radians()) + CELL_HEIGHT)
    }

    /// The box whose contents decide a tile.
    pub(super) fn tile_region(&self, [x, z]: [i32; 2], heights: [f32; 2]) -> Aabb {
        let corner =
            |cells: i32, y| Vec3::new((x * TILE + cells) as f32 * self.cell, y, (z * TILE + cells) as f32 * self.cell);
        Aabb::new(corner(-BORDER, heights[0]), corner(TILE + BORDER, heights[1]))
    }
}

/// A piece of drivable ground, one cell wide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ground {
    pub(crate) height: f32,
    /// How far the nearest wall or drop is. Anything beyond about twice the vehicle's radius reads the same.
    pub(crate) clearance: f32,
    /// Which of its tile's regions it is in; none if it is too near an edge.
    pub(super) region: RegionId,
}

/// A vertex: its cell corner in the world's grid, and its height.
pub(super) type Corner = ([i32; 2], f32);

#[derive(Debug, Default)]
pub(super) struct Tile {
    /// Convex, and counter-clockwise in the (x, z) plane, each with the region that it is part of.
    pub(super) polygons: Vec<(Vec<Corner>, RegionId)>,
    /// Where each cell's storeys start in `floors`.
    columns: Vec<u32>,
    /// Height above `base` and distance from an edge, in rerecast's units.
    floors: Vec<(u16, u16, RegionId)>,
    base: f32,
}

impl Tile {
    pub(super) fn build(size: &Size, key: [i32; 2], heights: [f32; 2], solids: &[(Aabb, &Solid)]) -> Self {
        let Some((mut field, base)) = voxelize(size, &size.tile_region(key, heights), solids) else {
            return Self::default();
        };
        field.build_distance_field();
        field.erode_walkable_area(RADIUS);
        sweep_regions(&mut field);
        let mut tile = Self { base, columns: vec![0], ..Self::default() };
        for (x, z) in (0..TILE).flat_map(|z| (0..TILE).map(move |x| (x, z))) {
            let spans = field.cell_at((x + BORDER) as u16, (z + BORDER) as u16).index_range();
            tile.floors.extend(
                spans.map(|i| (field.spans[i].y, field.dist[i].min(2 * (BORDER as u16 - 1)), field.spans[i].region)),
            );
            tile.columns.push(tile.floors.len() as u32);
        }
        // A simplified outline can cross itself; the exact one cannot.
        if let Some(mesh) = [0.9, 0.5, 0.0].into_iter().find_map(|error| outline(&field, error)) {
            let corner = |index: u16| {
                let v = mesh.vertices[usize::from(index)];
                ([key[0] * TILE + i32::from(v.x), key[1] * TILE + i32::from(v.z)], base + f32::from(v.y) * CELL_HEIGHT)
            };
            for (polygon, &region) in mesh.polygons().zip(&mesh.regions).take(mesh.polygon_count()) {
                let mut corners: Vec<Corner> = polygon.map(corner).collect();
                corners.reverse();
                if twice_area(&corners) > 0 {
                    tile.polygons.push((corners, region));
                }
            }
        }
        tile
    }

    /// The storeys of one cell, counted from the tile's corner.
    pub(super) fn storeys(&self, x: i32, z: i32, cell: f32) -> impl Iterator<Item = Ground> {
        let column = (z * TILE + x) as usize;
        let range = self.columns.get(column..column + 2).map_or(0..0, |ends| ends[0] as usize..ends[1] as usize);
        self.floors[range].iter().map(move |&(y, distance, region)| Ground {
            region,
            height: self.base + f32::from(y) * CELL_HEIGHT,
            clearance: (f32::from(distance) * 0.5 + 0.75) * cell,
        })
    }
}

pub(super) fn twice_area(corners: &[Corner]) -> i32 {
    let Some(&([x0, z0], _)) = corners.first() else { return 0 };
    corners.windows(2).map(|w| (w[0].0[0] - x0) * (w[1].0[1] - z0) - (w[1].0[0] - x0) * (w[0].0[1] - z0)).sum()
}

/// The drivable surfaces of a region, and the height that they are counted from.
fn voxelize(size: &Size, region: &Aabb, solids: &[(Aabb, &Solid)]) -> Option<(CompactHeightfield, f32)> {
    use hulldown::rapier3d::parry::bounding_volume::BoundingVolume;
    let origin = Vec3::new(region.mins.x, 0.0, region.mins.z);
    let local = Aabb::new(region.mins - origin, region.maxs - origin);
    let mut triangles = Vec::new();
    for (_, solid) in solids.iter().filter(|(bounds, _)| bounds.intersects(region)) {
        solid.triangles(origin, &local, &mut triangles);
    }
    triangles.retain(|corners| corners.iter().all(|corner| corner.abs().max_element() < 1e7));
    let lowest = triangles.iter().flatten().map(|corner| corner.y).reduce(f32::min)?;
    // Off the whole numbers, so that rounding cannot put one level floor on two heights.
    let base = lowest.max(region.mins.y).floor() - 0.98;
    let aabb = Aabb3d { min: local.mins.with_y(base), max: local.maxs };
    let mut field = HeightfieldBuilder { aabb, cell_size: size.cell, cell_height: CELL_HEIGHT }.build().ok()?;

    let cells = |metres: f32| (metres / CELL_HEIGHT + 0.01) as u16;
    let (climb, headroom) = (cells(size.climb()), cells(size.height) + 1);
    let steepest = math::cos((size.slope_degrees + 0.1).to_radians());
    for [a, b, c] in triangles {
        // Either side counts as the top: level files are not consistent in their winding.
        let drivable = (b - a).cross(c - a).normalize_or_zero().y.abs() >= steepest;
        let area = if drivable { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        field.rasterize_triangle([a.into(), b.into(), c.into()], area, climb.min(2)).ok()?;
    }
    field.filter_low_hanging_walkable_obstacles(climb);
    // This filter compares cells two apart, so it needs twice the rise of the steepest slope.
    let rise = 2.0 * size.cell * math::tan(size.slope_degrees.to_radians());
    field.filter_ledge_spans(headroom, climb.max(cells(rise) + 1));
    field.filter_walkable_low_height_spans(headroom);
    Some((field.into_compact(headroom, climb).ok()?, base))
}

/// Cuts the surfaces into regions row by row. Unlike a watershed's, these have no holes, which rerecast cannot outline.
fn sweep_regions(field: &mut CompactHeightfield) {
    const WEST: u8 = 0;
    const NORTH: u8 = 3;
    let side = TILE + 2 * BORDER;
    let inside = |i: i32| (BORDER..BORDER + TILE).contains(&i);
    let mut regions = vec![0_usize; field.spans.len()];
    let mut count = 0;
    for z in BORDER..BORDER + TILE {
        // The runs of this row: their spans, and the regions of the last row that they touch.
        let mut runs: Vec<(Vec<usize>, Vec<usize>)> = Vec::new();
        let mut run_of = std::collections::BTreeMap::new();
        for x in BORDER..BORDER + TILE {
            for i in field.cell_at(x as u16, z as u16).index_range().filter(|&i| field.areas[i].is_walkable()) {
                let beside = |way| field.spans[i].con(way).map(|con| field.con_indices(x, z, way, con).2);
                let run = beside(WEST).and_then(|west| run_of.remove(&west)).unwrap_or_else(|| {
                    runs.push(Default::default());
                    runs.len() - 1
                });
                run_of.insert(i, run);
                runs[run].0.push(i);
                let above = beside(NORTH).map_or(0, |north| regions[north]);
                if above != 0 && !runs[run].1.contains(&above) {
                    runs[run].1.push(above);
                }
            }
        }
        for (spans, above) in &runs {
            let region = match above[..] {
                [only] if runs.iter().filter(|run| run.1.contains(&only)).count() == 1 => only,
                _ => {
                    count += 1;
                    count
                }
            };
            spans.iter().for_each(|&i| regions[i] = region);
        }
    }
    for (x, z) in (0..side).flat_map(|z| (0..side).map(move |x| (x, z))) {
        // Each side of the border is a region of its own, so that outlines keep the tile's corners.
        let edge = if inside(z) { u16::from(x < BORDER) } else { 2 + u16::from(z < BORDER) };
        for i in field.cell_at(x as u16, z as u16).index_range().filter(|&i| field.areas[i].is_walkable()) {
            field.spans[i].region = match inside(x) && inside(z) {
                true => RegionId::from(regions[i].min(0x7fff) as u16),
                false => RegionId::from(edge + 1) | RegionId::BORDER_REGION,
            };
        }
    }
    field.max_region = RegionId::from(count.min(0x7ffe) as u16 + 1);
    field.border_size = BORDER as u16;
}

fn outline(field: &CompactHeightfield, error: f32) -> Option<PolygonNavmesh> {
    let mut contours = field.build_contours(error, 0, BuildContoursFlags::empty());
    for (_, flags) in contours.contours.iter_mut().flat_map(|contour| &mut contour.vertices) {
        // Stitching copes with spare vertices on a tile's edge, so they need not be removed.
        *flags &= !RegionVertexId::BORDER_VERTEX.bits();
    }
    contours.into_polygon_mesh(6).ok()
}
