//! The waypoints of one tile, and the straight edges between them.

use std::ops::Range;

use rapier3d::math::Vec3;

use super::cells::{CELL, Cell, Cells, Columns, HEIGHT, NONE, STEPS, Spot, Tree, WAYS, point};

/// The side of a tile, in metres.
pub(super) const TILE: f32 = CELL * STEPS as f32;
/// Steps between the gates along an open side, and between the places where a way goes over a long ledge.
const GATE_SPACING: i32 = 8;
/// The deepest drop that a way goes down, in metres.
const DROP: f32 = 4.0;

pub(super) type TileKey = [i32; 2];

pub(super) fn origin([x, z]: TileKey) -> Vec3 {
    Vec3::new(x as f32 * TILE, 0.0, z as f32 * TILE)
}

#[derive(Debug)]
pub(super) struct Waypoint {
    pub spot: Spot,
    pub y: f32,
    pub part: u16,
    cell: u16,
    /// Those that a sound can leave by, and those that it can come by. They differ in the drops.
    edges: [Range<u32>; 2],
}

/// What is kept of a cell, so that a noise or an ear can find its way to the waypoints.
#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    pub y: f32,
    pub part: u16,
    /// The next cell on the way to the nearest waypoint.
    toward: u16,
}

#[derive(Debug, Default)]
pub(super) struct Tile {
    columns: Columns,
    pub floors: Vec<Floor>,
    /// The gates come first, row by row. They lie on the sides, and the tiles beyond have the same.
    pub waypoints: Vec<Waypoint>,
    pub gates: usize,
    /// The waypoint that each leads to, and its length.
    edges: Vec<(u16, f32)>,
}

struct Builder<'a> {
    cells: &'a Cells,
    is_open: &'a dyn Fn(Vec3, Vec3) -> bool,
    /// The cell of each waypoint, and the waypoint of each cell.
    waypoints: Vec<u16>,
    of_cell: Vec<u16>,
    /// For each waypoint, whether it is joined to each earlier one.
    joined: Vec<Vec<bool>>,
}

impl Tile {
    /// `is_open` takes two points in the tile's frame.
    pub(super) fn new(cells: Cells, is_open: &dyn Fn(Vec3, Vec3) -> bool) -> Self {
        let of_cell = vec![NONE; cells.all.len()];
        let mut builder = Builder { cells: &cells, is_open, waypoints: Vec::new(), of_cell, joined: Vec::new() };
        for cell in (0..cells.all.len()).filter(|&cell| is_gate(&cells.all[cell])) {
            builder.add(cell as u16);
        }
        let gates = builder.waypoints.len();
        let drops = builder.add_drops();
        builder.add_corners();

        let (mut waypoints, mut edges) = (Vec::with_capacity(builder.waypoints.len()), Vec::new());
        for (index, &cell) in builder.waypoints.iter().enumerate() {
            let (Cell { spot, y, part, .. }, first) = (cells.all[usize::from(cell)], edges.len() as u32);
            let level = (0..builder.waypoints.len()).filter(|&other| builder.is_joined(index, other));
            let down = drops.iter().filter(|[top, _]| *top == index).map(|[_, bottom]| *bottom);
            let up = drops.iter().filter(|[_, bottom]| *bottom == index).map(|[top, _]| *top);
            let (ups, downs) = (up.clone().count() as u32, down.clone().count() as u32);
            edges.extend(up.chain(level).chain(down).map(|other| (other as u16, builder.distance(index, other))));
            let end = edges.len() as u32;
            waypoints.push(Waypoint { spot, y, part, cell, edges: [first + ups..end, first..end - downs] });
        }
        edges.shrink_to_fit();
        let toward = cells.tree(builder.waypoints.iter().copied()).before;
        let floors = cells.all.iter().zip(toward).map(|(cell, toward)| Floor { y: cell.y, part: cell.part, toward });
        Self { floors: floors.collect(), columns: cells.columns, waypoints, gates, edges }
    }

    #[inline]
    pub(super) fn edges(&self, waypoint: usize, is_backward: bool) -> &[(u16, f32)] {
        let edges = &self.waypoints[waypoint].edges[usize::from(is_backward)];
        &self.edges[edges.start as usize..edges.end as usize]
    }

    /// The gate that another tile has at the same place.
    #[inline]
    pub(super) fn gate(&self, spot: Spot, y: f32) -> Option<usize> {
        self.waypoints[..self.gates].iter().position(|gate| gate.spot == spot && (gate.y - y).abs() < HEIGHT / 2.0)
    }

    /// The highest floor of a column whose ground is not above `y`.
    pub(super) fn floor_under(&self, spot: Spot, y: f32) -> Option<u16> {
        let under = self.columns.at(spot).filter(|&floor| self.floors[floor].y <= y + HEIGHT * 1.1);
        under.max_by(|&a, &b| self.floors[a].y.total_cmp(&self.floors[b].y)).map(|floor| floor as u16)
    }

    /// The waypoint that is nearest to a floor, and the points on the way to it in the tile's frame.
    pub(super) fn way_from(&self, floor: u16) -> Option<(usize, Vec<Vec3>)> {
        let next = |&floor: &u16| Some(self.floors[usize::from(floor)].toward).filter(|&next| next != NONE);
        let mut floors: Vec<_> = std::iter::successors(Some(floor), next).collect();
        let last = floors.pop()?;
        let waypoint = self.waypoints.iter().position(|it| it.cell == last)?;
        let place = |floor: u16| point(self.columns.spot_of(floor), self.floors[usize::from(floor)].y);
        Some((waypoint, floors.into_iter().map(place).collect()))
    }
}

/// Each opening in a side has a gate at both its ends, and a wide one has more.
fn is_gate(&Cell { spot: [x, z], next, .. }: &Cell) -> bool {
    let has_gate = |along: i32, ways: &[u16]| along % GATE_SPACING == 0 || ways.contains(&NONE);
    (z % STEPS == 0 && has_gate(x, &next[..2])) || (x % STEPS == 0 && has_gate(z, &next[2..4]))
}

impl Builder<'_> {
    /// The waypoint of a cell. A new one is joined to all that it sees in its part of the tile.
    fn add(&mut self, cell: u16) -> usize {
        if self.of_cell[usize::from(cell)] == NONE {
            let (cells, point) = (self.cells, self.cells.point(cell));
            let sees = |&other: &u16| self.part(other) == self.part(cell) && (self.is_open)(point, cells.point(other));
            let joined = self.waypoints.iter().map(sees).collect();
            self.joined.push(joined);
            self.of_cell[usize::from(cell)] = self.waypoints.len() as u16;
            self.waypoints.push(cell);
        }
        self.of_cell[usize::from(cell)].into()
    }

    fn part(&self, cell: u16) -> u16 {
        self.cells.all[usize::from(cell)].part
    }

    fn is_joined(&self, one: usize, other: usize) -> bool {
        one != other && self.joined[one.max(other)][one.min(other)]
    }

    fn distance(&self, one: usize, other: usize) -> f32 {
        self.cells.point(self.waypoints[one]).distance(self.cells.point(self.waypoints[other]))
    }

    /// Gives the waypoints at the top and at the bottom of each drop.
    fn add_drops(&mut self) -> Vec<[usize; 2]> {
        let (cells, mut drops, mut served) = (self.cells, Vec::new(), Vec::new());
        for (&Cell { spot: [x, z], y, part, .. }, top) in cells.all.iter().zip(0..).filter(|(cell, _)| cell.hovers) {
            let around = [[0, 0]].into_iter().chain(WAYS).flat_map(|[dx, dz]| cells.columns.at([x + dx, z + dz]));
            for bottom in around {
                let landing = cells.all[bottom];
                let ledge = (part, landing.part, [x, z].map(|along| along.min(STEPS - 1) / GATE_SPACING));
                if !landing.hovers
                    && (HEIGHT..=DROP).contains(&(y - landing.y))
                    && !served.contains(&ledge)
                    && (self.is_open)(cells.point(top), cells.point(bottom as u16))
                {
                    served.push(ledge);
                    drops.push([self.add(top), self.add(bottom as u16)]);
                }
            }
        }
        drops
    }

    /// Adds waypoints at corners, until each two that are joined over the cells are so by edges, and by no longer a way.
    fn add_corners(&mut self) {
        for one in 0..self.waypoints.len() {
            let mut tree: Option<Tree> = None;
            for other in 0..one {
                let (from, to) = (self.waypoints[one], self.waypoints[other]);
                if self.part(from) != self.part(to) || self.is_joined(one, other) {
                    continue;
                }
                let tree = tree.get_or_insert_with(|| self.cells.tree([from]));
                let length = tree.lengths[usize::from(to)];
                let is_between = |corner: usize| {
                    self.is_joined(one, corner)
                        && self.is_joined(corner, other)
                        && self.distance(one, corner) + self.distance(corner, other) <= length + CELL
                };
                if length.is_finite() && !(0..self.waypoints.len()).any(is_between) {
                    let before = |&cell: &u16| Some(tree.before[usize::from(cell)]).filter(|&cell| cell != NONE);
                    self.join_along(&Vec::from_iter(std::iter::successors(Some(to), before)));
                }
            }
        }
    }

    /// Joins the ends of a row of neighbouring cells, by way of the one at a wall that lies furthest aside.
    fn join_along(&mut self, path: &[u16]) {
        let [first, ref between @ .., last] = *path else { return };
        let (one, other) = (self.add(first), self.add(last));
        if between.is_empty() || self.is_joined(one, other) {
            self.joined[one.max(other)][one.min(other)] = true;
            return;
        }
        let (cells, start) = (self.cells, self.cells.point(first));
        let aside = |cell: u16| (cells.point(cell) - start).cross(cells.point(last) - start).length_squared().to_bits();
        let corner = (1..=between.len()).max_by_key(|&place| (cells.is_at_edge(path[place]), aside(path[place])));
        if let Some(corner) = corner {
            self.join_along(&path[..=corner]);
            self.join_along(&path[corner..]);
        }
    }
}
