//! Runs random scenes of people and vehicles, and counts those in which somebody does something foolish.
//!
//! `cargo bench -p hulldown-scenes --bench mixed -- COUNT FIRST_SEED` runs that many in a yard. If `HULLDOWN_LEVELS` names a folder of
//! third-party levels, a tenth as many run on each of those too. A further argument, `yard` or `levels`, runs only
//! those. Each scene with a breach is kept, to open in the visualizer.

mod rules;
mod scenes;

use std::error::Error;
use std::path::Path;

use hulldown::characters::Character;
use hulldown::nav::{self, NavMesh, PathRules};
use hulldown::rapier3d::prelude::Aabb;
use hulldown::{Random, Vec3};
use hulldown_levels::Level;
use hulldown_scenes::{Scene, Simulation};

use crate::scenes::Layout;

const LEVELS: [&str; 2] = ["recast/dungeon.obj", "dive/level.glb"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut numbers = std::env::args().skip(1).filter_map(|argument| argument.parse::<u64>().ok());
    let (count, first) = (numbers.next().unwrap_or(1000), numbers.next().unwrap_or(1_000_000));
    let is_given = |word: &str| std::env::args().any(|argument| argument == word);
    if !is_given("levels") {
        run("yard", (first..first + count).map(|seed| (seed, Layout::yard(seed))))?;
    }
    for name in LEVELS.into_iter().filter(|_| !is_given("yard")) {
        let Some(folder) = std::env::var_os("HULLDOWN_LEVELS") else { break };
        let (obstacles, places) = survey(&Path::new(&folder).join(name).canonicalize()?)?;
        run(name, (first..first + count / 10).map(|seed| (seed, Layout::level(seed, &obstacles, &places))))?;
    }
    Ok(())
}

fn run(name: &str, scenes: impl Iterator<Item = (u64, String)>) -> std::io::Result<()> {
    let (mut count, mut breaches) = (0, 0);
    for (seed, text) in scenes {
        count += 1;
        if let Some(breach) = rules::first_breach(&text) {
            breaches += 1;
            let file = Path::new(env!("CARGO_TARGET_TMPDIR"))
                .join(format!("mixed-{}-{seed}.toml", name.replace(['/', '.'], "-")));
            println!("{}: {breach}", file.display());
            std::fs::write(file, text)?;
        }
    }
    println!("{name}: a breach in {breaches} of {count} scenes");
    Ok(())
}

/// The level as an obstacle, and places on it that are joined and within 20 m of one another.
fn survey(file: &Path) -> Result<(String, Vec<Vec3>), Box<dyn Error>> {
    let (level, obstacles) = (Level::load(file)?, format!("[[obstacle]]\nmesh = '{}'\n", file.display()));
    let (simulation, mut shapes) = (Simulation::new(&Scene::parse(&obstacles, "survey.toml")?)?, nav::Level::new());
    shapes.read(&simulation.physics().bodies, &simulation.physics().colliders);
    let mut mesh = NavMesh::new(Character::new().body(), Aabb::from_points(level.vertices().iter().copied()))?;
    mesh.update(&shapes);
    let mut random = Random::new(0, 32);
    let mut places_round = |middle: Vec3| {
        let reachable = mesh.reachable(middle, &PathRules::new())?;
        Some(Vec::from([(); 24].map(|()| {
            reachable.nearest(middle + Vec3::from([20.0, 2.0, 20.0].map(|most| random.between(-most, most))))
        })))
    };
    let spread = |places: &Vec<Vec3>| Aabb::from_points(places.iter().copied()).extents().length();
    let middles =
        level.vertices().iter().step_by(level.vertices().len() / 40 + 1).filter_map(|&corner| mesh.nearest(corner));
    let widest = middles.filter_map(&mut places_round).max_by(|a, b| spread(a).total_cmp(&spread(b)));
    Ok((obstacles, widest.ok_or("the level has no floor")?))
}
