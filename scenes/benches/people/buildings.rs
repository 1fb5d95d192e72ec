//! Random buildings of 7 m rooms with 0.9 m doorways, at any angle to the grid, and what people do in them.

use hulldown::{Random, Vec3, math};

const ROOM: f32 = 7.0;
const DOORWAY: f32 = 0.9;

pub(crate) struct Building {
    pub(crate) obstacles: String,
    rooms: [usize; 2],
    yaw: f32,
    /// The middle of each crate, before the building is turned.
    crates: Vec<Vec3>,
    random: Random,
}

impl Building {
    /// Every room is joined to the rest, and a quarter of the other walls have a doorway too. Each room has a crate.
    pub(crate) fn new(seed: u64, rooms: [usize; 2]) -> Self {
        let mut building = Self::bare(seed, rooms);
        let count = rooms[0] * rooms[1];
        let across = (0..count).filter(|room| (room + 1) % rooms[0] != 0).map(|room| (room, room + 1));
        let mut walls: Vec<_> = across.chain((0..count - rooms[0]).map(|room| (room, room + rooms[0]))).collect();
        walls.sort_by_cached_key(|_| building.random.bits());
        let mut part: Vec<_> = (0..count).collect();
        for (one, other) in walls {
            let (joins, (old, new)) = (part[one] != part[other], (part[one], part[other]));
            part.iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
            let doorway = (joins || building.random.fraction() < 0.25).then(|| building.random.between(-2.3, 2.3));
            building.wall(
                building.middle(one).midpoint(building.middle(other)),
                other == one + 1,
                ROOM,
                doorway.as_slice(),
            );
        }
        for room in 0..count {
            let place = building.middle(room) + building.offset(1.5);
            building.block(place, [1.4, 1.6, 1.4]);
            building.crates.push(place);
        }
        building
    }

    /// Two halls, 21 m square, with two doorways between them.
    pub(crate) fn halls(seed: u64) -> Self {
        let mut building = Self::bare(seed, [6, 3]);
        let doorways = [building.random.between(-7.0, -2.0), building.random.between(2.0, 7.0)];
        building.wall(Vec3::ZERO, true, ROOM * 3.0, &doorways);
        building
    }

    fn bare(seed: u64, rooms: [usize; 2]) -> Self {
        let mut random = Random::new(seed, 20);
        let (yaw, [width, depth]) = (random.between(0.0, 90.0), rooms.map(|count| count as f32 * ROOM));
        let floor = format!("[[obstacle]]\nbox = [{width}, 1, {depth}]\nposition = [0, -0.5, 0]\nyaw = {yaw}\n");
        let mut building = Self { obstacles: floor, rooms, yaw, crates: Vec::new(), random };
        for side in [-0.5, 0.5] {
            building.wall(Vec3::X * width * side, true, depth, &[]);
            building.wall(Vec3::Z * depth * side, false, width, &[]);
        }
        building
    }

    fn wall(&mut self, middle: Vec3, runs_along_z: bool, length: f32, doorways: &[f32]) {
        let sides = doorways.iter().flat_map(|at| [at - DOORWAY * 0.5, at + DOORWAY * 0.5]);
        let ends: Vec<_> = [-length * 0.5 - 0.1].into_iter().chain(sides).chain([length * 0.5 + 0.1]).collect();
        for piece in ends.chunks(2) {
            let (along, long) = (piece[0].midpoint(piece[1]), piece[1] - piece[0]);
            let (way, size) = if runs_along_z { (Vec3::Z, [0.2, 3.0, long]) } else { (Vec3::X, [long, 3.0, 0.2]) };
            self.block(middle + way * along, size);
        }
    }

    fn block(&mut self, foot: Vec3, size: [f32; 3]) {
        let position = self.turned(foot).with_y(size[1] * 0.5);
        self.obstacles += &format!("[[obstacle]]\nbox = {size:?}\nposition = {position}\nyaw = {}\n", self.yaw);
    }

    fn turned(&self, point: Vec3) -> Vec3 {
        math::rotation_y(self.yaw.to_radians()) * point
    }

    fn middle(&self, room: usize) -> Vec3 {
        let along = |index: usize, count: usize| (index as f32 + 0.5 - count as f32 * 0.5) * ROOM;
        Vec3::new(along(room % self.rooms[0], self.rooms[0]), 0.0, along(room / self.rooms[0], self.rooms[1]))
    }

    fn offset(&mut self, most: f32) -> Vec3 {
        Vec3::new(self.random.between(-most, most), 0.0, self.random.between(-most, most))
    }

    /// A random free place on the floor of a room.
    pub(crate) fn place_in(&mut self, room: usize) -> Vec3 {
        loop {
            let place = self.middle(room) + self.offset(2.9);
            if self.crates.get(room).is_none_or(|it| (*it - place).abs().max_element() > 1.2) {
                return self.turned(place);
            }
        }
    }

    pub(crate) fn any_room(&mut self) -> usize {
        self.random.index(self.rooms[0] * self.rooms[1]).unwrap_or(0)
    }

    pub(crate) fn any_place(&mut self) -> Vec3 {
        let room = self.any_room();
        self.place_in(room)
    }
}

pub(crate) fn guard(name: &str, position: Vec3, more: &str) -> String {
    format!("[[agent]]\nname = '{name}'\nteam = 1\ncharacter = {{}}\nposition = {position}\n{more}\n")
}

/// A scene in which each walks from the first place of a pair to the second.
pub(crate) fn errands(obstacles: &str, errands: &[[Vec3; 2]], seconds: f32) -> String {
    let person =
        |(index, [from, post]): (usize, &[Vec3; 2])| guard(&index.to_string(), *from, &format!("patrol = [{post}]"));
    format!("duration = {seconds}\n{obstacles}{}", errands.iter().enumerate().map(person).collect::<String>())
}

/// Twelve people in six rooms, who each take the place of another across the building.
pub(crate) fn crossing(seed: u64) -> (String, Vec<[Vec3; 2]>) {
    let mut building = Building::new(seed, [3, 2]);
    let places: Vec<_> = (0..12).map(|index| building.place_in(index / 2)).collect();
    (building.obstacles, (0..12).map(|index| [places[index], places[11 - index]]).collect())
}

/// So many on each side, who swap halls.
pub(crate) fn swap(seed: u64, count: usize) -> (String, Vec<[Vec3; 2]>) {
    let building = Building::halls(seed);
    let place = |index: usize, side: f32| {
        Vec3::new(side * (5.0 + (index / 12) as f32 * 1.5), 0.0, (index % 12) as f32 * 1.5 - 8.25)
    };
    let pairs = (0..count * 2)
        .map(|it| [1.0, -1.0].map(|end| building.turned(place(it / 2, if it % 2 == 0 { end } else { -end }))));
    let pairs = pairs.collect();
    (building.obstacles, pairs)
}

/// Twenty rooms. Three guards hear of an intruder, who runs from there to another room and crouches.
///
/// They arrive once it has hidden, with nothing but that report. Unless they search, they go to random places in the
/// building, as fast as searchers do.
pub(crate) fn hiding(seed: u64, searches: bool) -> String {
    let mut building = Building::new(seed, [5, 4]);
    let (start, other) = (building.any_room(), building.any_room());
    let (seen_at, hideout) =
        (building.place_in(start), building.place_in(if other == start { (start + 10) % 20 } else { other }));
    let mut text = format!("duration = {}\n", HEAD_START + 120.0);
    for index in 0..3 {
        let name = format!("guard {index}");
        let (position, places) = (building.place_in(start), [(); 40].map(|()| building.any_place()));
        let trips =
            places.map(|Vec3 { x, y, z }| format!("{{ do = 'go_to({x}, {y}, {z})', optional = true }}")).join(", ");
        text += &format!("[[brain]]\nname = 'random {index}'\ntree = [{{ sequence = [{trips}] }}, 'look_about']\n");
        let brain = if searches { "guard".into() } else { format!("random {index}") };
        let keys = format!("brain = '{brain}'\nspawn_at = {HEAD_START}");
        let pace = if searches { "character = {}" } else { "character = { walk_speed = 3.15 }" };
        text += &guard(&name, position, &keys).replace("character = {}", pace);
        text += &format!(
            "[[script]]\nat = {HEAD_START}\ndo = 'signal'\nagent = '{name}'\ntarget = 'intruder'\nposition = {seen_at}\n"
        );
    }
    let Vec3 { x, y, z } = hideout;
    text + &building.obstacles
        + &format!(
            "[[agent]]\nname = 'intruder'\nteam = 2\ncharacter = {{}}\nposition = {seen_at}\nbrain = 'hider'\ntarget = false\n\
            [[brain]]\nname = 'hider'\ntree = {{ sequence = ['run_to({x}, {y}, {z})', 'crouch'] }}\n"
        )
}

/// Seconds.
pub(crate) const HEAD_START: f32 = 20.0;
