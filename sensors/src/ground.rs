//! The ground that some agents watch, for fog of war.

use hulldown_core::declared::Declared;
use hulldown_core::{AgentId, Error, Roster, settings};
use rapier3d::math::Vec3;

use crate::geometry::FAR;
use crate::manager::SensorManager;
use crate::pass::{Figure, Survey};

/// The most cells that a grid can have.
const MAX_CELLS: u32 = 1 << 22;

/// How far down from a grid its ground is looked for, in metres.
const DEPTH: f32 = 1e4;

settings! {
    /// Square cells over the ground, in rows along +X that follow each other along +Z.
    pub struct GroundGrid in "grid" {
        /// The corner with the least X and Z. The ground of each cell is the first solid obstacle below this height, so put it
        /// above the hills and below any roof. A cell without one is at this height. Default: the origin.
        corner(into): Vec3 = Vec3::ZERO => Key::metres().within(0.0, FAR as f64),
        /// The side of a cell. Default: 2 m.
        cell: f32 = 2.0 => Key::metres().within(1e-3, 1e6),
        /// The number of cells in a row. Default: 64.
        columns: u32 = 64 => Key::plain(),
        /// The number of rows. Default: 64.
        rows: u32 = 64 => Key::plain(),
        /// A cell is watched if something at this height above its middle would be sensed. Default: 1 m.
        height: f32 = 1.0 => Key::metres().within(0.0, 1e6),
    }
}

/// One cell of a [`GroundGrid`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroundCell {
    /// The point of the ground in its middle.
    pub ground: Vec3,
    /// Whether it is watched.
    pub is_watched: bool,
}

impl SensorManager {
    /// Which cells of a grid any of `observers` watches, in the world as it was last read, row by row. Cones, walls, smoke,
    /// light and jamming count as they do in a scan. Refuses a grid of more than 4,194,304 cells.
    pub fn watched_ground(
        &self,
        roster: &Roster,
        observers: impl IntoIterator<Item = AgentId>,
        grid: &GroundGrid,
    ) -> Result<Vec<GroundCell>, Error> {
        grid.check_ranges()?;
        let count = grid.columns.checked_mul(grid.rows).filter(|&count| count <= MAX_CELLS);
        let count = count.ok_or_else(|| Error::invalid("grid", format!("it has more than {MAX_CELLS} cells")))?;
        let cell = |index: u32| {
            let steps = Vec3::new((index % grid.columns) as f32 + 0.5, 0.0, (index / grid.columns) as f32 + 0.5);
            let top = grid.corner + steps * grid.cell;
            let ground = self.obstacles().cast_ray(top, top - Vec3::Y * DEPTH).map_or(top, |hit| hit.point);
            GroundCell { ground, is_watched: false }
        };
        let mut cells: Vec<GroundCell> = (0..count).map(cell).collect();
        let points: Vec<Vec3> = cells.iter().map(|cell| cell.ground + Vec3::Y * grid.height).collect();
        let (mut survey, figure) = (Survey::new(), Figure::Upright { radius: 0.0, height: 0.0 });
        for observer in observers {
            survey.look((self, roster), observer, (figure, &points), &mut |index, glimpse| {
                // A sensor that only senses what moves still watches its ground.
                cells[index].is_watched |= [0.0, f32::MAX].into_iter().any(|speed| glimpse.clarity(speed).is_some());
            });
        }
        Ok(cells)
    }
}
