//! The scenes that are timed, as text.

use hulldown::{Random, Vec3};

use crate::levels::{Level, obstacle};

const TANK_BRAINS: [&str; 3] = ["assault", "defensive", "tactical"];

/// What people do on a level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Encounter {
    /// Guards walk their rounds.
    Patrol,
    /// All hunt an intruder whom they cannot find.
    Search,
    /// Two teams of riflemen, who hear round corners.
    Gunfight,
    /// Like a patrol, but no two are equally tall.
    Heights,
}

fn shuffled(places: &[Vec3], random: &mut Random) -> Vec<Vec3> {
    let mut places = places.to_vec();
    places.sort_by_cached_key(|_| random.bits());
    places
}

fn any(places: &[Vec3], random: &mut Random) -> Vec3 {
    places[random.index(places.len()).unwrap_or_default()]
}

fn agent(index: usize, team: usize, feet: Vec3, keys: &str) -> String {
    format!("[[agent]]\nname = 'a{index}'\nteam = {team}\nposition = {}\n{keys}\n", feet + Vec3::Y * 0.9)
}

fn ground(side: f32) -> String {
    obstacle(Vec3::new(side, 1.0, side), Vec3::Y * -0.5, 0.0)
}

pub(crate) fn on_level(encounter: Encounter, count: usize, level: &Level, seed: u64) -> String {
    let (mut random, mut text) = (Random::new(seed, 25), format!("duration = 20\n{}", level.obstacles));
    for (index, place) in shuffled(&level.floor, &mut random).into_iter().take(count).enumerate() {
        let (team, keys) = match encounter {
            Encounter::Gunfight => (1 + index % 2, "character = { range = 20 }\nhealth = 500".to_owned()),
            Encounter::Heights => {
                (1, format!("character = {{ height = {} }}", 1.7 + 0.1 * index as f32 / count as f32))
            }
            Encounter::Patrol | Encounter::Search => (1, "character = {}".to_owned()),
        };
        let [a, b, c] = [(); 3].map(|()| any(&level.floor, &mut random));
        text += &agent(index, team, place, &format!("{keys}\nbrain = 'guard'\npatrol = [{a}, {b}, {c}]"));
    }
    if encounter == Encounter::Search {
        text += "[[agent]]\nname = 'thief'\nteam = 2\nposition = [0, -500, 0]\n";
        let place = any(&level.floor, &mut random) + Vec3::Y * 0.9;
        for index in 0..count.min(level.floor.len()) {
            text += &format!(
                "[[script]]\nat = 1\ndo = 'signal'\nagent = 'a{index}'\ntarget = 'thief'\nposition = {place}\n"
            );
        }
    }
    text
}

/// Two teams of riflemen and tanks, four to one, in a town that grows with their number.
pub(crate) fn mixed(count: usize, seed: u64) -> String {
    let (mut random, half) = (Random::new(seed, 26), (count as f32).sqrt() * 16.0);
    let (lots, mut streets) = ((half / 20.0) as i32, Vec::new());
    let mut text = format!("duration = 12\n{}", ground(half * 2.0 + 60.0));
    for x in (-lots..=lots).map(|lot| lot as f32 * 20.0) {
        for z in (-lots..=lots).map(|lot| lot as f32 * 20.0) {
            text += &obstacle(Vec3::new(8.0, 5.0, 8.0), Vec3::new(x + 10.0, 2.5, z + 10.0), random.between(0.0, 90.0));
        }
        streets.extend((-2 * lots..2 * lots).map(|z| Vec3::new(x, 0.0, z as f32 * 10.0)));
    }
    for (index, place) in shuffled(&streets, &mut random).into_iter().take(count).enumerate() {
        let [a, b] = [(); 2].map(|()| any(&streets, &mut random));
        let keys = match index % 5 {
            0 => format!("vehicle = 'tank'\nbrain = '{}'", TANK_BRAINS[random.index(3).unwrap_or_default()]),
            _ => format!("character = {{ range = 20 }}\nbrain = 'guard'\npatrol = [{a}, {b}]"),
        };
        text += &agent(index, 1 + index % 2, place, &keys);
    }
    text
}

/// Two lines of tanks 120 m apart, in a town whose whole square is the play area.
pub(crate) fn tanks(count: usize, side: f32, seed: u64) -> String {
    let (mut random, lots) = (Random::new(seed, 27), (side / 90.0) as i32);
    let mut text = format!("duration = 30\n{}", ground(side + 160.0));
    for (x, z) in (-lots..lots).flat_map(|x| (-lots..lots).map(move |z| (x, z))) {
        let size = Vec3::new(random.between(6.0, 12.0), 8.0, random.between(6.0, 12.0));
        let [x, z] = [x, z].map(|lot| (lot as f32 + random.between(0.3, 0.7)) * 45.0);
        text += &obstacle(size, Vec3::new(x, 4.0, z), random.between(0.0, 90.0));
    }
    for index in 0..count {
        let (sign, file) = ((index % 2) as f32 * 2.0 - 1.0, (index / 2) as f32 - count as f32 / 4.0);
        let keys = format!("vehicle = 'tank'\nfacing = [{}, 0, 0]\nbrain = '{}'", -sign, TANK_BRAINS[index / 2 % 3]);
        text += &agent(index, 1 + index % 2, Vec3::new(sign * 60.0, 0.1, file * 12.0), &keys);
    }
    for (index, corner) in [-side / 2.0, side / 2.0].into_iter().enumerate() {
        text += &agent(count + index, 0, Vec3::new(corner, 0.1, corner), "vehicle = 'tank'\nlife = 'dead'");
    }
    text
}

/// One to each 10 m² of open ground, in random order.
fn spots(count: usize, random: &mut Random) -> (String, Vec<Vec3>) {
    let (side, across) = ((count as f32 * 10.0).sqrt(), (count as f32).sqrt().ceil() as usize);
    let mut along =
        |index: usize| (index as f32 + random.between(0.2, 0.8)) * (side - 2.0) / across as f32 + 1.0 - side / 2.0;
    let spots: Vec<_> = (0..across * across).map(|it| Vec3::new(along(it / across), 0.0, along(it % across))).collect();
    (ground(side), shuffled(&spots, random).into_iter().take(count).collect())
}

/// People without senses cross open ground.
pub(crate) fn plaza(count: usize, seed: u64) -> String {
    let mut random = Random::new(seed, 28);
    let (ground, starts) = spots(count, &mut random);
    let mut text = format!("duration = 3\nbrain = [{{ name = 'walker', tree = 'patrol' }}]\n{ground}");
    let numb = "sight = false\nhearing = false\nawareness = false\nradio = false\nnotice = false";
    for (index, (start, goal)) in starts.iter().zip(shuffled(&starts, &mut random)).enumerate() {
        text += &agent(index, 1, *start, &format!("character = {{}}\nbrain = 'walker'\npatrol = [{goal}]\n{numb}"));
    }
    text
}

/// Two teams of brawlers, mingled on open ground.
pub(crate) fn brawl(count: usize, seed: u64) -> String {
    let (ground, starts) = spots(count, &mut Random::new(seed, 29));
    let brawler =
        |(index, place)| agent(index, 1 + index % 2, place, "character = {}\nbrain = 'brawler'\nhealth = 500");
    format!("duration = 4\n{ground}{}", starts.into_iter().enumerate().map(brawler).collect::<String>())
}

/// Two teams of sentries, one to each 100 m², who report all whom they see to the friends within 50 m.
pub(crate) fn radio(count: usize, seed: u64) -> String {
    let (mut random, half) = (Random::new(seed, 30), (count as f32 * 25.0).sqrt());
    let senses =
        "brain = 'sentry'\nsight = { range = 40, fov = 120 }\nmemory = {}\nradio = { range = 50, share = true }";
    let sentry = |index| {
        let [x, z, ahead, aside] = [half, half, 1.0, 1.0].map(|most| random.between(-most, most));
        agent(index, 1 + index % 2, Vec3::new(x, 0.0, z), &format!("{senses}\nfacing = [{aside}, 0, {ahead}]"))
    };
    format!("duration = 3\n{}", (0..count).map(sentry).collect::<String>())
}

/// Five guards on their rounds in the middle of a square of rooms, which have a gap at each corner.
pub(crate) fn rooms(side: usize, seed: u64) -> String {
    const ROOM: f32 = 7.0;
    let (mut random, half) = (Random::new(seed, 33), side as f32 * 0.5);
    let mut text = format!("duration = 5\n{}", ground(side as f32 * ROOM));
    for room in 0..side * side {
        let corner = Vec3::new((room / side) as f32 - half, 0.0, (room % side) as f32 - half) * ROOM;
        text += &obstacle(Vec3::new(ROOM - 2.0, 3.0, 0.2), corner + Vec3::new(ROOM * 0.5, 1.5, 0.0), 0.0);
        text += &obstacle(Vec3::new(0.2, 3.0, ROOM - 2.0), corner + Vec3::new(0.0, 1.5, ROOM * 0.5), 0.0);
    }
    for index in 0..5 {
        let mut along = || (random.between(-2.0, 2.0).floor() + 0.5) * ROOM;
        let [start, a, b] = [(); 3].map(|()| Vec3::new(along(), 0.0, along()));
        text += &agent(index, 1, start, &format!("character = {{}}\nbrain = 'guard'\npatrol = [{a}, {b}]"));
    }
    text
}
