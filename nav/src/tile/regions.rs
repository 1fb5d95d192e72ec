//! Cuts a tile's floors into regions row by row. Each has one run of cells in each of its rows, so it has no hole and
//! does not lie over itself.

use super::spans::TooManyStoreys;
use super::voxels::Field;
use crate::body::TILE;

const WEST: usize = 0;
const EAST: usize = 2;
const NORTH: usize = 3;

/// Cells side by side in one row.
pub(super) struct Run {
    pub(super) x: i32,
    pub(super) spans: Vec<u32>,
}

pub(super) struct Region {
    /// The row of its first run.
    pub(super) z: i32,
    pub(super) cover: u16,
    pub(super) runs: Vec<Run>,
}

impl Run {
    pub(super) fn end(&self) -> i32 {
        self.x + self.spans.len() as i32
    }
}

impl Region {
    pub(super) fn span(&self, x: i32, z: i32) -> usize {
        let run = &self.runs[(z - self.z) as usize];
        run.spans[(x - run.x) as usize] as usize
    }
}

/// Gives each roomy span of the tile its region, which is its index in the result plus one.
pub(super) fn sweep(field: &mut Field) -> Result<Vec<Region>, TooManyStoreys> {
    let mut regions: Vec<Region> = Vec::new();
    // Each run of the row with each region of the row before that it touches.
    let mut touches: Vec<(usize, u16)> = Vec::new();
    for z in 0..TILE {
        let runs = runs_of_row(field, z);
        touches.clear();
        for (index, run) in runs.iter().enumerate() {
            let first = touches.len();
            for span in run.spans.iter().map(|&i| &field.spans[i as usize]) {
                if let Some(north) = span.next(NORTH).map(|i| &field.spans[i])
                    && north.region != 0
                    && north.cover == span.cover
                    && !touches[first..].contains(&(index, north.region))
                {
                    touches.push((index, north.region));
                }
            }
        }
        for (index, run) in runs.into_iter().enumerate() {
            let only = touches.iter().find(|touch| touch.0 == index).map(|touch| touch.1);
            let is_alone = |&only: &u16| touches.iter().filter(|it| it.0 == index || it.1 == only).count() == 1;
            let id = match only.filter(is_alone) {
                Some(id) => id,
                None => {
                    regions.push(Region { z, cover: field.spans[run.spans[0] as usize].cover, runs: Vec::new() });
                    u16::try_from(regions.len()).map_err(|_| TooManyStoreys)?
                }
            };
            run.spans.iter().for_each(|&i| field.spans[i as usize].region = id);
            regions[usize::from(id) - 1].runs.push(run);
        }
    }
    Ok(regions)
}

fn runs_of_row(field: &Field, z: i32) -> Vec<Run> {
    let continues = |i: usize, direction| {
        let is_alike = |&next: &usize| field.spans[next].is_roomy() && field.spans[next].cover == field.spans[i].cover;
        field.spans[i].next(direction).filter(is_alike)
    };
    let mut runs = Vec::new();
    for x in 0..TILE {
        for first in field.column(x, z) {
            if field.spans[first].is_roomy() && (x == 0 || continues(first, WEST).is_none()) {
                let mut spans = Vec::with_capacity((TILE - x) as usize);
                let row = std::iter::successors(Some(first), |&i| continues(i, EAST));
                spans.extend(row.take((TILE - x) as usize).map(|i| i as u32));
                runs.push(Run { x, spans });
            }
        }
    }
    runs
}
