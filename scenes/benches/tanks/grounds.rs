//! The scenes that tanks are tried in.

use std::path::Path;

use hulldown::{Random, Vec3};
use hulldown_scenes::{Scene, Simulation};

/// The levels under `../shared/levels`, each with the middle and the half width of its play area.
pub(crate) const LEVELS: [(&str, Vec3, f32); 2] =
    [("recast/undulating.obj", Vec3::new(5049.0, 0.0, 5049.0), 42.0), ("godot/town_model.gltf", Vec3::ZERO, 52.0)];

pub(crate) fn parse(text: &str, seed: u64) -> Scene {
    Scene::parse(text, "benchmark.toml").unwrap_or_else(|error| panic!("{error}\n{text}")).with_seed(seed)
}

/// Three tanks a side on a level, which start from opposite edges, at another angle for each seed. `None` without the file.
pub(crate) fn battle_on((file, middle, half): (&str, Vec3, f32), seeds: u64) -> Option<impl Iterator<Item = Scene>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/levels").join(file).canonicalize().ok()?;
    let level =
        format!("duration = 180\ndefaults = {{ vehicle = 'tank' }}\nobstacle = [{{ mesh = '{}' }}]\n", path.display());
    let tank = |name: &str, team, brain, at: Vec3| {
        format!("[[agent]]\nname = '{name}'\nteam = {team}\nbrain = '{brain}'\nposition = {:?}\n", at.to_array())
    };
    // Each tank starts as near to its place as one could drive from the others', and so not on a roof or in a pit.
    let edges = [middle - Vec3::new(half, 0.0, half), middle + Vec3::new(half, 0.0, half)];
    let mut survey = Simulation::new(&parse(
        &(level.clone() + &tank("a", 1, "sentry", edges[0]) + &tank("b", 1, "sentry", edges[1])),
        0,
    ))
    .ok()?;
    survey.step();
    Some((0..seeds).map(move |seed| {
        let vehicle = survey.fleet().units()[0].vehicle();
        let mesh = survey.fleet().headquarters().navigation().mesh(vehicle).expect("the first tick has built it");
        let (angle, mut text) = (Random::new(seed, 0).between(0.0, 6.3), level.clone());
        let mut taken: Vec<Vec3> = Vec::new();
        for (team, side) in [(1, 0.0), (2, std::f32::consts::PI)] {
            for (brain, aside) in [("assault", -0.35), ("tactical", 0.0), ("defensive", 0.35)] {
                let mut places = (0..40).filter_map(|step| {
                    let (sin, cos) = (angle + side + aside + 0.1 * step as f32).sin_cos();
                    mesh.path(edges[0], middle + Vec3::new(cos, 0.0, sin) * half)?.points.pop()
                });
                let place = places
                    .find(|place| taken.iter().all(|other| other.distance(*place) > 7.0))
                    .expect("there is room for six");
                taken.push(place);
                text += &tank(&format!("{brain} {team}"), team, brain, place + Vec3::Y);
            }
        }
        parse(&text, seed)
    }))
}

/// Three tanks a side among hills and houses that are new for each seed.
pub(crate) fn random_battle(seed: u64) -> Scene {
    let mut random = Random::new(seed, 1);
    let mut between = |low, high| random.between(low, high);
    let hills: Vec<_> = (0..10)
        .map(|_| {
            format!(
                "{{ position = [{}, {}], radius = {}, height = {} }}",
                between(-90.0, 90.0),
                between(-70.0, 70.0),
                between(15.0, 35.0),
                between(-3.0, 9.0)
            )
        })
        .collect();
    let mut text = format!(
        "duration = 180\ndefaults = {{ vehicle = 'tank' }}\n[[obstacle]]\nheightfield = {{ size = [180, 140], hills = [{}] }}\n",
        hills.join(", ")
    );
    for _ in 0..20 {
        let (size, place) =
            ([between(2.0, 16.0), 24.0, between(2.0, 16.0)], [between(-58.0, 58.0), 2.0, between(-65.0, 65.0)]);
        text += &format!("[[obstacle]]\nbox = {size:?}\nposition = {place:?}\nyaw = {}\n", between(0.0, 90.0));
    }
    for (team, x) in [(1, -78.0), (2, 78.0)] {
        for (brain, z) in [("assault", -30.0), ("tactical", 0.0), ("defensive", 30.0)] {
            let place = [x, 3.0, z + between(-10.0, 10.0)];
            text += &format!(
                "[[agent]]\nname = '{brain} {team}'\nteam = {team}\nbrain = '{brain}'\nposition = {place:?}\n"
            );
        }
    }
    parse(&text, seed)
}
