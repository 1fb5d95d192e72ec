//! Random scenes of people and vehicles, with doors, links, platforms, crates, spawns and deaths.

use std::fmt::Write;

use hulldown::{Random, Vec3, math};

const ROOM: f32 = 7.0;
pub(crate) const SECONDS: f32 = 40.0;

/// A scene as it is being written. All its places are turned by one angle, so that nothing lies along the grid of a mesh.
pub(crate) struct Layout {
    text: String,
    random: Random,
    yaw: f32,
    /// Where people may start and be sent.
    places: Vec<Vec3>,
}

impl Layout {
    /// A house of four rooms, a tower with a ladder and a drop, and a terrace with a lift, in a walled yard with a trolley.
    pub(crate) fn yard(seed: u64) -> String {
        let mut random = Random::new(seed, 30);
        let mut layout = Self { text: String::new(), yaw: random.between(0.0, 90.0), random, places: Vec::new() };
        layout.block(Vec3::NEG_Y, [70.0, 1.0, 70.0], "");
        for side in [-35.0, 35.0] {
            layout.block(Vec3::X * side, [1.0, 4.0, 71.0], "");
            layout.block(Vec3::Z * side, [71.0, 4.0, 1.0], "");
        }
        layout.house();
        layout.tower();
        layout.terrace();
        let [west, east] = [-9.0, 9.0].map(|x| layout.turned(Vec3::new(x, 0.8, -12.0)));
        let time = layout.random.between(6.0, 14.0);
        let path = format!(
            "[{{ position = {west} }}, {{ at = {time}, position = {east} }}, {{ at = {}, position = {west} }}]",
            time * 2.0
        );
        layout.line(format!("[[obstacle]]\nbox = [2, 1.6, 1.4]\nyaw = {}\nloop = true\npath = {path}", layout.yaw));
        for _ in 0..8 {
            let place = Vec3::new(layout.random.between(-12.0, 12.0), 0.0, layout.random.between(9.0, 28.0));
            layout.places.push(layout.turned(place));
        }
        for index in 0..layout.random.index(3).unwrap_or(0) {
            layout.vehicle(index);
        }
        layout.peopled()
    }

    /// People and crates at some of the `places` of a level.
    pub(crate) fn level(seed: u64, obstacles: &str, places: &[Vec3]) -> String {
        Self { text: obstacles.to_owned(), random: Random::new(seed, 31), yaw: 0.0, places: places.to_vec() }.peopled()
    }

    fn peopled(mut self) -> String {
        let count = 6 + self.random.index(6).unwrap_or(0);
        for index in 0..count {
            let (start, patrol) = (self.place() + Vec3::Y, [(); 3].map(|()| self.place().to_string()).join(", "));
            let brain = if self.random.fraction() < 0.7 { "guard" } else { "brawler" };
            let range = if self.random.fraction() < 0.3 { 20 } else { 0 };
            // Most enemies come late, so that there is time to walk as well as to fight.
            let (team, spawn_at) = if index % 3 == 2 { (2, self.random.between(5.0, 30.0)) } else { (1, 0.0) };
            self.line(format!(
                "[[agent]]\nname = 'person {index}'\nteam = {team}\nbrain = '{brain}'\ncharacter = {{ range = {range} }}\n\
                position = {start}\npatrol = [{patrol}]\nspawn_at = {spawn_at}"
            ));
        }
        for _ in 0..3 {
            let (place, time) = (self.place() + Vec3::Y * 0.6, self.time());
            self.line(format!("[[obstacle]]\nbox = [1.2, 1.2, 1.2]\nposition = {place}\nspawn_at = {time}"));
        }
        let (time, victim) = (self.time(), self.random.index(2).unwrap_or(0));
        self.line(format!("[[script]]\nat = {time}\ndo = 'set'\nagent = 'person {victim}'\nlife = 'dead'"));
        format!("duration = {SECONDS}\ntick_rate = 30\nseed = {}\n{}", self.random.index(1000).unwrap_or(0), self.text)
    }

    fn house(&mut self) {
        let mut doors = 0;
        for (line, half, runs_along_z) in [-1.0, 0.0, 1.0]
            .into_iter()
            .flat_map(|line| [(line, -0.5, false), (line, 0.5, false), (line, -0.5, true), (line, 0.5, true)])
        {
            let place = |along: f32| {
                if runs_along_z { Vec3::new(line * ROOM, 0.0, along) } else { Vec3::new(along, 0.0, line * ROOM) }
            };
            let size = |long: f32, thick: f32| if runs_along_z { [thick, 3.0, long] } else { [long, 3.0, thick] };
            let (middle, width) = (half * ROOM + self.random.between(-2.0, 2.0), self.random.between(0.8, 1.4));
            for (from, to) in [((half - 0.5) * ROOM, middle - width * 0.5), (middle + width * 0.5, (half + 0.5) * ROOM)]
            {
                self.block(place(from.midpoint(to)), size(to - from, 0.2), "");
            }
            if self.random.fraction() < 0.6 {
                doors += 1;
                let [first, later] =
                    [(); 2].map(|()| ["open", "shut", "shut", "locked"][self.random.index(4).unwrap_or(0)]);
                self.block(place(middle), size(width, 0.1), &format!("name = 'door {doors}'\ndoor = '{first}'"));
                let time = self.time();
                self.line(format!(
                    "[[script]]\nat = {time}\ndo = 'door'\nobstacle = 'door {doors}'\nstate = '{later}'"
                ));
            }
        }
        for room in 0..8 {
            let [x, z] =
                [room % 2, room / 2 % 2].map(|side| (side as f32 - 0.5) * ROOM + self.random.between(-2.5, 2.5));
            self.places.push(self.turned(Vec3::new(x, 0.0, z)));
        }
    }

    fn tower(&mut self) {
        let height = self.random.between(3.0, 6.0);
        self.block(Vec3::X * -15.0, [6.0, height, 6.0], "");
        self.link("kind = 'ladder'", Vec3::X * -11.5, Vec3::new(-12.6, height, 0.0));
        self.link("kind = 'drop'", Vec3::new(-15.0, height, 2.4), Vec3::new(-15.0, 0.0, 4.0));
        self.places.extend([-1.5, 1.5].map(|z| self.turned(Vec3::new(-16.0, height, z))));
    }

    fn terrace(&mut self) {
        let (height, pause) = (self.random.between(3.0, 6.0), self.random.between(2.5, 4.0));
        self.block(Vec3::X * 18.0, [6.0, height, 8.0], "");
        let [down, up] = [0.0, height].map(|level| self.turned(Vec3::new(13.7, level - 0.05, 0.0)));
        let stops = [(0.0, down), (pause, down), (pause + 3.0, up), (pause * 2.0 + 3.0, up), (pause * 2.0 + 6.0, down)];
        let path = stops.map(|(at, position)| format!("{{ at = {at}, position = {position} }}")).join(", ");
        self.line(format!(
            "[[obstacle]]\nname = 'lift'\nbox = [2.5, 0.2, 2.5]\nyaw = {}\nloop = true\npath = [{path}]",
            self.yaw
        ));
        self.link("platform = 'lift'", Vec3::X * 11.6, Vec3::new(15.8, height, 0.0));
        self.places.extend([-2.0, 2.0].map(|z| self.turned(Vec3::new(19.0, height, z))));
    }

    fn vehicle(&mut self, index: usize) {
        let (side, kind) = (index as f32 * 2.0 - 1.0, if self.random.fraction() < 0.7 { "tank" } else { "car" });
        let [start, end] = [side, -side].map(|side| Vec3::new(side * 22.0, 1.0, self.random.between(14.0, 24.0)));
        let (start, end, team) = (self.turned(start), self.turned(end), 1 + self.random.index(2).unwrap_or(0) * index);
        self.line(format!("[[agent]]\nname = 'vehicle {index}'\nteam = {team}\nvehicle = '{kind}'\nposition = {start}\npatrol = [{end}, {start}]"));
    }

    fn link(&mut self, keys: &str, from: Vec3, to: Vec3) {
        self.line(format!("[[link]]\n{keys}\nfrom = {}\nto = {}", self.turned(from), self.turned(to)));
    }

    fn block(&mut self, foot: Vec3, size: [f32; 3], more: &str) {
        let position = self.turned(foot + Vec3::Y * size[1] * 0.5);
        self.line(format!("[[obstacle]]\nbox = {size:?}\nposition = {position}\nyaw = {}\n{more}", self.yaw));
    }

    fn line(&mut self, line: String) {
        // Writing to a string cannot fail.
        _ = writeln!(self.text, "{line}");
    }

    fn turned(&self, point: Vec3) -> Vec3 {
        math::rotation_y(self.yaw.to_radians()) * point
    }

    fn place(&mut self) -> Vec3 {
        self.places[self.random.index(self.places.len()).unwrap_or(0)]
    }

    fn time(&mut self) -> f32 {
        self.random.between(1.0, SECONDS - 5.0)
    }
}
