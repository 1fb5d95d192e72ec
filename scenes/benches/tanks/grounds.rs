//! The scenes that tanks are tried in.

use hulldown::nav::PathRules;
use std::path::Path;

use hulldown::{Random, Vec3};
use hulldown_scenes::{Scene, Simulation};

/// The levels under `$HULLDOWN_LEVELS`, each with the middle and the half width of its play area.
pub(crate) const LEVELS: [(&str, Vec3, f32); 2] =
    [("recast/undulating.obj", Vec3::new(5049.0, 0.0, 5049.0), 42.0), ("godot/town_model.gltf", Vec3::ZERO, 52.0)];

const HEADER: &str = "duration = 180\ndefaults = { vehicle = 'tank' }\n";
const PLANE: &str = "[[obstacle]]\nplane = true\n";

pub(crate) fn parse(text: &str, seed: u64) -> Scene {
    Scene::parse(text, "benchmark.toml").unwrap_or_else(|error| panic!("{error}\n{text}")).with_seed(seed)
}

/// Three tanks a side on a level, which start from opposite edges, at another angle for each seed. `None` without the file.
pub(crate) fn battle_on((file, middle, half): (&str, Vec3, f32), seeds: u64) -> Option<impl Iterator<Item = Scene>> {
    let path = Path::new(&std::env::var_os("HULLDOWN_LEVELS")?).join(file).canonicalize().ok()?;
    let level = format!("{HEADER}obstacle = [{{ mesh = '{}' }}]\n", path.display());
    // Each tank starts as near to its place as one could drive from the others', and so not on a roof or in a pit.
    let edges = [middle - Vec3::new(half, 0.0, half), middle + Vec3::new(half, 0.0, half)];
    let mut survey =
        Simulation::new(&parse(&(level.clone() + &tank(1, "sentry", edges[0]) + &tank(2, "sentry", edges[1])), 0))
            .ok()?;
    survey.step();
    Some((0..seeds).map(move |seed| {
        let mesh = survey.world().navigation().meshes().next().expect("the first tick has built it");
        let rules = PathRules::new().any_storey(true).links(false);
        let (angle, mut text) = (Random::new(seed, 0).between(0.0, 6.3), level.clone());
        let mut taken: Vec<Vec3> = Vec::new();
        for (team, side) in [(1, 0.0), (2, std::f32::consts::PI)] {
            for (brain, aside) in [("assault", -0.35), ("tactical", 0.0), ("defensive", 0.35)] {
                let mut places = (0..40).filter_map(|step| {
                    let (sin, cos) = (angle + side + aside + 0.1 * step as f32).sin_cos();
                    mesh.route(edges[0], middle + Vec3::new(cos, 0.0, sin) * half, &rules).points.pop()
                });
                let place = places
                    .find(|place| taken.iter().all(|other| other.distance(*place) > 7.0))
                    .expect("there is room for six");
                taken.push(place);
                text += &tank(team, brain, place + Vec3::Y);
            }
        }
        parse(&text, seed)
    }))
}

/// Three tanks a side among hills and houses that are new for each seed.
pub(crate) fn random_battle(seed: u64) -> Scene {
    let mut random = Random::new(seed, 1);
    let mut text = HEADER.to_owned() + &hills(&mut random) + &houses(&mut random, 58.0);
    for (team, x) in [(1, -78.0), (2, 78.0)] {
        for (brain, z) in [("assault", -30.0), ("tactical", 0.0), ("defensive", 30.0)] {
            text += &tank(team, brain, Vec3::new(x, 3.0, z + random.between(-10.0, 10.0)));
        }
    }
    parse(&text, seed)
}

/// Two tanks, from 50 to 160 m apart. Seeds take turns on a bare plane, among houses and among hills.
pub(crate) fn duel(brains: [&str; 2], seed: u64) -> Scene {
    let mut random = Random::new(seed, 3);
    let half = random.between(25.0, 80.0);
    let ground = match seed % 3 {
        0 => PLANE.to_owned(),
        1 => PLANE.to_owned() + &houses(&mut random, half - 15.0),
        _ => hills(&mut random),
    };
    let [west, east] = [-half, half].map(|x| Vec3::new(x, 3.0, random.between(-10.0, 10.0)));
    parse(&format!("{HEADER}{ground}{}{}", tank(1, brains[0], west), tank(2, brains[1], east)), seed)
}

fn tank(team: u8, brain: &str, position: Vec3) -> String {
    format!("[[agent]]\nname = '{brain} {team}'\nteam = {team}\nbrain = '{brain}'\nposition = {position}\n")
}

/// Ten hills and hollows on 180 by 140 m, with nothing beyond the edge.
fn hills(random: &mut Random) -> String {
    let hills = [(); 10].map(|()| {
        let [x, z, radius, height] =
            [(-90.0, 90.0), (-70.0, 70.0), (15.0, 35.0), (-3.0, 9.0)].map(|(low, high)| random.between(low, high));
        format!("{{ position = [{x}, {z}], radius = {radius}, height = {height} }}")
    });
    format!("[[obstacle]]\nheightfield = {{ size = [180, 140], hills = [{}] }}\n", hills.join(", "))
}

/// Houses up to `half` east and west of the middle, one for every 3 m of that.
fn houses(random: &mut Random, half: f32) -> String {
    let house = |_| {
        let [width, depth, x, z, yaw] = [(2.0, 16.0), (2.0, 16.0), (-half, half), (-65.0, 65.0), (0.0, 90.0)]
            .map(|(low, high)| random.between(low, high));
        format!("[[obstacle]]\nbox = [{width}, 24, {depth}]\nposition = [{x}, 2, {z}]\nyaw = {yaw}\n")
    };
    (0..(half / 3.0).ceil() as u32).map(house).collect()
}
