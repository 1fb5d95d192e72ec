//! A heightfield in tiles, each of which gets its tree when a ray first comes near.

use std::sync::{Arc, OnceLock};

use rapier3d::math::Vec3;
use rapier3d::parry::shape::HeightField;

use super::bounds::{Bounds, FAR};
use super::mesh::Mesh;

/// Cells to a side.
const TILE: usize = 128;

/// A square of a heightfield's cells.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    first_row: usize,
    first_column: usize,
    pub bounds: Bounds,
    /// The greatest difference in height between two corners of a cell; infinite if one has a hole, or is split the other way.
    pub steepest: f32,
    mesh: Arc<OnceLock<Mesh>>,
}

impl Tile {
    fn is_same_in(&self, [one, other]: [&HeightField; 2]) -> bool {
        let (rows, columns) = (
            self.first_row..=one.nrows().min(self.first_row + TILE),
            self.first_column..=one.ncols().min(self.first_column + TILE),
        );
        columns.flat_map(|column| rows.clone().map(move |row| (row, column))).all(|at| {
            let is_cell = at.0 < one.nrows() && at.1 < one.ncols();
            one.heights()[at] == other.heights()[at]
                && (!is_cell || one.cells_statuses()[at] == other.cells_statuses()[at])
        })
    }

    pub(super) fn mesh(&self, field: &HeightField) -> &Mesh {
        self.mesh.get_or_init(|| {
            let rows = self.first_row..field.nrows().min(self.first_row + TILE);
            let columns = self.first_column..field.ncols().min(self.first_column + TILE);
            let cells = rows.flat_map(|row| columns.clone().map(move |column| field.triangles_at(row, column)));
            let triangles: Vec<_> = cells.flat_map(|(left, right)| left.into_iter().chain(right)).collect();
            Mesh::new(triangles.len(), |index| triangles[index as usize])
        })
    }

    fn new(field: &HeightField, first_row: usize, first_column: usize) -> Self {
        let (rows, columns) = (field.nrows(), field.ncols());
        let corner = |row: usize, column: usize| {
            // A tile covers its whole square, also where it has no heights.
            let height = Some(field.heights()[(row, column)]).filter(|it| it.is_finite()).unwrap_or(0.0);
            Vec3::new(column as f32 / columns as f32 - 0.5, height, row as f32 / rows as f32 - 0.5) * field.scale()
        };
        let own_columns = first_column..=columns.min(first_column + TILE);
        let own_rows = first_row..=rows.min(first_row + TILE);
        let corners = own_columns.flat_map(|column| own_rows.clone().map(move |row| corner(row, column)));
        let bounds = Bounds::of_points(corners.filter(|corner| corner.is_finite()));
        // The corners above are rounded otherwise than parry's, by a share of the whole field.
        let margin = field.scale().abs() * Vec3::new(1e-6, 0.0, 1e-6);
        let bounds = Bounds { min: bounds.min - margin, max: bounds.max + margin }.padded();
        let cells = (first_column..columns.min(first_column + TILE))
            .flat_map(|column| (first_row..rows.min(first_row + TILE)).map(move |row| (row, column)));
        let steepest = cells.map(|(row, column)| steepness(field, row, column)).fold(0.0, f32::max);
        Self { first_row, first_column, bounds, steepest, mesh: Arc::default() }
    }
}

fn steepness(field: &HeightField, row: usize, column: usize) -> f32 {
    let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|step| field.heights()[(row + step.0, column + step.1)]);
    let is_plain = field.cells_statuses()[(row, column)].is_empty() && (a + b + c + d).abs() < FAR;
    if is_plain { a.max(b).max(c.max(d)) - a.min(b).min(c.min(d)) } else { f32::INFINITY }
}

/// Those of an earlier field are kept where it is the same.
pub(super) fn tiles(field: &HeightField, before: Option<(&HeightField, &[Tile])>) -> Vec<Tile> {
    let layout = |field: &HeightField| (field.nrows(), field.ncols(), field.scale());
    let (before, firsts) = (before.filter(|(old, _)| layout(old) == layout(field)), |count| (0..count).step_by(TILE));
    let tile = |row, column| {
        let kept = before.and_then(|(old, tiles)| {
            let place = tiles.binary_search_by_key(&(row, column), |tile| (tile.first_row, tile.first_column)).ok()?;
            tiles[place].is_same_in([old, field]).then(|| tiles[place].clone())
        });
        kept.unwrap_or_else(|| Tile::new(field, row, column))
    };
    let tiles = firsts(field.nrows()).flat_map(|row| firsts(field.ncols()).map(move |column| tile(row, column)));
    let tiles: Vec<Tile> = tiles.filter(|tile| !tile.bounds.is_empty()).collect();
    // A field of usual size is prepared at once, so that no later tick pays for it.
    if tiles.len() <= 16 {
        for tile in &tiles {
            tile.mesh(field);
        }
    }
    tiles
}
