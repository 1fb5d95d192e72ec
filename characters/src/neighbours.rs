//! Who stands near whom.

use hulldown::{AgentId, Vec3};

/// The side of a square of the grid, in metres.
const SQUARE: f32 = 3.0;

/// A living person.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbour {
    pub(crate) agent: AgentId,
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) radius: f32,
    pub(crate) height: f32,
}

/// People in the order of the squares that they stand in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours {
    squares: Vec<u64>,
    people: Vec<Neighbour>,
    pub(crate) greatest_radius: f32,
}

fn square(point: Vec3) -> [u64; 2] {
    [point.x, point.z].map(|along| (along / SQUARE + 1e5).clamp(0.0, 2e5) as u64)
}

fn key([x, z]: [u64; 2]) -> u64 {
    x << 32 | z
}

impl Neighbours {
    pub(crate) fn new(people: impl Iterator<Item = Neighbour>) -> Self {
        let people: Vec<_> = people.collect();
        let mut order: Vec<_> = people.iter().map(|it| key(square(it.position))).zip(0..).collect();
        order.sort_unstable();
        Self {
            greatest_radius: people.iter().map(|it| it.radius).fold(0.0, f32::max),
            squares: order.iter().map(|it| it.0).collect(),
            people: order.iter().map(|it: &(u64, usize)| people[it.1]).collect(),
        }
    }

    /// Those on the same storey whose centres are within `range` of a point.
    pub(crate) fn within(&self, point: Vec3, range: f32) -> impl Iterator<Item = &Neighbour> {
        let (low, high) = (square(point - range), square(point + range));
        let rows = (low[0]..=high[0]).flat_map(move |x| {
            let first = self.squares.partition_point(|&it| it < key([x, low[1]]));
            let count = self.squares[first..].iter().take_while(|&&it| it <= key([x, high[1]])).count();
            &self.people[first..first + count]
        });
        rows.filter(move |it| {
            let apart = it.position - point;
            apart.with_y(0.0).length_squared() <= range * range && apart.y.abs() < it.height
        })
    }
}
