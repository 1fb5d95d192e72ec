//! How people get about, and how well guards search: `cargo bench -p hulldown-scenes --bench people [-- PART [COUNT [FIRST]]]`.
//!
//! PART is `crossing`, `swap`, `search`, `levels` or `cost`. COUNT buildings or journeys are tried, from the seed FIRST on. The
//! scene of each failure is left in cargo's folder for temporary files, for `hulldown view`.

mod buildings;
mod cost;

use std::error::Error;
use std::ops::Range;
use std::path::Path;

use buildings::{HEAD_START, errands};
use hulldown::characters::Character;
use hulldown::nav::{self, NavMesh, PathRules};
use hulldown::rapier3d::prelude::Aabb;
use hulldown::{Random, RouteStatus, Vec3};
use hulldown_levels::Level;
use hulldown_scenes::{Scene, Simulation};

const LEVELS: [&str; 4] = ["recast/dungeon.obj", "recast/nav_test.obj", "dive/level.glb", "sauerbraten/zdm2.glb"];
/// Journeys keep within this many metres of the middle of a level.
const REACH: f32 = 70.0;

type Layout = (String, Vec<[Vec3; 2]>);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let part = arguments.next();
    let count = arguments.next().map_or(Ok(40), |count| count.parse())?;
    let first: u64 = arguments.next().map_or(Ok(0), |first| first.parse())?;
    let runs = |name: &str| part.as_deref().is_none_or(|part| part == name);

    if runs("crossing") {
        walks("twelve who cross", (first..first + count).map(buildings::crossing), 90.0)?;
    }
    if runs("swap") {
        walks("200 who swap halls", (first..first + count.div_ceil(10)).map(|seed| buildings::swap(seed, 100)), 600.0)?;
    }
    if runs("search") {
        search(first..first + count)?;
    }
    for name in LEVELS.into_iter().filter(|_| runs("levels")) {
        match journeys(name, first..first + count) {
            Ok(journeys) => walks(name, journeys.into_iter(), 240.0)?,
            Err(error) => println!("{name}: skipped: {error}"),
        }
    }
    if runs("cost") {
        let [few, many] = [cost::measure(1000)?, cost::measure(10_000)?];
        println!(
            "1,000 guards: navigation and brains take {:.2} of physics ({:.2} and {:.2} µs each)",
            few[0] / few[1],
            few[0],
            few[1]
        );
        println!(
            "10,000 guards: each takes {:.2} of that ({:.2} and {:.2} µs each)",
            many[0] / few[0],
            many[0],
            many[1]
        );
    }
    Ok(())
}

fn keep(name: &str, text: &str) -> std::io::Result<()> {
    let file =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.replace(|it: char| !it.is_alphanumeric(), "-") + ".toml");
    eprintln!("failed: {}", file.display());
    std::fs::write(file, text)
}

/// Runs each layout until everybody is within 1 m of their post.
fn walks(name: &str, layouts: impl Iterator<Item = Layout>, seconds: f32) -> Result<(), Box<dyn Error>> {
    let (mut times, mut count, mut gaps) = (Vec::new(), 0, Vec::new());
    for (obstacles, pairs) in layouts {
        let text = errands(&obstacles, &pairs, seconds);
        let (mut simulation, mut least) = (Simulation::new(&Scene::parse(&text, "walks.toml")?)?, f32::MAX);
        let feet = |simulation: &Simulation| {
            let world = simulation.world();
            world.bodies().filter_map(|it| Some(world.body_state::<Character>(it)?.feet())).collect::<Vec<_>>()
        };
        let have_arrived = |feet: &[Vec3]| feet.iter().zip(&pairs).all(|(feet, [_, post])| feet.distance(*post) < 1.0);
        while !simulation.is_finished() && !have_arrived(&feet(&simulation)) {
            if simulation.step() % 10 == 0 && simulation.time().as_secs() > 0 {
                let all = feet(&simulation);
                least = (0..all.len())
                    .flat_map(|a| (0..a).map(move |b| (a, b)))
                    .map(|(a, b)| all[a].distance(all[b]))
                    .fold(least, f32::min);
            }
        }
        gaps.extend((pairs.len() > 1).then_some(least));
        count += 1;
        if simulation.is_finished() {
            keep(&format!("{name} {count}"), &text)?
        } else {
            times.push(simulation.time().as_secs_f32())
        }
    }
    println!(
        "{name}: all arrived in {} of {count}, in a median {:.0} s and at most {:.0} s",
        times.len(),
        share(&mut times, 0.5),
        share(&mut times, 1.0)
    );
    if !gaps.is_empty() {
        println!(
            "  the least between two centres: a median {:.2} m, and at worst {:.2} m",
            share(&mut gaps, 0.5),
            share(&mut gaps, 0.0)
        );
    }
    Ok(())
}

fn share(values: &mut [f32], share: f32) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get((values.len().saturating_sub(1) as f32 * share) as usize).copied().unwrap_or(f32::NAN)
}

/// One that is not found counts as two minutes, which flatters the guards who do not search.
fn search(seeds: Range<u64>) -> Result<(), Box<dyn Error>> {
    for (name, searches) in [("guards who search", true), ("guards who go to random places", false)] {
        let mut times = Vec::new();
        for seed in seeds.clone() {
            let text = buildings::hiding(seed, searches);
            let mut simulation = Simulation::new(&Scene::parse(&text, "search.toml")?)?;
            let is_found =
                |it: &Simulation| it.world().bodies().any(|one| it.ai().target(one).is_some_and(|it| it.is_sensed()));
            while !simulation.is_finished() && !is_found(&simulation) {
                simulation.step();
            }
            if searches && simulation.is_finished() {
                keep(&format!("search {seed}"), &text)?;
            }
            times.push(simulation.time().as_secs_f32() - HEAD_START);
        }
        let (found, mean) =
            (times.iter().filter(|&&time| time < 119.9).count(), times.iter().sum::<f32>() / times.len() as f32);
        println!(
            "{name}: found in {found} of {}, in a mean {mean:.1} s and a median {:.1} s",
            times.len(),
            share(&mut times, 0.5)
        );
    }
    Ok(())
}

/// Between random places of a level that are joined, and at least 10 m apart.
fn journeys(name: &str, seeds: Range<u64>) -> Result<Vec<Layout>, Box<dyn Error>> {
    let file = Path::new(&std::env::var_os("HULLDOWN_LEVELS").ok_or("HULLDOWN_LEVELS is not set")?)
        .join(name)
        .canonicalize()?;
    let (level, obstacles) = (Level::load(&file)?, format!("[[obstacle]]\nmesh = '{}'\n", file.display()));
    let median = |axis: usize| share(&mut level.vertices().iter().map(|it| it[axis]).collect::<Vec<_>>(), 0.5);
    let bounds = Aabb::from_half_extents(Vec3::from([0, 1, 2].map(median)), Vec3::splat(REACH));
    let corners: Vec<_> = level.vertices().iter().copied().filter(|&it| bounds.contains_local_point(it)).collect();
    let (simulation, mut shapes) = (Simulation::new(&Scene::parse(&obstacles, "survey.toml")?)?, nav::Level::new());
    shapes.read(&simulation.physics().bodies, &simulation.physics().colliders);
    let mut mesh = NavMesh::new(Character::new().body(), bounds)?;
    mesh.update(&shapes);
    let journey = |seed| {
        let mut random = Random::new(seed, 21);
        (0..2000).find_map(|_| {
            let [from, goal] = [(); 2].map(|()| mesh.nearest(corners[random.index(corners.len())?]));
            let route = mesh.route(from?, goal?, &PathRules::new());
            let is_fit = route.status == RouteStatus::Complete && (10.0..300.0).contains(&route.length());
            is_fit.then(|| Some((obstacles.clone(), vec![[from?, goal?]])))?
        })
    };
    Ok(seeds.filter_map(journey).collect())
}
