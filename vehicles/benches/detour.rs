//! Navigation beside Recast and Detour: `cargo bench -p hulldown-vehicles --bench detour [-- KIND [SEED…]]`.
//!
//! It needs Python, g++, Debian's `librecast-dev`, and a folder with `navmaps.py` and `detour.cpp`, which `HULLDOWN_DETOUR`
//! names. Both sides are timed in their thread's processor time, by turns, and each figure is the least of a few rounds.

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use cpu_time::ThreadTime;
use hulldown::nav::{Level, NavMesh, PathRules, RouteStatus};
use hulldown::rapier3d::parry::bounding_volume::BoundingVolume;
use hulldown::rapier3d::prelude::*;
use hulldown::vehicles::Vehicle;
use serde::Deserialize;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The script that prints a map, and the program that times Recast and Detour on it.
const SOURCES: [&str; 2] = ["navmaps.py", "detour.cpp"];
const ROUNDS: usize = 3;
/// One look-up is too short for the clock.
const REPEATS: u32 = 10;
/// How far the mesh reaches beyond the ends of all paths, in metres, as it does in an `AiWorld`.
const MARGIN: f32 = 64.0;

/// As Detour's program prints them.
#[derive(Deserialize)]
struct Figures {
    build_ms: f64,
    change_ms: f64,
    nearest_us: f64,
    path_us: f64,
    path_p99_us: f64,
    pairs: Vec<Way>,
}

#[derive(Deserialize)]
struct Way {
    complete: bool,
    length: f32,
}

#[derive(Default)]
struct Map {
    boxes: Vec<ColliderBuilder>,
    pairs: Vec<[Vec3; 2]>,
    removals: Vec<usize>,
}

fn main() -> Outcome<()> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (kind, mut seeds): (_, Vec<_>) = (arguments.next().filter(|kind| kind != "all"), arguments.collect());
    seeds.extend(seeds.is_empty().then(|| "1".to_owned()));
    let Some(folder) = std::env::var_os("HULLDOWN_DETOUR").map(PathBuf::from) else {
        println!("skipped: set HULLDOWN_DETOUR to the folder that holds {}", SOURCES.join(" and "));
        return Ok(());
    };
    let [maps, source] = SOURCES.map(|name| folder.join(name));
    if let Some(missing) = [&maps, &source].into_iter().find(|file| !file.is_file()) {
        return Err(format!(
            "there is no {}; HULLDOWN_DETOUR must be the absolute path of its folder",
            missing.display()
        )
        .into());
    }
    let [program, file] = ["detour", "map.txt"].map(|name| Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
    let mut compile = Command::new("g++");
    output(compile.args(["-O2", "-std=c++17"]).arg(source).args(["-lRecast", "-lDetour", "-o"]).arg(&program))?;

    println!(
        "| Map | Build | Mend | Nearest | Path, median | 99th percentile | Missed | Length |\n|---{}|",
        "|--:".repeat(7)
    );
    for name in ["town", "wood", "garage"].into_iter().filter(|name| kind.as_deref().is_none_or(|kind| kind == *name)) {
        for seed in &seeds {
            let text = output(Command::new("python3").arg(&maps).args([name, seed]))?;
            std::fs::write(&file, &text)?;
            let (map, mut ours, mut theirs) = (read_map(&text)?, Vec::new(), Vec::new());
            for _ in 0..ROUNDS {
                theirs.push(serde_json::from_str(&output(Command::new(&program).arg(&file))?)?);
                ours.push(measure(&map)?);
            }
            print_row(&format!("{name} {seed}"), &ours, &theirs);
        }
    }
    Ok(())
}

fn output(command: &mut Command) -> Outcome<String> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn read_map(text: &str) -> Outcome<Map> {
    let mut map = Map::default();
    for line in text.lines() {
        let numbers = line.split(' ').skip(1).map(str::parse).collect::<Result<Vec<f32>, _>>()?;
        match numbers[..] {
            [x, y, z, half_x, half_y, half_z, yaw, pitch] => {
                let pose = Pose::from_parts(
                    Vec3::new(x, y, z),
                    Rotation::from_rotation_y(yaw) * Rotation::from_rotation_z(pitch),
                );
                map.boxes.push(ColliderBuilder::cuboid(half_x, half_y, half_z).position(pose));
            }
            [a, b, c, x, y, z] => map.pairs.push([Vec3::new(a, b, c), Vec3::new(x, y, z)]),
            [index] => map.removals.push(index as usize),
            _ => return Err(format!("`{line}` is no line of a map").into()),
        }
    }
    Ok(map)
}

/// In microseconds.
fn timed<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let start = ThreadTime::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64() * 1e6, result)
}

fn quantile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() as f64 * share) as usize]
}

fn measure(map: &Map) -> Outcome<Figures> {
    let (mut physics, mut level) = (PhysicsWorld::new(), Level::new());
    let handles: Vec<_> = map.boxes.iter().map(|it| physics.insert_collider(it.clone(), None)).collect();
    let bounds = Aabb::from_points(map.pairs.iter().flatten().copied()).loosened(MARGIN);
    let mut mesh = NavMesh::new(Vehicle::tank().body(), bounds)?;
    let mut update = |mesh: &mut NavMesh, physics: &PhysicsWorld| {
        level.read(&physics.bodies, &physics.colliders);
        mesh.update(&level)
    };
    let (build, _) = timed(|| update(&mut mesh, &physics));
    let rules = PathRules::new().any_storey(true).links(false);

    let look_up = |&point| timed(|| (0..REPEATS).for_each(|_| _ = black_box(mesh.nearest(black_box(point))))).0;
    let nearest = map.pairs.iter().flatten().map(look_up).collect();
    let (times, pairs): (Vec<_>, _) = map
        .pairs
        .iter()
        .map(|&[from, to]| {
            let (time, path) = timed(|| mesh.route(from, to, &rules));
            let path = Some(path).filter(|it| {
                it.status == RouteStatus::Complete && it.points.last().is_some_and(|end| end.distance(to) < 1.0)
            });
            (time, Way { complete: path.is_some(), length: path.map_or(0.0, |path| path.length()) })
        })
        .unzip();
    let changes = map.removals.iter().map(|&index| {
        physics.remove_collider(handles[index]);
        timed(|| update(&mut mesh, &physics)).0
    });
    Ok(Figures {
        build_ms: build / 1e3,
        change_ms: quantile(changes.collect(), 0.5) / 1e3,
        nearest_us: quantile(nearest, 0.5) / f64::from(REPEATS),
        path_us: quantile(times.clone(), 0.5),
        path_p99_us: quantile(times, 0.99),
        pairs,
    })
}

fn print_row(name: &str, ours: &[Figures], theirs: &[Figures]) {
    let ratio = |figure: fn(&Figures) -> f64, unit: &str| {
        let [ours, theirs] = [ours, theirs].map(|rounds| rounds.iter().map(figure).fold(f64::MAX, f64::min));
        format!("{:.2} ({ours:.2} {unit})", ours / theirs)
    };
    let times = [
        ratio(|it| it.build_ms, "ms"),
        ratio(|it| it.change_ms, "ms"),
        ratio(|it| it.nearest_us, "µs"),
        ratio(|it| it.path_us, "µs"),
        ratio(|it| it.path_p99_us, "µs"),
    ];
    let both = ours[0].pairs.iter().zip(&theirs[0].pairs).filter(|(a, b)| a.complete && b.complete);
    let (own, other) = both.fold((0.0, 0.0), |(own, other), (a, b)| (own + a.length, other + b.length));
    let missed = ours[0].pairs.iter().filter(|way| !way.complete).count();
    println!("| {name} | {} | {missed} | {:+.2}% |", times.join(" | "), (own / other - 1.0) * 100.0);
}
