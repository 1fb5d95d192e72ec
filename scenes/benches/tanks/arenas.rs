//! Mirrored maps, on which one tank of each brain meets the simplest opponents.

use hulldown::{Random, Vec3};
use hulldown_scenes::Scene;

use super::grounds::parse;

/// It drives at its target, and stops to shoot.
const CHARGER: &str = "[[brain]]
name = 'charger'
[[brain.state]]
name = 'roam'
do = ['patrol', 'look_about']
transitions = [{ to = 'charge', when = 'has_target' }]
[[brain.state]]
name = 'charge'
do = ['pursue', 'shoot']
transitions = [{ to = 'roam', when = 'not has_target' }, { to = 'stand', when = 'has_shot' }]
[[brain.state]]
name = 'stand'
do = 'shoot'
transitions = [{ to = 'roam', when = 'not has_target' }, { to = 'charge', when = 'not has_shot' }]
";

type Generator = fn(&mut Arena);

/// The brains were tuned on the first three, and never on the others.
pub(crate) const ARENAS: [(&str, Generator); 6] = [
    ("scattered houses", houses),
    ("round hills", hills),
    ("even woods", woods),
    ("street towns", streets),
    ("ridges with farms", ridges),
    ("copses", copses),
];

/// Everything that is put in it is there twice, turned half round about the middle.
pub(crate) struct Arena {
    random: Random,
    /// From the middle to where each team starts.
    half: f32,
    obstacles: String,
    hills: Vec<String>,
}

impl Arena {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.random.between(low, high)
    }

    fn anywhere(&mut self) -> [f32; 2] {
        [self.between(-1.0, 1.0) * (self.half + 20.0), self.between(0.0, 80.0)]
    }

    /// Leaves the starting places free.
    fn put(&mut self, shape: &str, [x, z]: [f32; 2], radius: f32, yaw: f32) {
        if (x.abs() - self.half).abs() > radius + 5.0 || z.abs() > radius + 36.0 {
            for side in [1.0, -1.0] {
                self.obstacles +=
                    &format!("[[obstacle]]\n{shape}\nposition = [{}, 0, {}]\nyaw = {yaw}\n", x * side, z * side);
            }
        }
    }

    fn house(&mut self, place: [f32; 2], [width, depth]: [f32; 2], yaw: f32) {
        self.put(&format!("box = [{width}, 26, {depth}]"), place, width.hypot(depth) * 0.5, yaw);
    }

    fn tree(&mut self, place: [f32; 2], radius: f32) {
        self.put(&format!("cylinder = [{radius}, 24]"), place, radius, 0.0);
    }

    fn hill(&mut self, [x, z]: [f32; 2], radius: f32, height: f32) {
        let hill =
            |side: f32| format!("{{ position = [{}, {}], radius = {radius}, height = {height} }}", x * side, z * side);
        self.hills.extend([hill(1.0), hill(-1.0)]);
    }
}

fn houses(arena: &mut Arena) {
    for _ in 0..arena.between(8.0, 24.0) as u32 {
        let (place, size, yaw) =
            (arena.anywhere(), [(); 2].map(|()| arena.between(5.0, 16.0)), arena.between(0.0, 90.0));
        arena.house(place, size, yaw);
    }
}

fn hills(arena: &mut Arena) {
    for _ in 0..arena.between(5.0, 12.0) as u32 {
        let (place, radius, height) = (arena.anywhere(), arena.between(15.0, 35.0), arena.between(-2.0, 8.0));
        arena.hill(place, radius, height);
    }
}

fn woods(arena: &mut Arena) {
    for _ in 0..arena.between(40.0, 130.0) as u32 {
        let (place, radius) = (arena.anywhere(), arena.between(0.25, 0.9));
        arena.tree(place, radius);
    }
}

fn streets(arena: &mut Arena) {
    let block = arena.between(24.0, 36.0);
    for (column, row) in (-3..3).flat_map(|column| (0..3).map(move |row| (column, row))) {
        let place = [column, row].map(|it| (it as f32 + 0.5) * block);
        let size = [(); 2].map(|()| block - arena.between(9.0, 17.0));
        match arena.between(0.0, 1.0) {
            ..0.65 => arena.house(place, size, 0.0),
            ..0.8 => arena.house(place, [size[0], 0.6], 90.0 * (row % 2) as f32),
            _ => {}
        }
    }
}

fn ridges(arena: &mut Arena) {
    for _ in 0..3 {
        let ([x, z], (sin, cos), height) =
            (arena.anywhere(), arena.between(0.0, 3.2).sin_cos(), arena.between(1.5, 4.0));
        for along in [-24.0, -12.0, 0.0, 12.0, 24.0] {
            arena.hill([x + cos * along, z + sin * along], 20.0, height);
        }
        let (farm, yaw) = (arena.anywhere(), arena.between(0.0, 90.0));
        arena.house(farm, [7.0, 11.0], yaw);
    }
}

fn copses(arena: &mut Arena) {
    for _ in 0..arena.between(5.0, 10.0) as u32 {
        let (middle, spread) = (arena.anywhere(), arena.between(8.0, 22.0));
        for _ in 0..12 {
            let (place, radius) = (middle.map(|along| along + arena.between(-spread, spread)), arena.between(0.2, 0.6));
            arena.tree(place, radius);
        }
        let boulder = arena.anywhere();
        arena.put("ball = 2.6", boulder, 2.6, 0.0);
    }
}

/// Team 1 has one of each of `brains`, and team 2 the chargers. They take turns to be first in the file.
pub(crate) fn against_chargers(generator: Generator, brains: [&str; 3], chargers: usize, seed: u64) -> Scene {
    let mut random = Random::new(seed, 4);
    let mut arena = Arena { half: random.between(65.0, 110.0), random, obstacles: String::new(), hills: Vec::new() };
    generator(&mut arena);
    let (gap, mut teams) =
        (arena.between(10.0, 22.0), [(1, -1.0, brains.to_vec()), (2, 1.0, vec!["charger"; chargers])]);
    teams[0].2.rotate_left(seed as usize % 3);
    teams.rotate_left(seed as usize % 2);
    let ground = format!(
        "heightfield = {{ size = [{}, 240], cells = 80, hills = [{}] }}",
        arena.half * 2.0 + 100.0,
        arena.hills.join(", ")
    );
    let ground = if arena.hills.is_empty() { "plane = true" } else { &ground };
    let mut text = format!("duration = 180\n{CHARGER}[[obstacle]]\n{ground}\n{}", arena.obstacles);
    for (team, side, brains) in teams {
        for (index, brain) in brains.iter().enumerate() {
            let place =
                Vec3::new(arena.half * side, 3.0, (index as f32 - (brains.len() - 1) as f32 * 0.5) * gap * side);
            text += &format!(
                "[[agent]]\nname = '{brain} {index}'\nteam = {team}\nvehicle = 'tank'\nbrain = '{brain}'\nposition = {place}\nfacing = [{}, 0, 0]\n",
                -side
            );
        }
    }
    parse(&text, seed)
}
