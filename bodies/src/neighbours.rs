//! Who stands near whom.

use hulldown_core::{AgentId, Vec3};

/// The side of a square of the grid, in metres.
const SQUARE: f32 = 3.0;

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

/// Bodies in the order of the squares that they stand in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours {
    squares: Vec<u64>,
    bodies: Vec<Footprint>,
    pub(crate) greatest_radius: f32,
}

fn square(point: Vec3) -> [u64; 2] {
    [point.x, point.z].map(|along| (f64::from(along / SQUARE) + 1e7).clamp(0.0, 2e7) as u64)
}

fn key([x, z]: [u64; 2]) -> u64 {
    x << 32 | z
}

impl Neighbours {
    pub(crate) fn new(bodies: impl Iterator<Item = Footprint>) -> Self {
        let bodies: Vec<_> = bodies.collect();
        let mut order: Vec<_> = bodies.iter().map(|it| key(square(it.position))).zip(0..).collect();
        order.sort_unstable();
        Self {
            greatest_radius: bodies.iter().map(|it| it.radius).fold(0.0, f32::max),
            squares: order.iter().map(|it| it.0).collect(),
            bodies: order.iter().map(|it: &(u64, usize)| bodies[it.1]).collect(),
        }
    }

    /// Those on the same storey whose centres are within `range` of a point.
    pub(crate) fn within(&self, point: Vec3, range: f32) -> impl Iterator<Item = &Footprint> {
        let (low, high) = (square(point - range), square(point + range));
        let rows = (low[0]..=high[0]).flat_map(move |x| {
            let first = self.squares.partition_point(|&it| it < key([x, low[1]]));
            let count = self.squares[first..].iter().take_while(|&&it| it <= key([x, high[1]])).count();
            &self.bodies[first..first + count]
        });
        rows.filter(move |it| {
            let apart = it.position - point;
            apart.with_y(0.0).length_squared() <= range * range && apart.y.abs() < it.height
        })
    }
}
