//! Every query agrees with a plain flood fill on what can be reached, also after changes.

use std::collections::{BTreeMap, BTreeSet};

use hulldown_core::Random;
use hulldown_nav::{Body, Door, DoorState, NavMesh, PathRules, RouteStatus, Search, Volume};
use rapier3d::prelude::*;

use crate::world::World;

/// `HULLDOWN_SEEDS=1000` makes a thorough run of these.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("HULLDOWN_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

fn pick(random: &mut Random, count: usize) -> usize {
    (random.between(0.0, count as f32) as usize).min(count - 1)
}

/// For each place, the first of those that it is joined to.
fn flood_fill<P: Copy + Ord>(places: &BTreeSet<P>, neighbours: impl Fn(P) -> Vec<P>) -> BTreeMap<P, P> {
    let mut islands = BTreeMap::new();
    for &first in places {
        let mut open = vec![first];
        while let Some(place) = open.pop() {
            if places.contains(&place) && !islands.contains_key(&place) {
                islands.insert(place, first);
                open.extend(neighbours(place));
            }
        }
    }
    islands
}

/// Asks in every way whether there is a way, and walks the route.
fn assert_agrees(mesh: &NavMesh, [from, to]: [Vec3; 2], is_joined: bool, seed: u64) {
    let rules = PathRules::new();
    let (route, reachable) = (mesh.route(from, to, &rules), mesh.reachable(from, &rules).unwrap());
    let mut search = Search::new(from, to);
    assert_eq!(std::iter::repeat_with(|| search.advance(mesh, &rules, 7)).flatten().next().unwrap(), route);
    let answers = [
        route.status == RouteStatus::Complete,
        mesh.route(from, to, &rules.partial(false)).status != RouteStatus::NoWay,
        reachable.near(to).is_some(),
        reachable.distances(&[to], 1e6)[0].is_some(),
    ];
    assert_eq!(answers, [is_joined; 4], "seed {seed}, {from} to {to}: {route}");
    assert!(!is_joined || route.points.last().unwrap().distance(to) < 0.5, "seed {seed}: {route:?}");
    for leg in route.points.windows(2) {
        let tightest = mesh.walk(leg[0], leg[1]).map(|ground| ground.clearance).fold(1.0, f32::min);
        let end = mesh.walk(leg[0], leg[1]).last().unwrap().point;
        assert!(
            tightest > 0.19 && end.distance(leg[1]) < 0.5,
            "seed {seed}: {leg:?} has {tightest} m and ends at {end}"
        );
    }
}

/// A square of a building's plan: x, storey and z.
type Square = [i32; 3];

const SIDE: i32 = 8;
const STOREYS: i32 = 3;
const SQUARE: f32 = 1.2;
const STOREY: f32 = 3.0;

/// Storeys that lie exactly over each other. Its plan says what is joined, with no code of the crate.
struct Building {
    world: World,
    free: BTreeSet<Square>,
    /// The squares at the foot and at the head of each staircase.
    stairs: Vec<[Square; 2]>,
    blocks: BTreeMap<Square, Vec<ColliderHandle>>,
    yaw: f32,
}

fn middle([x, storey, z]: Square) -> Vec3 {
    Vec3::new((x - SIDE / 2) as f32 * SQUARE, storey as f32 * STOREY, (z - SIDE / 2) as f32 * SQUARE)
}

impl Building {
    fn new(random: &mut Random) -> Self {
        let (mut world, yaw) = (World::empty(8.5), random.between(0.0, 6.3));
        world.frame = Pose::new(Vec3::new(random.between(0.0, 0.1), random.between(-1.0, 1.0), 0.0), Vec3::Y * yaw);
        let mut building = Self { world, free: BTreeSet::new(), stairs: Vec::new(), blocks: BTreeMap::new(), yaw };
        let mut wells = BTreeSet::new();
        for storey in 0..STOREYS - 1 {
            let foot = [pick(random, 3) as i32, storey, storey * 4 + pick(random, 3) as i32];
            wells.extend((1..=4).flat_map(|x| [0, 1].map(|up| [foot[0] + x, storey + up, foot[2]])));
            building.add_stairs(foot);
        }
        for square in (0..SIDE * SIDE * STOREYS).map(|i| [i % SIDE, i / SIDE / SIDE, i / SIDE % SIDE]) {
            if !wells.contains(&square) {
                building.fill(square, random);
            }
        }
        building
    }

    fn block(&mut self, square: Square, offset: [f32; 3], size: [f32; 3]) -> ColliderHandle {
        self.world.block((middle(square) + Vec3::from(offset)).into(), size)
    }

    /// Sixteen steps over four squares, between two walls.
    fn add_stairs(&mut self, foot: Square) {
        for step in (1..=16).map(|step| step as f32) {
            let height = step * STOREY / 16.0;
            self.block(foot, [SQUARE * (0.375 + step / 4.0), height * 0.5, 0.0], [SQUARE / 4.0, height, SQUARE]);
        }
        for side in [-0.5, 0.5] {
            self.block(foot, [SQUARE * 2.5, 2.25, SQUARE * side], [SQUARE * 4.0, 4.5, 0.05]);
        }
        self.stairs.push([foot, [foot[0] + 5, foot[1] + 1, foot[2]]]);
    }

    /// Makes a square anew: a hole, a wall, a door, an obstacle, or a floor that may have a step or a post on it.
    fn fill(&mut self, square: Square, random: &mut Random) {
        self.blocks.remove(&square).into_iter().flatten().for_each(|block| self.world.remove(block));
        let (name, key) = (format!("{square:?}"), (square[0] + square[1] * 100 + square[2] * 10) as u64);
        let (level, mut blocks) = (&mut self.world.level, Vec::new());
        level.remove_door(&name);
        level.remove_obstacle(key);
        let volume = Volume::cuboid(
            self.world.frame * (middle(square) + Vec3::Y * 0.5),
            Vec3::new(SQUARE, 1.0, SQUARE),
            self.yaw,
        );
        let kind = pick(random, 24);
        match kind {
            1 => level.set_obstacle(key, volume).unwrap(),
            2 => level.set_door(&name, Door::new(volume, DoorState::Locked)).unwrap(),
            3..=5 => blocks.push(self.block(square, [0.0, 1.0, 0.0], [SQUARE, 2.0, SQUARE])),
            6 => level.set_door(&name, Door::new(volume, DoorState::Open)).unwrap(),
            7..=8 => blocks.push(self.block(square, [0.0, 0.05, 0.0], [0.7, 0.3, 0.7])),
            9..=11 => blocks.push(self.block(square, [SQUARE * 0.5, 1.0, SQUARE * 0.5], [0.15, 2.0, 0.15])),
            _ => {}
        }
        blocks.extend((kind != 0).then(|| self.block(square, [0.0, -0.1, 0.0], [SQUARE, 0.2, SQUARE])));
        self.blocks.insert(square, blocks);
        _ = if kind > 5 { self.free.insert(square) } else { self.free.remove(&square) };
    }

    fn islands(&self) -> BTreeMap<Square, Square> {
        flood_fill(&self.free, |square @ [x, storey, z]| {
            let stairs = self.stairs.iter().filter(|ends| ends.contains(&square)).flatten().copied();
            [[1, 0], [-1, 0], [0, 1], [0, -1]]
                .map(|[dx, dz]| [x + dx, storey, z + dz])
                .into_iter()
                .chain(stairs)
                .collect()
        })
    }
}

#[test]
fn in_buildings_the_ways_are_those_of_the_plan() {
    let mut verdicts = [0, 0];
    for seed in seeds(4) {
        let random = &mut Random::new(seed, 0);
        let mut building = Building::new(random);
        let mut mesh = building.world.unbuilt(Body::new());
        for _ in 0..3 {
            mesh.update(building.world.read());
            let islands: Vec<_> = building.islands().into_iter().collect();
            for _ in 0..60 {
                let [from, to] = [(); 2].map(|()| islands[pick(random, islands.len())]);
                let ends = [from.0, to.0].map(|square| building.world.frame * middle(square));
                assert_agrees(&mesh, ends, from.1 == to.1, seed);
                verdicts[usize::from(from.1 == to.1)] += 1;
            }
            let squares: Vec<_> = building.blocks.keys().copied().collect();
            (0..8).for_each(|_| building.fill(squares[pick(random, squares.len())], random));
        }
        mesh.update(building.world.read());
        assert!(mesh.bake() == building.world.mesh().bake(), "seed {seed}: a mended mesh is the same as a new one");
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

/// A wall, a tilted slab or a round thing, anywhere.
fn clutter(random: &mut Random) -> ColliderBuilder {
    let mut between = |low, high| random.between(low, high);
    let (shape, tilt, height) = match between(0.0, 6.0) as u32 {
        0 | 1 => (ColliderBuilder::cuboid(between(0.5, 3.0), 1.0, between(0.02, 0.2)), 0.1, 1.0),
        2 | 3 => (ColliderBuilder::cuboid(between(1.0, 3.0), 0.1, between(0.5, 2.0)), 0.6, 4.0),
        4 => (ColliderBuilder::ball(between(0.1, 1.0)), 0.0, 0.5),
        _ => (ColliderBuilder::cylinder(between(0.1, 1.0), between(0.05, 1.0)), 0.3, 0.5),
    };
    let rotation = Rotation::from_rotation_y(between(0.0, 6.3)) * Rotation::from_rotation_z(between(-1.0, 1.0) * tilt);
    shape.position(Pose::from_parts(Vec3::new(between(-6.0, 6.0), between(0.0, height), between(-6.0, 6.0)), rotation))
}

#[test]
fn among_clutter_the_ways_are_those_over_the_cells_of_the_ground() {
    const CELL: f32 = 0.075;
    let point =
        |(x, z, y): (i32, i32, i32)| Vec3::new((x as f32 + 0.5) * CELL, y as f32 / 1000.0, (z as f32 + 0.5) * CELL);
    let mut verdicts = [0, 0];
    for seed in seeds(4) {
        let (random, mut world) = (&mut Random::new(seed, 1), World::floor(6.0));
        let mut things: Vec<_> = (0..24).map(|_| world.physics.insert_collider(clutter(random), None)).collect();
        let mut mesh = world.unbuilt(Body::new());
        for _ in 0..2 {
            mesh.update(world.read());
            let roomy = |x, z| {
                let floors = mesh.storeys(point((x, z, 0))).filter(|ground| ground.clearance > CELL * 4.7);
                floors.map(move |ground| (x, z, (ground.point.y * 1000.0).round() as i32))
            };
            let cells = (-128..128).flat_map(|x| (-128..128).flat_map(move |z| roomy(x, z))).collect();
            let beside = |(x, z, y): (i32, i32, i32)| {
                let all = [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().flat_map(|[dx, dz]| roomy(x + dx, z + dz));
                all.filter(|cell| (cell.2 - y).abs() <= 401).collect()
            };
            let islands: Vec<_> = flood_fill(&cells, beside).into_iter().collect();
            for _ in 0..100 {
                let [from, to] = [(); 2].map(|()| islands[pick(random, islands.len())]);
                assert_agrees(&mesh, [point(from.0), point(to.0)], from.1 == to.1, seed);
                verdicts[usize::from(from.1 == to.1)] += 1;
            }
            things.drain(..4).for_each(|thing| world.remove(thing));
            things.extend((0..4).map(|_| world.physics.insert_collider(clutter(random), None)));
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}
