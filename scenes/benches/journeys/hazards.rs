//! Each kind of trouble on the way, in a layout that is new for each seed and lies at any angle.

use hulldown::rapier3d::math::Rotation;
use hulldown::{Random, Vec3};

use super::tally::errand;

type Hazard = fn(u64) -> String;

pub(crate) const ALL: [(&str, Hazard); 8] = [
    ("a blind alley", blind_alley),
    ("a corner above a drop", corner),
    ("a gate that shuts", gate_shuts),
    ("a gate that opens", gate_opens),
    ("a parked friend in a gate", parked_friend),
    ("wrecks in a gate", wrecks),
    ("traffic in a gate", gate_traffic),
    ("traffic on a bridge", bridge_traffic),
];

struct Layout {
    random: Random,
    yaw_degrees: f32,
    text: String,
}

impl Layout {
    fn new(seed: u64, seconds: u32) -> Self {
        let mut random = Random::new(seed, 14);
        Self { yaw_degrees: random.between(0.0, 360.0), random, text: format!("duration = {seconds}\n") }
    }

    fn on_plane(seed: u64, seconds: u32) -> Self {
        let mut layout = Self::new(seed, seconds);
        layout.text += "[[obstacle]]\nplane = true\n";
        layout
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.random.between(low, high)
    }

    fn vehicle(&mut self) -> &'static str {
        if self.between(0.0, 1.0) < 0.5 { "tank" } else { "car" }
    }

    fn at(&self, [x, z]: [f32; 2]) -> Vec3 {
        Rotation::from_rotation_y(self.yaw_degrees.to_radians()) * Vec3::new(x, 0.0, z)
    }

    /// A box that is 5 m high, with its top at `top`.
    fn block(&mut self, [west, east]: [f32; 2], [north, south]: [f32; 2], top: f32, keys: &str) {
        let (middle, yaw) = (self.at([west.midpoint(east), north.midpoint(south)]).with_y(top - 2.5), self.yaw_degrees);
        let size = [(east - west).abs(), 5.0, (south - north).abs()];
        self.text += &format!("[[obstacle]]\nbox = {size:?}\nposition = {middle}\nyaw = {yaw}\n{keys}\n");
    }

    /// A long wall with a gate in the middle, and perhaps another far along it. It gives the wall's half thickness.
    fn wall(&mut self, half_gate: f32, has_other: bool) -> f32 {
        let (half, other) = (self.between(0.5, 5.0), self.between(25.0, 80.0));
        let shut = if has_other { [other, other + 9.0] } else { [other; 2] };
        for stretch in [[-180.0, -half_gate], [half_gate, shut[0]], [shut[1], 180.0]] {
            self.block([-half, half], stretch, 5.0, "");
        }
        half
    }

    fn send(&mut self, name: &str, vehicle: &str, places: [[f32; 2]; 3], keys: &str) {
        self.text += &errand(name, vehicle, places.map(|place| self.at(place)), keys);
    }

    /// Sends one vehicle from west to east.
    fn cross(mut self) -> String {
        let [from, goal] = [-1.0, 1.0].map(|side| [side * self.between(40.0, 65.0), self.between(-10.0, 10.0)]);
        let vehicle = self.vehicle();
        self.send("driver", vehicle, [from, [1.0, 0.0], goal], "");
        self.text
    }

    /// A vehicle that keeps trying to reach its post.
    fn post(&mut self, name: &str, vehicle: &str, from: [f32; 2], goal: [f32; 2]) {
        let (facing, from, goal) = (self.at([-from[0], 0.0]), self.at(from) + Vec3::Y, self.at(goal));
        self.text += &format!(
            "[[agent]]\nname = '{name}'\nteam = 1\nvehicle = '{vehicle}'\nposition = {from}\nfacing = {facing}\npatrol = [{goal}]\n"
        );
    }

    fn stand(&mut self, name: &str, place: [f32; 2], keys: &str) {
        let (place, facing) = (self.at(place) + Vec3::Y, self.at([1.0, 0.0]));
        self.text +=
            &format!("[[agent]]\nname = '{name}'\nvehicle = 'tank'\nposition = {place}\nfacing = {facing}\n{keys}\n");
    }

    /// From two to eight vehicles on each side, which all cross to the other.
    fn traffic(mut self) -> String {
        let (count, is_mixed, usual) = (self.between(2.0, 9.0) as u32, self.between(0.0, 1.0) < 0.3, self.vehicle());
        for (index, side) in (0..count).flat_map(|index| [(index, 1.0), (index, -1.0)]) {
            let (row, z) = ((index / 4) as f32 * 14.0, (index % 4) as f32 * 14.0 - 21.0);
            let (x, vehicle) = (50.0 + row + self.between(0.0, 5.0), if is_mixed { self.vehicle() } else { usual });
            self.post(&format!("{index} from {side}"), vehicle, [side * x, z], [side * (row - 130.0), z]);
        }
        self.text
    }
}

fn blind_alley(seed: u64) -> String {
    let mut layout = Layout::on_plane(seed, 80);
    let vehicle = layout.vehicle();
    let (half, length) =
        (layout.between(2.5, 3.2) * if vehicle == "car" { 0.9 } else { 1.0 }, layout.between(12.0, 45.0));
    for side in [-1.0, 1.0] {
        layout.block([0.0, length + 2.0], [side * half, side * (half + 3.0)], 5.0, "");
    }
    layout.block([length, length + 2.0], [-half, half], 5.0, "");
    let goal = [layout.between(-40.0, 60.0), layout.between(12.0, 30.0)];
    layout.send("driver", vehicle, [[length - 4.0, 0.0], [1.0, 0.0], goal], "");
    layout.text
}

fn corner(seed: u64) -> String {
    let mut layout = Layout::new(seed, 90);
    let (vehicle, half, speed) = (layout.vehicle(), layout.between(3.0, 5.0), layout.between(9.0, 25.0));
    let (run, on) = (layout.between(60.0, 140.0), if seed.is_multiple_of(2) { 50.0 } else { -50.0 });
    layout.block([-run - 5.0, half], [-half, half], 0.0, "");
    layout.block([-half, half], [0.0, on * 1.1], 0.0, "");
    layout.send("driver", vehicle, [[-run, 0.0], [1.0, 0.0], [0.0, on]], &format!("chassis = {{ speed = {speed} }}"));
    layout.text
}

fn gate_shuts(seed: u64) -> String {
    let mut layout = Layout::on_plane(seed, 100);
    let (half, when) = (layout.wall(5.0, true), layout.between(1.0, 3.2));
    let door = "name = 'gate'\ndoor = 'open'\n[[script]]\ndo = 'door'\nobstacle = 'gate'\nstate = 'shut'\nat";
    layout.block(
        [-half, half],
        [-5.0, 5.0],
        5.0,
        &format!("{} = {when}", if seed.is_multiple_of(2) { door } else { "spawn_at" }),
    );
    layout.cross()
}

fn gate_opens(seed: u64) -> String {
    let when = Random::new(seed, 15).between(2.0, 90.0);
    let mut layout = Layout::on_plane(seed, when as u32 + 25);
    for side in [-1.0, 1.0] {
        layout.block([0.0, 2.0], [side * 5.0, side * 20.0], 5.0, "");
        layout.block([0.0, 40.0], [side * 20.0, side * 22.0], 5.0, "");
    }
    layout.block([40.0, 42.0], [-22.0, 22.0], 5.0, "");
    let (door, command) =
        if seed.is_multiple_of(2) { ("door = 'shut'", "'door'\nstate = 'open'") } else { ("", "'remove'") };
    let keys = format!("name = 'gate'\n{door}\n[[script]]\nat = {when}\nobstacle = 'gate'\ndo = {command}");
    layout.block([0.0, 2.0], [-5.0, 5.0], 5.0, &keys);
    let (vehicle, from, goal) =
        (layout.vehicle(), [-30.0, layout.between(-20.0, 20.0)], [layout.between(12.0, 30.0), 0.0]);
    layout.post("driver", vehicle, from, goal);
    layout.text
}

fn parked_friend(seed: u64) -> String {
    let mut layout = Layout::on_plane(seed, 120);
    let half_gate = layout.between(2.7, 3.8);
    layout.wall(half_gate, true);
    layout.stand(
        "parked",
        [0.0, 0.0],
        if seed.is_multiple_of(2) { "team = 1" } else { "team = 1\nchassis = { speed = 0 }" },
    );
    layout.cross()
}

fn wrecks(seed: u64) -> String {
    let mut layout = Layout::on_plane(seed, 120);
    let (half_gate, count) = (layout.between(3.8, 5.0), layout.between(2.0, 8.0) as u32);
    layout.wall(half_gate, true);
    for index in 0..count {
        layout.stand(
            &format!("wreck {index}"),
            [(index / 2) as f32 * 5.2, (index % 2) as f32 * 3.8 - 1.9],
            "life = 'dead'",
        );
    }
    layout.cross()
}

fn gate_traffic(seed: u64) -> String {
    let mut layout = Layout::on_plane(seed, 240);
    let half_gate = layout.between(2.8, 5.0);
    layout.wall(half_gate, false);
    layout.traffic()
}

fn bridge_traffic(seed: u64) -> String {
    let mut layout = Layout::new(seed, 240);
    let (half_width, half_length) = (layout.between(2.8, 7.5), layout.between(8.0, 25.0));
    for side in [-1.0, 1.0] {
        layout.block([side * half_length, side * 160.0], [-80.0, 80.0], 0.0, "");
    }
    layout.block([-half_length - 1.0, half_length + 1.0], [-half_width, half_width], 0.0, "");
    layout.traffic()
}
