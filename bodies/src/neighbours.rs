//! Who stands near whom.

use hulldown_core::{AgentId, Vec3};

/// The side of a square of the grid, in metres.
const SQUARE: f32 = 2.0;
/// The grid has at least so many squares a side.
const LEAST_SIDE: usize = 8;

/// The room that a living body takes, if it is no vehicle.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Footprint {
    /// Whose it is.
    pub agent: AgentId,
    /// The origin of its main part.
    pub position: Vec3,
    /// How it moves, or means to.
    pub velocity: Vec3,
    /// Its radius.
    pub radius: f32,
    /// Its height.
    pub height: f32,
    /// Whether the game moves it, so that it cannot be moved aside.
    pub is_moved_by_game: bool,
}

/// A dynamic or kinematic solid that a vehicle can neither drive over nor pass under, as an upright box.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LooseObject {
    /// The middle of the box, at the height of the vehicle's origin above the ground there.
    pub centre: Vec3,
    /// From one end of the box to the other, along its longer level side.
    pub along: Vec3,
    /// The length of its shorter level side.
    pub width: f32,
    /// In metres a second.
    pub velocity: Vec3,
}

/// Bodies in the order of the squares that they stand in. The grid repeats, so far squares share a place in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours {
    /// In squares, and a power of two.
    side: usize,
    /// Where the bodies of each square start, row by row, and then their number.
    starts: Vec<u32>,
    bodies: Vec<Footprint>,
    pub(crate) greatest_radius: f32,
}

#[inline]
fn square(along: f32) -> usize {
    (f64::from(along / SQUARE) + 1e9) as u32 as usize
}

impl Neighbours {
    pub(crate) fn new(bodies: Vec<Footprint>) -> Self {
        let side = bodies.len().isqrt().next_power_of_two().max(LEAST_SIDE);
        let place = |it: &Footprint| (square(it.position.x) & (side - 1)) * side + (square(it.position.z) & (side - 1));
        let mut starts = vec![0; side * side + 1];
        bodies.iter().for_each(|it| starts[place(it)] += 1);
        let mut sum = 0;
        for start in &mut starts {
            sum += *start;
            *start = sum;
        }
        let mut sorted = bodies.clone();
        for body in bodies.iter().rev() {
            let start = &mut starts[place(body)];
            *start -= 1;
            sorted[*start as usize] = *body;
        }
        Self { side, starts, greatest_radius: bodies.iter().map(|it| it.radius).fold(0.0, f32::max), bodies: sorted }
    }

    /// Those on the same storey whose centres are within `range` of a point.
    #[inline]
    pub(crate) fn within(&self, point: Vec3, range: f32) -> impl Iterator<Item = &Footprint> {
        let side = self.side;
        // The first square, and how many there are.
        let span = |along: f32| {
            let (low, high) = (square(along - range), square(along + range));
            (low & side.wrapping_sub(1), high.saturating_sub(low).saturating_add(1).min(side))
        };
        let ((first_row, rows), (first, count)) = (span(point.x), span(point.z));
        let runs = (0..if first + count > side { rows * 2 } else { rows }).map(move |run| {
            let row = ((first_row + run) & (side - 1)) * side;
            if run < rows {
                row + first..row + (first + count).min(side)
            } else {
                // The rest of a row that goes over the edge of the grid.
                let row = ((first_row + run - rows) & (side - 1)) * side;
                row..row + first + count - side
            }
        });
        let near = runs.flat_map(|run| &self.bodies[self.starts[run.start] as usize..self.starts[run.end] as usize]);
        near.filter(move |it| {
            let apart = it.position - point;
            apart.x * apart.x + apart.z * apart.z <= range * range && apart.y.abs() < it.height
        })
    }
}

#[cfg(test)]
mod tests {
    use hulldown_core::{Profile, Random, Roster};

    use super::*;

    #[test]
    fn the_grid_finds_whom_a_look_at_everybody_finds() {
        let (mut random, mut roster) = (Random::new(1, 2), Roster::new());
        for (count, extent) in [(0, 1.0), (5, 3.0), (300, 20.0), (300, 900.0)] {
            let mut point = || Vec3::from([extent, 2.0, extent].map(|most| random.between(-most, most)));
            let footprint = |_| Footprint {
                agent: roster.insert(Profile::new()).expect("there is room"),
                position: point(),
                velocity: Vec3::ZERO,
                radius: 0.3,
                height: 1.8,
                is_moved_by_game: false,
            };
            let all: Vec<_> = (0..count).map(footprint).collect();
            let grid = Neighbours::new(all.clone());
            for range in [0.6, 3.0, 7.0, 30.0, 500.0, f32::INFINITY].repeat(20) {
                let here = point();
                let mut found: Vec<_> = grid.within(here, range).map(|it| it.agent).collect();
                found.sort_unstable();
                let near = all.iter().map(|it| (it.agent, it.position - here));
                let near = near.filter(|(_, apart)| apart.with_y(0.0).length() <= range && apart.y.abs() < 1.8);
                assert_eq!(found, Vec::from_iter(near.map(|it| it.0)));
            }
        }
    }
}
