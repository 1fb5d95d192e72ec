//! Mirrored villages with houses and low walls.

use hulldown::Random;
use hulldown_scenes::Scene;

use crate::grounds::parse;

/// It has a soldier's rifle and senses, but only closes in and shoots.
const RIFLEMAN: &str = "[[kind]]
name = 'rifleman'
brain = 'rifleman'
character = { range = 100 }
sight = { range = 120, fov = 140, near = 2, zones = [] }
hearing = { range = 40 }
awareness = { detect_time = 0.3, alert_gain = 1 }
notice = false
radio = { range = 150, share = true }
target = { lose_internal = 40, lose_external = 40 }
[[brain]]
name = 'rifleman'
state = [
  { name = 'roam', do = ['patrol', 'look_about'], transitions = [{ to = 'fight', when = 'has_target' }] },
  { name = 'fight', do = ['close_in', 'attack'], transitions = [{ to = 'roam', when = 'not has_target' }] },
]
";
/// From the middle to where each side starts, in metres.
const HALF: f32 = 62.0;

type Generator = fn(&mut Village);

/// The soldier was tuned on the first two, and never on the last.
pub(crate) const VILLAGES: [(&str, Generator); 3] =
    [("hamlets", hamlet), ("street villages", street), ("walled farms", farms)];

/// Everything that is put in it is there twice, turned half round about its middle.
pub(crate) struct Village {
    random: Random,
    /// How far north of the origin its middle is.
    north: f32,
    text: String,
}

impl Village {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.random.between(low, high)
    }

    fn anywhere(&mut self) -> [f32; 2] {
        [self.between(-HALF, HALF) * 0.9, self.between(1.0, 35.0)]
    }

    fn put(&mut self, [width, height, depth]: [f32; 3], [x, z]: [f32; 2], yaw: f32) {
        for side in [1.0, -1.0] {
            let place = [x * side, height / 2.0, z * side - self.north];
            self.text +=
                &format!("[[obstacle]]\nbox = [{width}, {height}, {depth}]\nposition = {place:?}\nyaw = {yaw}\n");
        }
    }

    fn house(&mut self, place: [f32; 2], yaw: f32) {
        let size = [self.between(5.0, 9.0), 5.0, self.between(5.0, 9.0)];
        self.put(size, place, yaw);
    }

    fn wall(&mut self, length: f32, place: [f32; 2], yaw: f32) {
        let height = self.between(1.1, 1.35);
        self.put([length, height, 0.4], place, yaw);
    }
}

fn hamlet(village: &mut Village) {
    for index in 0..village.between(16.0, 28.0) as u32 {
        let (place, yaw, length) = (village.anywhere(), village.between(0.0, 180.0), village.between(4.0, 10.0));
        if index % 3 == 0 { village.house(place, yaw) } else { village.wall(length, place, yaw) }
    }
}

fn street(village: &mut Village) {
    for plot in -3..3 {
        let (x, z) = ((plot as f32 + 0.5) * 17.0, village.between(11.0, 16.0));
        if village.between(0.0, 1.0) < 0.75 {
            village.house([x, z], 0.0);
        }
        let (length, front) = (village.between(5.0, 9.0), village.between(6.0, 10.0));
        village.wall(length, [x + 8.0, front], 90.0);
        village.wall(length, [x, z + 12.0], 0.0);
    }
}

fn farms(village: &mut Village) {
    for _ in 0..village.between(4.0, 7.0) as u32 {
        let ([x, z], yaw, yard) = (village.anywhere(), village.between(0.0, 360.0), village.between(7.0, 11.0));
        let (sin, cos) = yaw.to_radians().sin_cos();
        village.house([x, z], yaw);
        village.wall(yard, [x + sin * yard, z + cos * yard], yaw);
        village.wall(yard, [x + cos * yard, z - sin * yard], yaw + 90.0);
        village.wall(yard * 0.6, [x - cos * yard, z + sin * yard], yaw + 90.0);
    }
}

fn built(generator: Generator, seed: u64, north: f32) -> String {
    let mut village = Village { random: Random::new(seed, 5), north, text: String::new() };
    generator(&mut village);
    village.text
}

/// Team 1 are soldiers, and team 2 riflemen. Both patrol through the village, and they take turns to be first in the file.
pub(crate) fn six_against_six(generator: Generator, seed: u64) -> Scene {
    let mut text = format!(
        "duration = 240\ntick_rate = 30\n{RIFLEMAN}[[obstacle]]\nplane = true\n{}",
        built(generator, seed, 0.0)
    );
    let mut teams = [(1, -1.0, "character = {}\nbrain = 'soldier'"), (2, 1.0, "kind = 'rifleman'")];
    teams.rotate_left(seed as usize % 2);
    for ((team, side, keys), index) in teams.into_iter().flat_map(|team| (0..6).map(move |index| (team, index))) {
        let (x, z) = ((HALF + 5.0) * side, (index as f32 - 2.5) * 5.0 * side);
        text += &format!(
            "[[agent]]\nname = '{team}.{index}'\nteam = {team}\n{keys}\nposition = [{x}, 1, {z}]\nfacing = [{}, 0, 0]\n\
             patrol = [[{}, 0, {z}], [{x}, 0, {z}]]\n",
            -side, -x
        );
    }
    parse(&text, seed)
}

/// So many villages in a row, each of which two tanks and eight soldiers attack and as many defend. Nobody dies.
pub(crate) fn front(villages: u32) -> Scene {
    let mut text = "duration = 20\ndefaults = { health = 5000 }\n[[obstacle]]\nplane = true\n".to_owned();
    for village in 0..villages {
        let north = village as f32 * 150.0;
        text += &built(hamlet, 0, north);
        for (team, index) in [1, 2].into_iter().flat_map(|team| (0..10).map(move |index| (team, index))) {
            let (side, task) = if team == 1 { (-1.0, "take") } else { (1.0, "hold") };
            let body = if index % 5 == 2 { "vehicle = 'tank'" } else { "character = {}\nbrain = 'soldier'" };
            text += &format!(
                "[[agent]]\nname = '{village}.{team}.{index}'\nteam = {team}\n{body}\nposition = [{}, 1, {}]\n\
                 facing = [{}, 0, 0]\ntask = {{ {task} = [20, 0, {}] }}\n",
                (HALF + 5.0) * side,
                (index as f32 - 4.5) * 6.0 - north,
                -side,
                -north
            );
        }
    }
    parse(&text, 0)
}
